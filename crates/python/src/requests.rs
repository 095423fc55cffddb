//! The lab's requests, made from a Python function's arguments.

use std::collections::HashMap;
use std::path::PathBuf;

use linesmith_lab::requests::{self, Compare, Evaluate, Export, Keeping, Load, Plot, Report, Resume, Train, Trained};
use linesmith_lab::{
    Answer, Event, Failure, Form, Lab, OwnPolicy, PlayerOptions, PlayerSource, RunSource, Threads, TrainingOptions,
    Varied,
};
use linesmith_settings::{Flag, Message, Pair, Setting, Voice, message};
use pyo3::prelude::*;
use serde::Serialize;

use crate::functions::{Callable, Caller, Functions};
use crate::games::Games;
use crate::player::Player;
use crate::run::{Curve, Run, Sweep};

/// What a function was given. `_request.py` has the other side.
#[derive(FromPyObject)]
pub struct Arguments {
    /// Each setting's key, and its value as text.
    settings: Vec<Pair>,
    sources: Vec<Source>,
    /// The start and the opponent.
    players: HashMap<String, Source>,
    paths: HashMap<String, PathBuf>,
    varied: Vec<(String, Vec<String>)>,
    /// How the user asked for a sweep.
    call: String,
    /// The user's functions, by the names of their arguments.
    functions: HashMap<String, Callable>,
    /// The weights that `fitness` scores.
    candidates: Vec<Vec<f64>>,
    /// What is given as text and is no setting.
    texts: HashMap<String, String>,
}

/// A preset's name or a path, or a name and what is in memory under it.
#[derive(FromPyObject)]
enum Source {
    Named(PathBuf),
    Text(String, String),
    Player(String, Py<Player>),
    Run(String, Py<Run>),
    Sweep(String, Py<Sweep>),
    Curve(String, Py<Curve>),
    /// With its features and its formulas.
    Policy(String, Callable, Option<String>, Vec<Pair>),
}

impl Source {
    fn as_a_player(&self, functions: &Functions) -> Result<PlayerSource, Failure> {
        Ok(match self {
            Self::Named(name) => PlayerSource::Named(name.to_string_lossy().into()),
            Self::Text(name, text) => PlayerSource::Text(name.clone(), text.clone()),
            Self::Player(name, held) => PlayerSource::Player(name.clone(), Box::new(held.get().0.player().clone())),
            Self::Run(name, held) => PlayerSource::Run(name.clone(), held.get().0.clone()),
            Self::Sweep(name, _) => return Err(Failure::input(format!("{name} has many runs; give one of them"))),
            Self::Curve(name, _) => return Err(Failure::input(format!("{name} is a curve; give a player"))),
            Self::Policy(name, callable, features, formulas) => {
                let (policy, features, formulas) = (functions.policy(callable), features.clone(), formulas.clone());
                PlayerSource::Policy(name.clone(), OwnPolicy { policy, features, formulas })
            }
        })
    }

    fn as_runs(&self) -> Result<RunSource, Failure> {
        match self {
            Self::Named(path) => Ok(RunSource::Folder(path.clone())),
            Self::Run(name, held) => Ok(RunSource::Run(name.clone(), held.get().0.clone())),
            Self::Sweep(name, held) => Ok(RunSource::Sweep(name.clone(), held.get().0.clone())),
            Self::Curve(_, held) => Ok(RunSource::Curve(held.get().0.clone())),
            Self::Text(name, _) | Self::Player(name, _) | Self::Policy(name, ..) => {
                Err(Failure::input(format!("{name} is a player; give a run or a sweep")))
            }
        }
    }
}

/// What a request gave.
#[derive(Default)]
pub struct Outcome {
    /// As JSON.
    pub data: Option<String>,
    pub text: Message,
    pub made: Option<Made>,
}

/// What a request gave that is not in its data.
#[derive(IntoPyObject)]
#[expect(clippy::large_enum_variant, reason = "a request makes one")]
pub enum Made {
    Player(Player),
    Games(Games),
    /// For each player, each game's score.
    PerGame(Vec<Option<Vec<f64>>>),
}

/// A setting's argument and its key, its help, whether it is only on or off, and whether it repeats.
pub type Row = (String, &'static str, &'static str, bool, bool);

