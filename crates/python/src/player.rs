//! A player, asked about one position at a time.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Mutex;

use linesmith_lab::lock;
use linesmith_play::{Bot, Game, SearchSettings, Situation};
use linesmith_sim::keys::{self, FIRST_DAS_DELAY, Tap};
use linesmith_sim::{Board, Chain, Move, Moves, Piece, Purpose, RuleSettings, Setup, Size, Spin, StreamKey};
use numpy::PyArray1;
use pyo3::prelude::*;
use serde_json::json;

use crate::errors::{bad_value, exception};
use crate::listing::{Listing, PlainMove, as_move};

/// Each tap's frame and keys. A key that is held from before the spawn is in frame -1.
type Taps = Vec<(i64, Vec<String>)>;

/// The level, the lines so far and the console's counter for DAS, as far as the caller gives them.
type Progress = (Option<u32>, Option<u32>, Option<u32>);

/// A move with its spin, and in versus its keys, and with DAS the charge that it leaves.
type Chosen = (PlainMove, String, Option<Vec<String>>, Option<u8>);

/// What a caller knows, where that may be less than the player's rules would show.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Sight {
    previews: u32,
    has_hold: bool,
    level: u32,
    /// Whether the lines are past the limit of the player's game.
    is_past_the_end: bool,
}

#[pyclass(frozen, module = "linesmith._native")]
pub struct Player {
    pub player: linesmith_play::Player,
    /// Each with the lines that its games are set up with, where those are not the caller's.
    bots: Mutex<HashMap<Sight, (Bot, Option<u32>)>>,
}

#[pymethods]
impl Player {
    #[staticmethod]
    fn decode(text: &str) -> PyResult<Self> {
        linesmith_play::Player::from_own_text(text).map(Self::of).map_err(exception)
    }

    fn encode(&self) -> String {
        self.player.to_least_text()
    }

    fn facts(&self) -> String {
        let weights = self.player.weights().iter().map(|(term, weight)| (term.to_string(), weight));
        let size = self.player.rules().size();
        json!({
            "weights": weights.collect::<Vec<_>>(),
            "rules": RuleSettings::from(self.player.rules()),
            "search": self.player.search_settings(),
            "width": size.width(),
            "height": size.height(),
            "highest_stack": self.player.rules().highest_stack(),
            "has_net": self.player.has_net(),
        })
        .to_string()
    }

    /// `pieces` are the one to play and then the previews. A column has a bit for each row,
    /// from the floor. `hold` is the held piece and whether hold may be used, and `fight` the combo, the difficult
    /// clears in a row, the garbage that waits and that on the board.
    fn best_move(
        &self,
        python: Python,
        columns: Vec<u32>,
        pieces: &str,
        hold: (String, bool),
        fight: (u32, u32, u32, u32),
        progress: Progress,
    ) -> PyResult<Option<Chosen>> {
        let mut setup = Setup::new(self.board(&columns)?);
        setup.pieces = pieces.chars().map(piece).collect::<PyResult<_>>()?;
        setup.held = hold.0.chars().next().map(piece).transpose()?;
        let rules = self.player.rules();
        setup.chain = Chain::new(fight.0, false).with_difficult_clears(fight.1, rules).with_garbage_rows(fight.3);
        if setup.pieces.is_empty() {
            return Err(bad_value("there is no piece to play; give its letter"));
        }
        if setup.held.is_some() && !rules.hold() {
            return Err(bad_value("a piece is held, but the player has no hold; give it hold=True"));
        }
        if fight != (0, 0, 0, 0) && !rules.has_attack() {
            return Err(bad_value("only versus has combos, back-to-back and garbage; give it game=\"guideline\""));
        }
        let mut situation = Situation::new(setup);
        situation.may_hold = hold.1;
        situation.garbage = fight.2;
        python.detach(|| match rules.has_spins() {
            true => self.choose_as_a_bot(&situation, progress),
            false => Ok(self.choose_as_generated_code(&situation, progress)?.map(|chosen| {
                let charge = rules.das().then(|| FIRST_DAS_DELAY - chosen.das_delay);
                (as_move(chosen.placement, chosen.hold), Spin::None.to_string(), None, charge)
            })),
        })
    }

