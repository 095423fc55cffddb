//! The playing field: which piece each cell came from, and its picture.

use linesmith_sim::{Piece, Placement, Size};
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
    /// From the bottom.
    rows: Vec<Vec<Option<Color>>>,
}

impl Well {
    pub fn new(size: Size) -> Self {
        Self { size, rows: Vec::new() }
    }

    /// Columns and rows on screen, with the frame.
    pub fn extent(&self) -> (u16, u16) {
        (2 * self.size.width() as u16 + 2, self.size.height() as u16 + 2)
    }

    /// Paints a piece in, and takes out the rows whose bits are set in `cleared_rows`.
    /// If the game `cuts_off`, its cells above the board are left out.
    pub fn lock(&mut self, placement: Placement, cleared_rows: u32, cuts_off: bool) {
        let stays = |&(_, y): &(usize, u32)| y < self.size.height() || !cuts_off;
        for (x, y) in placement.cells().filter(stays) {
            self.rows.resize(self.rows.len().max(y as usize + 1), vec![None; self.size.width()]);
            self.rows[y as usize][x] = Some(colour(placement.shape().piece()));
        }
        for y in (0..self.rows.len()).rev().filter(|y| cleared_rows >> y & 1 == 1) {
            self.rows.remove(y);
        }
    }

    /// Pushes the stack up by a row of garbage for each of `holes`.
    pub fn raise(&mut self, holes: &[usize]) {
        for &hole in holes {
            self.rows.insert(0, (0..self.size.width()).map(|x| (x != hole).then_some(GARBAGE)).collect());
        }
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
        for (y, row) in (0..).zip(&self.rows) {
            for (x, colour) in row.iter().enumerate().filter_map(|(x, colour)| Some((x, (*colour)?))) {
                self.mark([(x, y)].into_iter(), "██", colour.into(), area, buffer);
            }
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
