//! One game played by keys, by a bot or by a person.

mod drawing;

use linesmith_play::{Bot, Game, Move, Player};
use linesmith_sim::keys::{self, Falling, Key, Tapping};
use linesmith_sim::{Moves, Pace, Placement, Spin, StreamKey};

use super::numbers::callout;
use super::well::Well;

/// The seconds that a resting piece waits before it locks.
const LOCK_DELAY: f64 = 0.5;
/// The game's own clock for a bot, so that gravity keeps step with its keys at any speed.
const SECONDS_PER_KEY: f64 = 0.05;
/// A spin or a clear is named for this many pieces.
const PIECES_OF_A_CALLOUT: u64 = 3;

pub struct Seat {
    pub name: String,
    /// It plays, or gives a person hints.
    bot: Bot,
    pub game: Game,
    well: Well,
    falling: Option<Falling>,
    /// The bot's choice for this piece, once it has made one.
    choice: Option<Option<Move>>,
    /// The keys still to press, last first.
    keys: Vec<Key>,
    pub shares: Vec<(String, f64)>,
    pub by_person: bool,
    pub hint: bool,
    /// Rows a second, at the first level.
    gravity: f64,
    /// Seconds since the piece last fell.
    hanging: f64,
    /// A risk-taker's mode, while it is set by hand.
    forced_mode: Option<bool>,
    /// The attacks that it has sent, and its opponent has not been given yet.
    pub sent: Vec<u32>,
    /// The tick of the game's clock at which its last piece locked.
    pub locked_at: u64,
    /// The last spin or clear, and the pieces placed by then.
    callout: Option<([String; 2], u64)>,
}

impl Seat {
    pub fn new(name: &str, player: &Player, key: StreamKey, gravity: f64) -> Self {
        let mut seat = Self {
            name: name.to_owned(),
            bot: Bot::new(player),
            game: Game::new(player.rules(), key),
            well: Well::new(player.rules().size()),
            falling: None,
            choice: None,
            keys: Vec::new(),
            shares: Vec::new(),
            by_person: false,
            hint: false,
            gravity,
            hanging: 0.0,
            forced_mode: None,
            sent: Vec::new(),
            locked_at: 0,
            callout: None,
        };
        seat.spawn();
        seat
    }

    pub fn player(&self) -> &Player {
        self.bot.player()
    }

    /// Other weights, from the next piece on.
    pub fn set_player(&mut self, player: &Player) {
        self.bot = Bot::new(player);
        self.bot.set_stage(self.game.stage());
    }

    pub fn restart(&mut self, key: StreamKey) {
        self.game = Game::new(self.game.rules(), key);
        self.well = Well::new(self.game.rules().size());
        self.forced_mode = None;
        self.sent.clear();
        self.callout = None;
        self.spawn();
    }

    pub fn is_over(&self) -> bool {
        self.falling.is_none()
    }

    /// Cycles a risk-taker through its other mode, held by hand, and back to choosing for itself.
    pub fn switch_mode(&mut self) {
        self.forced_mode = if self.forced_mode.is_none() { Some(!self.game.is_cautious()) } else { None };
        self.game.force_cautious(self.forced_mode);
    }

    fn spawn(&mut self) {
        self.bot.set_stage(self.game.stage());
        let board = self.game.board();
        let rules = self.game.rules();
        self.falling = self.game.current().and_then(|piece| self.game.position().spawn(piece, rules));
        // A piece for straight drops starts above the board. Bring it into view if the stack allows.
        if rules.moves() == Moves::Drop && board.max_height() + 5 <= rules.size().height() {
            self.falling = (0..4).fold(self.falling, |falling, _| falling?.press(Key::SoftDrop, board, rules));
        }
        // The Guideline's piece drops into view at once, if it can. A bot's plan starts from where it appeared.
        if rules.is_guideline() && self.by_person {
            self.falling = self.falling.map(|falling| falling.press(Key::SoftDrop, board, rules).unwrap_or(falling));
        }
        if self.falling.is_none() {
            self.game.advance_or_resign(None);
        }
        self.choice = None;
        self.hanging = 0.0;
        self.keys.clear();
    }

    pub fn hold(&mut self) {
        if self.game.hold() {
            self.spawn();
        }
    }

    /// Presses a key, and says whether it did anything. Any plan of keys is void afterwards.
    pub fn press(&mut self, key: Key) -> bool {
        self.keys.clear();
        let Some(moved) = self.falling.and_then(|falling| falling.press(key, self.game.board(), self.game.rules()))
        else {
            return false;
        };
        self.falling = Some(moved);
        if key == Key::SoftDrop {
            self.hanging = 0.0;
        } else if key == Key::HardDrop {
            self.lock(moved);
        }
        true
    }

