//! Scoring the moves of many boards by a weighted sum.

use linesmith_features::{Term, Weights};
use linesmith_sim::{Board, Moves, Piece, Placement, Rules, Stage};

use super::bounds::bounded;
use super::clearing::ClearingDrops;
use super::drops::{Drops, Scored};
use super::formulas::Formulas;
use super::queue::{self, Queue, Stamp, heights_of};
use super::settled::Settled;
use super::tabulator::Tabulator;
use super::tucks::{self, Tuck};
use crate::catalogue::{CompiledWeights, Values};
use crate::formula::Program;
use crate::lanes::{Floats, Lanes};
use crate::move_scorer::{AfterstateRules, FATAL};
use crate::moves::Generator;
use crate::scale::Scale;

/// The vectors of boards whose clearing drops are gathered before any is scored.
pub(super) const BATCHES: usize = 4;
/// Scoring one board alone costs about as much as this many lanes of a vector of boards.
const LANES_FOR_A_LONE_BOARD: usize = 5;

/// The place in `scored` that waits for the score of a board in the queue.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Deferred {
    batch: u8,
    drop: u8,
    lane: u8,
}

pub(crate) struct Scorer<L> {
    pub(super) terms: Vec<Term>,
    pub(super) afterstate_rules: AfterstateRules,
    pub(super) scale: Scale,
    pub(super) plan: CompiledWeights,
    /// The terms that the plan leaves out, if any has a weight.
    pub(super) formulas: Option<Formulas<L>>,
    /// Once the terms' values have been asked for.
    pub(super) tabulator: Option<Box<Tabulator<L>>>,
    pub(super) clear_bonus: f32,
    /// Each piece's straight drops, on the floor.
    pub(super) stamps: [Vec<Stamp>; 7],
    pub(super) rules: Rules,
    /// The stage that its moves are made at.
    pub(super) stage: Stage,
    /// Unless the rules' moves are straight drops.
    pub(super) generator: Option<Generator<L>>,
    /// With `scored`, the moves of the boards that were scored last.
    pub(super) tucks: Vec<Tuck>,
    drops: Drops<L>,
    pub(super) scored: [Scored; BATCHES],
    clearing: ClearingDrops,
    pub(super) queue: Queue,
    deferred: [Deferred; queue::CAPACITY],
    pub(super) queue_scores: [f32; queue::CAPACITY],
    pub(super) settled: Settled<L>,
    pub(super) values: Values<L>,
}

impl<L: Lanes> Scorer<L> {
    pub(super) fn new(weights: &Weights, rules: &Rules, afterstate_rules: AfterstateRules) -> Self {
        let size = rules.size();
        let scale = Scale::of(weights);
        let mut written = scale.terms_of(weights);
        written.retain(|(term, _)| !term.is_tuned());
        let stage = rules.stage_after(0);
        let program = (!written.is_empty()).then(|| Program::scoring(&written, size));
        let named = program.as_ref().map(Program::tuned_slots).unwrap_or_default();
        let mut plan = CompiledWeights::new(weights, scale);
        plan.keep(named.iter().copied());
        Self {
            terms: weights.terms().cloned().collect(),
            afterstate_rules,
            scale,
            plan,
            formulas: program.map(|program| Formulas::new(program, rules, stage, afterstate_rules)),
            tabulator: None,
            clear_bonus: 0.0,
            stamps: Stamp::of_every_drop(size),
            rules: rules.clone(),
            stage,
            generator: (rules.moves() != Moves::Drop).then(|| Generator::new(rules)),
            tucks: Vec::new(),
            drops: Drops::new(rules, afterstate_rules),
            scored: [Scored::EMPTY; _],
            clearing: ClearingDrops::new(),
            queue: Queue::new(rules),
            deferred: [Deferred::default(); _],
            queue_scores: [FATAL; _],
            settled: Settled::new(size),
            values: Values::recording(&named),
        }
    }

