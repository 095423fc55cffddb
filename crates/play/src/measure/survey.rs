//! The boards on which a player's games are decided.

use linesmith_sim::{Board, StreamKey};

use super::danger::{Danger, Gauge};
use super::ensemble::Ensemble;
use crate::{Bot, Error, Monitor, Player};

/// The steps before any board is taken, and those in which they are, for each row of the board.
const STEPS_PER_ROW: u64 = 15;

impl Bot {
    /// About `count` boards from one of the estimate's ensembles. They are equally many at each level of hazard, by
    /// the net of `reader`. A loss passes through all those levels, and whole games would show only the lowest.
    pub fn survey(
        &mut self,
        reader: &Player,
        key: StreamKey,
        count: usize,
        monitor: &Monitor,
    ) -> Result<Vec<Board>, Error> {
        let steps = STEPS_PER_ROW * u64::from(self.player().rules().size().height());
        let gauge = Gauge::reading(Some(reader), Danger::Hazard, self.player().rules(), self.backend);
        let mut ensemble = Ensemble::new(self, key, 1, None, monitor);
        ensemble.gauge = gauge;
        ensemble.run(steps)?;
        let mut boards = Vec::with_capacity(count);
        for step in 1..=steps {
            ensemble.run(1)?;
            boards.resize_with(count * step as usize / steps as usize, || ensemble.any_board());
        }
        Ok(boards)
    }
}
