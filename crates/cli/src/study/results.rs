//! Each group's mean over its seeds, and which groups differ: as a table, as JSON and as a chart.

use linesmith_evolve::{Chart, Figure, Verdict};
use linesmith_formats::{csv_table, csv_text};
use serde_json::{Map, Value, json};

use super::groups::{Group, Study};
use super::statistics::{holm, welch};
use crate::failure::Failure;
use crate::output::{long_number, row, table};

/// The chance, in all, of calling some difference real that is not.
const LEVEL: f64 = 0.05;
/// The real differences that are spelled out.
const MOST_LISTED: usize = 20;

pub struct Results<'a> {
    study: &'a Study,
    unit: String,
    outcomes: Vec<Outcome<'a>>,
    /// One for each pair of groups.
    differences: Vec<Difference>,
}

struct Outcome<'a> {
    group: &'a Group,
    /// Each run's final score, if it has one.
    scores: Vec<Option<f64>>,
    /// Over the scores, if every run has one. Those that do are not a fair sample.
    figure: Option<Figure>,
    /// Whether some score is only a lower bound.
    is_capped: bool,
    /// The mean of the pieces that a run trained on.
    pieces: f64,
}

struct Difference {
    /// The indices of the groups, the one with the higher mean first.
    pair: [usize; 2],
    /// The p-value, where there is a test.
    chance: Option<f64>,
    /// Why there is none.
    obstacle: Option<&'static str>,
}

impl Difference {
    fn is_real(&self) -> Option<bool> {
        self.chance.map(|chance| chance < LEVEL)
    }
}

impl<'a> Outcome<'a> {
    fn of(group: &'a Group) -> Self {
        let runs = || group.runs.iter().map(|(_, run)| &run.checkpoint);
        let verdicts: Vec<Option<&Verdict>> = runs().map(|run| run.verdict()).collect();
        let scores: Vec<_> = verdicts.iter().map(|verdict| Some((*verdict)?.figure?.mean)).collect();
        let all: Option<Vec<f64>> = scores.iter().copied().collect();
        Self {
            group,
            figure: all.map(|all| Figure::of_samples(&all)),
            scores,
            is_capped: verdicts.iter().flatten().any(|verdict| verdict.capped > 0),
            pieces: runs().map(|run| run.training_pieces() as f64).sum::<f64>() / group.runs.len() as f64,
        }
    }

    fn interval(&self) -> Option<[f64; 2]> {
        self.figure.filter(|_| self.scores.len() > 1).map(|figure| figure.interval)
    }

    fn mean(&self) -> Option<f64> {
        self.figure.map(|figure| figure.mean)
    }
}

impl<'a> Results<'a> {
    pub fn of(study: &'a Study) -> Result<Self, Failure> {
        let outcomes: Vec<Outcome> = study.groups.iter().map(Outcome::of).collect();
        let mut differences = Vec::new();
        for first in 0..outcomes.len() {
            differences.extend((first + 1..outcomes.len()).map(|second| difference(&outcomes, [first, second])));
        }
        let raised = holm(&differences.iter().filter_map(|one| one.chance).collect::<Vec<_>>());
        for (chance, raised) in differences.iter_mut().filter_map(|one| one.chance.as_mut()).zip(raised) {
            *chance = raised;
        }
        Ok(Self { study, unit: study.unit()?, outcomes, differences })
    }

