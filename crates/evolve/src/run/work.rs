//! What each step of a run works with.

use linesmith_play::Monitor;

use super::phase::Phase;
use crate::objective::Objective;

/// What a run measures with, and whom it tells what it is doing.
pub(super) struct Work<'a> {
    pub(super) objective: &'a dyn Objective,
    pub(super) monitor: &'a Monitor,
    pub(super) enter: &'a mut dyn FnMut(Phase),
}
