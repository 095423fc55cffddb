use std::path::PathBuf;

use clap::Args;
use linesmith_outputs::Output;

use crate::context::Context;
use crate::destinations::Force;
use crate::failure::Failure;
use crate::output::print;
use crate::report::{self, Trigger};
use crate::study::gather;

#[derive(Args)]
pub struct Report {
    /// Runs' folders, a folder of runs, or a sweep's
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html", default_value = report::FILE_NAME, value_parser = page)]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
}

fn page(text: &str) -> Result<PathBuf, String> {
    let is_a_page = [".html", ".htm"].iter().any(|ending| text.to_lowercase().ends_with(ending));
    if is_a_page { Ok(text.into()) } else { Err("a report is a web page; end its name in .html".into()) }
}

impl Report {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let output = self.force.file(&self.output, Output::REPORT, &self.folders)?;
        output.check()?;
        let page = report::page(&gather(&self.folders)?, Trigger::Asked, context)?;
        output.write(page.as_bytes())?;
        print(self.output.display())
    }
}
