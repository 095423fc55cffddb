//! A sweep's runs, all checked before the first is trained.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use linesmith_evolve::{Checkpoint, Experiment, Limits};
use linesmith_settings::Settings;

use crate::context::Context;
use crate::failure::Failure;
use crate::output::{note, plural};
use crate::progress::Progress;
use crate::sources::read_run;
use crate::study::{Manifest, Member, holds_a_sweep};
use crate::training::Layers;

pub struct Plan {
    /// Seed by seed, so that a sweep which is cut short has all its groups about equally far.
    pub(super) runs: Vec<Planned>,
}

pub(super) struct Planned {
    /// Its index among the manifest's groups.
    pub(super) group: usize,
    pub(super) name: String,
    pub(super) experiment: Experiment,
    pub(super) folder: Option<PathBuf>,
    /// What its folder holds already.
    pub(super) saved: Option<Arc<Member>>,
}

impl Plan {
    pub fn new(manifest: &Manifest, layers: &Layers, out: Option<&Path>, context: &Context) -> Result<Self, Failure> {
        let groups = manifest.groups();
        let count = (groups.len() * manifest.seeds.0.len()) as u64;
        let progress = Progress::new("checking the sweep's runs", &context.monitor);
        let mut runs: Vec<Planned> = Vec::new();
        for &seed in &manifest.seeds.0 {
            for (group, settings) in groups.iter().enumerate() {
                progress.set_count((runs.len() as u64, count, "runs"));
                context.monitor.report(0)?;
                let label = Manifest::label(settings);
                let changes = [&settings[..], &[("seed".into(), seed.to_string())]].concat();
                let experiment = layers.experiment(&changes).map_err(|failure| in_group(&label, failure))?;
                let folder = out.map(|out| out.join(Manifest::folder_of(settings, seed)));
                let saved = folder.as_deref().filter(|folder| Checkpoint::exists(folder)).map(read_run).transpose()?;
                let name = if label.is_empty() { format!("seed {seed}") } else { format!("{label}, seed {seed}") };
                let planned = Planned { group, name, experiment, folder, saved };
                planned.check_what_is_saved()?;
                runs.push(planned);
            }
        }
        drop(progress);
        check_groups(&runs[..groups.len()], &groups)?;
        Ok(Self { runs })
    }

    /// One experiment of each group.
    pub fn experiments(&self) -> impl Iterator<Item = &Experiment> {
        let first_seed = self.runs[0].experiment.seed();
        self.runs.iter().map(|run| &run.experiment).take_while(move |experiment| experiment.seed() == first_seed)
    }

    /// Makes `out` the sweep's folder, unless that would replace someone else's `results`, which are files' names.
    pub fn settle_in(&self, out: &Path, manifest: &Manifest, results: &[&str]) -> Result<(), Failure> {
        if Checkpoint::exists(out) || out.is_file() {
            return Err(Failure::in_file(out, "is a file or holds a single run; choose another --out"));
        }
        if holds_a_sweep(out) {
            let own: HashSet<PathBuf> = manifest.folders().into_iter().collect();
            let earlier = Manifest::read(out)?.folders();
            let left = earlier.iter().filter(|run| !own.contains(*run) && Checkpoint::exists(&out.join(run))).count();
            if left > 0 {
                note(format!(
                    "warning: this sweep leaves out {left} run{} of the last one in {}, whose folders stay as they \
                     are; to count them, give their seeds and values too",
                    plural(left as u64),
                    out.display()
                ));
            }
        } else if self.runs.iter().all(|run| run.saved.is_none())
            && let Some(path) = results.iter().map(|name| out.join(name)).find(|path| path.exists())
        {
            return Err(Failure::in_file(&path, "is a file that the sweep would overwrite; choose another --out"));
        }
        std::fs::create_dir_all(out)
            .map_err(|error| Failure::in_file(out, format!("cannot be made: {error}; choose another --out")))?;
        manifest.write(out)
    }
}

fn in_group(label: &str, failure: Failure) -> Failure {
    match failure {
        Failure::Input(message) if !label.is_empty() => Failure::Input(format!("with {label}: {message}")),
        other => other,
    }
}

/// `runs` has one run of each group. Its notes are printed, each once.
fn check_groups(runs: &[Planned], groups: &[Vec<(String, String)>]) -> Result<(), Failure> {
    let label = |run: &Planned| Manifest::label(&groups[run.group]);
    let mut said = HashSet::new();
    for (index, run) in runs.iter().enumerate() {
        let [unit, first_unit] = [run, &runs[0]].map(|run| run.experiment.unit());
        if unit != first_unit {
            return Err(Failure::Input(format!(
                "{} counts {first_unit} and {} counts {unit}, which cannot be compared; make a sweep for each",
                label(&runs[0]),
                label(run)
            )));
        }
        run.experiment.notes().iter().filter(|&text| said.insert(text)).for_each(note);
        if let Some(twin) = runs[..index].iter().find(|other| other.experiment == run.experiment) {
            note(format!("warning: {} makes the same runs as {}", label(run), label(twin)));
        }
    }
    Ok(())
}

impl Planned {
    /// A saved run must be this one, at most not as far along.
    fn check_what_is_saved(&self) -> Result<(), Failure> {
        let Some((saved, folder)) = self.saved.as_ref().zip(self.folder.as_ref()) else { return Ok(()) };
        let run = &saved.checkpoint;
        let refuse = |problem: String| {
            Err(Failure::in_file(folder, format!("{problem}; repeat the earlier settings, or choose another --out")))
        };
        let [before, now] = [run.experiment(), &self.experiment].map(Experiment::entries);
        let value = |entries: &[(String, String)], key: &str| {
            entries.iter().find(|(own, _)| own == key).map_or("left out".to_owned(), |(_, value)| value.clone())
        };
        // The starting weights are spelled out, so the way that their file is named does not matter.
        let is_free = |key: &str| {
            Limits::ALL.iter().any(|limit| limit.key == key) || (key == "from" && !self.experiment.trains_a_net())
        };
        let mut keys = now.iter().chain(&before).map(|(key, _)| key.as_str()).filter(|key| !is_free(key));
        if let Some(key) = keys.find(|key| value(&before, key) != value(&now, key)) {
            return refuse(format!("its {key} is {}, where this sweep's is {}", value(&before, key), value(&now, key)));
        }
        let limits = self.experiment.limits();
        let is_just_done = limits.generations == Some(run.history().len() as u64);
        if limits != run.experiment().limits() && run.limit_reached(limits).is_some() && !is_just_done {
            return refuse("it has trained past this sweep's limits, which can only be raised".into());
        }
        Ok(())
    }
}
