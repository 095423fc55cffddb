//! Beam search over the coming pieces, in many games at once. One piece deep, it is the greedy player.

mod blind_start;

use linesmith_engine::FATAL;
use linesmith_sim::keys::Opening;
use linesmith_sim::{Move, Position, Stream};

use super::carry::MoveTerms;
use super::memory::PlayerMemory;
use super::options::{Options, Scoring};
use super::paths::{Layer, Line, Path, Step, follow};
use super::reaction::Start;
use super::{tetrisai, unseen};
use crate::{Player, Style};

/// A search's memory, kept between moves.
pub(super) struct Beam {
    /// The clear bonus at the root, at the move scorer's scale.
    pub(super) bonus: f32,
    move_terms: Option<MoveTerms>,
    /// The paths so far, and room for those that are one move longer.
    layer: Layer,
    next: Layer,
    options: Options,
    /// The ways to make one game's paths longer.
    steps: Vec<Step>,
    /// With a time to react, how each game's move is started.
    starts: Vec<Start>,
}

impl Beam {
    pub(super) fn new(player: &Player, bonus: f32, move_terms: Option<MoveTerms>) -> Self {
        let [layer, next] = Default::default();
        Self { bonus, move_terms, layer, next, options: Options::new(player), steps: Vec::new(), starts: Vec::new() }
    }

    /// Sets `chosen` to the first move of the best path from each of `roots`. If no path reaches full depth,
    /// the longest ones compete.
    pub(super) fn search(
        &mut self,
        scoring: &mut Scoring,
        roots: &[Position],
        minds: &mut [PlayerMemory],
        chosen: &mut Vec<Option<Move>>,
    ) {
        self.find_first_moves(scoring, roots, minds, chosen);
        if scoring.player.rules().das() {
            for (game, chosen) in chosen.iter_mut().enumerate() {
                let ends = self.starts.get(game).map_or(&self.options.das_ends[game], |start| &start.das_ends);
                let end = ends.iter().find(|&&(end, _)| chosen.is_some_and(|chosen| chosen.placement == end));
                chosen.iter_mut().zip(end).for_each(|(chosen, &(_, delay))| chosen.das_delay = delay);
            }
        }
    }

    fn find_first_moves(
        &mut self,
        scoring: &mut Scoring,
        roots: &[Position],
        minds: &mut [PlayerMemory],
        chosen: &mut Vec<Option<Move>>,
    ) {
        let player = scoring.player;
        let last = player.search.beam_depth - 1;
        chosen.clear();
        chosen.resize(roots.len(), None);
        self.start_blindly(scoring, roots, minds);
        self.start(roots.len());
        for depth in 0..last {
            self.score_all(scoring, roots, minds, depth);
            // Longer paths that are equal go by their parents' order, and so do guesses. Otherwise none is needed.
            let is_sorted = depth + 1 < last || player.makes_guesses();
            self.next.clear();
            for (game, memory) in minds.iter_mut().enumerate() {
                self.list_open_steps(game, depth);
                if self.steps.is_empty() {
                    chosen[game] = chosen[game].or_else(|| self.layer.best_first_move(game));
                }
                self.keep_best(player.search.beam_width, is_sorted);
                let is_dealt = depth + 1 < last || !player.averages();
                self.take_steps(scoring, roots, depth, &mut memory.guesses, is_dealt);
            }
            std::mem::swap(&mut self.layer, &mut self.next);
        }
        if player.averages() {
            scoring.move_scorer.set_clear_bonus(self.bonus_at(last, player));
            unseen::try_every_piece(scoring, &self.layer, &mut self.options, &mut self.next.positions);
            return unseen::choose(player, &self.layer, &self.options, chosen);
        }
        self.score(scoring, roots, minds, last, Options::find_best);
        for (game, chosen) in chosen.iter_mut().enumerate() {
            *chosen = chosen.or_else(|| self.choose(player, game, &roots[game]));
        }
    }

