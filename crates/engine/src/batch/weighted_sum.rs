//! The evaluator of a weighted sum of features.

use linesmith_features::{Feature, Term, Weights};
use linesmith_sim::{Board, Piece, Placement, Rules, Size};

use super::bounds::bounded;
use super::clearing::ClearingDrops;
use super::drops::{Drops, Scored};
use super::formulas::Formulas;
use super::queue::{self, Queue, Stamp, heights_of};
use super::settled::{Settled, clear_rows, transpose};
use crate::backend::{Backend, Kernel};
use crate::catalogue::{Outcomes, Plan, Values};
use crate::evaluator::{DEAD, Evaluator, FATAL, Moved, Outlook, first_best};
use crate::formula::Program;
use crate::lanes::{Floats, Lanes};
use crate::scale::Scale;

/// The vectors of boards whose clearing drops are gathered before any is scored.
const BATCHES: usize = 4;
/// Scoring one board alone costs about as much as this many lanes of a vector of boards.
const LANES_FOR_A_LONE_BOARD: usize = 5;

/// Compiles `weights` into an evaluator for `backend`.
pub fn weighted_sum(weights: &Weights, rules: &Rules, outlook: Outlook, backend: Backend) -> Box<dyn Evaluator> {
    struct Compile<'a>(&'a Weights, &'a Rules, Outlook);

    impl Kernel for Compile<'_> {
        type Output = Box<dyn Evaluator>;

        fn run<L: Lanes>(self) -> Self::Output {
            Box::new(WeightedSum::<L>::new(self.0, self.1, self.2))
        }
    }

    backend.run(Compile(weights, rules, outlook))
}

/// The place in `scored` that waits for the score of a board in the queue.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Deferred {
    batch: u8,
    drop: u8,
    lane: u8,
}

struct WeightedSum<L> {
    terms: Vec<Term>,
    size: Size,
    outlook: Outlook,
    scale: Scale,
    plan: Plan,
    /// The terms that the plan leaves out, if any has a weight.
    formulas: Option<Formulas<L>>,
    /// Those terms for `term_values`, once that has been called.
    measuring_formulas: Option<Formulas<L>>,
    clear_bonus: f32,
    /// Each piece's straight drops, on the floor.
    stamps: [Vec<Stamp>; 7],
    drops: Drops<L>,
    scored: [Scored; BATCHES],
    clearing: ClearingDrops,
    queue: Queue,
    deferred: [Deferred; queue::CAPACITY],
    queue_scores: [f32; queue::CAPACITY],
    settled: Settled<L>,
    values: Values<L>,
}

impl<L: Lanes> WeightedSum<L> {
    fn new(weights: &Weights, rules: &Rules, outlook: Outlook) -> Self {
        let size = rules.size();
        let scale = Scale::of(weights);
        let mut written = scale.terms_of(weights);
        written.retain(|(term, _)| !term.is_tuned());
        Self {
            terms: weights.iter().map(|(term, _)| term).collect(),
            size,
            outlook,
            scale,
            plan: Plan::new(weights, scale),
            formulas: (!written.is_empty()).then(|| Formulas::new(Program::scoring(&written, size), size, outlook)),
            measuring_formulas: None,
            clear_bonus: 0.0,
            stamps: Stamp::of_every_drop(size),
            drops: Drops::new(size, outlook),
            scored: [Scored::EMPTY; _],
            clearing: ClearingDrops::new(),
            queue: Queue::new(rules),
            deferred: [Deferred::default(); _],
            queue_scores: [FATAL; _],
            settled: Settled::new(size),
            values: Values::default(),
        }
    }

    /// Splits off the last few boards: a part-filled vector costs as much as a full one.
    fn split_off_few(picks: &[u32]) -> (&[u32], &[u32]) {
        let spare = picks.len() % L::COUNT;
        picks.split_at(picks.len() - if spare * LANES_FOR_A_LONE_BOARD <= L::COUNT { spare } else { 0 })
    }

