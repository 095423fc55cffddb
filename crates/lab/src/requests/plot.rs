use std::path::PathBuf;

use linesmith_evolve::charts::{self, Axis, Chart};
use linesmith_outputs::Output;
use linesmith_settings::{Code, Flag, message, settings, switch};

use crate::destinations::Force;
use crate::failure::Failure;
use crate::form::{Form, Section, refuse_together};
use crate::lab::Lab;
use crate::runs::Study;
use crate::sources::RunSource;
use crate::study::gather_for_a_plot;

settings! {
    /// What a plot shows.
    pub struct PlotSettings, filled as PlotValues {
        /// The horizontal axis: generations or pieces [default: generations].
        by: Axis = Axis::Generations, flag Flag::taking("AXIS");
        /// Average the runs that differ only in their seed.
        average: bool = false, flag Flag::ALONE;
        /// Draw each weight's path, for one run.
        weights: bool = false, flag Flag::ALONE;
    }
}

/// Draws runs' fitness or weights.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Plot {
    pub runs: Vec<RunSource>,
    pub output: PathBuf,
    pub force: Force,
    pub settings: PlotSettings,
}

impl Form for Plot {
    fn sections(&mut self) -> Vec<Section<'_>> {
        vec![Section::own(&mut self.force), Section::own(&mut self.settings)]
    }
}

impl Plot {
    /// Writes the chart.
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        refuse_together(
            ("weights", self.settings.weights == Some(true)),
            ("average", self.settings.average == Some(true)),
        )?;
        let output = self.force.file(&self.output, Output::CHART, self.runs.iter().filter_map(RunSource::path))?;
        Ok(charts::write(&self.chart(lab)?, &output)?)
    }

    /// The chart, for a front end to draw.
    pub fn chart(&self, lab: &Lab) -> Result<Chart, Failure> {
        let mut wanted = self.settings.clone().filled();
        let study = gather_for_a_plot(&self.runs, lab)?;
        if !study.curves.is_empty() {
            if wanted.weights || (self.settings.by.is_some() && wanted.by != Axis::Pieces) {
                return Err(Failure::input("your curves have only scores by pieces; leave them out, or draw those"));
            }
            if study.has_several_rules() {
                lab.warn(Code::OtherRules, "the scores are under different rules, so the curves cannot be compared");
            }
            wanted.by = Axis::Pieces;
        }
        chart(&study, &wanted, lab)
    }
}

fn chart(study: &Study, &PlotValues { by, average, weights }: &PlotValues, lab: &Lab) -> Result<Chart, Failure> {
    let runs: Vec<_> = study.runs().map(|(name, run)| (name.clone(), &run.checkpoint)).collect();
    Ok(match &runs[..] {
        [(_, run)] if weights => charts::weights(run, by)?,
        _ if weights => return Err(Failure::input(message!("{} draws one run; give one folder", switch("weights")))),
        _ if study.command.is_some() => {
            lab.warn_if(average, "average", "a sweep's runs are always averaged");
            study.averaged(by)?
        }
        _ if !study.curves.is_empty() => study.averaged(by)?,
        _ if average => charts::averaged(&runs.iter().map(|&(_, run)| run).collect::<Vec<_>>(), by)?,
        _ => charts::fitness(&runs, by)?,
    })
}
