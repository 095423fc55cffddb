//! What lifts a placement above its rivals: a weighted sum's terms, or a net's inputs.

use linesmith_engine::{Backend, reader};
use linesmith_features::net::Net;
use linesmith_sim::{Board, Rules};

use super::explain::Explained;
use crate::Player;

/// Each term's or input's name, with how much it lifts the score of `own` above the mean of `options`, which has it.
pub(super) fn pulls(
    player: &Player,
    backend: Backend,
    board: &Board,
    own: &Explained,
    options: &[Explained],
) -> Vec<(String, f64)> {
    let listed: Vec<&Explained> = options.iter().filter(|option| option.is_in_the_running()).collect();
    if let Some(net) = player.net().filter(|_| listed.len() > 1) {
        return of_inputs(net, player.rules(), backend, board, own, &listed);
    }
    let mean = |term: usize| options.iter().map(|option| option.values[term]).sum::<f64>() / options.len() as f64;
    let terms = player.weights().iter().enumerate();
    terms.map(|(index, (term, weight))| (term.to_string(), weight * (own.values[index] - mean(index)))).collect()
}

/// An input's pull is what the hazard would gain if only that input were a rival's.
fn of_inputs(
    net: &Net,
    rules: &Rules,
    backend: Backend,
    board: &Board,
    own: &Explained,
    options: &[&Explained],
) -> Vec<(String, f64)> {
    let mut reader = reader(&net.inputs, rules.size(), backend);
    let mut rows_of = |option: &Explained| {
        let mut rows = Vec::new();
        reader.rows(&[board.suppose(option.placement, rules, true)], &mut rows);
        rows
    };
    let own = rows_of(own);
    let own_hazard = net.layers.hazard(&own);
    let rivals: Vec<Vec<u32>> = options.iter().copied().map(rows_of).collect();
    let mut pulls = Vec::new();
    let mut first = 0;
    for input in &net.inputs {
        let tables = first..first + input.tables.iter().filter(|table| table.rows > 0).count();
        first = tables.end;
        let gain = |rival: &Vec<u32>| {
            let mut mixed = own.clone();
            mixed[tables.clone()].copy_from_slice(&rival[tables.clone()]);
            f64::from(net.layers.hazard(&mixed) - own_hazard)
        };
        pulls.push((input.feature.to_string(), rivals.iter().map(gain).sum::<f64>() / rivals.len() as f64));
    }
    pulls
}
