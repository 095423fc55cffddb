//! Recording a view as a GIF, by drawing its cells with a built-in font.

use std::error::Error;
use std::time::Duration;

use ab_glyph::{Font, FontRef, point};
use linesmith_lab::{Failure, Lab};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::View;

/// A character's size in pixels.
const CELL: (usize, usize) = (9, 18);
const FRAME: Duration = Duration::from_millis(50);
const BACKGROUND: [u8; 3] = [18, 18, 22];
/// The terminal colours that the views use. Each has this many shades, for smooth letters.
const COLOURS: [u8; 13] = [254, 45, 220, 134, 196, 76, 27, 208, 245, 238, 203, 78, 231];
const SHADES: usize = 8;

/// A colour of the 256-colour cube or its grey ramp.
fn rgb(index: u8) -> [u8; 3] {
    match index {
        232.. => [8 + 10 * (index - 232); 3],
        _ => [36, 6, 1].map(|place| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / place % 6)]),
    }
}

fn palette() -> Vec<u8> {
    let shade = |colour: u8, shade: usize| {
        let mix = move |(back, front): (u8, u8)| {
            ((usize::from(back) * (SHADES - 1 - shade) + usize::from(front) * shade) / (SHADES - 1)) as u8
        };
        BACKGROUND.into_iter().zip(rgb(colour)).map(mix)
    };
    COLOURS.into_iter().flat_map(|colour| (0..SHADES).flat_map(move |level| shade(colour, level))).collect()
}

/// Paints one character at the start of `pixels`, whose rows are `stride` apart.
fn paint(cell: &Cell, font: &FontRef, pixels: &mut [u8], stride: usize) {
    let colour = COLOURS.iter().position(|&colour| cell.fg == Color::Indexed(colour)).unwrap_or(0);
    let mut set = |x: usize, y: usize, cover: f32| {
        pixels[y * stride + x] = (colour * SHADES + (cover.min(1.0) * (SHADES - 1) as f32).round() as usize) as u8
    };
    let letter = cell.symbol().chars().next().unwrap_or(' ');
    // Blocks are drawn exactly, so that neighbours join.
    let rows = match letter {
        '█' => 0..CELL.1,
        '▀' => 0..CELL.1 / 2,
        '▄' => CELL.1 / 2..CELL.1,
        _ => 0..0,
    };
    rows.clone().for_each(|y| (0..CELL.0).for_each(|x| set(x, y, 1.0)));
    let glyph = font.glyph_id(letter).with_scale_and_position(CELL.1 as f32, point(0.0, 0.8 * CELL.1 as f32));
    if let Some(outline) = font.outline_glyph(glyph).filter(|_| rows.is_empty()) {
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, cover| {
            let x = (corner.x as i32 + x as i32) as usize;
            let y = (corner.y as i32 + y as i32) as usize;
            if x < CELL.0 && y < CELL.1 {
                set(x, y, cover);
            }
        });
    }
}

/// The first `seconds` of `view`, without its lines of status and keys.
pub fn record(view: &mut dyn View, seconds: f64, lab: &Lab) -> Result<Vec<u8>, Failure> {
    let bytes = encode(view, (seconds / FRAME.as_secs_f64()).ceil() as usize, lab);
    lab.monitor.report(0)?;
    bytes.map_err(|error| Failure::system(format!("the GIF could not be made: {error}")))
}

fn encode(view: &mut dyn View, frames: usize, lab: &Lab) -> Result<Vec<u8>, Box<dyn Error>> {
    let font = FontRef::try_from_slice(dejavu::sans_mono::regular())?;
    let (columns, rows) = view.size();
    let area = Rect::new(0, 0, columns, rows);
    let width = usize::from(columns) * CELL.0;
    let height = usize::from(rows - 2) * CELL.1;
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &palette())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // Cells that did not change are transparent, which is what keeps the file small.
    let transparent = (COLOURS.len() * SHADES) as u8;
    let mut before: Option<Buffer> = None;
    let progress = lab.progress("recording");
    for done in (0..frames).take_while(|_| !lab.monitor.is_interrupted()) {
        progress.set_count((done as u64, frames as u64, "frames"));
        let mut buffer = Buffer::empty(area);
        let mut pixels = vec![transparent; width * height];
        view.draw(area, &mut buffer);
        for at in area
            .positions()
            .filter(|&at| at.y < rows - 2 && before.as_ref().is_none_or(|before| before[at] != buffer[at]))
        {
            let pixels = &mut pixels[usize::from(at.y) * CELL.1 * width + usize::from(at.x) * CELL.0..];
            (0..CELL.1).for_each(|y| pixels[y * width..][..CELL.0].fill(0));
            paint(&buffer[at], &font, pixels, width);
        }
        let mut frame = gif::Frame::from_indexed_pixels(width as u16, height as u16, pixels, Some(transparent));
        frame.delay = (FRAME.as_millis() / 10) as u16;
        encoder.write_frame(&frame)?;
        before = Some(buffer);
        view.advance(FRAME);
    }
    Ok(encoder.into_inner()?)
}
