//! Reading a net's file.

use linesmith_features::net::{Input, Layers, Net, Shortlist, Table};
use linesmith_features::{Formulas, Weights};
use linesmith_settings::words::quote;
use linesmith_sim::{RuleSettings, Size};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Map, Value};

use crate::error::{Error, malformed};
use crate::player_file::entries;
use crate::tree::check_size;

/// The value of a net's `format` key.
pub const NET_FORMAT: &str = "linesmith-net";
/// The newest version of that format.
pub const NET_VERSION: u32 = 1;

/// Whether `source` has the `format` key of a net, whatever state the rest is in.
pub fn is_a_net(source: &str) -> bool {
    let is_after_the_key = |(at, _): (usize, &str)| {
        source[..at].trim_end().strip_suffix(':').is_some_and(|before| before.trim_end().ends_with("\"format\""))
    };
    source.match_indices(&format!("\"{NET_FORMAT}\"")).any(is_after_the_key)
}

/// The contents of a net's file. The net is yet to be checked against a board.
#[derive(Debug)]
pub struct NetFile {
    /// The net.
    pub net: Net,
    /// The weighted sum that makes its shortlist.
    pub prefilter: Weights,
    /// The rules that it records.
    pub rules: RuleSettings,
    search: Map<String, Value>,
}

#[derive(Deserialize)]
struct Version {
    format_version: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    format_version: f64,
    #[serde(default)]
    rules: RuleSettings,
    #[serde(default)]
    search: Map<String, Value>,
    shortlist: WrittenShortlist,
    formulas: Map<String, Value>,
    net: WrittenNet,
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(default, rename = "program_version")]
    _program_version: IgnoredAny,
    #[serde(default, rename = "description")]
    _description: IgnoredAny,
    #[serde(default, rename = "score")]
    _score: IgnoredAny,
    #[serde(default, rename = "training")]
    _training: IgnoredAny,
    #[serde(default, rename = "guide")]
    _guide: IgnoredAny,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenShortlist {
    most: usize,
    margin: Option<f64>,
    weights: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenNet {
    board: Size,
    output_bias: i32,
    output_weights: Vec<i32>,
    hidden_biases: Vec<i32>,
    hidden_weights: Vec<Vec<i16>>,
    inputs: Vec<WrittenInput>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenInput {
    name: String,
    tables: Vec<WrittenTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenTable {
    first: i32,
    rows: Vec<Vec<i16>>,
}

fn damaged<T>(problem: impl ToString) -> Result<T, Error> {
    malformed(format!("the net is damaged: {}; restore a copy, or export it again", problem.to_string()))
}

impl NetFile {
    /// Reads the text of a net's file.
    pub fn parse(source: &str) -> Result<Self, Error> {
        let check = |version: f64| match version > f64::from(NET_VERSION) {
            true => Err(Error::Newer { version, newest: NET_VERSION }),
            false => Ok(()),
        };
        check_size(source)?;
        let document: Document = serde_json::from_str(source).or_else(|error| {
            serde_json::from_str(source).map_or(Ok(()), |Version { format_version }| check(format_version))?;
            damaged(error)
        })?;
        check(document.format_version)?;

        let formulas = Formulas::of_inputs(&entries(document.formulas, "formula").or_else(damaged)?)?;
        let WrittenShortlist { most, margin, weights } = document.shortlist;
        let prefilter = Weights::named(&entries(weights, "shortlist's weight").or_else(damaged)?, &Formulas::default())
            .or_else(|error| malformed(format!("in the shortlist's weights: {error}")))?;
        let written = &document.net;
        let inputs = written.inputs.iter().map(|input| input.read(&formulas)).collect::<Result<_, _>>()?;
        let net = Net { size: written.board, inputs, layers: written.layers()?, shortlist: Shortlist { most, margin } };
        Ok(Self { net, prefilter, rules: document.rules, search: document.search })
    }

    /// The settings of the search that it records.
    pub fn search<S: DeserializeOwned>(&self) -> Result<S, Error> {
        serde_json::from_value(self.search.clone().into()).or_else(|error| malformed(format!("in \"search\": {error}")))
    }
}

impl WrittenInput {
    fn read(&self, formulas: &Formulas) -> Result<Input, Error> {
        let Ok(term) = formulas.term(&self.name) else {
            return damaged(format!("its input {} is neither in its formulas nor a feature", quote(&self.name)));
        };
        let [feature] = term.factors().collect::<Vec<_>>()[..] else {
            return damaged(format!("its input {} is a product", quote(&self.name)));
        };
        let tables = self.tables.iter().map(|table| Table { first: table.first, rows: table.rows.len() }).collect();
        Ok(Input { feature: feature.clone(), tables })
    }
}

impl WrittenNet {
    fn layers(&self) -> Result<Layers, Error> {
        let hidden = self.hidden_weights.len();
        let units = self.hidden_weights.first().map_or(0, Vec::len);
        let rows = self.inputs.iter().flat_map(|input| &input.tables).map(|table| table.rows.len()).sum();
        let mut layers = Layers::zeros(rows, units, hidden)?;
        for (key, numbers) in [("hidden_biases", &self.hidden_biases), ("output_weights", &self.output_weights)] {
            if numbers.len() != hidden {
                return damaged(format!("it has {} {key} for {hidden} hidden units", numbers.len()));
            }
        }
        layers.hidden_biases.clone_from(&self.hidden_biases);
        layers.output_weights.clone_from(&self.output_weights);
        layers.output_bias = self.output_bias;

        let check_length = |row: &[i16], owner: &str| match row.len() {
            length if length == units => Ok(()),
            length => damaged(format!("a row of {} has {length} numbers, and the net {units} units", quote(owner))),
        };
        for (index, weights) in self.hidden_weights.iter().enumerate() {
            check_length(weights, "hidden_weights")?;
            weights.iter().enumerate().for_each(|(unit, &weight)| layers.set_hidden_weight(index, unit, weight));
        }
        let mut next = 0;
        for input in &self.inputs {
            for row in input.tables.iter().flat_map(|table| &table.rows) {
                check_length(row, &input.name)?;
                layers.set_row(next, row);
                next += 1;
            }
        }
        Ok(layers)
    }
}
