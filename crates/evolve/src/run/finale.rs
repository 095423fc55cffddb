//! The end of a run: picking the champion, and scoring it beside the start.

use std::time::Instant;

use linesmith_sim::Purpose;

use super::budget::FinalScore;
use super::checkpoint::Checkpoint;
use super::examiner::Examiner;
use super::picked::{Picked, Picking};
use super::picking::Length;
use super::progress::Finale;
use super::ranking::{beats_the_start, is_clearly_ahead};
use super::scoring::rests_on_more;
use super::stop::Stop;
use super::work::Work;
use crate::error::Error;

/// The share of the finale that picking may take, and the seconds on one core that it may always have.
const PICKING_SHARE: f64 = 0.3;
const SECONDS_FOR_PICKING: f64 = 1.0;

/// What is asked of the end of a run.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) final_score: FinalScore,
    /// How to pick the champion, in place of what the budget allows. The scores then cannot overrule it.
    pub(super) picking: Option<Picking>,
}

impl Request {
    /// Whether the finale would be the same on any machine, and without being asked for anything.
    pub(super) fn is_usual(self, deadline: Option<Instant>) -> bool {
        self.final_score == FinalScore::Usual && self.picking.is_none() && deadline.is_none()
    }
}

impl Checkpoint {
    /// Picks the final champion with more care than usual, and scores it and the start on games of their own.
    pub(super) fn conclude(
        &mut self,
        work: Work,
        stop: Stop,
        request: Request,
        deadline: Option<Instant>,
    ) -> Result<(), Error> {
        let start = self.experiment.known_start();
        let Some(reigning) = self.reigning_champion().or(start) else { return Ok(()) };
        let can_change = work.objective.can_change();
        let mut budget = self.budget(stop, request.final_score, deadline);
        let mut examiner = Examiner::new(self, work, self.history.len() as u64);
        if self.has_concluded(request) {
            // Its score may be from before the user changed the game.
            if let Some(mut finale) = self.progress.finale.clone()
                && can_change
                && request.final_score == FinalScore::Usual
            {
                let games = examiner.round(examiner.key(Purpose::Test), 1.0).games;
                let as_before = self.verdict().map_or(0, |verdict| 2 * verdict.samples / games) as f64;
                budget.measurements = ((1.0 - PICKING_SHARE) * budget.measurements).max(as_before);
                self.score(&mut examiner, budget, &mut finale)?;
                self.end_with(finale, self.picked, can_change);
            }
            return Ok(());
        }

        let length = match request.picking {
            Some(Picking::Rounds(rounds)) => Length::Rounds(rounds),
            Some(Picking::Start) => Length::Rounds(0),
            // No measurement could rank players that never lose.
            None if stop == Stop::Unbeaten => Length::Rounds(0),
            None => Length::Within {
                budget: budget.share(PICKING_SHARE),
                least_pieces: SECONDS_FOR_PICKING * self.pieces_in_a_second(),
            },
        };
        let mut pick = self.pick(&mut examiner, reigning, length)?;
        // What it took beyond its share is not taken from the scoring.
        let least_left = (1.0 - PICKING_SHARE) * budget.measurements;
        budget.spend(examiner.pieces, pick.measurements);
        budget.measurements = budget.measurements.max(least_left);
        let mut picking = request.picking.unwrap_or(Picking::Rounds(pick.rounds));
        let mut is_usual = request.is_usual(deadline);
        // No other run would leave out the last validation, so none would have the same contenders.
        let mut is_recorded = !self.unfinished.is_validation_due;
        if let Some(earlier) = self.progress.finale.as_ref().filter(|_| request.picking.is_none())
            && pick.rounds < self.earlier_rounds()
        {
            // A hurried race must not replace the winner of a longer one.
            pick.weights.clone_from(&earlier.weights);
            pick.scores = earlier.picked_by;
            picking = self.picked.map_or(picking, |picked| picked.picking);
            is_usual = false;
            is_recorded &= self.picked.is_some();
        }
        let weights = start.filter(|_| picking == Picking::Start).map_or(pick.weights, <[f64]>::to_vec);
        let mut finale = Finale { weights, verdict: None, start: None, picked_by: pick.scores, pieces: 0 };

        let without_the_clock = match request.final_score {
            FinalScore::Skipped => Vec::new(),
            _ => self.score(&mut examiner, budget, &mut finale)?,
        };
        if let Some(start) = start.filter(|&start| start != finale.weights && request.picking.is_none()) {
            let mut is_beaten =
                beats_the_start(finale.picked_by, without_the_clock.first().zip(without_the_clock.get(1)));
            // The games that there happened to be time for change the choice only if they prove it wrong.
            if let Some(is_ahead) = is_clearly_ahead(finale.verdict.as_ref(), finale.start.as_ref())
                && !finale.verdict.iter().chain(&finale.start).eq(&without_the_clock)
            {
                is_usual &= is_ahead == is_beaten;
                is_beaten = is_ahead;
            }
            if !is_beaten {
                finale.weights = start.to_vec();
                finale.verdict = finale.verdict.and(finale.start.clone());
                picking = Picking::Start;
            }
        }
        finale.pieces = examiner.pieces;
        let picked = is_recorded.then_some(Picked { picking, is_usual });
        self.end_with(finale, picked, can_change || request.picking.is_some());
        Ok(())
    }

    /// The rounds that the present finale's champion has won. Where they are not recorded, any real race may overrule it.
    fn earlier_rounds(&self) -> u64 {
        match self.picked.map(|picked| picked.picking) {
            Some(Picking::Rounds(rounds)) => rounds,
            _ => 1,
        }
    }

    /// Whether it already has the end that `request` asks for.
    pub(super) fn has_concluded(&self, request: Request) -> bool {
        let is_picked = request.picking.is_none_or(|picking| self.picked.is_some_and(|own| own.picking == picking));
        is_picked
            && match request.final_score {
                FinalScore::Usual => self.verdict().is_some_and(|verdict| verdict.figure.is_some()),
                FinalScore::Skipped => self.progress.finale.is_some(),
                FinalScore::Within(_) => false,
            }
    }

    /// Takes `finale`, unless the one that it has rests on more and is not `outdated`. Returns whether it did.
    pub(super) fn end_with(&mut self, finale: Finale, picked: Option<Picked>, is_outdated: bool) -> bool {
        let is_taken = is_outdated || !rests_on_more(self.verdict(), finale.verdict.as_ref());
        if is_taken {
            self.progress.finale = Some(finale);
            self.picked = picked;
        }
        is_taken
    }

    /// Having stopped must change nothing in a run that goes on.
    pub(super) fn set_finale_aside(&mut self) {
        self.progress.finale = None;
        self.picked = None;
    }

    /// How to get this run's champion again after the same generations. `None` if that is not known.
    pub fn picked(&self) -> Option<Picked> {
        let is_reigning = self.progress.finale.is_none() && !self.unfinished.is_validation_due;
        self.picked.or(is_reigning.then_some(Picked { picking: Picking::Rounds(0), is_usual: false }))
    }
}
