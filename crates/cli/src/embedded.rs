//! Running commands within another program's process, which is how the Python package works.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use clap::{ArgAction, Command, CommandFactory, FromArgMatches, Parser};
use linesmith_features::{Formulas, Weights};
use linesmith_play::{Monitor, Player};
use linesmith_sim::Size;
use serde_json::{Value, json};

use crate::commands::Cli;
use crate::context::{Context, judge_watched_by};
pub use crate::failure::Failure;
use crate::host::serve;
pub use crate::host::{Held, Host};
use crate::players::PlayerFlags;
use crate::study::read_sweep;
pub use crate::study::{Group, Member, Results, Study};

/// As much as a program's main thread has, for the parsers that recurse.
const STACK_BYTES: usize = 8 << 20;
/// A command that only a host has. It loads a player, and has the host keep it.
const PLAYER: &str = "player";
/// The same for a sweep's folder, which is its last word. It answers as the sweep did.
const SAVED_SWEEP: &str = "saved-sweep";

#[derive(Parser)]
#[command(name = PLAYER)]
struct Load {
    player: Option<String>,
    #[command(flatten)]
    flags: PlayerFlags,
}

impl Load {
    /// With no player named, the features get zero weights.
    fn player(&self) -> Result<Player, Failure> {
        if let Some(name) = &self.player {
            return self.flags.load(name, &|_| true);
        }
        let options = self.flags.names.options();
        let rules = self.flags.game.rules()?;
        let list = options.features.ok_or(Failure::Input("name a player, or give --features".into()))?;
        let terms = Formulas::new(&options.formulas)?.terms(&list, rules.board.unwrap_or(Size::STANDARD))?;
        let weights = Weights::new(terms.into_iter().map(|term| (term, 0.0)))?;
        Ok(Player::from_layers(weights, &[(&rules, &self.flags.game.search)]).map_err(linesmith_play::Error::from)?)
    }
}

/// A host keeps a sweep in memory, so it needs no folder.
fn grammar() -> Command {
    Cli::command().mut_subcommand("sweep", |sweep| sweep.mut_arg("out", |out| out.required(false)))
}

/// A command's flags: each one's `name` and `help`, and whether it `takes_value`, `may_stand_alone` and `repeats`.
pub fn flags(command: &str) -> Value {
    let mut all = grammar().subcommand(Load::command());
    all.build();
    let describe = |flag: &clap::Arg| {
        Some(json!({
            "name": flag.get_long().filter(|&name| !["help", "json"].contains(&name) && !flag.is_hide_set())?,
            "help": flag.get_help().map(ToString::to_string),
            "takes_value": flag.get_action().takes_values(),
            "may_stand_alone": flag.get_num_args().is_some_and(|count| count.min_values() == 0),
            "repeats": matches!(flag.get_action(), ArgAction::Append),
        }))
    };
    all.find_subcommand(command).into_iter().flat_map(Command::get_arguments).filter_map(describe).collect()
}

/// What is wrong with the words, without the advice about typing them.
fn refusal(error: clap::Error) -> Failure {
    let text = error.render().to_string();
    let problem = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    Failure::Input(problem.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Runs a command, which is the first of `words`, on threads of its own. It ends soon after `monitor` is interrupted.
pub fn run(words: &[OsString], host: &Arc<dyn Host>, monitor: &Monitor) -> Result<(), Failure> {
    if words.first().is_some_and(|command| command == PLAYER) {
        let load = Load::try_parse_from(words).map_err(refusal)?;
        host.keep(Held::Player(Box::new(on_threads(1, host, &|| load.player())?)));
        return Ok(());
    }
    if let [command, .., folder] = words
        && command == SAVED_SWEEP
    {
        let study = Arc::new(on_threads(1, host, &|| read_sweep(Path::new(folder)))?);
        let results = Results::of(&study)?;
        host.answer(results.to_json(), results.to_text());
        host.keep(Held::Sweep(study.clone()));
        return Ok(());
    }
    let words = [&["linesmith".into()], words].concat();
    let matches = grammar().try_get_matches_from(&words).map_err(refusal)?;
    let threads = Cli::from_arg_matches(&matches).map_err(refusal)?.threads;
    on_threads(threads.unwrap_or(0).into(), host, &|| {
        let judge = judge_watched_by(monitor)?;
        let context = Context { judge, monitor: monitor.clone(), stopping: Arc::default() };
        Cli::from_arg_matches(&matches).map_err(refusal)?.run(&words, &context)
    })
}

/// Does `work` in a new pool, whose threads all serve `host`. With 0 it has a thread for each core.
fn on_threads<T: Send>(
    count: usize,
    host: &Arc<dyn Host>,
    work: &(dyn Fn() -> Result<T, Failure> + Sync),
) -> Result<T, Failure> {
    let host = host.clone();
    rayon::ThreadPoolBuilder::new()
        .num_threads(count)
        .stack_size(STACK_BYTES)
        .start_handler(move |_| serve(host.clone()))
        .build()
        .map_err(|error| Failure::Other(format!("cannot start threads: {error}; lower --threads")))?
        .install(work)
}
