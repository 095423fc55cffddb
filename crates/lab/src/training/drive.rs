//! Training one run to its limit, alone or as part of a sweep.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use linesmith_evolve::{Checkpoint, Error, Event, FinalScore, Objective, Observer, Picking, Run, Stop};
use linesmith_settings::{Code, Diagnose, Diagnostic, Message, flag_with, message, switch};

use super::commentary::Commentary;
use super::discovery;
use super::own_code::OwnCode;
use super::resumption::Resumption;
use super::summary::{Ending, summary};
use crate::answer::Answer;
use crate::evaluator::OwnGame;
use crate::failure::Failure;
use crate::findings::SizeRow;
use crate::lab::Lab;
use crate::players::describe_search;
use crate::report;
use crate::runs::{Member, Study};
use crate::text::plural;

/// A run that is ready to be trained.
pub struct Training<'a> {
    pub run: Run,
    /// Where it is kept, unless only in memory.
    pub folder: Option<PathBuf>,
    pub objective: &'a dyn Objective,
    pub final_score: FinalScore,
    pub own_code: OwnCode,
}

/// A run that has reached a limit.
pub struct Trained {
    /// The run.
    pub run: Arc<Member>,
    /// The limit that it reached.
    pub stop: Stop,
    /// What is wrong with how it ended. The answer's text has these too.
    pub warnings: Vec<Diagnostic>,
    /// The best player of each size, if it is a search for features.
    pub sizes: Vec<SizeRow>,
}

