use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use linesmith_contest::Tuning;
use linesmith_evolve::optimizer::OptimizerSettings;
use linesmith_evolve::{
    Checkpoint, Evaluator, Event, Experiment, Limits, Objective, Run, RunSettings, ScoringSettings, Stop, Tetris,
};

use crate::context::Context;
use crate::failure::Failure;
use crate::flags::{GameFlags, RenameFlag, pair, seconds};
use crate::output::{long_number, note, print, row, shell_word, short_number, table, with_interval};
use crate::progress::Progress;
use crate::setting_flags::Flags;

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
            (other, None) => {
                refuse(format!("this program has no objective {other:?}; use tetris, contest or --evaluator"))
            }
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

    /// The layers are the file, the flags for the run, `--set`, and the flags for the game and the limits.
    fn experiment(&self) -> Result<Experiment, Failure> {
        let failed = |error| match &self.experiment {
            Some(path) => Failure::in_file(path, error),
            None => linesmith_evolve::Error::from(error).into(),
        };
        let mut builder = Experiment::builder();
        if let Some(path) = &self.experiment {
            builder = builder.file(path).map_err(failed)?;
        }
        if self.evaluator.evaluator.is_some() {
            builder = builder.with(&RunSettings::default().objective(Evaluator::NAME.into()));
        }
        builder
            .with(&*self.run)
            .with(&*self.optimizer)
            .with(&*self.scoring)
            .set(&self.set)
            .with(&self.game.rules()?)
            .with(&*self.game.search)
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

fn drive(mut run: Run, folder: &Path, objective: &dyn Objective, context: &Context) -> Result<(), Failure> {
    let experiment = run.checkpoint().experiment().clone();
    note(format!(
        "Training {} weights by {}, population {}, seed {}, in {}",
        experiment.features().len(),
        experiment.optimizer(),
        experiment.population(),
        experiment.seed(),
        folder.display()
    ));
    if let Ok(player) = experiment.player(experiment.start()) {
        note(format!("Rules: {}", player.rules()));
    }

    let progress = Progress::bar("starting", share_done(run.checkpoint()).unwrap_or(0.0), &context.monitor);
    let mut show_progress = |event, checkpoint: &Checkpoint| {
        if event == Event::Generation {
            progress.update(status(checkpoint), share_done(checkpoint));
        }
    };
    // A file is tried again and again, so each warning is given once, and once more if it holds to the end.
    let mut warned = HashSet::new();
    let mut warn = |event, error: linesmith_evolve::Error| {
        if event == Event::Stopped {
            progress.note(format!("warning: {error}; linesmith resume {} writes it again", shell_word(folder)));
        } else if warned.insert(error.to_string()) {
            progress.note(format!("warning: {error}; training goes on"));
        }
    };
    let outcome = run.train_observed(objective, &context.monitor, &mut [&mut show_progress], &mut warn);
    drop(progress);

    let checkpoint = run.checkpoint();
    if let Ok(Stop::Interrupted) | Err(_) = outcome {
        let flag = if experiment.objective() == Evaluator::NAME { " --evaluator COMMAND" } else { "" };
        note(format!("The finished generations are saved. To go on:\n  linesmith resume {}{flag}", shell_word(folder)));
    }
    match outcome? {
        Stop::Interrupted => Err(Failure::Interrupted),
        stop => print(summary(checkpoint, stop, folder)),
    }
}

fn status(checkpoint: &Checkpoint) -> String {
    let Some(last) = checkpoint.history().last() else { return String::new() };
    let capped = if last.capped > 0 { format!(", {} capped", last.capped) } else { String::new() };
    format!(
        "generation {} | best {}, median {}{capped}",
        last.number,
        short_number(last.best),
        short_number(last.median)
    )
}

/// How near the run is to its nearest limit.
fn share_done(checkpoint: &Checkpoint) -> Option<f64> {
    let limits = checkpoint.experiment().limits();
    let shares = [
        limits.generations.map(|limit| checkpoint.history().len() as f64 / limit as f64),
        limits.max_pieces.map(|limit| checkpoint.pieces() as f64 / limit as f64),
        limits.seconds.map(|limit| checkpoint.seconds() / limit),
    ];
    shares.into_iter().flatten().reduce(f64::max)
}

fn summary(checkpoint: &Checkpoint, stop: Stop, folder: &Path) -> String {
    let experiment = checkpoint.experiment();
    let generations = checkpoint.history().len();
    let pieces = if checkpoint.pieces() > 0 {
        format!(" and {} pieces", long_number(checkpoint.pieces() as f64))
    } else {
        String::new()
    };
    let mut lines = vec![format!("Stopped by {stop}, after {generations} generations{pieces}.")];
    let (Some(champion), Some(verdict)) = (checkpoint.champion(), checkpoint.verdict()) else {
        return format!(
            "{}\nThere is no champion yet. To go on: linesmith resume {} --seconds N",
            lines[0],
            shell_word(folder)
        );
    };
    let rows: Vec<_> = experiment
        .features()
        .iter()
        .zip(champion)
        .map(|(name, weight)| row!["", name, format!("{weight:.4}")])
        .collect();
    lines.push(table("<<>", &rows));
    lines.push(match verdict.figure {
        Some(figure) => {
            let method = if verdict.estimated { "estimated" } else { "measured" };
            let capped = if verdict.capped > 0 {
                format!("; a lower bound, as {} games were capped", verdict.capped)
            } else {
                String::new()
            };
            format!("Champion's mean {}, {method} on fresh seeds: {}{capped}", experiment.unit(), with_interval(figure))
        }
        None => "The champion loses too rarely to be scored; try a lower board, or the points aim.".into(),
    });
    lines.push(format!(
        "Weights: {}\nCurve:   {}",
        folder.join("weights.json").display(),
        folder.join("fitness.png").display()
    ));
    lines.join("\n")
}
