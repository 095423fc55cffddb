use std::path::{Path, PathBuf};

use clap::Args;
use linesmith_evolve::Run;

use crate::context::Context;
use crate::destinations::Force;
use crate::failure::Failure;
use crate::host::host;
use crate::output::note;
use crate::sources::refuse_a_sweep;
use crate::training::{PickingFlag, TrainFlags, Training};

#[derive(Args)]
pub struct Train {
    /// The run's folder [default: a new one under checkpoints/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    flags: TrainFlags,
    #[command(flatten)]
    picking: PickingFlag,
}

impl Train {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        self.out.as_deref().map(|out| refuse_a_sweep(out, "choose another --out")).transpose()?;
        let flags = &self.flags;
        let experiment = flags.layers()?.experiment(&[])?;
        experiment.notes().iter().for_each(note);
        flags.warn_of_settings_given_twice();

        let objective = flags.evaluator.objective(&experiment, context)?;
        // A host keeps the run in memory.
        let folder = self.out.or_else(|| host().is_none().then(|| new_folder(experiment.seed())));
        self.force.warn_if_idle(folder.as_deref());
        folder.as_deref().map(|folder| self.force.make_way_for_a_new_run(folder)).transpose()?;
        let run = match &folder {
            Some(folder) => Run::create(folder, experiment, &*objective)?,
            None => Run::in_memory(experiment, &*objective)?,
        };
        Training { run, folder, objective: &*objective, final_score: flags.score.final_score() }.alone(
            self.picking.picking,
            &flags.evaluator,
            context,
        )
    }
}

fn new_folder(seed: u64) -> PathBuf {
    let names = (1..).map(|copy| if copy == 1 { format!("run-{seed}") } else { format!("run-{seed}-{copy}") });
    names.map(|name| Path::new("checkpoints").join(name)).find(|folder| !folder.exists()).unwrap_or_default()
}
