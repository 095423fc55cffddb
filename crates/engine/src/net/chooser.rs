//! Choosing among a piece's placements by a net. Its layers come with each call, so that a trainer can change them.

use linesmith_features::Weights;
use linesmith_features::net::{Layers, Net};
use linesmith_sim::{Board, Moves, Piece, Placement, Rules};

use super::reader::{Reader, reader};
use super::shortlist::Sieve;
use crate::backend::Backend;
use crate::batch::{CAPACITY, Queue, Stamp, heights_of, weighted_sum};
use crate::move_scorer::{AfterstateRules, DEAD, FATAL, Listed, Moved, ScoredMove, WeightedSum};

/// The boards whose shortlists are gathered at a time.
const BATCH: usize = 128;

/// Shortlists placements by a weighted sum, and judges those by a net.
pub struct Chooser {
    rules: Rules,
    backend: Backend,
    pub(super) prefilter: Box<dyn WeightedSum>,
    /// What reads the net's inputs.
    pub reader: Box<dyn Reader>,
    sieve: Sieve,
    stamps: [Vec<Stamp>; 7],
    queue: Queue,
    prefilter_scores: Vec<f32>,
    prefiltered: Listed,
    /// The shortlisted placements of some boards: the index of each among its board's, and where it leads.
    indices: Vec<u32>,
    outcomes: Moved,
    /// For each of those boards, where its shortlist ends.
    ends: Vec<usize>,
    /// The outcomes that have a rival, when only those are judged.
    contested: Vec<Board>,
    hazards: Vec<f32>,
}

impl Chooser {
    /// For layers like `net`'s, with `prefilter` as the weighted sum.
    pub fn new(net: &Net, prefilter: &Weights, rules: &Rules, backend: Backend) -> Self {
        let prefilter = weighted_sum(prefilter, rules, AfterstateRules::USUAL, backend);
        Self {
            rules: rules.clone(),
            backend,
            sieve: Sieve::new(net.shortlist, prefilter.scale()),
            prefilter,
            reader: reader(&net.inputs, rules.size(), backend),
            stamps: Stamp::of_every_drop(rules.size()),
            queue: Queue::new(rules),
            prefilter_scores: Vec::new(),
            prefiltered: Listed::default(),
            indices: Vec::new(),
            outcomes: Moved::default(),
            ends: Vec::new(),
            contested: Vec::new(),
            hazards: Vec::new(),
        }
    }

    /// Plays the best of the rules' placements of `piece` on each board, and appends the outcome and its hazard,
    /// which is infinite where the piece is fatal.
    pub fn play(&mut self, layers: &Layers, piece: Piece, boards: &[Board], moved: &mut Moved, hazards: &mut Vec<f32>) {
        self.forget();
        let all: Vec<u32> = (0..boards.len() as u32).collect();
        if self.rules.moves() == Moves::Drop {
            self.list_drops(piece, boards, &all);
        } else {
            self.list_moves(piece, boards, &all);
        }
        self.reader.hazards(layers, &self.outcomes.boards, &mut self.hazards);
        let mut start = 0;
        for &end in &self.ends {
            let best = first_least(&self.hazards[start..end]).map(|best| start + best);
            push_outcome(&self.outcomes, best, moved);
            hazards.push(best.map_or(f32::INFINITY, |best| self.hazards[best]));
            start = end;
        }
    }

    /// The same for straight drops, without the hazards. So the net is not asked about a shortlist of one.
    pub(super) fn play_drops(
        &mut self,
        layers: &Layers,
        piece: Piece,
        boards: &[Board],
        picks: &[u32],
        moved: &mut Moved,
    ) {
        for picks in picks.chunks(BATCH) {
            self.forget();
            self.list_drops(piece, boards, picks);
            let mut start = 0;
            for &end in &self.ends {
                if end - start > 1 {
                    self.contested.extend_from_slice(&self.outcomes.boards[start..end]);
                }
                start = end;
            }
            self.reader.hazards(layers, &self.contested, &mut self.hazards);
            let mut hazards = &self.hazards[..];
            let mut start = 0;
            for &end in &self.ends {
                let best = match end - start {
                    0 => None,
                    1 => Some(0),
                    count => hazards.split_off(..count).and_then(first_least),
                };
                push_outcome(&self.outcomes, best.map(|best| start + best), moved);
                start = end;
            }
        }
    }

