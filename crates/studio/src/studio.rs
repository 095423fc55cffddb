//! The page's requests, and their answers.

use std::path::PathBuf;

use linesmith_evolve::Format;
use linesmith_evolve::charts::Axis;
use linesmith_features::set_names;
use linesmith_lab::requests::{self, Compare, Export, Load, Plot, Report, Trained, Tune};
use linesmith_lab::{Answer, Failure, Form, Lab, MemoryFiles, as_flags, command_to_repeat, page};
use linesmith_settings::{Pair, Voice, random_seed};
use linesmith_sim::Rules;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::features::{Drawn, inspect};
use crate::form;
use crate::listener::{Listener, data, note};
use crate::runs::{Runs, why_not_resumed};
use crate::store::Store;
use crate::uploads::{MOST_LOG_BYTES, MOST_SOURCE_BYTES, Upload, Uploads};

/// The most pieces of a game on view.
const LONGEST_GAME: u64 = 2000;
const MOST_COMPARED: usize = 32;

/// `page/types.js` has the answers. A player is a run or a preset. The requests `job` and `stop` are
/// answered by what holds the jobs.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    /// What never changes.
    Setup,
    /// What `train` would do with these keys of an experiment file.
    Plan {
        settings: Vec<Pair>,
    },
    Train {
        settings: Vec<Pair>,
    },
    Resume {
        run: String,
        generations: Option<u64>,
    },
    Runs,
    Run {
        run: String,
        known: Option<(u64, u64)>,
    },
    Repeat {
        run: String,
    },
    Curves {
        runs: Vec<String>,
        average: bool,
        by: Axis,
    },
    Compare {
        players: Vec<String>,
        seconds: Option<f64>,
    },
    Game {
        player: String,
        label: String,
        seed: u64,
        pieces: u64,
    },
    Export {
        player: String,
        format: Format,
        file: String,
    },
    Inspect(Drawn),
    Logger {
        language: String,
    },
    Tune {
        log: Upload,
        source: Option<Upload>,
        seconds: f64,
    },
}

/// A job: work that goes on after its request is answered.
pub type Work = Box<dyn FnOnce(&Lab) -> Result<Value, Failure> + Send>;

/// Starts a job on a subject: `run:` and a run's name, `compare` or `tune`.
type Start = dyn Fn(&str, Work) -> Result<(), Failure> + Send + Sync;

/// What answers the page.
pub struct Studio {
    runs: Runs,
    start: Box<Start>,
    uploads: Uploads,
}

impl Studio {
    /// A studio with these runs, and this way to start a job on a subject.
    pub fn new(store: Box<dyn Store>, start: Box<Start>) -> Self {
        Self { runs: Runs::new(store), start, uploads: Uploads::default() }
    }

    /// Keeps a file for a request, which names it by the number that this gives. The first is 1.
    pub fn upload(&self, bytes: Vec<u8>) -> u64 {
        self.uploads.keep(bytes)
    }

    /// The answer to a request in JSON.
    pub fn answer(&self, request: &[u8]) -> Result<Value, Failure> {
        let request = serde_json::from_slice(request)
            .map_err(|error| Failure::input(format!("the request cannot be read: {error}; load the page again")))?;
        let listener = Listener::default();
        let lab = &listener.lab()?;
        Ok(match request {
            Request::Setup => self.setup(),
            Request::Plan { settings } => {
                let experiment = form::filled(&settings, &self.runs, lab)?.experiment(lab)?;
                experiment.notes().iter().for_each(|note| lab.tell(note.clone()));
                json!({
                    "rules": experiment.rules().map(ToString::to_string),
                    "settings": form::in_force(&experiment),
                    "features": experiment.features(),
                    "notes": listener.heard().notes,
                    "command": format!("linesmith train{}", as_flags(&settings)),
                    "python": form::as_python(&settings),
                })
            }
            Request::Train { settings } => json!(self.train(settings, lab)?),
            Request::Resume { run, generations } => self.resume(&run, generations, lab).map(|()| Value::Null)?,
            Request::Runs => self.runs.list(lab),
            Request::Run { run, known } => self.runs.show(&run, known, lab)?,
            Request::Repeat { run } => json!(command_to_repeat(&self.runs.read(&run, lab)?.checkpoint)),
            Request::Curves { runs, average, by } => {
                let mut plot = Plot { runs: self.runs.sources(&runs, lab)?, ..Plot::default() };
                (plot.settings.average, plot.settings.by) = (Some(average), Some(by));
                page::chart_data(&plot.chart(lab)?)
            }
            Request::Compare { players, seconds } => self.compare(&players, seconds, lab).map(|()| Value::Null)?,
            Request::Game { player, label, seed, pieces } => {
                let player = Load { player: Some(self.runs.player(&player, lab)?), ..Load::default() }.run(lab)?;
                page::one_game(&player, &label, seed, pieces.clamp(1, LONGEST_GAME), &lab.monitor)?
            }
            Request::Export { player, format, file } => {
                let mut export = Export { source: self.runs.player(&player, lab)?, ..Export::default() };
                (export.settings.format, export.settings.no_score) = (Some(format), Some(true));
                let text = export.text(Some(&file), &lab.without(linesmith_settings::Code::NoEffect))?;
                json!({ "text": text, "notes": listener.heard().notes })
            }
            Request::Inspect(drawn) => inspect(&drawn, self.runs.player(&drawn.player, lab)?, lab)?,
            Request::Logger { language } => json!(requests::logger(&language)?),
            Request::Tune { log, source, seconds } => {
                self.tune(&log, source.as_ref(), seconds).map(|()| Value::Null)?
            }
        })
    }

