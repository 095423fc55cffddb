//! The part of the step that concerns the other player: cancelling, sending, rising garbage, and the clock.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::garbage::{Holes, Waiting};
use super::key_presses::KeyPresses;
use super::spin::Spin;
use crate::keys::{Falling, KeyCounts};
use crate::{AttackParts, Board, Chain, Move, Outcome, Position, Rising, Rules, Size, Stream, StreamKey};

/// A lone player's garbage comes in attacks of 1 to this many rows, each as likely.
const LARGEST_DRAWN_ATTACK: usize = 4;
const MEAN_DRAWN_ATTACK: f64 = (1 + LARGEST_DRAWN_ATTACK) as f64 / 2.0;

/// What a player has done to its opponent so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The rows of attack, whether they cancelled garbage or were sent.
    pub attack: u64,
    /// The full T-spins that cleared a row.
    pub t_spins: u64,
    /// The minis that did.
    pub minis: u64,
    /// The clears that left the board empty.
    pub perfect_clears: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.attack += other.attack;
        self.t_spins += other.t_spins;
        self.minis += other.minis;
        self.perfect_clears += other.perfect_clears;
    }
}

/// One player's side of a game under the Guideline's moves, beside its [`Position`].
#[derive(Debug, Clone)]
pub struct Fight {
    waiting: Waiting,
    holes: Holes,
    /// For the attacks that come at the rules' rate. They have a stream of their own, so that all players get the same.
    arrivals: Stream,
    risen: Vec<usize>,
    sent: AttackParts,
    tally: Tally,
    /// The tick at which its first piece appeared.
    start: u64,
    now: u64,
}

impl Fight {
    /// A side with no garbage yet, whose chances are drawn from the streams under `key`.
    pub fn new(rules: &Rules, key: StreamKey) -> Self {
        Self {
            waiting: Waiting::default(),
            holes: Holes::new(rules, key.child(0).stream()),
            arrivals: key.child(1).stream(),
            risen: Vec::new(),
            sent: [0; _],
            tally: Tally::default(),
            start: 0,
            now: 0,
        }
    }

    /// Makes it the second of two sides. At a pace, that moves halfway between the first one's moves.
    pub fn start_second(&mut self, rules: &Rules) {
        self.start = (rules.clock().period / 2.0) as u64;
        self.now = self.start;
    }

    /// The rows of garbage that wait to rise.
    pub fn incoming(&self) -> u32 {
        self.waiting.rows()
    }

    /// Those of them that may rise now.
    pub fn due(&self) -> u32 {
        self.waiting.rows_due(self.now)
    }

    /// The attacks that the last move has sent to the opponent.
    pub fn sent(&self) -> AttackParts {
        self.sent
    }

    /// The hole of each row that rose after the last move. The last is the floor's.
    pub fn risen(&self) -> &[usize] {
        &self.risen
    }

    /// What it has done so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The tick at which its current piece appears.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// The tick at which that piece locks, if it makes this move on `board`.
    pub fn lock_time(&self, chosen: Move, board: &Board, rules: &Rules) -> u64 {
        let clock = rules.clock();
        let keys = if clock.key > 0 && clock.period > 0.0 {
            // A move that is made after a blocked spawn can only be a clutch.
            let start = Falling::spawn_after(Chain::new(1, false), chosen.placement.shape().piece(), board, rules);
            start.and_then(|start| KeyCounts::from(start, board, rules).of(chosen.placement, chosen.spin)).unwrap_or(0)
        } else {
            let KeyPresses { presses, soft_rows } = KeyPresses::of(chosen, board, rules);
            presses + soft_rows
        };
        self.now + clock.key * u64::from(keys)
    }

    /// Queues an attack that was sent at the tick `sent`. With `None` it may rise whatever the clock says.
    pub fn receive(&mut self, rows: u32, sent: Option<u64>, rules: &Rules) {
        self.waiting.receive(rows, sent.map_or(0, |sent| sent + rules.clock().garbage));
    }

    /// Follows up the move that has just taken `position` on from the board `before`, and had `outcome`.
    /// Its attack cancels garbage, the rest is sent, and what is due rises.
    pub fn follow(
        &mut self,
        position: &mut Position,
        before: &Board,
        chosen: Move,
        outcome: &mut Outcome,
        rules: &Rules,
    ) {
        self.risen.clear();
        self.sent = [0; _];
        if outcome.is_fatal() {
            return;
        }
        let (clock, locked) = (rules.clock(), self.lock_time(chosen, before, rules));
        let parts = rules.attack_parts(outcome.clear(), outcome.chain_before, clock.factor(locked));
        self.sent = self.waiting.cancel(parts, position.placed(), rules);
        (outcome.attack, outcome.sent) = (parts.iter().sum(), self.sent.iter().sum());
        self.count(outcome);
        let cleared = locked + clock.clearing(outcome.lines, outcome.is_perfect);
        self.now = (cleared + clock.spawn).max(self.start + (position.placed() as f64 * clock.period).ceil() as u64);
        if outcome.ending.is_none() && (outcome.lines == 0 || rules.values.garbage_rises == Rising::Always) {
            // One row more than the highest board has loses any game.
            for _ in 0..rules.values.garbage_cap.unwrap_or(Size::MAX_HEIGHT + 1) {
                let Some(is_first) = self.waiting.take_a_row(cleared) else { break };
                self.risen.push(self.holes.next(is_first, rules));
            }
            position.raise(&self.risen, rules);
            outcome.ending = position.ending();
        }
        let rows = 1 + self.arrivals.below(LARGEST_DRAWN_ATTACK) as u32;
        if self.arrivals.unit() < rules.garbage_rate() / MEAN_DRAWN_ATTACK {
            self.receive(rows, None, rules);
        }
    }

    fn count(&mut self, outcome: &Outcome) {
        self.tally.attack += u64::from(outcome.attack);
        self.tally.t_spins += u64::from(outcome.lines > 0 && outcome.spin == Spin::Full);
        self.tally.minis += u64::from(outcome.lines > 0 && outcome.spin == Spin::Mini);
        self.tally.perfect_clears += u64::from(outcome.is_perfect);
    }
}
