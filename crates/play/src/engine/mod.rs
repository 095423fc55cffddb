//! Scoring placements on vectors.
//!
//! Many boards that face the same piece go a board to a lane, and only the columns that a drop
//! touches are looked at again ([`drops`]). The few drops that clear rows, and placements on too
//! few boards to fill a vector, are packed together and scored from scratch ([`settled`]).

mod drops;
mod settled;

use linesmith_features::Feature;
use linesmith_features::vector::{Floats, Lanes, Outcomes, Plan, Values};
use linesmith_sim::{Board, Piece, Placement, Rules};

use drops::{Drops, Scored};
use settled::{Queue, Stamp};
pub use settled::{Settled, clear_rows, transpose};

/// The score of a fatal placement.
pub(crate) const FATAL: f32 = f32::NEG_INFINITY;
/// In place of the rows cleared, when no placement survives.
pub(crate) const DEAD: u32 = u32::MAX;

/// The index of the first greatest score, unless all are fatal.
#[inline(always)]
pub(crate) fn first_best(scores: &[f32]) -> Option<usize> {
    let best = scores.iter().fold(FATAL, |best, &score| if score > best { score } else { best });
    scores.iter().position(|&score| score == best).filter(|_| best > FATAL)
}

/// Boards after a move, each with the rows that it cleared or [`DEAD`].
#[derive(Default)]
pub(crate) struct Moved {
    pub(crate) boards: Vec<Board>,
    pub(crate) lines: Vec<u32>,
}

impl Moved {
    pub(crate) fn clear(&mut self) {
        self.boards.clear();
        self.lines.clear();
    }
}

/// One plan, compiled for one back end. Every method appends to its output.
pub(crate) trait Engine: Send {
    /// Plays the best straight drop of `piece` on each picked board.
    fn play_best(&mut self, piece: Piece, boards: &[Board], picks: &[u32], moved: &mut Moved);
    /// Scores every straight drop of `piece` on each picked board, board by board.
    fn score_drops(&mut self, piece: Piece, boards: &[Board], picks: &[u32], scores: &mut Vec<f32>);
    /// Scores any placements on one board.
    fn score(&mut self, board: &Board, placements: &[Placement], scores: &mut Vec<f32>);
    /// The value of each of `features`, which must be in the plan, for each placement.
    fn values(&mut self, board: &Board, placements: &[Placement], features: &[Feature]) -> Vec<Vec<f32>>;
    /// Scores boards as they stand, and says which have no hole and are at most 4 high.
    fn assess(&mut self, boards: &[Board], scores: &mut Vec<f32>, calm: &mut Vec<bool>);
    /// Sets what is added to the score of a placement that clears a row.
    fn set_clear_bonus(&mut self, bonus: f32);
}

/// The vectors of boards whose clearing drops are gathered before any is scored.
const BATCHES: usize = 4;
/// Room for a piece's straight drops, of which there are at most 58.
const MOST_DROPS: usize = 64;

pub(crate) struct VectorEngine<L> {
    plan: Plan,
    clear_bonus: f32,
    /// Each piece's straight drops, on the floor.
    stamps: [Vec<Stamp>; 7],
    drops: Drops<L>,
    scored: [Scored; BATCHES],
    /// One batch's clearing drops, each as 16 times the drop plus the lane.
    listed: [u16; 16 * MOST_DROPS],
    queue: Queue,
    /// For each board in the queue, the batch, drop and lane that wait for its score.
    deferred: [[u8; 4]; settled::MOST],
    queue_scores: [f32; settled::MOST],
    settled: Settled<L>,
    values: Values<L>,
}

impl<L: Lanes> VectorEngine<L> {
    pub(crate) fn new(plan: Plan, rules: &Rules) -> Self {
        let size = rules.size();
        Self {
            plan,
            clear_bonus: 0.0,
            stamps: Piece::ALL.map(|piece| Board::EMPTY.drops(piece, size).map(Stamp::new).collect()),
            drops: Drops::new(size),
            scored: [const { Scored { scores: [[0; _]; _], rows: [[0; _]; _], clearing: [0; _] } }; _],
            listed: [0; _],
            queue: Queue::new(rules),
            deferred: [[0; _]; _],
            queue_scores: [FATAL; _],
            settled: Settled::new(size),
            values: [Floats::splat(0.0); _],
        }
    }

