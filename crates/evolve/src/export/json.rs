//! The full export, which docs/weights.schema.json describes.

use std::sync::Arc;

use linesmith_features::Term;
use linesmith_features::syntax::Definition;
use linesmith_formats::{EXPORT_FORMAT, EXPORT_VERSION};
use linesmith_play::Player;
use linesmith_sim::{Aim, RuleSettings};
use serde_json::{Map, Value, json};

use super::positions::{test_positions, test_positions_at_a_level};
use super::spins::test_positions_with_spins;
use crate::experiment::USUAL_OPPONENT;
use crate::objective::Verdict;

pub(super) const ARITHMETIC: &str = "Scores are 32-bit floats. Round each weight to one (linesmith first scales all by one power \
    of two, which changes no move), then add weight times value in summing_order, rounding every product and sum. \
    A formula is computed in 64-bit floats and then rounded. The greatest score wins, and \
    among equals the first placement. 64-bit floats break near ties differently.";
const ARITHMETIC_OF_THE_GUIDELINE: &str =
    "In the game guideline, the terms that read the move and the others are summed apart, and the two sums are added.";

/// `opponent` is the name of the player that wins were counted against, if that is not the usual one.
pub(super) fn score(verdict: &Verdict, player: Option<&Player>, opponent: Option<&str>) -> Value {
    let mut score = json!({
        "unit": player.map_or("score".into(), |player| player.rules().aim().to_string()),
        "mean": verdict.figure.map(|figure| figure.mean),
        "interval": verdict.figure.map(|figure| figure.interval),
        "method": if verdict.estimated { "estimate" } else { "games" },
        "samples": verdict.samples,
        "capped": verdict.capped,
    });
    if player.is_some_and(|player| player.rules().aim() == Aim::Wins) {
        score["opponent"] = opponent.unwrap_or(USUAL_OPPONENT).into();
    }
    score
}

/// The users' formulas among `definitions` and all that they name, or else the catalogue's.
pub(super) fn formulas(definitions: &[&Arc<Definition>], is_users: bool) -> Value {
    let definitions =
        Definition::with_all_named(definitions.iter().copied()).into_iter().filter(|one| one.is_users == is_users);
    definitions.map(|one| (one.name.clone(), one.text.clone())).collect()
}

pub(super) fn document(
    weights: Value,
    player: Option<&Player>,
    score: Option<Value>,
    training: Option<&Value>,
) -> Value {
    let mut document = json!({
        "format": EXPORT_FORMAT,
        "format_version": EXPORT_VERSION,
        "program_version": env!("CARGO_PKG_VERSION"),
        "weights": weights,
        "score": score,
        "training": training,
    });
    if let Some(player) = player {
        let mut terms: Vec<Term> = player.weights().terms().cloned().collect();
        document["rules"] = json!(RuleSettings::from(player.rules()));
        document["search"] = json!(player.search_settings());
        document["definitions"] =
            terms.iter().map(|term| (term.to_string(), json!(term.definition()))).collect::<Map<_, _>>().into();
        let factors: Vec<_> = terms.iter().flat_map(|term| term.factors()).map(|feature| feature.parsed()).collect();
        document["formulas"] = formulas(&factors, true);
        document["catalogue_formulas"] = formulas(&factors, false);
        terms.sort();
        document["arithmetic"] = match player.rules().has_spins() {
            true => format!("{ARITHMETIC} {ARITHMETIC_OF_THE_GUIDELINE}").into(),
            false => ARITHMETIC.into(),
        };
        document["summing_order"] = json!(terms);
        if let Some(terms) = player.move_terms() {
            document["move_terms"] = json!(terms);
        }
        document["test_positions"] = test_positions(player).into();
        if let Some(positions) = test_positions_at_a_level(player) {
            document["test_positions_at_a_level"] = positions.into();
        }
        if let Some(positions) = test_positions_with_spins(player) {
            document["test_positions_with_spins"] = positions.into();
        }
    }
    document
}
