use std::path::PathBuf;

use clap::Args;
use linesmith_evolve::{Axis, Chart};
use linesmith_outputs::Output;

use crate::destinations::Force;
use crate::failure::Failure;
use crate::output::{print, warn_if};
use crate::study::{Study, gather};

#[derive(Args)]
pub struct Plot {
    /// Runs' folders, which are overlaid, or a sweep's
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The chart to write, .svg or .png
    #[arg(short, long, value_name = "FILE", default_value = "plot.svg")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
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
        let output = self.force.file(&self.output, Output::CHART, &self.folders)?;
        chart(&gather(&self.folders)?, self.by, self.average, self.weights)?.write_to(&output)?;
        print(self.output.display())
    }
}

fn chart(study: &Study, axis: Axis, is_averaged: bool, is_of_weights: bool) -> Result<Chart, Failure> {
    let runs: Vec<_> = study.runs().map(|(name, run)| (name.clone(), &run.checkpoint)).collect();
    Ok(match &runs[..] {
        [(_, run)] if is_of_weights => Chart::weights(run, axis)?,
        _ if is_of_weights => return Err(Failure::Input("--weights draws one run; give one folder".into())),
        _ if study.command.is_some() => {
            warn_if(is_averaged, "average", "a sweep's runs are always averaged");
            study.averaged(axis)?
        }
        _ if is_averaged => Chart::averaged(&runs.iter().map(|&(_, run)| run).collect::<Vec<_>>(), axis)?,
        _ => Chart::fitness(&runs, axis)?,
    })
}
