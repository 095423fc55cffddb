//! Beam search over the coming pieces. One piece deep, it is the greedy player.

use linesmith_engine::{Evaluator, FATAL};
use linesmith_sim::{Board, Move, Moves, Piece, Placement, Position, Rules, Size, Stream};

use super::paths::{Line, Path, Step};
use super::{styles, tetrisai};
use crate::{Monitor, Player, Style};

/// What a search starts from.
pub(super) struct Turn<'a> {
    pub(super) player: &'a Player,
    pub(super) position: &'a Position,
    pub(super) cautious: bool,
    /// The clear bonus at the root, at the evaluator's scale.
    pub(super) bonus: f32,
    pub(super) monitor: Option<&'a Monitor>,
}

impl Turn<'_> {
    fn is_cut_short(&self) -> bool {
        self.monitor.is_some_and(Monitor::should_stop)
    }
}

/// A search's memory, kept between moves.
pub(super) struct Beam {
    floor_drops: [Vec<Placement>; 7],
    paths: Vec<Path>,
    /// Where each path has led.
    positions: Vec<Position>,
    /// Their boards again, side by side as an evaluator takes them.
    boards: Vec<Board>,
    steps: Vec<Step>,
    picks: Vec<u32>,
    scores: Vec<f32>,
}

impl Beam {
    pub(super) fn new(size: Size) -> Self {
        let floor_drops = Piece::ALL.map(|piece| Board::EMPTY.drops(piece, size).collect());
        Self {
            floor_drops,
            paths: vec![],
            positions: vec![],
            boards: vec![],
            steps: vec![],
            picks: vec![],
            scores: vec![],
        }
    }

    /// The first move of the best path. If no path reaches full depth, the longest ones compete.
    pub(super) fn search(&mut self, turn: &Turn, evaluator: &mut dyn Evaluator, guesses: &mut Stream) -> Option<Move> {
        let search = &turn.player.search;
        self.start(turn);
        for depth in 0..search.beam_depth {
            let is_last = depth + 1 == search.beam_depth;
            let keep = if is_last { 1 } else { search.beam_width };
            self.find_steps(turn, evaluator, guesses, depth, keep);
            if self.steps.is_empty() || turn.is_cut_short() {
                break;
            }
            if is_last && search.style == Style::Tetrisai {
                let picked = tetrisai::pick(turn.position, turn.player.rules().size(), &self.paths, &self.steps)?;
                return self.paths[picked].first;
            }
            self.keep_best(keep);
            if is_last {
                return Some(self.first_move(&self.steps[0], turn.player.rules()));
            }
            self.take_steps(turn.player, guesses);
        }
        self.paths[0].first
    }

    /// The path that [`search`](Self::search) takes, and the best of its rivals that start with one of `firsts`.
    pub(super) fn best_lines(
        &mut self,
        turn: &Turn,
        evaluator: &mut dyn Evaluator,
        guesses: &mut Stream,
        firsts: &[Move],
    ) -> [Option<Line>; 2] {
        let search = &turn.player.search;
        let rules = turn.player.rules();
        let mut lines = [None; 2];
        self.start(turn);
        for depth in 0..search.beam_depth {
            if depth > 0 {
                self.keep_best(search.beam_width);
                self.take_steps(turn.player, guesses);
            }
            self.find_steps(turn, evaluator, guesses, depth, usize::MAX);
            let picked = match search.style {
                Style::Tetrisai if depth > 0 => tetrisai::pick(turn.position, rules.size(), &self.paths, &self.steps),
                _ => None,
            };
            if let Some(picked) = picked {
                tetrisai::forget_better_than(picked, &mut self.steps);
                // It may have picked a dead end, which has no step.
                lines[0] = lines[0].zip(self.paths[picked].first).map(|(own, first)| Line { first, ..own });
            }
            if self.steps.is_empty() || turn.is_cut_short() {
                break;
            }
            let rivals = self.steps.iter().filter(|step| firsts.contains(&self.first_move(step, rules)));
            let own = self.steps.iter().filter(|step| picked.is_none_or(|picked| step.parent as usize == picked));
            let best = [own.min_by(|a, b| a.order(b)), rivals.min_by(|a, b| a.order(b))];
            lines = best.map(|step| {
                step.map(|step| Line {
                    value: step.value,
                    first: self.first_move(step, rules),
                    last: self.move_of(step, rules).placement,
                    before_last: self.boards[step.parent as usize],
                })
            });
        }
        lines
    }

    fn start(&mut self, turn: &Turn) {
        self.paths.clear();
        self.paths.push(Path { carried: 0.0, first: None });
        self.positions.clear();
        self.positions.push(*turn.position);
    }

