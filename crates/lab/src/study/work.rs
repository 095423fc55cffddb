//! How much training a run has had.

use linesmith_evolve::Checkpoint;

/// What work is counted in.
#[derive(Clone, Copy, PartialEq)]
pub enum WorkUnit {
    Pieces,
    /// The calls of an evaluator that scored candidates. An evaluator counts no pieces.
    Calls,
}

impl WorkUnit {
    pub fn of<'a>(runs: impl IntoIterator<Item = &'a Checkpoint>) -> Self {
        let counts_pieces = |run: &Checkpoint| run.experiment().rules().is_some() || run.training_pieces() > 0;
        if runs.into_iter().all(counts_pieces) { Self::Pieces } else { Self::Calls }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Pieces => "pieces",
            Self::Calls => "calls",
        }
    }

    /// The work that the run had done by the end of each generation.
    pub(super) fn totals(self, run: &Checkpoint) -> Vec<u64> {
        let running_total = |total: &mut u64, calls| {
            *total += calls;
            Some(*total)
        };
        match self {
            Self::Pieces => run.history().iter().map(|row| row.pieces).collect(),
            Self::Calls => run.calls_by_generation().scan(0, running_total).collect(),
        }
    }

    pub fn spent(self, run: &Checkpoint) -> u64 {
        self.totals(run).pop().unwrap_or(0)
    }
}

pub(super) fn mean(work: impl ExactSizeIterator<Item = u64>) -> f64 {
    let count = work.len() as f64;
    work.map(|work| work as f64).sum::<f64>() / count
}
