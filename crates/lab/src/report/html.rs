//! Pieces of a page. The templates escape all text.

use linesmith_play::Figure;
use maud::{Markup, PreEscaped, html};

/// The least ratio of the highest figure to the lowest at which bars are drawn to a logarithmic scale.
const SPAN_FOR_LOGARITHMS: f64 = 10.0;

/// A paragraph in small print.
pub fn remark(text: &str) -> Markup {
    html! { p.remark { (text) } }
}

/// The first row is the heading. `alignment` has a `<` or a `>` for each column.
/// `pictures` is one more column, with an entry for each row below the heading, or none at all.
pub fn table(alignment: &str, rows: &[Vec<String>], pictures: &[Markup]) -> Markup {
    html! {
        div.table { table {
            @for (index, row) in rows.iter().enumerate() {
                tr {
                    @for (column, (cell, side)) in row.iter().zip(alignment.chars()).enumerate() {
                        @let class = (side == '>').then_some("number");
                        // A narrow page shows each row as a card, with the heading beside each cell.
                        @let heading = &rows[0][column];
                        @if column == 0 {
                            th class=[class] data-heading=(heading) { (breaking_after_commas(cell)) }
                        } @else if index == 0 {
                            th class=[class] data-heading=(heading) { (cell) }
                        } @else {
                            td class=[class] data-heading=(heading) { (cell) }
                        }
                    }
                    @if !pictures.is_empty() {
                        td.picture aria-hidden="true" { @if index > 0 { (pictures[index - 1]) } }
                    }
                }
                "\n"
            }
        } }
    }
}

/// A list in a row's name may break after any comma.
fn breaking_after_commas(name: &str) -> Markup {
    html! {
        @for (index, part) in name.split_inclusive(',').enumerate() {
            @if index > 0 && !part.starts_with(' ') { wbr; }
            (part)
        }
    }
}

/// Each figure as a dot with its interval, all to one scale.
pub fn ranges(figures: &[Option<Figure>]) -> Vec<Markup> {
    let ends = || figures.iter().flatten().flat_map(|figure| figure.interval).filter(|end| end.is_finite());
    let lowest = ends().fold(f64::INFINITY, f64::min);
    let highest = ends().fold(f64::NEG_INFINITY, f64::max);
    let is_logarithmic = lowest > 0.0 && highest / lowest >= SPAN_FOR_LOGARITHMS;
    let scaled = |value: f64| if is_logarithmic { value.ln() } else { value };
    let place =
        |value: f64| 100.0 * ((scaled(value) - scaled(lowest)) / (scaled(highest) - scaled(lowest))).clamp(0.0, 1.0);
    let draw = |figure: Figure| {
        let [low, high] = figure.interval.map(place);
        let [width, mean] = [high - low, place(figure.mean)];
        html! {
            div.range {
                i style=(format!("left:{low:.1}%;width:{width:.1}%")) {}
                b style=(format!("left:{mean:.1}%")) {}
            }
        }
    };
    figures.iter().map(|figure| figure.filter(|_| highest > lowest).map(draw).unwrap_or_default()).collect()
}

/// Code for a `script` element, which nothing in it can end.
pub fn script(code: &str) -> Markup {
    PreEscaped(code.replace("</", "<\\/").replace("<!--", "<\\!--"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tables_text_is_never_markup() {
        let markup = table("<<", &[vec!["\"><i>".into(), "b".into()], vec!["<b>&".into(), "d".into()]], &[]).0;
        assert!(markup.contains("data-heading=\"&quot;&gt;&lt;i&gt;\">&lt;b&gt;&amp;</th>"), "{markup}");
        assert!(!markup.contains("<i>") && !markup.contains("<b>"));
    }

    #[test]
    fn figures_that_span_a_factor_of_ten_are_placed_by_their_logarithms() {
        let at = |mean: f64| Some(Figure::of_samples(&[mean, mean]));
        assert!(ranges(&[at(1.0), at(10.0), at(100.0)])[1].0.contains("<b style=\"left:50.0%\">"));
        assert!(ranges(&[at(1.0), at(2.0), at(5.0)])[1].0.contains("<b style=\"left:25.0%\">"));
        assert!(ranges(&[at(3.0), None]).iter().all(|range| range.0.is_empty()));
    }
}
