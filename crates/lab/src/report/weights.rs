//! A champion's weights, or a net's inputs, with what each counts.

use linesmith_evolve::Checkpoint;
use linesmith_features::net::{Net, built_in_inputs};
use linesmith_features::{Feature, Weights};
use maud::{Markup, html};

use super::html::{remark, table};
use crate::failure::Failure;
use crate::text::{row, short_number};

pub fn section(run: &Checkpoint) -> Result<Markup, Failure> {
    if run.experiment().rules().is_none() {
        let named = run.named_weights(None)?;
        let mut rows = vec![row!["name", "weight"]];
        rows.extend(named.iter().map(|(name, weight)| row![name, number(*weight)]));
        return Ok(html! { (table("<>", &rows, &[])) (remark("The objective gives these names their meaning.")) });
    }
    let player = run.player()?;
    let Some(net) = player.net() else {
        let how = "A placement's score is the sum of each feature times its weight, and the highest score is played. \
                   The downloads have every digit.";
        return Ok(html! { (of_terms(player.weights())) (remark(how)) });
    };
    Ok(html! {
        p { "The champion is a net, which gives each board a hazard from these inputs." }
        (of_inputs(net))
        p { "It chooses among the placements that this weighted sum, its prefilter, ranks highest." }
        (of_terms(player.weights()))
    })
}

fn number(weight: f64) -> String {
    if (0.01..1000.0).contains(&weight.abs()) { format!("{weight:.4}") } else { short_number(weight) }
}

fn of_terms(weights: &Weights) -> Markup {
    let mut rows = vec![row!["feature", "weight", "definition"]];
    rows.extend(weights.iter().map(|(term, weight)| row![term, number(weight), term.definition()]));
    // A formula may use others, which have no weight of their own.
    let has_a_weight = |name: &str| weights.iter().any(|(term, _)| term.to_string() == name);
    let helpers = weights.formulas().entries().into_iter().filter(|(name, _)| !has_a_weight(name));
    rows.extend(helpers.map(|(name, formula)| row![name, "", formula]));
    table("<><", &rows, &[])
}

fn of_inputs(net: &Net) -> Markup {
    let definition = |feature: &Feature| {
        let is_it =
            |(name, _, formula): &&(&str, &str, &str)| *name == feature.to_string() && *formula == feature.formula();
        built_in_inputs().iter().find(is_it).map_or_else(|| feature.definition(), |(_, words, _)| (*words).to_owned())
    };
    let mut rows = vec![row!["input", "definition"]];
    rows.extend(net.inputs.iter().map(|input| row![input.feature, definition(&input.feature)]));
    table("<<", &rows, &[])
}