/// The settings of the request of this name.
#[pyfunction]
pub fn rows(request: &str) -> Vec<Row> {
    fn of<F: Form>() -> Vec<Row> {
        let row = |(_, &Setting { key, help, flag, .. }): (_, &Setting)| {
            let flag = flag.filter(|_| !F::REFUSED.contains(&key))?;
            Some((Voice::Python.name_of(key), key, help, flag == Flag::ALONE, flag.repeats))
        };
        F::rows().into_iter().filter_map(row).collect()
    }
    let own = match request {
        "train" => of::<Train>(),
        "discover" => of::<requests::Discover>(),
        "resume" => of::<Resume>(),
        "sweep" => of::<requests::Sweep>(),
        "evaluate" => of::<Evaluate>(),
        "compare" => of::<Compare>(),
        "identify" => of::<requests::Identify>(),
        "tune" => of::<requests::Tune>(),
        "export" => of::<Export>(),
        "plot" => of::<Plot>(),
        "report" => of::<Report>(),
        "fitness" => of::<requests::Fitness>(),
        "check" => of::<PlayerOptions>(),
        "watch" => return of::<requests::Watch>(),
        "games" => return of::<requests::StartGames>(),
        "explain" => return of::<PlayerOptions>(),
        "player" => return of::<Load>(),
        _ => return Vec::new(),
    };
    [own, of::<Threads>()].concat()
}

impl Arguments {
    /// The size of the pool.
    pub fn threads(&self) -> Result<Threads, Failure> {
        let mut threads = Threads::default();
        self.settings.iter().filter(|(key, _)| key == "threads").try_for_each(|(key, text)| threads.give(key, text))?;
        Ok(threads)
    }

    /// Runs the request of this name. `caller` has the user's functions called.
    pub fn run(&self, request: &str, caller: Caller, lab: &Lab) -> Result<Outcome, Failure> {
        let functions = &Functions { callables: &self.functions, caller };
        let players = || self.sources.iter().map(|source| source.as_a_player(functions)).collect::<Result<Vec<_>, _>>();
        let player = || players().map(|mut players| players.pop().unwrap_or_default());
        let text = |name: &str| self.texts.get(name).map_or("", String::as_str);
        let output = self.path("output");
        match request {
            "train" => Ok(trained(self.new_run(self.filled()?, functions)?.run(lab)?, lab)),
            "discover" => {
                let requests::Discover(train) = self.filled()?;
                Ok(trained(requests::Discover(self.new_run(train, functions)?).run(lab)?, lab))
            }
            "resume" => {
                let mut resume = Resume { run: self.runs()?.pop().unwrap_or_default(), ..self.filled()? };
                resume.own_game.function = functions.objective();
                resume.own_code = functions.own_code();
                Ok(trained(resume.run(lab)?, lab))
            }
            "sweep" => {
                let varied =
                    self.varied.iter().map(|(key, values)| Varied::new(key, values.clone()).map_err(Failure::input));
                let (command, varied) = (self.call.clone(), varied.collect::<Result<_, _>>()?);
                let mut sweep = requests::Sweep { command, varied, out: self.path("out"), ..self.filled()? };
                self.complete(&mut sweep.options, functions)?;
                outcome(sweep.run(lab)?, lab)
            }
            "evaluate" => {
                let mut evaluate = Evaluate { player: player()?, ..self.filled()? };
                evaluate.own_game.function = functions.objective();
                let answer = evaluate.run(lab)?;
                Ok(Outcome { made: Some(Made::PerGame(vec![answer.data.per_game()])), ..outcome(answer, lab)? })
            }
            "compare" => {
                let mut compare = Compare { players: players()?, chart: self.path("chart"), ..self.filled()? };
                compare.own_game.function = functions.objective();
                let answer = compare.run(lab)?;
                Ok(Outcome { made: Some(Made::PerGame(answer.data.per_game())), ..outcome(answer, lab)? })
            }
            "fitness" => {
                let mut fitness = requests::Fitness { candidates: self.candidates.clone(), ..self.filled()? };
                self.complete(&mut fitness.options, functions)?;
                as_data(&fitness.run(lab)?)
            }
            "games" => {
                let count = text("count").parse().unwrap_or_default();
                let (games, seed) = requests::StartGames { count, ..self.filled()? }.run(lab)?;
                Ok(Outcome { made: Some(Made::Games(Games::of(games))), ..as_data(&seed)? })
            }
            "watch" => as_data(&requests::Watch { player: player()?, output, ..self.filled()? }.run(lab)?),
            "explain" => {
                let (position, rows, piece) = (self.path("position"), text("rows").into(), text("piece").parse()?);
                outcome(
                    requests::Explain { player: player()?, position, rows, piece, options: self.filled()? }.run(lab)?,
                    lab,
                )
            }
            "check" => {
                let log = self.path("log").unwrap_or_default();
                let replayed = requests::Check { player: player()?, log, options: self.filled()? }.run(lab)?;
                let answer = replayed.advise(lab)?;
                // A player that differs from the log is a result here, which `passed` tells.
                let text = message!("{}\n{}", replayed.describe(), answer.text);
                outcome(Answer { text, failure: None, ..answer }, lab)
            }
            "join" => {
                lab.send(Event::Sweep(requests::join(&self.runs()?, lab)?.into()));
                Ok(Outcome::default())
            }
            "identify" => {
                let (log, source) = (self.path("log").unwrap_or_default(), self.path("source"));
                outcome(requests::Identify { log, source, output, ..self.filled()? }.run(lab)?, lab)
            }
            "tune" => {
                let (log, source) = (self.path("log").unwrap_or_default(), self.path("source"));
                outcome(requests::Tune { log, source, out: self.path("out"), ..self.filled()? }.run(lab)?, lab)
            }
            "logger" => Ok(Outcome { text: requests::logger(text("language"))?.into(), ..Outcome::default() }),
            "export" => {
                let export = Export { source: player()?, output, ..self.filled()? };
                Ok(Outcome { text: export.run(lab)?.unwrap_or_default().into(), ..Outcome::default() })
            }
            "plot" => {
                lab.warn_of_threads(self.threads()?);
                let plot = Plot { runs: self.runs()?, output: output.unwrap_or_default(), ..self.filled()? };
                plot.run(lab).map(|()| Outcome::default())
            }
            "report" => {
                let report = Report { runs: self.runs()?, output: output.unwrap_or_default(), ..self.filled()? };
                report.run(lab).map(|()| Outcome::default())
            }
            "player" => {
                let load = Load { player: players()?.pop(), ..self.filled()? };
                Ok(Outcome { made: Some(Made::Player(Player::of(load.run(lab)?))), ..Outcome::default() })
            }
            "saved run" => {
                lab.send(Event::Run(requests::read_run(&self.path("folder").unwrap_or_default(), lab)?));
                Ok(Outcome::default())
            }
            "saved sweep" => {
                lab.send(Event::Sweep(requests::read_sweep(&self.path("folder").unwrap_or_default(), lab)?.into()));
                Ok(Outcome::default())
            }
            "features" => outcome(requests::features()?, lab),
            "presets" => outcome(requests::presets(), lab),
            other => Err(Failure::input(format!("there is no request {other:?}"))),
        }
    }

