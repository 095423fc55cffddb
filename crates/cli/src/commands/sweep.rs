use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use linesmith_outputs::Output;

use crate::context::Context;
use crate::destinations::Force;
use crate::failure::Failure;
use crate::host::{Held, host};
use crate::output::{answer, note, word};
use crate::report;
use crate::study::{Manifest, Record, Results, Seeds, Study, Varied};
use crate::sweep::{Request, SweepPlan, train_all};
use crate::training::TrainFlags;

const SCORES_CSV: &str = "scores.csv";
const SCORES_PNG: &str = "scores.png";
const CURVES_PNG: &str = "curves.png";
const CURVES_SVG: &str = "curves.svg";

#[derive(Args)]
#[command(mut_arg("seed", |flag| flag.hide(true)), mut_arg("no_score", |flag| flag.hide(true)))]
pub struct Sweep {
    /// The seeds that every group is trained with, as in 1-5 or 1,2,7
    #[arg(long, value_name = "LIST", default_value = "1-5", value_parser = Seeds::parse)]
    seeds: Seeds,
    /// A setting and the values to try; several give every combination. Put ; between values that hold commas
    #[arg(long, value_name = "KEY=a,b", num_args = 1..)]
    vary: Vec<String>,
    /// The folder for all the runs. The same command goes on with them after a stop
    #[arg(long, value_name = "DIR", required = true)]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: TrainFlags,
}

impl Sweep {
    /// `words` are the whole command line.
    pub fn run(mut self, words: &[OsString], context: &Context) -> Result<(), Failure> {
        let manifest = self.manifest(words)?;
        let out = self.out.as_deref();
        let (mut record, earlier_command) = Record::of(manifest, out)?;
        let request = Request { record: &record, earlier_command, layers: self.flags.layers()?, out };
        let plan = SweepPlan::new(&request, context)?;
        self.flags.warn_of_settings_given_twice();
        self.force.warn_if_idle(out);
        for experiment in plan.experiments() {
            self.flags.evaluator.objective(experiment, context)?;
        }
        if let Some(out) = out {
            plan.settle_in(
                out,
                &record,
                &[SCORES_CSV, SCORES_PNG, CURVES_PNG, CURVES_SVG, report::FILE_NAME],
                self.force,
            )?;
        }
        let last_words = match out {
            Some(_) => "The work so far is saved. To go on, repeat the command.",
            None => "The work so far is kept: last_sweep() has the finished runs, and last_run() the latest.",
        };
        context.stopping.replace_last_words(Some(last_words.into()));
        let mut finished = Vec::new();
        let trained = train_all(plan, &mut finished, &self.flags, self.force, context);
        let mut study = Study::of_sweep(out, &record, finished);
        let objective = |experiment: &_| self.flags.evaluator.objective(experiment, context).map(Some);
        let outcome = trained.and_then(|()| study.score_at_equal_work(&objective, context));
        let how_to_go_on = context.stopping.replace_last_words(None);
        let study = Arc::new(study);
        host().filter(|_| !study.groups.is_empty()).inspect(|host| host.keep(Held::Sweep(study.clone())));
        outcome.inspect_err(|_| how_to_go_on.into_iter().for_each(note))?;

        if let Some(out) = out {
            record.scores_at_equal_work.clone_from(&study.scores_at_equal_work);
            record.write(out)?;
        }
        let results = Results::of(&study)?;
        answer(self.json, results.to_json(), results.to_text())?;
        out.map_or(Ok(()), |out| save(&study, &results, out, context))
    }

    fn manifest(&mut self, words: &[OsString]) -> Result<Manifest, Failure> {
        let refuse = |problem: String| Err(Failure::Input(problem));
        if self.flags.gives("seed") {
            return refuse("a sweep has several seeds; give them with --seeds, as in --seeds 1-5".into());
        }
        if self.flags.score.no_score {
            return refuse("a sweep compares its runs' scores; leave out --no-score".into());
        }
        // `--vary` takes all the words up to the next flag, so it may have taken the experiment file.
        if self.flags.experiment.is_none() && self.vary.len() > 1 {
            let is_a_file = |last: &mut String| !last.contains('=') && Path::new(last).is_file();
            self.flags.experiment = self.vary.pop_if(is_a_file).map(PathBuf::from);
        }
        let mut varied = Vec::new();
        for text in &self.vary {
            let one = Varied::parse(text).map_err(|problem| Failure::Input(format!("--vary {text}: {problem}")))?;
            if self.flags.gives(&one.key) {
                return refuse(format!("{} is both varied and given one value; leave one of the two out", one.key));
            }
            varied.push(one);
        }
        let command = host().map_or_else(|| self.command(words), |host| host.call());
        Manifest::new(command, self.seeds.clone(), varied).map_err(Failure::Input)
    }

    /// The command as it was typed, but for an evaluator's, which may hold a secret.
    fn command(&self, words: &[OsString]) -> String {
        let shown = |typed: &OsString| {
            let typed = typed.to_string_lossy();
            let value = typed.strip_prefix("--evaluator=").unwrap_or(&typed);
            match self.flags.evaluator.command() == Some(value) {
                true => typed.replace(value, "COMMAND"),
                false => word(&typed),
            }
        };
        format!("linesmith {}", words.iter().skip(1).map(shown).collect::<Vec<_>>().join(" "))
    }
}

fn save(study: &Study, results: &Results, out: &Path, context: &Context) -> Result<(), Failure> {
    Output::in_folder(out, SCORES_CSV).write(results.to_csv().as_bytes())?;
    results.chart().save(&out.join(SCORES_PNG))?;
    note(format!("\nScores:  {}", out.join(SCORES_CSV).display()));
    if study.runs().any(|(_, run)| !run.checkpoint.history().is_empty()) {
        let curves = study.averaged(study.fair_axis())?;
        curves.save(&out.join(CURVES_SVG))?;
        curves.save(&out.join(CURVES_PNG))?;
        note(format!("Curves:  {}", out.join(CURVES_PNG).display()));
    }
    report::write_beside(study, Some(out), context).inspect(|path| note(format!("Report:  {}", path.display())));
    Ok(())
}