impl Training<'_> {
    /// Trains to the limit or an interrupt, and says how it ended.
    pub fn alone(
        mut self,
        picking: Option<Picking>,
        own_game: &OwnGame,
        lab: &Lab,
    ) -> Result<Answer<Trained>, Failure> {
        self.introduce(lab);
        let resume = Resumption::of(self.folder.as_deref(), own_game, &self.run.checkpoint().experiment().functions());
        self.run.set_picking(picking);
        let picks_as_before = picking.map_or(resume.clone(), |picking| resume.and(flag_with("picking", picking)));
        let as_before = match self.final_score {
            FinalScore::Skipped => picks_as_before.and(switch("no_score")).plain(),
            FinalScore::Within(time) => picks_as_before.with("score_seconds", time.as_secs_f64()),
            _ => picks_as_before.plain(),
        };
        let kept = if self.folder.is_some() { "saved" } else { "kept" };
        lab.set_way_on(message!("The finished generations are {kept}. To go on:\n  {}", as_before));
        let outcome = self.train(None, &resume.plain(), lab);
        let mut way_on = lab.take_way_on();
        if self.run.checkpoint().history().is_empty() {
            let kept = format!("No generation has finished, and the run's settings are {kept}");
            way_on = Some(message!("{kept}. To go on:\n  {}", as_before));
        }

        let run = self.as_it_stands(lab);
        let stop = outcome.inspect_err(|_| way_on.into_iter().for_each(|words| lab.say(words)))?;
        let report = report::write_beside(&Study::of_one(&run), run.folder.as_deref(), lab);
        // The run is saved by now, so stopping the timing loses nothing.
        let sizes = SizeRow::timed(&run.checkpoint, lab).unwrap_or_else(|_| SizeRow::all_of(&run.checkpoint));
        let ending =
            Ending { stop, folder: run.folder.as_deref(), report: report.as_deref(), resume: &resume, sizes: &sizes };
        let (text, warnings) = summary(&run.checkpoint, &ending, &lab.judge);
        Ok(Answer::new(Trained { run, stop, warnings, sizes }, text))
    }

    /// The same for one of a sweep's runs, which `place` names. It says less.
    pub fn among_others(mut self, place: &str, lab: &Lab) -> Result<Arc<Member>, Failure> {
        let outcome = self.train(Some(place), &"repeating the sweep".into(), lab);
        let member = self.as_it_stands(lab);
        outcome?;
        report::write_beside(&Study::of_one(&member), member.folder.as_deref(), lab);
        Ok(member)
    }

    /// The same for a run that is only a step of some other work, and is not kept.
    pub fn quietly(mut self, place: &str, lab: &Lab) -> Result<Checkpoint, Failure> {
        self.train(Some(place), &Message::default(), lab)?;
        Ok(self.run.checkpoint().clone())
    }

    /// The run, which the front end is given too.
    fn as_it_stands(&self, lab: &Lab) -> Arc<Member> {
        let run = Arc::new(Member { folder: self.folder.clone(), checkpoint: self.run.checkpoint().clone() });
        lab.send(crate::event::Event::Run(run.clone()));
        run
    }

    fn introduce(&self, lab: &Lab) {
        let experiment = self.run.checkpoint().experiment();
        let count = experiment.features().len();
        let (whole, part) = if experiment.trains_a_net() { ("a net of ", "input") } else { ("", "weight") };
        let purpose = match experiment.wanted_terms() {
            Some(terms) => discovery::purpose(experiment, terms),
            None => format!(
                "Training {whole}{count} {part}{} by {}, population {}",
                plural(count as u64),
                experiment.optimizer(),
                experiment.population()
            ),
        };
        let place = self.folder.as_ref().map_or("memory".into(), |folder| folder.display().to_string());
        lab.say(format!("{purpose}, seed {}, in {place}", experiment.seed()));
        if let Some(rules) = experiment.rules() {
            lab.say(format!("Rules: {rules}"));
        }
        if let Some(start) = experiment.player(experiment.start()).ok().filter(|start| start.rules().is_guideline()) {
            lab.say(format!("Search: {}", describe_search(&start)));
        }
        if let Some(name) = experiment.opponent_name() {
            lab.say(match experiment.plays_itself() {
                true => {
                    format!("Candidates play the run's earlier champions. The curve and the score are against {name}.")
                }
                false => format!("Candidates play {name}."),
            });
        }
    }

    /// `resume` says what goes on with the run.
    fn train(&mut self, place: Option<&str>, resume: &Message, lab: &Lab) -> Result<Stop, Failure> {
        self.run.set_final_score(self.final_score);
        self.run.set_operators(self.own_code.operators.clone());
        let progress = lab.progress_within(place, "starting");
        let mut commentary = Commentary::new(&progress, lab, place.is_none());
        // A file is tried again and again, so each warning is given once, and once more if it holds to the end.
        let mut warned = HashSet::new();
        let mut unwritten_weights = None;
        let mut warn = |event, error: Error| {
            let is_of_weights =
                matches!(&error, Error::Write { path, .. } if path.ends_with(Checkpoint::WEIGHTS_FILE_NAME));
            if event == Event::Stopped && is_of_weights {
                unwritten_weights = Some(error);
            } else if event == Event::Stopped {
                lab.warn(Code::Unwritten, message!("{}; {} writes it again", error.diagnostic().text(), resume));
            } else if let Error::Candidate(failure) = error {
                let consequence = match event {
                    Event::Concluded => "the champion's score leaves out games that failed",
                    _ => "a game failed, and a candidate that fails where others do not ranks last",
                };
                lab.tell(Diagnostic::warning(Code::FailedGame, failure).within(consequence));
            } else if warned.insert(error.to_string()) {
                lab.warn(Code::Unwritten, message!("{}; training goes on", error.diagnostic().text()));
            }
        };
        let observers: &mut [&mut dyn Observer] = &mut [&mut commentary, &mut self.own_code];
        let outcome = self.run.train_observed(self.objective, &lab.monitor, observers, &mut warn);
        // The weights are the result. A script must not go on with old ones.
        match outcome.and_then(|stop| unwritten_weights.map_or(Ok(stop), Err))? {
            Stop::Interrupted => Err(Failure::Interrupted),
            stop => Ok(stop),
        }
    }
}
