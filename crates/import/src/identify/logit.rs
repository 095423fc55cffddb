//! The fallback for a log without scores: common features, weighted so that they make its moves likely.
//!
//! It is a conditional logit, fitted by Newton's method. It can agree with most moves and still have the wrong features.

use linesmith_play::Monitor;

use super::algebra::{Span, dot, subtract};
use super::library::{COMMON, Library};
use super::regression::Sum;
use super::table::spread_out;
use crate::error::{Error, go_on};
use crate::log::{Log, Turn};

const MOST_TURNS: usize = 1000;
const STEPS: usize = 25;
/// Pulls the weights towards 0. A bot that never errs would otherwise send them to infinity.
const RIDGE: f64 = 0.02;

/// One turn: each other drop's values, less those of the one that was played.
type Choice = Vec<Vec<f64>>;

pub(super) fn fit_to_choices(log: &Log, library: &Library, monitor: &Monitor) -> Result<Sum, Error> {
    let entries: Vec<usize> = COMMON.iter().filter_map(|name| library.place_of(name)).collect();
    let mut measurer = library.measurer(log.size, true)?;
    let known: Vec<&Turn> = log.turns.iter().filter(|turn| turn.piece().is_some()).collect();
    let mut choices: Vec<Choice> = Vec::new();
    for turn in spread_out(&known, MOST_TURNS) {
        go_on(monitor)?;
        let drops = turn.board.drops(turn.played[0].shape().piece(), log.size);
        let fitting = drops.filter(|drop| drop.row() + drop.shape().height() <= log.size.height());
        let placements: Vec<_> =
            [turn.played[0]].into_iter().chain(fitting.filter(|drop| *drop != turn.played[0])).collect();
        let values = measurer.term_values(&turn.board, &placements);
        let less_the_played = |own: &Vec<f64>| entries.iter().map(|&entry| own[entry] - values[0][entry]).collect();
        choices.push(values.iter().map(less_the_played).collect());
    }

    let mut weights = vec![0.0; entries.len()];
    for _ in 0..STEPS {
        let (loss, gradient, curvature) = loss_at(&weights, &choices);
        let (step, _) = Span::of(&curvature).solve(&gradient);
        let stepped =
            |share: f64| weights.iter().zip(&step).map(|(weight, step)| weight - share * step).collect::<Vec<_>>();
        let Some(better) = [1.0, 0.5, 0.2, 0.05].map(stepped).into_iter().find(|next| loss_at(next, &choices).0 < loss)
        else {
            break;
        };
        weights = better;
    }
    Ok(entries.into_iter().zip(weights).collect())
}

/// Minus the logarithm of the moves' chance, with its first and second derivatives.
fn loss_at(weights: &[f64], choices: &[Choice]) -> (f64, Vec<f64>, Vec<Vec<f64>>) {
    let count = weights.len();
    let mut loss = RIDGE / 2.0 * dot(weights, weights);
    let mut gradient: Vec<f64> = weights.iter().map(|weight| RIDGE * weight).collect();
    let mut curvature: Vec<Vec<f64>> =
        (0..count).map(|a| (0..count).map(|b| RIDGE * f64::from(a == b)).collect()).collect();
    for choice in choices {
        let scores: Vec<f64> = choice.iter().map(|values| dot(values, weights)).collect();
        let best = scores.iter().copied().fold(0.0, f64::max);
        let total: f64 = scores.iter().map(|score| libm::exp(score - best)).sum();
        loss += best + libm::log(total);
        let mut mean = vec![0.0; count];
        for (values, score) in choice.iter().zip(scores) {
            let chance = libm::exp(score - best) / total;
            subtract(&mut mean, -chance, values);
            curvature.iter_mut().zip(values).for_each(|(row, value)| subtract(row, -chance * value, values));
        }
        subtract(&mut gradient, -1.0, &mean);
        curvature.iter_mut().zip(&mean).for_each(|(row, &value)| subtract(row, value, &mean));
    }
    (loss, gradient, curvature)
}
