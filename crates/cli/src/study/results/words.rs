//! The results as a table, with sentences about it.

use super::{Difference, Outcome, Results};
use crate::output::{long_number, numbers_of, row, table};

/// The real differences that are spelled out.
const MOST_LISTED: usize = 20;

impl Results<'_> {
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
        let mut rows = vec![row!["group", "seeds", self.study.score_name(), "95% interval", "pieces a run", last]];
        for (index, outcome) in self.outcomes.iter().enumerate() {
            let at_least = if outcome.is_capped { "at least " } else { "" };
            let texts = outcome.figure.map(numbers_of);
            let mean = texts.as_ref().map_or("unresolved".into(), |[mean, ..]| format!("{at_least}{mean}"));
            let interval = outcome.interval().and(texts).map(|[_, low, high]| format!("{low} to {high}"));
            let pieces = if outcome.pieces > 0.0 { long_number(outcome.pieces) } else { "-".into() };
            rows.push(row![
                outcome.group.label,
                outcome.scores.len(),
                mean,
                interval.unwrap_or_default(),
                pieces,
                self.against_the_best(index)
            ]);
        }
        rows
    }

    pub const ALIGNMENT: &'static str = "<>>>><";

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
            return Some((format!("Every difference could be chance, {method}. More seeds may show one."), Vec::new()));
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
            (self.study.unfinished > 0, "The sweep has not finished, and only its finished runs are counted."),
            (
                any(|one| one.scores.len() == 1),
                "One seed gives no interval, and no test of a difference; add more, as in 1-5.",
            ),
            (
                any(|one| one.repeats_a_seed()),
                "Some runs have the same settings and seed, so they are one run counted twice; leave one out.",
            ),
            (
                any(|one| one.is_capped || one.figure.is_none()),
                "Some runs have only a lower bound or no score; --score-seconds gives them time for a full one.",
            ),
            (
                rules.iter().any(|own| *own != rules[0]),
                "The groups play under different rules, so a difference may come from the game and not the training.",
            ),
            (
                self.study.has_several_opponents(),
                "The runs' wins are against different opponents, so they cannot be compared; give all one --opponent.",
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
}
