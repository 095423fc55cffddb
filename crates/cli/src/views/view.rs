//! What every view is.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::widgets::{Paragraph, Widget, Wrap};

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
pub fn draw_or_explain(view: &dyn View, area: Rect, buffer: &mut Buffer) -> bool {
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
