//! The rows of a generated file's tables.

use linesmith_features::Term;
use linesmith_play::Player;
use linesmith_sim::{MAX_LEVEL, Piece, RuleSettings, Rules, Stage};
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

/// The stage that a game starts at, and what it takes to tell the later ones.
pub(crate) fn stages(rules: &Rules) -> Values {
    /// The most lines that a file can be told of, and a number that no game gets to.
    const MOST_LINES: u64 = 1_000_000_000;
    const NEVER: u64 = 2 * MOST_LINES;
    let start = rules.stage_after(0);
    let table = |wall: usize| {
        rows_of(&(0..=rules.fastest_level()).map(|level| rules.wall_reach(level)[wall]).collect::<Vec<_>>())
    };
    vec![
        ("level", one(&start.level)),
        ("left_reach", one(&rules.wall_reach(start.level)[0])),
        ("right_reach", one(&rules.wall_reach(start.level)[1])),
        ("lines_left", one(&start.lines_left)),
        ("left_reaches", table(0)),
        ("right_reaches", table(1)),
        ("first_level_up", one(&rules.lines_to(start.level + 1))),
        ("last_line", one(&rules.last_line().unwrap_or(NEVER))),
        ("line_limit", one(&rules.line_limit().unwrap_or(NEVER))),
        ("fastest_level", one(&rules.fastest_level())),
        ("max_level", one(&MAX_LEVEL)),
        ("most_lines", one(&MOST_LINES)),
        ("most_lines_left", one(&Stage::MOST_LINES_LEFT)),
        ("exact_lines_left", one(&Stage::EXACT_LINES_LEFT)),
    ]
}

/// The lines of a table of numbers.
pub(crate) fn rows_of(numbers: &[u32]) -> Vec<String> {
    const IN_A_ROW: usize = 20;
    numbers.chunks(IN_A_ROW).map(|row| list(row) + ",").collect()
}

fn list(numbers: &[u32]) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(", ")
}

pub(crate) fn letters(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.letter()).collect()
}
