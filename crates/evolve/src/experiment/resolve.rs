//! From merged settings to an [`Experiment`]: everything is checked, and the defaults are filled in.

use linesmith_features::Weights;
use linesmith_formats::Keys;
use linesmith_play::{Judge, Method, Player};
use linesmith_settings::{Idle, SettingError, Settings};
use linesmith_sim::{Aim, Moves};

use super::constraints::Constraints;
use super::discovery;
use super::idle;
use super::low_boards::LowBoards;
use super::merge::Merged;
use super::net;
use super::opponent;
use super::resolved::{Experiment, Notes};
use super::settings::{Limits, Scoring, ScoringSettings};
use super::start::{self, Origin};
use super::upgrade::upgrade;
use crate::error::ExperimentError;
use crate::optimizer::{FEW_WEIGHTS, Kind};

/// The defaults that depend on other settings. The rest stand with their declarations.
const GAMES_FOR_POINTS: u64 = 16;
/// One lost game costs much of a score on the NES, and fewer games would leave the vectors half empty.
const GAMES_BY_TAPS: u64 = 48;
/// Attack varies little over a thousand pieces.
const GAMES_FOR_ATTACK: u64 = 2;
const GAMES_FOR_WINS: u64 = 16;
const GAMES_FOR_OTHER_OBJECTIVES: u64 = 1;
/// Where the user has not said how many games to play, effort may grow to this.
const MAX_EFFORT: f64 = 32.0;
/// A lower board takes fewer pieces to measure and to master, so the default limit goes by rows.
const PIECES_PER_ROW: u64 = 16_000_000;
const PIECES_PER_ROW_GENETIC: u64 = 30_000_000;
/// After low boards, a run needs only this share of those rows' pieces for each weight. It gets at least those of
/// that many rows, as a low board is soon trained anyway.
const SHARE_PER_WEIGHT: f64 = 0.04;
const LEAST_ROWS: f64 = 7.0;
const GENERATIONS_WITH_THE_ESTIMATE: u64 = 200;
const GENERATIONS: u64 = 40;
const GENERATIONS_OF_A_NET: u64 = 15;

/// The experiment that `merged` describes, starting at `origin`.
pub(crate) fn resolve(merged: Merged, origin: Origin) -> Result<Experiment, ExperimentError> {
    merged.run.check()?;
    merged.limits.check()?;
    merged.scoring.check()?;
    merged.hazard.check()?;
    merged.discover.check()?;
    if merged.trains_a_net() {
        return resolve_for_a_net(merged, origin);
    }
    if merged.discovers() {
        return resolve_for_a_discovery(merged, origin);
    }

    let (mut player, mut notes, weights) = if merged.is_tetris() {
        let (player, notes) = start::player(&merged, origin)?;
        let weights = player.weights().iter().map(|(term, weight)| (term.to_string(), weight)).collect();
        (Some(player), notes, weights)
    } else {
        (None, Vec::new(), start::named_weights(&merged, origin)?)
    };
    let (features, mut start): (Vec<String>, Vec<f64>) = weights.into_iter().unzip();
    let constraints = Constraints::settle(&merged.run, &features, player.as_ref(), &mut start, &mut notes)?;
    if let Some(player) = &mut player {
        *player = player.with_weights(Weights::new(player.weights().terms().cloned().zip(start.iter().copied()))?)?;
    }
    notes.extend(idle::idle_settings(&merged, player.as_ref()).iter().map(Idle::as_key));
    notes.extend(player.as_ref().and_then(|player| idle::on_a_low_budget(&merged, player)));

    let mut recipe = merged.recipe;
    // Only the direction of Tetris weights matters.
    recipe.genetic.normalize.get_or_insert(player.is_some() && !constraints.depend_on_scale());
    let spread = recipe.common.spread;
    let mut recipe = recipe.completed()?;
    // Unless it is given, the run measures it.
    recipe.common.spread = spread;
    let mut scoring = scoring(merged.scoring, player.as_ref())?;
    notes.extend(player.as_ref().and_then(|player| scoring.low_boards.keep_those_that_suit(player)));
    let limits = bounded(merged.limits, usual_limits(player.as_ref(), &scoring, recipe.kind()));
    let mut run = merged.run.features(features);
    run.restarts.get_or_insert(spread.is_none());
    let opponent = opponent::settle(&mut run, player.as_ref())?;
    let run = run.filled();
    let options = merged.options;
    Ok(Experiment {
        run,
        recipe,
        limits,
        scoring,
        start,
        constraints,
        player,
        opponent,
        net_plan: None,
        discovery_plan: None,
        options,
        notes: Notes(notes),
    })
}

fn resolve_for_a_net(merged: Merged, origin: Origin) -> Result<Experiment, ExperimentError> {
    opponent::settle(&mut merged.run.clone(), None)?;
    let mut run = merged.run.clone().filled();
    let (plan, player, mut notes) = net::plan(&merged, origin, run.seed)?;
    notes.extend(idle::idle_settings(&merged, Some(&player)).iter().map(Idle::as_key));
    run.features = player.net().iter().flat_map(|net| &net.inputs).map(|input| input.feature.to_string()).collect();
    Ok(Experiment {
        run,
        recipe: merged.recipe.completed()?,
        limits: bounded(merged.limits, Limits::default().generations(GENERATIONS_OF_A_NET).until_unbeaten(true)),
        scoring: ScoringSettings::default().filled(),
        start: Vec::new(),
        constraints: Constraints::default(),
        player: Some(player),
        opponent: None,
        net_plan: Some(plan),
        discovery_plan: None,
        options: merged.options,
        notes: Notes(notes),
    })
}

