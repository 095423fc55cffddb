//! The search itself.

use linesmith_engine::{Child, Expander, FATAL, Scores};
use linesmith_sim::{Move, Placement, Stream};

use super::layer::{Branches, Layer, Path};
use super::sight::Sight;
use crate::bot::options::Scoring;
use crate::bot::styles;
use crate::{Game, PathValue, Style};

/// The branches that are scored between two looks at the monitor.
const BRANCHES_AT_A_TIME: usize = 64;
/// About half of the best children are the same state as a better one, so this many are sorted for each that is wanted.
const SORTED_PER_WANTED: usize = 2;

/// More than any hazard of a net.
const PAST_ANY_HAZARD: f32 = 1000.0;

/// A search's memory, kept between moves.
pub(crate) struct VersusBeam {
    pub(crate) expander: Box<dyn Expander>,
    /// The clear bonus at the root, at the expander's scale.
    pub(crate) bonus: f32,
    /// The moves that the last search scored.
    pub(crate) nodes: u64,
    layer: Layer,
    next: Layer,
    branches: Branches,
    children: Vec<Child>,
    scores: Scores,
    ranks: Vec<Rank>,
}

/// A child's value and its index, in a word that sorts the best first, and of equals the earliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(u64);

impl Rank {
    fn new(value: f32, index: usize) -> Self {
        let bits = value.to_bits();
        // A negative float's bits already grow as it falls.
        let falling = if value.is_sign_negative() { bits } else { !bits & !(1 << 31) };
        Self(u64::from(falling) << u32::BITS | index as u64)
    }

    fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

impl VersusBeam {
    pub(crate) fn new(expander: Box<dyn Expander>, bonus: f32) -> Self {
        Self {
            expander,
            bonus,
            nodes: 0,
            layer: Layer::default(),
            next: Layer::default(),
            branches: Branches::default(),
            children: Vec::new(),
            scores: Scores::default(),
            ranks: Vec::new(),
        }
    }

    /// The first move of the best path in `game`, with `width` paths kept. If no path reaches full depth,
    /// the longest ones compete.
    pub(crate) fn search(&mut self, scoring: &mut Scoring, game: &mut Game, width: usize) -> Option<Move> {
        let full_depth = scoring.player.search.beam_depth;
        let sight = self.start(scoring, game, full_depth);
        for depth in 0..full_depth {
            self.branches.fill(&self.layer, &sight, depth);
            self.score(scoring, self.bonus * (full_depth - depth) as f32 / full_depth as f32);
            self.rescore(scoring, (depth == 0).then_some(game.is_cautious()));
            let wanted = if depth + 1 == full_depth { 1 } else { width };
            let guesses = &mut game.memory.guesses;
            self.keep_best(scoring, wanted, (&sight, depth), scoring.player.search.expect_garbage, guesses);
            if self.next.paths.is_empty() && depth == 0 {
                // A move that seems to lose is still better than none.
                self.keep_best(scoring, wanted, (&sight, depth), false, guesses);
            }
            if self.next.paths.is_empty() {
                break;
            }
            std::mem::swap(&mut self.layer, &mut self.next);
            if scoring.is_cut_short() {
                break;
            }
        }
        self.layer.paths[0].first
    }

    /// Every move in `game` that is not ruled out, by its own score, the best first.
    pub(crate) fn ranked_moves(&mut self, scoring: &mut Scoring, game: &mut Game) -> Vec<Move> {
        let sight = self.start(scoring, game, 1);
        self.branches.fill(&self.layer, &sight, 0);
        self.score(scoring, self.bonus);
        self.rescore(scoring, Some(game.is_cautious()));
        let values = self.scores.of_the_move.iter().zip(&self.scores.of_the_board).map(|(a, b)| a + b).enumerate();
        let mut ranks: Vec<Rank> =
            values.filter(|&(_, value)| value > FATAL).map(|(index, value)| Rank::new(value, index)).collect();
        ranks.sort_unstable();
        ranks.iter().map(|rank| self.branches.move_of(&self.children[rank.index()])).collect()
    }

    /// Makes `game` the only path, and returns the pieces for a search `depth` deep.
    fn start(&mut self, scoring: &Scoring, game: &mut Game, depth: usize) -> Sight {
        self.expander.set_stage(game.stage());
        let garbage = game.garbage_for_a_search(scoring.player.search.expect_garbage);
        self.nodes = 0;
        self.layer.clear();
        self.layer.add(Path { carried: 0.0, first: None, garbage }, game.position);
        Sight::of(game, depth)
    }

