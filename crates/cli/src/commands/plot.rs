use std::path::PathBuf;

use clap::Args;
use linesmith_evolve::{Axis, Chart, Checkpoint};

use crate::failure::Failure;
use crate::output::{check_destination_from, note, print};

#[derive(Args)]
pub struct Plot {
    /// The runs' folders; several are overlaid
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The chart to write, .svg or .png
    #[arg(short, long, value_name = "FILE", default_value = "plot.svg")]
    output: PathBuf,
    /// The horizontal axis: generations or pieces
    #[arg(long, value_name = "AXIS", default_value = "generations")]
    by: Axis,
    /// Average the runs that differ only in their seed
    #[arg(long)]
    average: bool,
    /// Draw each weight's path, for one run
    #[arg(long, conflicts_with = "average")]
    weights: bool,
}

impl Plot {
    pub fn run(self) -> Result<(), Failure> {
        check_destination_from(&self.folders[0], &self.output, &["svg", "png"])?;
        let runs = self.folders.iter().map(|folder| Checkpoint::read(folder)).collect::<Result<Vec<_>, _>>()?;
        runs.iter().filter_map(Checkpoint::warning).for_each(note);
        let chart = match (self.weights, &runs[..]) {
            (true, [run]) => Chart::weights(run, self.by)?,
            (true, _) => return Err(Failure::Input("--weights draws one run; give one folder".into())),
            _ if self.average => Chart::averaged(&runs.iter().collect::<Vec<_>>(), self.by)?,
            _ => {
                let name =
                    |folder: &PathBuf| folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy().into_owned();
                Chart::fitness(&self.folders.iter().map(name).zip(&runs).collect::<Vec<_>>(), self.by)?
            }
        };
        chart.save(&self.output)?;
        print(self.output.display())
    }
}
