//! Pieces of a page. Every function takes plain text and escapes it.

use linesmith_play::Figure;

/// The least ratio of the highest figure to the lowest at which bars are drawn to a logarithmic scale.
const SPAN_FOR_LOGARITHMS: f64 = 10.0;

pub fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(text).into_owned()
}

pub fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>\n", escaped(text))
}

/// A paragraph in small print.
pub fn remark(text: &str) -> String {
    format!("<p class=\"remark\">{}</p>\n", escaped(text))
}

/// The first row is the heading. `alignment` has a `<` or a `>` for each column.
/// `pictures` is markup for one more column, with an entry for each row below the heading, or none at all.
pub fn table(alignment: &str, rows: &[Vec<String>], pictures: &[String]) -> String {
    let mut markup = String::from("<div class=\"table\"><table>\n");
    for (index, row) in rows.iter().enumerate() {
        markup += "<tr>";
        for (column, (cell, side)) in row.iter().zip(alignment.chars()).enumerate() {
            let tag = if index == 0 || column == 0 { "th" } else { "td" };
            let class = if side == '>' { " class=\"number\"" } else { "" };
            // A list in a row's name may break after any comma.
            let text =
                if column == 0 { escaped(cell).replace(',', ",<wbr>").replace("<wbr> ", " ") } else { escaped(cell) };
            // A narrow page shows each row as a card, with the heading beside each cell.
            markup += &format!("<{tag}{class} data-heading=\"{}\">{text}</{tag}>", escaped(&rows[0][column]));
        }
        if !pictures.is_empty() {
            let picture = index.checked_sub(1).map_or("", |row| &pictures[row]);
            markup += &format!("<td class=\"picture\" aria-hidden=\"true\">{picture}</td>");
        }
        markup += "</tr>\n";
    }
    markup + "</table></div>\n"
}

/// Each figure as a dot with its interval, all to one scale.
pub fn ranges(figures: &[Option<Figure>]) -> Vec<String> {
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
        format!(
            "<div class=\"range\"><i style=\"left:{low:.1}%;width:{width:.1}%\"></i>\
             <b style=\"left:{mean:.1}%\"></b></div>"
        )
    };
    figures.iter().map(|figure| figure.filter(|_| highest > lowest).map(draw).unwrap_or_default()).collect()
}

/// Code for a `script` element, which nothing in it can end.
pub fn script(code: &str) -> String {
    code.replace("</", "<\\/").replace("<!--", "<\\!--")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tables_text_is_never_markup() {
        let markup = table("<<", &[vec!["\"><i>".into(), "b".into()], vec!["<b>&".into(), "d".into()]], &[]);
        assert!(markup.contains("data-heading=\"&quot;&gt;&lt;i&gt;\">&lt;b&gt;&amp;</th>"), "{markup}");
        assert!(!markup.contains("<i>") && !markup.contains("<b>"));
    }

    #[test]
    fn figures_that_span_a_factor_of_ten_are_placed_by_their_logarithms() {
        let at = |mean: f64| Some(Figure::of_samples(&[mean, mean]));
        assert!(ranges(&[at(1.0), at(10.0), at(100.0)])[1].contains("<b style=\"left:50.0%\">"));
        assert!(ranges(&[at(1.0), at(2.0), at(5.0)])[1].contains("<b style=\"left:25.0%\">"));
        assert_eq!(ranges(&[at(3.0), None]), ["", ""]);
    }
}
