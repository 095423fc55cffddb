//! Bots whose features and rules are known, and what is learnt from their logs.

mod bots;
mod logs;
mod random_bots;
mod reference;
mod rules;
mod sources;

use linesmith_import::{Error, Identified, Log, Source, identify};
use linesmith_play::Monitor;

fn read(text: &str) -> Result<Log, Error> {
    Log::read(text, &Monitor::default())
}

fn identified(log: &str, source: Option<(&str, &str)>) -> Identified {
    let source = source.map(|(ending, text)| Source::new(text.into(), ending).unwrap());
    identify(&read(log).unwrap(), source.as_ref(), &[], &Monitor::default()).unwrap()
}

/// Its features in alphabetical order, each with its weight.
fn weights(bot: &Identified) -> Vec<(String, f64)> {
    let mut weights: Vec<_> = bot.weights.iter().map(|weight| (weight.term.to_string(), weight.value)).collect();
    weights.sort_by(|a, b| a.0.cmp(&b.0));
    weights
}

fn named(weights: &[(&str, f64)]) -> Vec<(String, f64)> {
    let mut weights: Vec<_> = weights.iter().map(|&(name, weight)| (name.to_owned(), weight)).collect();
    weights.sort_by(|a, b| a.0.cmp(&b.0));
    weights
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config { cases, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() }
}