    fn lock(&mut self, resting: Falling) {
        if !resting.fits(self.game.board(), self.game.rules().size()) {
            self.game.advance_or_resign(None);
            return self.spawn();
        }
        let placement = resting.landing(self.game.board(), self.game.rules());
        let chosen = Move::new(placement).spinning(resting.spin());
        self.locked_at = self.game.lock_time(chosen);
        // Unchecked, because keys can tuck a piece even where the rules give a bot only straight drops.
        let outcome = self.game.advance_unchecked(chosen);
        self.well.stack.lock(placement, outcome.cleared_rows, self.game.rules());
        if let Some(fight) = self.game.fight() {
            self.well.stack.raise(fight.risen(), self.game.rules());
            self.sent.extend(fight.sent().into_iter().filter(|&rows| rows > 0));
            let placed = self.game.placed();
            let earlier = self.callout.take().filter(|(_, at)| placed < at + PIECES_OF_A_CALLOUT);
            self.callout = callout(&outcome, self.game.rules()).map(|lines| (lines, placed)).or(earlier);
        }
        self.spawn();
    }

    /// Lets gravity act. For a person it is a fifth faster for every ten lines, and locks a resting piece.
    pub fn pass_time(&mut self, seconds: f64) {
        if let Some(pace) = self.game.rules().pace(self.game.level()) {
            return self.pass_frames(seconds, pace);
        }
        let level = if self.by_person { (self.game.lines() / 10).min(15) as i32 } else { 0 };
        self.hanging += seconds;
        let due = self.hanging * self.gravity * 1.2f64.powi(level) >= 1.0;
        if due && !self.press(Key::SoftDrop) && self.by_person && self.hanging >= LOCK_DELAY {
            self.press(Key::HardDrop);
        }
    }

    /// The console's gravity, which locks a piece as soon as it cannot fall. A bot's keys have it in them already.
    fn pass_frames(&mut self, seconds: f64, pace: Pace) {
        let seconds_per_row = pace.seconds_per_row();
        let mut left = self.hanging + seconds;
        while self.by_person && left >= seconds_per_row && !self.is_over() {
            left -= seconds_per_row;
            if !self.press(Key::SoftDrop) {
                self.press(Key::HardDrop);
                return;
            }
        }
        self.hanging = if self.by_person { left } else { 0.0 };
    }

    /// Works out the hint, on a copy of the game so that the person's hold stays theirs.
    pub fn think_of_hint(&mut self) {
        if self.hint && self.choice.is_none() {
            let mut game = self.game.clone();
            let chosen = self.bot.choose(&mut game);
            let has_filled_the_hold = game.supply().held() != self.game.supply().held();
            let board = self.game.board();
            self.choice = Some(match self.game.current().filter(|_| has_filled_the_hold) {
                Some(piece) => self.bot.pick(board, &self.bot.placements(board, piece), &mut false).map(Move::new),
                None => chosen,
            });
        }
    }

    /// The bot's next key.
    pub fn step(&mut self) {
        if self.keys.is_empty() {
            self.plan();
        }
        let mut keys = std::mem::take(&mut self.keys);
        let key = keys.pop().unwrap_or(Key::HardDrop);
        if self.press(key) && key != Key::HardDrop {
            self.keys = keys;
            self.pass_time(SECONDS_PER_KEY);
        }
    }

    /// Chooses a placement and its keys. If gravity or a person has put it out of reach, chooses again.
    fn plan(&mut self) {
        if self.choice.is_none_or(|choice| choice.is_some_and(|choice| choice.hold)) {
            let before = self.game.supply().held();
            let choice = self.bot.choose(&mut self.game);
            if choice.is_some_and(|choice| choice.hold) {
                self.game.hold();
            }
            if self.game.supply().held() != before {
                self.spawn();
            }
            self.choice = Some(choice.map(|choice| Move::new(choice.placement).spinning(choice.spin)));
            self.shares = choice.map(|choice| self.shares_of(choice.placement)).unwrap_or_default();
        }
        let (Some(falling), board) = (self.falling, self.game.board()) else { return };
        let mut keys = self.choice.flatten().and_then(|choice| self.bot.keys(falling, choice, board));
        if keys.is_none() {
            let rules = self.game.rules();
            let within_reach = match rules.pace(self.game.level()) {
                Some(pace) => keys::tapped_placements(Tapping::new(falling, pace), board, rules),
                None => keys::reachable(falling, board, rules),
            };
            let other = self.bot.pick(board, &within_reach, &mut self.game.is_cautious());
            // In the Guideline's game a place may be within reach only by a spin.
            let mut moves =
                other.into_iter().flat_map(|at| Spin::ALL.iter().map(move |&spin| Move::new(at).spinning(spin)));
            let planned = moves.find_map(|chosen| Some((chosen, self.bot.keys(falling, chosen, board)?)));
            self.choice = Some(planned.as_ref().map(|&(chosen, _)| chosen).or(other.map(Move::new)));
            keys = planned.map(|(_, keys)| keys);
        }
        self.keys = keys.into_iter().flatten().rev().collect();
    }

    /// How much each term lifts `chosen` above the average placement, as a share of all the terms' pull.
    fn shares_of(&mut self, chosen: Placement) -> Vec<(String, f64)> {
        let pulls = self.bot.pulls(self.game.board(), chosen);
        let total = pulls.iter().map(|(_, pull)| pull.abs()).sum::<f64>().max(f64::MIN_POSITIVE);
        pulls.into_iter().map(|(name, pull)| (name, pull / total)).collect()
    }
}