    /// Every placement of the piece that does not lose, and for each its score and then its terms' values.
    fn placements<'py>(
        &self,
        python: Python<'py>,
        columns: Vec<u32>,
        letter: char,
        progress: Progress,
    ) -> PyResult<(Listing, Bound<'py, PyArray1<f64>>)> {
        let (board, piece) = (self.board(&columns)?, piece(letter)?);
        let mut all =
            self.with_bot(self.full_sight(), progress, &mut |bot, _| Ok(bot.explain(&board, piece)))?.placements;
        all.retain(|one| !one.fatal);
        let listing = Listing {
            rules: self.player.rules().clone(),
            board: Box::new(board),
            moves: all.iter().map(|one| Move::new(one.placement).spinning(one.spin)).collect(),
            queue: piece.letter().into(),
            held: None,
            actions: (0..all.len()).collect(),
        };
        Ok((
            listing,
            PyArray1::from_iter(
                python,
                all.iter().flat_map(|one| [&one.score].into_iter().chain(&one.values).copied()),
            ),
        ))
    }

    /// The frame and the keys of each tap that locks a shape at its place, unless there is not the time.
    fn taps(&self, columns: Vec<u32>, place: (String, usize, u32), progress: Progress) -> PyResult<Option<Taps>> {
        let board = self.board(&columns)?;
        let rules = self.player.rules();
        if rules.moves() != Moves::Taps {
            return Err(bad_value("this player's moves are not by taps; give it game=\"nes\" or a tap_hz"));
        }
        let mut shapes = Piece::ALL.into_iter().flat_map(Piece::shapes);
        let shape = shapes.find(|shape| shape.to_string() == place.0);
        let shape =
            shape.ok_or_else(|| bad_value(format!("{:?} is not a shape; give a move of the player's", place.0)))?;
        self.with_bot(self.full_sight(), progress, &mut |bot, setup| {
            let mut placements = bot.placements(&board, shape.piece()).into_iter();
            let target = placements.find(|at| (at.shape(), at.column(), at.row()) == (shape, place.1, place.2));
            let game = turn(bot, setup, board, shape.piece())?;
            let taps = target.zip(game.position().tapping(game.rules())).and_then(|(target, start)| {
                match bot.opening(&game) {
                    Some(opening) => opening.taps_to(target, start, &board, rules),
                    None => keys::taps_to(target, start, &board, rules),
                }
            });
            Ok(taps.map(as_pairs))
        })
    }

    /// Those that it makes before it can act on the preview.
    fn first_taps(&self, columns: Vec<u32>, letter: char, progress: Progress) -> PyResult<Taps> {
        if !self.player.takes_time_to_react() {
            return Err(bad_value(
                "this player needs no time to react; give it reaction=18, or use best_move and taps",
            ));
        }
        let (board, piece) = (self.board(&columns)?, piece(letter)?);
        self.with_bot(self.full_sight(), progress, &mut |bot, setup| {
            let game = turn(bot, setup, board, piece)?;
            let opening = bot.opening(&game).zip(game.position().tapping(game.rules()));
            Ok(opening.and_then(|(own, start)| own.taps(start, &board, game.rules())).map(as_pairs).unwrap_or_default())
        })
    }
}

/// A bot's game with this piece to play.
fn turn(bot: &Bot, mut setup: Setup, board: Board, piece: Piece) -> PyResult<Game> {
    setup.board = board;
    Game::set_up(&setup.with_pieces(&[piece]), bot.player().rules(), guesses()).map_err(bad_value)
}

fn as_pairs(taps: Vec<Tap>) -> Taps {
    taps.iter().map(|tap| (tap.frame_from_the_spawn(), tap.words())).collect()
}

impl Player {
    pub fn of(player: linesmith_play::Player) -> Self {
        Self { player, bots: Mutex::default() }
    }

    /// The previews that its rules show, and whether they have hold.
    fn full_sight(&self) -> (u32, bool) {
        (self.player.rules().preview(), self.player.rules().hold())
    }

    fn board(&self, columns: &[u32]) -> PyResult<Board> {
        let mut all = [0; Size::MAX_WIDTH];
        all.iter_mut().zip(columns).for_each(|(column, &given)| *column = given);
        let board = Board::from_columns(all);
        Game::set_up(&Setup::new(board), self.player.rules(), guesses()).map(|_| board).map_err(bad_value)
    }

    /// The move that `linesmith tbp` suggests first.
    fn choose_as_a_bot(&self, situation: &Situation, progress: Progress) -> PyResult<Option<Chosen>> {
        self.with_bot(self.full_sight(), progress, &mut |bot, Setup { lines, .. }| {
            let mut situation = situation.clone();
            situation.setup.lines = lines;
            let game = situation.game(bot.player().rules(), guesses()).map_err(bad_value)?;
            Ok(game.and_then(|mut game| {
                let held = game.supply().held();
                let chosen = bot.choose(&mut game)?;
                let holds = chosen.hold || game.supply().held() != held;
                let spawned = game.position().spawn(chosen.placement.shape().piece(), game.rules())?;
                let keys = bot.keys(spawned, chosen, game.board())?.into_iter().map(|key| key.to_string());
                let keys = holds.then(|| "hold".into()).into_iter().chain(keys).collect();
                Some((as_move(chosen.placement, holds), chosen.spin.to_string(), Some(keys), None))
            }))
        })
    }

