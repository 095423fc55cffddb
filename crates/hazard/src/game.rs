//! The games that a hazard can be learnt for: those in which the board is all that a player knows.

use linesmith_settings::{SettingError, keys};
use linesmith_sim::{Aim, Error, Moves, Piece, Randomizer, Reach, RuleSettings, Rules};

/// The rules that may differ from the papers'.
const LEARNABLE: &[&str] = keys!(RuleSettings: board, pieces, odds, moves, kicks, overflow);

/// Fails, naming the rule and what to use, unless a net can be trained under `rules`.
pub fn can_learn(rules: &Rules) -> Result<(), Error> {
    const AFTERWARDS: &str = "a net learns from the board alone, so train it without, and add that when it plays; \
                              or use the optimizer cross-entropy";
    const OTHER: &str = "a net learns only how to survive, so use the optimizer cross-entropy";
    let (rule, fix) = match rules.randomizer() {
        _ if rules.aim() == Aim::Points => ("aim points", OTHER),
        _ if rules.is_guideline() => ("the game guideline", OTHER),
        Randomizer::Bag => ("pieces bag", AFTERWARDS),
        Randomizer::Nes => ("pieces nes", AFTERWARDS),
        Randomizer::Sequence(_) => ("a fixed sequence", AFTERWARDS),
        _ if rules.start_level().is_some() => ("a game with levels", AFTERWARDS),
        _ if rules.hold() => ("hold", AFTERWARDS),
        _ if rules.preview() > 0 => ("a preview or lookahead", AFTERWARDS),
        _ if rules.reach() != Reach::Above => ("reach", AFTERWARDS),
        _ if !rules.change_only(LEARNABLE) => ("block_out", AFTERWARDS),
        _ => return Ok(()),
    };
    Err(SettingError::contradiction("the optimizer hazard", rule, fix))
}

/// Each piece that can come, with its chance.
pub(crate) fn chances(rules: &Rules) -> Vec<(Piece, f64)> {
    let odds = if let Randomizer::Odds(odds) = rules.randomizer() { *odds } else { [1.0; 7] };
    let total: f64 = odds.iter().sum();
    Piece::ALL
        .into_iter()
        .zip(odds)
        .filter(|&(_, odds)| odds > 0.0)
        .map(|(piece, odds)| (piece, odds / total))
        .collect()
}

/// Whether a board and its mirror image have the same hazard. Spawning and kicks favour one side.
pub(crate) fn is_symmetric(rules: &Rules) -> bool {
    let chances = chances(rules);
    let chance = |wanted| chances.iter().find(|&&(piece, _)| piece == wanted).map(|&(_, chance)| chance);
    rules.moves() == Moves::Drop && chance(Piece::S) == chance(Piece::Z) && chance(Piece::J) == chance(Piece::L)
}
