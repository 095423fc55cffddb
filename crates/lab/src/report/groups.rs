//! What several runs show together.

use maud::{Markup, html};

use super::html::{ranges, remark, table};
use crate::failure::Failure;
use crate::lab::Lab;
use crate::runs::Study;
use crate::standing::Mean;
use crate::study::{Results, Table};
use crate::text::{long_number, row};

pub fn section(study: &Study, lab: &Lab) -> Result<Markup, Failure> {
    let mut study = study.clone();
    study.score_tetris_at_equal_work(lab)?;
    let results = Results::of(&study)?;
    Ok(html! {
        @for one in results.tables() { (comparison(&one)) }
        @for caveat in results.caveats() { (remark(&caveat.to_string())) }
        details { summary { "Every run's score" } (every_run(&study)) }
    })
}

fn comparison(Table { caption, rows, figures, findings }: &Table) -> Markup {
    html! {
        @if let Some(caption) = caption { h3 { (caption) } }
        (table(Table::ALIGNMENT, rows, &ranges(figures)))
        @if let Some((sentence, real)) = findings {
            p { (sentence) }
            @if !real.is_empty() { ul { @for one in real { li { (one) } } } }
        }
    }
}

fn every_run(study: &Study) -> Markup {
    let unit = study.work_unit();
    let mut rows = vec![row!["run", "generations", unit.name(), study.score_name(), "95% interval"]];
    for (name, run) in study.runs() {
        let run = &run.checkpoint;
        let [mean, interval] =
            run.verdict().map_or([String::from("not scored"), String::new()], |verdict| Mean::from(verdict).cells());
        let [generations, work] = [run.history().len() as f64, unit.spent(run) as f64].map(long_number);
        rows.push(row![name, generations, work, mean, interval]);
    }
    table("<>>>>", &rows, &[])
}
