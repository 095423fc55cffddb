//! The garbage that waits to rise on one board.

use std::collections::VecDeque;

use crate::{AttackParts, Rules, Stream};

#[derive(Debug, Clone, Copy)]
struct Attack {
    rows: u32,
    /// The tick from which it may rise.
    due: u64,
    /// Whether some of its rows have risen. The others keep their hole.
    has_begun: bool,
}

/// Attacks that wait, oldest first, and what a player's own attacks do to them.
#[derive(Debug, Clone, Default)]
pub struct Waiting {
    attacks: VecDeque<Attack>,
    /// The player's rows that have cancelled nothing, as the opener phase counts them.
    sent: u32,
}

impl Waiting {
    /// Their rows.
    pub fn rows(&self) -> u32 {
        self.rows_due(u64::MAX)
    }

    /// Those that may rise at the tick `now`.
    pub(super) fn rows_due(&self, now: u64) -> u32 {
        let due = self.attacks.iter().take_while(|attack| attack.due <= now);
        due.fold(0, |rows, attack| attack.rows.saturating_add(rows))
    }

    /// Adds an attack, which may rise from the tick `due`.
    pub fn receive(&mut self, rows: u32, due: u64) {
        self.attacks.extend((rows > 0).then_some(Attack { rows, due, has_begun: false }));
    }

    /// Puts attacks of these sizes in the place of all that wait.
    pub fn replace(&mut self, sizes: &[u32]) {
        self.attacks.clear();
        sizes.iter().for_each(|&rows| self.receive(rows, 0));
    }

    /// Cancels with the attacks of a player's piece number `placed`, counted from 1. Gives what is left to send.
    pub fn cancel(&mut self, mut parts: AttackParts, placed: u64, rules: &Rules) -> AttackParts {
        let is_an_opener = placed <= rules.values.opener_pieces.unwrap_or(0).into();
        for rows in parts.iter_mut().filter(|rows| **rows > 0) {
            let spare = if is_an_opener && self.rows() >= self.sent { *rows } else { 0 };
            *rows = self.take_out(*rows);
            self.take_out(spare);
            if *rows > 0 {
                // Nothing waits any more, and the opener phase does not count the attacks that follow.
                self.sent = self.sent.saturating_add(*rows);
                break;
            }
        }
        parts
    }

    /// Takes out up to `rows`, and returns those that are left over.
    fn take_out(&mut self, mut rows: u32) -> u32 {
        while let Some(oldest) = self.attacks.front_mut().filter(|_| rows > 0) {
            let cancelled = oldest.rows.min(rows);
            oldest.rows -= cancelled;
            rows -= cancelled;
            if oldest.rows == 0 {
                self.attacks.pop_front();
            }
        }
        rows
    }

    /// Takes out the oldest row if it is due at `now`, and says whether it is the first of its attack.
    pub(super) fn take_a_row(&mut self, now: u64) -> Option<bool> {
        let oldest = self.attacks.front_mut().filter(|attack| attack.due <= now)?;
        let is_first = !std::mem::replace(&mut oldest.has_begun, true);
        self.take_out(1);
        Some(is_first)
    }
}

/// Where the holes of rising rows are.
#[derive(Debug, Clone)]
pub(super) struct Holes {
    /// The column of the last row's.
    last: usize,
    stream: Stream,
}

impl Holes {
    pub(super) fn new(rules: &Rules, mut stream: Stream) -> Self {
        Self { last: stream.below(rules.size().width()), stream }
    }

    /// The next row's, which may be the first of its attack.
    pub(super) fn next(&mut self, is_first: bool, rules: &Rules) -> usize {
        let width = rules.size().width();
        if is_first || self.stream.unit() < rules.values.messiness {
            let choices = if rules.values.holes_repeat.is_some() { width } else { width - 1 };
            self.last = (self.last + 1 + self.stream.below(choices)) % width;
        }
        self.last
    }
}
