use std::path::{Path, PathBuf};

use clap::Args;
use linesmith_evolve::optimizer::OptimizerSettings;
use linesmith_evolve::{Error, Experiment, Limits, Run, RunSettings, ScoringSettings};
use linesmith_settings::Settings;
use linesmith_settings::words::same;

use crate::context::Context;
use crate::evaluator::EvaluatorFlags;
use crate::failure::Failure;
use crate::flags::pair;
use crate::output::{announce_if_a_stream, note, warn_if};
use crate::players::GameFlags;
use crate::reading::{DefineFlag, ReadFlags};
use crate::setting_flags::Flags;
use crate::training::{ScoreFlags, drive};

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
    reading: ReadFlags,
    #[command(flatten)]
    formulas: DefineFlag,
    #[command(flatten)]
    game: GameFlags,
}

impl Train {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let experiment = self.experiment()?;
        experiment.notes().iter().for_each(note);
        self.warn_of_settings_given_twice();

        let objective = self.evaluator.objective(&experiment, context)?;
        let folder = self.out.unwrap_or_else(|| new_folder(experiment.seed()));
        let run = Run::create(&folder, experiment, &*objective)?;
        drive(run, &folder, &*objective, &self.evaluator, self.score.final_score(), context)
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
        run.objective = self.evaluator.objective_named(run.objective)?;
        let flags = [run.entries(), self.optimizer.entries(), self.scoring.entries()].concat();
        let flags = flags.into_iter().map(|(key, value)| (key.to_owned(), value.to_string()));
        builder
            .defining(&self.formulas.define)
            .set(&flags.chain(self.set.iter().cloned()).collect::<Vec<_>>())
            // The rules go over the search, so that --lookahead cannot overrule --preview.
            .with(&*self.game.search)
            .with(&self.game.rules()?)
            .only_limits(*self.limits)
            .reading(&self.reading.options())
            .build()
            .map_err(failed)
    }
}

fn new_folder(seed: u64) -> PathBuf {
    let names = (1..).map(|copy| if copy == 1 { format!("run-{seed}") } else { format!("run-{seed}-{copy}") });
    names.map(|name| Path::new("checkpoints").join(name)).find(|folder| !folder.exists()).unwrap_or_default()
}
