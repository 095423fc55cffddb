//! Drawing a [`Chart`] with plotters.

use std::error::Error;
use std::sync::Once;

use linesmith_formats::short_number;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::content::{Chart, Mark, Point, Series};
use super::scale::Scale;

type Drawn<T> = Result<T, Box<dyn Error>>;

const FONT: &str = "sans-serif";
/// The size in points. A PNG has two pixels to the point.
const SIZE: (u32, u32) = (900, 540);
const INK: RGBColor = RGBColor(40, 40, 40);
/// Okabe and Ito's colours, which colour-blind readers can tell apart, then some more.
const COLOURS: [u32; 12] = [
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x882255, 0x999933, 0x332288, 0x888888,
    0x44aa99,
];
/// The most entries in a legend.
const LEGEND_ROWS: usize = 48;

pub(super) fn svg(chart: &Chart) -> Drawn<Vec<u8>> {
    let mut text = String::new();
    draw(chart, &SVGBackend::with_string(&mut text, SIZE).into_drawing_area(), 1)?;
    Ok(text.into_bytes())
}

pub(super) fn png(chart: &Chart) -> Drawn<Vec<u8>> {
    let width = 2 * SIZE.0;
    let height = 2 * SIZE.1;
    let mut pixels = vec![0; (3 * width * height) as usize];
    let mut bytes = Vec::new();
    draw(chart, &BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area(), 2)?;
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::FilterType::Up);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(bytes)
}

/// A name cut to `length`, without the control characters that XML forbids. plotters escapes the rest.
fn plain(text: &str, length: usize) -> String {
    let kept: String =
        text.chars().filter(|&c| !c.is_control() && !['\u{fffe}', '\u{ffff}'].contains(&c)).take(length).collect();
    if text.chars().count() > length { kept + "…" } else { kept }
}

fn colour(series: &Series) -> RGBColor {
    let [_, red, green, blue] = COLOURS[series.colour % COLOURS.len()].to_be_bytes();
    RGBColor(red, green, blue)
}

fn points(mark: &Mark) -> Vec<Point> {
    let all = match mark {
        Mark::Line(points) | Mark::ThinLine(points) | Mark::Dots(points) => points.clone(),
        Mark::Band(rows) => {
            rows.iter().map(|row| (row.0, row.1)).chain(rows.iter().rev().map(|row| (row.0, row.2))).collect()
        }
        Mark::Interval(x, figure) => figure.interval.map(|end| (*x, end)).to_vec(),
    };
    all.into_iter().filter(|(x, y)| x.is_finite() && y.is_finite()).collect()
}

/// Draws a mark through `points` on `area`, whose coordinates may be the data's or pixels.
macro_rules! draw_mark {
    ($area:expr, $series:expr, $points:expr, $zoom:expr) => {{
        let colour = colour($series);
        let points = $points;
        // Lines are told apart by dashes once the colours run out.
        let dash = [0, 8, 2, 16][$series.colour / COLOURS.len() % 4] * $zoom;
        match $series.mark {
            Mark::Band(_) => $area.draw(&Polygon::new(points, colour.mix(0.18)))?,
            Mark::Dots(_) => {
                points.iter().try_for_each(|&at| $area.draw(&Circle::new(at, 4 * $zoom, colour.filled())))?
            }
            _ if points.len() == 1 => $area.draw(&Circle::new(points[0], 2 * $zoom, colour.filled()))?,
            Mark::ThinLine(_) => $area.draw(&PathElement::new(points, colour.mix(0.7).stroke_width($zoom)))?,
            _ if dash > 0 => $area.draw(&plotters::element::DashedPathElement::new(
                points,
                dash,
                3 * $zoom,
                colour.stroke_width(2 * $zoom),
            ))?,
            _ => $area.draw(&PathElement::new(points, colour.stroke_width(2 * $zoom)))?,
        }
    }};
}

