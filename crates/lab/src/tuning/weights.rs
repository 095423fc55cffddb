//! Better values for a bot's own weights, within what is safe to change.

use linesmith_evolve::RunSettings;
use linesmith_features::{Sign, Weights};
use linesmith_import::Weight;
use linesmith_play::Player;
use linesmith_settings::words::same;
use linesmith_sim::Size;

use super::known_bot::KnownBot;
use super::prediction::Gain;
use super::training::{TuningLimits, on_its_training_board, train};
use crate::failure::Failure;
use crate::lab::Lab;
use crate::standing::Mean;

/// A weight that may have a second job keeps its sign, and at least this share of its size.
const LEAST_SHARE: f64 = 0.05;
/// A gain that cannot be measured on the bot's own board is measured on one of at most this many rows.
const MEASURABLE_ROWS: u32 = 10;
/// New weights are rounded to this many decimals in scientific notation.
const DECIMALS: usize = 3;

/// What became of one weight.
pub struct Change {
    pub old: Weight,
    pub new: f64,
    /// Why it was not trained, if so.
    pub kept_because: Option<&'static str>,
}

/// The bot with its new weights.
pub struct Tuned {
    /// With its old ones, unless the gain is significant.
    pub player: Player,
    pub changes: Vec<Change>,
    pub gain: Gain,
    /// The board that the gain is for, if the bot lasts too long on its own to measure.
    pub lower_board: Option<Size>,
}

/// A bot may mark a losing move by a huge height or a huge number of holes, and then relies on that being bad. No mark
/// can rely on a weight that rewards what is usually bad, so only such a one may change its sign.
fn may_have_a_second_job(weight: &Weight) -> bool {
    let is_a_reward = |feature: &linesmith_features::Feature| {
        feature.usual_sign() == Sign::Positive || feature.formula().contains("clear")
    };
    weight.value < 0.0 || weight.term.factors().any(is_a_reward)
}

fn reason_to_keep(weight: &Weight, bot: &KnownBot, given: &RunSettings) -> Option<&'static str> {
    if given.fix.iter().flatten().any(|name| same(name, &weight.term.to_string())) {
        Some("you fixed it")
    } else if bot.source.is_some() && weight.literals.is_empty() {
        Some("no one number in this file matches it")
    } else if !weight.twins.is_empty() {
        Some("its feature is not certain")
    } else {
        None
    }
}

fn is_whole(weight: &Weight, bot: &KnownBot) -> bool {
    match bot.source {
        Some(_) => weight.literals.iter().any(|literal| literal.is_whole),
        None => bot.identified.weights.iter().all(|weight| weight.value.fract() == 0.0),
    }
}

/// `given` with the constraints that keep the bot sound.
fn constraints(bot: &KnownBot, given: &RunSettings) -> RunSettings {
    let mut run = given.clone();
    for weight in &bot.identified.weights {
        let name = weight.term.to_string();
        let has_a_bound = given.bound.iter().flat_map(|bounds| &bounds.0).any(|(bound, _)| same(bound, &name));
        if reason_to_keep(weight, bot, given).is_some() {
            run.fix.get_or_insert_default().push(name);
            continue;
        }
        if may_have_a_second_job(weight) && !has_a_bound {
            let least = LEAST_SHARE * weight.value;
            let range = if least < 0.0 { [f64::NEG_INFINITY, least] } else { [least, f64::INFINITY] };
            run.bound.get_or_insert_default().0.push((name.clone(), range));
        }
        if is_whole(weight, bot) {
            run.whole.get_or_insert_default().push(name);
        }
    }
    // A weight that is fixed keeps the others' scale by itself.
    run.keep_length = Some(run.fix.is_none());
    run
}

/// `None` if no weight may change.
pub fn tune_weights(
    bot: &KnownBot,
    given: &RunSettings,
    limits: TuningLimits,
    lab: &Lab,
) -> Result<Option<Tuned>, Failure> {
    let (own, weights) = (&bot.identified.player, &bot.identified.weights);
    if weights.len() < 2 || weights.iter().all(|weight| reason_to_keep(weight, bot, given).is_some()) {
        return Ok(None);
    }
    Retraining { bot, given, limits, what: "your weights" }.of(own, (own, bot.predicted), lab).map(Some)
}

/// A training of a bot's weights, within what is safe to change.
pub struct Retraining<'a> {
    pub bot: &'a KnownBot,
    pub given: &'a RunSettings,
    pub limits: TuningLimits,
    /// What the progress calls it.
    pub what: &'a str,
}

impl Retraining<'_> {
    /// `start` has the bot's terms, and perhaps more after them. It has to beat `rival`, which comes with its mean.
    pub fn of(self, start: &Player, (rival, mean): (&Player, Mean), lab: &Lab) -> Result<Tuned, Failure> {
        let Self { bot, given, limits, what } = self;
        let (weights, predictor) = (&bot.identified.weights, limits.predictor(given.seed.unwrap_or_default()));
        let trainee = on_its_training_board(start, predictor.seed, lab)?;
        let champion = train(&trainee, &constraints(bot, given), limits, what, lab)?;
        let rounded = |(index, (term, new)): (usize, (_, f64))| {
            let short = format!("{new:.DECIMALS$e}").parse().unwrap_or(new);
            let is_a_bound = given.bound.iter().flat_map(|bounds| &bounds.0).any(|(_, ends)| ends.contains(&new));
            let is_the_old = weights.get(index).is_some_and(|old| old.value == new);
            (term, if is_the_old || new.fract() == 0.0 || is_a_bound { new } else { short })
        };
        let mut player = start.with_weights(Weights::new(champion.weights().iter().enumerate().map(rounded))?)?;

        let mut gain = Gain { before: mean, after: mean };
        let mut lower_board = None;
        if mean.known().is_some() {
            gain.after = predictor.mean_of(&player, lab)?;
        } else {
            let lower = trainee.lowered_to(MEASURABLE_ROWS)?;
            let [before, after] = [rival, &player].map(|one| predictor.mean_of(&lower.with_choices_of(one)?, lab));
            gain = Gain { before: before?, after: after? };
            lower_board = Some(lower.rules().size());
        }
        if !gain.is_significant() {
            (player, gain.after) = (rival.clone(), gain.before);
        }
        let change = |((_, new), old): ((_, f64), &Weight)| Change {
            old: old.clone(),
            new,
            kept_because: reason_to_keep(old, bot, given),
        };
        let changes = player.weights().iter().zip(weights).map(change).collect();
        Ok(Tuned { player, changes, gain, lower_board })
    }
}

impl Change {
    /// What each of its numbers in the source becomes.
    pub fn literals(&self) -> impl Iterator<Item = (&linesmith_import::Literal, f64)> {
        let flips = self.old.value.signum() * self.new.signum();
        self.old.literals.iter().map(move |literal| match self.new == self.old.value {
            true => (literal, literal.value),
            false => (literal, self.new.abs() * literal.value.signum() * flips + 0.0),
        })
    }
}
