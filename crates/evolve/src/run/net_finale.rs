//! The end of a run that trains a net.

use linesmith_play::Allowance;
use linesmith_sim::{Purpose, StreamKey};

use super::checkpoint::{Checkpoint, Finale, Student};
use super::finale::{FinalScore, LEAST_PIECES, SHARE_OF_THE_WORK};
use super::work::Work;
use crate::error::Error;

impl Checkpoint {
    /// Scores the best net, and any trained start. It needs no picking.
    pub(super) fn conclude_a_net(&mut self, work: Work, final_score: FinalScore) -> Result<(), Error> {
        if self.history.is_empty() || self.has_concluded(final_score) {
            return Ok(());
        }
        let mut finale = Finale { weights: Vec::new(), verdict: None, start: None, picked_by: None, pieces: 0 };
        let Some(run) = self.net_run().filter(|_| final_score != FinalScore::Skipped) else {
            self.end_with(finale);
            return Ok(());
        };
        let mut allowance = Allowance::default();
        allowance.deadline = self.deadline(final_score);
        let usual_pieces = (SHARE_OF_THE_WORK * self.training_pieces() as f64).max(LEAST_PIECES);
        allowance.pieces = (final_score == FinalScore::Usual).then_some(usual_pieces as u64);
        let key = StreamKey::new(self.experiment.seed(), Purpose::Test).child(self.history.len() as u64);
        let scored = run.score(key, allowance, work)?;
        finale.verdict = Some(scored.verdict.clone());
        finale.start.clone_from(&scored.start);
        finale.pieces = scored.pieces;
        if self.end_with(finale)
            && let Student::Net(run) = &mut self.student
        {
            run.accept(&scored);
        }
        Ok(())
    }
}
