//! Drawing a [`Chart`] with plotters.

use std::error::Error;

use linesmith_formats::short_number;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::content::{Chart, Mark, Point, Series};
use crate::layout::{LINE_HEIGHT, Layout, MARGIN, Paragraph, SWATCH, TEXT_SIZE, WIDTH, X_LABELS, font, width_of};
use crate::scale::Scale;

type Drawn<T> = Result<T, Box<dyn Error>>;

const INK: RGBColor = RGBColor(40, 40, 40);
/// Okabe and Ito's colours, which colour-blind readers can tell apart, then some more.
const COLOURS: [u32; 12] = [
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x882255, 0x999933, 0x332288, 0x888888,
    0x44aa99,
];
/// The room for the title of the vertical axis, beside its ticks.
const Y_TITLE: i32 = 36;
/// The share of an axis that is left empty at each end. An interval's value needs more than a curve.
const X_SPARE: f64 = 0.015;
const Y_SPARE: f64 = 0.06;
const SPARE_FOR_INTERVALS: f64 = 0.08;

/// The chart as the bytes of an SVG file.
pub fn svg(chart: &Chart) -> Drawn<Vec<u8>> {
    let layout = Layout::of(chart);
    let mut text = String::new();
    let size = (WIDTH as u32, layout.height as u32);
    draw(chart, &layout, &SVGBackend::with_string(&mut text, size).into_drawing_area(), 1)?;
    Ok(text.into_bytes())
}

/// The same as a PNG file.
pub fn png(chart: &Chart) -> Drawn<Vec<u8>> {
    let layout = Layout::of(chart);
    let width = 2 * WIDTH as u32;
    let height = 2 * layout.height as u32;
    let mut pixels = vec![0; 3 * width as usize * height as usize];
    let mut bytes = Vec::new();
    draw(chart, &layout, &BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area(), 2)?;
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::FilterType::Up);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(bytes)
}

fn colour(series: &Series) -> RGBColor {
    // It stands in the legend for the marks of every colour.
    if series.mark.is_empty() {
        return INK;
    }
    let [_, red, green, blue] = COLOURS[series.colour % COLOURS.len()].to_be_bytes();
    RGBColor(red, green, blue)
}

fn points(mark: &Mark) -> Vec<Point> {
    let all = match mark {
        Mark::Line(points) | Mark::ThinLine(points) | Mark::Dots(points) => points.clone(),
        Mark::Band(rows) => {
            rows.iter().map(|row| (row.0, row.1)).chain(rows.iter().rev().map(|row| (row.0, row.2))).collect()
        }
        Mark::Interval(row, figure) => figure.interval.map(|end| (end, *row)).to_vec(),
    };
    all.into_iter().filter(|(x, y)| x.is_finite() && y.is_finite()).collect()
}

/// Draws a mark through `points` on `area`, whose coordinates may be the data's or pixels.
macro_rules! draw_mark {
    ($area:expr, $series:expr, $points:expr, $zoom:expr) => {{
        let colour = colour($series);
        let points = $points;
        // Lines are told apart by dashes once the colours run out.
        let dash = [0, 8, 2, 16, 4, 28][$series.colour / COLOURS.len() % 6] * $zoom;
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

fn ink(size: u32) -> TextStyle<'static> {
    font(size).color(&INK)
}

fn draw<B: DrawingBackend<ErrorType: 'static>>(
    chart: &Chart,
    layout: &Layout,
    root: &DrawingArea<B, Shift>,
    zoom: u32,
) -> Drawn<()> {
    let px = |points: i32| points * zoom as i32;
    root.fill(&WHITE)?;
    let style = ink(TEXT_SIZE * zoom).pos(Pos::new(HPos::Left, VPos::Center));
    for Paragraph { left, top, lines } in [&layout.title].into_iter().chain(&layout.legend).chain(&layout.categories) {
        for (row, line) in (0..).zip(lines) {
            root.draw_text(line, &style, (px(*left), px(top + row * LINE_HEIGHT + LINE_HEIGHT / 2)))?;
        }
    }
    for (series, label) in chart.series.iter().filter(|series| series.label.is_some()).zip(&layout.legend) {
        let y = px(label.top + LINE_HEIGHT / 2);
        let left = px(label.left - SWATCH + 2);
        let right = px(label.left - 6);
        let swatch = match series.mark {
            Mark::Band(_) => vec![(left, y - px(6)), (right, y - px(6)), (right, y + px(6)), (left, y + px(6))],
            Mark::Dots(_) => vec![((left + right) / 2, y)],
            _ => vec![(left, y), (right, y)],
        };
        draw_mark!(root, series, swatch, zoom);
    }
    let [corner, size] = layout.axes.map(|(x, y)| (px(x), px(y)));
    draw_the_data(chart, layout.axes[1].0, &root.clone().shrink(corner, size), zoom)?;
    Ok(root.present()?)
}

fn scales(chart: &Chart) -> [Scale; 2] {
    let (xs, mut ys): (Vec<f64>, Vec<f64>) = chart.series.iter().flat_map(|series| points(&series.mark)).unzip();
    ys.extend(chart.references.iter().map(|&(_, level)| level));
    match chart.categories.len() {
        0 => [
            Scale::new(&xs, X_SPARE, chart.has_logarithmic_x).whole(),
            Scale::new(&ys, Y_SPARE, chart.may_be_logarithmic),
        ],
        count => [Scale::new(&xs, SPARE_FOR_INTERVALS, chart.may_be_logarithmic), Scale::categories(count)],
    }
}

/// `plot` is `width` points wide.
fn draw_the_data<B: DrawingBackend<ErrorType: 'static>>(
    chart: &Chart,
    width: i32,
    plot: &DrawingArea<B, Shift>,
    zoom: u32,
) -> Drawn<()> {
    let font = |size: u32| ink(size * zoom);
    let px = |points: i32| points * zoom as i32;
    let [x_scale, y_scale] = scales(chart);
    let widest = |scale: &Scale| scale.labels().iter().map(|label| width_of(label)).max().unwrap_or(0);
    // A label at the end of the horizontal axis sticks out by half its width.
    let overhang = widest(&x_scale) / 2;
    let left = if chart.categories.is_empty() { Y_TITLE + widest(&y_scale) } else { 0 }.max(overhang);
    let spaced = x_scale.clone().spaced(2 * overhang + MARGIN, width - left - overhang);
    let mut axes = ChartBuilder::on(plot)
        .margin_right(px(overhang))
        .x_label_area_size(px(X_LABELS))
        .y_label_area_size(px(left))
        .build_cartesian_2d(spaced, y_scale.clone())?;
    axes.configure_mesh()
        .bold_line_style(BLACK.mix(0.08).stroke_width(zoom))
        .axis_style(INK.stroke_width(zoom))
        .set_all_tick_mark_size(px(4))
        .label_style(font(TEXT_SIZE))
        .axis_desc_style(font(17))
        .x_desc(&chart.x_label)
        .y_desc(&chart.y_label)
        .x_label_formatter(&|&x| x_scale.label(x))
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
    for series in chart.series.iter().filter(|series| !series.mark.is_empty()) {
        draw_mark!(area, series, points(&series.mark), zoom);
        if let Mark::Interval(row, figure) = series.mark {
            let above = font(13).pos(Pos::new(HPos::Center, VPos::Bottom));
            let value = Text::new(short_number(figure.mean), (0, px(-6)), above);
            let dot = Circle::new((0, 0), px(4), colour(series).filled());
            area.draw(&(EmptyElement::at((figure.mean, row)) + dot + value))?;
        }
    }
    Ok(())
}
