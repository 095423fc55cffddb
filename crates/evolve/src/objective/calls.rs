//! The calls that an unfinished step of a run has made, so that it need not make them again.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::score::Score;
use crate::error::Error;

/// An objective that makes more calls than this in one step is too quick to be worth the memory.
const MOST_CALLS: usize = 1 << 18;

/// One game's score.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct FinishedCall {
    /// A hash of its weights and its seed. If another build hashes them otherwise, the game is only played again.
    request: u64,
    value: f64,
    pieces: u64,
    capped: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Calls {
    /// Those from before the run was stopped. Only they are looked up, so threads cannot race for an answer.
    earlier: HashMap<u64, FinishedCall>,
    new: Mutex<Vec<FinishedCall>>,
}

impl Calls {
    pub(crate) fn after(earlier: &[FinishedCall]) -> Self {
        Self { earlier: earlier.iter().map(|&call| (call.request, call)).collect(), new: Mutex::default() }
    }

    /// The score of this game from before, or else from `play`.
    pub(super) fn score(
        &self,
        weights: &[f64],
        seed: u64,
        play: impl FnOnce() -> Result<Score, Error>,
    ) -> Result<Score, Error> {
        let mut hasher = DefaultHasher::new();
        seed.hash(&mut hasher);
        weights.iter().for_each(|weight| weight.to_bits().hash(&mut hasher));
        let request = hasher.finish();
        if let Some(&FinishedCall { value, pieces, capped, .. }) = self.earlier.get(&request) {
            return Ok(Score { pieces, capped, ..value.into() });
        }
        let score = play()?;
        let mut new = self.lock();
        if new.len() < MOST_CALLS {
            new.push(FinishedCall { request, value: score.value, pieces: score.pieces, capped: score.capped });
        }
        Ok(score)
    }

    /// The earlier ones and the new, in an order that does not depend on the threads.
    pub(crate) fn finished(&self) -> Vec<FinishedCall> {
        let mut all: Vec<FinishedCall> = self.earlier.values().chain(self.lock().iter()).copied().collect();
        all.sort_by_key(|call| call.request);
        all
    }

    fn lock(&self) -> MutexGuard<'_, Vec<FinishedCall>> {
        self.new.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
