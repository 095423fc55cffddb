//! What a generated file needs to tap its pieces as the NES does.

use linesmith_features::Term;
use linesmith_play::{Player, Style};
use linesmith_sim::keys::{Steering, SteeringState};
use linesmith_sim::{MAX_LEVEL, Overflow, Piece, Rules, Supply};

use crate::Language;
use crate::search::Search;
use crate::tables::rows_of;
use crate::template::{Values, one};
use crate::text::broken;

/// `terms` are in the order of the file's weights.
pub(crate) fn values(player: &Player, search: &Search, terms: &[Term], language: Language) -> Values {
    let rules = player.rules();
    let paces: Vec<_> = (0..=rules.fastest_level()).filter_map(|level| rules.pace(level)).collect();
    let double_gravity = paces.iter().position(|pace| pace.rows_at_once == 2).unwrap_or(MAX_LEVEL as usize + 1);
    let of_the_move = player.move_terms().unwrap_or_default();
    let move_terms: Vec<u32> =
        (0..).zip(terms).filter(|(_, term)| of_the_move.contains(term)).map(|(at, _)| at).collect();
    let truth = |value: bool| one(&language.truth(value));
    let of_a_sequence = if search.averages { format!(", {}", language.truth(true)) } else { String::new() };
    vec![
        ("states", for_each_piece(language, |piece| states(piece, rules, language))),
        ("chances", for_each_piece(language, |piece| chances(piece, rules, language))),
        ("frames_per_row", rows_of(&paces.iter().map(|pace| pace.frames_per_row).collect::<Vec<_>>())),
        ("double_gravity", one(&double_gravity)),
        ("tap_gap", one(&format!("{:?}", paces[0].mean_gap()))),
        ("always_spawns", truth(rules.overflow() == Overflow::Nes)),
        ("tucks", truth(player.style() != Style::NoTucks)),
        ("averages", truth(search.averages)),
        ("move_terms", rows_of(&move_terms)),
        ("of_a_sequence", one(&of_a_sequence)),
    ]
}

/// The rows of a table that has an entry for each piece.
fn for_each_piece(language: Language, entry: impl Fn(Piece) -> String) -> Vec<String> {
    let row = |piece: Piece| match language {
        Language::Python => format!("\"{piece}\": {},", entry(piece)),
        Language::JavaScript => format!("{piece}: {},", entry(piece)),
        Language::C | Language::Java => format!("{},", entry(piece)),
    };
    Piece::ALL.into_iter().flat_map(|piece| broken(&row(piece), language.indent())).collect()
}

fn array(items: &[String], language: Language) -> String {
    match language {
        Language::Python | Language::JavaScript => format!("[{}]", items.join(", ")),
        Language::C | Language::Java => format!("{{{}}}", items.join(", ")),
    }
}

/// Each state's shape, and the corner that it has at the spawn.
fn states(piece: Piece, rules: &Rules, language: Language) -> String {
    let steering = Steering::of(piece, rules);
    let state = |(state, (column, row)): (&SteeringState, (i32, i32))| {
        let fields = format!("\"{}\", {column}, {row}", state.shape);
        match language {
            Language::Python => format!("({fields})"),
            Language::Java => format!("new State({fields})"),
            Language::JavaScript | Language::C => array(&[fields], language),
        }
    };
    let states: Vec<String> = steering.states.iter().zip(steering.corners()).map(state).collect();
    match language {
        Language::C => format!("{{{}, {}}}", states.len(), array(&states, language)),
        _ => array(&states, language),
    }
}

fn chances(last: Piece, rules: &Rules, language: Language) -> String {
    array(&Supply::chances_after(last, rules).map(|chance| format!("{chance:?}")), language)
}