    /// Lists the ways to make the paths, which are `depth` moves long, one longer. The best `keep` are among them.
    #[inline]
    fn find_steps(
        &mut self,
        turn: &Turn,
        evaluator: &mut dyn Evaluator,
        guesses: &mut Stream,
        depth: usize,
        keep: usize,
    ) {
        let full_depth = turn.player.search.beam_depth;
        if depth > 0 {
            self.deal(turn.player, guesses);
        }
        self.boards.clear();
        self.boards.extend(self.positions.iter().map(Position::board));
        evaluator.set_clear_bonus(turn.bonus * (full_depth - depth) as f32 / full_depth as f32);
        self.steps.clear();
        self.extend(turn, evaluator, false, depth == 0, keep);
        if turn.player.rules().hold() {
            self.extend(turn, evaluator, true, depth == 0, keep);
        }
    }

    /// Gives each path its next piece: the preview if there is one, else a guess.
    fn deal(&mut self, player: &Player, guesses: &mut Stream) {
        let shared = guesses.clone();
        for position in &mut self.positions {
            if player.search.shared_samples {
                *guesses = shared.clone();
            }
            position.deal_expected(player.rules(), guesses);
        }
    }

    /// Adds the scored moves of every path's current piece, or of its held one.
    fn extend(&mut self, turn: &Turn, evaluator: &mut dyn Evaluator, hold: bool, at_root: bool, keep: usize) {
        let player = turn.player;
        let played = |position: &Position| match hold {
            true => position.supply().held().filter(|&held| position.may_hold() && Some(held) != position.current()),
            false => position.current(),
        };
        // With only the best step wanted, one that is no better than an earlier one is of no use.
        // The style tetrisai wants the best of each path.
        let is_tetrisai = player.style() == Style::Tetrisai;
        let mut bar = FATAL;
        let mut add = |parent: u32, placements: &[Placement], scores: &[f32]| {
            let so_far = self.paths[parent as usize].carried;
            bar = if is_tetrisai { FATAL } else { bar };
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
            let facing = (0..).zip(&self.positions).filter(|(_, position)| played(position) == Some(piece));
            self.picks.extend(facing.map(|(path, _)| path));
            if self.picks.is_empty() {
                continue;
            }
            self.scores.clear();
            if player.rules().moves() == Moves::Drop && !rescored {
                evaluator.score_drops(piece, &self.boards, &self.picks, &mut self.scores);
                let drops = &self.floor_drops[piece as usize];
                if is_tetrisai {
                    for (&parent, scores) in self.picks.iter().zip(self.scores.chunks_mut(drops.len())) {
                        tetrisai::rule_out(&self.boards[parent as usize], piece, player.rules().size(), drops, scores);
                    }
                }
                self.picks.iter().zip(self.scores.chunks(drops.len())).for_each(|(&i, scores)| add(i, drops, scores));
                continue;
            }
            for &parent in self.picks.iter().take_while(|_| !turn.is_cut_short()) {
                let board = &self.boards[parent as usize];
                let placements = styles::placements(player, board, piece);
                self.scores.clear();
                evaluator.score_placements(board, &placements, &mut self.scores);
                if rescored {
                    styles::rescore(player, board, turn.cautious, &placements, &mut self.scores);
                }
                add(parent, &placements, &self.scores);
            }
        }
    }

    /// Leaves only the best `keep` steps, best first.
    fn keep_best(&mut self, keep: usize) {
        if self.steps.len() > keep {
            self.steps.select_nth_unstable_by(keep - 1, Step::order);
            self.steps.truncate(keep);
        }
        self.steps.sort_unstable_by(Step::order);
    }

    #[inline]
    fn move_of(&self, step: &Step, rules: &Rules) -> Move {
        let Step { placement, parent, hold, .. } = *step;
        let placement = match rules.moves() {
            Moves::Drop => self.boards[parent as usize].drop_shape(placement.shape(), placement.column()),
            _ => placement,
        };
        if hold { Move::holding(placement) } else { Move::new(placement) }
    }

    #[inline]
    fn first_move(&self, step: &Step, rules: &Rules) -> Move {
        self.paths[step.parent as usize].first.unwrap_or_else(|| self.move_of(step, rules))
    }

    /// Replaces the paths with those that the steps make.
    fn take_steps(&mut self, player: &Player, guesses: &mut Stream) {
        let rules = player.rules();
        let search = &player.search;
        let parents = self.paths.len();
        for step in &self.steps {
            let chosen = self.move_of(step, rules);
            let mut position = self.positions[step.parent as usize];
            if search.clear_rows && search.avoid_fatal {
                position.advance_unchecked(chosen, rules, guesses);
            } else {
                position.suppose(chosen, rules, guesses, search.clear_rows);
            }
            let carried = if player.sums_paths() { step.value } else { 0.0 };
            self.positions.push(position);
            self.paths.push(Path { carried, first: self.paths[step.parent as usize].first.or(Some(chosen)) });
        }
        self.paths.drain(..parents);
        self.positions.drain(..parents);
    }
}
