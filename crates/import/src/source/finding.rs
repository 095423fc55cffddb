//! Finding known weights among a source's numbers.
//!
//! A program has many a 1, 4 or 0.5 that is no weight, and to change one would break it. So an equal value is not
//! enough. A number must also have many digits, or stand with most of the other weights, or have a name that suits.

use std::ops::RangeInclusive;

use super::literal::{Literal, Role};
use super::names::{affinity, is_of_a_weight};

/// Numbers outside a list stand together if no more than this many lines lie between one and the next.
const MOST_LINES_APART: usize = 3;
/// A weight is taken for a round multiple of a number only if it is known to this share of itself.
const PRECISE: f64 = 1e-4;
const MULTIPLES: RangeInclusive<f64> = 1e-3..=2e3;

/// A weight that is looked for.
pub(crate) struct Wanted {
    /// Its feature's name.
    pub(crate) name: String,
    pub(crate) weight: f64,
    /// How far off that may be.
    pub(crate) doubt: f64,
}

/// Where each of some weights stands.
#[derive(Debug, Clone)]
pub(crate) struct Finding {
    /// For each weight, its numbers.
    pub(crate) literals: Vec<Vec<Literal>>,
    /// What multiple of their size it has. A bot may divide its holes by 200, or count 40 points for a row.
    pub(crate) multiples: Vec<f64>,
    /// For a weight that has none of its own: the one whose numbers it shares, and what multiple of those it is.
    pub(crate) shares: Vec<Option<(usize, f64)>>,
    /// How much speaks for it besides the values: numbers with many digits, and names that suit.
    pub(crate) evidence: usize,
}

impl Finding {
    pub(crate) fn none(weights: usize) -> Self {
        Self {
            literals: vec![Vec::new(); weights],
            multiples: vec![1.0; weights],
            shares: vec![None; weights],
            evidence: 0,
        }
    }

    /// The weights that have been found.
    pub(crate) fn found(&self) -> usize {
        (0..self.shares.len()).filter(|&place| self.has(place)).count()
    }

    fn has(&self, place: usize) -> bool {
        !self.literals[place].is_empty() || self.shares[place].is_some()
    }

    fn is_taken(&self, literal: &Literal) -> bool {
        self.literals.iter().flatten().any(|taken| taken.digits == literal.digits)
    }
}

impl Wanted {
    fn is(&self, literal: &Literal) -> bool {
        (literal.size() - self.weight.abs()).abs() <= self.doubt
    }

    fn affinity(&self, literal: &Literal) -> usize {
        affinity(&self.name, &literal.name).max(affinity(&self.name, &literal.comment))
    }
}

/// `is_scaled` says that the weights were multiplied by a factor that was chosen to make them match.
pub(super) fn find(wanted: &[Wanted], all: &[Literal], is_scaled: bool) -> Finding {
    let equal: Vec<&Literal> = all.iter().filter(|literal| wanted.iter().any(|weight| weight.is(literal))).collect();
    let mut finding = Finding::none(wanted.len());
    for group in best_groups(wanted, &equal, is_scaled) {
        assign(wanted, group, &mut finding);
    }
    let is_sure_of_the_scale = !is_scaled || finding.found() > 0;
    for (place, weight) in wanted.iter().enumerate().filter(|_| is_sure_of_the_scale) {
        let is_alone =
            wanted.iter().filter(|other| (other.weight.abs() - weight.weight.abs()).abs() <= weight.doubt).count() == 1;
        let was_found = finding.has(place);
        for &literal in equal.iter().filter(|literal| weight.is(literal)) {
            let says_weight = literal.role == Role::Named && (!literal.is_whole || is_of_a_weight(&literal.name));
            let is_named_so = weight.affinity(literal) > 0 && (says_weight || literal.role == Role::Factor);
            // A copy of a weight elsewhere must change with it.
            let is_it = (literal.is_distinctive() || is_named_so) && (is_alone || !was_found);
            if is_it && !finding.is_taken(literal) && finding.shares[place].is_none() {
                finding.literals[place].push(literal.clone());
            }
        }
    }
    if is_sure_of_the_scale {
        find_multiples(wanted, all, &mut finding);
    }
    let evidence = |(weight, own): (&Wanted, &Vec<Literal>)| {
        own.iter()
            .map(|literal| 3 * usize::from(literal.is_distinctive() && weight.is(literal)) + weight.affinity(literal))
            .max()
    };
    finding.evidence = wanted.iter().zip(&finding.literals).filter_map(evidence).sum();
    finding
}