    /// The index of the group with the highest mean, and among equals the first.
    fn best(&self) -> Option<usize> {
        let means = self.outcomes.iter().enumerate().filter_map(|(index, outcome)| Some((index, outcome.mean()?)));
        means.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(index, _)| index)
    }

    fn against_the_best(&self, index: usize) -> String {
        let Some(best) = self.best().filter(|_| self.outcomes.len() > 1) else { return String::new() };
        let is_theirs = |one: &&Difference| one.pair == [best, index] || one.pair == [index, best];
        match self.differences.iter().find(is_theirs).map(|one| (one.is_real(), one.obstacle)) {
            None => "the highest mean".into(),
            Some((Some(true), _)) => "worse: the difference is real".into(),
            Some((Some(false), _)) => "the difference could be chance".into(),
            Some((None, obstacle)) => format!("cannot tell: {}", obstacle.unwrap_or_default()),
        }
    }

    /// The table's heading, and a row for each group. `ALIGNMENT` is its columns'.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let last = if self.outcomes.len() > 1 { "against the best" } else { "" };
        let mut rows =
            vec![row!["group", "seeds", format!("mean {}", self.unit), "95% interval", "pieces a run", last]];
        for (index, outcome) in self.outcomes.iter().enumerate() {
            let at_least = if outcome.is_capped { "at least " } else { "" };
            let mean = outcome.mean().map_or("unresolved".into(), |mean| format!("{at_least}{}", long_number(mean)));
            let interval = outcome.interval().map(|ends| ends.map(long_number).join(" to ")).unwrap_or_default();
            let pieces = if outcome.pieces > 0.0 { long_number(outcome.pieces) } else { "-".into() };
            rows.push(row![
                outcome.group.label,
                outcome.scores.len(),
                mean,
                interval,
                pieces,
                self.against_the_best(index)
            ]);
        }
        rows
    }

    pub const ALIGNMENT: &'static str = "<>>>><";

    /// Each group's mean with its interval.
    pub fn figures(&self) -> Vec<Option<Figure>> {
        self.outcomes.iter().map(|outcome| outcome.figure).collect()
    }

    /// A sentence about the differences, and under it those that are real.
    pub fn findings(&self) -> Option<(String, Vec<String>)> {
        let tested = self.differences.iter().filter(|one| one.chance.is_some()).count();
        let real: Vec<&Difference> = self.differences.iter().filter(|one| one.is_real() == Some(true)).collect();
        let method = match tested {
            0 => return None,
            1 => "by Welch's t-test at the 5% level".to_owned(),
            _ => format!("by Welch's t-test at the 5% level, allowing for {tested} comparisons"),
        };
        if real.is_empty() {
            return Some((format!("No difference is real, {method}. More seeds would show smaller ones."), Vec::new()));
        }
        let describe = |one: &&Difference| {
            let [better, worse] = one.pair.map(|index| &self.outcomes[index].group.label);
            format!("{better}  beats  {worse}")
        };
        let mut listed: Vec<String> = real.iter().take(MOST_LISTED).map(describe).collect();
        if real.len() > MOST_LISTED {
            listed.push(format!("and {} more, which the sweep's JSON lists", real.len() - MOST_LISTED));
        }
        Some((format!("Real differences, {method}:"), listed))
    }

    /// What limits the table.
    pub fn caveats(&self) -> Vec<&'static str> {
        let rules: Vec<_> = self.study.runs().map(|(_, run)| run.checkpoint.experiment().rules()).collect();
        let any = |test: fn(&Outcome) -> bool| self.outcomes.iter().any(test);
        let caveats = [
            (any(|one| one.scores.len() == 1), "One seed gives no interval, and no test of a difference; add seeds."),
            (
                any(|one| one.is_capped || one.figure.is_none()),
                "Some runs have only a lower bound or no score; --score-seconds gives them time for a full one.",
            ),
            (
                rules.iter().any(|own| *own != rules[0]),
                "The groups play under different rules, so a difference may come from the game and not the training.",
            ),
        ];
        caveats.into_iter().filter(|&(applies, _)| applies).map(|(_, caveat)| caveat).collect()
    }

    pub fn to_text(&self) -> String {
        let mut parts = vec![table(Self::ALIGNMENT, &self.rows())];
        parts.extend(self.findings().map(|(sentence, real)| [vec![sentence], real].concat().join("\n  ")));
        parts.extend(self.caveats().iter().map(|caveat| format!("Note: {caveat}")));
        parts.join("\n\n")
    }

    pub fn to_json(&self) -> Value {
        let group = |outcome: &Outcome| {
            let runs = || outcome.group.runs.iter().map(|(_, run)| run);
            let settings = outcome.group.settings.iter().map(|(key, text)| (key.clone(), typed(text)));
            json!({
                "label": outcome.group.label,
                "settings": settings.collect::<Map<_, _>>(),
                "seeds": runs().map(|run| run.checkpoint.experiment().seed()).collect::<Value>(),
                "scores": outcome.scores,
                "mean": outcome.mean(),
                "interval": outcome.interval(),
                "capped": outcome.is_capped,
                "pieces": outcome.pieces,
            })
        };
        let difference = |one: &Difference| {
            let [higher, lower] = one.pair;
            json!({ "higher": higher, "lower": lower, "p": one.chance, "real": one.is_real() })
        };
        json!({
            "unit": self.unit,
            "groups": self.outcomes.iter().map(group).collect::<Value>(),
            "best": self.best(),
            "differences": self.differences.iter().map(difference).collect::<Value>(),
        })
    }

    /// A row for each run.
    pub fn to_csv(&self) -> String {
        let keys = self.study.groups[0].settings.iter().map(|(key, _)| key.as_str());
        let own = ["seed", "score", "games_capped", "generations_done", "pieces_spent"];
        let mut rows = vec![keys.chain(own).map(csv_text).collect::<Vec<_>>()];
        for outcome in &self.outcomes {
            let cell =
                |(_, text): &(String, String)| if typed(text).is_number() { text.clone() } else { csv_text(text) };
            for ((_, run), score) in outcome.group.runs.iter().zip(&outcome.scores) {
                let run = &run.checkpoint;
                let score = score.map(|score| format!("{score:?}")).unwrap_or_default();
                let capped = run.verdict().map_or(0, |verdict| verdict.capped);
                let own = row![run.experiment().seed(), score, capped, run.history().len(), run.training_pieces()];
                rows.push(outcome.group.settings.iter().map(cell).chain(own).collect());
            }
        }
        csv_table(&rows)
    }

    pub fn chart(&self) -> Chart {
        let entry = |outcome: &Outcome| {
            (format!("{}{}", outcome.group.label, if outcome.is_capped { " (at least)" } else { "" }), outcome.figure)
        };
        let axis = format!("Champions' mean {}, with 95% interval over seeds", self.unit);
        Chart::of_intervals(&self.study.title, &axis, &self.outcomes.iter().map(entry).collect::<Vec<_>>())
    }
}

/// A setting's value as a number or a truth value, if it reads as one.
fn typed(text: &str) -> Value {
    serde_json::from_str(text)
        .ok()
        .filter(|value: &Value| value.is_number() || value.is_boolean())
        .unwrap_or(json!(text))
}

fn difference(outcomes: &[Outcome], mut pair: [usize; 2]) -> Difference {
    if outcomes[pair[1]].mean() > outcomes[pair[0]].mean() {
        pair.reverse();
    }
    let [higher, lower] = pair.map(|index| &outcomes[index]);
    let scores = |outcome: &Outcome| outcome.scores.iter().flatten().copied().collect::<Vec<f64>>();
    let tested = match welch(&scores(higher), &scores(lower)) {
        _ if higher.figure.is_none() || lower.figure.is_none() => Err("unresolved"),
        // A capped mean is a lower bound, so it can show only that its group is the better.
        _ if lower.is_capped => Err("games were capped"),
        None => Err("one seed"),
        Some(chance) => Ok(chance),
    };
    Difference { pair, chance: tested.ok(), obstacle: tested.err() }
}
