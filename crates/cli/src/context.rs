use std::sync::Arc;

use linesmith_play::{Judge, Monitor};

use crate::stopping::Stopping;

/// What commands measure with, and what stops them.
pub struct Context {
    pub judge: Judge,
    pub monitor: Monitor,
    pub stopping: Arc<Stopping>,
}
