//! Flags made from the declarations of settings, so that no setting is declared again here.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use linesmith_evolve::optimizer::OptimizerSettings;
use linesmith_evolve::{Limits, RunSettings, ScoringSettings};
use linesmith_play::SearchSettings;
use linesmith_settings::{Setting, SettingError, Settings};
use linesmith_sim::RuleSettings;

/// A group of settings that has flags, and its heading in the help.
pub trait Group: Settings {
    const HEADING: &'static str;
}

impl Group for RunSettings {
    const HEADING: &'static str = "Run";
}

impl Group for OptimizerSettings {
    const HEADING: &'static str = "Optimizer";
}

impl Group for ScoringSettings {
    const HEADING: &'static str = "Measuring candidates";
}

impl Group for Limits {
    const HEADING: &'static str = "Limits (totals for the whole run; giving any replaces all the earlier ones)";
}

impl Group for RuleSettings {
    const HEADING: &'static str = "Rules";
}

impl Group for SearchSettings {
    const HEADING: &'static str = "Search";
}

/// The settings of one group that were given as flags.
#[derive(Debug, Clone, Default)]
pub struct Flags<S> {
    pub settings: S,
    /// The flags that name a file, by key. Their settings are left for the command to read.
    files: Vec<(&'static str, PathBuf)>,
}

impl<S> Flags<S> {
    /// The keys of the flags that were given.
    pub fn given(&self) -> Vec<&'static str>
    where
        S: Settings,
    {
        let entries = self.settings.entries().into_iter().map(|(key, _)| key);
        entries.chain(self.files.iter().map(|&(key, _)| key)).collect()
    }

    pub fn file(&self, key: &str) -> Option<&Path> {
        self.files.iter().find(|(other, _)| *other == key).map(|(_, path)| path.as_path())
    }
}

impl<S> Deref for Flags<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.settings
    }
}

impl<S: Group> Args for Flags<S> {
    fn augment_args(command: Command) -> Command {
        add_flags(command, S::ALL, S::HEADING, |key, text| {
            let mut alone = S::default();
            alone.set(key, text)?;
            alone.check()
        })
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<S: Group> FromArgMatches for Flags<S> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self::default();
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for &Setting { key, flag, .. } in S::ALL {
            let Some(flag) = flag else { continue };
            if flag.names_a_file {
                self.files.extend(matches.get_one::<PathBuf>(key).map(|path| (key, path.clone())));
            } else if let Some(text) = matches.get_one::<String>(key) {
                self.settings.set(key, text).map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, error))?;
            }
        }
        Ok(())
    }
}

/// `check` fails if a key cannot take a text. Flags are the top layer, so nothing could overrule a bad one.
fn add_flags(
    mut command: Command,
    settings: &[Setting],
    heading: &'static str,
    check: fn(&str, &str) -> Result<(), SettingError>,
) -> Command {
    for &Setting { key, help, flag } in settings {
        let Some(flag) = flag else { continue };
        let mut arg = Arg::new(key)
            .long(key.replace('_', "-"))
            .value_name(flag.value_name)
            .help(help.trim_end_matches('.'))
            .help_heading(heading)
            .action(ArgAction::Set);
        if flag.is_switch {
            arg = arg.num_args(0..=1).require_equals(true).default_missing_value("true");
        } else {
            arg = arg.allow_negative_numbers(true);
        }
        command = command.arg(match flag.names_a_file {
            true => arg.value_parser(clap::value_parser!(PathBuf)),
            false => arg.value_parser(move |text: &str| check(key, text).map(|()| text.to_owned()).map_err(advice)),
        });
    }
    command
}

/// clap names the flag and the value itself.
pub fn advice(error: SettingError) -> String {
    match error {
        SettingError::Value { advice, .. } => advice,
        other => other.to_string(),
    }
}
