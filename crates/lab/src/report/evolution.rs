//! What the page needs to show a run's generations at play.

use linesmith_codegen::ForAPage;
use linesmith_evolve::{Checkpoint, Found, Verdict};
use linesmith_play::{Monitor, Player};
use linesmith_sim::Aim;
use serde_json::{Value, json};

use super::budget::Trigger;
use super::game::{game, sequences};
use super::recording::{extent, record};
use crate::failure::Failure;
use crate::standing::Mean;
use crate::text::{long_number, on_a_low_board, plural, short_number};

/// The slider's stops, besides the champion's. A page's runs share them.
const MOST_STOPS: usize = 2401;
const SEQUENCES: u64 = 3;
const PIECES_IN_A_SEQUENCE: usize = 5000;
/// A script that expanded more positions for one move would freeze the page.
const MOST_POSITIONS_IN_A_MOVE: u64 = 1000;

/// One stop of the slider.
struct Stop {
    label: String,
    score: String,
    weights: Vec<f64>,
    player: Option<Player>,
}

/// The generated players that a page holds. Runs with the same features and rules share one.
#[derive(Default)]
pub struct Scripts(Vec<ForAPage>);

impl Scripts {
    /// Which script plays as `player` does, and with which numbers.
    fn cast(&mut self, player: ForAPage) -> Value {
        let index = self.0.iter().position(|script| script.shares_its_script_with(&player)).unwrap_or(self.0.len());
        let part = json!({ "script": index, "weights": player.weights, "bonus": player.bonus });
        if index == self.0.len() {
            self.0.push(player);
        }
        part
    }

    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(ForAPage::script)
    }
}

/// The type `Evolution` of `page/types.js`. The last stop is the champion. The page shows `runs` runs.
pub fn data(
    run: &Checkpoint,
    runs: usize,
    scripts: &mut Scripts,
    trigger: Trigger,
    monitor: &Monitor,
) -> Result<Value, Failure> {
    let experiment = run.experiment();
    let champion = run.player().ok();
    let recording =
        champion.as_ref().filter(|player| !can_be_played_live(player)).map(|player| extent(player, run, trigger));
    let (most_stops, length) =
        recording.map_or((MOST_STOPS.div_ceil(runs), PIECES_IN_A_SEQUENCE), |(games, length)| (games - 1, length));
    let count = if recording.is_some() { 1 } else { SEQUENCES };
    let sequences =
        experiment.rules().map(|rules| sequences(rules, experiment.seed(), count, length)).unwrap_or_default();

    let mut stops = Vec::new();
    for stop in earlier_stops(run, most_stops).into_iter().chain([last_stop(run)]) {
        let weights: Vec<f64> = stop.weights.iter().copied().map(shown).collect();
        let mut entry = json!({ "label": stop.label, "score": stop.score, "weights": weights });
        if let Some(player) = &stop.player {
            match ForAPage::of(player).filter(|_| recording.is_none()) {
                Some(live) => entry["live"] = scripts.cast(live),
                None => entry["recorded"] = record(player, &sequences[0], monitor)?,
            }
        }
        stops.push(entry);
    }
    let features = if experiment.has_candidates() { experiment.features() } else { &[] };
    let note = match (experiment.trains_a_net(), recording) {
        _ if champion.is_none() => "This run's game is not one that the page knows, so only its weights are shown.",
        _ if experiment.discovers() => "The slider has the best player of each size.",
        (true, _) => "A run keeps only its best net, so the slider has no generations.",
        (false, Some(_)) if experiment.rules().is_some_and(|rules| rules.aim() == Aim::Wins) => {
            "The page replays games that linesmith recorded. Each is played alone: its attack is counted, but not sent."
        }
        (false, Some(_)) => "The page cannot play these rules, so it replays games that linesmith recorded.",
        (false, None) => {
            "Each generation plays with the optimizer's mean weights, by the JavaScript that linesmith generates."
        }
    };
    let (generations, shown) = (run.history().len(), stops.len().saturating_sub(2));
    let thinned = (shown < generations && experiment.has_candidates()).then(|| {
        let all = long_number(generations as f64);
        format!(" The slider has {shown} of the {all} generations, evenly spaced. The run's history.csv has them all.")
    });
    let note = note.to_owned() + &thinned.unwrap_or_default();
    let game = experiment.rules().map(|rules| game(rules, &sequences));
    Ok(json!({ "features": features, "stops": stops, "game": game, "note": note }))
}

