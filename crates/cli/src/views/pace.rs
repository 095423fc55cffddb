//! How fast a view runs.

use std::time::Duration;

use ratatui::crossterm::event::KeyCode;

/// Turns time into a number of steps, with the keys for pause, single step and speed.
#[derive(Debug)]
pub struct Pace {
    /// Steps a second.
    speed: f64,
    pub paused: bool,
    owed: f64,
}

impl Pace {
    pub const FASTEST: f64 = 100_000.0;

    pub fn new(speed: f64) -> Self {
        Self { speed, paused: false, owed: 0.0 }
    }

    /// Takes one of its keys. Returns true if a single step is wanted.
    pub fn press(&mut self, key: KeyCode) -> bool {
        match key {
            KeyCode::Char('p') => self.paused = !self.paused,
            KeyCode::Char('n' | '.') => self.paused = true,
            KeyCode::Char('+' | '=') => self.speed = (self.speed * 2.0).min(Self::FASTEST),
            KeyCode::Char('-') => self.speed = (self.speed / 2.0).max(1.0),
            _ => {}
        }
        matches!(key, KeyCode::Char('n' | '.'))
    }

    pub fn steps(&mut self, time: Duration) -> u32 {
        self.owed += if self.paused { 0.0 } else { self.speed * time.as_secs_f64() };
        let steps = self.owed.floor();
        self.owed -= steps;
        steps as u32
    }

    pub fn status(&self) -> String {
        if self.paused { "PAUSED".into() } else { format!("{:.0} keys/s", self.speed) }
    }
}
