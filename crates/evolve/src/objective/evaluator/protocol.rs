//! The lines that pass between linesmith and the user's program.
//!
//! A process that plays many games may print anything between its answers, numbers included. So an answer
//! repeats its request's number, and no other line counts as one.

use std::process::ExitStatus;

use linesmith_settings::words::quote;
use linesmith_settings::{Message, message};
use serde_json::{Map, Value, json};

/// A seed of this many bits is valid in every language.
const SEED_BITS: u32 = 31;
/// Longer than `id`, which a program's own debugging output may well have beside a score.
const ID: &str = "request_id";
const SCORE: &str = "score";
const WEIGHTS: &str = "weights";

/// The part of a seed that a game is given.
pub(super) fn short_seed(seed: u64) -> u64 {
    seed >> (u64::BITS - SEED_BITS)
}

/// The line that asks for one game. Only a process that is kept alive is given an `id`.
pub(super) fn request(weights: &[(String, f64)], seed: u64, id: Option<u64>) -> String {
    let weights: Map<String, Value> = weights.iter().map(|(name, weight)| (name.clone(), json!(weight))).collect();
    let mut request = json!({ WEIGHTS: weights, "seed": short_seed(seed) });
    if let Some(id) = id {
        request[ID] = json!(id);
    }
    format!("{request}\n")
}

/// What an answer to this request looks like, for messages.
pub(super) fn sample_answer(id: u64) -> String {
    format!(r#"{{"{ID}": {id}, "{SCORE}": 12.5}}"#)
}

/// What is wrong with a game.
pub(super) enum Problem {
    /// It failed on these weights, and others may do.
    OfTheWeights(Message),
    /// The program or the flags must change.
    OfTheProgram(Message),
}

impl Problem {
    /// `text` says that a game printed `line`, which holds no finite score.
    ///
    /// Infinity is the one such score that must not rank last: a program gives it for a game that was never lost.
    fn of_a_score(line: &str, text: Message) -> Self {
        let line = line.to_lowercase();
        let score = line.rsplit_once(SCORE).map_or(&line[..], |(_, after)| after);
        let word = score.split(|mark: char| !mark.is_alphanumeric() && mark != '-').find(|word| !word.is_empty());
        match word {
            Some("nan" | "-nan" | "null" | "none" | "-inf" | "-infinity") => Self::OfTheWeights(text),
            _ => Self::OfTheProgram(text),
        }
    }

    pub(super) fn of_a_crash(status: ExitStatus) -> Self {
        let text = message!("failed ({status})");
        // With these the shell says that it could not run the command at all.
        if matches!(status.code(), Some(126 | 127 | 9009)) {
            Self::OfTheProgram(text)
        } else {
            Self::OfTheWeights(text)
        }
    }
}

/// The score in the last line of a process that played one game: a number, alone or under `score`.
pub(super) fn last_score(line: &str) -> Result<f64, Problem> {
    let in_an_object = || serde_json::from_str::<Value>(line).ok()?.get(SCORE)?.as_f64();
    line.parse().ok().or_else(in_an_object).filter(|score: &f64| score.is_finite()).ok_or_else(|| {
        Problem::of_a_score(line, message!("printed {} as its last line; it must print a finite number", quote(line)))
    })
}

/// Whether a line is meant as an answer, sound or not.
pub(super) fn is_an_answer(line: &str) -> bool {
    if !line.starts_with('{') || !line.contains(ID) {
        return false;
    }
    match serde_json::from_str::<Value>(line) {
        Ok(object) => object.get(ID).is_some() && object.get(SCORE).is_some(),
        // Such as Python's `NaN`, or its own way to print a dictionary. A request that is printed so is no answer.
        Err(_) => line.contains(SCORE) && !line.contains(WEIGHTS),
    }
}

/// The score in an answer to request `id`, or what is wrong with the answer.
pub(super) fn score(answer: &str, id: u64) -> Result<f64, Problem> {
    let object: Value = serde_json::from_str(answer).unwrap_or_default();
    let Some(score) = object[SCORE].as_f64() else {
        let sample = sample_answer(id);
        let text = message!("answered {}; it must be JSON with a finite score, as in {sample}", quote(answer));
        return Err(Problem::of_a_score(answer, text));
    };
    if object[ID].as_f64() != Some(id as f64) {
        return Err(Problem::OfTheProgram(message!(
            "answered with the {ID} {} when it was asked for {id}; answer each request once, with its own {ID}",
            quote(&object[ID].to_string())
        )));
    }
    Ok(score)
}
