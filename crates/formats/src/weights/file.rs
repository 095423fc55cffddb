//! A weights file in any supported format: its chosen set of weights, and what is recorded with that.

use std::path::Path;

use linesmith_features::{Formulas, MAX_TERMS, Term, Weights};
use linesmith_settings::words::{quote, same, squash};
use linesmith_settings::{Setting, Settings};
use linesmith_sim::{RuleSettings, Size};

use super::choices::Choices;
use super::set::Set;
use super::settings::{Recorded, defined_names};
use super::surroundings::Surroundings;
use super::vocabulary::{Kind, Vocabulary};
use super::{document, locate, pick, resolve};
use crate::error::{Error, malformed};
use crate::text::read_bytes;
use crate::tree::Node;
use crate::written_number as number;

/// The most notes about what is skipped, and the most characters in one.
const MAX_NOTES: usize = 20;
const MAX_NOTE_LENGTH: usize = 400;
/// A whole number of `lines` that is this many times every other weight is likely a result.
const RESULT_RATIO: f64 = 20.0;

const DEFINITIONS_DIFFER: &str = "bots define these names differently, and some score the board before they clear its \
    rows; linesmith check tells from a log of your bot's moves whether it plays as these weights do here";

/// The contents of a weights file.
#[derive(Debug)]
pub struct WeightsFile {
    /// Empty for a bare list.
    names: Vec<String>,
    numbers: Vec<f64>,
    /// The keys around the weights.
    other_keys: Vec<String>,
    sets: usize,
    recorded: Recorded,
    notes: Vec<String>,
}

/// A file's weights, and how they were come by.
#[derive(Debug)]
pub struct ReadWeights {
    /// The weights.
    pub weights: Weights,
    /// The names to ignore that were found.
    pub ignored: Vec<String>,
    /// What the user should know.
    pub notes: Vec<String>,
}

impl WeightsFile {
    /// Reads a file of text, or NumPy's `.npy`. `search` are the settings that it may record besides the rules.
    pub fn read(path: &Path, choices: &Choices, search: &[Setting]) -> Result<Self, Error> {
        let mut notes = Vec::new();
        let root = document::from_bytes(&read_bytes(path)?, &Vocabulary::new(choices, search, &[]), &mut notes)?;
        Self::of_tree(&root, choices, search, notes)
    }

    /// Reads JSON, TOML, MdpTetris's format, a table, a log or pasted code, told apart by content.
    pub fn parse(source: &str, choices: &Choices, search: &[Setting]) -> Result<Self, Error> {
        let mut notes = Vec::new();
        let root = document::from_text(source, &Vocabulary::new(choices, search, &[]), &mut notes)?;
        Self::of_tree(&root, choices, search, notes)
    }

    fn of_tree(root: &Node, choices: &Choices, search: &[Setting], mut notes: Vec<String>) -> Result<Self, Error> {
        let mut defined = Vec::new();
        defined_names(root, &mut defined);
        let vocabulary = Vocabulary::new(choices, search, &defined);
        let sets = locate::sets(root, &vocabulary);
        vocabulary.check_size()?;
        if sets.is_empty() {
            return malformed(match choices.ignore {
                [] => "no weights were found in it; write a feature and a number on each line, as in holes = -4",
                _ => "no weights were found in it but for those of --ignore; ignore fewer names",
            });
        }
        let mut taken = Vec::new();
        let set = &sets[pick::choose(&sets, choices.pick, &vocabulary, &mut taken)?];
        if set.weights.len() > MAX_TERMS {
            return malformed(format!("there are {} weights, and the limit is {MAX_TERMS}", set.weights.len()));
        }
        let numbers = numbers(set)?;
        let mut surroundings = Surroundings::of(set, &vocabulary)?;
        let names = match surroundings.names {
            Some(names) if names.len() != numbers.len() => {
                let [names, numbers] = [names.len(), numbers.len()];
                return malformed(format!("it lists {names} names for {numbers} numbers; give one for each"));
            }
            Some(names) => names,
            None if set.is_bare => Vec::new(),
            None => set.weights.iter().map(|&(name, _)| name.to_owned()).collect(),
        };
        if sets.len() == 1 && !surroundings.rivals.is_empty() {
            let rivals = surroundings.rivals.join(", ");
            notes.push(format!("warning: skipped what could be weights too; to read one, keep only it: {rivals}"));
        }
        notes.append(&mut surroundings.notes);
        taken.extend(shortened(notes));
        taken.extend(doubt_about_lines(&names, &numbers, sets.len(), &vocabulary)?);
        let Surroundings { other_keys, recorded, .. } = surroundings;
        Ok(Self { names, numbers, other_keys, sets: sets.len(), recorded, notes: taken })
    }

    /// The names of its weights as they are written, which a bare list lacks.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether its weights were picked from several sets.
    pub fn has_several_sets(&self) -> bool {
        self.sets > 1
    }

    /// The rules that it records. What the user should know of them goes to `notes`.
    pub fn rules(&self, notes: &mut Vec<String>) -> Result<RuleSettings, Error> {
        self.recorded.group("rules", notes)
    }

    /// The settings of the search that it records, likewise.
    pub fn search<S: Settings>(&self, notes: &mut Vec<String>) -> Result<S, Error> {
        self.recorded.group("search", notes)
    }

