//! What several runs show together.

use super::html::{element, ranges, remark, table};
use super::result::cells;
use crate::failure::Failure;
use crate::output::{long_number, row};
use crate::standing::Mean;
use crate::study::{Results, Study};

pub fn section(study: &Study) -> Result<String, Failure> {
    let results = Results::of(study)?;
    let mut markup = table(Results::ALIGNMENT, &results.rows(), &ranges(&results.figures()));
    if let Some((sentence, real)) = results.findings() {
        markup += &element("p", &sentence);
        if !real.is_empty() {
            markup += &format!("<ul>{}</ul>\n", real.iter().map(|one| element("li", one)).collect::<String>());
        }
    }
    markup.extend(results.caveats().into_iter().map(remark));

    let mut rows = vec![row!["run", "generations", study.score_name(), "95% interval"]];
    for (name, run) in study.runs() {
        let run = &run.checkpoint;
        let [mean, interval] =
            run.verdict().map_or([String::from("not scored"), String::new()], |verdict| cells(Mean::from(verdict)));
        rows.push(row![name, long_number(run.history().len() as f64), mean, interval]);
    }
    Ok(markup + &format!("<details><summary>Every run's score</summary>\n{}</details>\n", table("<>>>", &rows, &[])))
}
