//! How much each feature varies between a position's placements.

use linesmith_play::{Bot, Game, Move, Player, SearchSettings};
use linesmith_sim::{Purpose, RuleSettings, Rules, StreamKey};

use crate::experiment::USUAL_OPPONENT;

/// The positions that are surveyed.
const POSITIONS: u64 = 1000;
/// One move in this many is random, so that the positions have holes and wells.
const RANDOM_ONE_IN: usize = 10;
/// A feature that varies less matters only in rare positions, and gets no larger a step for it.
const LEAST_VARIATION: f64 = 0.1;
/// In the Guideline's game the rare moves decide a search, and a step as large as that would wreck it.
const LEAST_VARIATION_WITH_SPINS: f64 = 0.25;
/// The lines over which a game with levels is surveyed, unless it has a limit.
const LINES: u64 = 200;
/// At the ends of its range, a term sways the score this many times as much as all the rest.
const SHARED_REACH: f64 = 1.2;

/// Each term's standard deviation among a position's placements.
pub(super) fn variation(player: &Player) -> Vec<f64> {
    let mut variances = vec![0.0; player.weights().iter().len()];
    survey(player, &SearchSettings::default(), |placements| {
        for (term, variance) in variances.iter_mut().enumerate() {
            let count = placements.len() as f64;
            let mean = placements.iter().map(|values| values[term]).sum::<f64>() / count;
            *variance += placements.iter().map(|values| (values[term] - mean).powi(2) / count).sum::<f64>();
        }
    });
    variances.iter().map(|variance| deviation(player, *variance)).collect()
}

fn deviation(player: &Player, summed_variances: f64) -> f64 {
    let least = if player.rules().has_spins() { LEAST_VARIATION_WITH_SPINS } else { LEAST_VARIATION };
    (summed_variances / POSITIONS as f64).sqrt().max(least)
}

/// For each weight, the range in which it shares the choice of move with the others. Outside it, its term decides alone.
///
/// Features overlap: `aggregate_height` falls by ten with each row that is cleared. So the middle of a weight's range
/// is not 0, but the value at which the score no longer rises or falls with its term.
pub(super) fn ranges(start: &Player, weights: &[f64]) -> Vec<[f64; 2]> {
    let mut of_the_score = 0.0;
    // Each term's variance, and its covariance with the score.
    let mut of_terms = vec![[0.0; 2]; weights.len()];
    let mut search = SearchSettings::default();
    search.clear_rows = start.search_settings().clear_rows;
    survey(start, &search, |placements| {
        let count = placements.len() as f64;
        let means: Vec<f64> =
            (0..weights.len()).map(|term| placements.iter().map(|values| values[term]).sum::<f64>() / count).collect();
        for values in placements {
            let offsets = || values.iter().zip(&means).map(|(value, mean)| value - mean);
            let score: f64 = offsets().zip(weights).map(|(offset, weight)| offset * weight).sum();
            of_the_score += score * score / count;
            for ([variance, covariance], offset) in of_terms.iter_mut().zip(offsets()) {
                *variance += offset * offset / count;
                *covariance += offset * score / count;
            }
        }
    });
    let range = |(&[variance, covariance], weight): (&[f64; 2], &f64)| {
        let slope = if variance > 0.0 { covariance / variance } else { 0.0 };
        let of_the_rest = ((of_the_score - slope * covariance).max(0.0) / POSITIONS as f64).sqrt();
        let reach = SHARED_REACH * of_the_rest / deviation(start, variance);
        [weight - slope - reach, weight - slope + reach]
    };
    of_terms.iter().zip(weights).map(range).collect()
}

/// Shows `visit` the terms of each placement that does not lose, for many positions that BCTS reaches.
///
/// A game with levels is surveyed at each of them. Its players stack high for tetrises, so if there is a
/// starting player, the boards are its own. In the Guideline's game they are those of `cold-clear-2`.
fn survey(player: &Player, search: &SearchSettings, mut visit: impl FnMut(&[&[f64]])) {
    let has_levels = player.rules().start_level().is_some();
    let has_spins = player.rules().has_spins();
    let rules = if has_levels || has_spins { player.rules().clone() } else { Rules::reference(player.rules().size()) };
    let key = StreamKey::new(0, Purpose::Survey);
    let surveyor = Player::new(player.weights().clone(), rules.clone()).expect("the board is the player's");
    let usual_guide = if has_spins { USUAL_OPPONENT } else { "bcts" };
    let guide = match has_levels && player.weights().iter().any(|(_, weight)| weight != 0.0) {
        true => surveyor.clone(),
        false => Player::preset(usual_guide).and_then(|guide| guide.under(&rules).ok()).expect("it plays on any board"),
    };
    let surveyor = surveyor.adjusted(&RuleSettings::default(), search).unwrap_or(surveyor);
    let mut surveyor = Bot::new(&surveyor);
    let mut guide = Bot::new(&guide);
    let mut stream = key.stream();

    let mut game = Game::new(&rules, key);
    for position in 0..POSITIONS {
        let Some(piece) = game.current() else {
            game = Game::new(&rules, key.child(position));
            continue;
        };
        surveyor.set_stage(rules.stage_after(position * rules.last_line().unwrap_or(LINES) / POSITIONS));
        let mut options = surveyor.explain(game.board(), piece).placements;
        options.retain(|option| !option.fatal);
        visit(&options.iter().map(|option| &option.values[..]).collect::<Vec<_>>());
        let random = options.get(stream.below(RANDOM_ONE_IN * options.len())).map(|option| Move::new(option.placement));
        let chosen = random.or_else(|| guide.choose(&mut game));
        game.advance_or_resign(chosen);
    }
}
