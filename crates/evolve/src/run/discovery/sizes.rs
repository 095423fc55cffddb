//! From a search's champion to a scored player of each smaller size.

use linesmith_discover::Course;
use linesmith_play::Player;
use linesmith_sim::StreamKey;
use web_time::Instant;

use super::conclusion::Conclusion;
use super::findings::{Findings, Found};
use super::referee::Referee;
use crate::error::Error;
use crate::objective::published_lines;
use crate::run::budget::share_of_the_time;

/// A smaller player's score may take this share of the champion's pieces.
const SHARE_OF_A_SMALLER_PLAYER: f64 = 0.2;
/// A player of so few terms meets other boards than the champion. It is fitted this often to its own, and games with
/// that effort choose among the fits.
const FEW_TERMS: usize = 8;
const REFITS: u64 = 3;
const REFIT_EFFORT: u64 = 2;
/// These are measured for the plot, where they have no published figure.
const PUBLISHED: [&str; 3] = ["dellacherie", "bcts", "dt-20"];

pub(super) fn findings(conclusion: &mut Conclusion, largest: Found) -> Result<Findings, Error> {
    let (course, rules) = (conclusion.course, conclusion.course.game.rules());
    let examples = course.examples(&conclusion.positions, &largest.player)?;
    let names = PUBLISHED.into_iter().filter(|_| published_lines(rules).is_empty() && !rules.is_guideline());
    let published: Vec<_> =
        names.filter_map(|name| Some((name, course.game.with_choices_of(&Player::preset(name)?).ok()?))).collect();

    let champion = largest.player.clone();
    let mut findings = Findings { sizes: vec![largest], examples, published: Vec::new() };
    let smaller = course.settings.add.unwrap_or(champion.weights().terms().len() - 1);
    // The indices before these are the champion's and the start's.
    let mut turns = (2..).zip((1..=smaller + published.len()).rev().map(|left| 1.0 / left as f64));
    for (index, share) in turns.by_ref().take(smaller) {
        let Some(fitted) = course.without_one(&conclusion.positions, &findings.sizes[0].player)? else { break };
        let (key, deadline) =
            (conclusion.selection_key.child(u64::MAX - index), share_of_the_time(conclusion.deadline, share / 2.0));
        let player = improved(conclusion, fitted, &champion, key, deadline)?;
        let verdict = conclusion.score(&player, index, SHARE_OF_A_SMALLER_PLAYER, share)?;
        findings.sizes.insert(0, Found { player, verdict });
    }
    conclusion.referee.expected = None;
    for ((name, player), (index, share)) in published.into_iter().zip(turns) {
        findings.published.push((name.to_owned(), conclusion.score(&player, index, 0.0, share)?));
    }
    Ok(findings)
}

/// A smaller player after as much fitting to its own boards, and then polish, as there is time for.
fn improved(
    conclusion: &mut Conclusion,
    fitted: Player,
    champion: &Player,
    key: StreamKey,
    deadline: Option<Instant>,
) -> Result<Player, Error> {
    let monitor = conclusion.course.monitor.until(deadline);
    let course = Course { monitor: &monitor, ..conclusion.course };
    let steps = conclusion.steps();
    let mut best = conclusion.course.polish(&conclusion.positions, &fitted)?;
    let improve = |referee: &mut Referee| {
        let mut polishes = vec![best.clone()];
        let mut players = vec![fitted.clone()];
        for refit in 0..if fitted.weights().terms().len() <= FEW_TERMS { REFITS } else { 0 } {
            let positions = course.positions(&players, course.settings.positions / 4, key.child(refit))?;
            players.push(course.refitted(&positions, &players[players.len() - 1], champion)?);
            polishes.push(course.polish(&positions, &players[players.len() - 1])?);
        }
        let scores = referee.measure(&players, key.child(REFITS), REFIT_EFFORT)?;
        let (polish, score) =
            polishes.into_iter().zip(scores).max_by(|a, b| a.1.value.total_cmp(&b.1.value)).expect("there is one");
        referee.expected = Some(score.value);
        best = polish;
        referee.polish(&mut best, steps, key.child(REFITS + 1))
    };
    conclusion.referee.until(deadline, improve)?;
    Ok(best.player().clone())
}