    /// Fills `scored` for up to [`BATCHES`] vectors of boards.
    #[inline(always)]
    fn score_batches(&mut self, piece: Piece, boards: &[Board], picks: &[u32]) {
        for (batch, picks) in (0..BATCHES).zip(picks.chunks(L::COUNT)) {
            let mut lanes = [&boards[picks[0] as usize]; 16];
            for (lane, &pick) in lanes.iter_mut().zip(picks) {
                *lane = &boards[pick as usize];
            }
            self.drops.score(piece, &lanes, &self.plan, &mut self.values, &mut self.scored[batch]);
            if let Some(formulas) = &self.formulas {
                formulas.add_to_drops(piece, &self.drops, &mut self.scored[batch]);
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
                    let mut locked = self.queue.locked::<L>(start);
                    let motion = locked.motion;
                    let fatal = locked.ruled_out(self.outlook);
                    if self.outlook.clears_rows {
                        clear_rows(&mut locked.filled[..self.settled.width()], locked.full);
                    }
                    self.settled.set(&locked.filled);
                    if self.outlook != Outlook::USUAL {
                        self.settled.cut_to(self.size);
                    }
                    self.settled.motion = motion;
                    let bonus = motion.rows_cleared.exceeds(L::zero()) & Floats::<L>::splat(plain_bonus).0;
                    let sum = Self::score_from_scratch(&self.plan, &self.settled, &mut self.values);
                    let score = fatal.select(L::splat(FATAL.to_bits()), (sum + Floats(bonus)).0);
                    self.queue_scores[start..][..L::COUNT].copy_from_slice(&Floats(score).values()[..L::COUNT]);
                }
            },
        );
        if let Some(formulas) = &self.formulas {
            let scores = &mut self.queue_scores[..count.next_multiple_of(L::COUNT)];
            formulas.add_to_queued(&self.queue, self.clear_bonus, scores);
        }
        &self.queue_scores[..count]
    }

    /// Takes its parts as arguments, so that the compiler knows that they do not overlap.
    fn score_from_scratch(plan: &Plan, settled: &Settled<L>, values: &mut Values<L>) -> Floats<L> {
        L::enabled(
            #[inline(always)]
            || plan.score(settled, values),
        )
    }

    /// Scores one board's drops from scratch, a drop to a lane.
    #[inline(always)]
    fn score_alone(&mut self, piece: Piece, board: &Board) -> &[f32] {
        let heights = heights_of(board);
        for stamp in &self.stamps[piece as usize] {
            self.queue.push(board, stamp, stamp.resting_row(&heights));
        }
        self.score_queue()
    }

    /// Scores as many placements as the queue holds.
    fn score_queued(&mut self, board: &Board, placements: &[Placement]) -> &[f32] {
        for &placement in placements {
            self.queue.push(board, &Stamp::new(placement), placement.row());
        }
        self.score_queue()
    }
}

/// For each lane, the first drop with the greatest score.
#[inline(always)]
fn best_drops<L: Lanes>(scores: &[[u32; 16]]) -> [u32; 16] {
    let mut best = L::zero();
    let mut best_score = L::splat(FATAL.to_bits());
    for (drop, scores) in (0..).zip(scores) {
        best = L::load(scores).float_exceeds(best_score).select(L::splat(drop), best);
        best_score = best_score.float_max(L::load(scores));
    }
    best.words()
}

