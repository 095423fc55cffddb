//! Better values for a bot's own weights, within what is safe to change.

use linesmith_evolve::RunSettings;
use linesmith_features::{Sign, Weights};
use linesmith_import::Weight;
use linesmith_play::Player;
use linesmith_settings::words::same;
use linesmith_sim::Size;

use super::known_bot::KnownBot;
use super::prediction::{Gain, predict};
use super::training::{TuningLimits, lowered, on_its_training_board, train};
use crate::failure::Failure;
use crate::lab::Lab;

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
    let (start, weights) = (&bot.identified.player, &bot.identified.weights);
    let (seed, is_timed) = (given.seed.unwrap_or_default(), limits.seconds.is_some());
    if weights.len() < 2 || weights.iter().all(|weight| reason_to_keep(weight, bot, given).is_some()) {
        return Ok(None);
    }
    let trainee = on_its_training_board(start, seed, lab)?;
    let champion = train(&trainee, &constraints(bot, given), limits, "your weights", lab)?;
    let rounded = |((term, new), old): ((_, f64), &Weight)| {
        let short = format!("{new:.DECIMALS$e}").parse().unwrap_or(new);
        let is_a_bound = given.bound.iter().flat_map(|bounds| &bounds.0).any(|(_, ends)| ends.contains(&new));
        (term, if new == old.value || new.fract() == 0.0 || is_a_bound { new } else { short })
    };
    let mut player = start.with_weights(Weights::new(champion.weights().iter().zip(weights).map(rounded))?)?;

    let mut gain = Gain { before: bot.predicted, after: bot.predicted };
    let mut lower_board = None;
    if bot.predicted.known().is_some() {
        gain.after = predict(&player, seed, is_timed, lab)?;
    } else {
        let lower = lowered(&trainee, MEASURABLE_ROWS)?;
        gain = Gain {
            before: predict(&lower, seed, is_timed, lab)?,
            after: predict(&lower.with_choices_of(&player)?, seed, is_timed, lab)?,
        };
        lower_board = Some(lower.rules().size());
    }
    if !gain.is_significant() {
        (player, gain.after) = (start.clone(), gain.before);
    }
    let change = |((_, new), old): ((_, f64), &Weight)| Change {
        old: old.clone(),
        new,
        kept_because: reason_to_keep(old, bot, given),
    };
    let changes = player.weights().iter().zip(weights).map(change).collect();
    Ok(Some(Tuned { player, changes, gain, lower_board }))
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
