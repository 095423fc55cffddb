//! What an evaluator's games showed, as text, JSON and a chart.

use linesmith_evolve::charts;
use linesmith_evolve::charts::Chart;
use linesmith_play::Figure;
use linesmith_settings::{Code, Message, flag, message};
use serde::Serialize;

use crate::answer::Answer;
use crate::failure::Failure;
use crate::rounding::Rounded;
use crate::standing::verdict;
use crate::text::{long_number, row, table};

/// The mean of some weights over an evaluator's games. docs/reference/json.md explains each key.
#[derive(Debug, Serialize)]
pub struct MeanScore {
    pub mean_score: f64,
    pub interval: Option<[f64; 2]>,
    pub method: &'static str,
    pub samples: usize,
    pub advice: Option<Message>,
    #[serde(skip)]
    pub per_game: Vec<f64>,
}

/// The same, against that of the first weights.
#[derive(Debug, Serialize)]
pub struct Difference {
    #[serde(flatten)]
    pub own: MeanScore,
    pub player: String,
    pub difference: f64,
    pub difference_interval: Option<[f64; 2]>,
    pub real: Option<bool>,
}

/// The means of one or more sets of weights over the same games.
pub struct Scores {
    entries: Vec<Entry>,
    games: usize,
    is_cut_short: bool,
    seed: u64,
}

struct Entry {
    name: String,
    per_game: Vec<f64>,
    score: Figure,
    /// Its score less the first one's, game by game. The first has none.
    difference: Option<Figure>,
}

impl Scores {
    /// `scores` has a list for each name, in the order of the games.
    pub fn new(names: &[&str], scores: &[Vec<f64>], games_wanted: u64, seed: u64) -> Result<Self, Failure> {
        let games = scores[0].len();
        if games == 0 {
            return Err(Failure::other(
                Code::Unresolved,
                message!("the time ran out before the first games ended; allow more {}", flag("seconds")),
            ));
        }
        let mut entries: Vec<Entry> = Vec::new();
        for (name, own) in names.iter().zip(scores) {
            let differences: Vec<f64> = own.iter().zip(&scores[0]).map(|(own, first)| own - first).collect();
            let difference = entries.first().map(|_| Figure::of_samples(&differences));
            let score = Figure::of_samples(own);
            if !difference.iter().chain([&score]).flat_map(|figure| figure.interval).all(f64::is_finite) {
                return Err(Failure::other(
                    Code::Unresolved,
                    format!("the scores of {name} are too large to average; scale them down"),
                ));
            }
            entries.push(Entry { name: name.to_string(), per_game: own.clone(), score, difference });
        }
        Ok(Self { entries, games, is_cut_short: (games as u64) < games_wanted, seed })
    }

    /// The result of `eval`.
    pub fn of_one(&self) -> Answer<MeanScore> {
        let entry = &self.entries[0];
        let mean = match self.has_intervals() {
            true => Rounded::of(entry.score).counting("on average"),
            false => long_number(entry.score.mean),
        };
        let text = Message::of(|voice| {
            let mut rows = vec![
                row!["Seed", self.seed],
                row!["Games", format!("{}, by the evaluator", long_number(self.games as f64))],
            ];
            rows.extend(self.advice().map(|advice| row!["Note", advice.in_voice(voice)]));
            format!("{} scores {mean}.\n\n{}", entry.name, table("<<", &rows))
        });
        Answer::new(self.measurement(entry), text)
    }

    /// The result of `compare`.
    pub fn of_all(&self) -> Answer<Vec<Difference>> {
        let players = self.entries.iter().map(|entry| self.comparison(entry)).collect();
        let mut rows =
            vec![row!["player", "mean score", "95% interval", "difference", "95% interval", "against the first"]];
        rows.extend(self.entries.iter().map(|entry| self.as_row(entry)));
        let games = long_number(self.games as f64);
        let conditions = format!("Games: {games} each, by the evaluator, on the same seeds\nSeed: {}", self.seed);
        let text = format!("{}\n\n{conditions}", table("<>>>><", &rows));
        Answer { remarks: Vec::from_iter(self.advice()), ..Answer::new(players, text) }
    }

    pub fn chart(&self) -> Chart {
        let scores: Vec<_> = self.entries.iter().map(|entry| (entry.name.clone(), Some(entry.score))).collect();
        charts::comparison_of_scores(&scores)
    }

    fn has_intervals(&self) -> bool {
        self.games > 1
    }

    fn interval(&self, figure: Figure) -> Option<[f64; 2]> {
        self.has_intervals().then_some(figure.interval)
    }

    fn advice(&self) -> Option<Message> {
        match self.is_cut_short {
            true => Some(message!("the time was too short for all the games; allow more {}", flag("seconds"))),
            false => (!self.has_intervals()).then(|| message!("one game gives no interval; raise {}", flag("games"))),
        }
    }

    /// Whether the interval of its difference from the first excludes 0.
    fn is_real(&self, entry: &Entry) -> Option<bool> {
        let [low, high] = self.interval(entry.difference?)?;
        Some(low > 0.0 || high < 0.0)
    }

    fn measurement(&self, entry: &Entry) -> MeanScore {
        let interval = self.interval(entry.score);
        MeanScore {
            mean_score: entry.score.mean,
            interval,
            method: "evaluator",
            samples: self.games,
            advice: self.advice(),
            per_game: entry.per_game.clone(),
        }
    }

    fn comparison(&self, entry: &Entry) -> Difference {
        Difference {
            own: self.measurement(entry),
            player: entry.name.clone(),
            difference: entry.difference.map_or(0.0, |difference| difference.mean),
            difference_interval: entry.difference.and_then(|difference| self.interval(difference)),
            real: self.is_real(entry),
        }
    }

    fn as_row(&self, entry: &Entry) -> Vec<String> {
        let cells = |figure: Figure| {
            let Rounded { mean, interval } = Rounded::of(figure);
            if self.has_intervals() { [mean, interval] } else { [long_number(figure.mean), String::new()] }
        };
        let mut row = vec![entry.name.clone()];
        row.extend(cells(entry.score));
        if let Some(difference) = entry.difference {
            let verdict =
                self.is_real(entry).map_or("cannot tell: one game", |is_real| verdict(is_real, difference.mean > 0.0));
            row.extend(cells(difference));
            row.push(verdict.into());
        }
        row
    }
}
