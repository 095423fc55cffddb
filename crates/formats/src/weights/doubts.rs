//! What would be read as a weight, and is likely none.

use linesmith_features::Feature;
use linesmith_settings::words::{quote, squash};
use linesmith_settings::{Code, Diagnostic, flag_with, message};

use super::choices::Choices;
use super::resolve::as_typed;
use super::vocabulary::{Kind, Vocabulary, WEIGHT_ENDINGS};
use crate::error::{Error, malformed};
use crate::tree::Node;
use crate::written_number::is_attempt;

/// A number of `lines` that is this many times every other weight is likely a result.
const RESULT_RATIO: f64 = 20.0;

/// `lines` may be the weight of cleared rows, or how many the weights cleared.
/// A lone set that has linesmith's own name for it only gets a warning, as it may be an export.
pub(super) fn about_lines(
    names: &[String],
    numbers: &[f64],
    is_in_a_log: bool,
    vocabulary: &Vocabulary,
) -> Result<Option<Diagnostic>, Error> {
    let Some(at) = names.iter().position(|name| vocabulary.kind(name) == Kind::FeatureOrResult) else {
        return Ok(None);
    };
    let lines = numbers[at];
    let mut others = numbers.iter().enumerate().filter(|&(index, _)| index != at).map(|(_, number)| number.abs());
    let stands_out = numbers.len() > 1 && others.clone().all(|other| lines > RESULT_RATIO * other);
    let is_the_only_count = lines.fract() == 0.0 && others.any(|other| other.fract() != 0.0);
    if !stands_out || !(is_in_a_log || is_the_only_count) {
        return Ok(None);
    }
    let name = squash(&names[at]);
    let doubt = message!(
        "{} is {lines}, which looks more like a result than a weight; say which with {} or {}",
        quote(&names[at]),
        flag_with("ignore", &name),
        flag_with("rename", format!("{name}=rows_cleared"))
    );
    if is_in_a_log || names[at] != "rows_cleared" {
        malformed(doubt)
    } else {
        Ok(Some(Diagnostic::warning(Code::OddWeights, doubt)))
    }
}

/// Beside `HOLES_WEIGHT`, `MAX_HEIGHT = 20` is likely a constant of the game.
pub(super) fn check_constants(
    names: &[String],
    numbers: &[f64],
    choices: &Choices,
    vocabulary: &Vocabulary,
) -> Result<(), Error> {
    let says_weight = |name: &str| {
        WEIGHT_ENDINGS.iter().any(|word| squash(name).contains(word)) && !squash(name).contains("weighted")
    };
    let Some(model) = names.iter().find(|name| says_weight(name) && !vocabulary.is_defined(name)) else {
        return Ok(());
    };
    let is_doubtful = |&(name, &number): &(&String, &f64)| {
        let is_settled = choices.renamed(name).is_some() || vocabulary.is_defined(name);
        number > 0.0 && number.fract() == 0.0 && vocabulary.is_feature(name) && !says_weight(name) && !is_settled
    };
    let Some((name, number)) = names.iter().zip(numbers).find(is_doubtful) else { return Ok(()) };
    let typed = as_typed(name);
    let feature = Feature::named(name).map_or("FEATURE".into(), |feature| feature.to_string());
    malformed(message!(
        "{} is {number} and is not named as {} is, so it may be a constant of the game; say which with \
         {} or {}",
        quote(name),
        quote(model),
        flag_with("ignore", &typed),
        flag_with("rename", format!("{typed}={feature}"))
    ))
}

/// C's conditions look like comments, so a number that one turns off would be read.
pub(super) fn check_conditions(source: &str) -> Result<(), Error> {
    if !source.contains("#endif") {
        return Ok(());
    }
    // Each condition that is open, unless it only guards against a second definition.
    let mut open: Vec<Option<(usize, &str)>> = Vec::new();
    for (number, line) in (1..).zip(source.lines().map(str::trim)) {
        let is_a_mark = |letter: char| letter.is_whitespace() || "=(){}[],:".contains(letter);
        match line.split(is_a_mark).next() {
            Some("#ifndef") => open.push(open.last().copied().flatten()),
            Some("#if" | "#ifdef") => open.push(Some((number, line))),
            Some("#else" | "#elif") => open.last_mut().into_iter().for_each(|last| *last = Some((number, line))),
            Some("#endif") => _ = open.pop(),
            _ => {
                if let Some((number, condition)) = open.last().copied().flatten()
                    && line.split(is_a_mark).any(is_attempt)
                {
                    return malformed(format!(
                        "line {number}, {}, turns numbers on or off, and nothing in a file is run; delete the condition \
                         and the lines that it turns off",
                        quote(condition)
                    ));
                }
            }
        }
    }
    Ok(())
}

/// Whether the tree has a move as `linesmith check` reads them.
pub(super) fn has_a_move(node: &Node) -> bool {
    match node {
        Node::List(items) => items.iter().any(has_a_move),
        Node::Map(entries) => {
            ["rows", "piece", "after"].iter().all(|key| entries.iter().any(|(name, _)| name == key))
                || entries.iter().any(|(_, value)| has_a_move(value))
        }
        _ => false,
    }
}
