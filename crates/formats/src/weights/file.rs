//! A weights file in any supported format: its chosen set of weights, and what is recorded with that.

use linesmith_features::{Formulas, MAX_TERMS, Term, Weights};
use linesmith_settings::words::{quote, same};
use linesmith_settings::{Code, Diagnostic, Setting, Settings, flag, message};
use linesmith_sim::{RuleSettings, Size};

use super::choices::Choices;
use super::document::Document;
use super::settings::{Recorded, defined_names};
use super::surroundings::Surroundings;
use super::vocabulary::Vocabulary;
use super::{document, doubts, listed, locate, pick, resolve, tidy};
use crate::error::{Error, malformed};

/// The most notes about what is skipped, and the most characters in one.
const MAX_NOTES: usize = 20;
const MAX_NOTE_LENGTH: usize = 400;

/// The note on a file that names features in its own way.
const DEFINITIONS_DIFFER: &str = "bots define these names differently, and some score the board before they clear its \
    rows; linesmith identify finds what yours computes from a log of its games";

/// The contents of a weights file.
#[derive(Debug)]
pub struct WeightsFile {
    /// Empty for a bare list.
    names: Vec<String>,
    numbers: Vec<f64>,
    /// The keys around the weights.
    other_keys: Vec<String>,
    sets: usize,
    is_code: bool,
    /// What to say of a bare list that was joined from several.
    joining: Option<String>,
    recorded: Recorded,
    notes: Vec<Diagnostic>,
}

/// A file's weights, and how they were come by.
#[derive(Debug)]
pub struct ReadWeights {
    /// The weights.
    pub weights: Weights,
    /// The names to ignore that were found.
    pub ignored: Vec<String>,
    /// What the user should know.
    pub notes: Vec<Diagnostic>,
}

impl WeightsFile {
    /// Reads the bytes of a file of text, or of NumPy's `.npy`. `search` are the settings that it may record besides the rules.
    pub fn read(bytes: &[u8], choices: &Choices, search: &[Setting]) -> Result<Self, Error> {
        Self::of_document(choices, search, |vocabulary, notes| document::from_bytes(bytes, vocabulary, notes))
    }

    /// Reads JSON, TOML, MdpTetris's format, a table, a log or pasted code, told apart by content.
    pub fn parse(source: &str, choices: &Choices, search: &[Setting]) -> Result<Self, Error> {
        Self::of_document(choices, search, |vocabulary, notes| document::from_text(source, vocabulary, notes))
    }

