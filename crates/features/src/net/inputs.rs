//! What a net sees of a board. An input is a formula, whose value picks a row of a table.

use linesmith_settings::message;
use linesmith_settings::words::same;
use linesmith_sim::Size;

use super::built_in::BUILT_IN;
use crate::syntax::Kind;
use crate::{Error, Feature, Formulas, Weights};

/// In a list of inputs, the name for all the built-in ones.
pub const INPUT_SET: &str = "hazard";
/// The most rows in one table.
pub const MAX_TABLE_ROWS: usize = 4096;
/// A table's first value is within this, so that every value in it is exact in 32-bit floats.
const LARGEST_FIRST: i32 = 1 << 20;

/// The rows that one value picks among. The value is rounded to 32 bits and then down to a whole
/// number, and one beyond an end of the table picks the row at that end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Table {
    /// The value that picks the first row.
    pub first: i32,
    /// How many there are. A table without rows adds nothing.
    pub rows: usize,
}

/// A formula with its tables.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Input {
    /// Unlike a weighted feature, it may have a value for each column: see [`Formulas::of_inputs`].
    pub feature: Feature,
    /// One, or one for each column.
    pub tables: Vec<Table>,
}

impl Input {
    /// The values that `feature` has on a board of this size, and so its tables.
    pub fn tables_of(feature: &Feature, size: Size) -> usize {
        if feature.parsed().tree.kind == Kind::Column { size.width() } else { 1 }
    }

    pub(super) fn check_all(inputs: &[Self], size: Size) -> Result<(), Error> {
        check_features(&inputs.iter().map(|input| input.feature.clone()).collect::<Vec<_>>(), size)?;
        inputs.iter().try_for_each(|input| input.check_tables(size))
    }

    fn check_tables(&self, size: Size) -> Result<(), Error> {
        let wanted = Self::tables_of(&self.feature, size);
        let is_too_far = |table: &Table| !(-LARGEST_FIRST..=LARGEST_FIRST).contains(&table.first);
        let problem = if self.tables.len() != wanted {
            format!("has {} tables, but its formula needs {wanted}", self.tables.len())
        } else if self.tables.iter().any(|table| table.rows > MAX_TABLE_ROWS) {
            format!("has a table of more than the limit of {MAX_TABLE_ROWS} rows")
        } else if self.tables.iter().any(is_too_far) {
            format!("has a table whose first value is beyond ±{LARGEST_FIRST}")
        } else {
            return Ok(());
        };
        Err(Error::Invalid(message!("the net's input {} {problem}; export the net again", self.feature.to_string())))
    }
}

/// Reads a comma-separated list of inputs: [`INPUT_SET`], built-in inputs, features of the board, and the
/// names that `formulas` defines. An entry after a minus sign is taken out again.
pub fn choose_inputs(list: &str, formulas: &[(String, String)], size: Size) -> Result<Vec<Feature>, Error> {
    let unhidden = BUILT_IN.iter().filter(|(name, ..)| !formulas.iter().any(|(own, _)| same(own, name)));
    let built_in = unhidden.map(|&(name, _, formula)| (name.to_owned(), formula.to_owned()));
    let formulas = Formulas::of_inputs(&built_in.chain(formulas.iter().cloned()).collect::<Vec<_>>())?;
    let set: Vec<&str> = BUILT_IN.iter().map(|&(name, ..)| name).collect();

    let mut entries = Vec::new();
    for entry in list.split(',').map(str::trim) {
        let name = entry.trim_start_matches('-');
        let sign = &entry[..entry.len() - name.len()];
        let names = if same(name, INPUT_SET) { &set[..] } else { &[name] };
        entries.extend(names.iter().map(|name| format!("{sign}{name}")));
    }
    let mut features = Vec::new();
    for term in formulas.terms(&entries.join(","), size)? {
        let [feature] = term.factors().collect::<Vec<_>>()[..] else {
            let fix = "a net combines its inputs itself, so list the two features";
            return Err(Error::Invalid(message!("the product {term} cannot be an input; {fix}")));
        };
        features.push(feature.clone());
    }
    check_features(&features, size)?;
    Ok(features)
}

fn check_features(features: &[Feature], size: Size) -> Result<(), Error> {
    Weights::new(features.iter().map(|feature| (feature.clone().into(), 0.0)))?.check_board(size)?;
    for feature in features {
        let problem = match feature.parsed() {
            definition if definition.reads_the_move() => "describes a move, and a net sees only the board after it",
            definition if definition.reads_the_stage() => "reads the level, and a net sees only the board",
            definition if definition.reads_a_versus_value() => {
                "is of the game guideline, and a net sees only the board"
            }
            _ => continue,
        };
        return Err(Error::Invalid(message!("{feature} {problem}; leave it out of the inputs")));
    }
    Ok(())
}