fn draw<B: DrawingBackend<ErrorType: 'static>>(chart: &Chart, root: &DrawingArea<B, Shift>, zoom: u32) -> Drawn<()> {
    static REGISTER: Once = Once::new();
    REGISTER.call_once(|| drop(plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular())));
    let font = |size: u32| (FONT, size * zoom).into_font().color(&INK);
    let px = |points: i32| points * zoom as i32;
    root.fill(&WHITE)?;
    root.draw_text(&plain(&chart.title, 110), &font(15), (px(90), px(12)))?;

    let labelled: Vec<&Series> =
        chart.series.iter().filter(|series| series.label.is_some()).take(LEGEND_ROWS).collect();
    let label = |series: &Series| plain(series.label.as_deref().unwrap_or_default(), 32);
    let legend_width = labelled.iter().map(|series| 44 + 7 * label(series).chars().count() as i32).max().unwrap_or(12);
    let (plot, legend) = root.split_horizontally(px(SIZE.0 as i32 - legend_width));
    let row_height = (480 / labelled.len().max(1) as i32).min(22);
    for (row, &series) in (0..).zip(&labelled) {
        let y = px(48 + row * row_height);
        let left = px(2);
        let right = px(26);
        let swatch = match series.mark {
            Mark::Band(_) => vec![(left, y - px(6)), (right, y - px(6)), (right, y + px(6)), (left, y + px(6))],
            Mark::Dots(_) => vec![((left + right) / 2, y)],
            _ => vec![(left, y), (right, y)],
        };
        draw_mark!(legend, series, swatch, zoom);
        legend.draw_text(
            &label(series),
            &font(row_height.min(12) as u32 + 2).pos(Pos::new(HPos::Left, VPos::Center)),
            (px(32), y),
        )?;
    }

    let (xs, mut ys): (Vec<f64>, Vec<f64>) = chart.series.iter().flat_map(|series| points(&series.mark)).unzip();
    ys.extend(chart.references.iter().map(|&(_, level)| level));
    let x_scale = if chart.categories.is_empty() {
        Scale::new(&xs, 0.015, false).whole()
    } else {
        Scale::categories(chart.categories.len())
    };
    let y_scale = Scale::new(&ys, 0.06, chart.may_be_logarithmic);
    let mut axes = ChartBuilder::on(&plot)
        .margin(px(10))
        .margin_top(px(38))
        .x_label_area_size(px(48))
        .y_label_area_size(px(80))
        .build_cartesian_2d(x_scale.clone(), y_scale.clone())?;
    let name_length = 120 / chart.categories.len().max(1);
    axes.configure_mesh()
        .bold_line_style(BLACK.mix(0.08).stroke_width(zoom))
        .axis_style(INK.stroke_width(zoom))
        .set_all_tick_mark_size(px(4))
        .label_style(font(if chart.categories.len() > 8 { 12 } else { 15 }))
        .axis_desc_style(font(17))
        .x_desc(&chart.x_label)
        .y_desc(&chart.y_label)
        .x_label_formatter(&|&x| {
            chart.categories.get(x as usize).map_or_else(|| x_scale.label(x), |name| plain(name, name_length))
        })
        .y_label_formatter(&|&y| y_scale.label(y))
        .draw()?;

    let area = axes.plotting_area();
    let across = x_scale.range();
    for (index, &(name, level)) in chart.references.iter().enumerate() {
        let line = vec![(across.start, level), (across.end, level)];
        area.draw(&plotters::element::DashedPathElement::new(line, px(6), px(4), INK.mix(0.6).stroke_width(zoom)))?;
        // The lower level is named below its line and the higher above, so that close ones do not collide.
        let (anchor, gap) = if index == 0 { (VPos::Top, 3) } else { (VPos::Bottom, -3) };
        let text = Text::new(
            format!("{name}, published: {}", short_number(level)),
            (px(8), px(gap)),
            font(13).pos(Pos::new(HPos::Left, anchor)),
        );
        area.draw(&(EmptyElement::at((across.start, level)) + text))?;
    }
    for series in &chart.series {
        draw_mark!(area, series, points(&series.mark), zoom);
        if let Mark::Interval(x, figure) = series.mark {
            let value =
                Text::new(short_number(figure.mean), (px(8), 0), font(13).pos(Pos::new(HPos::Left, VPos::Center)));
            area.draw(
                &(EmptyElement::at((x, figure.mean)) + Circle::new((0, 0), px(4), colour(series).filled()) + value),
            )?;
        }
    }
    Ok(root.present()?)
}
