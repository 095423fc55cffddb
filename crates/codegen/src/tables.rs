//! The rows of a generated file's tables.

use linesmith_features::Term;
use linesmith_play::Player;
use linesmith_sim::{MAX_LEVEL, Piece, RuleSettings, Rules};
use serde_json::json;

use crate::Language;
use crate::positions::Test;
use crate::template::{Values, one};
use crate::text::{broken, quoted};

/// The most characters of the settings' JSON on a line, before its quotes are escaped.
const SETTINGS_LINE: usize = 72;

pub(crate) fn weights(weights: &[(Term, f64)], language: Language) -> Vec<String> {
    let row = |(term, weight): &(Term, f64)| {
        let name = quoted(&term.to_string());
        match language {
            Language::Python => format!("{name}: {weight:?},"),
            Language::JavaScript => format!("[{name}, {weight:?}],"),
            Language::C => format!("{{{name}, {weight:?}}},"),
            Language::Java => format!("new Weight({name}, {weight:?}),"),
        }
    };
    weights.iter().map(row).collect()
}

/// A row for each piece.
pub(crate) fn shapes(language: Language) -> Vec<String> {
    let row = |piece: Piece| {
        let listed =
            |write: &dyn Fn(linesmith_sim::Shape) -> String| piece.shapes().map(write).collect::<Vec<_>>().join(", ");
        match language {
            Language::Python => vec![format!("\"{piece}\": [{}],", listed(&|shape| format!("Shape(\"{shape}\")")))],
            Language::JavaScript => vec![format!("{piece}: [{}],", listed(&|shape| format!("new Shape(\"{shape}\")")))],
            Language::Java => piece.shapes().map(|shape| format!("new Shape('{piece}', \"{shape}\"),")).collect(),
            Language::C => piece.shapes().map(c_shape).collect(),
        }
    };
    Piece::ALL.into_iter().flat_map(row).collect()
}

fn c_shape(shape: linesmith_sim::Shape) -> String {
    let masks = list(shape.columns());
    format!("{{'{}', \"{shape}\", {}, {}, {{{masks}}}}},", shape.piece(), shape.width(), shape.height())
}

pub(crate) fn tests(tests: &[Test], width: usize, language: Language) -> Vec<String> {
    let row = |Test { setup, chosen, score }: &Test| {
        let columns = list(&setup.board.columns()[..width]);
        let placement = chosen.placement;
        let rest = format!(
            "\"{}\", \"{}\", \"{}\", {}, {}, {}, {:?}",
            letters(&setup.pieces),
            letters(setup.held.as_slice()),
            placement.shape(),
            placement.column(),
            placement.row(),
            language.truth(chosen.hold),
            f64::from(*score),
        );
        let row = match language {
            Language::Python => format!("Test([{columns}], {rest}),"),
            Language::JavaScript => format!("[[{columns}], {rest}],"),
            Language::C => format!("{{{{{columns}}}, {rest}}},"),
            Language::Java => format!("new Test(new int[] {{{columns}}}, {rest}),"),
        };
        broken(&row, language.indent())
    };
    tests.iter().flat_map(row).collect()
}

/// The keys that `eval --sequence FILE --seed 0 --json` prints after the result, as one string over several lines.
pub(crate) fn settings(player: &Player, language: Language) -> Vec<String> {
    let mut rules = RuleSettings::from(player.rules()).pieces("sequence".into());
    rules.odds = None;
    rules.sequence = None;
    let keys = format!("\"seed\":0,\"rules\":{},\"search\":{}", json!(rules), json!(player.search_settings()));
    let mut parts = vec![String::new()];
    for entry in keys.split_inclusive(',') {
        match parts.last_mut() {
            Some(part) if part.len() + entry.len() <= SETTINGS_LINE => *part += entry,
            _ => parts.push(entry.to_owned()),
        }
    }
    let joiner = if matches!(language, Language::JavaScript | Language::Java) { " +" } else { "" };
    let last = parts.len() - 1;
    parts.iter().enumerate().map(|(index, part)| quoted(part) + if index < last { joiner } else { "" }).collect()
}

/// The level that a game starts at with each wall's reach there, and their reach at each level up to the fastest.
pub(crate) fn levels(rules: &Rules) -> Values {
    let start = rules.level_after(0);
    let table = |wall: usize| {
        let reaches: Vec<u32> = (0..=rules.fastest_level()).map(|level| rules.wall_reach(level)[wall]).collect();
        reaches.chunks(reaches.len() / 2).map(|half| list(half) + ",").collect()
    };
    vec![
        ("level", one(&start)),
        ("left_reach", one(&rules.wall_reach(start)[0])),
        ("right_reach", one(&rules.wall_reach(start)[1])),
        ("left_reaches", table(0)),
        ("right_reaches", table(1)),
        ("fastest_level", one(&rules.fastest_level())),
        ("max_level", one(&MAX_LEVEL)),
    ]
}

fn list(numbers: &[u32]) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(", ")
}

pub(crate) fn letters(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.letter()).collect()
}
