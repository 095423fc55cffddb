//! Games on a terminal, or in a GIF.

mod arena;
mod curve;
mod gif;
mod panels;
mod replay;
mod seat;
mod terminal;
#[cfg(test)]
mod tests;
mod well;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::widgets::{Paragraph, Widget, Wrap};

pub use arena::{Arena, Mode};
pub use curve::Following;
pub use gif::record;
pub use replay::ReplayView;
pub use seat::Seat;
pub use terminal::show;

/// Something that moves with time, takes keys and draws itself. It knows nothing of terminals.
pub trait View {
    fn advance(&mut self, time: Duration);
    fn press(&mut self, key: KeyCode);
    /// The least columns and rows that it needs.
    fn size(&self) -> (u16, u16);
    fn draw(&self, area: Rect, buffer: &mut Buffer);
    /// Whether it has nothing more to show and should close.
    fn is_finished(&self) -> bool {
        false
    }
    /// What to print once it has closed.
    fn summary(&self) -> String;
}

/// Draws `view`, or says why it cannot. Returns whether it fitted.
fn draw_or_explain(view: &dyn View, area: Rect, buffer: &mut Buffer) -> bool {
    let (width, height) = view.size();
    let fits = area.width >= width && area.height >= height;
    if fits {
        view.draw(area, buffer);
    } else {
        let text = format!(
            "The terminal is too small: it is {}x{}, and this needs {width}x{height}. Enlarge it, or press q to quit.",
            area.width, area.height
        );
        Paragraph::new(text).wrap(Wrap { trim: true }).render(area, buffer);
    }
    fits
}

/// Turns time into a number of steps, with the keys for pause, single step and speed.
#[derive(Debug)]
pub struct Pace {
    /// Steps a second.
    speed: f64,
    paused: bool,
    owed: f64,
}

impl Pace {
    pub const FASTEST: f64 = 100_000.0;

    pub fn new(speed: f64) -> Self {
        Self { speed, paused: false, owed: 0.0 }
    }

    /// Takes one of its keys. Returns true if a single step is wanted.
    fn press(&mut self, key: KeyCode) -> bool {
        match key {
            KeyCode::Char('p') => self.paused = !self.paused,
            KeyCode::Char('n' | '.') => self.paused = true,
            KeyCode::Char('+' | '=') => self.speed = (self.speed * 2.0).min(Self::FASTEST),
            KeyCode::Char('-') => self.speed = (self.speed / 2.0).max(1.0),
            _ => {}
        }
        matches!(key, KeyCode::Char('n' | '.'))
    }

    fn steps(&mut self, time: Duration) -> u32 {
        self.owed += if self.paused { 0.0 } else { self.speed * time.as_secs_f64() };
        let steps = self.owed.floor();
        self.owed -= steps;
        steps as u32
    }

    fn status(&self) -> String {
        if self.paused { "PAUSED".into() } else { format!("{:.0} keys/s", self.speed) }
    }
}
