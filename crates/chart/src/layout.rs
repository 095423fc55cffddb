//! Where a chart's words go. Each is measured and wrapped, and the picture grows to hold them all.

use plotters::style::{FontDesc, IntoFont};

use crate::content::Chart;

const FONT: &str = "sans-serif";
/// Lengths are in points. A PNG has two pixels to the point.
pub(crate) const WIDTH: i32 = 900;
pub(crate) const MARGIN: i32 = 12;
pub(crate) const TEXT_SIZE: u32 = 15;
pub(crate) const LINE_HEIGHT: i32 = 18;
/// The room for a mark in the legend, before its label.
pub(crate) const SWATCH: i32 = 32;
/// The room under the axes for their ticks and their title.
pub(crate) const X_LABELS: i32 = 48;
const AXES_HEIGHT: i32 = 490;
const GAP: i32 = 4;
/// A legend with a wider label goes below the axes, and a wider name of a category is wrapped.
const WIDEST_BESIDE_THE_AXES: i32 = 270;
/// A category's row has room for its value above its interval.
const LEAST_ROW: i32 = 44;
/// The characters of a name that are drawn. Only a name that is no label has more.
const LONGEST_NAME: usize = 1000;
/// The font lacks the scripts from here on, which a viewer draws a whole size wide.
const FIRST_WIDE_LETTER: char = '\u{2e80}';

pub(crate) fn font(size: u32) -> FontDesc<'static> {
    // In a browser, plotters measures text in the page's own font.
    #[cfg(not(target_arch = "wasm32"))]
    {
        use plotters::style::{FontStyle, register_font};
        static REGISTER: std::sync::Once = std::sync::Once::new();
        REGISTER.call_once(|| drop(register_font(FONT, FontStyle::Normal, dejavu::sans::regular())));
    }
    (FONT, size).into_font()
}

pub(crate) fn width_of(text: &str) -> i32 {
    let (wide, narrow): (String, String) = text.chars().partition(|&letter| letter >= FIRST_WIDE_LETTER);
    let measured = font(TEXT_SIZE).box_size(&narrow).map_or(0, |(width, _)| width);
    (measured + wide.chars().count() as u32 * TEXT_SIZE) as i32
}

/// Lines of text, from their top left corner.
pub(crate) struct Paragraph {
    pub(crate) left: i32,
    pub(crate) top: i32,
    pub(crate) lines: Vec<String>,
}

impl Paragraph {
    /// Broken after a space or a comma, or within a word that is wider than `width`.
    fn new(text: &str, width: i32) -> Self {
        let mut lines = vec![String::new()];
        let mut add = |part: &str| match lines.last_mut() {
            Some(line) if line.is_empty() || width_of(format!("{line}{part}").trim_end()) <= width => *line += part,
            _ => lines.push(part.to_owned()),
        };
        for word in plain(text).split_inclusive([' ', ',']) {
            match width_of(word.trim_end()) <= width {
                true => add(word),
                false => word.split_inclusive(|_| true).for_each(&mut add),
            }
        }
        Self { left: 0, top: 0, lines: lines.iter().map(|line| line.trim().to_owned()).collect() }
    }

    fn at(self, left: i32, top: i32) -> Self {
        Self { left, top, ..self }
    }

    fn width(&self) -> i32 {
        self.lines.iter().map(|line| width_of(line)).max().unwrap_or(0)
    }

    fn height(&self) -> i32 {
        self.lines.len() as i32 * LINE_HEIGHT
    }
}

/// A name without the control characters that XML forbids. plotters escapes the rest.
fn plain(text: &str) -> String {
    let is_allowed = |letter: &char| !letter.is_control() && !['\u{fffe}', '\u{ffff}'].contains(letter);
    let kept: String = text.chars().filter(is_allowed).take(LONGEST_NAME).collect();
    if text.chars().count() > LONGEST_NAME { kept + "…" } else { kept }
}

pub(crate) struct Layout {
    pub(crate) height: i32,
    pub(crate) title: Paragraph,
    /// A label for each series that has one, in their order.
    pub(crate) legend: Vec<Paragraph>,
    pub(crate) categories: Vec<Paragraph>,
    /// The corner and the size of the axes with their ticks.
    pub(crate) axes: [(i32, i32); 2],
}

impl Layout {
    pub(crate) fn of(chart: &Chart) -> Self {
        let title = Paragraph::new(&chart.title, WIDTH - 2 * MARGIN).at(MARGIN, MARGIN);
        let top = title.top + title.height() + MARGIN;
        let mut layout = Self {
            height: top + AXES_HEIGHT + MARGIN,
            title,
            legend: Vec::new(),
            categories: Vec::new(),
            axes: [(MARGIN, top), (WIDTH - 2 * MARGIN, AXES_HEIGHT)],
        };
        match chart.categories.is_empty() {
            true => layout.place_the_legend(chart),
            false => layout.place_the_categories(chart),
        }
        layout
    }

    fn place_the_legend(&mut self, chart: &Chart) {
        let labels = chart.series.iter().filter_map(|series| series.label.as_ref());
        let labels: Vec<Paragraph> = labels.map(|label| Paragraph::new(label, WIDTH - 2 * MARGIN - SWATCH)).collect();
        let Some(widest) = labels.iter().map(Paragraph::width).max() else { return };
        let column = SWATCH + widest + MARGIN;
        let stacked: i32 = labels.iter().map(|label| label.height() + GAP).sum();

        let is_beside = widest <= WIDEST_BESIDE_THE_AXES && stacked <= AXES_HEIGHT;
        let (left, mut top, columns) = match is_beside {
            true => (WIDTH - column, self.axes[0].1, 1),
            false => (MARGIN, self.height, ((WIDTH - MARGIN) / column).max(1)),
        };
        if is_beside {
            self.axes[1].0 -= column;
        }
        let mut bottom = top;
        for (index, label) in (0..).zip(labels) {
            if index % columns == 0 {
                top = bottom;
            }
            bottom = bottom.max(top + label.height() + GAP);
            self.legend.push(label.at(left + index % columns * column + SWATCH, top));
        }
        self.height = self.height.max(bottom + MARGIN);
    }

    /// Each has a row, with its name on the left.
    fn place_the_categories(&mut self, chart: &Chart) {
        let names: Vec<Paragraph> =
            chart.categories.iter().map(|name| Paragraph::new(name, WIDEST_BESIDE_THE_AXES)).collect();
        let widest = names.iter().map(Paragraph::width).max().unwrap_or(0);
        let row = names.iter().map(|name| name.height() + MARGIN).fold(LEAST_ROW, i32::max);
        let top = self.axes[0].1;
        let left = widest + 2 * MARGIN;
        let height = row * names.len() as i32 + X_LABELS;
        for (index, name) in (0..).zip(names) {
            let spare = row - name.height();
            self.categories.push(name.at(MARGIN, top + index * row + spare / 2));
        }
        self.axes = [(left, top), (WIDTH - MARGIN - left, height)];
        self.height = top + height + MARGIN;
    }
}