    /// The path that [`search`](Self::search) takes in one game, and its best rival that starts with one of `firsts`.
    pub(super) fn best_lines(
        &mut self,
        scoring: &mut Scoring,
        root: &Position,
        memory: &mut PlayerMemory,
        firsts: &[Move],
    ) -> [Option<Line>; 2] {
        let player = scoring.player;
        let roots = std::slice::from_ref(root);
        let mut lines = [None; 2];
        self.start_blindly(scoring, roots, std::slice::from_ref(memory));
        self.start(1);
        for depth in 0..player.search.beam_depth {
            if depth > 0 {
                self.keep_best(player.search.beam_width, true);
                self.next.clear();
                self.take_steps(scoring, roots, depth - 1, &mut memory.guesses, true);
                std::mem::swap(&mut self.layer, &mut self.next);
            }
            self.score_all(scoring, roots, std::slice::from_ref(memory), depth);
            self.list_open_steps(0, depth);
            let paths = &self.layer.paths;
            let picked = match player.style() {
                Style::Tetrisai if depth > 0 => {
                    tetrisai::pick(root, player.rules().size(), &self.layer, 0, &self.steps)
                }
                _ => None,
            };
            if let Some(picked) = picked {
                tetrisai::forget_better_than(picked, &mut self.steps);
                // It may have picked a dead end, which has no step.
                lines[0] = lines[0].zip(paths[picked].first).map(|(own, first)| Line { first, ..own });
            }
            if self.steps.is_empty() || scoring.is_cut_short() {
                break;
            }
            let first_of = |step: &Step| paths[step.parent as usize].first_after(step);
            let rivals = self.steps.iter().filter(|step| firsts.contains(&first_of(step)));
            let own = self.steps.iter().filter(|step| picked.is_none_or(|picked| step.parent as usize == picked));
            let best = [own.min_by(|a, b| a.order(b)), rivals.min_by(|a, b| a.order(b))];
            let parents = if depth == 0 { roots } else { &self.layer.positions };
            lines = best.map(|step| {
                step.map(|step| Line {
                    value: step.value,
                    first: first_of(step),
                    last: step.placement,
                    before_last: *parents[step.parent as usize].board(),
                })
            });
        }
        lines
    }

    /// How the move from `root` is started, if the player needs time to react.
    pub(super) fn opening(&mut self, scoring: &mut Scoring, root: &Position, memory: &PlayerMemory) -> Option<Opening> {
        self.start_blindly(scoring, std::slice::from_ref(root), std::slice::from_ref(memory));
        self.starts.first()?.opening
    }

    /// Scores every next move of the paths, unless starting blindly has done that.
    fn score_all(&mut self, scoring: &mut Scoring, roots: &[Position], minds: &[PlayerMemory], depth: usize) {
        if depth > 0 || !scoring.player.takes_time_to_react() {
            self.score(scoring, roots, minds, depth, Options::find_all);
        }
    }

    /// After that, lists a game's steps, without those that its opening has put out of reach.
    fn list_open_steps(&mut self, game: usize, depth: usize) {
        match self.starts.get(game).filter(|_| depth == 0) {
            Some(start) => self.steps.clone_from(&start.steps),
            None => self.list_steps(game),
        }
    }

    fn start(&mut self, games: usize) {
        self.layer.clear();
        self.layer.paths.resize(games, Path::ROOT);
        self.layer.games.extend((0..games).map(|game| game..game + 1));
    }

    fn bonus_at(&self, depth: usize, player: &Player) -> f32 {
        let full_depth = player.search.beam_depth;
        self.bonus * (full_depth - depth) as f32 / full_depth as f32
    }

    /// Has `find` score the next moves of the paths, which are `depth` moves long.
    fn score(
        &mut self,
        scoring: &mut Scoring,
        roots: &[Position],
        minds: &[PlayerMemory],
        depth: usize,
        find: fn(&mut Options, &mut Scoring, &[Position], Option<&[PlayerMemory]>),
    ) {
        scoring.move_scorer.set_clear_bonus(self.bonus_at(depth, scoring.player));
        match depth {
            0 => find(&mut self.options, scoring, roots, Some(minds)),
            _ => find(&mut self.options, scoring, &self.layer.positions, None),
        }
    }

