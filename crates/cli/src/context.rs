use linesmith_play::{Judge, Monitor};

/// What commands measure with, and what stops them.
pub struct Context {
    pub judge: Judge,
    pub monitor: Monitor,
}
