//! Lines as one object, or as the records of a log.

use std::collections::{HashMap, HashSet};

use linesmith_settings::words::quote;

use super::lines::{Form, Line};
use crate::error::{Error, malformed};
use crate::tree::{Entry, Node};
use crate::weights::vocabulary::{Kind, Vocabulary, is_a_series_key};
use crate::written_number::Problem;

/// The entries of these lines. Those of a log are a list with no name, which has an object for each record.
pub(super) fn gather(
    mut lines: Vec<Line>,
    vocabulary: &Vocabulary,
    notes: &mut Vec<String>,
) -> Result<Vec<Entry>, Error> {
    lines.iter().try_for_each(|line| check_unread(line, vocabulary))?;
    skip_titles(&mut lines, vocabulary, notes);
    let starts = record_starts(&lines);
    if !is_a_log(&lines, &starts, vocabulary) {
        return Ok(lines.into_iter().flat_map(|line| line.entries).collect());
    }
    let starts = with_scores_in_place(&lines, starts, vocabulary)?;
    // A rule or a list of names that is given once holds for every record.
    let mut counts: HashMap<String, usize> = HashMap::new();
    let may_be_shared = |(name, value): &Entry| vocabulary.is_setting(name, value) || value.texts().is_some();
    for (name, _) in lines.iter().flat_map(|line| &line.entries).filter(|entry| may_be_shared(entry)) {
        *counts.entry(name.clone()).or_default() += 1;
    }
    let mut shared = Vec::new();
    let mut records: Vec<Vec<Entry>> = Vec::new();
    for (line, starts_a_record) in lines.into_iter().zip(starts) {
        records.extend(starts_a_record.then(Vec::new));
        for entry in line.entries {
            match records.last_mut() {
                Some(record) if !(may_be_shared(&entry) && counts[&entry.0] == 1) => record.push(entry),
                _ => shared.push(entry),
            }
        }
    }
    shared.push((String::new(), Node::List(records.into_iter().map(Node::Map).collect())));
    Ok(shared)
}

/// A feature and one word with a digit in it are a weight that could not be read, and no title.
fn check_unread(line: &Line, vocabulary: &Vocabulary) -> Result<(), Error> {
    let mut words = line.text.split_whitespace();
    match (words.next(), words.next(), words.next()) {
        (Some(name), Some(value), None)
            if line.entries.is_empty()
                && line.form == Form::Marked(' ')
                && vocabulary.is_telling(name)
                && value.contains(|letter: char| letter.is_numeric()) =>
        {
            malformed(format!("line {}: {}", line.number, Problem::NotANumber.describe(name, value)))
        }
        _ => Ok(()),
    }
}

/// Among weights on lines of their own, `Tuned for 200 generations` is no weight: it is written in another
/// form than they are, and either holds a count or stands outside their table.
fn skip_titles(lines: &mut [Line], vocabulary: &Vocabulary, notes: &mut Vec<String>) {
    let mut forms = Vec::new();
    for line in lines.iter().filter(|line| line.entries.iter().any(|(name, _)| vocabulary.is_telling(name))) {
        if !forms.contains(&line.form) {
            forms.push(line.form);
        }
    }
    if forms.is_empty() {
        return;
    }
    let is_a_row = |form: &Form| !matches!(form, Form::Marked(' ' | ':' | '='));
    let first_row = lines.iter().position(|line| line.form == Form::UnderAHeader).unwrap_or(0);
    for (index, line) in lines.iter_mut().enumerate() {
        let is_outside = index < first_row || (forms.iter().all(is_a_row) && !is_a_row(&line.form));
        let is_of_a_title = |(name, value): &Entry| match vocabulary.kind(name) {
            Kind::Other if !vocabulary.is_setting(name, value) => is_outside || value.is_a_count(),
            Kind::FeatureOrResult | Kind::Measure => is_outside,
            _ => false,
        };
        let is_skipped = match line.entries.is_empty() {
            true => line.text.split_whitespace().any(|word| vocabulary.is_telling(word)),
            false => !forms.contains(&line.form) && line.entries.iter().all(is_of_a_title),
        };
        if is_skipped {
            line.entries.clear();
            notes.push(format!("skipped line {}, {}, which is not written as a weight", line.number, quote(line.text)));
        }
    }
}