fn resolve_for_a_discovery(merged: Merged, origin: Origin) -> Result<Experiment, ExperimentError> {
    let (plan, player, mut notes) = discovery::plan(&merged, origin)?;
    notes.extend(idle::idle_settings(&merged, Some(&player)).iter().map(Idle::as_key));
    let (features, start) = player.weights().iter().map(|(term, weight)| (term.to_string(), weight)).unzip();
    let mut run = merged.run.features(features);
    if player.rules().aim() == Aim::Wins {
        run.self_play = Some(false);
    }
    let opponent = opponent::settle(&mut run, Some(&player))?;
    let mut usual = Limits::default().generations(plan.usual_generations());
    usual.until_unbeaten = (player.rules().aim() == Aim::Lines).then_some(true);
    Ok(Experiment {
        run: run.filled(),
        recipe: merged.recipe.completed()?,
        limits: bounded(merged.limits, usual),
        scoring: scoring(ScoringSettings::default().low_boards(LowBoards::default()), Some(&player))?,
        start,
        constraints: Constraints::default(),
        player: Some(player),
        opponent,
        net_plan: None,
        discovery_plan: Some(plan),
        options: merged.options,
        notes: Notes(notes),
    })
}

/// `given`, over `usual` unless one of its own is sure to stop the run.
fn bounded(given: Limits, mut usual: Limits) -> Limits {
    usual.overlay(&given);
    if given.bound_a_run() { given } else { usual }
}

/// Reads what [`Experiment::to_toml`] wrote, in which the starting weights are always spelled out.
/// A net that a run started at is in its checkpoint, and is not loaded.
pub(crate) fn from_saved(source: &str) -> Option<Experiment> {
    let mut keys = Keys::parse(source).ok()?;
    upgrade(&mut keys);
    let mut merged = Merged::of(vec![keys]).ok()?;
    let origin = match (merged.start.take(), &merged.run.from) {
        (Some(weights), _) => Origin::Weights(weights),
        (None, None) => Origin::Zero,
        (None, Some(_)) if merged.trains_a_net() => Origin::Zero,
        (None, Some(_)) => return None,
    };
    resolve(merged, origin).ok()
}

fn scoring(given: ScoringSettings, player: Option<&Player>) -> Result<Scoring, ExperimentError> {
    let mut usual = ScoringSettings::default();
    match player {
        None => {
            usual.games = Some(GAMES_FOR_OTHER_OBJECTIVES);
            usual.max_effort = given.games.is_none().then_some(MAX_EFFORT);
        }
        Some(player) => {
            let rules = player.rules();
            let can_estimate = Judge::can_estimate(rules);
            let about_games = given.games.is_some() || given.cap.is_some();
            let implied = if about_games || can_estimate.is_err() { Method::Games } else { Method::Estimate };
            let fitness = given.fitness.unwrap_or(implied);
            let fix = "games and cap belong to fitness games, and budget to fitness estimate, so leave one out";
            match fitness {
                Method::Estimate if about_games => {
                    return Err(SettingError::contradiction("fitness estimate", "games or cap", fix));
                }
                Method::Games if given.budget.is_some() && given.fitness.is_none() && !about_games => {
                    let fix = "budget belongs to the estimate, which does not apply to them, so use games";
                    return Err(SettingError::contradiction("budget", "these rules", fix));
                }
                Method::Games if given.budget.is_some() => {
                    return Err(SettingError::contradiction("fitness games", "budget", fix));
                }
                Method::Estimate => can_estimate.map_err(ExperimentError::NoEstimate)?,
                _ => {}
            }
            usual.fitness = Some(fitness);
            usual.games = match rules.aim() {
                Aim::Points if rules.moves() == Moves::Taps => Some(GAMES_BY_TAPS),
                Aim::Points => Some(GAMES_FOR_POINTS),
                Aim::Attack => Some(GAMES_FOR_ATTACK),
                Aim::Wins => Some(GAMES_FOR_WINS),
                _ => None,
            };
            usual.max_effort = (fitness == Method::Estimate).then_some(MAX_EFFORT);
            // A start that is already good would be pulled towards what suits a low board.
            let starts_at_zero = player.weights().iter().all(|(_, weight)| weight == 0.0);
            usual.low_boards = (fitness == Method::Estimate && starts_at_zero).then(|| LowBoards::usual_for(player));
        }
    }
    usual.overlay(&given);
    Ok(usual.filled())
}

/// The limits of a run that is given none that is sure to stop it.
fn usual_limits(player: Option<&Player>, scoring: &Scoring, kind: Kind) -> Limits {
    let limits = Limits::default().generations(GENERATIONS);
    match player.map(Player::rules) {
        Some(rules) if scoring.fitness == Method::Estimate => {
            let per_row = if kind == Kind::Genetic { PIECES_PER_ROW_GENETIC } else { PIECES_PER_ROW };
            let weights = player.map_or(0, |player| player.weights().iter().len());
            let height = f64::from(rules.size().height());
            // A few weights often have several peaks, and the search for the highest is on the real board.
            let rows = match scoring.low_boards.generations() > 0 && weights > FEW_WEIGHTS {
                true => (SHARE_PER_WEIGHT * weights as f64 * height).max(LEAST_ROWS).min(height),
                false => height,
            };
            let pieces = per_row * rows.round() as u64;
            limits.max_pieces(pieces).generations(GENERATIONS_WITH_THE_ESTIMATE).until_unbeaten(true)
        }
        Some(rules) if rules.aim() == Aim::Lines && scoring.has_room_to_lose() => limits.until_unbeaten(true),
        _ => limits,
    }
}
