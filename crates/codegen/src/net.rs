//! What a generated file holds of a net: its sizes, its tables and its numbers.

use linesmith_engine::Scale;
use linesmith_features::net::{Layers, Net, ROWS_WITHOUT_MARGIN, fixed};

use crate::Language;
use crate::template::{Values, one};
use crate::text::{broken, filled};

/// The lines in one of Java's string constants, which hold at most 65,535 bytes.
const LINES_IN_A_JAVA_STRING: usize = 500;

/// The template's values for `net`. `scale` is that of the weighted sum that makes its shortlist.
pub(crate) fn values(net: &Net, scale: Scale, language: Language) -> Values {
    let margin = f64::from(scale.margin(net.shortlist).unwrap_or(0.0));
    vec![
        ("shortlist", one(&net.shortlist.most)),
        ("low_rows", one(&ROWS_WITHOUT_MARGIN)),
        ("margin", one(&format!("{margin:?}"))),
        ("units", one(&net.layers.units())),
        ("hidden", one(&net.layers.hidden())),
        ("tables", tables(net, language)),
        ("most_active", one(&fixed::MOST_ACTIVE)),
        ("most_hidden", one(&fixed::MOST_HIDDEN)),
        ("hidden_shift", one(&fixed::HIDDEN_SHIFT)),
        ("direct", one(&fixed::DIRECT)),
        ("output_one", one(&fixed::OUTPUT_ONE)),
        ("numbers", numbers(&net.layers, language)),
    ]
}

/// For each input its name, and for each of its tables the first value and the number of rows.
fn tables(net: &Net, language: Language) -> Vec<String> {
    let (comment, open, close) = match language {
        Language::Python => ("#", '(', ')'),
        Language::JavaScript => ("//", '[', ']'),
        Language::C | Language::Java => ("//", '{', '}'),
    };
    let mut lines = Vec::new();
    for input in &net.inputs {
        let pairs = input.tables.iter().map(|table| format!("{open}{}, {}{close},", table.first, table.rows));
        lines.push(format!("{comment} {}", input.feature));
        lines.extend(broken(&pairs.collect::<Vec<_>>().join(" "), ""));
    }
    lines
}

/// The entries, the hidden weights, the hidden biases, the output's weights and its bias. But for C they are text,
/// as so long a list of literals would be slow to compile, or too large.
fn numbers(layers: &Layers, language: Language) -> Vec<String> {
    let entries = (0..layers.rows()).flat_map(|row| layers.row(row));
    let weights =
        (0..layers.hidden()).flat_map(|hidden| (0..layers.units()).map(move |unit| layers.hidden_weight(hidden, unit)));
    let rest = [&layers.hidden_biases[..], &layers.output_weights, &[layers.output_bias]].concat();
    let comma = if language == Language::C { "," } else { "" };
    let words: Vec<String> =
        entries.chain(weights).map(i32::from).chain(rest).map(|number| format!("{number}{comma}")).collect();
    let lines = filled(&words, "", "");
    if language != Language::Java {
        return lines;
    }
    let literal = |(index, line): (usize, &String)| {
        let ends_a_string = (index + 1) % LINES_IN_A_JAVA_STRING == 0 || index + 1 == lines.len();
        format!("\"{line} \"{}", if ends_a_string { "," } else { " +" })
    };
    lines.iter().enumerate().map(literal).collect()
}
