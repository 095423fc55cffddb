//! Which of the equal sums is the bot's own: the one whose weights are numbers in its source, or else the plainest.

use super::equivalents::{Equivalents, Form};
use super::library::Library;
use crate::source::{Finding, Source, Wanted};

/// A bot may scale its weights. These many scales are followed up, each from one of the first few weights of a sum.
const MOST_SCALES: usize = 6;
const ANCHORS: usize = 3;
const FEW_NUMBERS: usize = 40;
/// The sums that scales are looked for in, and the most that are looked for in the source.
const FORMS_FOR_SCALES: usize = 30;
const MOST_CANDIDATES: usize = 300;
/// A weight is known to no better than this share of itself.
const LEAST_DOUBT: f64 = 1e-6;

/// One feature of a sum.
#[derive(Debug, Clone)]
pub(super) struct Part {
    pub(super) entry: usize,
    /// In the units of the source, if it was found there.
    pub(super) weight: f64,
    pub(super) doubt: f64,
    /// The entries that have the same values throughout the log.
    pub(super) twins: Vec<usize>,
}

/// The bot's sum.
pub(super) struct Spelling {
    pub(super) parts: Vec<Part>,
    /// Where its weights stand in the source.
    pub(super) finding: Finding,
}

struct Speller<'a> {
    all: &'a Equivalents,
    library: &'a Library,
    /// The sizes of the source's numbers, in rising order.
    numbers: Vec<f64>,
}

pub(super) fn spell(all: &Equivalents, library: &Library, source: Option<&Source>) -> Spelling {
    let speller = Speller { all, library, numbers: source.map(Source::sizes).unwrap_or_default() };
    let mut candidates: Vec<(&Form, f64)> = all.forms.iter().map(|form| (form, 1.0)).collect();
    let scales = speller.scales();
    let longer: Vec<(Form, f64)> = scales.iter().flat_map(|&scale| speller.longer_forms(scale)).collect();
    candidates.extend(scales[1..].iter().flat_map(|&scale| all.forms.iter().map(move |form| (form, scale))));
    candidates.extend(longer.iter().map(|(form, scale)| (form, *scale)));
    candidates.sort_by_cached_key(|&(form, scale)| (form.len() - speller.found(form, scale), form.len()));

    let spelled = |&(form, scale): &(&Form, f64), prefers_uncleared: bool| {
        let parts: Vec<Part> = form.iter().map(|&term| speller.part(term, scale, prefers_uncleared)).collect();
        let wanted = |part: &Part| {
            let name = library.entries[library.rank(part.entry)].term.to_string();
            Wanted { name, weight: part.weight, doubt: part.doubt }
        };
        let wanted: Vec<Wanted> = parts.iter().map(wanted).collect();
        let finding = source.map_or_else(|| Finding::none(parts.len()), |source| source.find(&wanted, scale != 1.0));
        (scale == 1.0 || finding.found() > 0).then_some(Spelling { parts, finding })
    };
    let plainest = (&all.forms[0], 1.0);
    let tried = candidates.iter().take(MOST_CANDIDATES).chain([&plainest]);
    let all = tried.flat_map(|candidate| [false, true].map(|prefers_uncleared| spelled(candidate, prefers_uncleared)));
    all.flatten().min_by_key(|spelling| spelling.demerit(library)).expect("the plainest sum is among them")
}

impl Spelling {
    fn demerit(&self, library: &Library) -> impl Ord + use<> {
        let of_the_board = || self.parts.iter().filter(|part| library.entries[part.entry].is_of_the_board);
        let uncleared = of_the_board().filter(|part| library.is_uncleared(part.entry)).count();
        let reads_both_boards = uncleared != 0 && uncleared != of_the_board().count();
        let ranks: usize = self.parts.iter().map(|part| library.rank(part.entry)).sum();
        let lacking = self.parts.len() - self.finding.found();
        let evidence = std::cmp::Reverse(self.finding.evidence);
        (self.finding.found() == 0, lacking, evidence, self.parts.len(), reads_both_boards, ranks, uncleared)
    }
}

