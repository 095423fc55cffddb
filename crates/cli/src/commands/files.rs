//! `export`, `plot` and `report`.

use std::path::PathBuf;

use clap::Args;
use linesmith_evolve::Checkpoint;
use linesmith_lab::{Failure, Lab, RunSource, requests};

use crate::console::{note, print};
use crate::flags::Flags;

#[derive(Args)]
pub struct Export {
    /// A run's folder (running, stopped or finished), a checkpoint, a preset or a weights file
    #[arg(value_name = "DIR|PLAYER")]
    source: String,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    request: Flags<requests::Export>,
}

impl Export {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        let request = requests::Export { source: self.source.into(), output: self.output.clone(), ..self.request.0 };
        let text = request.run(lab)?;
        self.output.inspect(|path| note(format!("Wrote {}.", path.display())));
        text.map_or(Ok(()), |text| print(text.trim_end()))
    }
}

#[derive(Args)]
pub struct Plot {
    /// Runs' folders, which are overlaid, or a sweep's
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The chart to write, .svg or .png
    #[arg(short, long, value_name = "FILE", default_value = "plot.svg")]
    output: PathBuf,
    #[command(flatten)]
    request: Flags<requests::Plot>,
}

impl Plot {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        let runs = self.folders.into_iter().map(RunSource::Folder).collect();
        requests::Plot { runs, output: self.output.clone(), ..self.request.0 }.run(lab)?;
        print(self.output.display())
    }
}

#[derive(Args)]
pub struct Report {
    /// Runs' folders, a folder of runs, or a sweep's
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html", default_value = Checkpoint::REPORT_FILE_NAME)]
    output: PathBuf,
    #[command(flatten)]
    request: Flags<requests::Report>,
}

impl Report {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        let runs = self.folders.into_iter().map(RunSource::Folder).collect();
        requests::Report { runs, output: self.output.clone(), ..self.request.0 }.run(lab)?;
        print(self.output.display())
    }
}
