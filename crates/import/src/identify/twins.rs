//! Which of a feature's twins matter.
//!
//! Two features may be the same in every logged option because they hardly ever differ, or only because the options are
//! few. The log's other turns tell which.

use linesmith_play::Monitor;

use super::library::Library;
use super::spelling::Part;
use super::table::spread_out;
use crate::error::{Error, go_on};
use crate::log::{Log, Turn};

const TURNS: usize = 500;
/// A twin matters if it ranks the placements otherwise in more than this share of them.
const MATTERS: f64 = 0.02;

pub(super) fn keep_those_that_matter(
    parts: &mut [Part],
    log: &Log,
    library: &Library,
    monitor: &Monitor,
) -> Result<(), Error> {
    let known: Vec<&Turn> = log.turns.iter().filter(|turn| turn.piece().is_some()).collect();
    let mut differences: Vec<Vec<usize>> = parts.iter().map(|part| vec![0; part.twins.len()]).collect();
    let mut measurer = library.measurer(log.size, true)?;
    for turn in spread_out(&known, TURNS) {
        go_on(monitor)?;
        let drops = turn.board.drops(turn.played[0].shape().piece(), log.size);
        let inside: Vec<_> = drops.filter(|drop| drop.row() + drop.shape().height() < log.size.height()).collect();
        let values = measurer.term_values(&turn.board, &inside);
        for (part, counts) in parts.iter().zip(&mut differences) {
            for (&twin, count) in part.twins.iter().zip(counts) {
                let gap = |own: &Vec<f64>| own[twin] - own[part.entry];
                *count += usize::from(values.iter().any(|own| (gap(own) - gap(&values[0])).abs() > 1e-3));
            }
        }
    }
    for (part, counts) in parts.iter_mut().zip(differences) {
        let mut counts = counts.into_iter();
        part.twins.retain(|_| counts.next().unwrap_or(0) as f64 > MATTERS * TURNS.min(known.len()) as f64);
    }
    Ok(())
}
