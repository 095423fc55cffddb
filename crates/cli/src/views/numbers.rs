//! The numbers and the notices beside a well.

use linesmith_play::Game;
use linesmith_sim::{Outcome, Rules, Spin};

/// What a game has come to so far.
pub fn numbers(game: &Game) -> Vec<(&'static str, u64)> {
    let mut numbers = match game.fight() {
        Some(fight) => vec![("Lines", game.lines()), ("Attack", fight.tally().attack)],
        None => vec![("Lines", game.lines()), ("Points", game.points())],
    };
    numbers.push(("Pieces", game.placed()));
    numbers.extend(game.fight().map(|fight| ("Garbage", fight.incoming().into())));
    if game.rules().start_level().is_some() {
        let in_tetrises = 4 * game.clears()[3];
        numbers.extend([("Level", game.level().into()), ("Tetris%", 100 * in_tetrises / game.lines().max(1))]);
    }
    numbers
}

/// Two lines about a move in the Guideline's game, if it spun or cleared.
pub fn callout(outcome: &Outcome, rules: &Rules) -> Option<[String; 2]> {
    let before = outcome.chain_before;
    let rows = ["", "single", "double", "triple", "four rows"].get(outcome.lines as usize)?;
    let name = match outcome.spin {
        _ if outcome.is_perfect => "perfect clear".into(),
        Spin::Full => format!("T-spin {rows}"),
        Spin::Mini => format!("mini {rows}"),
        _ if outcome.lines > 0 => (*rows).to_owned(),
        _ => return None,
    };
    let is_hard = rules.is_difficult(outcome.clear());
    let details = [
        (outcome.attack > 0).then(|| format!("+{}", outcome.attack)),
        (is_hard && before.back_to_back()).then(|| "B2B".into()),
        (outcome.lines > 0 && before.combo() > 0).then(|| format!("combo {}", before.combo())),
    ];
    Some([name, details.into_iter().flatten().collect::<Vec<_>>().join(" ")])
}
