use std::path::{Path, PathBuf};
use std::sync::Arc;

use linesmith_evolve::charts;
use linesmith_outputs::Output;
use linesmith_settings::{Code, Diagnostic, Flag, Message, flag, flag_with, message, settings, switch};

use crate::answer::Answer;
use crate::destinations::Force;
use crate::event::Event;
use crate::failure::Failure;
use crate::form::{Form, Section};
use crate::lab::Lab;
use crate::report;
use crate::runs::Study;
use crate::study::{Manifest, Record, Results, Seeds, SweepResult, Varied};
use crate::sweep::{Request, SweepPlan, train_all};
use crate::training::TrainingOptions;

const SCORES_CSV: &str = "scores.csv";
const SCORES_PNG: &str = "scores.png";
const CURVES_PNG: &str = "curves.png";
const CURVES_SVG: &str = "curves.svg";

settings! {
    /// What a sweep has beside the settings of its runs.
    pub struct SweepSettings {
        /// The seeds that every group is trained with, as in 1-5 or 1,2,7 [default: 1-5].
        seeds: Seeds, flag Flag::taking("LIST");
    }
}

/// Trains with several seeds and settings, and compares the results.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Sweep {
    /// How the user asked for it, which is also how to repeat it. It must hold no secret.
    pub command: String,
    pub varied: Vec<Varied>,
    /// Without one, the runs are only in memory.
    pub out: Option<PathBuf>,
    pub settings: SweepSettings,
    pub force: Force,
    pub options: TrainingOptions,
}

impl Form for Sweep {
    const REFUSED: &[&str] = &["seed", "no_score"];

    fn sections(&mut self) -> Vec<Section<'_>> {
        let own = [Section::own(&mut self.settings), Section::own(&mut self.force)];
        own.into_iter().chain(self.options.sections()).collect()
    }
}

impl Sweep {
    /// Trains the runs that have not finished.
    pub fn run(self, lab: &Lab) -> Result<Answer<SweepResult>, Failure> {
        let (out, options) = (self.out.as_deref(), &self.options);
        let (mut record, earlier_command) = Record::of(self.manifest()?, out)?;
        let request = Request { record: &record, earlier_command, layers: options.layers(lab)?, out };
        let plan = SweepPlan::new(&request, lab)?;
        options.warn_of_settings_given_twice(lab);
        self.force.warn_if_idle(out, lab);
        for experiment in plan.experiments() {
            options.own_game.objective(experiment, lab)?;
        }
        if let Some(out) = out {
            let results = [SCORES_CSV, SCORES_PNG, CURVES_PNG, CURVES_SVG, report::FILE_NAME];
            plan.settle_in(out, &record, &results, self.force, lab)?;
        }
        lab.set_way_on(Message::from(match out {
            Some(_) => "The work so far is saved. To go on, repeat the command.",
            None => "The work so far is kept: last_sweep() has the finished runs, and last_run() the latest.",
        }));
        let mut finished = Vec::new();
        let trained = train_all(plan, &mut finished, options, self.force, lab);
        let mut study = Study::of_sweep(out, &record, finished);
        let objective = |experiment: &_| options.own_game.objective(experiment, lab).map(Some);
        let outcome = trained.and_then(|()| study.score_at_equal_work(&objective, lab));
        let way_on = lab.take_way_on();
        let study = Arc::new(study);
        if !study.groups.is_empty() {
            lab.send(Event::Sweep(study.clone()));
        }
        outcome.inspect_err(|_| way_on.into_iter().for_each(|words| lab.say(words)))?;

        let mut answer = study.answer()?;
        if let Some(out) = out {
            record.scores_at_equal_work.clone_from(&study.scores_at_equal_work);
            answer.failure = record.write(out).and_then(|()| save(&study, out, &mut answer.remarks, lab)).err();
        }
        Ok(answer)
    }

    fn manifest(&self) -> Result<Manifest, Failure> {
        let refuse = |key: &str, problem: Message| {
            Err(Failure::refusal(Diagnostic::error(Code::Contradiction, problem).about(key)))
        };
        if self.options.gives("seed") {
            let example = flag_with("seeds", "1-5");
            return refuse(
                "seed",
                message!("a sweep has several seeds; give them with {}, as in {}", flag("seeds"), example),
            );
        }
        if self.options.score.is_skipped() {
            return refuse("no_score", message!("a sweep compares its runs' scores; leave out {}", switch("no_score")));
        }
        if let Some(Varied { key, .. }) = self.varied.iter().find(|one| self.options.gives(&one.key)) {
            return refuse(key, message!("{key} is both varied and given one value; leave one of the two out"));
        }
        let seeds = self.settings.seeds.clone().unwrap_or_default();
        Manifest::new(self.command.clone(), seeds, self.varied.clone()).map_err(Failure::input)
    }
}

/// Writes the sweep's own files, and adds a line about each to `written`.
fn save(study: &Study, out: &Path, written: &mut Vec<Message>, lab: &Lab) -> Result<(), Failure> {
    let results = Results::of(study)?;
    let chart_file = |name| Output::new(&out.join(name), Output::CHART);
    Output::in_folder(out, SCORES_CSV).write(results.to_csv().as_bytes())?;
    charts::write(&results.chart(), &chart_file(SCORES_PNG))?;
    written.push(message!("\nScores:  {}", out.join(SCORES_CSV).display()));
    if study.runs().any(|(_, run)| !run.checkpoint.history().is_empty()) {
        let curves = study.averaged(study.fair_axis())?;
        charts::write(&curves, &chart_file(CURVES_SVG))?;
        charts::write(&curves, &chart_file(CURVES_PNG))?;
        written.push(message!("Curves:  {}", out.join(CURVES_PNG).display()));
    }
    written.extend(report::write_beside(study, Some(out), lab).map(|path| message!("Report:  {}", path.display())));
    Ok(())
}
