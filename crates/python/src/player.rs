//! A player, asked about one position at a time.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Mutex;

use linesmith_lab::lock;
use linesmith_play::{Bot, Game, SearchSettings, Situation};
use linesmith_sim::keys::{Falling, Opening, Tap, Tapping};
use linesmith_sim::{Board, Chain, Move, Moves, Piece, Purpose, RuleSettings, Setup, Size, Spin, StreamKey};
use numpy::PyArray1;
use pyo3::prelude::*;
use serde_json::json;

use crate::errors::{bad_value, exception};
use crate::listing::{Listing, PlainMove, as_move};

/// Each tap's frame and keys.
type Taps = Vec<(u32, Vec<String>)>;

/// A move with its spin, and in versus its keys.
type Chosen = (PlainMove, String, Option<Vec<String>>);

/// What a caller knows, where that may be less than the player's rules would show.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Sight {
    previews: u32,
    has_hold: bool,
    /// Unless it is the one that a game starts at.
    level: Option<u32>,
}

#[pyclass(frozen, module = "linesmith._native")]
pub struct Player {
    pub player: linesmith_play::Player,
    bots: Mutex<HashMap<Sight, Bot>>,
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
        level: Option<u32>,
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
            true => self.choose_as_a_bot(&situation, level),
            false => {
                Ok(self.choose_as_generated_code(&situation, level)?.map(|one| (one, Spin::None.to_string(), None)))
            }
        })
    }

    /// Every placement of the piece that does not lose, and for each its score and then its terms' values.
    fn placements<'py>(
        &self,
        python: Python<'py>,
        columns: Vec<u32>,
        letter: char,
        level: Option<u32>,
    ) -> PyResult<(Listing, Bound<'py, PyArray1<f64>>)> {
        let (board, piece) = (self.board(&columns)?, piece(letter)?);
        let mut all = self.with_bot(self.full_sight(level), &mut |bot| Ok(bot.explain(&board, piece)))?.placements;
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
    fn taps(&self, columns: Vec<u32>, place: (String, usize, u32), level: Option<u32>) -> PyResult<Option<Taps>> {
        let board = self.board(&columns)?;
        let rules = self.player.rules();
        if rules.moves() != Moves::Taps {
            return Err(bad_value("this player's moves are not by taps; give it game=\"nes\" or a tap_hz"));
        }
        let mut shapes = Piece::ALL.into_iter().flat_map(Piece::shapes);
        let shape = shapes.find(|shape| shape.to_string() == place.0);
        let shape =
            shape.ok_or_else(|| bad_value(format!("{:?} is not a shape; give a move of the player's", place.0)))?;
        self.with_bot(self.full_sight(level), &mut |bot| {
            let mut placements = bot.placements(&board, shape.piece()).into_iter();
            let target = placements.find(|at| (at.shape(), at.column(), at.row()) == (shape, place.1, place.2));
            let Some(target) = target else { return Ok(None) };
            let taps = match opening_of(bot, &board, shape.piece())? {
                Some((opening, start)) => opening.taps_to(target, start, &board, rules),
                None => Falling::spawn(shape.piece(), &board, rules).and_then(|spawn| bot.taps(spawn, target, &board)),
            };
            Ok(taps.map(as_pairs))
        })
    }

    /// Those that it makes before it can act on the preview.
    fn first_taps(&self, columns: Vec<u32>, letter: char, level: Option<u32>) -> PyResult<Taps> {
        if !self.player.takes_time_to_react() {
            return Err(bad_value(
                "this player needs no time to react; give it reaction=18, or use best_move and taps",
            ));
        }
        let (board, piece) = (self.board(&columns)?, piece(letter)?);
        self.with_bot(self.full_sight(level), &mut |bot| {
            let opening = opening_of(bot, &board, piece)?;
            Ok(opening
                .and_then(|(own, start)| own.taps(start, &board, self.player.rules()))
                .map(as_pairs)
                .unwrap_or_default())
        })
    }
}

/// How a bot that needs time to react starts a move, and the piece at its spawn.
fn opening_of(bot: &mut Bot, board: &Board, piece: Piece) -> PyResult<Option<(Opening, Tapping)>> {
    let rules = bot.player().rules();
    let game = Game::set_up(&Setup::new(*board).with_pieces(&[piece]), rules, guesses()).map_err(bad_value)?;
    let start = game.position().spawn(piece, rules).zip(rules.pace(game.level()));
    Ok(bot.opening(&game).zip(start.map(|(spawned, pace)| Tapping::new(spawned, pace))))
}

fn as_pairs(taps: Vec<Tap>) -> Taps {
    taps.iter().map(|tap| (tap.frame, tap.keys().map(|key| key.to_string()).collect())).collect()
}

impl Player {
    pub fn of(player: linesmith_play::Player) -> Self {
        Self { player, bots: Mutex::default() }
    }

