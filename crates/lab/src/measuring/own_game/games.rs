//! Playing an evaluator's games.

use std::time::Duration;

use linesmith_evolve::{Error, Program};
use linesmith_play::Unit;
use linesmith_settings::{flag, message};
use linesmith_sim::StreamKey;
use rayon::prelude::*;
use web_time::Instant;

use super::weights::Named;
use crate::failure::Failure;
use crate::lab::Lab;
use crate::measuring::method::{Measuring, begin};

const USUAL_GAMES: u64 = 100;
/// Every score is kept.
const MOST_GAMES: u64 = 10_000_000;
/// Under a limit on time, a batch is this share of the games so far. The one that is cut short is lost.
const BATCHES_IN_THE_GAMES_SO_FAR: usize = 8;

pub struct WantedGames {
    pub games: u64,
    key: StreamKey,
    time: Option<Duration>,
}

impl WantedGames {
    pub fn of(method: &Measuring) -> Result<Self, Failure> {
        let games = method.games.unwrap_or(USUAL_GAMES);
        if games > MOST_GAMES {
            return Err(Failure::input(message!(
                "an evaluator plays at most {MOST_GAMES} games; lower {}",
                flag("games")
            )));
        }
        Ok(Self { games, key: method.key(), time: method.seconds.map(Duration::from_secs_f64) })
    }

    /// For each of the weights, its score in each game that all of them finished.
    pub fn play(&self, program: &Program, weights: &[Named], title: &str, lab: &Lab) -> Result<Vec<Vec<f64>>, Failure> {
        let (_, _progress) = begin(&format!("measuring {title} by the evaluator"), self.time, lab);
        let monitor = lab.monitor.until(self.time.and_then(|time| Instant::now().checked_add(time)));
        monitor.plan(Unit::Calls, 0, self.games * weights.len() as u64, 0);
        let call = |index: usize| -> Result<f64, Error> {
            monitor.report(0)?;
            let seed = self.key.child((index / weights.len()) as u64).number();
            let score = program.play(&weights[index % weights.len()], seed, &monitor)?;
            monitor.count(Unit::Calls, 1);
            Ok(score)
        };

        // A batch is kept whole or not at all, since a deadline would otherwise keep only the short games.
        let mut scores: Vec<f64> = Vec::new();
        let mut played = 0;
        while played < self.games as usize {
            let next = played + self.batch(played);
            let calls = (scores.len()..next * weights.len()).into_par_iter().with_max_len(1);
            match calls.map(call).collect::<Result<Vec<f64>, Error>>() {
                Err(Error::Interrupted) if !monitor.is_interrupted() => break,
                batch => scores.extend(batch?),
            }
            played = next;
        }
        let scores_of = |first| scores.iter().skip(first).step_by(weights.len()).copied().collect();
        Ok((0..weights.len()).map(scores_of).collect())
    }

    fn batch(&self, played: usize) -> usize {
        let left = self.games as usize - played;
        match self.time {
            Some(_) => (played / BATCHES_IN_THE_GAMES_SO_FAR).max(rayon::current_num_threads()).min(left),
            None => left,
        }
    }
}
