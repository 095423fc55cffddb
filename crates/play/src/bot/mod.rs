//! A player at work on positions, one at a time or many together.

mod beam;
mod carry;
mod drops;
mod explain;
mod lister;
mod memory;
mod options;
mod paths;
mod pulls;
mod reaction;
mod styles;
mod tetrisai;
mod unseen;
mod versus;

use linesmith_engine::{Backend, MoveScorer, Moved, Scale, expander, first_best, net_scorer, weighted_sum};
use linesmith_sim::keys::{self, Falling, Tap, Tapping};
use linesmith_sim::{Board, Move, Piece, Placement, Position, Rules, Stage, Stream};

pub use explain::{Explained, Explanation};
pub(crate) use memory::{Mode, PlayerMemory};
pub(crate) use paths::Line;
pub(crate) use styles::update_mode;

use self::lister::Lister;
use self::options::Scoring;
use self::versus::{OnePiece, VersusBeam};
use crate::turns::Turns;
use crate::{Game, Model, Monitor, Player, Style};

/// A clear bonus is kept within this, so that a path's sum stays finite as an `f32`.
const LARGEST_BONUS: f64 = 1e30;

/// A [`Player`] with the memory that it needs to choose moves.
pub struct Bot {
    player: Player,
    pub(crate) backend: Backend,
    pub(crate) move_scorer: Box<dyn MoveScorer>,
    /// The stage at which it scores and places a piece outside a game.
    stage: Stage,
    search: Searcher,
    /// Unless the engine plays its drops unaided.
    drops: Option<drops::Room>,
    /// The clear bonus, in the units of the move scorer.
    bonus: f32,
    /// What may cut a long search short.
    monitor: Option<Monitor>,
    /// Once it has been asked for every legal move.
    lister: Option<Lister>,
}

/// The one search that a bot has.
enum Searcher {
    /// It searches many games together, a board to a lane.
    Batched(beam::Beam),
    /// In a game with spins it searches one game, a move to a lane.
    WithSpins(VersusBeam),
}

impl Searcher {
    fn batched(&mut self) -> &mut beam::Beam {
        match self {
            Self::Batched(beam) => beam,
            Self::WithSpins(_) => {
                unreachable!("games with spins are played one by one, and are neither estimated nor checked")
            }
        }
    }
}

impl Bot {
    /// Readies `player` on the default back end.
    pub fn new(player: &Player) -> Self {
        Self::on(player, Backend::default())
    }

    /// Readies `player` on `backend`.
    pub fn on(player: &Player, backend: Backend) -> Self {
        // The only place that knows which kind of move scorer a player has.
        let move_scorer: Box<dyn MoveScorer> = match player.model() {
            Model::Net { net, prefilter } => net_scorer(net, prefilter, player.rules(), backend),
            Model::Sum(weights) | Model::Policy { features: weights, .. } => {
                weighted_sum(weights, player.rules(), player.search.afterstate_rules(), backend)
            }
        };
        let scale = move_scorer.scale();
        let bonus = |scale: Scale| scale.apply(player.search.clear_bonus).clamp(-LARGEST_BONUS, LARGEST_BONUS) as f32;
        let search = if player.rules().has_spins() {
            let expander = expander(player.weights(), player.rules(), player.search.fill_slots, backend);
            let bonus = bonus(expander.scale());
            Searcher::WithSpins(VersusBeam::new(expander, bonus))
        } else {
            Searcher::Batched(beam::Beam::new(player, bonus(scale), carry::MoveTerms::of(player, scale, backend)))
        };
        Self {
            player: player.clone(),
            backend,
            stage: player.rules().stage_after(0),
            move_scorer,
            search,
            drops: (player.rules().blocks_out() || styles::narrows(player)).then(Default::default),
            bonus: bonus(scale),
            monitor: None,
            lister: None,
        }
    }

    /// Lets `monitor` cut short a search that takes long. Such a move is not the best, but it is
    /// followed at once by a report, which then fails.
    pub fn watch(&mut self, monitor: &Monitor) {
        self.monitor = Some(monitor.clone());
    }

    /// Its player.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// Sets the level for the methods that are given a board and no game. At first it is the one that a game starts at.
    pub fn set_level(&mut self, level: u32) {
        self.stage = self.player.rules().stage_at(level);
    }

