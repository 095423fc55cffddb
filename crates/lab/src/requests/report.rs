use std::path::PathBuf;

use linesmith_outputs::Output;

use crate::destinations::Force;
use crate::failure::Failure;
use crate::form::{Form, Section};
use crate::lab::Lab;
use crate::report::{self, Trigger};
use crate::sources::RunSource;
use crate::study::gather;

/// Writes a web page about a run, several runs or a sweep.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Report {
    pub runs: Vec<RunSource>,
    pub output: PathBuf,
    pub force: Force,
}

impl Form for Report {
    fn sections(&mut self) -> Vec<Section<'_>> {
        vec![Section::own(&mut self.force)]
    }
}

impl Report {
    /// The page as a run's or a sweep's own folder gets it, which takes little time.
    pub fn quick_page(&self, lab: &Lab) -> Result<String, Failure> {
        report::page(&gather(&self.runs, lab)?, Trigger::Unasked, lab)
    }

    /// Writes the page.
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        let name = self.output.to_string_lossy().to_lowercase();
        if ![".html", ".htm"].iter().any(|ending| name.ends_with(ending)) {
            return Err(Failure::in_file(&self.output, "a report is a web page; end its name in .html"));
        }
        let output = self.force.file(&self.output, Output::REPORT, self.runs.iter().filter_map(RunSource::path))?;
        output.check()?;
        let page = report::page(&gather(&self.runs, lab)?, Trigger::Asked, lab)?;
        Ok(output.write(page.as_bytes())?)
    }
}