/// For each line, whether a record starts there: it is the first, or it repeats a name of the record above.
fn record_starts(lines: &[Line]) -> Vec<bool> {
    let mut seen = HashSet::new();
    let mut starts = Vec::new();
    for line in lines {
        let names = || line.entries.iter().map(|(name, _)| name.as_str());
        let starts_a_record = starts.is_empty() || names().any(|name| seen.contains(name));
        if starts_a_record {
            seen = HashSet::new();
        }
        seen.extend(names());
        starts.push(starts_a_record);
    }
    starts
}

/// Where a score stands before the first set and also after the last, each other one could belong to the set above it
/// or to the one below. It goes with the one above if a heading or a blank line then starts every record.
fn with_scores_in_place(lines: &[Line], starts: Vec<bool>, vocabulary: &Vocabulary) -> Result<Vec<bool>, Error> {
    let has_weights = |line: &Line| {
        line.entries
            .iter()
            .any(|(name, value)| vocabulary.is_telling(name) || (value.is_container() && !is_a_series_key(name)))
    };
    let is_a_score = |(name, value): &&Entry| vocabulary.score_rank(name).is_some() && value.number().is_some();
    let last = starts.iter().rposition(|&starts| starts).unwrap_or(0);
    let Some((score, _)) = lines[last].entries.iter().find(is_a_score) else { return Ok(starts) };
    let has_the_score = |line: &Line| line.entries.iter().any(|(name, _)| name == score);
    let first_set = lines.iter().position(has_weights).filter(|_| !lines[last..].iter().any(has_weights));
    let Some(early) = first_set.and_then(|at| lines[..at].iter().position(has_the_score)) else { return Ok(starts) };

    let is_set_off = |at: usize| {
        let is_a_heading = !has_weights(&lines[at]) && !lines[at].entries.iter().any(|entry| is_a_score(&entry));
        is_a_heading || lines[at].number > lines[at - 1].number + lines[at - 1].text.lines().count()
    };
    let later = [&starts[..=early], &record_starts(&lines[early + 1..])].concat();
    let fits = |starts: &[bool]| (early + 1..lines.len()).filter(|&at| starts[at]).all(is_set_off);
    match (fits(&starts), fits(&later)) {
        (false, true) => Ok(later),
        (true, false) => Ok(starts),
        _ if vocabulary.needs_scores() => malformed(format!(
            "{} stands before the first set of weights, on line {}, and after the last, on line {}, so each could belong to \
             the set above it or below; delete the one that belongs to no set",
            quote(score),
            lines[early].number,
            lines[last].number
        )),
        _ => Ok(starts),
    }
}

/// Records that name features must all name the same ones. Otherwise they are one set, with a name too many.
fn is_a_log(lines: &[Line], starts: &[bool], vocabulary: &Vocabulary) -> bool {
    // `holes *= 2` and `w = -w` change weights, and start no record.
    let is_computed = |(name, value): &Entry| {
        matches!(value, Node::Unread(_)) && (vocabulary.is_telling(name) || value.is_computed_from(name))
    };
    if lines.iter().flat_map(|line| &line.entries).any(is_computed) {
        return false;
    }
    let mut records: Vec<Vec<&str>> = Vec::new();
    for (line, &starts_a_record) in lines.iter().zip(starts) {
        records.extend(starts_a_record.then(Vec::new));
        let features = line.entries.iter().map(|(name, _)| name.as_str()).filter(|name| vocabulary.is_telling(name));
        records.last_mut().expect("the first line starts a record").extend(features);
    }
    let count = records.len();
    records.retain(|features| !features.is_empty());
    records.iter_mut().for_each(|features| features.sort_unstable());
    count > 1 && records.len() != 1 && records.iter().all(|features| *features == records[0])
}
