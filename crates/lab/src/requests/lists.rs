//! What is built in.

use linesmith_codegen::BotLanguage;
use linesmith_features::net::{INPUT_SET, built_in_inputs};
use linesmith_features::{Feature, Term, parse_terms, set_names};
use linesmith_settings::parse_setting;
use linesmith_settings::{flag_with, message};
use linesmith_sim::Size;
use serde::Serialize;

use crate::answer::{Answer, Named};
use crate::failure::Failure;
use crate::text::{row, table};

const FORMULAS: &str = "
  for each cell    filled, empty, hole, piece
  for each column  h (its height), x (from 0)
  for each row     y (from 0 at the floor)
  numbers          W, H, any feature, lines_left; on the NES level, left_reach,
                   right_reach
  each by each     + - * / // % **, comparisons, and, or, not, abs(a), sqrt(a),
                   min(a, b), max(a, b), where(condition, a, b)
  to one number    sum(v), mean(v), min(v), max(v), v[i]
  by column, row   column_sum(v), row_sum(v), top(v), sorted(v)
  connected cells  regions(v)
  neighbours       left(v, outside), count_left(v), run_left(v), and likewise
                   right, above and below
  other boards     uncleared(e), before(e)";

/// The features, their sets, and a net's inputs.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Catalogue {
    pub features: Vec<Listed>,
    pub sets: Named<Vec<Term>>,
    pub inputs: Vec<Listed>,
}

#[derive(Debug, Serialize)]
pub struct Listed {
    pub name: String,
    /// An input has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sign: Option<String>,
    pub definition: String,
    pub formula: String,
}

/// A player that ships with linesmith.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Preset {
    pub name: &'static str,
    pub description: String,
}

/// Lists the features.
pub fn features() -> Result<Answer<Catalogue>, Failure> {
    let set = |name: &str| Ok((name.to_owned(), parse_terms(name, Size::STANDARD)?));
    let sets: Vec<(String, Vec<Term>)> = set_names().map(set).collect::<Result<_, Failure>>()?;
    let feature = |feature: Feature| Listed {
        name: feature.to_string(),
        sign: Some(feature.usual_sign().to_string()),
        definition: feature.definition(),
        formula: feature.formula(),
    };
    let input = |&(name, definition, formula): &(&str, &str, &str)| Listed {
        name: name.into(),
        sign: None,
        definition: definition.into(),
        formula: formula.into(),
    };
    let features: Vec<Listed> = Feature::all(Size::STANDARD).map(feature).collect();
    let inputs: Vec<Listed> = built_in_inputs().iter().map(input).collect();

    let mut rows = vec![row!["feature", "sign", "definition, and formula"]];
    rows.extend(features.iter().flat_map(Listed::rows));
    let members = |terms: &[Term]| terms.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    let text = message!(
        "{}\n\nAny two make a product, as in holes*max_height.\n\nSets, on 10 columns:\n{}\n\n\
         A net's inputs, which are the set {INPUT_SET} of {}:\n{}\n\n\
         A formula defines a feature of your own: {}{FORMULAS}",
        table("<<<", &rows),
        sets.iter().map(|(name, terms)| format!("{name}: {}", members(terms))).collect::<Vec<_>>().join("\n"),
        flag_with("optimizer", "hazard"),
        table("<<", &inputs.iter().flat_map(Listed::rows).collect::<Vec<_>>()),
        flag_with("define", "\"spread=max(h) - min(h)\"")
    );
    Ok(Answer::new(Catalogue { features, sets: Named(sets), inputs }, text))
}

impl Listed {
    fn rows(&self) -> [Vec<String>; 2] {
        let formula = format!("= {}", self.formula);
        match &self.sign {
            Some(sign) => [row![self.name, sign, self.definition], row!["", "", formula]],
            None => [row![self.name, self.definition], row!["", formula]],
        }
    }
}

/// Lists the presets.
pub fn presets() -> Answer<Vec<Preset>> {
    let all: Vec<Preset> = linesmith_play::presets().map(|(name, description)| Preset { name, description }).collect();
    let text = table("<<", &all.iter().map(|preset| row![preset.name, preset.description]).collect::<Vec<_>>());
    Answer::new(all, text)
}

/// The code that logs a bot's games, in the language of this name.
pub fn logger(language: &str) -> Result<String, Failure> {
    // Names are compared without their marks, which would make this one C.
    let language = if language.eq_ignore_ascii_case("c#") { "csharp" } else { language };
    Ok(parse_setting::<BotLanguage>("language", language)?.logger())
}
