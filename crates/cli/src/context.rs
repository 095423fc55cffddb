use std::sync::Arc;

use linesmith_engine::Backend;
use linesmith_play::{Judge, Monitor};

use crate::failure::Failure;
use crate::stopping::Stopping;

/// What commands measure with, and what stops them.
pub struct Context {
    pub judge: Judge,
    pub monitor: Monitor,
    pub stopping: Arc<Stopping>,
}

/// A judge on the back end that `LINESMITH_BACKEND` names, or else on the fastest.
pub fn judge_watched_by(monitor: &Monitor) -> Result<Judge, Failure> {
    let backend = Backend::from_environment().map_err(|error| Failure::Input(format!("LINESMITH_BACKEND: {error}")))?;
    Ok(Judge::default().on(backend).watched_by(monitor))
}
