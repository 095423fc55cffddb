//! The experiment of the optimizer `hazard`: a net's inputs and settings, and the net that it starts at.

use std::sync::Arc;

use linesmith_features::net::{INPUT_SET, Net, built_in_inputs, choose_inputs};
use linesmith_features::{Feature, Weights};
use linesmith_hazard::{HazardSettings, HazardValues, STARTING_INPUT, can_learn, empty_net, inherit, randomize};
use linesmith_play::{Player, PlayerError, SearchSettings, Style, presets};
use linesmith_settings::words::{did_you_mean, quote, same};
use linesmith_settings::{Code, Diagnostic, SettingError, Settings};
use linesmith_sim::{Purpose, RuleSettings, Size, StreamKey};

use super::merge::Merged;
use super::start::{Origin, notes_on_formulas};
use crate::error::ExperimentError;

const OPTIMIZER: &str = "the optimizer hazard";
/// The weighted sum that makes a shortlist, unless another is named.
const USUAL_PREFILTER: &str = "dt-20";
/// A trained net would forget at the rate that a blank one needs.
const RATE_FOR_A_TRAINED_NET: f64 = 0.0002;

/// What an experiment has besides its player, if it trains a net.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct NetPlan {
    pub(crate) settings: HazardValues,
    /// Whether the player's net is a trained one, and not blank.
    pub(crate) is_trained: bool,
}

/// The plan, the starting player, and what the user should know. A blank net's numbers come from `seed`.
pub(super) fn plan(
    merged: &Merged,
    origin: Origin,
    seed: u64,
) -> Result<(NetPlan, Player, Vec<Diagnostic>), ExperimentError> {
    let (trained, mut notes) = trained_net(merged, origin)?;
    let plain = prefilter_in_its_game(merged, trained.as_ref(), &mut notes)?;
    let size = plain.rules().size();
    let settings = settings(merged, trained.as_ref())?;
    let trained = trained.as_ref().and_then(Player::net);
    let inputs = inputs(merged, trained.map(Arc::as_ref), size, &mut notes)?;

    let (mut net, on_tables) = empty_net(&inputs, size, &settings)?;
    notes.extend(on_tables);
    notes.extend(merged.formulas.iter().filter_map(on_hiding_an_input));
    if settings.shortlist == 1 {
        let problem = "with hazard.shortlist 1 the prefilter makes every move, and the net none";
        notes.push(Diagnostic::warning(Code::NothingToLearn, problem).about("hazard.shortlist"));
    }
    notes.extend(notes_on_formulas(&merged.formulas, &net.formulas()));
    match trained {
        None => randomize(&mut net, &mut StreamKey::new(seed, Purpose::Optimizer).stream()),
        Some(trained) => {
            trained.check(size)?;
            inherit(&mut net, trained);
            notes.extend(on_lost_inputs(trained, &inputs));
        }
    }
    let rules = RuleSettings::from(plain.rules());
    let player = Player::of_net(Arc::new(net), plain.weights().clone(), &[(&rules, &SearchSettings::default())])?;
    Ok((NetPlan { settings, is_trained: trained.is_some() }, player, notes))
}

/// The weighted sum that makes the shortlist, as a player under the rules that the net is to learn.
fn prefilter_in_its_game(
    merged: &Merged,
    trained: Option<&Player>,
    notes: &mut Vec<Diagnostic>,
) -> Result<Player, ExperimentError> {
    let mut layers = Vec::new();
    if let Some(trained) = trained {
        let mut rules = RuleSettings::from(trained.rules());
        if can_learn(trained.rules()).is_err() {
            let text = format!(
                "a net cannot learn under the starting net's rules, so only its board is kept: {}",
                trained.rules()
            );
            notes.push(Diagnostic::info(Code::Dropped, text));
            rules = RuleSettings::default().board(trained.rules().size());
        }
        layers.push((rules, SearchSettings::default()));
    }
    layers.extend(merged.game.iter().cloned());
    let layers: Vec<(&RuleSettings, _)> = layers.iter().map(|(rules, search)| (rules, search)).collect();
    let player = Player::from_layers(prefilter(&merged.hazard, trained)?, &layers)?;
    check_game(&player)?;
    Ok(player)
}

/// The inputs that are listed, or else the trained net's or the built-in ones, with the starting input first.
fn inputs(
    merged: &Merged,
    trained: Option<&Net>,
    size: Size,
    notes: &mut Vec<Diagnostic>,
) -> Result<Vec<Feature>, ExperimentError> {
    let mut formulas = trained.map(|net| net.formulas().entries()).unwrap_or_default();
    formulas.retain(|(name, _)| !merged.formulas.iter().any(|(other, _)| same(name, other)));
    formulas.extend_from_slice(&merged.formulas);
    let list = match (&merged.run.features, trained) {
        (Some(names), _) => names.clone(),
        (None, Some(net)) => net.inputs.iter().map(|input| input.feature.to_string()).collect(),
        (None, None) => vec![INPUT_SET.to_owned()],
    };
    let mut inputs = choose_inputs(&list.join(","), &formulas, size)?;
    let first = choose_inputs(STARTING_INPUT, &formulas, size)?.swap_remove(0);
    if !inputs.contains(&first) {
        notes.push(Diagnostic::info(
            Code::Assumed,
            format!("{STARTING_INPUT} is added to the inputs, as a net starts from it"),
        ));
    }
    inputs.retain(|input| *input != first);
    inputs.insert(0, first);
    Ok(inputs)
}