    /// Lists and scores the children of the branches.
    fn score(&mut self, scoring: &Scoring, bonus: f32) {
        let Self { expander, layer, branches, children, scores, .. } = self;
        children.clear();
        scores.of_the_board.clear();
        scores.of_the_move.clear();
        let mut scored = 0;
        let mut unscored_branches = 0;
        for (piece, run) in &branches.runs {
            for first in run.clone().step_by(BRANCHES_AT_A_TIME) {
                let picked = first..run.end.min(first + BRANCHES_AT_A_TIME);
                unscored_branches += picked.len();
                let is_last = picked.end == branches.all.len();
                expander.list(*piece, &layer.boards, &branches.all, picked, children);
                if unscored_branches < BRANCHES_AT_A_TIME && !is_last {
                    continue;
                }
                expander.score(&layer.boards, &branches.all, &children[scored..], bonus, scores);
                self.nodes += (children.len() - scored) as u64;
                scored = children.len();
                unscored_branches = 0;
                if scoring.is_cut_short() {
                    return;
                }
            }
        }
    }

    /// Lets a net or a style have its say. `cautious` is a risk-taker's mode, at the root.
    fn rescore(&mut self, scoring: &mut Scoring, cautious: Option<bool>) {
        let player = scoring.player;
        if !player.has_net() && player.style() == Style::Plain && player.search.skips.is_empty() {
            return;
        }
        let mut first = 0;
        for siblings in self.children.chunk_by(|a, b| a.branch == b.branch) {
            let board = &self.layer.boards[self.branches.all[siblings[0].branch as usize].board as usize];
            let placements: Vec<Placement> = siblings.iter().map(|child| child.placement).collect();
            let own = first..first + siblings.len();
            first = own.end;
            let of_the_move = &mut self.scores.of_the_move[own.clone()];
            let of_the_board = &mut self.scores.of_the_board[own];
            if player.has_net() {
                let mut scores = Vec::new();
                scoring.move_scorer.score_placements(board, &placements, &mut scores);
                // A net rules out all that sticks out of the board. If that is every move, its weights choose.
                if scores.iter().any(|&score| score > FATAL) {
                    of_the_board.copy_from_slice(&scores);
                    of_the_move.fill(0.0);
                } else {
                    of_the_board.iter_mut().for_each(|score| *score -= PAST_ANY_HAZARD);
                }
            }
            if player.style() == Style::Staged {
                of_the_move.fill(0.0);
            }
            if !player.search.skips.is_empty() {
                let scored = siblings.iter().zip(&mut *of_the_board);
                scored
                    .filter(|(child, _)| player.search.skips.has(child.placement))
                    .for_each(|(_, score)| *score = FATAL);
            }
            if player.style() == Style::NoTucks {
                siblings
                    .iter()
                    .zip(&mut *of_the_board)
                    .filter(|(child, _)| !child.is_a_drop())
                    .for_each(|(_, score)| *score = FATAL);
            }
            if let Some(cautious) = cautious {
                styles::rescore(player, board, cautious, &placements, of_the_board);
            }
        }
    }

    /// Makes the next layer of the best `wanted` children that differ in their states. If it `shuns_losses`, it leaves
    /// out those after which the next piece has no room.
    fn keep_best(
        &mut self,
        scoring: &Scoring,
        wanted: usize,
        (sight, depth): (&Sight, usize),
        shuns_losses: bool,
        guesses: &mut Stream,
    ) {
        let Self { layer, next, branches, children, scores, ranks, .. } = self;
        let rules = scoring.player.rules();
        let parent_of = |child: &Child| branches.all[child.branch as usize].board as usize;
        let sums = scores.of_the_move.iter().zip(&scores.of_the_board);
        let values = children.iter().zip(sums).map(|(child, (a, b))| layer.paths[parent_of(child)].carried + a + b);
        ranks.clear();
        ranks.extend(
            values.enumerate().filter(|&(_, value)| value > FATAL).map(|(index, value)| Rank::new(value, index)),
        );
        next.clear();
        let mut waiting = &mut ranks[..];
        while next.paths.len() < wanted && !waiting.is_empty() {
            let count = (SORTED_PER_WANTED * (wanted - next.paths.len())).min(waiting.len());
            waiting.select_nth_unstable(count - 1);
            let best = waiting.split_off_mut(..count).unwrap_or_default();
            best.sort_unstable();
            for index in best.iter().map(|rank| rank.index()) {
                if next.paths.len() == wanted {
                    break;
                }
                let child = &children[index];
                let parent = layer.paths[parent_of(child)];
                let chosen = branches.move_of(child);
                let mut position = layer.positions[parent_of(child)];
                let outcome = position.advance_unchecked(chosen, rules, guesses);
                let garbage = parent.garbage.after(outcome.lines, outcome.attack, rules);
                let loses = |piece| position.would_block_out(piece, garbage.risen(), rules);
                if shuns_losses && sight.piece(depth + 1).is_some_and(loses) {
                    continue;
                }
                position.suppose_piece(sight.piece(depth + 1), rules);
                let carried = match scoring.player.search.path_value {
                    _ if scoring.player.has_net() => 0.0,
                    PathValue::Sum => parent.carried + scores.of_the_move[index] + scores.of_the_board[index],
                    PathValue::Moves => parent.carried + scores.of_the_move[index],
                    PathValue::Last => 0.0,
                };
                next.add(Path { carried, first: parent.first.or(Some(chosen)), garbage }, position);
            }
        }
    }
}
