//! Players and their measurement, against independent definitions and known results.

mod allowances;
mod approach;
mod backends;
mod beams;
mod files;
mod formula_oracle;
mod formulas;
mod games;
mod habits;
mod meanings;
mod measuring;
mod misreadings;
mod nets;
mod online;
mod oracle;
mod pasted;
mod picking;
mod programs;
mod reaction;
mod reading;
mod reference;
mod search;
mod stages;
mod steering;
mod unseen;
mod versus_features;
mod versus_moves;
mod versus_play;

use linesmith_play::{Player, SearchSettings};
use linesmith_sim::{Board, Piece, Purpose, RuleSettings, StreamKey};
use serde_json::Value;

fn key(seed: u64) -> StreamKey {
    StreamKey::new(seed, Purpose::Evaluation)
}

fn preset(name: &str, rules: Value, search: Value) -> Player {
    let rules: RuleSettings = serde_json::from_value(rules).unwrap();
    let search: SearchSettings = serde_json::from_value(search).unwrap();
    Player::preset(name).unwrap().adjusted(&rules, &search).unwrap()
}

fn on_board(name: &str, board: &str) -> Player {
    preset(name, serde_json::json!({ "board": board }), serde_json::json!({}))
}

/// The move scorer's scores for every drop on each board, on each back end.
fn scores_of_drops(player: &Player, piece: Piece, boards: &[Board]) -> Vec<Vec<f32>> {
    let picks: Vec<u32> = (0..boards.len() as u32).collect();
    let scores = |backend| {
        let mut scores = Vec::new();
        linesmith_engine::weighted_sum(
            player.weights(),
            player.rules(),
            linesmith_engine::AfterstateRules::USUAL,
            backend,
        )
        .score_drops(piece, boards, &picks, &mut scores);
        scores
    };
    linesmith_engine::Backend::available().into_iter().map(scores).collect()
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config { cases, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() }
}
