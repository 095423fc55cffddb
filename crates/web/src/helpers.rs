//! Running tasks in other instances, which `web/lib/helpers.js` holds.

use std::sync::Arc;

use linesmith_engine::Backend;
use linesmith_lab::Lab;
use linesmith_play::{Done, Error, Monitor, Task, Workers};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::host;

/// The tasks that are handed over for each helper. A task with a net is large, so the others wait here.
const TASKS_IN_HAND: usize = 2;

/// Runs a task in JSON, and gives its result in JSON.
#[wasm_bindgen]
pub fn run_a_task(task: &[u8]) -> String {
    let task: Task = serde_json::from_slice(task).expect("the same module wrote it");
    let done = task.run(Backend::default(), &Monitor::default()).expect("nothing interrupts it");
    serde_json::to_string(&done).expect("plain data always encodes")
}

/// The same lab, which has helpers run its tasks.
pub fn with_helpers(lab: Lab) -> Lab {
    let helpers = Helpers { count: host::ask("threads", &()), lab: lab.clone() };
    let mut lab = lab;
    lab.judge = lab.judge.with_workers(Arc::new(helpers));
    lab
}

/// Does what another thread does in a program: it keeps the progress current, and passes on a wish to stop.
pub fn look_up(lab: &Lab) {
    lab.tick();
    if host::ask("isStopped", &()) {
        lab.monitor.interrupt();
    }
}

struct Helpers {
    count: usize,
    lab: Lab,
}

impl Workers for Helpers {
    fn cores(&self) -> usize {
        self.count
    }

    fn run(&self, tasks: &[Task], _: Backend, monitor: &Monitor) -> Result<Vec<Done>, Error> {
        let mut all = Vec::with_capacity(tasks.len());
        self.gather(tasks, monitor, &mut all).inspect_err(|_| host::tell("dropTasks", &()))?;
        all.sort_by_key(|&(index, _)| index);
        Ok(all.into_iter().map(|(_, done)| done).collect())
    }
}

impl Helpers {
    fn gather(&self, tasks: &[Task], monitor: &Monitor, all: &mut Vec<(usize, Done)>) -> Result<(), Error> {
        let mut handed_over = 0;
        while all.len() < tasks.len() {
            monitor.report(0)?;
            while handed_over < tasks.len().min(all.len() + TASKS_IN_HAND * self.count) {
                let task = serde_json::to_vec(&tasks[handed_over]).expect("plain data always encodes");
                host::exchange("startTask", &handed_over, &task);
                handed_over += 1;
            }
            // There are none if none has come for a moment.
            for (index, done) in host::ask::<Vec<(usize, Done)>>("finishedTasks", &()) {
                done.report(monitor)?;
                all.push((index, done));
            }
            look_up(&self.lab);
        }
        Ok(())
    }
}
