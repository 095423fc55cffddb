//! The one feature that would help a bot most, with new weights for its own.

use linesmith_codegen::AddedFeature;
use linesmith_discover::{MOST_TERMS, sentence_for, shipped_teacher};
use linesmith_evolve::optimizer::{Kind, OptimizerSettings};
use linesmith_evolve::{DiscoverSettings, Experiment, Picking, RunSettings};
use linesmith_features::{Term, Weights};

use super::drop_in::grid_of;
use super::known_bot::KnownBot;
use super::training::{TuningLimits, champion_of};
use super::weights::{Retraining, Tuned};
use crate::failure::Failure;
use crate::lab::Lab;

/// The share of the time that goes to finding the feature. The rest is for the weights.
const SHARE_OF_THE_SEARCH: f64 = 0.55;
/// One feature needs fewer positions than a whole player.
const POSITIONS: usize = 8000;
/// Where no teacher ships for the bot's board, the search is on at most this many rows. One is soon trained there.
const MOST_ROWS: u32 = 10;

/// A feature, and the bot as it plays with that.
pub struct Addition {
    pub function: AddedFeature,
    pub tuned: Tuned,
}

/// `None` if no function can be written for the bot's grid, or none is found that clearly helps the `tuned` bot.
pub fn addition(
    bot: &KnownBot,
    tuned: &Tuned,
    given: &RunSettings,
    limits: TuningLimits,
    lab: &Lab,
) -> Result<Option<Addition>, Failure> {
    let own = &tuned.player;
    let Some(grid) = grid_of(bot).filter(|_| own.weights().terms().len() < MOST_TERMS) else { return Ok(None) };
    let greedy = own.greedy()?;
    let lower = greedy.lowered_to(MOST_ROWS).ok().filter(|_| shipped_teacher(greedy.rules()).is_none());
    let search = Experiment::builder()
        .from_player(&lower.unwrap_or(greedy))
        .with(&OptimizerSettings::default().optimizer(Kind::Discover))
        .with(&DiscoverSettings::default().add(1).board_only(true).positions(POSITIONS))
        .with(&RunSettings::default().seed(given.seed.unwrap_or_default()));
    let found =
        champion_of(search, limits.share(SHARE_OF_THE_SEARCH), Some(Picking::Rounds(0)), "one more feature", lab)?;
    let Some((term, start)) = found.and_then(|found| at_the_bots_scale(found.weights(), tuned)) else {
        return Ok(None);
    };

    let retraining = Retraining {
        bot,
        given,
        limits: limits.share(1.0 - SHARE_OF_THE_SEARCH),
        what: "the weights with that feature",
    };
    let mean = if tuned.lower_board.is_some() { bot.predicted } else { tuned.gain.after };
    let tuned = retraining.of(&own.with_weights(start)?, (own, mean), lab)?;
    let sign = if bot.identified.takes_the_least { -1.0 } else { 1.0 };
    let function = |weight: f64| AddedFeature {
        grid,
        size: own.rules().size(),
        meaning: sentence_for(&term),
        term: term.clone(),
        weight: sign * weight,
    };
    Ok(tuned.player.weights().get(&term).map(function).map(|function| Addition { function, tuned }))
}

/// The new term of `found`, and weights to start at: the bot's terms in their order, and then that one.
fn at_the_bots_scale(found: &Weights, tuned: &Tuned) -> Option<(Term, Weights)> {
    let own = tuned.player.weights();
    let (term, weight) = found.iter().find(|(term, _)| own.get(term).is_none())?;
    let ratios = own.iter().filter_map(|(term, weight)| Some(weight / found.get(&term)?));
    let mut ratios: Vec<f64> = ratios.filter(|ratio| ratio.is_normal() && *ratio > 0.0).collect();
    ratios.sort_by(f64::total_cmp);
    let scale = *ratios.get(ratios.len() / 2)?;
    let start = own.iter().zip(&tuned.changes).map(|((term, old), change)| {
        let fitted = found.get(&term).filter(|_| change.kept_because.is_none());
        (term, fitted.map_or(old, |fitted| scale * fitted))
    });
    Some((term.clone(), Weights::new(start.chain([(term, scale * weight)])).ok()?))
}
