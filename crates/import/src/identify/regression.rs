//! The few features that give a bot's scores exactly, though some scores may follow no rule.
//!
//! Each turn has a constant of its own, as a bot may add anything that all of a turn's options share.

use std::ops::Range;

use linesmith_play::Monitor;

use super::algebra::{Span, dot, median, select, subtract};
use super::table::Table;
use crate::error::{Error, go_on};

/// The most features that are taken on the way, and the most in a fit.
const MOST_TAKEN: usize = 48;
const MOST_FEATURES: usize = 30;
/// The times that rows are weighed anew by how well they are explained.
const MOST_ROUNDS: usize = 14;
const MOST_IDLE_ROUNDS: usize = 2;
/// A score is explained to within this share of its size, which allows for features' having 32-bit values here.
const PRECISION: f64 = 4e-7;
/// If the bot's own sum has no more bits, these are tried too.
const SINGLE_PRECISIONS: [f64; 2] = [3e-6, 2e-5];
/// Whatever its size, that is at most this share of how much a turn's scores differ. Rounded scores may be off by more.
const MOST_OF_THE_SPREAD: f64 = 1e-3;
const MOST_ROUNDING: f64 = 0.03;
/// A score of this many times the usual size is a mark, such as the largest number, and no sum.
const ABSURD: f64 = 1e9;
/// A feature that shows in no more than this many turns could explain anything there.
const TOO_FEW_TURNS: usize = 2;
/// A fit must explain this share of the scores.
const LEAST_EXPLAINED: f64 = 0.8;
/// An approximate fit has at most this many features, and each takes this share of the error that is left.
const MOST_APPROXIMATE: usize = 8;
const LEAST_GAIN: f64 = 0.05;

/// Some of the library's entries, each with its weight.
pub(super) type Sum = Vec<(usize, f64)>;

/// A table with each group's weighted mean taken off, and each row times the root of its weight.
pub(super) struct Centred {
    pub(super) columns: Vec<Vec<f64>>,
    pub(super) scores: Vec<f64>,
}

pub(super) struct Regression<'a> {
    table: &'a Table,
    /// The rows that share a constant.
    groups: Vec<Range<usize>>,
    /// How much a turn's scores usually differ.
    pub(super) spread: f64,
    /// How far a score of the usual size may be off.
    pub(super) tolerance: f64,
    usual_size: f64,
}

impl<'a> Regression<'a> {
    pub(super) fn new(table: &'a Table) -> Self {
        let groups = turns_of(table);
        let sizes = table.scores.iter().map(|score| score.abs()).filter(|&size| size > 0.0);
        let mut own = Self { table, groups, spread: 0.0, tolerance: 0.0, usual_size: median(sizes) };
        own.spread = median(own.errors(&Sum::new()).into_iter().map(f64::abs).filter(|&error| error > 0.0));
        own
    }

    /// The same with one constant for all the turns.
    pub(super) fn with_one_constant(&self) -> Self {
        Self { groups: std::iter::once(0..self.table.scores.len()).collect(), ..*self }
    }

    /// How far each score is from `sum` and its group's constant.
    pub(super) fn errors(&self, sum: &Sum) -> Vec<f64> {
        let mut errors = self.table.scores.clone();
        sum.iter().for_each(|&(entry, weight)| subtract(&mut errors, weight, &self.table.columns[entry]));
        for group in &self.groups {
            let sound = group.clone().filter(|&row| !self.is_absurd(row));
            let constant = median(sound.map(|row| errors[row]));
            errors[group.clone()].iter_mut().for_each(|error| *error -= constant);
        }
        errors
    }

    fn is_absurd(&self, row: usize) -> bool {
        self.table.scores[row].abs() > ABSURD * self.usual_size
    }

    /// Whether `sum` gives each score.
    pub(super) fn explained(&self, sum: &Sum) -> Vec<bool> {
        self.errors(sum).iter().enumerate().map(|(row, &error)| self.allows(row, error)).collect()
    }

    /// A large score has been rounded more.
    fn allows(&self, row: usize, error: f64) -> bool {
        let rounding = PRECISION * self.table.scores[row].abs();
        error.abs() <= self.tolerance.max(rounding.min(10.0 * self.tolerance))
    }