    /// Splits off the last few boards: a part-filled vector costs as much as a full one.
    fn split_off_few(picks: &[u32]) -> (&[u32], &[u32]) {
        let spare = picks.len() % L::COUNT;
        picks.split_at(picks.len() - if spare * 5 <= L::COUNT { spare } else { 0 })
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

            let clearing = &mut self.scored[batch].clearing;
            let drops = self.stamps[piece as usize].len();
            clearing[drops..][..4].fill(0);
            let count = list_set_bits(&clearing[..drops.next_multiple_of(4)], picks.len(), &mut self.listed);
            for index in 0..count {
                let (drop, lane) =
                    (usize::from(self.listed[index] / 16) % MOST_DROPS, usize::from(self.listed[index] % 16));
                self.deferred[self.queue.len() % settled::MOST] = [batch as u8, drop as u8, lane as u8, 0];
                self.queue.push(lanes[lane], &self.stamps[piece as usize][drop], self.scored[batch].rows[drop][lane]);
                if self.queue.len() == settled::MOST {
                    self.score_deferred();
                }
            }
        }
        self.score_deferred();
    }

    fn score_deferred(&mut self) {
        let count = self.score_queue().len();
        for (&[batch, drop, lane, _], score) in self.deferred.iter().zip(&self.queue_scores[..count]) {
            self.scored[usize::from(batch)].scores[usize::from(drop)][usize::from(lane)] = score.to_bits();
        }
    }

    /// Empties the queue and returns its boards' scores.
    fn score_queue(&mut self) -> &[f32] {
        let count = self.queue.take();
        L::enabled(
            #[inline(always)]
            || {
                for start in (0..count).step_by(L::COUNT) {
                    let (filled, motion, fatal) = self.queue.settle::<L>(start);
                    self.settled.set(&filled);
                    self.settled.motion = motion;
                    let bonus = motion.rows_cleared.exceeds(L::zero()) & Floats::<L>::splat(self.clear_bonus).0;
                    let score = fatal.select(L::splat(FATAL.to_bits()), (self.score_settled() + Floats(bonus)).0);
                    self.queue_scores[start..][..L::COUNT].copy_from_slice(&Floats(score).values()[..L::COUNT]);
                }
            },
        );
        &self.queue_scores[..count]
    }

    #[inline(always)]
    fn score_settled(&mut self) -> Floats<L> {
        Self::score_from_scratch(&self.plan, &self.settled, &mut self.values)
    }

    fn score_from_scratch(plan: &Plan, settled: &Settled<L>, values: &mut Values<L>) -> Floats<L> {
        L::enabled(
            #[inline(always)]
            || plan.score(settled, values),
        )
    }

    /// Scores one board's drops from scratch, a drop to a lane.
    #[inline(always)]
    fn score_alone(&mut self, piece: Piece, board: &Board) -> &[f32] {
        let mut heights = [0; _];
        for (x, height) in heights.iter_mut().enumerate().take(board.columns().len()) {
            *height = board.height(x) as i32;
        }
        for stamp in &self.stamps[piece as usize] {
            self.queue.push(board, stamp, stamp.resting_row(&heights));
        }
        self.score_queue()
    }

    fn score_placements(&mut self, board: &Board, placements: &[Placement]) -> &[f32] {
        for &placement in placements {
            self.queue.push(board, &Stamp::new(placement), placement.row());
        }
        self.score_queue()
    }
}

/// Lists the places of the set bits among the first `lanes` of each mask, and returns their number.
/// It writes six entries at a time, needed or not, because a branch for each bit would be mispredicted.
#[inline(always)]
fn list_set_bits(masks: &[u16], lanes: usize, list: &mut [u16; 16 * MOST_DROPS]) -> usize {
    let (in_use, mut count) = (((1 << lanes) - 1) * 0x0001_0001_0001_0001, 0);
    for (index, four) in (0..).zip(masks.as_chunks::<4>().0) {
        let mut word = four.iter().rev().fold(0, |word, &mask| word << 16 | u64::from(mask)) & in_use;
        let end = count + word.count_ones() as usize;
        loop {
            for entry in &mut list[count..count + 6] {
                *entry = 64 * index + word.trailing_zeros() as u16;
                word &= word.wrapping_sub(1);
            }
            count = end.min(count + 6);
            if word == 0 {
                break;
            }
        }
    }
    count
}

/// For each lane, the first drop with the greatest score.
#[inline(always)]
fn best_drops<L: Lanes>(scores: &[[u32; 16]]) -> [u32; 16] {
    let (mut best, mut best_score) = (L::zero(), L::splat(FATAL.to_bits()));
    for (drop, scores) in (0..).zip(scores) {
        best = L::load(scores).float_exceeds(best_score).select(L::splat(drop), best);
        best_score = best_score.float_max(L::load(scores));
    }
    best.words()
}

impl<L: Lanes> Engine for VectorEngine<L> {
    fn play_best(&mut self, piece: Piece, boards: &[Board], picks: &[u32], moved: &mut Moved) {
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

    fn score(&mut self, board: &Board, placements: &[Placement], scores: &mut Vec<f32>) {
        for placements in placements.chunks(settled::MOST) {
            scores.extend_from_slice(self.score_placements(board, placements));
        }
    }

    fn values(&mut self, board: &Board, placements: &[Placement], features: &[Feature]) -> Vec<Vec<f32>> {
        let mut values = Vec::new();
        for placements in placements.chunks(L::COUNT) {
            self.score_placements(board, placements);
            let lane = |lane| features.iter().map(|feature| self.values[feature.index()].values()[lane]).collect();
            values.extend((0..placements.len()).map(lane));
        }
        values
    }

    fn assess(&mut self, boards: &[Board], scores: &mut Vec<f32>, calm: &mut Vec<bool>) {
        let length = scores.len() + boards.len();
        L::enabled(
            #[inline(always)]
            || {
                for boards in boards.chunks(L::COUNT) {
                    self.settled.set(&transpose::<L>(boards, self.settled.width()));
                    scores.extend_from_slice(&self.score_settled().values()[..L::COUNT]);
                    calm.extend(self.settled.unrest().words()[..L::COUNT].iter().map(|&word| word == 0));
                }
            },
        );
        scores.truncate(length);
        calm.truncate(length);
    }

    fn set_clear_bonus(&mut self, bonus: f32) {
        self.clear_bonus = bonus;
    }
}
