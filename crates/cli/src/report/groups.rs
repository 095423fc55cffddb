//! What several runs show together.

use linesmith_evolve::{Experiment, Objective, Tetris};

use super::html::{element, ranges, remark, table};
use super::result::cells;
use crate::context::Context;
use crate::failure::Failure;
use crate::output::{long_number, row};
use crate::standing::Mean;
use crate::study::{Results, Study, Table};

pub fn section(study: &Study, context: &Context) -> Result<String, Failure> {
    // Only Tetris can be played here. A sweep has scored the runs of another objective already.
    let objective = |experiment: &Experiment| -> Result<Option<Box<dyn Objective>>, Failure> {
        let tetris = experiment.rules().map(|_| Tetris::new(experiment, context.judge.clone())).transpose()?;
        Ok(tetris.map(|tetris| Box::new(tetris) as _))
    };
    let mut study = study.clone();
    study.score_at_equal_work(&objective, context)?;
    let results = Results::of(&study)?;
    let mut markup: String = results.tables().iter().map(comparison).collect();
    markup.extend(results.caveats().into_iter().map(remark));
    Ok(markup + &format!("<details><summary>Every run's score</summary>\n{}</details>\n", every_run(&study)))
}

fn comparison(Table { caption, rows, figures, findings }: &Table) -> String {
    let mut markup = caption.as_ref().map(|caption| element("h3", caption)).unwrap_or_default();
    markup += &table(Table::ALIGNMENT, rows, &ranges(figures));
    if let Some((sentence, real)) = findings {
        markup += &element("p", sentence);
        if !real.is_empty() {
            markup += &format!("<ul>{}</ul>\n", real.iter().map(|one| element("li", one)).collect::<String>());
        }
    }
    markup
}

fn every_run(study: &Study) -> String {
    let unit = study.work_unit();
    let mut rows = vec![row!["run", "generations", unit.name(), study.score_name(), "95% interval"]];
    for (name, run) in study.runs() {
        let run = &run.checkpoint;
        let [mean, interval] =
            run.verdict().map_or([String::from("not scored"), String::new()], |verdict| cells(Mean::from(verdict)));
        let [generations, work] = [run.history().len() as f64, unit.spent(run) as f64].map(long_number);
        rows.push(row![name, generations, work, mean, interval]);
    }
    table("<>>>>", &rows, &[])
}