    pub(super) fn centred(&self, weights: &[f64]) -> Centred {
        let roots: Vec<f64> = weights.iter().map(|weight| weight.sqrt()).collect();
        let centre = |column: &Vec<f64>| {
            let mut centred = vec![0.0; column.len()];
            for group in &self.groups {
                let rows = || group.clone().filter(|&row| weights[row] > 0.0);
                // Measured from one of its own, a constant is exactly 0.
                let Some(first) = rows().next().map(|row| column[row]) else { continue };
                let sum: f64 = rows().map(|row| weights[row] * (column[row] - first)).sum();
                let mean = sum / weights[group.clone()].iter().sum::<f64>();
                rows().for_each(|row| centred[row] = (column[row] - first - mean) * roots[row]);
            }
            centred
        };
        Centred { columns: self.table.columns.iter().map(centre).collect(), scores: centre(&self.table.scores) }
    }

    /// A row's weight falls with the square of its error, from the point `scale`.
    fn weights(&self, errors: &[f64], scale: f64) -> Vec<f64> {
        let weight = |(row, error): (usize, &f64)| {
            if self.is_absurd(row) { 0.0 } else { (1.0 + (error / scale).powi(2)).recip() }
        };
        errors.iter().enumerate().map(weight).collect()
    }

    /// A few features that come near the scores.
    pub(super) fn approximate(&self) -> Sum {
        let data = self.centred(&self.weights(&self.errors(&Sum::new()), 5.0 * self.spread));
        fitted(&data, &select(&data.columns, &data.scores, MOST_APPROXIMATE, |_, gain| gain < LEAST_GAIN))
    }

    /// The features that give most scores exactly, if there are such. It sets the tolerance that they need.
    pub(super) fn exact(&mut self, monitor: &Monitor) -> Result<Option<Sum>, Error> {
        let shares = [PRECISION].into_iter().chain(SINGLE_PRECISIONS.into_iter().filter(|_| self.has_32_bits()));
        let mut tolerances: Vec<f64> =
            shares.map(|share| (share * self.usual_size).min(MOST_OF_THE_SPREAD * self.spread)).collect();
        let widest = tolerances[tolerances.len() - 1];
        tolerances.extend(self.rounding().filter(|&step| step > widest && step < MOST_ROUNDING * self.spread));
        let rough = self.robust(tolerances[0], monitor)?;
        let mut best = None;
        let mut most = (LEAST_EXPLAINED * self.table.scores.len() as f64) as usize;
        for tolerance in tolerances {
            go_on(monitor)?;
            self.tolerance = tolerance;
            let Some(sum) = self.fewest(self.explained(&rough)) else { continue };
            let count = self.explained(&sum).iter().filter(|&&is_explained| is_explained).count();
            if count > most {
                // A wider tolerance must explain clearly more.
                most = count + self.table.scores.len() / 100;
                best = Some((sum, tolerance));
            }
        }
        self.tolerance = best.as_ref().map_or(0.0, |&(_, tolerance)| tolerance);
        Ok(best.map(|(sum, _)| sum))
    }

    /// Whether nearly every score is a 32-bit float, or is written with no more digits than one has.
    fn has_32_bits(&self) -> bool {
        let is_single =
            |&&score: &&f64| f64::from(score as f32) == score || format!("{score:.8e}").parse() == Ok(score);
        10 * self.table.scores.iter().filter(is_single).count() > 9 * self.table.scores.len()
    }

    /// The step that every score is a multiple of, if it is a power of ten.
    fn rounding(&self) -> Option<f64> {
        let is_a_multiple = |score: f64, step: f64| ((score / step).round() - score / step).abs() < 1e-4;
        let mut steps = (0..8).map(|decimals| 10f64.powi(-decimals));
        steps.find(|&step| {
            self.table.scores.iter().all(|&score| is_a_multiple(score, step) || score.abs() > 1e12 * step)
        })
    }

