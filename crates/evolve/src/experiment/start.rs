//! The features of a run, and the weights that it starts at.

use linesmith_features::{Error as FeatureError, Formulas, MAX_TERMS, Term, Weights};
use linesmith_play::{Loaded, PathValue, Player, SearchSettings, Style, usual_features};
use linesmith_settings::words::{quote, same};
use linesmith_settings::{Code, Diagnostic, Idle, Message, SettingError, Voice, flag_with, message};
use linesmith_sim::{Moves, RuleSettings, Rules, Size};

use super::merge::Merged;
use crate::error::ExperimentError;

/// The beam of a run in the Guideline's game whose start has no search. It sees a slot built and filled.
const VERSUS_WIDTH: usize = 8;
const VERSUS_DEPTH: usize = 4;

/// What a run starts from, already loaded.
pub(crate) enum Origin {
    Zero,
    Weights(Vec<(String, f64)>),
    Player(Box<Loaded>),
}

/// The starting player, and what the user should know about it. Its rules and search are the
/// origin's, under the layers.
pub(super) fn player(merged: &Merged, origin: Origin) -> Result<(Player, Vec<Diagnostic>), ExperimentError> {
    refuse_a_net(&origin)?;
    let mut notes = Vec::new();
    let mut base = (RuleSettings::default(), SearchSettings::default());
    let inherited =
        if let Origin::Player(loaded) = &origin { loaded.player.weights().formulas() } else { Formulas::default() };
    let formulas = inherited.under(&merged.formulas)?;
    let has_a_search = matches!(&origin, Origin::Player(loaded)
        if loaded.player.rules().is_guideline() || loaded.player.search_settings() != SearchSettings::default());
    let known = match origin {
        Origin::Zero => None,
        Origin::Weights(named) => Some(Weights::named(&named, &formulas)?),
        Origin::Player(loaded) => {
            base = (loaded.player.rules().into(), loaded.player.search_settings());
            notes = loaded.notes;
            let changes = as_terms(merged.start.as_deref().unwrap_or_default(), &formulas)?;
            let weights = loaded.player.weights().redefined(&merged.formulas)?;
            Some(Weights::new(overlaid(weights.iter().collect(), changes))?)
        }
    };

    let rules = Rules::default().with_layers([&base].into_iter().chain(&merged.game).map(|(rules, _)| rules));
    let moves = rules.as_ref().map(Rules::moves).ok();
    let is_online = rules.as_ref().is_ok_and(Rules::is_online);
    let usual_features = rules.as_ref().map_or("bcts", usual_features);
    if moves == Some(Moves::Guideline) && !has_a_search {
        base.1.expect_garbage = is_online.then_some(true);
        base.1 = base.1.beam_width(VERSUS_WIDTH).beam_depth(VERSUS_DEPTH).path_value(PathValue::Moves).fill_slots(true);
    }
    let layers: Vec<_> = [&base].into_iter().chain(&merged.game).map(|(rules, search)| (rules, search)).collect();
    // Rules that contradict each other are refused below.
    let size = rules.as_ref().map(Rules::size).ok().or(merged.board()).or(base.0.board).unwrap_or(Size::STANDARD);
    let at_zero = || Diagnostic::info(Code::Assumed, "the run starts at zero weights").about("from");
    let terms = match (&merged.run.features, &known) {
        (None, Some(known)) => known.iter().map(|(term, _)| term).collect(),
        (None, None) if moves == Some(Moves::Guideline) => {
            let mut start = vec![
                flag_with("from", if is_online { "tetrio" } else { "versus" }),
                flag_with("beam_width", 6),
                flag_with("beam_depth", if is_online { 4 } else { 5 }),
            ];
            if is_online {
                // There a lone player learns well, and much sooner.
                start.extend([flag_with("garbage_rate", 0.5), flag_with("length", 300)]);
            }
            let start = Message::of(|voice| {
                Message::joined(&start, if voice == Voice::CommandLine { " " } else { ", " }).in_voice(voice).into()
            });
            notes.push(at_zero().fixed_by(message!("for a strong player sooner, use {}", start)));
            formulas.terms(usual_features, size)?
        }
        (None, None) if moves == Some(Moves::Taps) => {
            notes.push(
                at_zero().fixed_by(message!("for a strong player in minutes, use {}", flag_with("from", "nes-fast"))),
            );
            formulas.terms(usual_features, size)?
        }
        _ => formulas.terms(&merged.run.clone().filled().features.join(","), size)?,
    };
    for (term, _) in known.iter().flat_map(Weights::iter).filter(|(term, _)| !terms.contains(term)) {
        let text = format!("the starting weight of {term} is dropped, as it is not among the features");
        notes.push(Diagnostic::info(Code::Dropped, text).about("features"));
    }
    let weight = |term: &Term| known.as_ref().and_then(|known| known.get(term)).unwrap_or(0.0);
    let weights = Weights::new(terms.iter().map(|term| (term.clone(), weight(term))))?;
    for note in notes_on_formulas(&merged.formulas, &weights.formulas()) {
        // Reading the starting player may have said so already.
        if !notes.iter().any(|earlier| {
            note.code != Code::NoEffect && (earlier.code, &earlier.setting) == (note.code, &note.setting)
        }) {
            notes.push(note);
        }
    }

    let player = Player::from_layers(weights, &layers)?;
    notes.extend(player.game_mismatch());
    if player.style() == Style::Staged {
        let fix = "that style has no weights to train, so use style plain";
        return Err(SettingError::contradiction("style staged", "training", fix));
    }
    Ok((player, notes))
}

