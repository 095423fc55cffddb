//! A program that runs commands within its own process, as Python does. It stands in for the terminal, and for the
//! files that a command would read and write.
//!
//! Like the terminal, it is at hand everywhere: each thread that works for a hosted command knows its host.

use std::cell::OnceCell;
use std::sync::Arc;

use linesmith_evolve::Program;
use linesmith_play::Player;
use serde_json::Value;

use crate::study::{Member, Study};

/// What a host keeps in memory, and may name where the command line has a path.
#[derive(Clone)]
pub enum Held {
    /// The text of a weights file, or of a sequence.
    Text(String),
    /// A player.
    Player(Box<Player>),
    /// A run.
    Run(Arc<Member>),
    /// The runs of a sweep.
    Sweep(Arc<Study>),
}

/// What a hosted command calls on.
pub trait Host: Send + Sync {
    /// Takes a line of progress or a warning.
    fn note(&self, text: String);

    /// Whether it can show a line that keeps changing.
    fn is_live(&self) -> bool;

    /// Shows that line, with the share of the work that is done, or with `None` takes it away.
    fn show(&self, status: Option<(f64, String)>);

    /// Takes the command's result, as data if it has any, and as text.
    fn answer(&self, data: Value, text: String);

    /// Takes what the command has made, even if it then fails.
    fn keep(&self, made: Held);

    /// What it holds under this name.
    fn held(&self, name: &str) -> Option<Held>;

    /// How its user asked for a sweep, which is also how to repeat that.
    fn call(&self) -> String;

    /// Its own function in place of `--evaluator`, if the command was given one.
    fn evaluator(&self) -> Option<Program>;
}

thread_local! {
    static HOST: OnceCell<Arc<dyn Host>> = const { OnceCell::new() };
}

/// Has a new thread work for `host`.
pub fn serve(host: Arc<dyn Host>) {
    HOST.with(|own| _ = own.set(host));
}

/// The host that this thread works for.
pub fn host() -> Option<Arc<dyn Host>> {
    HOST.with(|own| own.get().cloned())
}

/// What that host holds under this name.
pub fn held(name: &str) -> Option<Held> {
    host()?.held(name)
}