    /// The same, with the lines that are left. Otherwise those are as many as when the level begins.
    pub fn set_stage(&mut self, stage: Stage) {
        self.stage = stage;
    }

    /// The move for the current piece, or `None` if every move is fatal or the game is over.
    /// A player with `avoid_fatal` off may choose a fatal move. The game must be under the player's rules.
    ///
    /// With an empty hold, the choice is between the current piece and the first preview. On the empty board or
    /// without a preview, this instead first puts the current piece in hold, and the move is for the next one.
    pub fn choose(&mut self, game: &mut Game) -> Option<Move> {
        if self.player.has_a_policy() {
            Self::fill_an_empty_hold(&mut game.position, &game.rules, &mut game.pieces);
            return self.ask_the_policy(Turns::new(&game.rules, vec![game.position], vec![game.incoming()]))[0];
        }
        if let Searcher::WithSpins(_) = self.search {
            return self.choose_with_width(game, self.player.search.beam_width).0;
        }
        with_two_pieces(game, |game| {
            let mut chosen = Vec::with_capacity(1);
            self.decide_all(&[game.position], std::slice::from_mut(&mut game.memory), &mut chosen);
            chosen[0]
        })
    }

    /// The same under the Guideline's moves, with another width of beam. It also gives the moves that were scored.
    /// The game may differ from the player's in its previews and its randomizer.
    pub fn choose_with_width(&mut self, game: &mut Game, width: usize) -> (Option<Move>, u64) {
        let Self { player, backend, move_scorer, search: Searcher::WithSpins(versus), monitor, .. } = self else {
            return (None, 0);
        };
        styles::update_mind(player, game.position.board(), &mut game.memory);
        let mut scoring =
            Scoring { player, backend: *backend, move_scorer: &mut **move_scorer, monitor: monitor.as_ref() };
        (with_two_pieces(game, |game| versus.search(&mut scoring, game, width)), versus.nodes)
    }

    /// Under the Guideline's moves, every move that survives, the best first as they look without a search.
    pub fn ranked_moves(&mut self, game: &Game) -> Vec<Move> {
        let Self { player, backend, move_scorer, search: Searcher::WithSpins(versus), .. } = self else {
            return Vec::new();
        };
        let mut game = game.clone();
        let supposed = game.position.suppose_held(&game.rules, &mut game.memory.guesses);
        game.position = supposed.unwrap_or(game.position);
        let mut scoring = Scoring { player, backend: *backend, move_scorer: &mut **move_scorer, monitor: None };
        let mut moves = versus.ranked_moves(&mut scoring, &mut game);
        moves.iter_mut().for_each(|one| one.hold ^= supposed.is_some());
        moves
    }

    #[inline]
    pub(crate) fn fill_an_empty_hold(position: &mut Position, rules: &Rules, pieces: &mut Stream) {
        if position.may_hold() && position.supply().held().is_none() {
            // At the end of a fixed sequence there is no piece to swap with.
            let _ = position.hold(rules, pieces);
        }
    }

    /// Plays `game` to its end.
    pub fn finish(&mut self, game: &mut Game) {
        while game.current().is_some() {
            let chosen = self.choose(game);
            game.advance_or_resign(chosen);
        }
    }

    /// The best of `placements` without looking ahead, for games that bring their own moves.
    /// `cautious` is a risk-taker's mode: start it false and pass it back on each move.
    pub fn pick(&mut self, board: &Board, placements: &[Placement], cautious: &mut bool) -> Option<Placement> {
        styles::update_mode(&self.player, board, cautious);
        let mut scores = self.scores(board, placements);
        styles::rescore(&self.player, board, *cautious, placements, &mut scores);
        first_best(&scores).map(|index| placements[index])
    }

    /// The feature values and the score of every placement of `piece`.
    pub fn explain(&mut self, board: &Board, piece: Piece) -> Explanation {
        self.explain_placements(board, &self.placements(board, piece))
    }

    /// Each of its terms, or of its net's inputs, with how much it lifts `chosen` above the mean of the placements
    /// that are in the running. It is empty if `chosen` is not among those. Where a net's shortlist has one
    /// placement, the terms have made the choice.
    pub fn pulls(&mut self, board: &Board, chosen: Placement) -> Vec<(String, f64)> {
        let mut options = self.explain(board, chosen.shape().piece()).placements;
        options.retain(Explained::is_scored);
        let own = options.iter().find(|option| option.placement == chosen && option.is_in_the_running());
        own.map(|own| pulls::pulls(&self.player, self.backend, board, own, &options)).unwrap_or_default()
    }

