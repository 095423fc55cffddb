//! Whom a run for wins plays against.

use linesmith_play::{Player, SearchSettings};
use linesmith_settings::{Diagnose, SettingError, flag_with, message};
use linesmith_sim::Aim;

use super::settings::RunSettings;
use crate::error::ExperimentError;

/// The preset that is the opponent where there is no other.
pub(crate) const USUAL_OPPONENT: &str = "cold-clear-2";

/// The fixed opponent of a run that starts at `start`, under its rules, if its aim is wins. It fills in `run`, so that
/// a saved run does not depend on a file or on a preset.
pub(super) fn settle(run: &mut RunSettings, start: Option<&Player>) -> Result<Option<Player>, ExperimentError> {
    let Some(start) = start.filter(|start| start.rules().aim() == Aim::Wins) else {
        let given = run.opponent.as_ref().or(run.opponent_player.as_ref()).map(|_| "opponent");
        let Some(key) = given.or(run.self_play.map(|_| "self_play")) else { return Ok(None) };
        if let Some(rate) = start.map(|start| start.rules().garbage_rate()).filter(|&rate| rate > 0.0) {
            let fix = "a run has either an opponent or garbage at a rate, so leave one out";
            return Err(SettingError::contradiction(key, format!("garbage_rate {rate}"), fix));
        }
        let aim = start.map_or(Aim::Lines, |start| start.rules().aim());
        let fix = message!(
            "only a run for wins has an opponent, so use {} with {}, or leave it out",
            flag_with("game", "guideline"),
            flag_with("aim", "wins")
        );
        return Err(SettingError::contradiction(key, format!("aim {aim}"), fix));
    };
    run.self_play.get_or_insert(run.opponent.is_none() && run.opponent_player.is_none());
    let is_zero = start.weights().iter().all(|(_, weight)| weight == 0.0);
    let opponent = match &run.opponent_player {
        Some(text) => {
            let named = Player::from_own_text(text).map_err(unusable)?;
            let is_bare = !named.rules().is_guideline() && named.search_settings() == SearchSettings::default();
            // Weights that come without a search play on the run's, unless that is one that a net cannot have.
            start.with_choices_of(&named).ok().filter(|_| is_bare).unwrap_or(named)
        }
        None if is_zero => {
            run.opponent = Some(USUAL_OPPONENT.into());
            let preset = Player::preset(USUAL_OPPONENT).expect("it ships with linesmith");
            start.with_choices_of(&preset).map_err(unusable)?
        }
        None => return Ok(Some(start.clone())),
    };
    let opponent = opponent.under(start.rules()).map_err(unusable)?;
    run.opponent_player = Some(opponent.to_least_text());
    Ok(Some(opponent))
}

pub(crate) fn unusable(error: impl Diagnose) -> ExperimentError {
    ExperimentError::Opponent(Box::new(error.diagnostic()))
}
