//! What a front end hears while a request runs.

use std::sync::Arc;

use linesmith_settings::{Diagnostic, Message};

use crate::runs::{Member, Study};

/// Something that has happened.
pub enum Event {
    /// The user should know this.
    Diagnostic(Diagnostic),
    /// A line about the work, which stays.
    Line(Message),
    /// The share of the work that is done, and a line that takes the place of the last such. `None` takes it away.
    Status(Option<(f64, String)>),
    /// A run has stopped, and stands so. It is sent even if the request then fails.
    Run(Arc<Member>),
    /// The same for a sweep, with its finished runs.
    Sweep(Arc<Study>),
}

/// What takes a request's events, from any thread. Any closure of an [`Event`] is one.
pub trait Sink: Send + Sync {
    /// Takes an event.
    fn hear(&self, event: Event);

    /// Whether it can show a line that keeps changing. If not, it gets a line of progress now and then.
    fn is_live(&self) -> bool {
        false
    }
}

impl<F: Fn(Event) + Send + Sync> Sink for F {
    fn hear(&self, event: Event) {
        self(event);
    }
}
