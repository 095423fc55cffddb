//! The game, against its written rules.

mod approach;
mod console;
mod das;
mod garbage;
mod guideline;
mod input;
mod keys;
mod nes;
mod nes_limits;
mod online;
mod reaction;
mod rules;
mod stages;
mod step;
mod supply;

use linesmith_sim::{RuleSettings, Rules};

fn rules(settings: RuleSettings) -> Rules {
    settings.apply(&Rules::default()).unwrap()
}

fn papers() -> RuleSettings {
    RuleSettings::default()
}

fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() }
}