    fn full_sight(&self, level: Option<u32>) -> Sight {
        let rules = self.player.rules();
        Sight { previews: rules.preview(), has_hold: rules.hold(), level }
    }

    fn board(&self, columns: &[u32]) -> PyResult<Board> {
        let mut all = [0; Size::MAX_WIDTH];
        all.iter_mut().zip(columns).for_each(|(column, &given)| *column = given);
        let board = Board::from_columns(all);
        Game::set_up(&Setup::new(board), self.player.rules(), guesses()).map(|_| board).map_err(bad_value)
    }

    /// The move that `linesmith tbp` suggests first.
    fn choose_as_a_bot(&self, situation: &Situation, level: Option<u32>) -> PyResult<Option<Chosen>> {
        self.with_bot(self.full_sight(level), &mut |bot| {
            let game = situation.game(bot.player().rules(), guesses()).map_err(bad_value)?;
            Ok(game.and_then(|mut game| {
                let held = game.supply().held();
                let chosen = bot.choose(&mut game)?;
                let holds = chosen.hold || game.supply().held() != held;
                let spawned = game.position().spawn(chosen.placement.shape().piece(), game.rules())?;
                let keys = bot.keys(spawned, chosen, game.board())?.into_iter().map(|key| key.to_string());
                let keys = holds.then(|| "hold".into()).into_iter().chain(keys).collect();
                Some((as_move(chosen.placement, holds), chosen.spin.to_string(), Some(keys)))
            }))
        })
    }

    fn choose_as_generated_code(&self, situation: &Situation, level: Option<u32>) -> PyResult<Option<PlainMove>> {
        let Setup { board, ref pieces, held, .. } = situation.setup;
        if held.is_some() || !self.player.rules().hold() || !situation.may_hold || pieces.len() == 1 {
            return self.choose(board, pieces, held, situation.may_hold, level);
        }
        // The choice is as if the piece were held already. On the empty board a player always holds it.
        let chosen = self.choose(board, &pieces[1..], Some(pieces[0]), board != Board::EMPTY, level)?;
        Ok(chosen.map(|(shape, column, row, hold)| (shape, column, row, !hold)))
    }

    fn choose(
        &self,
        board: Board,
        pieces: &[Piece],
        held: Option<Piece>,
        may_hold: bool,
        level: Option<u32>,
    ) -> PyResult<Option<PlainMove>> {
        let previews = self.player.rules().preview().min(pieces.len() as u32 - 1);
        let mut pieces = pieces[..=previews as usize].to_vec();
        let mut setup = Setup::new(board);
        setup.held = held;
        // The only way to a position in which hold has been used is to use it.
        if let Some(held) = setup.held.as_mut().filter(|_| !may_hold) {
            std::mem::swap(held, &mut pieces[0]);
        }
        let setup = setup.with_pieces(&pieces);
        self.with_bot(Sight { previews, has_hold: held.is_some(), level }, &mut |bot| {
            let mut game = Game::set_up(&setup, bot.player().rules(), guesses()).map_err(bad_value)?;
            if held.is_some() && !may_hold && !game.hold() {
                return Ok(None);
            }
            Ok(bot.choose(&mut game).map(|chosen| as_move(chosen.placement, chosen.hold)))
        })
    }

    fn with_bot<T>(&self, sight: Sight, work: &mut dyn FnMut(&mut Bot) -> PyResult<T>) -> PyResult<T> {
        match lock(&self.bots).entry(sight) {
            Entry::Occupied(known) => work(known.into_mut()),
            Entry::Vacant(new) => work(new.insert(Bot::new(&self.within(sight)?))),
        }
    }

    /// Short of previews, the search ends at the last that is known, as a generated player's does.
    fn within(&self, sight: Sight) -> PyResult<linesmith_play::Player> {
        let own = self.player.search_settings();
        let is_short = sight.previews < self.player.previews_wanted().min(self.player.rules().preview());
        let search = match own.lookahead {
            _ if !is_short => SearchSettings::default(),
            Some(true) => SearchSettings::default().lookahead(false),
            _ => SearchSettings::default().beam_depth(sight.previews as usize + 1),
        };
        let rules = RuleSettings::default().preview(sight.previews).hold(sight.has_hold);
        let player = self.player.adjusted(&rules, &search).map_err(exception)?;
        match (sight.level, player.rules().start_level()) {
            (None, _) => Ok(player),
            (Some(level), Some(_)) => Ok(player.starting_at(level)),
            (Some(_), None) => {
                Err(bad_value("this player's game has no levels; give it game=\"nes\", or leave level out"))
            }
        }
    }
}

/// The same position always gets the same move.
fn guesses() -> StreamKey {
    StreamKey::new(0, Purpose::Evaluation)
}

fn piece(letter: char) -> PyResult<Piece> {
    Piece::from_letter(letter).ok_or_else(|| bad_value(format!("{letter:?} is not a piece; use I, O, T, Z, S, J or L")))
}
