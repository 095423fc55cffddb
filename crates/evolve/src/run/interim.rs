//! The champion of a run that is under way, and what the run keeps of an earlier end.
//!
//! None of this changes how the run trains, so having stopped changes no generation.

use super::checkpoint::Checkpoint;
use super::picked::{Picked, Picking};
use super::progress::{EarlierEnd, FinalEvaluation, Generation};

impl Checkpoint {
    /// Sets the final champion aside, as the run has gone on. It had these generations when that was picked.
    pub(super) fn reopen(&mut self, generations: u64) {
        let picked = self.picked.take();
        let evaluation = self.progress.evaluation.take();
        if !self.experiment.has_candidates() {
            return;
        }
        if let Some(scored) = evaluation.filter(|evaluation| mean_of(evaluation).is_some()) {
            let kept =
                self.interim.earlier.take().filter(|end| picked.is_none() && end.evaluation.weights == scored.weights);
            let (generations, picked) = kept.map_or((generations, picked), |end| (end.generations, end.picked));
            self.interim.earlier = Some(EarlierEnd { generations, picked, evaluation: scored });
        }
        self.interim.champion = self.unsurpassed_champion().or(self.mean_if_ahead()).map(<[f64]>::to_vec);
    }

    /// How to get this run's champion again after the same generations. `None` if that is not known.
    pub fn picked(&self) -> Option<Picked> {
        let needs_no_race = self.progress.evaluation.is_none()
            && !self.unfinished.is_validation_due
            && self.champion() == self.mean_if_ahead().or(self.current_champion());
        self.picked.or(needs_no_race.then_some(Picked { picking: Picking::Rounds(0), is_usual: false }))
    }

    /// If the champion is that of an earlier end: the generations that the run had then, and how it was picked.
    pub fn earlier_end(&self) -> Option<(u64, Option<Picked>)> {
        let end = self.interim.earlier.as_ref().filter(|end| self.champion() == Some(&end.evaluation.weights))?;
        (self.picked.is_none() && end.generations > 0).then_some((end.generations, end.picked))
    }

    /// The optimizer's mean, if the generations since the last validation have left its winner behind.
    pub(super) fn mean_if_ahead(&self) -> Option<&[f64]> {
        // In self-play, scores against different rivals cannot be compared.
        let last = self.history.last().filter(|last| last.validated.is_none() && !self.experiment.plays_itself())?;
        // The mean is fitted to the best quarter. A start gives way only to more than luck could do.
        let to_beat = self.progress.scores?.champion;
        if self.progress.champion.as_deref() == self.experiment.known_start() {
            return (last.lower_quartile > to_beat).then_some(&last.mean[..]);
        }
        // Scores on a low board cannot be held against the winner's, and a run learns fast there.
        if self.experiment.low_boards().rows_in(last.number).is_some() {
            return Some(&last.mean);
        }
        // An early winner is one lucky member, far ahead of its generation. It stays ahead of most later members too.
        let validated = self.history.iter().rfind(|row| row.validated.is_some());
        let has_moved_on = validated.is_some_and(|row| last.best > to_beat && last.median > row.upper_quartile);
        (last.upper_quartile > to_beat || has_moved_on).then_some(&last.mean[..])
    }

    /// The champion of the earlier end, unless a later generation has scored more.
    fn unsurpassed_champion(&self) -> Option<&[f64]> {
        let EarlierEnd { generations, evaluation: earlier, .. } = self.interim.earlier.as_ref()?;
        let score = mean_of(earlier)?;
        let later = || self.history.iter().rev().take_while(|row| row.number > *generations);
        let is_higher = |row: &Generation| row.median > score && !self.experiment.plays_itself();
        let is_surpassed = later().next().is_some_and(is_higher)
            || later().find_map(|row| row.validated).is_some_and(|own| own > score);
        (!is_surpassed).then_some(&earlier.weights[..])
    }
}

fn mean_of(evaluation: &FinalEvaluation) -> Option<f64> {
    Some(evaluation.verdict.as_ref()?.figure?.mean)
}