fn refuse_a_net(origin: &Origin) -> Result<(), ExperimentError> {
    match origin {
        Origin::Player(loaded) if loaded.player.has_net() => {
            let fix = message!("only the optimizer hazard trains a net, so add {}", flag_with("optimizer", "hazard"));
            Err(SettingError::contradiction("starting at a net", "training weights", fix))
        }
        _ => Ok(()),
    }
}

/// What there is to say of the formulas that a run needs, and of those that are defined and not needed.
pub(super) fn notes_on_formulas(defined: &[(String, String)], needed: &Formulas) -> Vec<Diagnostic> {
    let names = needed.entries();
    let unused = defined.iter().filter(|(name, _)| !names.iter().any(|(needed, _)| same(needed, name)));
    let warning = |(name, _): &(String, String)| {
        Idle::value("formula", quote(name), "it is not among the features, so add it to them").as_key()
    };
    needed.notes().into_iter().chain(unused.map(warning)).collect()
}

fn as_terms(named: &[(String, f64)], formulas: &Formulas) -> Result<Vec<(Term, f64)>, FeatureError> {
    named.iter().map(|(name, weight)| Ok((formulas.term(name)?, *weight))).collect()
}

/// `weights`, with each of `changes` in place of the one of its name, or added.
fn overlaid<Name: PartialEq>(mut weights: Vec<(Name, f64)>, changes: Vec<(Name, f64)>) -> Vec<(Name, f64)> {
    for (name, weight) in changes {
        match weights.iter_mut().find(|(other, _)| *other == name) {
            Some(entry) => entry.1 = weight,
            None => weights.push((name, weight)),
        }
    }
    weights
}

/// The starting weights of an objective whose features may have any names.
pub(super) fn named_weights(merged: &Merged, origin: Origin) -> Result<Vec<(String, f64)>, ExperimentError> {
    refuse_a_net(&origin)?;
    let known = match origin {
        Origin::Zero => Vec::new(),
        Origin::Weights(named) => named,
        Origin::Player(loaded) => {
            loaded.player.weights().iter().map(|(term, weight)| (term.to_string(), weight)).collect()
        }
    };
    let known = overlaid(known, merged.start.clone().unwrap_or_default());
    let own: Vec<String> = known.iter().map(|(name, _)| name.clone()).collect();
    // A list is read without spaces around its names, and without blank ones. The start has them as they are spelled.
    let as_a_list = || own.iter().map(|name| name.trim()).filter(|name| !name.is_empty());
    let names = merged.run.features.clone().filter(|listed| !as_a_list().eq(listed)).unwrap_or_else(|| own.clone());
    let refuse = |problem: Message| Err(FeatureError::Invalid(problem).into());
    if !(1..=MAX_TERMS).contains(&names.len()) {
        return refuse(message!(
            "there are {} features; name 1 to {MAX_TERMS}, as in {}",
            names.len(),
            flag_with("features", "a,b,c")
        ));
    }
    for (index, name) in names.iter().enumerate() {
        if names[..index].contains(name) || name.contains(',') {
            let name = quote(name);
            return refuse(message!("feature {name} is named twice or holds a comma; give each its own plain name"));
        }
    }
    if let Some((name, _)) = known.iter().find(|(name, _)| !names.contains(name)) {
        return refuse(message!("the start has a weight for {}, which is not among the features; add it", quote(name)));
    }
    let weight = |name: &str| known.iter().find(|(known, _)| known == name).map_or(0.0, |&(_, weight)| weight);
    Ok(names.iter().map(|name| (name.clone(), weight(name))).collect())
}
