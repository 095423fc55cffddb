//! What a candidate would be worth beside a player's terms, or in place of one, by one step of Newton's method.

use std::sync::Arc;

use linesmith_engine::{Vector, meter};
use linesmith_play::Error;
use rayon::prelude::*;

use crate::algebra::{dot, inverse, plus, times};
use crate::candidate::Candidate;
use crate::fit::{Fit, Sample};
use crate::loss::products;
use crate::positions::{Position, Shard, shards};

/// A placement is screened on if the player gives it this chance, or if its regret is under that. The others add next
/// to nothing to one step.
const LEAST_CHANCE: f32 = 0.01;
const MOST_REGRET: f32 = 0.4;
/// What is new in a candidate counts as at least this share of its variance. Less could be rounding.
const LEAST_NOVELTY: f64 = 1e-3;
/// The candidates that are compiled together, and so share the loading of each board.
const BATCH: usize = 24;

/// What is needed of the player on one shard.
struct Prepared {
    chances: Vec<Vector>,
    /// The slope of the loss by each score, and then for each term its deviations times the placements' masses.
    factors: Vec<Vec<Vector>>,
}

/// The placements that matter to one fit.
pub(crate) struct Screen {
    shards: Vec<Shard>,
    prepared: Vec<Prepared>,
    /// The inverse of the curvature.
    inverse: Vec<Vec<f64>>,
    slope: Vec<f64>,
    /// The best weights on these positions.
    weights: Vec<f64>,
}

/// What one step says of a candidate.
pub(crate) struct Prospect {
    /// The loss that it saves beside the terms.
    pub(crate) gain: f64,
    /// For each term, the loss that dropping it would then cost.
    pub(crate) drops: Vec<f64>,
    /// The weights with the candidate's last.
    weights: Vec<f64>,
    /// The terms' weights that come nearest to the candidate, and the curvature that is left of it.
    shadow: Vec<f64>,
    own_curvature: f64,
}

/// The positions of `sample` with only the placements that matter to `fit`.
pub(crate) fn contested(sample: &Sample, fit: &Fit) -> Vec<Position> {
    let of_shards = sample.each_shard(&fit.members, &fit.weights, |shard, _, choices| {
        let position = |(group, lane): (_, usize)| {
            let matters =
                |row: usize| choices.chances[row].0[lane] > LEAST_CHANCE || shard.regrets[row].0[lane] < MOST_REGRET;
            shard.position(group, lane, matters)
        };
        shard.lanes().map(position).filter(|position| position.placements.len() > 1).collect::<Vec<_>>()
    });
    of_shards.into_iter().flatten().collect()
}

impl Screen {
    /// `positions` are some of the [`contested`] ones.
    pub(crate) fn new(positions: Vec<Position>, whole: &Sample, fit: &Fit) -> Result<Self, Error> {
        let shards = shards(positions);
        let sample = Sample { shards: &shards, ..*whole };
        let members = sample.members(&fit.members.iter().map(|member| member.candidate.clone()).collect::<Vec<_>>());
        let prepared = sample.each_shard(&members, &fit.weights, |shard, values, choices| {
            let masses = choices.masses(shard);
            let mut factors = vec![choices.slopes.clone()];
            for values in values {
                let mut own = masses.clone();
                choices.deviations(shard, values, |row, deviation| own[row] = own[row] * deviation);
                factors.push(own);
            }
            Prepared { chances: choices.chances, factors }
        });
        let derivatives = sample.derivatives(&members, &fit.weights)?;
        let inverse = inverse(&derivatives.curvature);
        let weights = plus(&fit.weights, -1.0, &times(&inverse, &derivatives.slope));
        Ok(Self { shards, prepared, inverse, slope: derivatives.slope, weights })
    }