impl Speller<'_> {
    fn doubt(&self, (class, weight): (usize, f64)) -> f64 {
        self.all.doubt(class).max(LEAST_DOUBT * weight.abs())
    }

    fn has_number(&self, weight: f64, doubt: f64) -> bool {
        let first = self.numbers.partition_point(|&number| number < weight.abs() - doubt);
        self.numbers.get(first).is_some_and(|&number| number <= weight.abs() + doubt)
    }

    /// Whether a member with this multiple would have a weight that is in the source.
    fn is_found_as(&self, term: (usize, f64), multiple: f64, scale: f64) -> bool {
        self.has_number(term.1 / multiple / scale, self.doubt(term) / (multiple * scale).abs())
    }

    fn is_found(&self, term: (usize, f64), scale: f64) -> bool {
        self.all.classes[term.0].members.iter().any(|&(_, multiple)| self.is_found_as(term, multiple, scale))
    }

    fn found(&self, form: &Form, scale: f64) -> usize {
        form.iter().filter(|&&term| self.is_found(term, scale)).count()
    }

    /// A term as the member of its class that suits best.
    fn part(&self, term: (usize, f64), scale: f64, prefers_uncleared: bool) -> Part {
        let members = &self.all.classes[term.0].members;
        let demerit = |&&(entry, multiple): &&(usize, f64)| {
            let is_of_another_board =
                self.library.entries[entry].is_of_the_board && self.library.is_uncleared(entry) != prefers_uncleared;
            (!self.is_found_as(term, multiple, scale), is_of_another_board, self.library.rank(entry))
        };
        let &(entry, multiple) = members.iter().min_by_key(demerit).expect("a class has a member");
        let is_a_twin = |&&(other, own): &&(usize, f64)| other != entry && (own / multiple - 1.0).abs() < 1e-5;
        let twins = members.iter().filter(is_a_twin).map(|&(other, _)| other).collect();
        Part { entry, weight: term.1 / multiple / scale, doubt: self.doubt(term) / (multiple * scale).abs(), twins }
    }

    /// 1, and then the factors at which most weights are numbers of the source.
    fn scales(&self) -> Vec<f64> {
        let mut counted: Vec<(usize, f64)> = Vec::new();
        for form in self.all.forms.iter().take(FORMS_FOR_SCALES) {
            let mut anchors = form.clone();
            anchors.sort_by(|&a, &b| (self.doubt(a) / a.1.abs()).total_cmp(&(self.doubt(b) / b.1.abs())));
            for (_, weight) in anchors.into_iter().take(ANCHORS) {
                let scales = self.numbers.iter().map(|number| weight.abs() / number);
                counted.extend(scales.map(|scale| (self.found(form, scale), scale)).filter(|&(found, _)| found > 1));
            }
        }
        counted.sort_by_key(|&(found, _)| std::cmp::Reverse(found));
        let mut scales = vec![1.0];
        for (_, scale) in counted {
            if scales.len() < MOST_SCALES && scales.iter().all(|known: &f64| (known / scale - 1.0).abs() > 1e-4) {
                scales.push(scale);
            }
        }
        // In a short source, even one weight that all the sums have in common is enough to go by.
        let is_in_all = |term: &&(usize, f64)| {
            self.all
                .forms
                .iter()
                .all(|form| form.iter().any(|own| own.0 == term.0 && (own.1 - term.1).abs() <= self.doubt(**term)))
        };
        if let Some((_, weight)) =
            self.all.forms[0].iter().find(is_in_all).filter(|_| self.numbers.len() <= FEW_NUMBERS)
        {
            scales.extend(self.numbers.iter().map(|number| weight.abs() / number));
        }
        scales
    }

    /// The sums with one feature more than they need, in which every weight that this changes is in the source.
    fn longer_forms(&self, scale: f64) -> Vec<(Form, f64)> {
        let mut longer = Vec::new();
        for form in self.all.forms.iter().take(FORMS_FOR_SCALES).filter(|form| self.found(form, scale) < form.len()) {
            for (class, parts) in self.all.additions(form) {
                let mut multiples: Vec<f64> = self.all.classes[class].members.iter().map(|one| one.1.abs()).collect();
                multiples.sort_by(f64::total_cmp);
                multiples.dedup_by(|a, b| (*a / *b - 1.0).abs() < 1e-5);
                let sizes = multiples
                    .iter()
                    .flat_map(|multiple| self.numbers.iter().map(move |number| number * multiple * scale));
                for weight in sizes.flat_map(|size| [size, -size]) {
                    let mut changed = form.iter().zip(&parts).filter(|(_, part)| **part != 0.0);
                    if changed.all(|(&(own, before), part)| self.is_found((own, before - weight * part), scale)) {
                        longer.push((self.all.with(form, class, &parts, weight), scale));
                    }
                }
            }
        }
        longer
    }
}
