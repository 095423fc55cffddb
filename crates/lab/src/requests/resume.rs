use std::path::PathBuf;

use linesmith_evolve::{Checkpoint, Limits, Run};
use linesmith_settings::{Code, Diagnostic};

use crate::answer::Answer;
use crate::destinations::Force;
use crate::evaluator::OwnGame;
use crate::failure::Failure;
use crate::form::{Form, Section};
use crate::lab::Lab;
use crate::sources::{RunSource, refuse_a_sweep};
use crate::training::{
    LIMITS_HEADING, OwnCode, PickingSettings, SCORE_HEADING, ScoreSettings, Trained, Training, check_room_to_train,
};

/// Continues or extends a run. One from memory goes on in memory.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Resume {
    pub run: RunSource,
    pub force: Force,
    pub limits: Limits,
    pub score: ScoreSettings,
    pub picking: PickingSettings,
    pub own_game: OwnGame,
    pub own_code: OwnCode,
}

impl Form for Resume {
    fn sections(&mut self) -> Vec<Section<'_>> {
        vec![
            Section::own(&mut self.force),
            Section::under(LIMITS_HEADING, &mut self.limits),
            Section::under(SCORE_HEADING, &mut self.score),
            Section::under(SCORE_HEADING, &mut self.picking),
            self.own_game.section(),
        ]
    }
}

impl Resume {
    /// Trains to a limit.
    pub fn run(self, lab: &Lab) -> Result<Answer<Trained>, Failure> {
        let final_score = self.score.final_score()?;
        let (mut run, folder) = self.open(lab)?;
        let stored = run.checkpoint().experiment().limits();
        run.set_limits(self.limits)?;
        check_room_to_train(run.checkpoint(), stored, final_score, lab)?;
        let is_finished = run.checkpoint().limit_reached(run.checkpoint().experiment().limits()).is_some();
        let is_scored = is_finished && run.checkpoint().verdict().is_some();
        lab.warn_if(self.score.is_skipped() && is_scored, "no_score", "the run has its score already");
        let cannot_lose = self.limits.until_unbeaten == Some(true) && run.checkpoint().experiment().unit() != "lines";
        lab.warn_if(cannot_lose, "until_unbeaten", "only a Tetris game for lines has to end by losing");
        let (operators, functions) = (&self.own_code.operators, run.checkpoint().experiment().functions());
        let has_another = operators.keys().iter().any(|key| !functions.contains(key));
        lab.warn_if(has_another, "genetic", "a run keeps the operators that it began with");
        if !is_finished {
            operators.check_for(&functions)?;
        }
        let objective = self.own_game.objective(run.checkpoint().experiment(), lab)?;
        self.force.warn_if_idle(folder.as_deref(), lab);
        folder.as_deref().map(|folder| self.force.make_way_for_a_run(folder)).transpose()?;
        Training { run, folder, objective: &*objective, final_score, own_code: self.own_code }.alone(
            self.picking.picking,
            &self.own_game,
            lab,
        )
    }

    /// The run, and its folder if it has one.
    fn open(&self, lab: &Lab) -> Result<(Run, Option<PathBuf>), Failure> {
        const REPEAT: &str = "to go on with it, repeat the command that began it";
        let path = match &self.run {
            RunSource::Folder(path) => path,
            RunSource::Run(_, run) => return Ok((Run::from_checkpoint(run.checkpoint.clone()), None)),
            RunSource::Sweep(name, _) => return Err(Failure::input(format!("{name}: holds a sweep; {REPEAT}"))),
            RunSource::Curve(curve) => return Err(Failure::input(format!("{} is a curve; give a run", curve.name))),
        };
        refuse_a_sweep(path, REPEAT)?;
        let run = Run::open(path)?;
        run.notes().iter().for_each(|note| lab.tell(note.clone()));
        let folder = Checkpoint::folder_of(path);
        if folder != path && !path.ends_with(Checkpoint::FILE_NAME) {
            let note = Diagnostic::note(Code::Assumed, "a run goes on from its newest sound checkpoint");
            lab.tell(note.fixed_by("to go back to this one, move the newer away"));
        }
        Ok((run, Some(folder.to_owned())))
    }
}
