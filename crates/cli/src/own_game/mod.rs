//! `eval` and `compare` in the user's own game, which an evaluator plays.

mod games;
mod report;
mod weights;

use linesmith_evolve::Program;

pub use report::Scores;

use crate::context::Context;
use crate::failure::Failure;
use crate::measuring::MethodFlags;
use crate::output::warn_if;
use crate::players::PlayerFlags;

/// Has `program` play the weights that each of `names` means, all on the same seeds.
pub fn measure(
    program: &Program,
    names: &[String],
    flags: &PlayerFlags,
    method: &MethodFlags,
    context: &Context,
) -> Result<Scores, Failure> {
    for key in flags.game.given() {
        warn_if(true, key, "the evaluator plays by its own rules and search");
    }
    method.warn_for_an_evaluator();
    let plan = games::WantedGames::of(method)?;
    let weights = weights::load_all(names, &flags.names)?;
    let scores = plan.play(program, &weights, &names.join(", "), context)?;
    Scores::new(names, &scores, plan.games, method.seed.number())
}
