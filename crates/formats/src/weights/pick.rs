//! Choosing one of a file's sets of weights.

use std::collections::BTreeMap;

use linesmith_settings::words::{quote, squash};
use linesmith_settings::{Message, flag, flag_with, message};

use super::choices::Pick;
use super::set::Set;
use super::vocabulary::{Kind, Vocabulary};
use crate::error::{Error, malformed};

/// The index of the set that is wanted, of at least one. What was taken goes to `notes`.
pub(super) fn choose(
    sets: &[Set],
    pick: Option<Pick>,
    vocabulary: &Vocabulary,
    notes: &mut Vec<String>,
) -> Result<usize, Error> {
    let count = sets.len();
    let (index, reason) = match pick {
        Some(Pick::Number(number)) if number.get() > count => {
            let (sets, fix) = if count == 1 {
                ("set", message!("leave out {}", flag("pick")))
            } else {
                ("sets", message!("pick 1 to {count}"))
            };
            return malformed(message!("it holds {count} {sets} of weights, so there is no set {number}; {}", fix));
        }
        _ if sets[1..].iter().all(|set| set.weights == sets[0].weights) => return Ok(0),
        None => {
            let score = score_name(sets, vocabulary).map(quote);
            return Err(Error::SeveralSets { count, score });
        }
        Some(Pick::Number(number)) => (number.get() - 1, String::new()),
        Some(Pick::Last) => (count - 1, String::new()),
        Some(Pick::Best) => match score_name(sets, vocabulary) {
            Some(name) => {
                let (index, score) = best(sets, name)?;
                (index, format!(", whose {} of {score} is the greatest", quote(name)))
            }
            None => {
                let result = sets[0].weights.iter().find(|(name, _)| {
                    vocabulary.kind(name) == Kind::FeatureOrResult && vocabulary.score_rank(name).is_some()
                });
                let by_place =
                    message!("if one of the numbers is the score, call it fitness in {}; or else ", flag("features"));
                let ignore = result.map_or(if sets[0].is_bare { by_place } else { Message::default() }, |(name, _)| {
                    message!("if {} is the score, add {}; or else ", quote(name), flag_with("ignore", squash(name)))
                });
                return malformed(message!(
                    "{} needs a score with a name such as fitness or score beside each of its {count} sets of \
                     weights; {}use {} (from 1) or {}",
                    flag_with("pick", "best"),
                    ignore,
                    flag_with("pick", "N"),
                    flag_with("pick", "last")
                ));
            }
        },
    };
    notes.push(format!("took set {} of {count}{reason}", index + 1));
    Ok(index)
}

/// The surest name for a score, of those that at least half of the sets have.
fn score_name<'a>(sets: &[Set<'a>], vocabulary: &Vocabulary) -> Option<&'a str> {
    let mut counts: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for (order, &(name, _)) in sets.iter().flat_map(|set| &set.scores).enumerate() {
        counts.entry(name).or_insert((0, order)).0 += 1;
    }
    let common = counts.into_iter().filter(|(_, (count, _))| 2 * count >= sets.len());
    common.min_by_key(|&(name, (_, order))| (vocabulary.score_rank(name), order)).map(|(name, _)| name)
}

/// The index of the first set with the greatest score under `name`, and that score. A set without one could be the best.
fn best(sets: &[Set], name: &str) -> Result<(usize, f64), Error> {
    let mut best = (0, f64::NEG_INFINITY);
    for (index, set) in sets.iter().enumerate() {
        let Some(&(_, score)) = set.scores.iter().find(|(other, _)| *other == name) else {
            let numbers: Vec<String> = set.weights.iter().map(|(_, value)| value.to_text()).collect();
            return malformed(message!(
                "row {} of its {} sets of weights, {}, has no {}; fill that in or delete the row, or use {} \
                 (from 1)",
                index + 1,
                sets.len(),
                quote(&numbers.join(", ")),
                quote(name),
                flag_with("pick", "N")
            ));
        };
        if score > best.1 {
            best = (index, score);
        }
    }
    Ok(best)
}
