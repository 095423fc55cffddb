//! What the page needs to show a run's generations at play.

use linesmith_codegen::ForAPage;
use linesmith_evolve::Checkpoint;
use linesmith_play::{Monitor, Player};
use linesmith_sim::{Aim, Overflow, Piece, Purpose, Randomizer, Rules, StreamKey, Supply};
use serde_json::{Map, Value, json};

use super::effort::{Effort, positions_in_a_move};
use super::recording::{extent, record};
use crate::failure::Failure;
use crate::output::short_number;
use crate::standing::Mean;

/// The slider's stops, besides the champion's.
const MOST_STOPS: usize = 201;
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

/// The type `Evolution` of `page/types.js`. The last stop is the champion.
pub fn data(run: &Checkpoint, scripts: &mut Scripts, effort: Effort, monitor: &Monitor) -> Result<Value, Failure> {
    let experiment = run.experiment();
    let champion = run.player().ok();
    let recording =
        champion.as_ref().filter(|player| !can_be_played_live(player)).map(|player| extent(player, run, effort));
    let (most_stops, length) =
        recording.map_or((MOST_STOPS, PIECES_IN_A_SEQUENCE), |(games, length)| (games - 1, length));
    let count = if recording.is_some() { 1 } else { SEQUENCES };
    let sequences =
        experiment.rules().map(|rules| sequences(rules, experiment.seed(), count, length)).unwrap_or_default();

    let mut stops = Vec::new();
    for stop in earlier_stops(run, most_stops).into_iter().chain([last_stop(run)]) {
        let mut entry = json!({ "label": stop.label, "score": stop.score, "weights": stop.weights });
        if let Some(player) = &stop.player {
            match ForAPage::of(player).filter(|_| recording.is_none()) {
                Some(live) => entry["live"] = scripts.cast(live),
                None => entry["recorded"] = record(player, &sequences[0], monitor)?,
            }
        }
        stops.push(entry);
    }
    let features = if experiment.trains_a_net() { &[] } else { experiment.features() };
    let note = match (experiment.trains_a_net(), recording) {
        _ if champion.is_none() => "This run's game is not one that the page knows, so only its weights are shown.",
        (true, _) => "A run keeps only its best net, so the slider has no generations.",
        (false, Some(_)) if experiment.rules().is_some_and(Rules::is_guideline) => {
            "The page replays games that linesmith recorded. Each is played alone, without garbage."
        }
        (false, Some(_)) => "The page cannot play these rules, so it replays games that linesmith recorded.",
        (false, None) => {
            "Each generation plays with the optimizer's mean weights, by the JavaScript that linesmith generates."
        }
    };
    let game = experiment.rules().map(|rules| game(rules, &sequences));
    Ok(json!({ "features": features, "stops": stops, "game": game, "note": note }))
}

fn can_be_played_live(player: &Player) -> bool {
    positions_in_a_move(player) <= MOST_POSITIONS_IN_A_MOVE && ForAPage::of(player).is_some()
}

/// The start and the generations, evenly thinned to `most`.
fn earlier_stops(run: &Checkpoint, most: usize) -> Vec<Stop> {
    let experiment = run.experiment();
    let start_score = run.start_verdict().and_then(|verdict| Mean::from(verdict).describe()).unwrap_or_default();
    if let Some(net) = run.player().ok().filter(Player::has_net) {
        let (label, player) = match run.starting_net() {
            Some(start) => ("The start", Some(start.clone())),
            None => ("Without the net", Player::new(net.weights().clone(), net.rules().clone()).ok()),
        };
        return vec![Stop { label: label.into(), score: start_score, weights: Vec::new(), player }];
    }
    let stop = |label, score, weights: &[f64]| Stop {
        label,
        score,
        weights: weights.to_vec(),
        player: experiment.player(weights).ok(),
    };
    let generations = run.history().len();
    let count = most.min(generations + 1);
    let of_number = |number: usize| match number.checked_sub(1).map(|index| &run.history()[index]) {
        None => stop("The start".into(), start_score.clone(), experiment.start()),
        Some(row) => stop(
            format!("Generation {number}"),
            format!("its median candidate scored {}", short_number(row.median)),
            &row.mean,
        ),
    };
    (0..count).map(|index| of_number(index * generations / (count - 1).max(1))).collect()
}

fn last_stop(run: &Checkpoint) -> Stop {
    Stop {
        label: "The champion".into(),
        score: run.verdict().and_then(|verdict| Mean::from(verdict).describe()).unwrap_or_default(),
        weights: run.champion().unwrap_or_default().to_vec(),
        player: run.player().ok(),
    }
}

/// Pieces as the rules deal them.
fn sequences(rules: &Rules, seed: u64, count: u64, length: usize) -> Vec<String> {
    let deal = |index| {
        let mut stream = StreamKey::new(seed, Purpose::Evaluation).child(index).stream();
        let mut supply = Supply::new(rules, &mut stream);
        std::iter::from_fn(|| supply.next(rules, &mut stream)).take(length).map(Piece::letter).collect()
    };
    let is_fixed = matches!(rules.randomizer(), Randomizer::Sequence(_));
    (0..if is_fixed { 1 } else { count }).map(deal).collect()
}

fn game(rules: &Rules, sequences: &[String]) -> Value {
    let shapes = |piece: Piece| (piece.letter().to_string(), piece.shapes().map(|shape| shape.to_string()).collect());
    // A piece has four cells, and a row at least as many.
    let most_lines = sequences.iter().map(String::len).max().unwrap_or(0) as u64;
    let levels: Vec<u32> = (0..=most_lines).map(|lines| rules.level_after(lines)).collect();
    json!({
        "width": rules.size().width(),
        "height": rules.size().height(),
        "hold": rules.hold(),
        "preview": rules.preview(),
        "clearsFirst": rules.overflow() == Overflow::ClearFirst,
        "locksOut": rules.is_guideline(),
        "isForPoints": rules.aim() == Aim::Points,
        "length": rules.length(),
        "lineLimit": rules.line_limit(),
        "levels": rules.start_level().map(|_| levels),
        "points": (0..=4).map(|lines| rules.points(lines)).collect::<Value>(),
        "shapes": Piece::ALL.into_iter().map(shapes).collect::<Map<String, Value>>(),
        "sequences": sequences,
    })
}