    fn of_document(
        choices: &Choices,
        search: &[Setting],
        parse: impl FnOnce(&Vocabulary, &mut Vec<String>) -> Result<Document, Error>,
    ) -> Result<Self, Error> {
        choices.check_renames()?;
        let mut notes = Vec::new();
        let of_the_text = Vocabulary::new(choices, search, &[]);
        let Document { mut root, is_code } = parse(&of_the_text, &mut notes)?;
        let mut defined = Vec::new();
        defined_names(&root, &mut defined);
        let has_formulas = !defined.is_empty();
        let vocabulary = Vocabulary::new(choices, search, &defined);
        tidy::tidy(&mut root, &vocabulary, &mut notes);
        let sets = locate::sets(&root, &vocabulary);
        vocabulary.check_size()?;
        if !sets.iter().any(|set| set.is_marked) && doubts::has_a_move(&root) {
            return malformed("it is a log of moves, and no player; the order is: linesmith check PLAYER MOVES.jsonl");
        }
        if sets.is_empty() {
            return malformed(match choices.ignore {
                [] if has_formulas => message!(
                    "it has no weights, as all under \"formulas\" only defines features; put the weights under \"weights\""
                ),
                [] => "no weights were found in it; write a feature and a number on each line, as in holes = -4".into(),
                _ => message!("no weights were found in it but for those of {}; ignore fewer names", flag("ignore")),
            });
        }
        let (joined, joining) = listed::join_parts(&sets).unzip();
        let ways_to_sets = Surroundings::ways_to(&sets);
        let mut sets = joined.unwrap_or(sets);
        listed::add_scores(&mut sets, choices, &vocabulary);
        let mut taken = Vec::from_iter(joining.clone());
        let set = &sets[pick::choose(&sets, choices.pick, &vocabulary, &mut taken)?];
        if set.weights.len() > MAX_TERMS {
            return malformed(format!("there are {} weights, and the limit is {MAX_TERMS}", set.weights.len()));
        }
        let (written_names, numbers) = set.numbers(choices)?;
        let mut surroundings = Surroundings::of(set, &ways_to_sets, &vocabulary)?;
        let names = match surroundings.names {
            Some(names) if names.len() != numbers.len() => {
                let [names, numbers] = [names.len(), numbers.len()];
                return malformed(format!("it lists {names} names for {numbers} numbers; give one for each"));
            }
            Some(names) => names,
            None if set.is_bare => Vec::new(),
            None => written_names,
        };
        doubts::check_constants(&names, &numbers, choices, &vocabulary)?;
        notes.append(&mut surroundings.notes);
        taken.extend(shortened(notes));
        let mut taken: Vec<Diagnostic> = taken.into_iter().map(reading).collect();
        taken.extend(doubts::about_lines(&names, &numbers, sets.len() > 1, &vocabulary)?);
        let Surroundings { mut other_keys, recorded, .. } = surroundings;
        other_keys.extend([of_the_text.ignored_names(), vocabulary.ignored_names()].concat());
        Ok(Self { names, numbers, other_keys, sets: sets.len(), is_code, joining, recorded, notes: taken })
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
    pub fn rules(&self, notes: &mut Vec<Diagnostic>) -> Result<RuleSettings, Error> {
        self.recorded.group("rules", notes)
    }

    /// The settings of the search that it records, likewise.
    pub fn search<S: Settings>(&self, notes: &mut Vec<Diagnostic>) -> Result<S, Error> {
        self.recorded.group("search", notes)
    }

    /// Its weights on a board of this size.
    pub fn weights(&self, choices: &Choices, size: Size) -> Result<ReadWeights, Error> {
        let mut notes = self.notes.clone();
        let formulas = self.formulas(choices, &mut notes)?;
        let mut terms = if self.names.is_empty() {
            listed::terms(self.numbers.len(), choices, &formulas, size).map_err(|error| self.with_joining(error))?
        } else {
            let named: Vec<_> = self.names.iter().map(String::as_str).zip(self.numbers.iter().copied()).collect();
            let mut read_as = Vec::new();
            let terms = resolve::named(&named, choices, &formulas, &mut read_as)?;
            notes.extend(read_as.into_iter().map(reading));
            terms
        };
        let is_respelled =
            |(name, term): (&String, &Option<Term>)| term.as_ref().is_some_and(|term| term.to_string() != *name);
        let has_other_names = self.names.iter().zip(&terms).any(is_respelled);

        let mut ignored = Vec::new();
        for name in choices.ignore {
            // A name that the file does not have may still mean one of its features.
            let is_listed = self.names.is_empty() && choices.listed_names().iter().any(|listed| same(listed, name));
            let is_written = !is_listed && self.names.iter().chain(&self.other_keys).any(|written| same(written, name));
            let meant = formulas.term(name).ok().filter(|term| !is_written && terms.contains(&Some(term.clone())));
            terms.iter_mut().filter(|term| **term == meant).for_each(|term| *term = None);
            ignored.extend((is_written || is_listed || meant.is_some()).then(|| name.clone()));
        }
        let numbers = self.numbers.iter().copied();
        let kept: Vec<_> = terms.into_iter().zip(numbers).filter_map(|(term, number)| Some((term?, number))).collect();
        if kept.is_empty() {
            return malformed("all of its weights are left out; keep at least one that is on a feature");
        }
        let weights = choices.signed(&Weights::new(kept)?)?;
        notes.extend(weights.formulas().notes());
        notes.extend(choices.check_signs(&weights, self.is_code || has_other_names)?);
        notes.extend(has_other_names.then(|| Diagnostic::info(Code::OtherNames, DEFINITIONS_DIFFER)));
        Ok(ReadWeights { weights, ignored, notes })
    }

    /// That lists were joined may be why their numbers are more than the user expects.
    fn with_joining(&self, error: Error) -> Error {
        match (error, &self.joining) {
            (Error::Malformed(problem), Some(joining)) => Error::Malformed(message!("{joining}, so {}", problem)),
            (error, _) => error,
        }
    }

    /// Its own formulas, under the user's.
    fn formulas(&self, choices: &Choices, notes: &mut Vec<Diagnostic>) -> Result<Formulas, Error> {
        let mut definitions = Vec::new();
        for (name, formula) in &self.recorded.formulas {
            match choices.formulas.iter().find(|(other, _)| same(name, other)) {
                None => definitions.push((name.clone(), formula.clone())),
                Some((_, other)) if other.trim() == formula.trim() => {}
                Some(_) => {
                    notes.push(reading(format!("its formula for {} gives way to the one that you define", quote(name))))
                }
            }
        }
        let under = |upper: &[(String, String)]| Formulas::new(&[&definitions, upper].concat());
        under(choices.formulas).map_err(|error| {
            // The fault is the user's if it is in their names, or goes once their formulas are plain numbers.
            let plain: Vec<_> = choices.formulas.iter().map(|(name, _)| (name.clone(), "0".to_owned())).collect();
            let is_the_users = Formulas::new(&plain).is_err() || under(&plain).is_ok();
            if is_the_users { Error::Definition(error) } else { error.into() }
        })
    }
}

fn reading(note: String) -> Diagnostic {
    Diagnostic::info(Code::Reading, note)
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
