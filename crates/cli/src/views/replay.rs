//! A contest record, step by step.

use std::time::Duration;

use linesmith_contest::{Record, Replay, piece};
use linesmith_sim::{Rules, Size};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::pace::Pace;
use super::panels::{self, SIDE_WIDTH};
use super::view::View;
use super::well::Well;

pub struct ReplayView {
    record: Record,
    replay: Replay,
    well: Well,
    pace: Pace,
}

impl ReplayView {
    pub fn new(record: Record, pace: Pace) -> Self {
        Self { replay: record.replay(), record, well: Well::new(Size::STANDARD), pace }
    }

    fn step(&mut self) {
        let score = self.replay.outcome().score;
        let board = *self.replay.board();
        if let Some(placement) = self.replay.step() {
            // The piece that ends a game clears nothing.
            let cleared = self.replay.outcome().score > score;
            let rows = if cleared { board.with(placement).full_rows(Size::STANDARD) } else { 0 };
            self.well.stack.lock(placement, rows, &Rules::default());
        }
    }
}

impl View for ReplayView {
    fn advance(&mut self, time: Duration) {
        (0..self.pace.steps(time)).for_each(|_| self.step());
    }

    fn press(&mut self, key: KeyCode) {
        if key == KeyCode::Char('r') {
            self.replay = self.record.replay();
            self.well = Well::new(Size::STANDARD);
        } else if self.pace.press(key) {
            self.step();
        }
    }

    fn size(&self) -> (u16, u16) {
        (48, self.well.extent().1 + 2)
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let outcome = self.replay.outcome();
        let (width, height) = self.well.extent();
        self.well.draw(" contest ", area, buffer);
        self.replay.active().inspect(|active| self.well.fill(active.cells(), active.shape().piece(), area, buffer));
        let mut numbers = vec![
            ("Score", outcome.score.into()),
            ("Pieces", outcome.pieces as u64),
            ("Cells", self.replay.board().cells().into()),
        ];
        numbers.extend(["1 row", "2 rows", "3 rows", "4 rows"].into_iter().zip(outcome.clears));
        let next: Vec<_> = (1..=5).filter_map(|ahead| piece(outcome.pieces + ahead)).collect();
        panels::side(
            &numbers,
            None,
            &next,
            &[],
            Rect::new(area.x + width + 1, area.y + 1, SIDE_WIDTH, height - 1),
            buffer,
        );
        let status = outcome.ending.map_or_else(|| self.pace.status(), |ending| format!("Ended: {ending}"));
        panels::footer([&status, "p pause  n step  +/- speed  r restart  q quit"], height, area, buffer);
    }

    fn summary(&self) -> String {
        format!("Score {} after {} pieces", self.replay.outcome().score, self.replay.outcome().pieces)
    }
}
