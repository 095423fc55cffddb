//! The experiment of the optimizer `discover`: the size of the player that is wanted, and the terms to start from.

use linesmith_discover::{DiscoverValues, MOST_TERMS};
use linesmith_play::Player;
use linesmith_settings::words::quote;
use linesmith_settings::{Code, Diagnostic, SettingError, flag, flag_with, message};
use linesmith_sim::Aim;

use super::merge::Merged;
use super::start::{self, Origin};
use crate::error::ExperimentError;

const DISCOVERING: &str = "discovering features";
/// A run that is given no limit has this many generations, and that many more for each term to be found.
const LEAST_GENERATIONS: u64 = 8;
const GENERATIONS_PER_TERM: u64 = 2;
const MOST_GENERATIONS: u64 = 30;

/// What an experiment has besides its player, if it discovers features.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct DiscoveryPlan {
    pub(crate) settings: DiscoverValues,
    /// Whether the player's terms are a start. If not, only its rules and its search count.
    pub(crate) has_a_start: bool,
}

impl DiscoveryPlan {
    pub(super) fn usual_generations(&self) -> u64 {
        let wanted = self.settings.add.or(self.settings.terms).unwrap_or_default() as u64;
        (LEAST_GENERATIONS + GENERATIONS_PER_TERM * wanted).min(MOST_GENERATIONS)
    }
}

/// The plan, the starting player, and what the user should know.
pub(super) fn plan(
    merged: &Merged,
    origin: Origin,
) -> Result<(DiscoveryPlan, Player, Vec<Diagnostic>), ExperimentError> {
    if !merged.is_tetris() {
        let objective = format!("the objective {}", quote(merged.run.objective.as_deref().unwrap_or_default()));
        let fix = "it works only in linesmith's own game, so leave one out";
        return Err(SettingError::contradiction(DISCOVERING, objective, fix));
    }
    if matches!(&origin, Origin::Player(loaded) if loaded.player.has_net()) {
        let fix = message!("a net has no terms, so leave out {}; a net is the teacher anyway", flag("from"));
        return Err(SettingError::contradiction(DISCOVERING, "starting at a net", fix));
    }
    let has_a_start = !matches!(origin, Origin::Zero) || merged.run.features.is_some();
    let (player, mut notes) = start::player(merged, origin)?;
    // Their advice is for training from zero weights.
    notes.retain(|note| (note.code, note.setting.as_deref()) != (Code::Assumed, Some("from")));
    if merged.run.self_play == Some(true) && player.rules().aim() == Aim::Wins {
        let fix = "its players all meet one opponent, so leave self_play out";
        return Err(SettingError::contradiction(DISCOVERING, "self_play", fix));
    }

    let mut settings = merged.discover.clone().filled();
    let own = if has_a_start { player.weights().terms().len() } else { 0 };
    let size = settings.size(own);
    match settings.add {
        Some(_) if settings.terms.is_some() => {
            let fix = "add keeps the start's terms, and terms may replace them, so leave one out";
            return Err(SettingError::contradiction("add", "terms", fix));
        }
        Some(more) if !has_a_start => {
            let fix = message!("name the player to add to with {}, or use {}", flag("from"), flag_with("terms", more));
            return Err(SettingError::contradiction("add", "starting from nothing", fix));
        }
        _ if own.max(size) > MOST_TERMS => {
            let fix = format!("it works on at most {MOST_TERMS}, so start from a smaller player");
            return Err(SettingError::contradiction(DISCOVERING, format!("a player of {} terms", own.max(size)), fix));
        }
        Some(_) => {}
        None => settings.terms = Some(size),
    }
    [settings.word_price, settings.instruction_price] = settings.prices(size).map(Some);
    Ok((DiscoveryPlan { settings, has_a_start }, player, notes))
}