    /// Lists every way to make a game's paths one longer.
    fn list_steps(&mut self, game: usize) {
        self.steps.clear();
        for path in self.layer.games[game].clone() {
            for hold in [false, true] {
                self.steps
                    .extend(self.options.all(path, hold).iter().map(|&scored| self.layer.step(path, hold, scored)));
            }
        }
    }

    /// The first move of a game's best path, given the best last moves of each.
    fn choose(&mut self, player: &Player, game: usize, root: &Position) -> Option<Move> {
        let layer = &self.layer;
        let last_step = |path, hold| self.options.best(path, hold).map(|scored| layer.step(path, hold, scored));
        if player.style() == Style::Tetrisai {
            self.steps.clear();
            self.steps.extend(layer.games[game].clone().filter_map(|path| last_step(path, false)));
            if !self.steps.is_empty() {
                return layer.paths[tetrisai::pick(root, player.rules().size(), layer, game, &self.steps)?].first;
            }
        }
        let parent = |step: &Step| &layer.paths[step.parent as usize];
        let mut best: Option<Step> = None;
        let mut bar = FATAL;
        for &hold in holds(player) {
            for step in layer.games[game].clone().filter_map(|path| last_step(path, hold)) {
                let comes_first = |best: Step| parent(&step).order(parent(&best)).is_lt();
                if step.value >= bar && (step.value > bar || best.is_none_or(comes_first)) {
                    bar = step.value;
                    best = Some(step);
                }
            }
        }
        best.map(|step| parent(&step).first_after(&step)).or_else(|| layer.best_first_move(game))
    }

    /// Leaves only the best `keep` steps, and if they are to be sorted, the best first.
    fn keep_best(&mut self, keep: usize, is_sorted: bool) {
        if self.steps.len() > keep {
            self.steps.select_nth_unstable_by(keep - 1, Step::order);
            self.steps.truncate(keep);
        }
        if is_sorted {
            self.steps.sort_unstable_by(Step::order);
        }
    }

    /// Adds the paths that the steps make to the next layer, as one more game's. Unless `is_dealt`, they get no
    /// next piece.
    fn take_steps(
        &mut self,
        scoring: &Scoring,
        roots: &[Position],
        depth: usize,
        guesses: &mut Stream,
        is_dealt: bool,
    ) {
        let player = scoring.player;
        let rules = player.rules();
        let parents = if depth == 0 { roots } else { &self.layer.positions };
        let first = self.next.paths.len();
        let sums_paths = player.sums_paths();
        scoring.backend.enabled(
            #[inline(always)]
            || follow(&self.steps, parents, player, guesses, is_dealt, &mut self.next.positions),
        );
        self.next.paths.extend(self.steps.iter().map(|step| Path {
            carried: if sums_paths { step.value } else { 0.0 },
            first: Some(self.layer.paths[step.parent as usize].first_after(step)),
            made_by: Some(*step),
        }));
        self.next.games.push(first..self.next.paths.len());

        let bonus = self.bonus_at(depth, player);
        let Some(move_terms) = &mut self.move_terms else { return };
        let mut paths = self.next.paths[first..].iter_mut();
        for siblings in self.steps.chunk_by(|a, b| a.parent == b.parent) {
            let parent = siblings[0].parent as usize;
            for (earned, path) in move_terms.earnings(siblings, &parents[parent], rules, bonus).iter().zip(&mut paths) {
                path.carried = self.layer.paths[parent].carried + earned;
            }
        }
    }
}

/// Whether a move uses hold: no, and where the rules allow it also yes.
fn holds(player: &Player) -> &'static [bool] {
    if player.rules().hold() { &[false, true] } else { &[false] }
}
