//! A champion's score, against its start and the published players.

use linesmith_evolve::Checkpoint;
use linesmith_sim::Randomizer;
use maud::{Markup, html};

use super::budget::Trigger;
use super::html::{ranges, remark, table};
use super::rivals::Rival;
use crate::standing::{Mean, Standing};
use crate::study::WorkUnit;
use crate::text::{long_number, row, short_number};

pub fn section(run: &Checkpoint, rivals: &[Rival], trigger: Trigger) -> Markup {
    let champion = run.verdict().map_or(Mean { figure: None, is_capped: false }, Mean::from);
    let unit = run.experiment().score_name();
    let [mean, interval] = champion.cells();
    let mut rows =
        vec![row!["player", unit, "95% interval", "the champion against it"], row!["The champion", mean, interval, ""]];
    for rival in rivals {
        let [mean, interval] = rival.mean.cells();
        rows.push(row![rival.name, mean, if rival.is_quoted { "" } else { &interval }, against(champion, rival)]);
    }
    let means = || [champion].into_iter().chain(rivals.iter().map(|rival| rival.mean));
    let figures: Vec<_> = means().map(|mean| mean.figure.filter(|_| !mean.is_capped)).collect();

    let falls_short = |mean: Mean| mean.is_capped || mean.figure.is_none();
    let has_fixed_pieces =
        run.experiment().rules().is_some_and(|rules| matches!(rules.randomizer(), Randomizer::Sequence(_)));
    let remarks = [
        match run.verdict() {
            None => Some("The champion has no score yet. linesmith resume gives it one."),
            Some(_) if has_fixed_pieces => {
                Some("Every score is on the one sequence that the run trained on, and says nothing of other pieces.")
            }
            Some(verdict) if verdict.estimated => {
                Some("The champion's score is an estimate, on pieces that took no part in training.")
            }
            Some(_) => Some("The champion's score is from fresh games, which took no part in training."),
        },
        run.keeps_its_start().then_some("Nothing has beaten the start, so that is the champion."),
        means().any(|mean| mean.is_capped).then_some("\"At least\" marks games that were cut short, not lost."),
        rivals.iter().any(|rival| rival.is_quoted).then_some("Published figures: Scherrer and others, JMLR 2015."),
        (trigger == Trigger::Unasked && rivals.iter().any(|rival| falls_short(rival.mean)))
            .then_some("linesmith report gives the other players a longer measurement."),
    ];
    html! {
        (tiles(run, &mean))
        (table("<>><", &rows, &ranges(&figures)))
        (remark(&remarks.into_iter().flatten().collect::<Vec<_>>().join(" ")))
    }
}

/// The run in four numbers.
fn tiles(run: &Checkpoint, mean: &str) -> Markup {
    let generations = run.history().len() as f64;
    let unit = WorkUnit::of([run]);
    let work = unit.spent(run);
    let tiles = [
        Some((mean.to_owned(), run.experiment().score_name())),
        Some((long_number(generations), if generations == 1.0 { "generation" } else { "generations" }.into())),
        (work > 0).then(|| (short_number(work as f64), format!("{} of training", unit.name()))),
        Some((short_number((run.seconds() * 100.0).round() / 100.0), "seconds of training".into())),
    ];
    html! {
        div.tiles { @for (value, name) in tiles.into_iter().flatten() { p { strong { (value) } " " (name) } } }
    }
}

fn against(champion: Mean, rival: &Rival) -> String {
    let standing = Standing::of(champion, rival.mean);
    let is_positive = |mean: Mean| mean.figure.is_some_and(|figure| figure.mean > 0.0);
    let ratio = standing.shown_ratio().filter(|_| is_positive(champion) && is_positive(rival.mean));
    match ratio.map(|ratio| format!("{}×", short_number(ratio))) {
        // A paper's figure has an error of its own, which is not known here.
        Some(times) if rival.is_quoted => times,
        None if rival.is_quoted => String::new(),
        Some(times) => format!("{times}, {}", standing.verdict),
        None => standing.verdict.into(),
    }
}
