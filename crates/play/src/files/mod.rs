//! Reading players from the files that people keep weights in.

mod locate;
mod mdptetris;
mod node;
mod number;
mod table;

use std::path::Path;

use linesmith_features::{MAX_TERMS, Sign, Term, Weights, parse_terms};
use linesmith_sim::{RuleSettings, Rules, text};

pub use mdptetris::to_mdptetris;
pub use node::Node;

use crate::{Error, Player, SearchSettings};

/// The value of an export's `format` key.
pub const FORMAT: &str = "linesmith-weights";
/// The newest version of that format.
pub const FORMAT_VERSION: u32 = 1;

/// The most keys or cells that are searched for weights.
const MAX_ENTRIES: usize = 20_000;

/// What a weights file cannot say for itself.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The set or comma-separated features that a bare list of numbers is for.
    pub features: Option<String>,
    /// Names in the file, each with the feature to read it as.
    pub renames: Vec<(String, String)>,
    /// Changes to the rules that the file records.
    pub rules: RuleSettings,
}

/// A player read from a file.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Loaded {
    /// The player.
    pub player: Player,
    /// What the user should know: aliases read, text skipped, signs that look wrong.
    pub notes: Vec<String>,
}

impl Loaded {
    /// A player with notes about it.
    pub fn new(player: Player, notes: Vec<String>) -> Self {
        Self { player, notes }
    }
}

/// What a file holds, before its names are resolved.
#[derive(Default)]
struct Found {
    /// Empty for a bare list.
    names: Vec<String>,
    numbers: Vec<f64>,
    rules: RuleSettings,
    search: SearchSettings,
    notes: Vec<String>,
}

fn invalid<T>(problem: impl Into<String>) -> Result<T, Error> {
    Err(Error::Invalid(problem.into()))
}

impl Player {
    /// Reads a weights file in any supported format. Errors and notes start with the path.
    pub fn read(path: &Path, options: &ReadOptions) -> Result<Loaded, Error> {
        let located = |message: &dyn std::fmt::Display| format!("{}: {message}", path.display());
        let loaded = text::read(path).map_err(Error::from).and_then(|source| Self::parse(&source, options));
        let Loaded { player, notes } = loaded.map_err(|error| Error::Invalid(located(&error)))?;
        Ok(Loaded { player, notes: notes.iter().map(|note| located(note)).collect() })
    }

    /// Reads JSON, TOML, delimited text or MdpTetris's format, told apart by content.
    pub fn parse(source: &str, options: &ReadOptions) -> Result<Loaded, Error> {
        let mut found = find(&text::plain_punctuation(source))?;
        if found.numbers.len() > MAX_TERMS {
            return invalid(format!("there are {} weights, and the limit is {MAX_TERMS}", found.numbers.len()));
        }
        let recorded = found.rules.apply(&Rules::default())?;
        let rules = options.rules.apply(&recorded)?;
        let terms = match (found.names.is_empty(), &options.features) {
            (false, _) => {
                found.names.iter().map(|name| resolve(name, options, &mut found.notes)).collect::<Result<_, _>>()?
            }
            (true, Some(list)) => parse_terms(list, rules.size())?,
            (true, None) => {
                return invalid(format!(
                    "it holds {} numbers and no names; name them with --features",
                    found.numbers.len()
                ));
            }
        };
        if terms.len() != found.numbers.len() {
            let (numbers, names) = (found.numbers.len(), terms.len());
            return invalid(format!(
                "it holds {numbers} numbers, but {names} features are named; name one for each number"
            ));
        }
        let weights = Weights::new(terms.into_iter().zip(found.numbers))?;
        found.notes.extend(sign_warning(&weights));
        let player = Self::new(weights, rules)?.adjusted(&options.rules, &found.search)?;
        Ok(Loaded { player, notes: found.notes })
    }
}

fn find(source: &str) -> Result<Found, Error> {
    let mut content = source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let Some(first) = content.next() else {
        return invalid("it is empty; the least that loads is {\"weights\": {\"holes\": -4}}");
    };
    let is_header = first.trim_start_matches(['[', ' ', '"']).starts_with(char::is_alphabetic)
        && !first.contains(',')
        && content.clone().any(|line| line.contains('='));
    if first.starts_with(['{', '[', '/']) && !is_header {
        return locate::find(&Node::from_json(source)?);
    }
    if is_header && first.starts_with('[') {
        return locate::find(&Node::from_toml(source)?);
    }
    if first.contains('=')
        && let Ok(tree) = Node::from_toml(source)
    {
        return locate::find(&tree);
    }
    mdptetris::find(source).unwrap_or_else(|| table::find(source))
}

fn resolve(name: &str, options: &ReadOptions, notes: &mut Vec<String>) -> Result<Term, Error> {
    if let Some((_, feature)) = options.renames.iter().find(|(old, _)| text::squash(old) == text::squash(name)) {
        return Ok(feature.parse()?);
    }
    match name.parse::<Term>() {
        Ok(term) => {
            if term.to_string() != name {
                notes.push(format!("read {} as {term}", text::quote(name)));
            }
            Ok(term)
        }
        Err(error @ linesmith_features::Error::Ambiguous { .. }) => {
            invalid(format!("{error}; say which with --rename {}=FEATURE", text::squash(name)))
        }
        Err(error) => Err(error.into()),
    }
}

/// Many bots store each penalty's size and subtract it in code.
fn sign_warning(weights: &Weights) -> Option<String> {
    let is_penalty = |term: Term| term.factors().map(|feature| feature.usual_sign()).eq([Sign::Negative]);
    let penalties: Vec<(Term, f64)> =
        weights.iter().filter(|&(term, weight)| is_penalty(term) && weight != 0.0).collect();
    let positive: Vec<String> =
        penalties.iter().filter(|(_, weight)| *weight > 0.0).map(|(term, _)| term.to_string()).collect();
    (3 * positive.len() > 2 * penalties.len()).then(|| {
        format!(
            "warning: the weights of {} are positive, but these are usually penalties; the greatest sum wins here, \
             so negate them if your bot subtracts them",
            positive.join(", ")
        )
    })
}

/// A player inside another serialized value.
pub(crate) mod embedded {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::{Player, RuleSettings, Rules, SearchSettings, Term, Weights};

    pub(crate) fn serialize<S: Serializer>(player: &Player, serializer: S) -> Result<S::Ok, S::Error> {
        let weights: Vec<(Term, f64)> = player.weights().iter().collect();
        (weights, RuleSettings::from(player.rules()), player.search_settings()).serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Player, D::Error> {
        let (weights, rules, search) = <(Vec<(Term, f64)>, RuleSettings, SearchSettings)>::deserialize(deserializer)?;
        let build = || {
            let player = Player::new(Weights::new(weights)?, rules.apply(&Rules::default())?)?;
            player.adjusted(&RuleSettings::default(), &search)
        };
        build().map_err(|error: crate::Error| D::Error::custom(error))
    }
}
