//! What a search for features says at its beginning, and of its player at its end.

use linesmith_discover::{formula_of, ingredients_of, sentence_for, shipped_teacher};
use linesmith_evolve::{Checkpoint, Experiment};
use linesmith_features::{Feature, Term};

use crate::findings::{SIZE_ALIGNMENT, SizeRow, example_picture, size_table};
use crate::text::{describe_weight, plural, table};

/// With more new terms than this, their pictures are left to the report.
const MOST_PICTURES: usize = 8;
/// With no more than this, the catalogue's features get a picture too.
const FEW_TERMS: usize = 2;

/// What the search is for, and whom it learns from.
pub(super) fn purpose(experiment: &Experiment, terms: usize) -> String {
    let teacher = experiment.rules().and_then(shipped_teacher);
    let teacher = teacher.map_or("a net that it trains first".into(), |(name, _)| format!("the preset {name}"));
    format!("Discovering a player of {terms} term{}, taught by {teacher}", plural(terms as u64))
}

/// Each term of the player that was found with its weight and its meaning, and then the table of sizes.
pub(super) fn results(run: &Checkpoint, sizes: &[SizeRow]) -> String {
    let Some(player) = run.findings().map(|findings| findings.largest().player.clone()).or(run.player().ok()) else {
        return String::new();
    };
    let examples = run.findings().map_or(&[][..], |findings| &findings.examples);
    let weights: Vec<String> = player.weights().iter().map(|(_, weight)| describe_weight(weight)).collect();
    let width = weights.iter().map(String::len).max().unwrap_or(0);
    let mut lines = vec![format!(
        "The {} terms, each after its weight:",
        if run.keeps_its_start() { "best new player's" } else { "champion's" }
    )];
    for (index, (term, weight)) in player.weights().terms().zip(&weights).enumerate() {
        let is_a_formula = term.factors().count() == 1 && term.factors().all(Feature::is_user_defined);
        let formula = if is_a_formula { format!(" = {}", formula_of(term)) } else { String::new() };
        lines.push(format!("\n  {weight:>width$}  {term}{formula}"));
        let is_shown = |_: &_| examples.len() <= FEW_TERMS || (is_a_formula && examples.len() <= MOST_PICTURES);
        let example = examples.iter().find(|example| example.term == index).filter(is_shown);
        let picture = example.map(|example| format!("\n{}", example_picture(example, player.rules().size())));
        let about = meaning(term) + &picture.unwrap_or_default();
        lines.extend(about.lines().map(|line| format!("  {:width$}  {line}", "")));
    }
    let ingredients = ingredients_of(&player.weights().terms().collect::<Vec<_>>());
    if !ingredients.is_empty() {
        lines.push("\nThe built-in features in those formulas:\n".into());
        lines.extend(ingredients.iter().map(|feature| format!("  {feature}: {}", feature.definition())));
    }
    if let Some(findings) = run.findings() {
        lines.push("\nThe best player of each size:\n".into());
        lines.push(table(SIZE_ALIGNMENT, &size_table(run, findings, sizes)));
    }
    lines.join("\n")
}

/// Nothing for a user's own formula, which is all that could be said.
fn meaning(term: &Term) -> String {
    Some(sentence_for(term)).filter(|sentence| *sentence != formula_of(term)).unwrap_or_default()
}
