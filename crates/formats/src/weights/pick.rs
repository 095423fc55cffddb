//! Choosing one of a file's sets of weights.

use linesmith_settings::words::{quote, squash};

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
            let (sets, fix) =
                if count == 1 { ("set", "leave out --pick".into()) } else { ("sets", format!("pick 1 to {count}")) };
            return malformed(format!("it holds {count} {sets} of weights, so there is no set {number}; {fix}"));
        }
        _ if count == 1 => return Ok(0),
        None => {
            let score = best(sets, vocabulary).map(|(_, name, _)| quote(name));
            return Err(Error::SeveralSets { count, score });
        }
        Some(Pick::Number(number)) => (number.get() - 1, String::new()),
        Some(Pick::Last) => (count - 1, String::new()),
        Some(Pick::Best) => match best(sets, vocabulary) {
            Some((index, name, score)) => (index, format!(", whose {} of {score} is the greatest", quote(name))),
            None => {
                let result = sets[0].weights.iter().find(|(name, _)| {
                    vocabulary.kind(name) == Kind::FeatureOrResult && vocabulary.score_rank(name).is_some()
                });
                let ignore = result.map_or(String::new(), |(name, _)| {
                    format!("if {} is the score, add --ignore {}; or else ", quote(name), squash(name))
                });
                return malformed(format!(
                    "--pick best needs a score with a name such as fitness or score beside each of its {count} sets \
                     of weights; {ignore}use --pick N (from 1) or --pick last"
                ));
            }
        },
    };
    notes.push(format!("took set {} of {count}{reason}", index + 1));
    Ok(index)
}

/// The first set with the greatest score, by the surest name that every set has, with that name and score.
fn best<'a>(sets: &[Set<'a>], vocabulary: &Vocabulary) -> Option<(usize, &'a str, f64)> {
    let mut names: Vec<&str> = sets[0].scores.iter().map(|&(name, _)| name).collect();
    names.sort_by_key(|name| vocabulary.score_rank(name));
    names.into_iter().find_map(|name| {
        let score = |set: &Set| set.scores.iter().find(|(other, _)| *other == name).map(|&(_, score)| score);
        let scores: Vec<f64> = sets.iter().map(score).collect::<Option<_>>()?;
        let greatest = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        Some((scores.iter().position(|&score| score == greatest)?, name, greatest))
    })
}