    /// Many features, fitted again and again with less weight on the rows that they do not explain.
    fn robust(&self, tolerance: f64, monitor: &Monitor) -> Result<Sum, Error> {
        let mut sum = Sum::new();
        let mut scale = 10.0 * self.spread;
        let (mut least_error, mut idle_rounds) = (f64::INFINITY, 0);
        for _ in 0..MOST_ROUNDS {
            go_on(monitor)?;
            let data = self.centred(&self.weights(&self.errors(&sum), scale));
            let is_done = |left: &[f64], _| left.iter().all(|error| error.abs() < tolerance / 4.0);
            sum = fitted(&data, &select(&data.columns, &data.scores, MOST_TAKEN, is_done));
            let errors: Vec<f64> = self.errors(&sum).into_iter().map(f64::abs).collect();
            if scale <= tolerance || errors.iter().all(|&error| error <= tolerance) {
                break;
            }
            // Once a sum has the right features, its usual error falls fast. Otherwise it hardly does.
            let usual_error = median(errors);
            idle_rounds = if usual_error > 0.7 * least_error && usual_error > tolerance { idle_rounds + 1 } else { 0 };
            if idle_rounds == MOST_IDLE_ROUNDS {
                break;
            }
            least_error = least_error.min(usual_error);
            scale = usual_error.min(scale / 2.0).max(tolerance);
        }
        Ok(sum)
    }

    /// The fewest features that give the scores of the rows that are `kept`, or of all but those of a turn or two.
    pub(super) fn fewest(&self, mut kept: Vec<bool>) -> Option<Sum> {
        for _ in 0..MOST_TAKEN {
            if (kept.iter().filter(|&&is_kept| is_kept).count() as f64) < LEAST_EXPLAINED * kept.len() as f64 {
                return None;
            }
            let data = self.centred(&kept.iter().map(|&is_kept| f64::from(is_kept)).collect::<Vec<_>>());
            let is_close = |left: &[f64]| left.iter().enumerate().all(|(row, &error)| self.allows(row, error));
            let mut taken = select(&data.columns, &data.scores, 2 * MOST_TAKEN, |left, _| is_close(left));
            let without = |taken: &[usize], place: usize| {
                Span::of(
                    taken
                        .iter()
                        .enumerate()
                        .filter(|&(other, _)| other != place)
                        .map(|(_, &entry)| &data.columns[entry]),
                )
            };
            // Most of what was taken on the way has no weight left at the end.
            let has_an_effect = |&(entry, weight): &(usize, f64)| {
                data.columns[entry].iter().any(|value| (weight * value).abs() > self.tolerance / 10.0)
            };
            taken = fitted(&data, &taken).into_iter().filter(has_an_effect).map(|(entry, _)| entry).collect();
            if taken.is_empty() || taken.len() > MOST_TAKEN {
                return None;
            }
            for place in (0..taken.len()).rev() {
                if taken.len() > 1 && is_close(&without(&taken, place).project(&data.scores).1) {
                    taken.remove(place);
                }
            }
            let own_parts = (0..taken.len()).map(|place| without(&taken, place).project(&data.columns[taken[place]]).1);
            let rare: Vec<usize> = own_parts.flat_map(|part| self.rows_that_alone_show(&part)).collect();
            if rare.is_empty() {
                return (taken.len() <= MOST_FEATURES).then(|| fitted(&data, &taken));
            }
            rare.into_iter().for_each(|row| kept[row] = false);
        }
        None
    }

    /// If nearly all of `part` lies in a turn or two, the rows there in which it is large.
    fn rows_that_alone_show(&self, part: &[f64]) -> Vec<usize> {
        let with_its_share = |rows: Range<usize>| (dot(&part[rows.clone()], &part[rows.clone()]), rows);
        let mut turns: Vec<(f64, Range<usize>)> = turns_of(self.table).into_iter().map(with_its_share).collect();
        turns.sort_by(|a, b| b.0.total_cmp(&a.0));
        turns.truncate(TOO_FEW_TURNS);
        let whole = dot(part, part);
        if turns.iter().map(|turn| turn.0).sum::<f64>() < 0.9 * whole {
            return Vec::new();
        }
        let rows = || turns.iter().filter(|turn| turn.0 > 0.05 * whole).flat_map(|turn| turn.1.clone());
        let largest = rows().map(|row| part[row].abs()).fold(0.0, f64::max);
        rows().filter(|&row| part[row].abs() > largest / 2.0).collect()
    }
}

/// The rows of each turn.
fn turns_of(table: &Table) -> Vec<Range<usize>> {
    let mut end = 0;
    let rows = |turn: &[usize]| {
        end += turn.len();
        end - turn.len()..end
    };
    table.turns.chunk_by(|a, b| a == b).map(rows).collect()
}

fn fitted(data: &Centred, entries: &[usize]) -> Sum {
    let (weights, _) = Span::of(entries.iter().map(|&entry| &data.columns[entry])).solve(&data.scores);
    entries.iter().copied().zip(weights).collect()
}
