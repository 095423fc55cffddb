//! Settings of a run that were given and change nothing.

use linesmith_play::{Judge, Player, SearchSettings};
use linesmith_settings::{Code, Diagnostic, Idle, Need, Settings, Value, flag, message};
use linesmith_sim::{Aim, Randomizer, RuleSettings, Rules};

use super::merge::Merged;
use super::settings::USUAL_BUDGET;
use crate::optimizer::Kind;

/// `player` is the starting player, if the objective is Tetris.
pub(super) fn idle_settings(merged: &Merged, player: Option<&Player>) -> Vec<Idle> {
    let mut idle = player.map(|player| of_the_game(merged, player)).unwrap_or_default();
    let chosen = merged.recipe.kind();
    for &kind in Kind::ALL.iter().filter(|&&kind| kind != chosen) {
        let mut recipe = merged.recipe.clone();
        recipe.common.optimizer = Some(kind);
        let given = recipe.own_entries().into_iter();
        idle.extend(given.map(|(key, _)| Idle::new(format!("{kind}.{key}"), format!("the optimizer is {chosen}"))));
    }
    let replaced = merged.recipe.genetic.replaced().into_iter().filter(|_| chosen == Kind::Genetic);
    idle.extend(replaced.map(|(key, reason)| Idle::new(format!("genetic.{key}"), reason)));
    let without_candidates = match chosen {
        Kind::Hazard => Some("a net learns from boards, and has no candidates".into()),
        Kind::Discover => Some("a search for features fits its weights to a teacher".into()),
        _ => None,
    };
    if let Some(reason) = without_candidates {
        idle.extend(merged.run.idle_without(Need::Candidates, &reason));
        idle.extend(merged.recipe.common.idle_without(Need::Candidates, &reason));
        idle.extend(merged.scoring.idle_without(Need::Candidates, &reason));
    }
    for (kind, given) in [(Kind::Hazard, merged.hazard.entries()), (Kind::Discover, merged.discover.entries())] {
        let given = given.into_iter().filter(|_| kind != chosen);
        idle.extend(given.map(|(key, _)| Idle::new(format!("{kind}.{key}"), format!("the optimizer is {chosen}"))));
    }
    let ends_by_losing = player.is_some_and(|player| player.rules().aim() == Aim::Lines);
    if merged.limits.until_unbeaten == Some(true) && !ends_by_losing {
        idle.push(Idle::new("until_unbeaten", "only a Tetris game for lines has to end by losing"));
    }
    idle
}

fn of_the_game(merged: &Merged, player: &Player) -> Vec<Idle> {
    let mut rules = RuleSettings::default();
    let mut search = SearchSettings::default();
    let mut replaced = Vec::new();
    for (upper_rules, upper_search) in &merged.game {
        if upper_rules.game.is_some() {
            replaced.extend(std::mem::take(&mut rules).entries());
        }
        rules.overlay(upper_rules);
        search.overlay(upper_search);
    }
    let mut idle = player.idle_settings(&rules, &search);
    idle.extend(lost_to_a_game(replaced, &rules, player));
    let is_one_game = matches!(player.rules().randomizer(), Randomizer::Sequence(_))
        && player.previews_wanted() <= player.rules().preview();
    if is_one_game && merged.scoring.games.is_some_and(|games| games > 1) {
        idle.push(Idle::new("games", "every game of a fixed sequence is the same, so one is enough"));
    }
    if player.rules().aim() == Aim::Wins && merged.scoring.cap.is_some() {
        idle.push(Idle::new("cap", message!("a game for wins is drawn at its {}", flag("length"))));
    }
    idle
}

/// Those of the `replaced` rules, which a lower layer gave, that would have changed the game that an upper one names.
fn lost_to_a_game(replaced: Vec<(&'static str, Value)>, upper: &RuleSettings, player: &Player) -> Vec<Idle> {
    let harmless = [player.rules(), &Rules::default()].map(|rules| RuleSettings::from(rules).entries()).concat();
    let given_again = upper.entries();
    let is_lost =
        |entry: &(&str, Value)| !harmless.contains(entry) && given_again.iter().all(|(key, _)| *key != entry.0);
    let reason = message!(
        "{} replaces all the file's rules, so give this as a flag too, or name the game in the file",
        flag("game")
    );
    replaced.into_iter().filter(is_lost).map(|(key, _)| Idle::new(key, &reason)).collect()
}

/// Names the floor, if the budget that is given lies under it.
pub(super) fn on_a_low_budget(merged: &Merged, player: &Player) -> Option<Diagnostic> {
    let least = Judge::least_budget(player.rules());
    let budget = merged.scoring.budget.filter(|&budget| budget < least && budget != USUAL_BUDGET)?;
    let cause = format!(
        "an estimate on this board takes at least about {least} pieces, so a budget of {budget} saves no more \
         than that would"
    );
    Some(
        Diagnostic::note(Code::NoEffect, cause)
            .fixed_by("to spend less, lower the population or the board")
            .about("budget"),
    )
}
