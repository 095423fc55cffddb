//! The studio with no server. Its runs are in the browser's store, and each job has an instance of its own.

use std::sync::{Arc, LazyLock, Mutex};

use linesmith_evolve::{Checkpoint, Fault};
use linesmith_lab::requests::{Resume, Train};
use linesmith_lab::{Event, Failure, Lab, Member, OwnCode, RunSource, Sink, lock};
use linesmith_studio::{Found, Listener, State, Store, Studio, Work, note};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::helpers::{look_up, with_helpers};
use crate::host;

static STUDIO: LazyLock<Studio> = LazyLock::new(|| Studio::new(Box::new(BrowserStore), Box::new(put_off)));
/// The job that the request has started, with its subject.
static JOB: Mutex<Option<(String, Work)>> = Mutex::new(None);
/// The lab that it runs in.
static LAB: Mutex<Option<Lab>> = Mutex::new(None);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    /// One of the page's, in JSON, with so many uploads attached.
    Ask(String, usize),
    /// The report of these runs.
    Report(Vec<String>),
    /// The seed of the attached checkpoint, which is a file of this name.
    Seed(String),
}

pub fn serve() {
    let answer = match host::ask("request", &()) {
        Request::Ask(request, uploads) => {
            (0..uploads).for_each(|index| _ = STUDIO.upload(host::attachment(index)));
            STUDIO.answer(request.as_bytes())
        }
        Request::Report(runs) => STUDIO.report(&runs).map(Value::from),
        Request::Seed(file) => {
            decode(&file, &host::attachment(0)).map(|run| run.experiment().seed().to_string().into())
        }
    };
    let job = lock(&JOB).take();
    match answer {
        Ok(answer) => host::tell("reply", &json!({ "answer": answer, "subject": job.as_ref().map(|job| &job.0) })),
        Err(failure) => host::tell("reply", &json!({ "problem": note(&failure.diagnostic()) })),
    }
    job.into_iter().for_each(|(_, work)| work_on(work));
}

/// A job starts once its request has been answered.
fn put_off(subject: &str, work: Work) -> Result<(), Failure> {
    *lock(&JOB) = Some((subject.into(), work));
    Ok(())
}

fn work_on(work: Work) {
    let listener = Listener::default();
    let ending = Lab::new(Forwarding(listener.clone())).and_then(|lab| {
        *lock(&LAB) = Some(lab.clone());
        work(&with_helpers(lab))
    });
    host::tell("job", &listener.as_a_job(Some(&ending)));
}

/// The page cannot ask a busy instance how far it has come, so it is told.
struct Forwarding(Listener);

impl Sink for Forwarding {
    fn hear(&self, event: Event) {
        self.0.hear(event);
        host::tell("job", &self.0.as_a_job(None));
    }

    fn is_live(&self) -> bool {
        true
    }
}

/// `web/site/store.js` has the other side.
struct BrowserStore;

impl Store for BrowserStore {
    fn place(&self) -> String {
        "this browser".into()
    }

    fn runs(&self) -> Vec<Found> {
        host::ask("runs", &())
    }

    fn has(&self, name: &str) -> bool {
        self.state(name).is_ok()
    }

    fn state(&self, name: &str) -> Result<State, Failure> {
        host::ask::<Option<State>>("state", &name).ok_or_else(|| missing(name))
    }

    fn read(&self, name: &str, _: &Lab) -> Result<Arc<Member>, Failure> {
        let bytes = Some(host::exchange("read", &name, &[])).filter(|bytes| !bytes.is_empty());
        Ok(Arc::new(Member { folder: None, checkpoint: decode(name, &bytes.ok_or_else(|| missing(name))?)? }))
    }

    fn make_room(&self, train: &mut Train, seed: u64) -> Result<String, Failure> {
        train.options.own_code = saving();
        Ok(host::ask("claimANewRun", &seed.to_string()))
    }

    fn reopen(&self, name: &str, lab: &Lab) -> Result<Resume, Failure> {
        host::tell("claim", &name);
        Ok(Resume { run: RunSource::Run(name.into(), self.read(name, lab)?), own_code: saving(), ..Resume::default() })
    }
}

/// Saves the run that has been claimed.
fn saving() -> OwnCode {
    let save = |checkpoint: &Checkpoint| {
        host::exchange("save", &(), &checkpoint.encode());
        // A net and a search for features send out no tasks, so for them this is the only time to look.
        let lab = lock(&LAB).clone();
        lab.iter().for_each(look_up);
    };
    OwnCode { keeper: Some(Arc::new(save)), ..OwnCode::default() }
}

fn decode(name: &str, bytes: &[u8]) -> Result<Checkpoint, Failure> {
    Checkpoint::decode(bytes).map_err(|fault| match fault {
        Fault::Foreign => Failure::input(format!("{name} is no checkpoint; choose checkpoint.bin from a run's folder")),
        fault => Failure::input(format!("{name} {fault}")),
    })
}

fn missing(name: &str) -> Failure {
    Failure::input(format!("there is no run {name} in this browser; pick one of its runs"))
}
