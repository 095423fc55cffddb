use clap::Args;
use linesmith_features::net::{INPUT_SET, built_in_inputs};
use linesmith_features::{Feature, parse_terms, set_names};
use linesmith_play::presets;
use linesmith_sim::Size;
use serde_json::{Map, Value, json};

use crate::failure::Failure;
use crate::output::{print, row, table};

const FORMULAS: &str = "\
A formula defines a feature of your own: --define \"spread=max(h) - min(h)\"
  for each cell    filled, empty, hole, piece
  for each column  h (its height), x (from 0)
  for each row     y (from 0 at the floor)
  numbers          W, H, any feature; on the NES level, left_reach, right_reach
  each by each     + - * / // % **, comparisons, and, or, not, abs(a), sqrt(a),
                   min(a, b), max(a, b), where(condition, a, b)
  to one number    sum(v), mean(v), min(v), max(v), v[i]
  by column, row   column_sum(v), row_sum(v), top(v), sorted(v)
  neighbours       left(v, outside), count_left(v), run_left(v), and likewise
                   right, above and below
  other boards     uncleared(e), before(e)";

#[derive(Args)]
pub struct List {
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn features(self) -> Result<(), Failure> {
        let sets = set_names()
            .map(|name| Ok((name, parse_terms(name, Size::STANDARD)?)))
            .collect::<Result<Vec<_>, Failure>>()?;
        let features = Feature::all(Size::STANDARD);
        if self.json {
            let entry = |feature: Feature| json!({ "name": feature.to_string(), "sign": feature.usual_sign().to_string(), "definition": feature.definition(), "formula": feature.formula() });
            let sets: Map<String, Value> =
                sets.iter().map(|(name, terms)| ((*name).to_owned(), json!(terms))).collect();
            let input = |(name, definition, formula): &(&str, &str, &str)| json!({ "name": name, "definition": definition, "formula": formula });
            let inputs: Value = built_in_inputs().iter().map(input).collect();
            return print(
                json!({ "features": features.map(entry).collect::<Vec<_>>(), "sets": sets, "inputs": inputs }),
            );
        }
        let mut rows = vec![row!["feature", "sign", "definition, and formula"]];
        for feature in features {
            rows.push(row![feature, feature.usual_sign(), feature.definition()]);
            rows.push(row!["", "", format!("= {}", feature.formula())]);
        }
        let set = |(name, terms): &(&str, Vec<_>)| {
            format!("{name}: {}", terms.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
        };
        let sets: Vec<String> = sets.iter().map(set).collect();
        let input = |(name, definition, formula): &(&str, &str, &str)| {
            [row![name, definition], row!["", format!("= {formula}")]]
        };
        print(format!(
            "{}\n\nAny two make a product, as in holes*max_height.\n\nSets, on 10 columns:\n{}\n\n\
             A net's inputs, which are the set {INPUT_SET} of --optimizer hazard:\n{}\n\n{FORMULAS}",
            table("<<<", &rows),
            sets.join("\n"),
            table("<<", &built_in_inputs().iter().flat_map(input).collect::<Vec<_>>())
        ))
    }

    pub fn presets(self) -> Result<(), Failure> {
        match self.json {
            true => print(
                presets()
                    .map(|(name, description)| json!({ "name": name, "description": description }))
                    .collect::<Value>(),
            ),
            false => {
                print(table("<<", &presets().map(|(name, description)| row![name, description]).collect::<Vec<_>>()))
            }
        }
    }
}
