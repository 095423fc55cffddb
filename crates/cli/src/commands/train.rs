use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use linesmith_contest::Tuning;
use linesmith_evolve::optimizer::OptimizerSettings;
use linesmith_evolve::{Error, Evaluator, Experiment, Limits, Objective, Run, RunSettings, ScoringSettings, Tetris};
use linesmith_settings::Settings;

use crate::context::Context;
use crate::failure::Failure;
use crate::flags::{GameFlags, RenameFlag, pair, seconds};
use crate::output::note;
use crate::setting_flags::Flags;
use crate::training::drive;

#[derive(Args)]
pub struct Train {
    /// A TOML file of settings; flags override it
    #[arg(value_name = "EXPERIMENT.toml")]
    experiment: Option<PathBuf>,
    /// The run's folder [default: a new one under checkpoints/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Any setting of an experiment file, as in genetic.crossover=uniform
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    set: Vec<(String, String)>,
    #[command(flatten)]
    run: Flags<RunSettings>,
    #[command(flatten)]
    optimizer: Flags<OptimizerSettings>,
    #[command(flatten)]
    scoring: Flags<ScoringSettings>,
    #[command(flatten)]
    limits: Flags<Limits>,
    #[command(flatten)]
    evaluator: EvaluatorFlags,
    #[command(flatten)]
    renames: RenameFlag,
    #[command(flatten)]
    game: GameFlags,
}

#[derive(Args)]
pub struct Resume {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    limits: Flags<Limits>,
    #[command(flatten)]
    evaluator: EvaluatorFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Your own game")]
struct EvaluatorFlags {
    /// A shell command that reads {"weights": {...}, "seed": N} and prints a score to maximize
    #[arg(long, value_name = "COMMAND")]
    evaluator: Option<String>,
    /// Seconds that one call of the command may take
    #[arg(long, value_name = "N", default_value = "60", value_parser = seconds)]
    evaluator_timeout: f64,
}

const OBJECTIVES: [&str; 3] = [Experiment::TETRIS, Tuning::NAME, Evaluator::NAME];

fn no_objective(name: &str) -> Failure {
    Failure::Input(format!("this program has no objective {name:?}; use tetris, contest or --evaluator"))
}

impl EvaluatorFlags {
    fn objective(&self, experiment: &Experiment, context: &Context) -> Result<Box<dyn Objective>, Failure> {
        let refuse = |problem: String| Err(Failure::Input(problem));
        match (experiment.objective(), &self.evaluator) {
            (Evaluator::NAME, Some(command)) => {
                experiment.options().finish()?;
                Ok(Box::new(Evaluator::new(command, Duration::from_secs_f64(self.evaluator_timeout), experiment)))
            }
            (Evaluator::NAME, None) => {
                refuse("the run is scored by a command, which is never stored; give it with --evaluator".into())
            }
            (other, Some(_)) => refuse(format!("--evaluator contradicts the run's objective, {other:?}; leave it out")),
            (Experiment::TETRIS, None) => Ok(Box::new(Tetris::new(experiment, context.judge.clone())?)),
            (Tuning::NAME, None) => Ok(Box::new(Tuning::new(experiment)?)),
            (other, None) => Err(no_objective(other)),
        }
    }
}

impl Train {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let experiment = self.experiment()?;
        experiment.notes().iter().for_each(note);

        let objective = self.evaluator.objective(&experiment, context)?;
        let folder = self.out.unwrap_or_else(|| new_folder(experiment.seed()));
        drive(Run::create(&folder, experiment, &*objective)?, &folder, &*objective, context)
    }

    /// The layers are the file, then the flags for the run with `--set`, then those for the game and the limits.
    fn experiment(&self) -> Result<Experiment, Failure> {
        let failed = |error| match &self.experiment {
            Some(path) => Failure::in_file(path, error),
            None => Error::from(error).into(),
        };
        let mut builder = Experiment::builder();
        if let Some(path) = &self.experiment {
            builder = builder.file(path).map_err(failed)?;
        }
        let mut run = self.run.settings.clone();
        match &run.objective {
            None => run.objective = self.evaluator.evaluator.as_ref().map(|_| Evaluator::NAME.into()),
            Some(name) if !OBJECTIVES.contains(&name.trim().to_lowercase().as_str()) => return Err(no_objective(name)),
            Some(_) => {}
        }
        let flags = [run.entries(), self.optimizer.entries(), self.scoring.entries()].concat();
        let flags = flags.into_iter().map(|(key, value)| (key.to_owned(), value.to_string()));
        builder
            .set(&flags.chain(self.set.iter().cloned()).collect::<Vec<_>>())
            // The rules go over the search, so that --lookahead cannot overrule --preview.
            .with(&*self.game.search)
            .with(&self.game.rules()?)
            .only_limits(*self.limits)
            .renaming(&self.renames.rename)
            .build()
            .map_err(failed)
    }
}

fn new_folder(seed: u64) -> PathBuf {
    let names = (1..).map(|copy| if copy == 1 { format!("run-{seed}") } else { format!("run-{seed}-{copy}") });
    names.map(|name| Path::new("checkpoints").join(name)).find(|folder| !folder.exists()).unwrap_or_default()
}

impl Resume {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let mut run = Run::open(&self.folder)?;
        run.checkpoint().warning().into_iter().for_each(note);
        run.set_limits(*self.limits)?;
        let objective = self.evaluator.objective(run.checkpoint().experiment(), context)?;
        drive(run, &self.folder, &*objective, context)
    }
}