    /// The report is always made afresh. A page that lay in the folder could be anyone's.
    pub fn report(&self, runs: &[String]) -> Result<String, Failure> {
        let lab = &Listener::default().lab()?;
        Report { runs: self.runs.sources(runs, lab)?, ..Report::default() }.quick_page(lab)
    }

    fn setup(&self) -> Value {
        json!({
            "place": self.runs.store.place(),
            "rows": form::described(),
            "sets": set_names().collect::<Vec<_>>(),
            "presets": requests::presets().data,
            "mostLogBytes": MOST_LOG_BYTES,
            "mostSourceBytes": MOST_SOURCE_BYTES,
        })
    }

    /// Starts a run, and gives its name.
    fn train(&self, mut settings: Vec<Pair>, lab: &Lab) -> Result<String, Failure> {
        if settings.iter().all(|(key, _)| key != "seed") {
            settings.push(("seed".into(), random_seed().to_string()));
        }
        let mut train = form::filled(&settings, &self.runs, lab)?;
        let seed = train.experiment(lab)?.seed();
        let name = self.runs.store.make_room(&mut train, seed)?;
        let started = self.start(&subject_of(&name), move |lab| train.run(lab).map(|answer| ended(answer, lab)));
        started.inspect_err(|_| self.runs.store.give_up(&name)).map(|()| name)
    }

    fn start(
        &self,
        subject: &str,
        work: impl FnOnce(&Lab) -> Result<Value, Failure> + Send + 'static,
    ) -> Result<(), Failure> {
        (self.start)(subject, Box::new(work))
    }

    fn resume(&self, name: &str, generations: Option<u64>, lab: &Lab) -> Result<(), Failure> {
        why_not_resumed(self.runs.read(name, lab)?.checkpoint.experiment())
            .map_or(Ok(()), |why| Err(Failure::input(why)))?;
        let mut resume = self.runs.store.reopen(name, lab)?;
        generations.map(|total| resume.give("generations", &total.to_string())).transpose()?;
        self.start(&subject_of(name), move |lab| resume.run(lab).map(|answer| ended(answer, lab)))
    }

    fn compare(&self, names: &[String], seconds: Option<f64>, lab: &Lab) -> Result<(), Failure> {
        if !(2..=MOST_COMPARED).contains(&names.len()) {
            return Err(Failure::input(format!("choose 2 to {MOST_COMPARED} players to compare")));
        }
        let players = names.iter().map(|name| self.runs.player(name, lab)).collect::<Result<_, _>>()?;
        let mut compare = Compare { players, ..Compare::default() };
        seconds.map(|seconds| compare.give("seconds", &seconds.to_string())).transpose()?;
        self.start("compare", move |lab| {
            let answer = compare.run(lab)?;
            answer.remarks.iter().for_each(|remark| lab.say(remark));
            let rules = answer
                .data
                .rules
                .and_then(|settings| settings.apply(&Rules::default()).ok())
                .map(|rules| rules.to_string());
            Ok(json!({ "text": answer.text.in_voice(Voice::Page), "rules": rules, "table": answer.data.table }))
        })
    }

    fn tune(&self, log: &Upload, source: Option<&Upload>, seconds: f64) -> Result<(), Failure> {
        let files = MemoryFiles::default();
        let take = |upload, most_bytes| {
            let (name, bytes) = self.uploads.take(upload, most_bytes)?;
            files.write(&name, bytes);
            Ok::<_, Failure>(name)
        };
        // In the order that they are read in, should they have one name.
        let source = source.map(|source| take(source, MOST_SOURCE_BYTES)).transpose()?;
        // The results are in no folder.
        let (out, memory) = (Some(PathBuf::new()), Some(files.clone()));
        let mut tune = Tune { log: take(log, MOST_LOG_BYTES)?, source, out, memory, ..Tune::default() };
        tune.give("seconds", &seconds.to_string())?;
        self.start("tune", move |lab| {
            let Answer { data: tuning, text, failure, .. } = tune.run(lab)?;
            let file = |(path, bytes): (PathBuf, _)| {
                let steps: Vec<_> = path.iter().map(|step| step.to_string_lossy()).collect();
                json!({ "path": steps.join("/"), "bytes": bytes })
            };
            Ok(json!({
                "tuning": data(&tuning),
                "text": text.in_voice(Voice::Page),
                "files": files.take_all().into_iter().map(file).collect::<Value>(),
                "problem": failure.map(|failure| note(&failure.diagnostic())),
            }))
        })
    }
}

fn subject_of(run: &str) -> String {
    format!("run:{run}")
}

/// The page reads the run itself from its store.
fn ended(answer: Answer<Trained>, lab: &Lab) -> Value {
    answer.data.warnings.into_iter().for_each(|warning| lab.tell(warning));
    json!(answer.data.stop.to_string())
}
