//! Training one run to its limit, alone or as part of a sweep.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use linesmith_evolve::{Checkpoint, Error, Event, FinalScore, Objective, Picking, Run, Stop};

use super::commentary::Commentary;
use super::resumption::Resumption;
use super::summary::{Ending, summary};
use crate::context::Context;
use crate::evaluator::EvaluatorFlags;
use crate::failure::Failure;
use crate::host::{Held, host};
use crate::output::{note, plural, print};
use crate::players::describe_search;
use crate::progress::Progress;
use crate::report;
use crate::study::{Member, Study};

/// A run that is ready to be trained.
pub struct Training<'a> {
    pub run: Run,
    /// Where it is kept, unless only in memory.
    pub folder: Option<PathBuf>,
    pub objective: &'a dyn Objective,
    pub final_score: FinalScore,
}

impl Training<'_> {
    /// Trains to the limit or an interrupt, and prints how it ended.
    pub fn alone(
        mut self,
        picking: Option<Picking>,
        evaluator: &EvaluatorFlags,
        context: &Context,
    ) -> Result<(), Failure> {
        self.introduce();
        let resume = Resumption::of(self.folder.as_deref(), evaluator);
        self.run.set_picking(picking);
        let picks_as_before = picking.map_or(resume.clone(), |picking| resume.and("picking", Some(&picking)));
        let as_before = match self.final_score {
            FinalScore::Skipped => picks_as_before.and("no-score", None).plain(),
            FinalScore::Within(time) => picks_as_before.with("score-seconds", time.as_secs_f64()),
            _ => picks_as_before.plain(),
        };
        let kept = if self.folder.is_some() { "saved" } else { "kept" };
        context
            .stopping
            .replace_last_words(Some(format!("The finished generations are {kept}. To go on:\n  {as_before}")));
        let outcome = self.train(None, &resume.plain(), context);
        let mut how_to_go_on = context.stopping.replace_last_words(None);
        if self.run.checkpoint().history().is_empty() {
            how_to_go_on = Some(format!(
                "No generation has finished, and the run's settings are {kept}. To go on:\n  {as_before}"
            ));
        }

        let member = self.member();
        host().inspect(|host| host.keep(Held::Run(member.clone())));
        let stop = outcome.inspect_err(|_| how_to_go_on.into_iter().for_each(note))?;
        let report = report::write_beside(&Study::of_one(&member), member.folder.as_deref(), context);
        let ending = Ending { stop, folder: member.folder.as_deref(), report: report.as_deref(), resume: &resume };
        print(summary(&member.checkpoint, &ending, &context.judge))
    }

    /// The same for one of a sweep's runs, which `place` names. It says less.
    pub fn among_others(mut self, place: &str, context: &Context) -> Result<Arc<Member>, Failure> {
        let outcome = self.train(Some(place), "repeating the sweep", context);
        let member = self.member();
        host().inspect(|host| host.keep(Held::Run(member.clone())));
        outcome?;
        report::write_beside(&Study::of_one(&member), member.folder.as_deref(), context);
        Ok(member)
    }

    fn member(&self) -> Arc<Member> {
        Arc::new(Member { folder: self.folder.clone(), checkpoint: self.run.checkpoint().clone() })
    }

    fn introduce(&self) {
        let experiment = self.run.checkpoint().experiment();
        let count = experiment.features().len();
        let (whole, part) = if experiment.trains_a_net() { ("a net of ", "input") } else { ("", "weight") };
        note(format!(
            "Training {whole}{count} {part}{} by {}, population {}, seed {}, in {}",
            plural(count as u64),
            experiment.optimizer(),
            experiment.population(),
            experiment.seed(),
            self.folder.as_ref().map_or("memory".into(), |folder| folder.display().to_string())
        ));
        if let Some(rules) = experiment.rules() {
            note(format!("Rules: {rules}"));
        }
        if let Some(start) = experiment.player(experiment.start()).ok().filter(|start| start.rules().is_guideline()) {
            note(format!("Search: {}", describe_search(&start)));
        }
        if let Some(name) = experiment.opponent_name() {
            note(match experiment.plays_itself() {
                true => {
                    format!("Candidates play the run's earlier champions. The curve and the score are against {name}.")
                }
                false => format!("Candidates play {name}."),
            });
        }
    }

    /// `resume` says what goes on with the run.
    fn train(&mut self, place: Option<&str>, resume: &str, context: &Context) -> Result<Stop, Failure> {
        self.run.set_final_score(self.final_score);
        let progress = Progress::within(place.map(str::to_owned), "starting", &context.monitor);
        let mut commentary = Commentary::new(&progress, context, place.is_none());
        // A file is tried again and again, so each warning is given once, and once more if it holds to the end.
        let mut warned = HashSet::new();
        let mut unwritten_weights = None;
        let mut warn = |event, error: Error| {
            let is_of_weights =
                matches!(&error, Error::Write { path, .. } if path.ends_with(Checkpoint::WEIGHTS_FILE_NAME));
            if event == Event::Stopped && is_of_weights {
                unwritten_weights = Some(error);
            } else if event == Event::Stopped {
                progress.note(format!("warning: {error}; {resume} writes it again"));
            } else if let Error::Candidate(failure) = error {
                progress.note(match event {
                    Event::Concluded => {
                        format!("warning: the champion's score leaves out games that failed: {failure}")
                    }
                    _ => format!(
                        "warning: a game failed, and a candidate that fails where others do not ranks last: {failure}"
                    ),
                });
            } else if warned.insert(error.to_string()) {
                progress.note(format!("warning: {error}; training goes on"));
            }
        };
        let outcome = self.run.train_observed(self.objective, &context.monitor, &mut [&mut commentary], &mut warn);
        // The weights are the result. A script must not go on with old ones.
        match outcome.and_then(|stop| unwritten_weights.map_or(Ok(stop), Err))? {
            Stop::Interrupted => Err(Failure::Interrupted),
            stop => Ok(stop),
        }
    }
}
