use std::path::PathBuf;

use clap::Args;
use linesmith_evolve::{Checkpoint, Limits, Run};

use crate::context::Context;
use crate::destinations::Force;
use crate::evaluator::EvaluatorFlags;
use crate::failure::Failure;
use crate::host::{Held, held};
use crate::output::{note, warn_if};
use crate::setting_flags::Flags;
use crate::sources::refuse_a_sweep;
use crate::training::{PickingFlag, ScoreFlags, Training, check_room_to_train};

#[derive(Args)]
pub struct Resume {
    /// The run's folder, or its checkpoint
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    limits: Flags<Limits>,
    #[command(flatten)]
    score: ScoreFlags,
    #[command(flatten)]
    picking: PickingFlag,
    #[command(flatten)]
    evaluator: EvaluatorFlags,
}

impl Resume {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let (mut run, folder) = self.open()?;
        let stored = run.checkpoint().experiment().limits();
        run.set_limits(*self.limits)?;
        check_room_to_train(run.checkpoint(), stored)?;
        let is_finished = run.checkpoint().limit_reached(run.checkpoint().experiment().limits()).is_some();
        let is_scored = is_finished && run.checkpoint().verdict().is_some();
        warn_if(self.score.no_score && is_scored, "no_score", "the run has its score already");
        let cannot_lose = self.limits.until_unbeaten == Some(true) && run.checkpoint().experiment().unit() != "lines";
        warn_if(cannot_lose, "until_unbeaten", "only a Tetris game for lines has to end by losing");
        let objective = self.evaluator.objective(run.checkpoint().experiment(), context)?;
        self.force.warn_if_idle(folder.as_deref());
        folder.as_deref().map(|folder| self.force.make_way_for_a_run(folder)).transpose()?;
        Training { run, folder, objective: &*objective, final_score: self.score.final_score() }.alone(
            self.picking.picking,
            &self.evaluator,
            context,
        )
    }

    /// The run, and its folder if it has one.
    fn open(&self) -> Result<(Run, Option<PathBuf>), Failure> {
        if let Some(Held::Run(run)) = self.folder.to_str().and_then(held) {
            return Ok((Run::from_checkpoint(run.checkpoint.clone()), None));
        }
        refuse_a_sweep(&self.folder, "to go on with it, repeat the command that began it")?;
        let run = Run::open(&self.folder)?;
        run.notes().iter().for_each(note);
        let folder = Checkpoint::folder_of(&self.folder);
        if folder != self.folder && !self.folder.ends_with(Checkpoint::FILE_NAME) {
            note("note: a run goes on from its newest sound checkpoint; to go back to this one, move the newer away");
        }
        Ok((run, Some(folder.to_owned())))
    }
}
