//! How much each feature varies between a position's placements.

use linesmith_play::{Bot, Game, Move, Player};
use linesmith_sim::{Purpose, Rules, StreamKey};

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

/// Each term's standard deviation among a position's placements, on boards that BCTS reaches.
///
/// A game with levels is surveyed at each of them. Its players stack high for tetrises, so if there is a
/// starting player, the boards are its own. In the Guideline's game they are those of `cold-clear-2`.
pub(super) fn variation(player: &Player) -> Vec<f64> {
    let has_levels = player.rules().start_level().is_some();
    let is_guideline = player.rules().is_guideline();
    let rules =
        if has_levels || is_guideline { player.rules().clone() } else { Rules::reference(player.rules().size()) };
    let key = StreamKey::new(0, Purpose::Survey);
    let surveyor = Player::new(player.weights().clone(), rules.clone()).expect("the board is the player's");
    let usual_guide = if is_guideline { USUAL_OPPONENT } else { "bcts" };
    let guide = match has_levels && player.weights().iter().any(|(_, weight)| weight != 0.0) {
        true => surveyor.clone(),
        false => Player::preset(usual_guide).and_then(|guide| guide.under(&rules).ok()).expect("it plays on any board"),
    };
    let mut surveyor = Bot::new(&surveyor);
    let mut guide = Bot::new(&guide);
    let mut stream = key.stream();

    let mut game = Game::new(&rules, key);
    let mut variances = vec![0.0; player.weights().iter().len()];
    for position in 0..POSITIONS {
        let Some(piece) = game.current() else {
            game = Game::new(&rules, key.child(position));
            continue;
        };
        surveyor.set_level(rules.level_after(position * rules.line_limit().unwrap_or(LINES) / POSITIONS));
        let mut options = surveyor.explain(game.board(), piece).placements;
        options.retain(|option| !option.fatal);
        for (term, variance) in variances.iter_mut().enumerate() {
            let mean = options.iter().map(|option| option.values[term]).sum::<f64>() / options.len() as f64;
            *variance +=
                options.iter().map(|option| (option.values[term] - mean).powi(2) / options.len() as f64).sum::<f64>();
        }
        let random = options.get(stream.below(RANDOM_ONE_IN * options.len())).map(|option| Move::new(option.placement));
        let chosen = random.or_else(|| guide.choose(&mut game));
        game.play(chosen);
    }
    let least = if is_guideline { LEAST_VARIATION_WITH_SPINS } else { LEAST_VARIATION };
    variances.iter().map(|variance| (variance / POSITIONS as f64).sqrt().max(least)).collect()
}
