//! `linesmith_play`.

mod games;
mod measuring;
mod players;

use linesmith_play::{Error, Player};
use linesmith_sim::{Purpose, RuleSettings, StreamKey};

implements!(Error: std::error::Error + Clone + Eq + Send + Sync + 'static);

/// Dellacherie's player, under rules given as JSON.
fn dellacherie(rules: &str) -> Player {
    let rules: RuleSettings = serde_json::from_value(crate::support::parse_json(rules)).unwrap();
    Player::preset("dellacherie").unwrap().adjusted(&rules, &Default::default()).unwrap()
}

fn key() -> StreamKey {
    StreamKey::new(1, Purpose::Evaluation)
}

#[test]
fn the_lower_crates_errors_convert_to_invalid() {
    let _: fn(String) -> Error = Error::Invalid;
    assert!(matches!(Error::from(linesmith_sim::Error::Rule("why".into())), Error::Invalid(_)));
    assert!(matches!(Error::from(linesmith_features::Error::Invalid("why".into())), Error::Invalid(_)));
}