    fn choose_as_generated_code(&self, situation: &Situation, progress: Progress) -> PyResult<Option<Move>> {
        let Setup { board, ref pieces, held, .. } = situation.setup;
        if held.is_some() || !self.player.rules().hold() || !situation.may_hold || pieces.len() == 1 {
            return self.choose(board, pieces, held, situation.may_hold, progress);
        }
        // The choice is as if the piece were held already. On the empty board a player always holds it.
        let mut chosen = self.choose(board, &pieces[1..], Some(pieces[0]), board != Board::EMPTY, progress)?;
        chosen.iter_mut().for_each(|chosen| chosen.hold = !chosen.hold);
        Ok(chosen)
    }

    fn choose(
        &self,
        board: Board,
        pieces: &[Piece],
        held: Option<Piece>,
        may_hold: bool,
        progress: Progress,
    ) -> PyResult<Option<Move>> {
        let previews = self.player.rules().preview().min(pieces.len() as u32 - 1);
        self.with_bot((previews, held.is_some()), progress, &mut |bot, mut setup| {
            setup.board = board;
            setup.pieces = pieces[..=previews as usize].to_vec();
            setup.held = held;
            // The only way to a position in which hold has been used is to use it.
            if let Some(held) = setup.held.as_mut().filter(|_| !may_hold) {
                std::mem::swap(held, &mut setup.pieces[0]);
            }
            let mut game = Game::set_up(&setup, bot.player().rules(), guesses()).map_err(bad_value)?;
            if held.is_some() && !may_hold && !game.hold() {
                return Ok(None);
            }
            Ok(bot.choose(&mut game))
        })
    }

    /// Gives `work` a bot for what the caller sees, and an empty board with the caller's progress.
    fn with_bot<T>(
        &self,
        (previews, has_hold): (u32, bool),
        progress: Progress,
        work: &mut dyn FnMut(&mut Bot, Setup) -> PyResult<T>,
    ) -> PyResult<T> {
        let (level, lines) = self.level_and_lines(progress)?;
        let is_past_the_end = self.player.rules().line_limit().is_some_and(|limit| u64::from(lines) >= limit);
        let mut bots = lock(&self.bots);
        let (bot, other_lines) = match bots.entry(Sight { previews, has_hold, level, is_past_the_end }) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let (player, own_lines) = self.within(previews, has_hold)?.for_a_turn_at(level, Some(lines));
                new.insert((Bot::new(&player), is_past_the_end.then_some(own_lines)))
            }
        };
        let mut setup = Setup::default();
        setup.lines = other_lines.unwrap_or(lines);
        progress.2.inspect(|&charge| setup.set_charge(charge));
        bot.set_stage(bot.player().rules().stage_after(setup.lines.into()));
        work(bot, setup)
    }

    /// Either follows from the other, unless the player's game has no use for what is given.
    fn level_and_lines(&self, (level, lines, charge): Progress) -> PyResult<(u32, u32)> {
        let rules = self.player.rules();
        if charge.is_some() && !rules.das() {
            return Err(bad_value("this player holds no keys; give it das=True, or leave charge out"));
        }
        if level.is_some() && rules.start_level().is_none() {
            return Err(bad_value("this player's game has no levels; give it game=\"nes\", or leave level out"));
        }
        let known_lines = lines.unwrap_or(level.map_or(0, |level| rules.lines_to(level) as u32));
        let own_level = rules.level_after(known_lines.into());
        match level.zip(lines) {
            Some((level, lines)) if level != own_level => Err(bad_value(format!(
                "after {lines} lines this player's game is at level {own_level}, not {level}; make the player with \
                 the level that your game starts at, as in Player(\"nes\", level=19)"
            ))),
            _ => Ok((level.unwrap_or(own_level), known_lines)),
        }
    }

    /// Short of previews, the search ends at the last that is known, as a generated player's does.
    fn within(&self, previews: u32, has_hold: bool) -> PyResult<linesmith_play::Player> {
        let own = self.player.search_settings();
        let is_short = previews < self.player.previews_wanted().min(self.player.rules().preview());
        let search = match own.lookahead {
            _ if !is_short => SearchSettings::default(),
            Some(true) => SearchSettings::default().lookahead(false),
            _ => SearchSettings::default().beam_depth(previews as usize + 1),
        };
        self.player.adjusted(&RuleSettings::default().preview(previews).hold(has_hold), &search).map_err(exception)
    }
}

/// The same position always gets the same move.
fn guesses() -> StreamKey {
    StreamKey::new(0, Purpose::Evaluation)
}

fn piece(letter: char) -> PyResult<Piece> {
    Piece::from_letter(letter).ok_or_else(|| bad_value(format!("{letter:?} is not a piece; use I, O, T, Z, S, J or L")))
}
