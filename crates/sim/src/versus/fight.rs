//! The part of the step that concerns the other player: cancelling, sending, rising garbage, and the clock.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::garbage::Garbage;
use super::key_presses::KeyPresses;
use super::spin::Spin;
use crate::{Board, Move, Outcome, Position, Rising, Rules, Stream, StreamKey};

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
    garbage: Garbage,
    /// For the attacks that come at the rules' rate. They have a stream of their own, so that all players get the same.
    arrivals: Stream,
    risen: Vec<usize>,
    tally: Tally,
    now: u64,
}

impl Fight {
    /// A side with no garbage yet, whose chances are drawn from the streams under `key`.
    pub fn new(rules: &Rules, key: StreamKey) -> Self {
        let garbage = Garbage::new(rules, key.child(0).stream());
        Self { garbage, arrivals: key.child(1).stream(), risen: Vec::new(), tally: Tally::default(), now: 0 }
    }

    /// The rows of garbage that wait to rise.
    pub fn incoming(&self) -> u32 {
        self.garbage.rows()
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
        let KeyPresses { presses, soft_rows } = KeyPresses::of(chosen, board, rules);
        self.now + rules.clock().key * u64::from(presses + soft_rows)
    }

    /// Queues an attack that was sent at the tick `sent`. With `None` it may rise whatever the clock says.
    pub fn receive(&mut self, rows: u32, sent: Option<u64>, rules: &Rules) {
        self.garbage.receive(rows, sent.map_or(0, |sent| sent + rules.clock().garbage));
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
        if outcome.is_fatal() {
            return;
        }
        self.count(outcome);
        outcome.sent = self.garbage.cancel(outcome.attack);
        let cleared = self.lock_time(chosen, before, rules) + rules.clock().clearing(outcome.lines, outcome.is_perfect);
        self.now = cleared + rules.clock().spawn;
        if outcome.ending.is_none() && (outcome.lines == 0 || rules.values.garbage_rises == Rising::Always) {
            self.garbage.take_due(cleared, rules, &mut self.risen);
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