    /// Lists the shortlist on each picked board, each move with minus its hazard.
    pub(super) fn score_moves(
        &mut self,
        layers: &Layers,
        piece: Piece,
        boards: &[Board],
        picks: &[u32],
        listed: &mut Listed,
    ) {
        for picks in picks.chunks(BATCH) {
            self.forget();
            self.list_moves(piece, boards, picks);
            self.reader.hazards(layers, &self.outcomes.boards, &mut self.hazards);
            let mut start = 0;
            for (board, &end) in self.ends.iter().enumerate() {
                let prefiltered = self.prefiltered.of(board);
                let judged =
                    |at: usize| ScoredMove { score: -self.hazards[at], ..prefiltered[self.indices[at] as usize] };
                listed.add((start..end).map(judged));
                listed.end_board();
                start = end;
            }
        }
    }

    /// Appends a score for each placement on one board: minus its hazard, or [`FATAL`] off the shortlist.
    pub(super) fn score_placements(
        &mut self,
        layers: &Layers,
        board: &Board,
        placements: &[Placement],
        scores: &mut Vec<f32>,
    ) {
        self.forget();
        self.list_placements(board, placements);
        self.reader.hazards(layers, &self.outcomes.boards, &mut self.hazards);
        let first = scores.len();
        scores.resize(first + placements.len(), FATAL);
        for (&index, hazard) in self.indices.iter().zip(&self.hazards) {
            scores[first + index as usize] = -hazard;
        }
    }

    fn forget(&mut self) {
        self.indices.clear();
        self.outcomes.clear();
        self.ends.clear();
        self.contested.clear();
        self.hazards.clear();
    }

    fn list_drops(&mut self, piece: Piece, boards: &[Board], picks: &[u32]) {
        self.prefilter_scores.clear();
        self.prefilter.score_drops(piece, boards, picks, &mut self.prefilter_scores);
        let stamps = &self.stamps[piece as usize];
        self.backend.enabled(
            #[inline(always)]
            || {
                for (&pick, scores) in picks.iter().zip(self.prefilter_scores.chunks(stamps.len())) {
                    let board = &boards[pick as usize];
                    let heights = heights_of(board);
                    let listed = self.sieve.sift(board, scores);
                    if self.queue.len() + listed.len() > CAPACITY {
                        self.reader.settle(&mut self.queue, &mut self.outcomes);
                    }
                    for &index in listed {
                        let stamp = &stamps[index as usize];
                        self.queue.push(board, stamp, stamp.resting_row(&heights));
                        self.indices.push(index);
                    }
                    self.ends.push(self.indices.len());
                }
            },
        );
        self.reader.settle(&mut self.queue, &mut self.outcomes);
    }

    /// Like [`list_drops`](Self::list_drops) for any moves, which it leaves in `prefiltered`.
    fn list_moves(&mut self, piece: Piece, boards: &[Board], picks: &[u32]) {
        self.prefiltered.clear();
        self.prefilter.score_moves(piece, boards, picks, &mut self.prefiltered);
        for (index, &pick) in picks.iter().enumerate() {
            let board = &boards[pick as usize];
            let moves = self.prefiltered.of(index);
            self.prefilter_scores.clear();
            self.prefilter_scores.extend(moves.iter().map(|scored| scored.score));
            for &index in self.sieve.sift(board, &self.prefilter_scores) {
                if self.queue.len() == CAPACITY {
                    self.reader.settle(&mut self.queue, &mut self.outcomes);
                }
                let placement = moves[index as usize].placement;
                self.queue.push(board, &Stamp::new(placement), placement.row());
                self.indices.push(index);
            }
            self.ends.push(self.indices.len());
        }
        self.reader.settle(&mut self.queue, &mut self.outcomes);
    }

    fn list_placements(&mut self, board: &Board, placements: &[Placement]) {
        self.prefilter_scores.clear();
        self.prefilter.score_placements(board, placements, &mut self.prefilter_scores);
        for &index in self.sieve.sift(board, &self.prefilter_scores) {
            let (after, lines) = board.play(placements[index as usize], &self.rules).expect("no fatal one is listed");
            self.outcomes.boards.push(after);
            self.outcomes.lines.push(lines);
            self.indices.push(index);
        }
        self.ends.push(self.indices.len());
    }
}

#[inline]
fn first_least(hazards: &[f32]) -> Option<usize> {
    let mut least = *hazards.first()?;
    let mut best = 0;
    for (index, &hazard) in hazards.iter().enumerate() {
        best = if hazard < least { index } else { best };
        least = if hazard < least { hazard } else { least };
    }
    Some(best)
}

#[inline]
fn push_outcome(outcomes: &Moved, index: Option<usize>, moved: &mut Moved) {
    moved.boards.push(index.map_or(Board::EMPTY, |index| outcomes.boards[index]));
    moved.lines.push(index.map_or(DEAD, |index| outcomes.lines[index]));
}
