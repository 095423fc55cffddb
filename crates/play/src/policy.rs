//! A player whose moves a program of the user's chooses.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use linesmith_features::Weights;

use crate::turns::Turns;

/// What chooses moves in place of a weighted sum. It is never asked from two threads at once.
pub trait Policy: Send + Sync + RefUnwindSafe {
    /// An action for each game of `turns`, all of which have a legal one. `values` has the values of the player's
    /// `terms`, game by game and action by action. A game that gets no legal action is lost.
    fn choose(&self, terms: &Weights, turns: Turns, values: Vec<f32>) -> Vec<usize>;
}

/// A policy as a player holds it. It is equal only to its own clones.
#[derive(Clone)]
pub struct SharedPolicy(pub Arc<dyn Policy>);

impl PartialEq for SharedPolicy {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for SharedPolicy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a policy")
    }
}
