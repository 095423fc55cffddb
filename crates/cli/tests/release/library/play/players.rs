//! Players, their search, presets and weights files.

use std::fmt::Debug;
use std::path::Path;

use linesmith_features::Weights;
use linesmith_play::{
    Error, Loaded, MAX_BEAM_DEPTH, MAX_BEAM_WIDTH, Player, ReadOptions, SearchSettings, Style, presets,
};
use linesmith_sim::{RuleSettings, Rules};

use crate::support::fixture;

implements!(Player, SearchSettings, ReadOptions, Loaded: Debug + Clone + Send + Sync);
implements!(Player, SearchSettings: PartialEq);
implements!(SearchSettings, ReadOptions: Default);

const _: () = assert!(MAX_BEAM_WIDTH >= 10_000usize);
const _: () = assert!(MAX_BEAM_DEPTH >= 32usize);

const _: fn(Weights, Rules) -> Result<Player, Error> = Player::new;
const _: fn(&Player) -> &Weights = Player::weights;
const _: fn(&Player) -> &Rules = Player::rules;
const _: fn(&Player) -> Style = Player::style;
const _: fn(&Player) -> [f64; 2] = Player::thresholds;
const _: fn(&Player) -> SearchSettings = Player::search_settings;
const _: fn(&Player, Weights) -> Result<Player, Error> = Player::with_weights;
const _: fn(&Player, &Rules) -> Result<Player, Error> = Player::under;
const _: fn(&Player, &RuleSettings, &SearchSettings) -> Result<Player, Error> = Player::adjusted;
const _: fn(&str) -> Option<Player> = Player::preset;
const _: fn(&Path, &ReadOptions) -> Result<Loaded, Error> = Player::read;
const _: fn(&str, &ReadOptions) -> Result<Loaded, Error> = Player::parse;
const _: fn(Player, Vec<String>) -> Loaded = Loaded::new;

fields!(Loaded { player: Player, notes: Vec<String> });
fields!(ReadOptions { features: Option<String>, renames: Vec<(String, String)>, rules: RuleSettings });
fields!(SearchSettings {
    style: Option<Style>,
    lookahead: Option<bool>,
    beam_width: Option<usize>,
    beam_depth: Option<usize>,
    clear_bonus: Option<f64>,
    shared_samples: Option<bool>,
    thresholds: Option<[f64; 2]>,
});

fn weights(name: &str, weight: f64) -> Weights {
    Weights::new(vec![(name.parse().unwrap(), weight)]).unwrap()
}

fn greedy() -> Player {
    Player::new(weights("holes", -4.0), Rules::default()).unwrap()
}

fn searching(settings: &str) -> Result<Player, Error> {
    greedy().adjusted(&RuleSettings::default(), &round_trip!(SearchSettings, settings))
}

#[test]
fn styles_keep_their_names() {
    assert_names!(Style: Plain = "plain", NoTucks = "no-tucks", Staged = "staged", RiskTaker = "risk-taker");
}

#[test]
fn every_preset_is_still_there() {
    let listed: Vec<(&'static str, String)> = presets().collect();
    let names = "champion champion-10x10 dellacherie el-tetris bcts dt-10 dt-20 four-feature five-feature beam \
        staged risk-taker";
    for name in names.split(' ') {
        assert!(listed.iter().any(|(preset, _)| *preset == name), "{name}");
        assert!(Player::preset(name).is_some(), "{name}");
    }
    assert_eq!(Player::preset("El Tetris"), Player::preset("el-tetris"));
    assert_eq!(Player::preset("no such player"), None);
}

#[test]
fn a_player_keeps_its_search_under_other_weights_and_rules() {
    assert_eq!(greedy().style(), Style::Plain);
    assert_eq!(greedy().search_settings(), SearchSettings::default());

    let settings = r#"{"style": "risk-taker", "beam_width": 4, "beam_depth": 2, "clear_bonus": -3.0,
        "shared_samples": false, "thresholds": [0.25, 0.5]}"#;
    let rules = Rules::reference("6x8".parse().unwrap());
    let player = searching(settings).unwrap().with_weights(weights("bumpiness", -1.0)).unwrap().under(&rules).unwrap();
    assert_eq!(player.search_settings(), round_trip!(SearchSettings, settings));
    assert_eq!(*player.weights(), weights("bumpiness", -1.0));
    assert_eq!(*player.rules(), rules);
    assert_eq!(player.thresholds(), [2.0, 4.0]);
}

#[test]
fn lookahead_implies_a_preview_and_half_a_beam_implies_the_rest() {
    assert_eq!(searching(r#"{"lookahead": true}"#).unwrap().rules().preview(), 1);
    assert_eq!(searching(r#"{"beam_width": 4}"#).unwrap().search_settings().beam_depth, Some(3));
    assert_eq!(searching(r#"{"beam_depth": 2}"#).unwrap().search_settings().beam_width, Some(16));
}

#[test]
fn a_player_that_cannot_play_is_invalid() {
    let narrow = Rules::reference("4x4".parse().unwrap());
    for refused in [
        Player::new(weights("height_5", 1.0), narrow.clone()),
        greedy().with_weights(weights("height_11", 1.0)),
        greedy().with_weights(weights("height_5", 1.0)).unwrap().under(&narrow),
        searching(r#"{"beam_width": 0}"#),
        searching(r#"{"lookahead": true, "beam_width": 4}"#),
        searching(r#"{"thresholds": [0.75, 0.5]}"#),
    ] {
        assert!(matches!(refused, Err(Error::Invalid(_))), "{refused:?}");
    }
}

#[test]
fn weights_are_read_in_every_documented_form() {
    for source in [
        r#"{"weights": {"holes": -4}}"#,
        r#"{"Holes": "-4"}"#,
        "{'holes': -4, /* tuned */}",
        r#"[["holes", -4]]"#,
        r#"[{"name": "holes", "weight": -4}]"#,
        r#"{"features": ["holes"], "weights": [-4]}"#,
        "holes = -4",
        "[weights]\nholes = -4",
        "feature,weight\nholes,-4",
        "holes;-4,0",
        "holes: -4",
        "0\n-1\n1\n5 -4.0",
    ] {
        let Loaded { player, .. } = Player::parse(source, &ReadOptions::default()).expect(source);
        assert_eq!(player, greedy(), "{source}");
    }
}

#[test]
fn options_say_what_a_file_cannot() {
    let mut options = ReadOptions::default();
    options.features = Some("holes".into());
    assert_eq!(Player::parse("[-4]", &options).unwrap().player, greedy());

    let mut options = ReadOptions::default();
    options.renames.push(("gaps".into(), "holes".into()));
    options.rules.hold = Some(true);
    let player = Player::parse(r#"{"gaps": -4}"#, &options).unwrap().player;
    assert_eq!(player.weights(), greedy().weights());
    assert!(player.rules().hold());
}

#[test]
fn an_alias_earns_a_note() {
    assert!(!Player::parse(r#"{"linesCleared": 1}"#, &ReadOptions::default()).unwrap().notes.is_empty());
    assert_eq!(Loaded::new(greedy(), vec!["mine".into()]).notes, ["mine"]);
}

#[test]
fn a_bad_or_missing_file_is_invalid() {
    let options = ReadOptions::default();
    for source in ["", "{", "[1, 2]", r#"{"weights": {"nonsense": 1}}"#, r#"{"wells": -1}"#] {
        assert!(matches!(Player::parse(source, &options), Err(Error::Invalid(_))), "{source}");
    }
    assert!(matches!(Player::read(&fixture("missing.json"), &options), Err(Error::Invalid(_))));
}
