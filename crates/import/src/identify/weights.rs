//! A bot's sum as a player's weights, each with its numbers in the source.

use linesmith_features::{Term, Weights};

use super::library::Library;
use super::spelling::Spelling;
use crate::error::Error;
use crate::source::Literal;

/// One of a bot's weights.
#[derive(Debug, Clone, PartialEq)]
pub struct Weight {
    /// What it multiplies.
    pub term: Term,
    /// Its value, for a player that takes the greatest sum.
    pub value: f64,
    /// Where it stands in the source. It may do so several times, with either sign.
    pub literals: Vec<Literal>,
    /// Other features that have the same values throughout the log.
    pub twins: Vec<String>,
}

/// The weights, and whether their features read the board with its full rows still there. `keeps_rows` says that the
/// search does not remove those in any case, and `may_keep_rows` that it may be said not to.
pub(super) fn weights_of(
    spelling: &Spelling,
    library: &Library,
    keeps_rows: bool,
    may_keep_rows: bool,
) -> Result<(Vec<Weight>, bool), Error> {
    let of_the_board = || spelling.parts.iter().filter(|part| library.entries[part.entry].is_of_the_board);
    let is_all_uncleared =
        of_the_board().next().is_some() && of_the_board().all(|part| library.is_uncleared(part.entry));
    // A feature of the move may read the board too, and would then change its meaning.
    let reads_the_cleared_board = |entry: usize| {
        !library.entries[entry].is_of_the_board && library.entries[entry].term.definition().contains("before(")
    };
    let keeps_rows = keeps_rows
        || (may_keep_rows
            && is_all_uncleared
            && !spelling.parts.iter().any(|part| reads_the_cleared_board(part.entry)));
    let term_of = |entry: usize| &library.entries[if keeps_rows { library.rank(entry) } else { entry }].term;

    let mut weights = Vec::new();
    for (place, part) in spelling.parts.iter().enumerate() {
        if spelling.finding.shares[place].is_some() {
            continue;
        }
        let sharing = spelling.finding.shares.iter().zip(&spelling.parts).filter_map(|(share, other)| {
            share.filter(|&(owner, _)| owner == place).map(|(_, multiple)| (term_of(other.entry), multiple))
        });
        let term = joined(
            [(term_of(part.entry), spelling.finding.multiples[place])].into_iter().chain(sharing).collect(),
            library,
        )?;
        let literals = spelling.finding.literals[place].clone();
        let value = literals
            .first()
            .map_or_else(|| shortest(part.weight, part.doubt / 10.0), |own| own.size().copysign(part.weight));
        let mut twins: Vec<usize> = part.twins.iter().map(|&twin| library.rank(twin)).collect();
        twins.sort_unstable();
        twins.dedup();
        twins.retain(|&twin| twin != library.rank(part.entry));
        let twins = twins.into_iter().map(|twin| library.entries[twin].term.to_string()).collect();
        weights.push(Weight { term, value, literals, twins });
    }
    weights.sort_by_key(|weight| weight.literals.first().map_or(usize::MAX, Literal::start));
    Ok((weights, keeps_rows))
}

/// One feature for all that one number multiplies: these multiples of these features, the first of which is positive.
fn joined(parts: Vec<(&Term, f64)>, library: &Library) -> Result<Term, Error> {
    if let [(term, 1.0)] = parts[..] {
        return Ok(term.clone());
    }
    let summand = |&(term, multiple): &(&Term, f64)| {
        let (size, divisor) = (multiple.abs(), shortest(multiple.abs().recip(), 1e-9));
        let product = match size {
            1.0 => term.to_string(),
            _ if divisor.fract() == 0.0 || size.to_string().len() > divisor.to_string().len() => {
                format!("{term} / {divisor}")
            }
            _ => format!("{size} * {term}"),
        };
        format!(" {} {product}", if multiple < 0.0 { '-' } else { '+' })
    };
    let name = format!("{:.45}_{}", parts[0].0.to_string(), if parts.len() > 1 { "and_others" } else { "scaled" });
    let formula = parts.iter().map(summand).collect::<String>().trim_start_matches(" + ").to_owned();
    Ok(library.formulas.under(&[(name.clone(), formula)])?.term(&name)?)
}

/// The number with the fewest digits that is within `doubt` of `value`.
fn shortest(value: f64, doubt: f64) -> f64 {
    let rounded = (0..16).filter_map(|decimals| format!("{value:.decimals$e}").parse::<f64>().ok());
    rounded.into_iter().find(|rounded| (rounded - value).abs() <= doubt).unwrap_or(value)
}

pub(super) fn as_weights(weights: &[Weight], sign: f64) -> Result<Weights, Error> {
    Ok(Weights::new(weights.iter().map(|weight| (weight.term.clone(), sign * weight.value)))?)
}