    pub(crate) fn explain_placements(&mut self, board: &Board, placements: &[Placement]) -> Explanation {
        let scores = self.scores(board, placements);
        let (moves, values) = match &mut self.search {
            Searcher::WithSpins(versus) => {
                let one_piece = OnePiece::new(board, placements, self.player.rules());
                let values = one_piece.term_values(&mut *versus.expander);
                (one_piece.moves, values)
            }
            Searcher::Batched(_) => {
                (placements.iter().copied().map(Move::new).collect(), self.move_scorer.term_values(board, placements))
            }
        };
        explain::explain(&self.player, &mut *self.move_scorer, board, &moves, &scores, values)
    }

    /// The placements of `piece` that the player considers, in the order that breaks ties.
    pub fn placements(&self, board: &Board, piece: Piece) -> Vec<Placement> {
        styles::placements(&self.player, board, piece, self.stage.level)
    }

    /// The keys by which the player makes a move, or `None` if it cannot. Under the Guideline's moves they give its
    /// spin. Under moves by taps, each row that the piece falls between two taps is a soft drop.
    /// With DAS they are just the shortest way there.
    pub fn keys(&self, from: Falling, chosen: Move, board: &Board) -> Option<Vec<keys::Key>> {
        let (rules, target) = (self.player.rules(), chosen.placement);
        if rules.has_spins() {
            return keys::shortest_spin(from, target, chosen.spin, board, rules);
        }
        if let Some(pace) = rules.pace(self.stage.level).filter(|_| !rules.das()) {
            return self.taps(from, target, board).map(|taps| keys::keys_of(&taps, pace));
        }
        let plain = (self.player.style() == Style::NoTucks).then(|| keys::plain_paths(from, board, rules));
        let plain = plain.into_iter().flatten().find(|&(placement, _)| placement == target);
        plain.map(|(_, keys)| keys).or_else(|| keys::shortest_path(from, target, board, rules))
    }

    /// The fewest taps that take a piece to `target`, with `from` as frame 0. `None` if there is not the time, or if
    /// moves are not by taps.
    pub fn taps(&self, from: Falling, target: Placement, board: &Board) -> Option<Vec<Tap>> {
        let rules = self.player.rules();
        keys::taps_to(target, Tapping::new(from, rules.pace(self.stage.level)?), board, rules)
    }

    /// How it starts its move in `game` before it can act on the preview, if it needs time for that.
    pub fn opening(&mut self, game: &Game) -> Option<keys::Opening> {
        let Self { player, backend, move_scorer, search: Searcher::Batched(beam), .. } = self else { return None };
        let mut memory = game.memory.clone();
        styles::update_mind(player, game.board(), &mut memory);
        let mut scoring = Scoring { player, backend: *backend, move_scorer: &mut **move_scorer, monitor: None };
        beam.opening(&mut scoring, &game.position, &memory)
    }

    /// Sets `chosen` to the move for each position's current piece, or to `None` where all are ruled out.
    /// The work takes a few milliseconds for [`Player::games_at_once`] positions.
    pub(crate) fn decide_all(
        &mut self,
        positions: &[Position],
        minds: &mut [PlayerMemory],
        chosen: &mut Vec<Option<Move>>,
    ) {
        if self.player.has_a_policy() {
            *chosen =
                self.ask_the_policy(Turns::new(self.player.rules(), positions.to_vec(), vec![0; positions.len()]));
            return;
        }
        for (position, memory) in positions.iter().zip(&mut *minds) {
            styles::update_mind(&self.player, position.board(), memory);
        }
        let mut scoring = Scoring {
            player: &self.player,
            backend: self.backend,
            move_scorer: &mut *self.move_scorer,
            monitor: self.monitor.as_ref(),
        };
        self.search.batched().search(&mut scoring, positions, minds, chosen);
    }

    /// For a player that takes the fast path: plays `piece` on each picked board, and appends the results to `moved`.
    #[inline(always)]
    pub(crate) fn play_drops(&mut self, piece: Piece, boards: &[Board], picks: &[u32], moved: &mut Moved) {
        match &mut self.drops {
            None => self.move_scorer.play_best_drops(piece, boards, picks, moved),
            Some(_) => self.steer_drops(piece, boards, picks, moved),
        }
    }