fn on_hiding_an_input((name, formula): &(String, String)) -> Option<Diagnostic> {
    let hides = built_in_inputs().iter().any(|(input, _, usual)| same(input, name) && usual != formula);
    hides.then(|| Diagnostic::info(Code::HiddenName, format!("{name} is {formula} as defined, not the built-in input")))
}

fn on_lost_inputs(trained: &Net, inputs: &[Feature]) -> Option<Diagnostic> {
    let lost = trained.inputs.iter().map(|input| &input.feature).filter(|feature| !inputs.contains(feature));
    let lost: Vec<String> = lost.map(|feature| feature.to_string()).collect();
    (!lost.is_empty()).then(|| {
        let problem = format!(
            "what the net has learnt from these inputs is dropped, so the run's start is weaker than that \
             net: {}. To keep one, list it in the features, as it is defined in the net; \
             {INPUT_SET} lists all the built-in ones",
            lost.join(", ")
        );
        Diagnostic::warning(Code::Dropped, problem).about("features")
    })
}

/// The net that `from` names, with the notes on reading it.
fn trained_net(merged: &Merged, origin: Origin) -> Result<(Option<Player>, Vec<Diagnostic>), ExperimentError> {
    if !merged.is_tetris() {
        let objective = format!("the objective {}", quote(merged.run.objective.as_deref().unwrap_or_default()));
        let fix = "it learns only in linesmith's own game, so use the optimizer cross-entropy";
        return Err(SettingError::contradiction(OPTIMIZER, objective, fix));
    }
    match origin {
        Origin::Zero => Ok((None, Vec::new())),
        Origin::Player(loaded) if loaded.player.has_net() && merged.start.is_none() => {
            Ok((Some(loaded.player), loaded.notes))
        }
        _ => {
            let fix = "it starts from zero or from a net, so leave out from and start; \
                       hazard.screen names the weighted sum of its shortlist";
            Err(SettingError::contradiction(OPTIMIZER, "starting weights", fix))
        }
    }
}

fn check_game(player: &Player) -> Result<(), ExperimentError> {
    can_learn(player.rules()).map_err(PlayerError::from)?;
    match player.search_settings().entries().first() {
        None => Ok(()),
        Some((key, value)) => {
            let fix = "a net learns to choose by one piece, so train it without; lookahead or a beam can be added when it plays";
            Err(SettingError::contradiction(OPTIMIZER, format!("{key} {value}"), fix))
        }
    }
}

fn prefilter(given: &HazardSettings, trained: Option<&Player>) -> Result<Weights, ExperimentError> {
    if let (None, Some(trained)) = (&given.screen, trained) {
        return Ok(trained.weights().clone());
    }
    let name = given.screen.as_deref().unwrap_or(USUAL_PREFILTER);
    match Player::preset(name) {
        Some(preset) if preset.has_net() || preset.style() == Style::Staged => {
            let advice = format!("it is no weighted sum; name one such as {USUAL_PREFILTER}");
            Err(SettingError::Value { key: "hazard.screen".into(), value: quote(name), advice: advice.into() }.into())
        }
        Some(preset) => Ok(preset.weights().clone()),
        None => {
            let hint = did_you_mean(name, presets().map(|(preset, _)| preset));
            let advice = format!("{hint}name a preset; see: linesmith presets");
            Err(SettingError::Value { key: "hazard.screen".into(), value: quote(name), advice: advice.into() }.into())
        }
    }
}

/// The settings that are given, over the defaults that depend on the start.
fn settings(merged: &Merged, trained: Option<&Player>) -> Result<HazardValues, ExperimentError> {
    let given = &merged.hazard;
    let mut settings = HazardSettings::default();
    if let Some(net) = trained.and_then(Player::net) {
        for (key, given, own) in
            [("units", given.units, net.layers.units()), ("hidden", given.hidden, net.layers.hidden())]
        {
            if let Some(given) = given.filter(|&given| given != own) {
                let fix = "leave it out, or train from zero";
                return Err(SettingError::contradiction(
                    format!("hazard.{key} {given}"),
                    format!("the starting net's {own}"),
                    fix,
                ));
            }
        }
        settings = settings.units(net.layers.units()).hidden(net.layers.hidden()).shortlist(net.shortlist.most);
        settings = settings.rate(RATE_FOR_A_TRAINED_NET).warm_up(0);
        // A margin is in the units of one weighted sum.
        settings.margin = net.shortlist.margin.filter(|_| given.screen.is_none());
    }
    settings.overlay(given);
    Ok(settings.filled())
}
