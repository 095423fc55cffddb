use linesmith_evolve::optimizer::Kind;
use linesmith_evolve::{Limits, RunSettings};
use linesmith_settings::keys;
use serde::Serialize;

use super::train::Train;
use crate::answer::{Answer, Named};
use crate::failure::Failure;
use crate::findings::SizeRow;
use crate::form::{Form, Section};
use crate::lab::Lab;
use crate::reading::HEADING;
use crate::training::{LIMITS_HEADING, SCORE_HEADING, Trained};

/// Searches formulas for the best player of a given size. It is a run like any other, with the settings that concern it.
#[derive(Default)]
pub struct Discover(pub Train);

impl Form for Discover {
    fn sections(&mut self) -> Vec<Section<'_>> {
        let Train { force, options, picking, .. } = &mut self.0;
        let own = [
            Section::own(force),
            Section::own(&mut options.discover),
            Section::own(&mut options.any),
            Section::under("Run", &mut options.run).only(keys!(RunSettings: name, seed, features, from, opponent)),
            Section::under(LIMITS_HEADING, &mut options.limits).only(keys!(Limits: generations, seconds)),
            Section::under(SCORE_HEADING, &mut options.score),
            Section::under(SCORE_HEADING, picking),
            Section::under(HEADING, &mut options.reading),
            Section::under(HEADING, &mut options.formulas),
        ];
        own.into_iter().chain(options.game.sections()).collect()
    }
}

/// What [`Discover`] gives, in the keys of `--json`. docs/reference/json.md explains each.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Discovery {
    pub weights: Named,
    pub formulas: Named<String>,
    pub sizes: Vec<SizeRow>,
    pub start_mean: Option<f64>,
    pub keeps_its_start: bool,
    pub folder: Option<String>,
    pub seed: u64,
}

impl From<Trained> for Discovery {
    fn from(Trained { run, sizes, .. }: Trained) -> Self {
        let formulas = run.checkpoint.player().map(|player| player.weights().formulas().entries());
        Self {
            weights: Named(run.checkpoint.named_weights(None).unwrap_or_default()),
            formulas: Named(formulas.unwrap_or_default()),
            sizes,
            start_mean: run.checkpoint.start_verdict().and_then(|verdict| Some(verdict.figure?.mean)),
            keeps_its_start: run.checkpoint.keeps_its_start(),
            folder: run.folder.as_ref().map(|folder| folder.display().to_string()),
            seed: run.checkpoint.experiment().seed(),
        }
    }
}

impl Discover {
    /// Searches to a limit.
    pub fn run(mut self, lab: &Lab) -> Result<Answer<Trained>, Failure> {
        if self.0.options.gives("optimizer") {
            return Err(Failure::input(
                "discover is an optimizer of its own; leave the setting optimizer out, or use train",
            ));
        }
        self.0.options.optimizer.optimizer = Some(Kind::Discover);
        self.0.run(lab)
    }
}
