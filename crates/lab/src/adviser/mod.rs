//! A player that another program asks about one position at a time.

mod bots;
mod turn;

use linesmith_play::{Bot, Explained, Game, Player, Situation};
use linesmith_settings::{flag, flag_with, message};
use linesmith_sim::keys::{self, FIRST_DAS_DELAY, Tap};
use linesmith_sim::{Board, Move, Moves, Piece, Purpose, RuleSettings, Setup, Size, StreamKey};
use serde_json::{Value, json};

use self::bots::Bots;
pub use self::turn::{SoFar, Turn};
use crate::failure::Failure;

/// Each tap's frame and keys. A key that is held from before the spawn is in frame -1.
pub type Taps = Vec<(i64, Vec<String>)>;

/// A player's move.
pub struct Advice {
    /// Where the piece goes, and how.
    pub chosen: Move,
    /// In versus, the keys that make it.
    pub keys: Option<Vec<String>>,
    /// With DAS, the charge that it leaves.
    pub charge: Option<u8>,
}

/// Answers as the player would play. The same question always gets the same answer.
pub struct Adviser(Bots);

impl Adviser {
    /// That of a player.
    pub fn new(player: Player) -> Self {
        Self(Bots::new(player))
    }

    /// The player.
    pub fn player(&self) -> &Player {
        self.0.player()
    }

    /// What a program may know of the player.
    pub fn facts(&self) -> Value {
        let player = self.player();
        let weights = player.weights().iter().map(|(term, weight)| (term.to_string(), weight));
        json!({
            "weights": weights.collect::<Vec<_>>(),
            "rules": RuleSettings::from(player.rules()),
            "search": player.search_settings(),
            "width": player.rules().size().width(),
            "height": player.rules().size().height(),
            "highest_stack": player.rules().highest_stack(),
            "has_net": player.has_net(),
        })
    }

    /// The board of these columns, if the player's game can have it. A column has a bit for each row, from the floor.
    pub fn board(&self, columns: &[u32]) -> Result<Board, Failure> {
        let mut all = [0; Size::MAX_WIDTH];
        all.iter_mut().zip(columns).for_each(|(column, &given)| *column = given);
        let board = Board::from_columns(all);
        Game::set_up(&Setup::new(board), self.player().rules(), guesses()).map(|_| board).map_err(invalid)
    }

    /// The move, unless every placement loses.
    pub fn best_move(&self, turn: &Turn) -> Result<Option<Advice>, Failure> {
        let rules = self.player().rules();
        let situation = turn.situation(rules)?;
        if rules.has_spins() {
            return self.choose_as_a_bot(&situation, turn.so_far);
        }
        let advice = |chosen: Move| Advice {
            chosen,
            keys: None,
            charge: rules.das().then(|| FIRST_DAS_DELAY - chosen.das_delay),
        };
        Ok(self.choose_as_generated_code(&situation, turn.so_far)?.map(advice))
    }

    /// Every placement of the piece that does not lose, with its score and its terms' values.
    pub fn placements(&self, board: &Board, piece: Piece, so_far: SoFar) -> Result<Vec<Explained>, Failure> {
        let mut all = self.0.with_full_sight(so_far, &mut |bot, _| Ok(bot.explain(board, piece)))?.placements;
        all.retain(|one| !one.fatal);
        Ok(all)
    }

    /// The keys that make a move of a game without spins, unless none lead there from where the piece appears.
    pub fn keys(&self, board: &Board, chosen: Move, so_far: SoFar) -> Result<Option<Vec<String>>, Failure> {
        self.0.with_full_sight(so_far, &mut |bot, setup| {
            Ok(keys_of(chosen, bot, &facing(chosen.placement.shape().piece(), board, bot, setup)?))
        })
    }

    /// The taps that lock a shape at its column and its row, unless there is not the time.
    pub fn taps(&self, board: &Board, place: (&str, usize, u32), so_far: SoFar) -> Result<Option<Taps>, Failure> {
        let rules = self.player().rules();
        if rules.moves() != Moves::Taps {
            let (game, pace) = (flag_with("game", "nes"), flag("tap_hz"));
            return Err(Failure::input(message!("this player's moves are not by taps; give it {} or {}", game, pace)));
        }
        let shape = Piece::ALL.into_iter().flat_map(Piece::shapes).find(|shape| shape.to_string() == place.0);
        let shape = shape
            .ok_or_else(|| Failure::input(format!("{:?} is not a shape; give a move of the player's", place.0)))?;
        self.0.with_full_sight(so_far, &mut |bot, setup| {
            let mut placements = bot.placements(board, shape.piece()).into_iter();
            let target = placements.find(|at| (at.shape(), at.column(), at.row()) == (shape, place.1, place.2));
            let game = facing(shape.piece(), board, bot, setup)?;
            let taps = target.zip(game.position().tapping(game.rules())).and_then(|(target, start)| {
                match bot.opening(&game) {
                    Some(opening) => opening.taps_to(target, start, board, rules),
                    None => keys::taps_to(target, start, board, rules),
                }
            });
            Ok(taps.map(as_pairs))
        })
    }

