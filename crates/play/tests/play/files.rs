//! Weights as users keep them.

use linesmith_features::Weights;
use linesmith_formats::to_mdptetris;
use linesmith_play::{Judge, Loaded, Player, ReadOptions, presets};
use linesmith_settings::{Code, Diagnose};
use linesmith_sim::Rules;
use proptest::prelude::*;

use crate::{key, on_board, seeded};

fn parse(source: &str) -> Result<Loaded, String> {
    Player::from_text(source, &ReadOptions::default()).map_err(|error| error.to_string())
}

pub fn assert_plays_as_dellacherie(player: &Player) {
    let rules = Rules::reference("8x8".parse().unwrap());
    let games = |player: &Player| Judge::default().games(&player.under(&rules).unwrap(), key(1), 50, 1000).unwrap();
    assert_eq!(games(player), games(&on_board("dellacherie", "8x8")));
}

#[test]
fn every_form_gives_the_same_weights() {
    let expected = Weights::new([("holes".parse().unwrap(), -4.5), ("landing_height".parse().unwrap(), 1.0)]).unwrap();
    for source in [
        r#"{"holes": -4.5, "landing_height": 1}"#,
        r#"{"fitness": 9, "lines": 7, "best": {"Weights": {"numHoles": "-4.5", "landingHeightWeight": " +1 "}}}"#,
        "// mine\n{holes: -45e-1, 'landing-height': 1, name: 'bot',}",
        r#"[{"name": "holes", "weight": -4.5}, {"name": "landingHeight", "weight": 1}]"#,
        r#"[["holes", -4.5], ["landing_height", 1]]"#,
        r#"{"features": ["holes", "landing_height"], "weights": [-4.5, 1]}"#,
        "# mine\n[weights]\nholes = -4.5\n\"Landing Height\" = 1",
        "title = 'x'\n[weights]\nholes = -4.5\nlanding_height = 1",
        "HOLES = -4.5\nLanding Height = 1",
        "weights:\n  holes: -4.5\n  landing_height: 1",
        "holes   -4.5\nlanding_height 1",
        "My weights, 2026\n\nFeature;Weight\nHoles;−4,5\nLanding height;1\n;",
        "feature,sd,weight\nholes,0.1,\"-4,5\"\nlanding_height,0.2,1",
        ",feature,weight\n0,holes,-4.5\n1,landing_height,1",
        "Holes\tLanding height\n-4.5\t1",
        ",holes,landing_height\n0,-4.5,1",
        "0\n-1\n3\n0 7\n5 -4.5e+00\n1 1",
    ] {
        assert_eq!(parse(source).map(|loaded| loaded.player.weights().clone()), Ok(expected.clone()), "{source}");
    }
}

#[test]
fn what_is_ambiguous_or_wrong_is_refused_with_the_cause() {
    for (source, cause) in [
        ("", "empty"),
        (r#"{"hols": 1}"#, r#"did you mean "holes""#),
        (r#"{"holes": 1, "holes": 2}"#, "holes is named twice"),
        (r#"{"holes": NaN}"#, "holes is NaN"),
        (r#"{"holes": null}"#, "not a number"),
        (r#"{"holes": "1,234"}"#, "thousands"),
        (r#"{"Wells": 1}"#, "--rename Wells=FEATURE"),
        (r#"{"-holes": 1}"#, "unknown feature"),
        (r#"{"height_11": 1}"#, "height_11 contradicts board 10x20"),
        (r#"{"holes": 1, "weights": {"bumpiness": 1}}"#, "stands outside"),
        (r#"{"a": {"holes": 1}, "b": {"holes": 2}}"#, "keep one"),
        (r#"{"weights": {"holes": 1}, "rules": {"bord": "4x4"}}"#, "bord"),
        (r#"{"format": "linesmith-weights", "format_version": 2, "weights": {"holes": 1}}"#, "upgrade"),
        ("[1, 2]", "--features"),
        ("holes,-4,5\nbumpiness,-1,5", "several numbers"),
        ("holes,bumpiness\n1,2\n3,4", "2 sets"),
        ("holes,bumpiness\n1,5,2", "3 values for 2 names"),
        ("feature,weight\nholes,\nbumpiness,1", "line 2"),
        ("feature,weight\nholes,1\nb2b,1", "b2b"),
        ("1\n-1\n1\n5 -1", "reward id 1"),
        ("0\n-1\n1\n77 -1", "id 77"),
        (&"[".repeat(100_000), "limit"),
        (&"1 ".repeat(513), "the limit is 512"),
    ] {
        let message = parse(source).map(|loaded| loaded.player).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn any_scale_plays_the_same() {
    let plain = on_board("dellacherie", "10x20");
    for exponent in [-1020, -170, 140, 1020] {
        let weights = plain.weights().iter().map(|(term, weight)| (term, weight * 2f64.powi(exponent)));
        assert_plays_as_dellacherie(&plain.with_weights(Weights::new(weights).unwrap()).unwrap());
    }
}

#[test]
fn aliases_are_reported() {
    assert_eq!(
        parse(r#"{"buriedHoles": -4, "bumpiness": -1}"#).unwrap().notes[0].to_string(),
        r#"read "buriedHoles" as holes"#
    );
}

#[test]
fn every_preset_loads_and_has_a_description() {
    assert!(presets().all(|(name, description)| Player::preset(name).is_some() && !description.is_empty()));
}

#[test]
fn a_preset_has_its_name_only_under_its_own_rules() {
    for name in ["bcts", "hazard-10x10"] {
        assert_eq!(Player::preset(name).unwrap().preset_name(), Some(name));
        assert_eq!(crate::on_board(name, "10x12").preset_name(), None);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn mdptetris_numbers_survive_bit_for_bit(numbers in prop::array::uniform4(prop::num::f64::NORMAL | prop::num::f64::SUBNORMAL)) {
        let terms = ["holes", "hole_depth", "height_1", "step_1"].map(|name| name.parse().unwrap());
        let weights = Weights::new(terms.clone().into_iter().zip(numbers)).unwrap();
        let read = parse(&to_mdptetris(&weights, linesmith_sim::Size::STANDARD).unwrap()).unwrap().player;
        prop_assert_eq!(terms.each_ref().map(|term| read.weights().get(term)), numbers.map(Some));
    }

    #[test]
    fn any_text_loads_finite_weights_or_is_refused(source in r#"(holes|bumpiness|weights|rules|-1|0|8|1e999|2,5|é|[\[\]{}:=,;" \n*#]){0,16}"#) {
        match parse(&source) {
            Ok(loaded) => prop_assert!(loaded.player.weights().iter().all(|(_, weight)| weight.is_finite())),
            Err(message) => prop_assert!(!message.is_empty()),
        }
    }
}

#[test]
fn our_own_text_reads_back_and_nothing_in_it_is_guessed_at() {
    for (name, _) in linesmith_play::presets() {
        let preset = Player::preset(name).expect(name);
        assert_eq!(Player::from_own_text(&preset.to_least_text()).unwrap(), preset, "{name}");
    }
    let twice = r#"{"format": "linesmith-weights", "weights": {"holes": -4, "holes": -1}}"#;
    assert!(Player::from_own_text(twice).is_err() && parse(twice).is_err());
    for foreign in [r#"{"holes": -4}"#, r#"{"weights": {"buriedHoles": -4}}"#, r#"{"weights": {"holes": "-4"}}"#] {
        assert!(parse(foreign).is_ok(), "{foreign}");
        assert_eq!(Player::from_own_text(foreign).unwrap_err().diagnostic().code, Code::BadFile, "{foreign}");
    }
}
