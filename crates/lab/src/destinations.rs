//! Where requests may write. [`Output`] has the rule for replacing a file, and `--force` lifts it.

use std::path::Path;

use linesmith_evolve::{Checkpoint, Run, charts};
use linesmith_outputs::{EARLIER_FILES, Output};
use linesmith_settings::{Code, Diagnostic, Flag, Message, message, settings, switch};

use crate::failure::Failure;
use crate::form::{Form, Section};
use crate::lab::Lab;

const REPORT: &str = Checkpoint::REPORT_FILE_NAME;

settings! {
    /// Whether an output may replace a user's file.
    #[derive(Copy)]
    pub struct Force {
        /// Replace a file even if linesmith did not write it, or it was edited.
        force: bool, flag Flag::ALONE;
    }
}

impl Form for Force {
    fn sections(&mut self) -> Vec<Section<'_>> {
        vec![Section::own(self)]
    }
}

/// A file that a request names.
impl Force {
    pub(crate) fn is_given(self) -> bool {
        self.force == Some(true)
    }

    /// The output of this kind at `path`, made from `inputs`. Before long work, also [`check`](Output::check) it.
    pub fn file<'a>(
        self,
        path: &Path,
        kind: &str,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Output, Failure> {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let inputs: Vec<&Path> = inputs.into_iter().collect();
        let refuse =
            |problem: Message| Err(Failure::refusal(Diagnostic::error(Code::InTheWay, problem).within(path.display())));
        if path.is_dir() {
            return refuse("is a folder; name a file".into());
        }
        if !folder_of(path).is_dir() {
            return refuse("its folder does not exist; make it first".into());
        }
        if Checkpoint::is_at(path) || Checkpoint::is_at(&target) {
            return refuse("is a checkpoint, or has the name of one; choose another".into());
        }
        if !self.is_given() && path.is_file() && inputs.iter().any(|input| is_same(input, path)) {
            return refuse(message!(
                "is also an input of this command; choose another name, or add {} to replace it",
                switch("force")
            ));
        }
        if Checkpoint::is_beside_one(&target) {
            let run = folder_of(&target);
            let name = target.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let is_what_the_run_writes = match kind {
                "json" => name == Checkpoint::WEIGHTS_FILE_NAME,
                _ => kind == Output::CHART,
            };
            if is_what_the_run_writes && inputs.iter().any(|input| is_same(Checkpoint::folder_of(input), run)) {
                return Ok(Output::in_folder(run, &name).forced(self.is_given()));
            }
            if !self.is_given() {
                return refuse(message!(
                    "belongs to the run in its folder; choose another name, or add {} to replace it",
                    switch("force")
                ));
            }
        }
        Ok(Output::new(path, kind).forced(self.is_given()))
    }

    /// The checked output for a chart that is optional.
    pub(crate) fn chart(self, path: Option<&Path>, lab: &Lab) -> Result<Option<Output>, Failure> {
        self.warn_if_idle(path, lab);
        let Some(path) = path else { return Ok(None) };
        charts::check_path(path)?;
        let output = self.file(path, Output::CHART, [])?;
        output.check()?;
        Ok(Some(output))
    }

    /// Warns if it is given to a request that has no output, which `path` would be.
    pub fn warn_if_idle(self, path: Option<&Path>, lab: &Lab) {
        lab.warn_if(self.is_given() && path.is_none(), "force", "no file is written");
    }
}

/// The files in a folder. These fail if one is in the way, or with `--force` delete it, so call them last before the work.
impl Force {
    pub(crate) fn make_way_for_a_new_run(self, folder: &Path) -> Result<(), Failure> {
        Run::vacate(folder, self.is_given())?;
        self.make_way([Output::in_folder(folder, REPORT)])
    }

    /// For the run that is saved in `folder`, or else for a new one.
    pub(crate) fn make_way_for_a_run(self, folder: &Path) -> Result<(), Failure> {
        match Checkpoint::exists(folder) {
            true => self.make_way(Run::outputs_in(folder)),
            false => self.make_way_for_a_new_run(folder),
        }
    }

    /// For a sweep's own files. `manifest` is the one that records it, and `is_saved` says whether that can be read.
    pub(crate) fn make_way_for_a_sweep(
        self,
        manifest: Output,
        is_saved: bool,
        results: &[&str],
        lab: &Lab,
    ) -> Result<(), Failure> {
        let folder = folder_of(manifest.path()).to_owned();
        let lacks_checksums = is_saved && !manifest.is_listed();
        let outputs = results.iter().map(|name| Output::in_folder(&folder, name)).chain([manifest]);
        if !lacks_checksums {
            return self.make_way(outputs);
        }
        for output in outputs.filter(|output| output.path().is_file()) {
            output.keep_a_copy()?;
            output.adopt()?;
        }
        let note = format!(
            "the sweep's files have no checksums to show whether you changed them, so copies are kept in {}",
            folder.join(EARLIER_FILES).display()
        );
        lab.tell(Diagnostic::note(Code::Kept, note));
        Ok(())
    }

    fn make_way(self, outputs: impl IntoIterator<Item = Output>) -> Result<(), Failure> {
        Ok(outputs.into_iter().try_for_each(|output| output.forced(self.is_given()).make_way())?)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether two paths lead to one file or folder.
pub fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
