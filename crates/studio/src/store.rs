//! Where a studio keeps its runs.

use std::sync::Arc;

use linesmith_lab::requests::{Resume, Train};
use linesmith_lab::{Failure, Lab, Member};
use serde::Deserialize;

/// When a checkpoint was written, in milliseconds, and its size. Together they tell one save from the next.
pub type Stamp = (u64, u64);

/// A run that a store has.
#[derive(Deserialize)]
pub struct Found {
    /// What requests call it.
    pub name: String,
    /// The name of the sweep that it is in.
    pub sweep: Option<String>,
}

/// What is known of a run without reading it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct State {
    /// Whether anything trains it. This is looked at first, so that a run which has just ended has its last save.
    pub is_in_training: bool,
    /// That of its last save.
    pub stamp: Stamp,
}

/// Runs by their names.
pub trait Store: Send + Sync {
    /// Where they are, in words.
    fn place(&self) -> String;
    /// All of them.
    fn runs(&self) -> Vec<Found>;
    /// Whether a run has this name, and so hides a preset's.
    fn has(&self, name: &str) -> bool;
    /// How a run stands.
    fn state(&self, name: &str) -> Result<State, Failure>;
    /// A run as of its last save.
    fn read(&self, name: &str, lab: &Lab) -> Result<Arc<Member>, Failure>;
    /// Has a new run of this seed kept, and gives its name. No two calls get the same.
    fn make_room(&self, train: &mut Train, seed: u64) -> Result<String, Failure>;
    /// Takes back the room of a run that has not started.
    fn give_up(&self, _name: &str) {}
    /// The request that goes on with a run, and goes on keeping it. No other writer can have it meanwhile.
    fn reopen(&self, name: &str, lab: &Lab) -> Result<Resume, Failure>;
}
