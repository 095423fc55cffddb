//! The net that a run starts at: a blank one, or a trained one with other inputs or on another board.

use linesmith_engine::tables_for;
use linesmith_features::net::{Input, Layers, Net, Shortlist, Table, fixed};
use linesmith_features::{Error, Feature};
use linesmith_settings::{Code, Diagnostic};
use linesmith_sim::{Size, Stream};

use crate::settings::HazardValues;
use crate::shrinking::allow_for_a_lower_top;

/// The input whose table makes a blank net's hazard the mean height less the board's.
pub const STARTING_INPUT: &str = "stack_size";
/// The spread of a unit's sum in a blank net, and the bound on each of its output's weights.
const SUM_SPREAD: f64 = 0.5;
const MOST_OUTPUT_WEIGHT: f64 = 0.1;

/// A net of zeros with these inputs, and a note on each whose tables may lack a row for some of its values.
pub fn empty_net(features: &[Feature], size: Size, settings: &HazardValues) -> Result<(Net, Vec<Diagnostic>), Error> {
    let mut notes = Vec::new();
    let mut inputs = Vec::new();
    for feature in features {
        let (tables, is_exact) = tables_for(feature, size);
        let largest = tables.iter().map(|table| table.rows).max().unwrap_or(0);
        if largest == 0 {
            let problem = format!("the input {feature} is the same on every board, so it tells the net nothing");
            notes.push(Diagnostic::warning(Code::OddFormula, problem));
        } else if !is_exact {
            let problem = format!(
                "the input {feature} may not be a small whole number, so it is rounded down and kept within 0 and {}",
                largest - 1
            );
            let fix = "scale it to suit, or bound a whole one with min and max";
            notes.push(Diagnostic::warning(Code::OddFormula, problem).fixed_by(fix));
        }
        inputs.push(Input { feature: feature.clone(), tables });
    }
    let rows = inputs.iter().flat_map(|input| &input.tables).map(|table| table.rows).sum();
    let layers = Layers::zeros(rows, settings.units, settings.hidden)?;
    let shortlist = Shortlist { most: settings.shortlist, margin: settings.margin };
    Ok((Net { size, inputs, layers, shortlist }, notes))
}

/// Gives an empty net small random numbers, and its first input, which is [`STARTING_INPUT`], a slope.
pub fn randomize(net: &mut Net, stream: &mut Stream) {
    let layers = &mut net.layers;
    let mut within = |most: f64, one: i32| ((2.0 * stream.unit() - 1.0) * most * f64::from(one)).round();
    // A uniform number's variance is a third of its bound's square.
    let tables: usize = net.inputs.iter().map(|input| input.tables.len()).sum();
    let most_entry = SUM_SPREAD * (3.0 / tables as f64).sqrt();
    for row in 0..layers.rows() {
        for unit in 1..layers.units() {
            layers.set_entry(row, unit, within(most_entry, fixed::ENTRY_ONE) as i16);
        }
    }
    // He and others (2015): this keeps the variance through a layer of rectifiers.
    let most_weight = (6.0 / layers.units() as f64).sqrt();
    for hidden in 0..layers.hidden() {
        for unit in 0..layers.units() {
            layers.set_hidden_weight(hidden, unit, within(most_weight, fixed::HIDDEN_WEIGHT_ONE) as i16);
        }
        layers.output_weights[hidden] = within(MOST_OUTPUT_WEIGHT, fixed::HIDDEN_ONE) as i32;
    }

    let rows = net.inputs[0].tables[0].rows;
    let height = net.size.height() as i32;
    for row in 0..rows {
        layers.set_entry(row, 0, (row as i32 * height * fixed::ENTRY_ONE / rows as i32) as i16);
    }
    layers.output_bias = -height * fixed::OUTPUT_ONE;
}

/// Gives an empty net the numbers of `trained`, which has its width and its sizes of layers. An input that
/// `trained` lacks stays zero, so the two play alike unless one of `trained`'s own is left out.
pub fn inherit(net: &mut Net, trained: &Net) {
    let own = std::mem::take(&mut net.layers.entries);
    net.layers = trained.layers.clone();
    net.layers.entries = own;
    let theirs = placed_tables(trained);
    for (input, first_row, table) in placed_tables(net) {
        let Some(&(_, their_row, other)) = theirs.iter().find(|(theirs, _, other)| *theirs == input && other.rows > 0)
        else {
            continue;
        };
        for row in 0..table.rows {
            let place = (table.first + row as i32 - other.first).clamp(0, other.rows as i32 - 1) as usize;
            net.layers.set_row(first_row + row, &trained.layers.row(their_row + place).collect::<Vec<_>>());
        }
    }
    allow_for_a_lower_top(net, trained.size);
}

/// Each table with its input and column, and its first row among all the tables.
fn placed_tables(net: &Net) -> Vec<((Feature, usize), usize, Table)> {
    let mut placed = Vec::new();
    let mut first_row = 0;
    for input in &net.inputs {
        for (x, &table) in input.tables.iter().enumerate() {
            placed.push(((input.feature.clone(), x), first_row, table));
            first_row += table.rows;
        }
    }
    placed
}