    fn filled<F: Form>(&self) -> Result<F, Failure> {
        let mut form = F::default();
        self.settings.iter().filter(|(key, _)| key != "threads").try_for_each(|(key, text)| form.give(key, text))?;
        self.path("sequence").map(|path| form.give_file("sequence", path)).transpose()?;
        Ok(form)
    }

    fn new_run(&self, mut train: Train, functions: &Functions) -> Result<Train, Failure> {
        self.complete(&mut train.options, functions)?;
        Ok(Train { keeping: self.path("out").map_or(Keeping::InMemory, Keeping::In), ..train })
    }

    /// Adds what is no setting.
    fn complete(&self, options: &mut TrainingOptions, functions: &Functions) -> Result<(), Failure> {
        options.experiment = self.path("experiment");
        options.start = self.players.get("from").map(|source| source.as_a_player(functions)).transpose()?;
        options.opponent = self.players.get("opponent").map(|source| source.as_a_player(functions)).transpose()?;
        options.own_code = functions.own_code();
        options.own_game.function = functions.objective();
        Ok(())
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        self.paths.get(name).cloned()
    }

    fn runs(&self) -> Result<Vec<RunSource>, Failure> {
        self.sources.iter().map(Source::as_runs).collect()
    }
}

fn outcome(answer: Answer<impl Serialize>, lab: &Lab) -> Result<Outcome, Failure> {
    answer.remarks.into_iter().for_each(|remark| lab.say(remark));
    answer.failure.map_or(Ok(Outcome { text: answer.text, ..as_data(&answer.data)? }), Err)
}

fn as_data(data: &impl Serialize) -> Result<Outcome, Failure> {
    let data = Voice::Python.serializing(|| serde_json::to_string(data));
    Ok(Outcome { data: Some(data.map_err(|error| Failure::system(error.to_string()))?), ..Outcome::default() })
}

/// The run itself has come as an event.
fn trained(answer: Answer<Trained>, lab: &Lab) -> Outcome {
    answer.data.warnings.into_iter().for_each(|warning| lab.tell(warning));
    Outcome { text: answer.text, ..Outcome::default() }
}