    /// Splits off the last few boards: a part-filled vector costs as much as a full one. A steered piece
    /// needs a vector for its moves anyway.
    pub(super) fn split_off_few<'a>(&self, picks: &'a [u32]) -> (&'a [u32], &'a [u32]) {
        let spare = if self.generator.is_some() { 0 } else { picks.len() % L::COUNT };
        picks.split_at(picks.len() - if spare * LANES_FOR_A_LONE_BOARD <= L::COUNT { spare } else { 0 })
    }

    /// Fills `scored` and `tucks` for up to [`BATCHES`] vectors of boards.
    #[inline(never)]
    pub(super) fn score_batches(&mut self, piece: Piece, boards: &[Board], picks: &[u32]) {
        L::enabled(
            #[inline(always)]
            || {
                self.tucks.clear();
                self.score_straight_drops(piece, boards, picks);
                self.score_tucks(boards, picks);
            },
        );
    }

    #[inline(always)]
    fn score_straight_drops(&mut self, piece: Piece, boards: &[Board], picks: &[u32]) {
        for (batch, picks) in (0..BATCHES).zip(picks.chunks(L::COUNT)) {
            let mut lanes = [&boards[picks[0] as usize]; 16];
            for (lane, &pick) in lanes.iter_mut().zip(picks) {
                *lane = &boards[pick as usize];
            }
            self.drops.score(piece, &lanes, &self.plan, &mut self.values, &mut self.scored[batch]);
            if let Some(formulas) = &self.formulas {
                formulas.add_to_drops(piece, &self.drops, &self.values, &mut self.scored[batch]);
            }
            if let Some(generator) = &mut self.generator {
                let rests = generator.rests(piece, &lanes);
                let places = batch * L::COUNT..batch * L::COUNT + picks.len();
                tucks::keep_to(rests, &self.stamps[piece as usize], places, &mut self.scored[batch], &mut self.tucks);
            }

            let drops = self.stamps[piece as usize].len();
            let count = self.clearing.list(&mut self.scored[batch].clearing, drops, picks.len());
            for index in 0..count {
                let (drop, lane) = self.clearing.drop_and_lane(index);
                self.deferred[bounded(self.queue.len(), queue::CAPACITY)] =
                    Deferred { batch: batch as u8, drop: drop as u8, lane: lane as u8 };
                self.queue.push(lanes[lane], &self.stamps[piece as usize][drop], self.scored[batch].rows[drop][lane]);
                if self.queue.len() == queue::CAPACITY {
                    self.score_deferred();
                }
            }
        }
        self.score_deferred();
    }

    #[inline(always)]
    fn score_tucks(&mut self, boards: &[Board], picks: &[u32]) {
        for first in (0..self.tucks.len()).step_by(queue::CAPACITY) {
            for &Tuck { board, scored } in self.tucks[first..].iter().take(queue::CAPACITY) {
                self.queue.push(&boards[picks[board] as usize], &Stamp::new(scored.placement), scored.placement.row());
            }
            let count = self.score_queue().len();
            for (tuck, &score) in self.tucks[first..].iter_mut().zip(&self.queue_scores[..count]) {
                tuck.scored.score = score;
            }
        }
    }

    fn score_deferred(&mut self) {
        let count = self.score_queue().len();
        for (&Deferred { batch, drop, lane }, score) in self.deferred.iter().zip(&self.queue_scores[..count]) {
            self.scored[usize::from(batch)].scores[usize::from(drop)][usize::from(lane)] = score.to_bits();
        }
    }

    /// Empties the queue and returns its boards' scores.
    fn score_queue(&mut self) -> &[f32] {
        let count = self.queue.take();
        // The bonus is added last.
        let plain_bonus = if self.formulas.is_some() { 0.0 } else { self.clear_bonus };
        L::enabled(
            #[inline(always)]
            || {
                for start in (0..count).step_by(L::COUNT) {
                    let locked = self.queue.locked::<L>(start);
                    let motion = locked.motion;
                    let fatal = locked.ruled_out(self.afterstate_rules);
                    self.settled.settle(locked, self.afterstate_rules);
                    let bonus = motion.rows_cleared.exceeds(L::zero()) & Floats::<L>::splat(plain_bonus).0;
                    let sum = self.settled.score(&self.plan, &mut self.values);
                    self.values.record(start / L::COUNT);
                    let score = fatal.select(L::splat(FATAL.to_bits()), (sum + Floats(bonus)).0);
                    self.queue_scores[start..][..L::COUNT].copy_from_slice(&Floats(score).values()[..L::COUNT]);
                }
            },
        );
        if let Some(formulas) = &self.formulas {
            let scores = &mut self.queue_scores[..count.next_multiple_of(L::COUNT)];
            formulas.add_to_queued(&self.queue, &self.values, self.clear_bonus, scores);
        }
        &self.queue_scores[..count]
    }

    /// Scores one board's drops from scratch, a drop to a lane.
    #[inline(always)]
    pub(super) fn score_alone(&mut self, piece: Piece, board: &Board) -> &[f32] {
        let heights = heights_of(board);
        for stamp in &self.stamps[piece as usize] {
            self.queue.push(board, stamp, stamp.resting_row(&heights));
        }
        self.score_queue()
    }

    /// Scores as many placements as the queue holds.
    pub(super) fn score_queued(&mut self, board: &Board, placements: &[Placement]) -> &[f32] {
        for &placement in placements {
            self.queue.push(board, &Stamp::new(placement), placement.row());
        }
        self.score_queue()
    }
}
