//! Terms with the weights that bring them nearest to the teacher on some positions.

use std::sync::Arc;

use linesmith_engine::{Backend, Vector, meter};
use linesmith_play::{Error, Monitor, Player};
use rayon::prelude::*;

use crate::algebra::{dot, inverse, plus, symmetric_times, times};
use crate::candidate::Candidate;
use crate::loss::{Choices, Derivatives};
use crate::positions::Shard;

const MOST_STEPS: usize = 50;
/// Newton's method stops once a step would save less than this share of the loss.
const TOLERANCE: f64 = 2e-4;
/// The most that a step may change the scores of the likely placements, as a standard deviation.
const LONGEST_STEP: f64 = 1.5;
/// About the standard deviation of a fitted player's scores over all the placements of a piece.
const USUAL_SPREAD: f64 = 6.0;

/// Positions, and what is needed to compute terms on them.
#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    pub(crate) shards: &'a [Shard],
    /// A player of the game that they are from.
    pub(crate) game: &'a Player,
    pub(crate) backend: Backend,
    pub(crate) monitor: &'a Monitor,
}

/// A term with its values on each shard.
#[derive(Clone)]
pub(crate) struct Member {
    pub(crate) candidate: Arc<Candidate>,
    values: Arc<Vec<Vec<Vector>>>,
}

#[derive(Clone)]
pub(crate) struct Fit {
    pub(crate) members: Vec<Member>,
    pub(crate) weights: Vec<f64>,
    /// At those weights.
    pub(crate) derivatives: Derivatives,
}

impl Fit {
    /// Its loss, but never so little that a share of it would mean nothing.
    pub(crate) fn loss(&self) -> f64 {
        if self.derivatives.loss.is_nan() { f64::INFINITY } else { self.derivatives.loss.max(1e-9) }
    }
}

fn values_on(members: &[Member], shard: usize) -> Vec<&[Vector]> {
    members.iter().map(|member| &member.values[shard][..]).collect()
}

impl Sample<'_> {
    pub(crate) fn members(&self, candidates: &[Arc<Candidate>]) -> Vec<Member> {
        let terms: Vec<_> = candidates.iter().map(|candidate| candidate.term.clone()).collect();
        let of_shards = |shards: &[Shard]| {
            let mut meter = meter(&terms, self.game.rules(), self.game.afterstate_rules(), self.backend);
            let mut values = Vec::new();
            let mut of_shard = |shard: &Shard| {
                shard.measure(&mut *meter, &mut values);
                values.chunks(shard.moves.len()).map(<[Vector]>::to_vec).collect::<Vec<_>>().into_iter()
            };
            shards.iter().map(&mut of_shard).collect::<Vec<_>>()
        };
        let at_once = self.shards.len().div_ceil(2 * rayon::current_num_threads()).max(1);
        let mut all: Vec<_> = self.shards.par_chunks(at_once).flat_map_iter(of_shards).collect();
        let member = |candidate: &Arc<Candidate>| Member {
            candidate: candidate.clone(),
            values: Arc::new(all.iter_mut().filter_map(Iterator::next).collect()),
        };
        candidates.iter().map(member).collect()
    }

    /// What `work` makes of the choices on each shard.
    pub(crate) fn each_shard<T: Send>(
        &self,
        members: &[Member],
        weights: &[f64],
        work: impl Fn(&Shard, &[&[Vector]], Choices) -> T + Sync,
    ) -> Vec<T> {
        let of_shard = |(index, shard)| {
            let values = values_on(members, index);
            self.backend.enabled(
                #[inline(always)]
                || work(shard, &values, Choices::of(shard, &values, weights)),
            )
        };
        self.shards.par_iter().enumerate().map(of_shard).collect()
    }

    pub(crate) fn derivatives(&self, members: &[Member], weights: &[f64]) -> Result<Derivatives, Error> {
        self.monitor.report(0)?;
        let of_shards = self.each_shard(
            members,
            weights,
            #[inline(always)]
            |shard, values, choices| choices.derivatives(shard, values),
        );
        Ok(of_shards.into_iter().fold(Derivatives::zero(members.len()), Derivatives::joined))
    }

    /// A user's weights, which may have any scale, at one that fitting can start from.
    pub(crate) fn rescaled(&self, members: &[Member], weights: &[f64]) -> Result<Vec<f64>, Error> {
        let largest = weights.iter().fold(f64::MIN_POSITIVE, |largest, weight| largest.max(weight.abs()));
        let weights: Vec<f64> = weights.iter().map(|weight| weight / largest).collect();
        let by_chance = self.derivatives(members, &vec![0.0; weights.len()])?;
        let spread = dot(&weights, &symmetric_times(&by_chance.curvature, &weights)).sqrt();
        Ok(weights.iter().map(|weight| if spread > 0.0 { weight * USUAL_SPREAD / spread } else { 0.0 }).collect())
    }

    /// Newton's method from `weights`.
    pub(crate) fn fit(&self, members: Vec<Member>, mut weights: Vec<f64>) -> Result<Fit, Error> {
        let mut derivatives = self.derivatives(&members, &weights)?;
        // A step that was worked out from a nearly flat curvature may overflow the scores.
        if !derivatives.loss.is_finite() {
            weights.fill(0.0);
            derivatives = self.derivatives(&members, &weights)?;
        }
        let mut share: f64 = 1.0;
        for _ in 0..MOST_STEPS {
            let step = times(&inverse(&derivatives.curvature), &derivatives.slope);
            let length = dot(&step, &derivatives.slope).max(0.0).sqrt();
            let taken = share.min(LONGEST_STEP / length);
            if taken * length * length / 2.0 <= TOLERANCE * derivatives.loss {
                break;
            }
            let next = plus(&weights, -taken, &step);
            let there = self.derivatives(&members, &next)?;
            if there.loss < derivatives.loss {
                // The slopes at both ends of the step show how long it should have been.
                let left = dot(&step, &there.slope) / (length * length);
                share = (taken / (1.0 - left.min(0.5))).clamp(0.3, 2.0);
                (weights, derivatives) = (next, there);
            } else {
                share = taken / 3.0;
            }
        }
        Ok(Fit { members, weights, derivatives })
    }
}
