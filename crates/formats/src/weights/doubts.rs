//! What may have been read as a weight and is none, or may change one and was not read.

use linesmith_settings::words::{quote, same, squash};

use super::choices::Choices;
use super::vocabulary::{Kind, Vocabulary, WEIGHT_ENDINGS};
use crate::error::{Error, malformed};
use crate::tree::Node;

/// A number of `lines` that is this many times every other weight is likely a result.
const RESULT_RATIO: f64 = 20.0;
/// Columns and keys that only say something about a weight.
const REMARKS: [&str; 5] = ["description", "definition", "comment", "note", "notes"];

/// `lines` may be the weight of cleared rows, or how many the weights cleared. In a log it is too likely the second.
pub(super) fn about_lines(
    names: &[String],
    numbers: &[f64],
    is_in_a_log: bool,
    vocabulary: &Vocabulary,
) -> Result<Option<String>, Error> {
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
    let doubt = format!(
        "{} is {lines}, which looks more like a result than a weight; say which with --ignore {name} or --rename \
         {name}=rows_cleared",
        quote(&names[at])
    );
    if is_in_a_log { malformed(doubt) } else { Ok(Some(format!("warning: {doubt}"))) }
}

/// Beside `HOLES_WEIGHT`, `MAX_HEIGHT = 20` is likely a constant of the game.
pub(super) fn about_constants(
    names: &[String],
    numbers: &[f64],
    choices: &Choices,
    vocabulary: &Vocabulary,
) -> Vec<String> {
    let says_weight = |name: &str| {
        WEIGHT_ENDINGS.iter().any(|word| squash(name).contains(word)) && !squash(name).contains("weighted")
    };
    let Some(model) = names.iter().find(|name| says_weight(name)) else { return Vec::new() };
    let is_doubtful = |&(name, &number): &(&String, &f64)| {
        let is_renamed = choices.renames.iter().any(|(old, _)| same(old, name));
        number > 0.0 && number.fract() == 0.0 && vocabulary.is_feature(name) && !says_weight(name) && !is_renamed
    };
    let warning = |(name, number): (&String, &f64)| {
        format!(
            "warning: read {} as a weight of {number}, though it is not named as {} is; if it is none, add --ignore {}",
            quote(name),
            quote(model),
            squash(name)
        )
    };
    names.iter().zip(numbers).filter(is_doubtful).map(warning).collect()
}

/// C's conditions look like comments, and what they turn off is read.
pub(super) fn about_conditions(source: &str) -> Option<String> {
    let is_a_condition =
        |line: &str| ["#if ", "#if(", "#ifdef "].iter().any(|start| line.trim_start().starts_with(start));
    let (index, line) =
        source.contains("#endif").then(|| source.lines().enumerate().find(|(_, line)| is_a_condition(line)))??;
    Some(format!(
        "warning: line {}, {}, is not obeyed, so all that follows it is read; delete any lines that it turns off",
        index + 1,
        quote(line.trim())
    ))
}

/// A warning about the columns or keys that each weight has besides its name and its number.
pub(super) fn unused_fields(fields: &[&str], vocabulary: &Vocabulary) -> Option<String> {
    let is_a_remark =
        |field: &str| vocabulary.kind(field) == Kind::Note || REMARKS.iter().any(|remark| same(remark, field));
    let fields: Vec<String> = fields.iter().filter(|field| !is_a_remark(field)).map(|field| quote(field)).collect();
    (!fields.is_empty()).then(|| {
        format!(
            "warning: only each weight's name and number are read; if these change it, write the result: {}",
            fields.join(", ")
        )
    })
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
