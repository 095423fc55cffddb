//! What a user asks of linesmith. Each thing is a typed request with a typed result, and every front end calls these.
//!
//! A request is a [`Form`], so a front end can fill it in from its settings' rows. It runs in a [`Lab`], which tells
//! a [`Sink`] what happens on the way. Nothing here prints or exits.
//! docs/guides/rust.md has an example.

mod adviser;
mod animation;
mod answer;
mod destinations;
mod evaluator;
mod event;
mod facts;
mod failure;
mod findings;
mod form;
mod lab;
mod locking;
mod measuring;
mod players;
mod progress;
mod reading;
mod report;
pub mod requests;
mod rounding;
mod runs;
mod sources;
mod standing;
mod study;
mod sweep;
pub mod text;
mod training;
mod tuning;
mod weightless;

pub use adviser::{Advice, Adviser, SoFar, Taps, Turn};
pub use answer::Answer;
pub use destinations::Force;
pub use evaluator::{Function, OwnGame};
pub use event::{Event, Sink};
pub use facts::history_rows;
pub use failure::Failure;
pub use form::{Form, Section, Threads};
pub use lab::{Lab, STACK_BYTES};
pub use locking::lock;
pub use players::{Entrant, GameOptions, PlayerOptions, describe_search};
pub use progress::Progress;
pub use reading::WeightOptions;
pub use report::{as_flags, command_to_repeat, parts as page};
pub use runs::{Curve, Group, Member, Score, Study};
pub use sources::{OwnPolicy, PlayerSource, RunSource};
pub use standing::Mean;
pub use study::Varied;
pub use training::{Callback, OwnCode, TrainingOptions};
pub use tuning::MemoryFiles;

/// The manual's examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/guides/rust.md")]
struct Manual;
