//! The results as tables, with sentences about them.

use linesmith_settings::{Message, flag, message};

use super::comparison::{Comparison, Difference, GroupResult};
use super::stages::{AtEqualWork, Results};
use super::table::Table;
use crate::rounding::{Rounded, three_digits};
use crate::standing::verdict;
use crate::text::{row, short_number};

/// The significant differences that are spelled out.
const MOST_LISTED: usize = 20;

impl Comparison<'_> {
    fn against_the_highest(&self, index: usize) -> String {
        if let Some(obstacle) = self.incomparable() {
            return format!("cannot tell: {obstacle}");
        }
        let Some(highest) = self.highest().filter(|_| self.outcomes.len() > 1) else { return String::new() };
        let is_theirs = |one: &&Difference| one.pair == [highest, index] || one.pair == [index, highest];
        match self.differences.iter().find(is_theirs).map(|one| (one.is_real(), one)) {
            None if self.best().is_some() => "the highest mean".into(),
            None => "the highest that is known".into(),
            Some((Some(true), one)) if one.had_more_work => "lower, but it had less work".into(),
            Some((Some(is_real), _)) => verdict(is_real, false).into(),
            Some((None, one)) => format!("cannot tell: {}", one.obstacle.unwrap_or_default()),
        }
    }

    fn row(&self, index: usize) -> Vec<String> {
        let outcome = &self.outcomes[index];
        let texts = outcome.figure.map(Rounded::of);
        let at_least = if outcome.is_capped { "at least " } else { "" };
        let mean = texts.as_ref().map_or("no figure".into(), |text| format!("{at_least}{}", text.mean));
        let interval = outcome.interval().and(texts).filter(|_| !outcome.is_capped);
        let interval = interval.map(|text| text.interval);
        let has_no_point = outcome.group.is_none() && outcome.figure.is_none();
        let (seeds, work) =
            (outcome.scores.len(), if has_no_point { String::new() } else { three_digits(outcome.work) });
        row![outcome.label, seeds, mean, interval.unwrap_or_default(), work, self.against_the_highest(index)]
    }

    /// `unit` is what work is counted in.
    fn findings(&self, unit: &str) -> Option<(String, Vec<String>)> {
        let tested = self.differences.iter().filter(|one| one.chance.is_some()).count();
        let real: Vec<&Difference> = self.differences.iter().filter(|one| one.is_real() == Some(true)).collect();
        let method = match tested {
            0 => return None,
            1 => {
                let chance = self.differences.iter().find_map(|one| one.chance).unwrap_or_default();
                format!("Welch's t-test at the 5% level, p = {}", short_number(chance))
            }
            _ => format!("Welch's t-test at the 5% level, allowing for {tested} comparisons"),
        };
        if real.is_empty() {
            return Some((
                format!("No difference is statistically significant ({method}). More seeds may show one."),
                Vec::new(),
            ));
        }
        let describe = |one: &&Difference| {
            let [better, worse] = one.pair.map(|index| &self.outcomes[index]);
            let [first, second] = [better, worse].map(|outcome| outcome.label);
            match short_number(better.work / worse.work) {
                _ if !one.had_more_work => format!("{first}  beats  {second}"),
                _ if worse.work == 0.0 => format!("{first}  is above  {second}, which had no training"),
                times => format!("{first}  is above  {second}, but with {times} times the {unit}"),
            }
        };
        let mut listed: Vec<String> = real.iter().take(MOST_LISTED).map(describe).collect();
        if real.len() > MOST_LISTED {
            listed.push(format!("and {} more, which the sweep's JSON lists", real.len() - MOST_LISTED));
        }
        Some((format!("These differences are statistically significant ({method}):"), listed))
    }
}

impl Results<'_> {
    /// The table of the champions, and if the groups had unequal work, that at equal work.
    pub(crate) fn tables(&self) -> Vec<Table> {
        let unit = self.work_unit.name();
        let Some(AtEqualWork { work, is_measured, comparison }) = &self.at_equal_work else {
            return vec![self.table(&self.at_the_end, None)];
        };
        let first = format!("The champions, for which the groups had unequal {unit}:");
        let scored = match is_measured {
            true if !self.study.curves.is_empty() => {
                "Each run's mean weights at that point played fresh games, and your curves are read there"
            }
            true => "Each run's mean weights at that point played fresh games",
            false => "Each run's score is read from its curve",
        };
        let second = format!("At equal {unit}, about {} a run. {scored}:", three_digits(*work as f64));
        vec![self.table(&self.at_the_end, Some(first)), self.table(comparison, Some(second))]
    }

    fn table(&self, comparison: &Comparison, caption: Option<String>) -> Table {
        let Comparison { outcomes, .. } = comparison;
        let unit = self.work_unit.name();
        let last = if outcomes.len() > 1 { "against the highest" } else { "" };
        let mut rows =
            vec![row!["group", "seeds", self.study.score_name(), "95% interval", format!("{unit} a run"), last]];
        rows.extend((0..outcomes.len()).map(|index| comparison.row(index)));
        let is_drawn = |outcome: &&GroupResult| !outcome.is_capped && comparison.incomparable().is_none();
        let figures = outcomes.iter().map(|outcome| outcome.figure.filter(|_| is_drawn(&outcome))).collect();
        Table { caption, rows, figures, findings: comparison.findings(unit) }
    }

    /// What limits the tables.
    pub(crate) fn caveats(&self) -> Vec<Message> {
        let any = |test: fn(&GroupResult) -> bool| self.at_the_end.outcomes.iter().any(test);
        let caveats = [
            (self.study.unfinished > 0, "The sweep has not finished, and only its finished runs are counted.".into()),
            (
                self.at_equal_work
                    .iter()
                    .flat_map(|equal| &equal.comparison.outcomes)
                    .any(|one| one.group.is_none() && one.figure.is_none()),
                "A curve with no figure at equal pieces has no point that early; add one.".into(),
            ),
            (!self.study.curves.is_empty(), "Your curves have the scores that you gave them.".into()),
            (
                any(|one| one.scores.len() == 1),
                "One seed gives no interval, and no test of a difference; add more, as in 1-5.".into(),
            ),
            (
                any(|one| one.repeats_a_seed()),
                "Some runs have the same settings and seed, so they are one run counted twice; leave one out.".into(),
            ),
            (
                any(|one| one.is_capped),
                "\"At least\" marks a lower bound: some games were cut short, and not lost.".into(),
            ),
            (
                any(|one| one.figure.is_none()),
                message!("Some runs have no score; {} gives them time for one.", flag("score_seconds")),
            ),
            (
                self.study.has_several_rules(),
                "The groups play under different rules, so a difference may come from the game and not the training."
                    .into(),
            ),
            (
                self.study.has_several_opponents(),
                message!(
                    "The runs' wins are against different opponents, so they cannot be compared; give all one {}.",
                    flag("opponent")
                ),
            ),
        ];
        caveats.into_iter().filter(|(applies, _)| *applies).map(|(_, caveat)| caveat).collect()
    }

    /// The tables and the verdict.
    pub fn to_text(&self) -> Message {
        let mut parts: Vec<Message> = self.tables().iter().map(|table| table.to_text().into()).collect();
        parts.extend(self.caveats().iter().map(|caveat| message!("Note: {}", caveat)));
        Message::joined(parts, "\n\n")
    }
}
