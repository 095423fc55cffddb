//! What a search for features has found: a player of each size, and what each new term is for.

use linesmith_discover::{ingredients_of, sentence_for};
use linesmith_evolve::Checkpoint;
use maud::{Markup, html};

use super::html::{remark, table};
use crate::failure::Failure;
use crate::findings::{SIZE_ALIGNMENT, SizeRow, example_picture, size_table};
use crate::lab::Lab;

pub fn sizes(run: &Checkpoint, lab: &Lab) -> Result<Markup, Failure> {
    let Some(findings) = run.findings() else { return Ok(Markup::default()) };
    Ok(html! {
        h3 { "The best player of each size" }
        (table(SIZE_ALIGNMENT, &size_table(run, findings, &SizeRow::timed(run, lab)?), &[]))
        (remark("The speeds are for one core of the machine that wrote this page. \
                 Add --terms N to a command to use one of these players."))
    })
}

pub fn terms(run: &Checkpoint) -> Markup {
    let Some(findings) = run.findings().filter(|findings| !findings.examples.is_empty()) else {
        return Markup::default();
    };
    let player = &findings.largest().player;
    let ingredients = ingredients_of(&player.weights().terms().collect::<Vec<_>>());
    html! {
        @if !ingredients.is_empty() {
            h3 { "The built-in features in those formulas" }
            @for feature in ingredients { p { strong { (feature) } ": " (feature.definition()) } }
        }
        h3 { "What the new terms are for" }
        (remark("Each picture has a piece, o, where the player puts it, and where it would put it without that term."))
        div.examples {
            @for example in &findings.examples {
                @if let Some(term) = player.weights().terms().nth(example.term) {
                    div { p { strong { (term) } ": " (sentence_for(term)) } pre { (example_picture(example, player.rules().size())) } }
                }
            }
        }
    }
}
