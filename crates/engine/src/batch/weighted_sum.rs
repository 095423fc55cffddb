//! The move scorer of a weighted sum of features: what it answers, from the scores that a [`Scorer`] finds.

use linesmith_features::Weights;
use linesmith_sim::{Board, Piece, Placement, Rules, Stage};

use super::columns::transpose;
use super::queue::{self, heights_of};
use super::scorer::{BATCHES, Scorer};
use super::tabulator::Tabulator;
use crate::backend::{Backend, Kernel};
use crate::catalogue::Outcomes;
use crate::lanes::Lanes;
use crate::move_scorer::{
    AfterstateRules, DEAD, FATAL, Listed, MoveScorer, Moved, ScoredMove, Tabulated, WeightedSum, first_best,
};
use crate::scale::Scale;

/// Compiles `weights` into a move scorer for `backend`.
pub fn weighted_sum(
    weights: &Weights,
    rules: &Rules,
    afterstate_rules: AfterstateRules,
    backend: Backend,
) -> Box<dyn WeightedSum> {
    struct Compile<'a>(&'a Weights, &'a Rules, AfterstateRules);

    impl Kernel for Compile<'_> {
        type Output = Box<dyn WeightedSum>;

        fn run<L: Lanes>(self) -> Self::Output {
            Box::new(Scorer::<L>::new(self.0, self.1, self.2))
        }
    }

    backend.run(Compile(weights, rules, afterstate_rules))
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

impl<L: Lanes> MoveScorer for Scorer<L> {
    fn play_best_drops(&mut self, piece: Piece, boards: &[Board], picks: &[u32], moved: &mut Moved) {
        let (many, few) = self.split_off_few(picks);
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

    fn best_moves(&mut self, piece: Piece, boards: &[Board], picks: &[u32], best: &mut Vec<ScoredMove>) {
        let (many, few) = self.split_off_few(picks);
        L::enabled(
            #[inline(always)]
            || {
                for picks in many.chunks(BATCHES * L::COUNT) {
                    self.score_batches(piece, boards, picks);
                    let first = best.len();
                    let stamps = &self.stamps[piece as usize];
                    for (scored, picks) in self.scored.iter().zip(picks.chunks(L::COUNT)) {
                        let drops = best_drops::<L>(&scored.scores[..stamps.len()]);
                        let lanes = drops[..picks.len()].iter().enumerate();
                        best.extend(lanes.map(|(lane, &drop)| scored.drop(drop as usize, lane, stamps)));
                    }
                    for tuck in &self.tucks {
                        let best = &mut best[first + tuck.board];
                        *best = best.or_better(tuck.scored);
                    }
                }
                for &pick in few {
                    let board = &boards[pick as usize];
                    let scores = self.score_alone(piece, board);
                    let drop = first_best(scores).unwrap_or(0);
                    let score = scores[drop];
                    let stamp = &self.stamps[piece as usize][drop];
                    best.push(ScoredMove { score, placement: stamp.placement(stamp.resting_row(&heights_of(board))) });
                }
            },
        );
    }

    fn score_moves(&mut self, piece: Piece, boards: &[Board], picks: &[u32], listed: &mut Listed) {
        let (many, few) = self.split_off_few(picks);
        for picks in many.chunks(BATCHES * L::COUNT) {
            self.score_batches(piece, boards, picks);
            let stamps = &self.stamps[piece as usize];
            for board in 0..picks.len() {
                let scored = &self.scored[board / L::COUNT];
                let first = listed.moves.len();
                listed.add((0..stamps.len()).map(|drop| scored.drop(drop, board % L::COUNT, stamps)));
                for tuck in self.tucks.iter().filter(|tuck| tuck.board == board && tuck.scored.score > FATAL) {
                    let before = listed.moves[first..].partition_point(|other| other.placement < tuck.scored.placement);
                    listed.moves.insert(first + before, tuck.scored);
                }
                listed.end_board();
            }
        }
        for &pick in few {
            let board = &boards[pick as usize];
            let heights = heights_of(board);
            L::enabled(
                #[inline(always)]
                || self.score_alone(piece, board).len(),
            );
            let placements =
                self.stamps[piece as usize].iter().map(|stamp| stamp.placement(stamp.resting_row(&heights)));
            listed.add(placements.zip(self.queue_scores).map(|(placement, score)| ScoredMove { score, placement }));
            listed.end_board();
        }
    }

    fn score_placements(&mut self, board: &Board, placements: &[Placement], scores: &mut Vec<f32>) {
        for placements in placements.chunks(queue::CAPACITY) {
            scores.extend_from_slice(self.score_queued(board, placements));
        }
    }

    fn term_values(&mut self, board: &Board, placements: &[Placement]) -> Vec<Vec<f64>> {
        let terms = self.terms.len();
        let moves: Vec<_> =
            (0..).zip(placements).map(|(row, &placement)| Tabulated { board: 0, placement, row }).collect();
        let mut table = vec![0.0; terms * moves.len()];
        self.tabulate(std::slice::from_ref(board), &moves, &mut table);
        (0..moves.len()).map(|row| table[row * terms..][..terms].iter().map(|&value| value.into()).collect()).collect()
    }

    fn tabulate(&mut self, boards: &[Board], moves: &[Tabulated], table: &mut [f32]) {
        let compile = || Box::new(Tabulator::new(&self.terms, &self.rules, self.stage, self.afterstate_rules));
        self.tabulator.get_or_insert_with(compile).fill(boards, moves, table);
    }

    fn score_boards(&mut self, boards: &[Board], scores: &mut Vec<f32>, calm: &mut Vec<bool>) {
        assert!(self.formulas.is_none(), "a formula scores a move, not a board");
        let length = scores.len() + boards.len();
        L::enabled(
            #[inline(always)]
            || {
                for boards in boards.chunks(L::COUNT) {
                    self.settled.set(&transpose::<L>(boards, self.settled.width()));
                    let sums = self.settled.score(&self.plan, &mut self.values);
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

    fn set_stage(&mut self, stage: Stage) {
        if std::mem::replace(&mut self.stage, stage) != stage {
            self.generator.iter_mut().for_each(|generator| generator.set_level(stage.level));
            for formulas in self.formulas.iter().chain(self.tabulator.iter().map(|tabulator| &tabulator.formulas)) {
                formulas.set_stage(&self.rules, stage);
            }
        }
    }
}

impl<L: Lanes> WeightedSum for Scorer<L> {
    fn score_drops(&mut self, piece: Piece, boards: &[Board], picks: &[u32], scores: &mut Vec<f32>) {
        let (many, few) = self.split_off_few(picks);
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
}
