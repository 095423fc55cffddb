//! What an evaluator's games showed, as text, JSON and a chart.

use linesmith_evolve::Chart;
use linesmith_play::Figure;
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::output::{answer, long_number, note, row, table, with_interval};

/// The means of one or more sets of weights over the same games.
pub struct Scores {
    entries: Vec<Entry>,
    games: usize,
    is_cut_short: bool,
    seed: u64,
}

struct Entry {
    name: String,
    score: Figure,
    /// Its score less the first one's, game by game. The first has none.
    difference: Option<Figure>,
}

impl Scores {
    /// `scores` has a list for each name, in the order of the games.
    pub fn new(names: &[String], scores: &[Vec<f64>], games_wanted: u64, seed: u64) -> Result<Self, Failure> {
        let games = scores[0].len();
        if games == 0 {
            return Err(Failure::Other("the time ran out before the first games ended; allow more --seconds".into()));
        }
        let mut entries: Vec<Entry> = Vec::new();
        for (name, own) in names.iter().zip(scores) {
            let differences: Vec<f64> = own.iter().zip(&scores[0]).map(|(own, first)| own - first).collect();
            let difference = entries.first().map(|_| Figure::of_samples(&differences));
            let score = Figure::of_samples(own);
            if !difference.iter().chain([&score]).flat_map(|figure| figure.interval).all(f64::is_finite) {
                return Err(Failure::Other(format!("the scores of {name} are too large to average; scale them down")));
            }
            entries.push(Entry { name: name.clone(), score, difference });
        }
        Ok(Self { entries, games, is_cut_short: (games as u64) < games_wanted, seed })
    }

    /// Prints the result of `eval`.
    pub fn print_one(&self, as_json: bool) -> Result<(), Failure> {
        let entry = &self.entries[0];
        let mut data = self.measurement(entry);
        data["seed"] = json!(self.seed);
        let mean = if self.has_intervals() { with_interval(entry.score) } else { long_number(entry.score.mean) };
        let mut rows = vec![
            row!["Player", entry.name],
            row!["Seed", self.seed],
            row!["Games", format!("{}, by the evaluator", long_number(self.games as f64))],
            row!["Mean score", mean],
        ];
        rows.extend(self.advice().map(|advice| row!["Note", advice]));
        answer(as_json, data, table("<<", &rows))
    }

    /// Prints the result of `compare`.
    pub fn print_all(&self, as_json: bool) -> Result<(), Failure> {
        let players: Vec<Value> = self.entries.iter().map(|entry| self.comparison(entry)).collect();
        let data = json!({ "seed": self.seed, "players": players });
        let mut rows =
            vec![row!["player", "mean score", "95% interval", "difference", "95% interval", "against the first"]];
        rows.extend(self.entries.iter().map(|entry| self.as_row(entry)));
        let games = long_number(self.games as f64);
        let heading = format!("Games: {games} each, by the evaluator, on the same seeds\nSeed: {}", self.seed);
        answer(as_json, data, format!("{heading}\n\n{}", table("<>>>><", &rows)))?;
        self.advice().filter(|_| !as_json).into_iter().for_each(note);
        Ok(())
    }

    pub fn chart(&self) -> Chart {
        let scores: Vec<_> = self.entries.iter().map(|entry| (entry.name.clone(), Some(entry.score))).collect();
        Chart::comparison_of_scores(&scores)
    }

    fn has_intervals(&self) -> bool {
        self.games > 1
    }

    fn interval(&self, figure: Figure) -> Option<[f64; 2]> {
        self.has_intervals().then_some(figure.interval)
    }

    fn advice(&self) -> Option<&'static str> {
        match self.is_cut_short {
            true => Some("the time was too short for all the games; allow more --seconds"),
            false => (!self.has_intervals()).then_some("one game gives no interval; raise --games"),
        }
    }

    /// Whether the interval of its difference from the first excludes 0.
    fn is_real(&self, entry: &Entry) -> Option<bool> {
        let [low, high] = self.interval(entry.difference?)?;
        Some(low > 0.0 || high < 0.0)
    }

    fn measurement(&self, entry: &Entry) -> Value {
        json!({
            "mean_score": entry.score.mean,
            "interval": self.interval(entry.score),
            "method": "evaluator",
            "samples": self.games,
            "advice": self.advice(),
        })
    }

    fn comparison(&self, entry: &Entry) -> Value {
        let mut value = self.measurement(entry);
        value["player"] = json!(entry.name);
        value["difference"] = json!(entry.difference.map_or(0.0, |difference| difference.mean));
        value["difference_interval"] = json!(entry.difference.and_then(|difference| self.interval(difference)));
        value["real"] = json!(self.is_real(entry));
        value
    }

    fn as_row(&self, entry: &Entry) -> Vec<String> {
        let cells = |figure: Figure| {
            let interval = self.interval(figure).map(|interval| interval.map(long_number).join(" to "));
            [long_number(figure.mean), interval.unwrap_or_default()]
        };
        let mut row = vec![entry.name.clone()];
        row.extend(cells(entry.score));
        if let Some(difference) = entry.difference {
            let verdict = match self.is_real(entry) {
                None => "cannot tell: one game",
                Some(false) => "the difference could be chance",
                Some(true) if difference.mean > 0.0 => "better: the difference is real",
                Some(true) => "worse: the difference is real",
            };
            row.extend(cells(difference));
            row.push(verdict.into());
        }
        row
    }
}
