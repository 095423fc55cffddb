//! Writing a net's file, with each row of numbers on one line.

use linesmith_features::Weights;
use linesmith_features::net::Net;
use serde_json::{Map, Value, json};

use super::read::{NET_FORMAT, NET_VERSION};

/// The file of `net`, whose shortlist `prefilter` makes. `keys` is an object of what else it records.
pub fn net_text(net: &Net, prefilter: &Weights, keys: Value) -> String {
    let mut head = json!({ "format": NET_FORMAT, "format_version": NET_VERSION });
    for (key, value) in keys.as_object().into_iter().flatten() {
        head[key] = value.clone();
    }
    let weights: Map<_, _> = prefilter.iter().map(|(term, weight)| (term.to_string(), weight.into())).collect();
    head["shortlist"] = json!({ "most": net.shortlist.most, "margin": net.shortlist.margin, "weights": weights });
    head["formulas"] = net.formulas().entries().into_iter().collect();
    let head = format!("{head:#}");
    format!("{},\n  \"net\": {}\n}}\n", head.trim_end_matches('}').trim_end(), net_object(net))
}

fn net_object(net: &Net) -> String {
    let layers = &net.layers;
    let hidden_row =
        |hidden| list(&(0..layers.units()).map(|unit| layers.hidden_weight(hidden, unit)).collect::<Vec<_>>());
    let mut rows = (0..layers.rows()).map(|row| list(&layers.row(row).collect::<Vec<_>>()));
    let mut inputs = Vec::new();
    for input in &net.inputs {
        let mut tables = Vec::new();
        for table in &input.tables {
            let rows = lines(rows.by_ref().take(table.rows).collect());
            tables.push(format!("        {{\"first\": {}, \"rows\": {rows}}}", table.first));
        }
        inputs.push(format!("      {{\"name\": {}, \"tables\": {}}}", json!(input.feature.to_string()), lines(tables)));
    }
    let keys = [
        ("board", json!(net.size).to_string()),
        ("output_bias", layers.output_bias.to_string()),
        ("output_weights", json!(layers.output_weights).to_string()),
        ("hidden_biases", json!(layers.hidden_biases).to_string()),
        ("hidden_weights", lines((0..layers.hidden()).map(hidden_row).collect())),
        ("inputs", lines(inputs)),
    ];
    format!("{{\n{}\n  }}", keys.map(|(key, value)| format!("    \"{key}\": {value}")).join(",\n"))
}

fn list(numbers: &[i16]) -> String {
    serde_json::to_string(numbers).expect("numbers always encode")
}

/// A list with each item on a new line.
fn lines(items: Vec<String>) -> String {
    if items.is_empty() { "[]".into() } else { format!("[\n{}]", items.join(",\n")) }
}
