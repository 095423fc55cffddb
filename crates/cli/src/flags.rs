//! Flags made from the rows of a request's settings, so that no setting is declared again here.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use linesmith_lab::Form;
use linesmith_settings::{Flag, Need, Setting, SettingError, Voice};

/// A form, filled in from its flags.
pub struct Flags<F>(pub F);

impl<F: Form> Args for Flags<F> {
    fn augment_args(command: Command) -> Command {
        let as_arg = |(heading, row): (Option<&'static str>, &Setting)| {
            let arg = arg(row.key, row.flag?, |key, text| F::default().give(key, text));
            Some(
                arg.help(row.help.trim_end_matches('.'))
                    .help_heading(group(row, heading))
                    .hide(F::REFUSED.contains(&row.key)),
            )
        };
        command.args(F::rows().into_iter().filter_map(as_arg))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<F: Form> FromArgMatches for Flags<F> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self(F::default());
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for (_, &Setting { key, flag, .. }) in F::rows() {
            let given = match flag.is_some_and(|flag| flag.names_a_file) {
                true => matches.get_one::<PathBuf>(key).map_or(Ok(()), |path| self.0.give_file(key, path.clone())),
                false => {
                    matches.get_many::<String>(key).into_iter().flatten().try_for_each(|text| self.0.give(key, text))
                }
            };
            given.map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, error))?;
        }
        Ok(())
    }
}

/// A rule that only one kind of game has stands with the others of that game.
fn group(row: &Setting, heading: Option<&'static str>) -> Option<&'static str> {
    let of_games = [(Need::Drops, "Hobby games"), (Need::Taps, "NES Tetris"), (Need::Guideline, "Versus")];
    of_games.into_iter().find(|&(need, _)| row.has(need)).map(|(_, name)| name).or(heading)
}

/// `check` fails if a key cannot take a text.
fn arg(key: &'static str, flag: Flag, check: fn(&str, &str) -> Result<(), SettingError>) -> Arg {
    let action = if flag.repeats { ArgAction::Append } else { ArgAction::Set };
    let arg = Arg::new(key).long(Voice::CommandLine.name_of(key)).action(action);
    let checked = move |text: &str| check(key, text).map(|()| text.to_owned()).map_err(advice);
    match flag {
        Flag::ALONE => arg.num_args(0).default_missing_value("true"),
        Flag::FILE => arg.value_name(flag.value_name).value_parser(value_parser!(PathBuf)),
        _ if flag.is_switch => arg
            .value_name(flag.value_name)
            .value_parser(checked)
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true"),
        _ => arg.value_name(flag.value_name).value_parser(checked).allow_negative_numbers(true),
    }
}

/// clap names the flag and the value itself.
fn advice(error: SettingError) -> String {
    match error {
        SettingError::Value { advice, .. } => advice.to_string(),
        other => other.to_string(),
    }
}

#[derive(Args)]
pub struct JsonFlag {
    /// Print the result as JSON
    #[arg(long, help_heading = None)]
    pub json: bool,
}
