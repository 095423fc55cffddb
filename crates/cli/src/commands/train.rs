use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use linesmith_contest::Tuning;
use linesmith_evolve::optimizer::OptimizerSettings;
use linesmith_evolve::{
    Checkpoint, Error, Evaluator, Experiment, FinalScore, Limits, Objective, Run, RunSettings, ScoringSettings, Tetris,
};
use linesmith_settings::Settings;
use linesmith_settings::words::same;

use crate::context::Context;
use crate::failure::Failure;
use crate::flags::{pair, seconds};
use crate::output::{announce_if_a_stream, note, warn_if};
use crate::players::{GameFlags, RenameFlag};
use crate::setting_flags::Flags;
use crate::training::{check_room_to_train, drive};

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
    score: ScoreFlags,
    #[command(flatten)]
    evaluator: EvaluatorFlags,
    #[command(flatten)]
    renames: RenameFlag,
    #[command(flatten)]
    game: GameFlags,
}

#[derive(Args)]
pub struct Resume {
    /// The run's folder, or its checkpoint
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    limits: Flags<Limits>,
    #[command(flatten)]
    score: ScoreFlags,
    #[command(flatten)]
    evaluator: EvaluatorFlags,
}

#[derive(Args)]
#[command(next_help_heading = "The final score")]
struct ScoreFlags {
    /// Pick the champion, but do not score it
    #[arg(long)]
    no_score: bool,
    /// Pick and score it in full, in at most this time [default: a share of what training took]
    #[arg(long, value_name = "N", value_parser = seconds, conflicts_with = "no_score")]
    score_seconds: Option<f64>,
}

impl ScoreFlags {
    fn final_score(&self) -> FinalScore {
        match self.score_seconds {
            Some(seconds) => FinalScore::Within(Duration::from_secs_f64(seconds)),
            None if self.no_score => FinalScore::Skipped,
            None => FinalScore::Usual,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Your own game")]
struct EvaluatorFlags {
    /// A shell command that reads {"weights": {...}, "seed": N} and prints a score to maximize
    #[arg(long, value_name = "COMMAND")]
    evaluator: Option<String>,
    /// Seconds that one call of the command may take [default: 60]
    #[arg(long, value_name = "N", value_parser = seconds)]
    evaluator_timeout: Option<f64>,
}

const USUAL_TIMEOUT: Duration = Duration::from_secs(60);
const OBJECTIVES: [&str; 3] = [Experiment::TETRIS, Tuning::NAME, Evaluator::NAME];

fn no_objective(name: &str) -> Failure {
    Failure::Input(format!("this program has no objective {name:?}; use tetris, contest or --evaluator"))
}

impl EvaluatorFlags {
    fn objective(&self, experiment: &Experiment, context: &Context) -> Result<Box<dyn Objective>, Failure> {
        let refuse = |problem: String| Err(Failure::Input(problem));
        warn_if(
            self.evaluator_timeout.is_some() && self.evaluator.is_none(),
            "evaluator_timeout",
            "there is no --evaluator",
        );
        let is_noise_unknown = experiment.objective() != Experiment::TETRIS && experiment.effort_may_grow();
        warn_if(is_noise_unknown, "max_effort", "effort grows with the noise in the scores, which only Tetris reports");
        match (experiment.objective(), &self.evaluator) {
            (Evaluator::NAME, Some(command)) => {
                experiment.options().finish()?;
                check_limits_without_pieces(experiment.limits())?;
                let timeout = self.evaluator_timeout.map_or(USUAL_TIMEOUT, Duration::from_secs_f64);
                Ok(Box::new(Evaluator::new(command, timeout, experiment)))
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

fn check_limits_without_pieces(limits: Limits) -> Result<(), Failure> {
    if limits.generations.is_none() && limits.seconds.is_none() && limits.stagnation.is_none() {
        return Err(Failure::Input(
            "an evaluator counts no pieces, so --max-pieces would never stop the run; give --generations or --seconds"
                .into(),
        ));
    }
    warn_if(limits.max_pieces.is_some(), "max_pieces", "an evaluator counts no pieces");
    Ok(())
}

impl Train {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let experiment = self.experiment()?;
        experiment.notes().iter().for_each(note);
        self.warn_of_settings_given_twice();

        let objective = self.evaluator.objective(&experiment, context)?;
        let folder = self.out.unwrap_or_else(|| new_folder(experiment.seed()));
        let run = Run::create(&folder, experiment, &*objective)?;
        drive(run, &folder, &*objective, self.score.final_score(), context)
    }

    fn warn_of_settings_given_twice(&self) {
        let under_set = [self.run.given(), self.optimizer.given(), self.scoring.given()].concat();
        let mut over_set = [self.game.given(), self.limits.given()].concat();
        if self.limits.given().iter().any(|&key| key != "until_unbeaten") {
            over_set.extend(Limits::ALL.iter().map(|limit| limit.key));
        }
        for (index, (key, _)) in self.set.iter().enumerate() {
            let own_key = ["rules.", "search."].iter().find_map(|table| key.strip_prefix(table)).unwrap_or(key);
            for flag in &under_set {
                warn_if(same(flag, own_key), flag, "--set overrules it");
            }
            let set = format!("set {key}");
            warn_if(over_set.iter().any(|flag| same(flag, own_key)), &set, "a flag overrules it");
            warn_if(self.set[index + 1..].iter().any(|(later, _)| later == key), &set, "a later --set overrules it");
        }
    }

    /// The layers are the file, then the flags for the run with `--set`, then those for the game and the limits.
    fn experiment(&self) -> Result<Experiment, Failure> {
        let failed = |error| match &self.experiment {
            Some(path) => Failure::in_file(path, error),
            None => Error::from(error).into(),
        };
        let mut builder = Experiment::builder();
        if let Some(path) = &self.experiment {
            announce_if_a_stream(path);
            builder = builder.file(path).map_err(failed)?;
        }
        let mut run = self.run.settings.clone();
        run.from.as_ref().inspect(|from| announce_if_a_stream(Path::new(from)));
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
        run.notes().iter().for_each(note);
        let folder = Checkpoint::folder_of(&self.folder);
        if folder != self.folder && !self.folder.ends_with(Checkpoint::FILE_NAME) {
            note("note: a run goes on from its newest sound checkpoint; to go back to this one, move the newer away");
        }
        let stored = run.checkpoint().experiment().limits();
        run.set_limits(*self.limits)?;
        check_room_to_train(run.checkpoint(), stored)?;
        let is_finished = run.checkpoint().limit_reached(run.checkpoint().experiment().limits()).is_some();
        let is_scored = is_finished && run.checkpoint().verdict().is_some();
        warn_if(self.score.no_score && is_scored, "no_score", "the run has its score already");
        let cannot_lose = self.limits.until_unbeaten == Some(true) && run.checkpoint().experiment().unit() != "lines";
        warn_if(cannot_lose, "until_unbeaten", "only a Tetris game for lines has to end by losing");
        let objective = self.evaluator.objective(run.checkpoint().experiment(), context)?;
        drive(run, folder, &*objective, self.score.final_score(), context)
    }
}
