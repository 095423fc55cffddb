//! The picture of the playing field.

use linesmith_sim::{Paint, PaintedBoard, Piece, Size};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, Widget};

/// The Guideline's colours.
pub fn colour(piece: Piece) -> Color {
    Color::Indexed([45, 220, 134, 196, 76, 27, 208][piece as usize])
}

pub const DIM: Style = Style::new().fg(Color::Indexed(245));

const GARBAGE: Color = Color::Indexed(244);
const WARNING: Color = Color::Indexed(196);

#[derive(Debug, Clone)]
pub struct Well {
    size: Size,
    pub stack: PaintedBoard,
}

impl Well {
    pub fn new(size: Size) -> Self {
        Self { size, stack: PaintedBoard::default() }
    }

    /// Columns and rows on screen, with the frame.
    pub fn extent(&self) -> (u16, u16) {
        (2 * self.size.width() as u16 + 2, self.size.height() as u16 + 2)
    }

    /// Marks the right side of the frame, as high as the garbage that waits.
    pub fn draw_incoming(&self, rows: u32, area: Rect, buffer: &mut Buffer) {
        for y in 0..rows.min(self.size.height()) {
            buffer.set_string(area.x + self.extent().0 - 1, area.y + (self.size.height() - y) as u16, "█", WARNING);
        }
    }

    pub fn draw(&self, title: &str, area: Rect, buffer: &mut Buffer) {
        let (width, height) = self.extent();
        Block::bordered()
            .border_style(DIM)
            .title_style(Style::reset())
            .title(title)
            .render(Rect { width, height, ..area }, buffer);
        let grid = (0..self.size.width()).flat_map(|x| (0..self.size.height()).map(move |y| (x, y)));
        self.mark(grid, " .", Style::new().fg(Color::Indexed(238)), area, buffer);
        for (x, y, paint) in self.stack.cells() {
            let colour = if let Paint::Piece(piece) = paint { colour(piece) } else { GARBAGE };
            self.mark([(x, y)].into_iter(), "██", colour.into(), area, buffer);
        }
    }

    /// Draws solid cells.
    pub fn fill(&self, cells: impl Iterator<Item = (usize, u32)>, piece: Piece, area: Rect, buffer: &mut Buffer) {
        self.mark(cells, "██", Style::new().fg(colour(piece)), area, buffer);
    }

    /// Draws two characters in each cell. Those above the board are not shown.
    pub fn mark(
        &self,
        cells: impl Iterator<Item = (usize, u32)>,
        text: &str,
        style: Style,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        for (x, y) in cells.filter(|&(_, y)| y < self.size.height()) {
            buffer.set_string(area.x + 1 + 2 * x as u16, area.y + (self.size.height() - y) as u16, text, style);
        }
    }
}
