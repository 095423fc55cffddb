//! A player that has features and rules but no weights, for someone else to choose the moves of.

use linesmith_features::{Formulas, Weights};
use linesmith_play::{Loaded, Player, ReadOptions, SearchSettings, usual_features};
use linesmith_settings::Idle;
use linesmith_settings::words::quote;
use linesmith_sim::Rules;

use crate::failure::Failure;

/// Zero weights for the features of `options`, or else for the usual ones of their game.
pub(crate) fn weightless(options: &ReadOptions, search: &SearchSettings) -> Result<Loaded, Failure> {
    let rules = Rules::default().with_layers([&options.rules])?;
    let list = options.features.as_deref().unwrap_or(usual_features(&rules));
    let terms = Formulas::new(&options.formulas)?.terms(list, rules.size())?;
    let weights = Weights::new(terms.into_iter().map(|term| (term, 0.0)))?;
    let used = weights.formulas();
    let mut loaded = Loaded::new(Player::from_layers(weights, &[(&options.rules, search)])?, used.notes());
    let is_unused =
        |name: &&String| !used.entries().iter().any(|(used, _)| linesmith_settings::words::same(used, name));
    let unused = options.formulas.iter().map(|(name, _)| name).filter(is_unused);
    loaded.idle =
        unused.map(|name| Idle::value("define", quote(name), "it is not among the features, so add it")).collect();
    Ok(loaded)
}
