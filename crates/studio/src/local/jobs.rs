//! Long work, each on threads of its own. It goes on whether or not a page is open.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use linesmith_lab::{Failure, Lab, STACK_BYTES, lock};
use serde::Deserialize;
use serde_json::Value;

use crate::listener::Listener;
use crate::studio::Work;

/// The most jobs at work, and the most that are remembered.
const MOST_AT_WORK: usize = 4;
const MOST_KEPT: usize = 32;

struct Job {
    /// What it works on. The page asks for the latest job of a subject.
    subject: String,
    lab: Lab,
    listener: Listener,
    ending: OnceLock<Result<Value, Failure>>,
}

/// The page's requests about jobs.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    Job { subject: String },
    Stop { subject: String },
}

#[derive(Default)]
pub struct Jobs(Mutex<Vec<Arc<Job>>>);

impl Jobs {
    /// Starts `work`, unless the subject has a job at work already.
    pub fn start(&self, subject: &str, work: Work) -> Result<(), Failure> {
        let mut jobs = lock(&self.0);
        let at_work: Vec<_> = jobs.iter().filter(|job| job.ending.get().is_none()).collect();
        if at_work.iter().any(|job| job.subject == subject) {
            return Err(Failure::input("that is at work already, perhaps in another tab; wait for it, or stop it"));
        }
        if at_work.len() >= MOST_AT_WORK {
            return Err(Failure::input(format!("{MOST_AT_WORK} jobs are at work; wait for one, or stop one")));
        }
        let listener = Listener::default();
        let job = Arc::new(Job { subject: subject.into(), lab: listener.lab()?, listener, ending: OnceLock::new() });
        // With a pool of its own, it does not hold up the page's other requests.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).stack_size(STACK_BYTES);
        let pool = pool.build().map_err(|error| Failure::system(format!("cannot start threads: {error}")))?;
        let own = job.clone();
        pool.spawn(move || {
            let ending = catch_unwind(AssertUnwindSafe(|| work(&own.lab)));
            own.ending.get_or_init(|| ending.unwrap_or_else(|_| Err(fault())));
        });
        jobs.retain(|other| other.subject != subject);
        if let Some(oldest) = jobs.iter().position(|job| job.ending.get().is_some()).filter(|_| jobs.len() >= MOST_KEPT)
        {
            jobs.remove(oldest);
        }
        jobs.push(job);
        Ok(())
    }

    fn find(&self, subject: &str) -> Option<Arc<Job>> {
        lock(&self.0).iter().find(|job| job.subject == subject).cloned()
    }

    /// The answer to a request in JSON, if that is about a job. It is null for a subject that has had none.
    pub fn answer(&self, request: &[u8]) -> Option<Value> {
        Some(match serde_json::from_slice(request).ok()? {
            Request::Job { subject } => self.find(&subject).map_or(Value::Null, |job| {
                job.lab.tick();
                job.listener.as_a_job(job.ending.get())
            }),
            Request::Stop { subject } => {
                self.find(&subject).inspect(|job| job.lab.monitor.interrupt());
                Value::Null
            }
        })
    }

    /// Stops them all, and waits until they have saved their work.
    pub fn stop_all(&self) {
        let jobs = lock(&self.0).clone();
        jobs.iter().for_each(|job| job.lab.monitor.interrupt());
        while jobs.iter().any(|job| job.ending.get().is_none()) {
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

pub fn fault() -> Failure {
    Failure::system("linesmith has a fault, and stopped this work; please report it")
}