/// The numbers that stand together and have the most weights among them, if that is too many to be chance.
fn best_groups<'a>(wanted: &[Wanted], equal: &[&'a Literal], is_scaled: bool) -> Vec<Vec<&'a Literal>> {
    let kind = |literal: &Literal| match literal.role {
        Role::Item(list) => (0, list),
        Role::Named => (1, 0),
        Role::Factor | Role::Added => (2, 0),
    };
    let mut sorted: Vec<&Literal> =
        equal.iter().copied().filter(|literal| literal.role != Role::Added || literal.size() != 1.0).collect();
    sorted.sort_by_key(|literal| kind(literal));
    let stand_together = |a: &&Literal, b: &&Literal| kind(a) == kind(b) && b.line - a.line <= MOST_LINES_APART;
    let merit = |group: &[&Literal]| {
        let present: Vec<&Wanted> =
            wanted.iter().filter(|weight| group.iter().any(|literal| weight.is(literal))).collect();
        let count = present.len().min(group.len());
        let named = present
            .iter()
            .filter(|weight| group.iter().any(|literal| weight.is(literal) && weight.affinity(literal) > 0))
            .count();
        let is_plain = named < 2 && group.iter().all(|literal| literal.is_whole && !literal.is_distinctive());
        let least = if is_plain { wanted.len().max(3) } else { wanted.len().div_ceil(2).max(2) };
        (count >= least.max(2 + usize::from(is_scaled) + usize::from(is_scaled && is_plain))).then_some((count, named))
    };
    let groups: Vec<_> = sorted.chunk_by(stand_together).filter_map(|group| Some((merit(group)?, group))).collect();
    let best = groups.iter().map(|&(merit, _)| merit).max();
    groups.into_iter().filter(|&(merit, _)| Some(merit) == best).map(|(_, group)| group.to_vec()).collect()
}

/// Gives the numbers of one group to the weights. Equal sizes are told apart by names, and then by signs.
fn assign(wanted: &[Wanted], mut free: Vec<&Literal>, finding: &mut Finding) {
    const MOST_IN_A_GROUP: usize = 200;
    if free.len() > MOST_IN_A_GROUP {
        return;
    }
    let mut waiting: Vec<usize> = (0..wanted.len()).filter(|&place| finding.shares[place].is_none()).collect();
    // For each number that has been given out, whether it has its weight's sign.
    let mut signs: Vec<bool> = Vec::new();
    loop {
        let usual = signs.first().copied().filter(|first| signs.iter().all(|sign| sign == first));
        let has_its_sign = |place: usize, literal: &Literal| (literal.value < 0.0) == (wanted[place].weight < 0.0);
        let pairs =
            waiting.iter().flat_map(|&place| free.iter().enumerate().map(move |(at, &literal)| (place, at, literal)));
        let pairs: Vec<_> = pairs
            .filter(|&(place, _, literal)| wanted[place].is(literal))
            .map(|(place, at, literal)| {
                (place, at, (wanted[place].affinity(literal), usual == Some(has_its_sign(place, literal))))
            })
            .collect();
        let is_clear = |&&(place, at, merit): &&(usize, usize, _)| {
            pairs.iter().all(|other| (other.0 == place) == (other.1 == at) || other.2 < merit)
        };
        let Some(&(place, at, _)) = pairs.iter().find(is_clear) else { break };
        let literal = free.remove(at);
        signs.push(has_its_sign(place, literal));
        finding.literals[place].push(literal.clone());
        waiting.retain(|&other| other != place);
    }
    // Weights of one size that cannot be told apart change together, if every number of that size is one of theirs.
    while let Some(first) = waiting.first().copied() {
        let numbers: Vec<&Literal> = free.extract_if(.., |literal| wanted[first].is(literal)).collect();
        let is_alike = |other: &mut usize| *other == first || numbers.iter().any(|literal| wanted[*other].is(literal));
        let alike: Vec<usize> = waiting.extract_if(.., is_alike).collect();
        // A weight of 1 need not be written at all.
        let are_theirs = numbers.len() == alike.len() || (numbers.len() == 1 && numbers[0].size() != 1.0);
        if are_theirs && alike[1..].iter().all(|&other| finding.literals[other].is_empty()) {
            finding.literals[first].extend(numbers.into_iter().cloned());
            for &other in &alike[1..] {
                finding.shares[other] = Some((first, (wanted[other].weight / wanted[first].weight).signum()));
            }
        }
    }
}