    /// It is kept out of the plain games' loops.
    #[inline(never)]
    fn steer_drops(&mut self, piece: Piece, boards: &[Board], picks: &[u32], moved: &mut Moved) {
        let Self { player, backend, move_scorer, drops: Some(room), .. } = self else { return };
        backend.enabled(
            #[inline(always)]
            || room.play(player, &mut **move_scorer, piece, boards, picks, moved),
        );
    }

    /// The path that the player takes, and the best that starts with one of `firsts`.
    pub(crate) fn best_lines(
        &mut self,
        position: &Position,
        cautious: bool,
        firsts: &[Move],
        guesses: Stream,
    ) -> [Option<Line>; 2] {
        let mut memory = PlayerMemory { mode: Mode { cautious, forced: None }, guesses };
        let mut scoring = Scoring {
            player: &self.player,
            backend: self.backend,
            move_scorer: &mut *self.move_scorer,
            monitor: self.monitor.as_ref(),
        };
        self.search.batched().best_lines(&mut scoring, position, &mut memory, firsts)
    }

    /// The move scorer's scores with the whole clear bonus.
    pub fn scores(&mut self, board: &Board, placements: &[Placement]) -> Vec<f32> {
        if let (Searcher::WithSpins(versus), Model::Sum(_)) = (&mut self.search, self.player.model()) {
            versus.expander.set_stage(self.stage);
            return OnePiece::new(board, placements, self.player.rules()).scores(&mut *versus.expander, versus.bonus);
        }
        let mut scores = Vec::new();
        self.move_scorer.set_clear_bonus(self.bonus);
        self.move_scorer.set_stage(self.stage);
        self.move_scorer.score_placements(board, placements, &mut scores);
        scores
    }
}

/// For someone else to choose from.
impl Bot {
    /// Lists the legal moves of these games in `turns`.
    pub(crate) fn list(&mut self, turns: &mut Turns, games: &[usize]) {
        let (lister, mut scoring) = self.lister();
        lister.list(&mut scoring, turns, games);
    }

    /// Fills in the terms' values of each legal action, in a table with a row for every action of every game.
    pub(crate) fn tabulate(&mut self, turns: &Turns, table: &mut [f32]) {
        let (lister, mut scoring) = self.lister();
        lister.tabulate(&mut scoring, turns, table);
    }

    fn lister(&mut self) -> (&mut Lister, Scoring<'_>) {
        let Self { player, backend, move_scorer, lister, .. } = self;
        let lister = lister.get_or_insert_with(|| Lister::new(player, *backend));
        (lister, Scoring { player, backend: *backend, move_scorer: &mut **move_scorer, monitor: None })
    }

    /// The move of the player's policy in each game. It is not asked about a game that has none.
    fn ask_the_policy(&mut self, mut turns: Turns) -> Vec<Option<Move>> {
        let mut games: Vec<usize> = (0..turns.positions.len()).collect();
        let mut chosen = vec![None; games.len()];
        self.list(&mut turns, &games);
        games.retain(|&game| turns.has_a_move(game));
        let asked = turns.only(&games);
        let mut values = vec![0.0; games.len() * turns.actions() * self.player.weights().terms().len()];
        self.tabulate(&asked, &mut values);
        if let Model::Policy { policy, features } = self.player.model()
            && !games.is_empty()
        {
            for (&game, action) in games.iter().zip(policy.0.choose(features, asked, values)) {
                chosen[game] = turns.move_of(game, action);
            }
        }
        chosen
    }
}

/// The move that `search` finds once there is a piece in hold, really or as it supposes.
fn with_two_pieces(game: &mut Game, search: impl FnOnce(&mut Game) -> Option<Move>) -> Option<Move> {
    let real = game.position;
    let is_under_way = *real.board() != Board::EMPTY;
    let Some(supposed) = is_under_way.then(|| real.suppose_held(&game.rules, &mut game.memory.guesses)).flatten()
    else {
        Bot::fill_an_empty_hold(&mut game.position, &game.rules, &mut game.pieces);
        return search(game);
    };
    game.position = supposed;
    let mut chosen = search(game);
    game.position = real;
    chosen.iter_mut().for_each(|chosen| chosen.hold = !chosen.hold);
    chosen
}
