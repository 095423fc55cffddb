//! What each step of a run works with.

use std::sync::Arc;

use linesmith_play::Monitor;

use super::phase::Phase;
use crate::objective::{Calls, Objective};

/// What a run measures with, and whom it tells what it is doing.
pub(super) struct Work<'a> {
    pub(super) objective: &'a dyn Objective,
    pub(super) monitor: &'a Monitor,
    pub(super) calls: &'a Arc<Calls>,
    pub(super) enter: &'a mut dyn FnMut(Phase),
}
