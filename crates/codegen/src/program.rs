//! A whole file: the template, and all that goes into it.

use std::collections::BTreeSet;

use linesmith_engine::Scale;
use linesmith_features::{Term, Weights};
use linesmith_play::Player;
use linesmith_sim::{Aim, Board, Moves, Overflow, Piece, Purpose, StreamKey};

use crate::features::Features;
use crate::search::{Search, obstacles, reacting_at_once, shortfalls};
use crate::template::{Values, fill, one};
use crate::text::wrapped;
use crate::{Language, file_name, net, positions, tables, taps};

const ABOUT_A_NET: &str = "It plays by a net. The weights and their features only make a shortlist of placements. A \
    score is minus the net's hazard for the board that a placement leaves: 1 more is e times safer.";

/// The text of a file that plays as `player` does, and checks itself on these boards and pieces.
///
/// `file_name` is what the file will be called, without its folder, if that is known.
pub fn generate(player: &Player, language: Language, positions: &[(Board, Piece)], file_name: Option<&str>) -> String {
    let (needs, values) = contents(player, language, positions, file_name);
    fill(&language.template(), &needs, &values)
}

/// The parts of the template that the file needs, and what is filled in.
pub(crate) fn contents(
    player: &Player,
    language: Language,
    positions: &[(Board, Piece)],
    file_name: Option<&str>,
) -> (BTreeSet<&'static str>, Values) {
    let about = about(player, language);
    let player = &reacting_at_once(player);
    let rules = player.rules();
    let size = rules.size();
    let search = Search::of(player);
    let plays = obstacles(player).is_empty();
    let scale = Scale::of(player.weights());
    let weights = summed_weights(player.weights(), scale);
    let terms: Vec<Term> = weights.iter().map(|(term, _)| term.clone()).collect();
    let features = Features::new(&terms, player.net().map_or(&[], |net| &net.inputs), size, language);
    let class = file_name::java_class(file_name);

    let mut needs = features.needs;
    needs.extend(plays.then_some("plays"));
    let taps = plays && rules.moves() == Moves::Taps;
    if taps {
        needs.extend(["taps", "level"]);
    }
    needs.extend((plays && !taps).then_some("drops"));
    needs.extend(search.averages.then_some("averages"));
    needs.extend((!player.has_net()).then_some(if player.move_terms().is_some() {
        "move_terms"
    } else {
        "plain_paths"
    }));
    // A net needs its weighted sum only for the shortlist.
    needs.extend((plays || !player.has_net()).then_some("rates"));
    needs.extend((!features.fields.is_empty()).then_some("shared"));
    needs.extend(class.map(|_| "public"));
    // On the NES no placement is fatal.
    let cuts_off = rules.overflow() == Overflow::Nes;
    needs.extend(cuts_off.then_some("cuts_off"));
    let truth = |value: bool| one(&language.truth(value));
    let mut values: Values = vec![
        ("version", one(&env!("CARGO_PKG_VERSION"))),
        ("file", one(&file_name::shown(file_name, language))),
        ("class", one(&class.unwrap_or("Player"))),
        ("about", about),
        ("weights", tables::weights(&weights, language)),
        ("terms", one(&weights.len())),
        ("clear_bonus", one(&format!("{:?}", search.clear_bonus))),
        ("scale", one(&format!("{:?}", scale.apply(1.0)))),
        ("width", one(&size.width())),
        ("height", one(&size.height())),
        ("clear_first", truth(rules.overflow() == Overflow::ClearFirst)),
        ("clear_rows", truth(search.afterstate_rules.clears_rows)),
        ("avoid_fatal", truth(search.afterstate_rules.avoids_fatal && !cuts_off)),
        ("hold", truth(rules.hold())),
        ("beam_depth", one(&search.depth)),
        ("beam_width", one(&search.width)),
        ("sum_paths", truth(search.sums_paths)),
        ("shapes", tables::shapes(language)),
        ("shared", features.fields),
        ("features", features.functions),
        ("measure", features.measure),
        ("inputs", features.inputs),
        ("for_points", truth(rules.aim() == Aim::Points)),
        // A search by taps changes the stage while it runs.
        ("in_turn", one(&if taps { "synchronized " } else { "" })),
        ("points", one(&points(player, language))),
        ("length", one(&rules.length().unwrap_or(0))),
        ("guesses", one(&guesses(&search))),
        ("settings", tables::settings(player, language)),
        ("tests", tables::tests(&positions::tests(player, positions, plays), size.width(), language)),
    ];
    values.extend(tables::stages(rules));
    if taps {
        values.extend(taps::values(player, &search, &terms, language));
    }
    if let Some(net) = player.net() {
        needs.insert("net");
        needs.extend(net.shortlist.margin.map(|_| "margin"));
        values.extend(net::values(net, scale, language));
    }
    (needs, values)
}

/// The weights that count, in the order of summing. If all are 0, one stands for them, so that no table is empty.
fn summed_weights(weights: &Weights, scale: Scale) -> Vec<(Term, f64)> {
    let terms = scale.terms_of(weights);
    if terms.is_empty() {
        return weights.iter().take(1).collect();
    }
    terms.into_iter().filter_map(|(term, _)| weights.get(&term).map(|weight| (term, weight))).collect()
}

/// The lines at the top of the file that say what it is for.
fn about(player: &Player, language: Language) -> Vec<String> {
    let prefix = if language == Language::Python { "" } else { "// " };
    let mut paragraphs = vec![format!("Its rules: {}.", player.rules())];
    paragraphs.extend(player.has_net().then(|| ABOUT_A_NET.to_owned()));
    paragraphs.extend(shortfalls(player).iter().map(|shortfall| format!("Note: {shortfall}.")));
    paragraphs.extend(player.move_terms().map(|terms| {
        let terms: Vec<String> = terms.iter().map(Term::to_string).collect();
        format!(
            "To search as it does, add to the last move's score only these terms of the earlier moves: {}.",
            terms.join(", ")
        )
    }));
    paragraphs.iter().flat_map(|text| wrapped(text, prefix, "")).collect()
}

/// The points for 0 to 4 rows.
fn points(player: &Player, language: Language) -> String {
    let suffix = if language == Language::Java { "L" } else { "" };
    [0, 1, 2, 3, 4].map(|lines| format!("{}{suffix}", player.rules().points(lines))).join(", ")
}

/// The pieces that a search guesses once a sequence has run out, in the game of `eval --seed 0`.
fn guesses(search: &Search) -> String {
    // Each of the last moves guesses fewer pieces than the depth, and there are no more such moves than that.
    let count = search.depth * (search.depth - 1);
    let mut stream = StreamKey::new(0, Purpose::Evaluation).child(0).stream();
    tables::letters(&(0..count).map(|_| Piece::ALL[stream.below(Piece::ALL.len())]).collect::<Vec<_>>())
}
