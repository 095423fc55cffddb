//! What a user asks of linesmith. Each thing is a typed request with a typed result, and every front end calls these.
//!
//! A request is a [`Form`], so a front end can fill it in from its settings' rows. It runs in a [`Lab`], which tells
//! a [`Sink`] what happens on the way. Nothing here prints, exits or starts a thread of its own.
//!
//! ```
//! use linesmith_lab::requests::Evaluate;
//! use linesmith_lab::{Form, Lab, PlayerSource};
//!
//! let mut request = Evaluate { player: PlayerSource::Named("bcts".into()), ..Evaluate::default() };
//! request.give("board", "6x6")?;
//! request.method.games = Some(20);
//! let answer = request.run(&Lab::new(|event| drop(event))?)?;
//! assert!(answer.text.to_string().contains("20 games"));
//! # Ok::<(), linesmith_lab::Failure>(())
//! ```

mod answer;
mod destinations;
mod evaluator;
mod event;
mod failure;
mod form;
mod lab;
mod measuring;
mod players;
mod progress;
mod reading;
mod report;
pub mod requests;
mod runs;
mod sources;
mod standing;
mod study;
mod sweep;
pub mod text;
mod training;

pub use answer::Answer;
pub use destinations::Force;
pub use evaluator::{Function, OwnGame};
pub use event::{Event, Sink};
pub use failure::Failure;
pub use form::{Form, Section, Threads};
pub use lab::Lab;
pub use players::{Entrant, GameOptions, PlayerOptions, describe_search};
pub use progress::Progress;
pub use reading::WeightOptions;
pub use runs::{Group, Member, Study};
pub use sources::{PlayerSource, RunSource};
pub use study::Varied;
pub use training::TrainingOptions;
