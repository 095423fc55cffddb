//! Beam search over the coming pieces. One piece deep, it is the greedy player.

use linesmith_sim::{Board, Moves, Piece, Placement, Size, Stream, Supply};

use super::{placements, styles};
use crate::engine::{Engine, FATAL};
use crate::game::Seat;
use crate::{Move, Player, Style};

/// The position that a search starts from.
pub(super) struct Turn<'a> {
    pub(super) player: &'a Player,
    pub(super) board: &'a Board,
    pub(super) piece: Piece,
    pub(super) seat: Seat,
    pub(super) may_hold: bool,
    pub(super) bonus: f32,
}

#[derive(Clone, Copy)]
struct Path {
    value: f32,
    first: Option<Move>,
    /// The held piece, and the randomizer's memory after the pieces guessed so far.
    supply: Supply,
    arriving: Piece,
}

/// A path made one move longer.
#[derive(Clone, Copy)]
struct Step {
    value: f32,
    parent: u32,
    hold: bool,
    /// For a straight drop the row is found only if the step is kept.
    placement: Placement,
}

/// A search's memory, kept between moves.
pub(super) struct Beam {
    floor_drops: [Vec<Placement>; 7],
    paths: Vec<Path>,
    boards: Vec<Board>,
    steps: Vec<Step>,
    picks: Vec<u32>,
    scores: Vec<f32>,
}

impl Beam {
    pub(super) fn new(size: Size) -> Self {
        let floor_drops = Piece::ALL.map(|piece| Board::EMPTY.drops(piece, size).collect());
        Self { floor_drops, paths: vec![], boards: vec![], steps: vec![], picks: vec![], scores: vec![] }
    }

    /// The first move of the best path. If no path reaches full depth, the longest ones compete.
    pub(super) fn search(&mut self, turn: &Turn, engine: &mut dyn Engine, guesses: &mut Stream) -> Option<Move> {
        let search = turn.player.search;
        self.paths.clear();
        self.paths.push(Path { value: 0.0, first: None, supply: turn.seat.supply, arriving: turn.piece });
        self.boards.clear();
        self.boards.push(*turn.board);
        let mut previews = turn.seat.supply.previews();
        for depth in 0..search.depth {
            if depth > 0 {
                self.deal(previews.next(), turn.player, guesses);
            }
            engine.set_clear_bonus(turn.bonus * (search.depth - depth) as f32 / search.depth as f32);
            self.steps.clear();
            let keep = if depth + 1 == search.depth { 1 } else { search.width };
            self.extend(turn, engine, false, depth == 0, keep);
            if turn.player.rules().hold() && (turn.may_hold || depth > 0) {
                self.extend(turn, engine, true, depth == 0, keep);
            }
            if self.steps.is_empty() {
                break;
            }
            self.keep_best(keep, turn.player);
        }
        self.paths[0].first
    }

    /// Gives each path its next piece: the preview if there is one, else a guess.
    fn deal(&mut self, preview: Option<Piece>, player: &Player, guesses: &mut Stream) {
        let shared = guesses.clone();
        for path in &mut self.paths {
            if player.search.shared_samples {
                *guesses = shared.clone();
            }
            path.arriving = preview.or_else(|| path.supply.guess(player.rules(), guesses)).unwrap_or(path.arriving);
        }
    }

    /// Adds the surviving moves of every path's arriving piece, or of its held one.
    fn extend(&mut self, turn: &Turn, engine: &mut dyn Engine, hold: bool, at_root: bool, keep: usize) {
        let player = turn.player;
        let played = |path: &Path| match hold {
            true => path.supply.held().filter(|&held| held != path.arriving),
            false => Some(path.arriving),
        };
        // With only the best step wanted, one that is no better than an earlier one is of no use.
        let mut bar = FATAL;
        let mut add = |parent: u32, placements: &[Placement], scores: &[f32]| {
            let so_far = self.paths[parent as usize].value;
            for (&placement, score) in placements.iter().zip(scores) {
                let value = so_far + score;
                if *score > FATAL && value >= bar {
                    bar = if keep == 1 { value } else { bar };
                    self.steps.push(Step { value, parent, hold, placement });
                }
            }
        };
        let rescored = at_root && matches!(player.style(), Style::Staged | Style::RiskTaker);
        for piece in Piece::ALL {
            self.picks.clear();
            self.picks.extend((0..).zip(&self.paths).filter(|(_, path)| played(path) == Some(piece)).map(|(i, _)| i));
            self.scores.clear();
            if player.rules().moves() == Moves::Drop && !rescored {
                engine.score_drops(piece, &self.boards, &self.picks, &mut self.scores);
                let drops = &self.floor_drops[piece as usize];
                self.picks.iter().zip(self.scores.chunks(drops.len())).for_each(|(&i, scores)| add(i, drops, scores));
                continue;
            }
            for &parent in &self.picks {
                let board = &self.boards[parent as usize];
                let placements = placements(player, board, piece);
                self.scores.clear();
                engine.score(board, &placements, &mut self.scores);
                if rescored {
                    styles::rescore(player, board, turn.seat.cautious, placements.iter().copied(), &mut self.scores);
                }
                add(parent, &placements, &self.scores);
            }
        }
    }

    /// Replaces the paths with the best `keep` steps, best first.
    fn keep_best(&mut self, keep: usize, player: &Player) {
        let order = |a: &Step, b: &Step| {
            let by_value = b.value.partial_cmp(&a.value).unwrap_or(std::cmp::Ordering::Equal);
            by_value.then_with(|| (a.parent, a.hold, a.placement).cmp(&(b.parent, b.hold, b.placement)))
        };
        if self.steps.len() > keep {
            self.steps.select_nth_unstable_by(keep - 1, order);
            self.steps.truncate(keep);
        }
        self.steps.sort_unstable_by(order);
        let parents = self.paths.len();
        for step in &self.steps {
            let (mut path, board) = (self.paths[step.parent as usize], self.boards[step.parent as usize]);
            let placement = match player.rules().moves() {
                Moves::Drop => board.drop_shape(step.placement.shape(), step.placement.column()),
                _ => step.placement,
            };
            if step.hold {
                path.supply.hold(path.arriving);
            }
            let first = path.first.or(Some(Move { hold: step.hold, placement }));
            self.paths.push(Path { value: step.value, first, ..path });
            self.boards.push(board.play(placement, player.rules()).map_or(board, |(after, _)| after));
        }
        self.paths.drain(..parents);
        self.boards.drain(..parents);
    }
}
