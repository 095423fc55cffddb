//! What stands beside a well: numbers, coming pieces and the features' shares.

use linesmith_sim::Piece;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::well::{DIM, colour};

pub const SIDE_WIDTH: u16 = 15;
/// The rows that the side needs for its numbers, a held piece and one preview.
pub const SIDE_HEIGHT: u16 = 12;
/// The lines that it keeps free for notices.
pub const NOTICES: usize = 2;
pub const SHARES_WIDTH: u16 = 34;

/// A piece lying flat, in half-height cells so that it takes one line.
fn small(piece: Piece) -> Line<'static> {
    let picture = ["▄▄▄▄", "██", "▄█▄", "▀█▄", "▄█▀", "█▄▄", "▄▄█"][piece as usize];
    Line::from(vec![Span::styled(format!(" {piece} "), DIM), Span::styled(picture, colour(piece))])
}

pub fn side(
    numbers: &[(&str, u64)],
    held: Option<Option<Piece>>,
    next: &[Piece],
    notices: &[&str],
    area: Rect,
    buffer: &mut Buffer,
) {
    let number = |&(name, value): &(&str, u64)| {
        Line::from(vec![Span::styled(format!("{name:<7}"), DIM), format!("{value:>7}").into()])
    };
    let mut lines: Vec<Line> = numbers.iter().map(number).collect();
    lines.extend(notices.iter().map(|&notice| Line::styled(notice.to_owned(), Color::Indexed(220))));
    lines.resize(lines.len().max(numbers.len() + NOTICES), Line::default());
    if let Some(held) = held {
        lines.extend([Line::styled("Hold", DIM), held.map(small).unwrap_or_default(), Line::default()]);
    }
    lines.extend((!next.is_empty()).then(|| Line::styled("Next", DIM)));
    let spacing = usize::from(lines.len() + 2 * next.len() <= usize::from(area.height) + 1);
    lines.extend(next.iter().flat_map(|&piece| [small(piece), Line::default()].into_iter().take(1 + spacing)));
    Paragraph::new(lines).render(area, buffer);
}

/// Each feature's signed share of why the move beat the average one. If not all fit, the largest are shown.
pub fn shares(shares: &[(String, f64)], area: Rect, buffer: &mut Buffer) {
    let mut shown: Vec<&(String, f64)> = shares.iter().collect();
    if shown.len() >= area.height.into() {
        shown.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    }
    let name_width = usize::from(area.width.min(48) - 15);
    let bar = |(name, share): &(String, f64)| {
        let style = Style::new().fg(Color::Indexed(if *share < 0.0 { 203 } else { 78 }));
        let length = (share.abs() * 16.0).round().min(8.0) as usize;
        Line::from(vec![
            format!("{name:<name_width$.name_width$}").into(),
            Span::styled(format!("{:>+5.0}% {}", (100.0 * share).round() + 0.0, "■".repeat(length)), style),
        ])
    };
    let lines: Vec<Line> =
        [Line::styled("Share of the choice", DIM)].into_iter().chain(shown.into_iter().map(bar)).collect();
    Paragraph::new(lines).render(area, buffer);
}

/// Two dim lines under the wells.
pub fn footer(lines: [&str; 2], top: u16, area: Rect, buffer: &mut Buffer) {
    for (y, line) in (area.y + top..area.bottom()).zip(lines) {
        buffer.set_stringn(area.x, y, line, area.width.into(), DIM);
    }
}