    /// Its weights on a board of this size.
    pub fn weights(&self, choices: &Choices, size: Size) -> Result<ReadWeights, Error> {
        let mut notes = self.notes.clone();
        let formulas = self.formulas(choices, &mut notes)?;
        let mut terms = if self.names.is_empty() {
            resolve::listed(self.numbers.len(), choices, &formulas, size)?
        } else {
            let named: Vec<_> = self.names.iter().map(String::as_str).zip(self.numbers.iter().copied()).collect();
            resolve::named(&named, choices, &formulas, &mut notes)?
        };
        let is_respelled = |(name, term): (&String, &Option<Term>)| term.is_some_and(|term| term.to_string() != *name);
        let has_other_names = self.names.iter().zip(&terms).any(is_respelled);

        let mut ignored = Vec::new();
        for name in choices.ignore {
            // A name that the file does not have may still mean one of its features.
            let is_written = self.names.iter().chain(&self.other_keys).any(|written| same(written, name));
            let meant = formulas.term(name).ok().filter(|term| !is_written && terms.contains(&Some(*term)));
            terms.iter_mut().filter(|term| **term == meant).for_each(|term| *term = None);
            ignored.extend((is_written || meant.is_some()).then(|| name.clone()));
        }
        // Subtracting keeps a weight of 0 from being written as -0.
        let signed = |&number: &f64| if choices.negate { 0.0 - number } else { number };
        let numbers = self.numbers.iter().map(signed);
        let kept: Vec<_> = terms.into_iter().zip(numbers).filter_map(|(term, number)| Some((term?, number))).collect();
        if kept.is_empty() {
            return malformed("all of its weights are left out; keep at least one that is on a feature");
        }
        let weights = Weights::new(kept)?;
        notes.extend(weights.formulas().notes());
        notes.extend(resolve::sign_warning(&weights, choices.negate));
        notes.extend(has_other_names.then(|| DEFINITIONS_DIFFER.to_owned()));
        Ok(ReadWeights { weights, ignored, notes })
    }

    /// Its own formulas, under the user's.
    fn formulas(&self, choices: &Choices, notes: &mut Vec<String>) -> Result<Formulas, Error> {
        let mut definitions = Vec::new();
        for (name, formula) in &self.recorded.formulas {
            match choices.formulas.iter().find(|(other, _)| same(name, other)) {
                None => definitions.push((name.clone(), formula.clone())),
                Some((_, other)) if other.trim() == formula.trim() => {}
                Some(_) => notes.push(format!("its formula for {} gives way to the one that you define", quote(name))),
            }
        }
        definitions.extend_from_slice(choices.formulas);
        Ok(Formulas::new(&definitions)?)
    }
}

fn numbers(set: &Set) -> Result<Vec<f64>, Error> {
    let number = |(index, &(name, value)): (usize, &(&str, &Node))| {
        if name.is_empty() && !set.is_bare {
            return malformed(format!("{} has no name; name its feature, or delete it", quote(&value.to_text())));
        }
        let name = if name.is_empty() { format!("entry {}", index + 1) } else { name.to_owned() };
        let text = value.to_text();
        match value {
            Node::Number(number) => Ok(*number),
            Node::Text(_) => number::parse(&text, false).or_else(|problem| malformed(problem.describe(&name, &text))),
            Node::Unread(unread) => {
                let problem = number::Problem::of_unread(&text, unread.is_arithmetic);
                malformed(format!("line {}: {}", unread.line, problem.describe(&name, &text)))
            }
            Node::List(items) if items.len() > 1 => malformed(format!(
                "there are several numbers for {}; keep one, head its column \"weight\", or quote a decimal comma",
                quote(&name)
            )),
            _ => malformed(number::Problem::NotANumber.describe(&name, &text)),
        }
    };
    set.weights.iter().enumerate().map(number).collect()
}

/// `lines` may be the weight of cleared rows, or how many the weights cleared. In a log it is too likely the second.
fn doubt_about_lines(
    names: &[String],
    numbers: &[f64],
    sets: usize,
    vocabulary: &Vocabulary,
) -> Result<Option<String>, Error> {
    let Some(at) = names.iter().position(|name| vocabulary.kind(name) == Kind::FeatureOrResult) else {
        return Ok(None);
    };
    let lines = numbers[at];
    let mut others = numbers.iter().enumerate().filter(|&(index, _)| index != at).map(|(_, number)| number.abs());
    let stands_out = lines.fract() == 0.0 && others.clone().all(|other| lines > RESULT_RATIO * other);
    if !stands_out || !others.any(|other| other.fract() != 0.0) {
        return Ok(None);
    }
    let name = squash(&names[at]);
    let doubt = format!(
        "{} is {lines}, which looks more like a result than a weight; say which with --ignore {name} or --rename \
         {name}=rows_cleared",
        quote(&names[at])
    );
    if sets > 1 { malformed(doubt) } else { Ok(Some(format!("warning: {doubt}"))) }
}

fn shortened(mut notes: Vec<String>) -> Vec<String> {
    if notes.len() > MAX_NOTES {
        let more = notes.split_off(MAX_NOTES - 1).len();
        notes.push(format!("there are {more} more notes like these"));
    }
    for note in &mut notes {
        if let Some((end, _)) = note.char_indices().nth(MAX_NOTE_LENGTH) {
            note.replace_range(end.., "…");
        }
    }
    notes
}