/// A number with no more digits than a page shows, even where a curve is nearly flat.
pub fn shown(number: f64) -> f64 {
    format!("{number:.7e}").parse().unwrap_or(number)
}

/// A verdict with what it counts, or nothing.
fn score_of(verdict: Option<&Verdict>, run: &Checkpoint) -> String {
    let score = verdict.and_then(|verdict| Mean::from(verdict).describe());
    score.map(|score| format!("{}: {score}", run.experiment().score_name())).unwrap_or_default()
}

fn can_be_played_live(player: &Player) -> bool {
    player.positions_in_a_move() <= MOST_POSITIONS_IN_A_MOVE && ForAPage::of(player).is_some()
}

/// The start and the generations, evenly thinned to `most`.
fn earlier_stops(run: &Checkpoint, most: usize) -> Vec<Stop> {
    let experiment = run.experiment();
    let start_score = score_of(run.start_verdict(), run);
    if let Some(net) = run.player().ok().filter(Player::has_net) {
        let (label, player) = match run.starting_net() {
            Some(start) => ("The start", Some(start.clone())),
            None => ("Without the net", Player::new(net.weights().clone(), net.rules().clone()).ok()),
        };
        return vec![Stop { label: label.into(), score: start_score, weights: Vec::new(), player }];
    }
    if experiment.discovers() {
        let start = experiment.player(experiment.start()).ok().filter(|_| run.start_verdict().is_some());
        let start = start.map(|player| Stop {
            label: "The start".into(),
            score: start_score,
            weights: Vec::new(),
            player: Some(player),
        });
        let of_a_size = |Found { player, verdict }: &Found| {
            let terms = player.weights().terms().len();
            let label = format!("{terms} term{}", plural(terms as u64));
            Stop { label, score: score_of(Some(verdict), run), weights: Vec::new(), player: Some(player.clone()) }
        };
        let sizes = run.findings().map_or(&[][..], |findings| &findings.sizes);
        let sizes = &sizes[..sizes.len().saturating_sub(usize::from(!run.keeps_its_start()))];
        return start
            .into_iter()
            .chain(sizes.iter().step_by(sizes.len().div_ceil(most.max(1)).max(1)).map(of_a_size))
            .collect();
    }
    let stop = |label, score, weights: &[f64]| Stop {
        label,
        score,
        weights: weights.to_vec(),
        player: experiment.player(weights).ok(),
    };
    let score_name = match experiment.plays_itself() {
        true => "win rate against earlier champions".into(),
        false => experiment.score_name(),
    };
    let generations = run.history().len();
    let count = most.min(generations + 1);
    let of_number = |number: usize| match number.checked_sub(1).map(|index| &run.history()[index]) {
        None => stop("The start".into(), start_score.clone(), experiment.start()),
        Some(row) => stop(
            format!("Generation {number}"),
            format!(
                "its median candidate's {score_name}{}: {}",
                on_a_low_board(experiment, row.number),
                short_number(row.median)
            ),
            &row.mean,
        ),
    };
    (0..count).map(|index| of_number(index * generations / (count - 1).max(1))).collect()
}

fn last_stop(run: &Checkpoint) -> Stop {
    Stop {
        label: "The champion".into(),
        score: score_of(run.verdict(), run),
        weights: run.champion().unwrap_or_default().to_vec(),
        player: run.player().ok(),
    }
}
