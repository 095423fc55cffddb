//! Learns a net that gives each board its hazard, from every board of a weighted ensemble. docs/explanation/nets.md has the method.
//!
//! It opens no file, and all that it computes is the same on any back end and any number of threads.

mod descent;
mod game;
mod learner;
mod mini_batch;
mod schedule;
mod settings;
mod shrinking;
mod start;
mod tables;
mod trainer;
mod upper;
mod walkers;
mod watch;

pub use game::can_learn;
pub use learner::Learner;
pub use settings::{HazardSettings, HazardValues};
pub use shrinking::shrink_hazards;
pub use start::{STARTING_INPUT, empty_net, inherit, randomize};
pub use trainer::{Course, Flow, Trainer};
pub use watch::{Judgement, Watch};