    /// Those that it makes before it can act on the preview.
    pub fn first_taps(&self, board: &Board, piece: Piece, so_far: SoFar) -> Result<Taps, Failure> {
        if !self.player().takes_time_to_react() {
            return Err(Failure::input(message!(
                "this player needs no time to react; give it {}, or ask for the taps of its best move",
                flag_with("reaction", 18)
            )));
        }
        self.0.with_full_sight(so_far, &mut |bot, setup| {
            let game = facing(piece, board, bot, setup)?;
            let opening = bot.opening(&game).zip(game.position().tapping(game.rules()));
            Ok(opening.and_then(|(own, start)| own.taps(start, board, game.rules())).map(as_pairs).unwrap_or_default())
        })
    }

    /// The move that `linesmith tbp` suggests first.
    fn choose_as_a_bot(&self, situation: &Situation, so_far: SoFar) -> Result<Option<Advice>, Failure> {
        self.0.with_full_sight(so_far, &mut |bot, Setup { lines, .. }| {
            let mut situation = situation.clone();
            situation.setup.lines = lines;
            let game = situation.game(bot.player().rules(), guesses()).map_err(invalid)?;
            Ok(game.and_then(|mut game| {
                let held = game.supply().held();
                let mut chosen = bot.choose(&mut game)?;
                chosen.hold |= game.supply().held() != held;
                Some(Advice { chosen, keys: Some(keys_of(chosen, bot, &game)?), charge: None })
            }))
        })
    }

    fn choose_as_generated_code(&self, situation: &Situation, so_far: SoFar) -> Result<Option<Move>, Failure> {
        let Setup { board, ref pieces, held, .. } = situation.setup;
        if held.is_some() || !self.player().rules().hold() || !situation.may_hold || pieces.len() == 1 {
            return self.choose(board, pieces, held, situation.may_hold, so_far);
        }
        // The choice is as if the piece were held already. On the empty board a player always holds it.
        let mut chosen = self.choose(board, &pieces[1..], Some(pieces[0]), board != Board::EMPTY, so_far)?;
        chosen.iter_mut().for_each(|chosen| chosen.hold = !chosen.hold);
        Ok(chosen)
    }

    fn choose(
        &self,
        board: Board,
        pieces: &[Piece],
        held: Option<Piece>,
        may_hold: bool,
        so_far: SoFar,
    ) -> Result<Option<Move>, Failure> {
        let previews = self.player().rules().preview().min(pieces.len() as u32 - 1);
        self.0.with_sight((previews, held.is_some()), so_far, &mut |bot, mut setup| {
            setup.board = board;
            setup.pieces = pieces[..=previews as usize].to_vec();
            setup.held = held;
            // The only way to a position in which hold has been used is to use it.
            if let Some(held) = setup.held.as_mut().filter(|_| !may_hold) {
                std::mem::swap(held, &mut setup.pieces[0]);
            }
            let mut game = Game::set_up(&setup, bot.player().rules(), guesses()).map_err(invalid)?;
            if held.is_some() && !may_hold && !game.hold() {
                return Ok(None);
            }
            Ok(bot.choose(&mut game))
        })
    }
}

/// A bot's game with this piece to play.
fn facing(piece: Piece, board: &Board, bot: &Bot, mut setup: Setup) -> Result<Game, Failure> {
    setup.board = *board;
    Game::set_up(&setup.with_pieces(&[piece]), bot.player().rules(), guesses()).map_err(invalid)
}

fn keys_of(chosen: Move, bot: &Bot, game: &Game) -> Option<Vec<String>> {
    let spawned = game.position().spawn(chosen.placement.shape().piece(), game.rules())?;
    let keys = bot.keys(spawned, chosen, game.board())?.into_iter().map(|key| key.to_string());
    Some(chosen.hold.then(|| "hold".into()).into_iter().chain(keys).collect())
}

fn as_pairs(taps: Vec<Tap>) -> Taps {
    taps.iter().map(|tap| (tap.frame_from_the_spawn(), tap.words())).collect()
}

/// The same position always gets the same move.
fn guesses() -> StreamKey {
    StreamKey::new(0, Purpose::Evaluation)
}

fn invalid(problem: impl ToString) -> Failure {
    Failure::input(problem.to_string())
}