    pub(crate) fn prospects(&self, candidates: &[Arc<Candidate>], sample: &Sample) -> Result<Vec<Prospect>, Error> {
        let of_batch = |batch: &[Arc<Candidate>]| {
            sample.monitor.report(0)?;
            let terms: Vec<_> = batch.iter().map(|candidate| candidate.term.clone()).collect();
            let mut meter = meter(&terms, sample.game.rules(), sample.game.afterstate_rules(), sample.backend);
            let mut sums = vec![vec![Vector::ZERO; self.slope.len() + 2]; batch.len()];
            let mut values = Vec::new();
            sample.backend.enabled(
                #[inline(always)]
                || {
                    for (shard, prepared) in self.shards.iter().zip(&self.prepared) {
                        shard.measure(&mut *meter, &mut values);
                        for (sums, values) in sums.iter_mut().zip(values.chunks(shard.moves.len())) {
                            prepared.add(shard, values, sums);
                        }
                    }
                },
            );
            Ok(sums.iter().map(|sums| self.prospect(sums)).collect::<Vec<_>>())
        };
        let at_once = candidates.len().div_ceil(rayon::current_num_threads()).clamp(1, BATCH);
        let batches: Result<Vec<_>, Error> = candidates.par_chunks(at_once).with_max_len(1).map(of_batch).collect();
        Ok(batches?.into_iter().flatten().collect())
    }

    /// `sums` are the candidate's curvature, its slope, and what it shares with each term.
    fn prospect(&self, sums: &[Vector]) -> Prospect {
        let mut sums: Vec<f64> = sums.iter().map(|sum| sum.total()).collect();
        // The square of a high power overflows. Such a candidate counts as a constant.
        if !sums.iter().all(|sum| sum.is_finite()) {
            sums.fill(0.0);
        }
        let shadow = times(&self.inverse, &sums[2..]);
        let own_curvature =
            (sums[0] - dot(&shadow, &sums[2..])).max(0.0) + LEAST_NOVELTY * sums[0].abs() + f64::MIN_POSITIVE;
        let slope = if sums[0] > 0.0 { sums[1] - dot(&shadow, &self.slope) } else { 0.0 };
        let weight = -slope / own_curvature;
        let mut weights = plus(&self.weights, -weight, &shadow);
        let variance = |term: usize| self.inverse[term][term] + shadow[term] * shadow[term] / own_curvature;
        let drop =
            |term: usize| if variance(term) > 0.0 { weights[term] * weights[term] / variance(term) / 2.0 } else { 0.0 };
        let drops = (0..weights.len()).map(drop).collect();
        weights.push(weight);
        Prospect { gain: -slope * weight / 2.0, drops, weights, shadow, own_curvature }
    }

    /// The weights to fit from, with the candidate's last and without the term that it `replaces`.
    pub(crate) fn weights(&self, prospect: &Prospect, replaces: Option<usize>) -> Vec<f64> {
        let Some(term) = replaces else { return prospect.weights.clone() };
        let share = prospect.shadow[term] / prospect.own_curvature;
        let mut column = plus(&self.inverse[term], share, &prospect.shadow);
        column.push(-share);
        without(&prospect.weights, term, &column)
    }
}

/// The best weights without one term, given its column of the curvature's inverse.
pub(crate) fn without(weights: &[f64], term: usize, column: &[f64]) -> Vec<f64> {
    let factor = if column[term] > 0.0 { -weights[term] / column[term] } else { 0.0 };
    let mut weights = plus(weights, factor, column);
    weights.remove(term);
    weights
}

impl Prepared {
    #[inline(always)]
    fn add(&self, shard: &Shard, values: &[Vector], sums: &mut [Vector]) {
        for group in &shard.groups {
            let (mut mean, mut square) = (Vector::ZERO, Vector::ZERO);
            for (&chance, &value) in self.chances[group.rows.clone()].iter().zip(&values[group.rows.clone()]) {
                mean += chance * value;
                square += chance * value * value;
            }
            sums[0] += group.weights * (square - mean * mean);
        }
        for (sum, factors) in sums[1..].iter_mut().zip(&self.factors) {
            *sum += products(factors, values);
        }
    }
}
