//! `eval` and `compare` in the user's own game, which an evaluator plays.

mod games;
mod scores;
mod weights;

use linesmith_evolve::Program;

pub use scores::{Difference, MeanScore, Scores};

use super::method::Measuring;
use crate::failure::Failure;
use crate::lab::Lab;
use crate::players::PlayerOptions;
use crate::sources::PlayerSource;

/// Has `program` play the weights that each of `sources` means, all on the same seeds.
pub fn measure(
    program: &Program,
    sources: &[PlayerSource],
    options: &PlayerOptions,
    method: &Measuring,
    lab: &Lab,
) -> Result<Scores, Failure> {
    options.game.warn_of_all("the evaluator plays by its own rules and search", lab);
    method.warn_for_an_evaluator(lab);
    let plan = games::WantedGames::of(method)?;
    let weights = weights::load_all(sources, &options.weights.options(), lab)?;
    let names: Vec<&str> = sources.iter().map(PlayerSource::name).collect();
    let scores = plan.play(program, &weights, &names.join(", "), lab)?;
    Scores::new(&names, &scores, plan.games, method.seed)
}