impl<L: Lanes> Evaluator for WeightedSum<L> {
    fn play_best_drops(&mut self, piece: Piece, boards: &[Board], picks: &[u32], moved: &mut Moved) {
        let (many, few) = Self::split_off_few(picks);
        L::enabled(
            #[inline(always)]
            || {
                for picks in many.chunks(BATCHES * L::COUNT) {
                    self.score_batches(piece, boards, picks);
                    let stamps = &self.stamps[piece as usize];
                    for (scored, picks) in self.scored.iter().zip(picks.chunks(L::COUNT)) {
                        // Where every drop is fatal this is the first, which the queue finds fatal too.
                        let best = best_drops::<L>(&scored.scores[..stamps.len()]);
                        for (lane, (&pick, &drop)) in picks.iter().zip(&best).enumerate() {
                            self.queue.push(
                                &boards[pick as usize],
                                &stamps[drop as usize],
                                scored.rows[drop as usize][lane],
                            );
                        }
                    }
                    self.queue.drain::<L>(moved);
                }
                for &pick in few {
                    let best = first_best(self.score_alone(piece, &boards[pick as usize]));
                    let (board, lines) = best.map_or((Board::EMPTY, DEAD), |best| self.queue.settle_one(best));
                    moved.boards.push(board);
                    moved.lines.push(lines);
                }
            },
        );
    }

    fn score_drops(&mut self, piece: Piece, boards: &[Board], picks: &[u32], scores: &mut Vec<f32>) {
        let (many, few) = Self::split_off_few(picks);
        L::enabled(
            #[inline(always)]
            || {
                for picks in many.chunks(BATCHES * L::COUNT) {
                    self.score_batches(piece, boards, picks);
                    for index in 0..picks.len() {
                        let drops = &self.scored[index / L::COUNT].scores[..self.stamps[piece as usize].len()];
                        scores.extend(drops.iter().map(|lanes| f32::from_bits(lanes[index % L::COUNT])));
                    }
                }
                for &pick in few {
                    scores.extend_from_slice(self.score_alone(piece, &boards[pick as usize]));
                }
            },
        );
    }

    fn score_placements(&mut self, board: &Board, placements: &[Placement], scores: &mut Vec<f32>) {
        for placements in placements.chunks(queue::CAPACITY) {
            scores.extend_from_slice(self.score_queued(board, placements));
        }
    }

    fn term_values(&mut self, board: &Board, placements: &[Placement]) -> Vec<Vec<f64>> {
        let (tuned, written): (Vec<Term>, Vec<Term>) = self.terms.iter().partition(|term| term.is_tuned());
        let features: Vec<Feature> = tuned.iter().flat_map(|term| term.factors()).collect();
        let scoring = std::mem::replace(&mut self.plan, Plan::measuring(&features));
        let mut all = vec![Vec::new(); placements.len()];
        for (placements, rows) in placements.chunks(L::COUNT).zip(all.chunks_mut(L::COUNT)) {
            self.score_queued(board, placements);
            let compile = || Formulas::new(Program::measuring(&written, self.size), self.size, self.outlook);
            let measuring = self.measuring_formulas.get_or_insert_with(compile);
            let mut outputs = measuring.outputs(&self.queue.locked(0)).into_iter();
            for term in &self.terms {
                let values = match term.is_tuned() {
                    true => term
                        .factors()
                        .fold(Floats::splat(1.0), |product, factor| product * self.values.of(factor))
                        .values(),
                    false => outputs.next().expect("each term has an output"),
                };
                rows.iter_mut().zip(values).for_each(|(row, value)| row.push(value.into()));
            }
        }
        self.plan = scoring;
        all
    }

    fn score_boards(&mut self, boards: &[Board], scores: &mut Vec<f32>, calm: &mut Vec<bool>) {
        assert!(self.formulas.is_none(), "a formula scores a move, not a board");
        let length = scores.len() + boards.len();
        L::enabled(
            #[inline(always)]
            || {
                for boards in boards.chunks(L::COUNT) {
                    self.settled.set(&transpose::<L>(boards, self.settled.width()));
                    let sums = Self::score_from_scratch(&self.plan, &self.settled, &mut self.values);
                    scores.extend_from_slice(&sums.values()[..L::COUNT]);
                    calm.extend(self.settled.troubled_rows().words()[..L::COUNT].iter().map(|&word| word == 0));
                }
            },
        );
        scores.truncate(length);
        calm.truncate(length);
    }

    fn scale(&self) -> Scale {
        self.scale
    }

    fn set_clear_bonus(&mut self, bonus: f32) {
        self.clear_bonus = bonus;
    }
}
