//! Layers of rules, and what a set of rules says of itself.

use linesmith_settings::{SettingError, Settings};
use linesmith_sim::{Aim, Error, Kicks, Moves, Overflow, Randomizer, RuleSettings, Rules, Size};

use crate::{papers, rules};

#[test]
fn contradicting_rules_are_both_named() {
    for (settings, message) in [
        (papers().moves(Moves::Drop).kicks(Kicks::None), "moves drop contradicts kicks none"),
        (papers().aim(Aim::Lines).points("nes".into()), "aim lines contradicts points nes"),
        (papers().pieces("bag".into()).odds("I=1".into()), "pieces bag contradicts odds"),
    ] {
        let error = settings.apply(&Rules::default()).unwrap_err();
        assert!(
            matches!(error, Error::Setting(SettingError::Contradiction { .. }))
                && error.to_string().starts_with(message),
            "{error}"
        );
    }
}

#[test]
fn an_upper_layer_overrules_what_a_lower_one_says_or_implies() {
    let file = papers().preview(9).kicks(Kicks::None).length(50).odds("I=1".into());
    let flags = papers().preview(2).moves(Moves::Drop).aim(Aim::Lines).pieces("bag".into());
    assert!(file.apply(&Rules::default()).is_err());
    let merged = Rules::default().with_layers([&file, &flags]).unwrap();
    assert_eq!(RuleSettings::from(&merged), RuleSettings::from(&rules(papers().preview(2).pieces("bag".into()))));
}

#[test]
fn a_rule_and_its_detail_may_come_from_different_layers() {
    let kind = papers().pieces("odds".into());
    let merged = Rules::default().with_layers([&kind, &papers().odds("O=2".into())]).unwrap();
    assert_eq!(merged.randomizer(), &Randomizer::Odds([0.0, 2.0, 0.0, 0.0, 0.0, 0.0, 0.0]));
    assert!(kind.apply(&Rules::default()).unwrap_err().to_string().contains("set odds too"));
}

#[test]
fn every_rule_that_is_changed_keeps_a_fast_path_away_unless_it_is_listed() {
    let changed = [
        papers().board(Size::new(4, 4).unwrap()),
        papers().pieces("nes".into()),
        papers().odds("I=1".into()),
        papers().sequence("IO".into()),
        papers().preview(1),
        papers().hold(true),
        papers().moves(Moves::Keys),
        papers().kicks(Kicks::Shifts),
        papers().overflow(Overflow::ClearFirst),
        papers().aim(Aim::Points),
        papers().points("guideline".into()),
        papers().length(7),
    ];
    let all: Vec<&str> = RuleSettings::ALL.iter().map(|setting| setting.key).collect();
    for settings in changed {
        let (key, _) = settings.entries()[0];
        let others: Vec<&str> = all.iter().copied().filter(|&other| other != key).collect();
        let rules = rules(settings);
        assert!(rules.change_only(&all) && !rules.change_only(&others), "{key}");
    }
    assert!(Rules::default().change_only(&[]));
}

#[test]
fn the_default_rules_are_the_papers() {
    let rules = Rules::default();
    assert_eq!(rules, Rules::reference(Size::STANDARD));
    assert_eq!(*rules.randomizer(), Randomizer::Uniform);
    assert_eq!((rules.preview(), rules.hold(), rules.length()), (0, false, None));
    assert_eq!((rules.moves(), rules.kicks()), (Moves::Drop, Kicks::Srs));
    assert_eq!((rules.overflow(), rules.aim()), (Overflow::Fatal, Aim::Lines));
    assert_eq!([0, 1, 2, 3, 4].map(|lines| rules.points(lines)), [0, 40, 100, 300, 1200]);
}

#[test]
fn a_detail_implies_its_rule() {
    assert_eq!(rules(papers().kicks(Kicks::None)).moves(), Moves::Keys);
    let for_points = rules(papers().points("guideline".into()));
    assert_eq!((for_points.aim(), for_points.length(), for_points.points(4)), (Aim::Points, Some(1000), 800));
    let with_odds = rules(papers().odds("I=1,S=3".into()));
    assert_eq!(*with_odds.randomizer(), Randomizer::Odds([1.0, 0.0, 0.0, 0.0, 3.0, 0.0, 0.0]));
}