/// What multiple of `literal` the weight is, if that is too round a number to be chance.
fn round_multiple(weight: &Wanted, literal: &Literal) -> Option<f64> {
    let two_digits = |number: f64| {
        let exponent = libm::log10(number).floor() as i32 - 1;
        // A negative power of ten is not exact, so it is never multiplied by.
        let [up, down] = [(-exponent).max(0), exponent.max(0)].map(|power| 10f64.powi(power));
        (number * up / down).round() * down / up
    };
    let size = weight.weight.abs();
    let multiple = size / literal.size();
    let is_close = |round: &f64| (round * literal.size() - size).abs() <= weight.doubt;
    // A weight that is round itself is a round multiple of many numbers.
    let is_telling = weight.doubt <= PRECISE * size && (two_digits(size) - size).abs() > weight.doubt;
    if literal.significant_digits < 3 || !is_telling || !MULTIPLES.contains(&multiple) {
        return Some(1.0).filter(|same| !literal.is_whole && is_close(same));
    }
    [two_digits(multiple), two_digits(multiple.recip()).recip()].into_iter().find(is_close)
}

/// Finds the weights that are left as round multiples of the others' numbers, or of numbers that stand with those.
fn find_multiples(wanted: &[Wanted], all: &[Literal], finding: &mut Finding) {
    const MOST_NUMBERS: usize = 2000;
    let stand_together =
        |a: &Literal, b: &Literal| a.role == b.role && a.line.abs_diff(b.line) <= wanted.len() + MOST_LINES_APART;
    let precise = all.iter().filter(|literal| literal.significant_digits >= 3).take(MOST_NUMBERS);
    let precise: Vec<&Literal> = precise.collect();
    for (place, weight) in wanted.iter().enumerate() {
        if finding.has(place) {
            continue;
        }
        let shared = |(owner, own): (usize, &Vec<Literal>)| {
            Some((owner, round_multiple(weight, own.first()?)?.copysign(weight.weight / wanted[owner].weight)))
        };
        finding.shares[place] = finding.literals.iter().enumerate().find_map(shared);
        let has_company = |literal: &Literal| {
            let is_another_weight = |other: &Literal| {
                (0..wanted.len()).any(|own| own != place && round_multiple(&wanted[own], other).is_some())
            };
            let others =
                precise.iter().copied().filter(|other| other.size() != literal.size() && is_another_weight(other));
            let is_beside = |other: &Literal| stand_together(literal, other);
            finding.literals.iter().flatten().any(is_beside) || others.into_iter().any(is_beside)
        };
        let free = precise.iter().copied().filter(|literal| !finding.is_taken(literal));
        let found: Vec<Literal> =
            free.filter(|literal| round_multiple(weight, literal).is_some() && has_company(literal)).cloned().collect();
        if let Some(first) = found.first().filter(|first| found.iter().all(|other| other.size() == first.size()))
            && finding.shares[place].is_none()
        {
            finding.multiples[place] = round_multiple(weight, first).unwrap_or(1.0);
            finding.literals[place] = found;
        }
    }
}
