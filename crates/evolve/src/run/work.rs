//! What each step of a run works with.

use std::sync::Arc;

use linesmith_play::Monitor;

use super::phase::Phase;
use crate::error::Error;
use crate::objective::{Calls, Objective};

/// What a run measures with, and whom it tells what it is doing.
pub(super) struct Work<'a> {
    pub(super) objective: &'a dyn Objective,
    pub(super) monitor: &'a Monitor,
    pub(super) calls: &'a Arc<Calls>,
    pub(super) enter: &'a mut dyn FnMut(Phase),
}

/// What some work gave, or `None` if a deadline of its own cut it short. `monitor` is that of the work around it.
pub(super) fn in_time<T>(outcome: Result<T, Error>, monitor: &Monitor) -> Result<Option<T>, Error> {
    match outcome {
        Err(Error::Interrupted) if !monitor.should_stop() => Ok(None),
        other => other.map(Some),
    }
}
