//! The garbage that waits to rise on one board.

use std::collections::VecDeque;

use crate::{Rules, Stream};

#[derive(Debug, Clone, Copy)]
struct Attack {
    rows: u32,
    /// The tick from which it may rise.
    due: u64,
}

/// Attacks that wait, oldest first.
#[derive(Debug, Clone)]
pub(super) struct Garbage {
    waiting: VecDeque<Attack>,
    /// The column of the last row's hole.
    hole: usize,
    holes: Stream,
}

impl Garbage {
    pub(super) fn new(rules: &Rules, mut holes: Stream) -> Self {
        Self { waiting: VecDeque::new(), hole: holes.below(rules.size().width()), holes }
    }

    pub(super) fn rows(&self) -> u32 {
        self.waiting.iter().fold(0, |rows, attack| attack.rows.saturating_add(rows))
    }

    pub(super) fn receive(&mut self, rows: u32, due: u64) {
        self.waiting.extend((rows > 0).then_some(Attack { rows, due }));
    }

    /// Cancels up to `rows`, and returns those that are left over.
    pub(super) fn cancel(&mut self, mut rows: u32) -> u32 {
        while let Some(oldest) = self.waiting.front_mut().filter(|_| rows > 0) {
            let cancelled = oldest.rows.min(rows);
            oldest.rows -= cancelled;
            rows -= cancelled;
            if oldest.rows == 0 {
                self.waiting.pop_front();
            }
        }
        rows
    }

    /// Takes out the attacks that are due at `now`, and appends each row's hole, in the order that they rise.
    pub(super) fn take_due(&mut self, now: u64, rules: &Rules, holes: &mut Vec<usize>) {
        let width = rules.size().width();
        while let Some(attack) = self.waiting.front().copied().filter(|attack| attack.due <= now) {
            self.waiting.pop_front();
            for row in 0..attack.rows {
                if row == 0 || self.holes.unit() < rules.values.messiness {
                    self.hole = (self.hole + 1 + self.holes.below(width - 1)) % width;
                }
                holes.push(self.hole);
            }
        }
    }
}
