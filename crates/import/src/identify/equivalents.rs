//! The other sums that give the same scores.
//!
//! Features can be exact sums of others: within a turn, `holes` is `aggregate_height` plus W times `rows_cleared` and a
//! constant. A fit finds one of many equal sums, and the bot's source has another.

use std::collections::BTreeSet;

use super::algebra::{DEPENDENT, Span, dot, norm};
use super::library::Library;
use super::regression::{Centred, Sum};

/// The most sums that are looked at, and the most that are kept.
const MOST_VISITED: usize = 600;
const MOST_KEPT: usize = 150;

/// Features that are multiples of one another throughout the log.
pub(super) struct Class {
    /// The first member, in an orthonormal basis of the fit's span.
    vector: Vec<f64>,
    /// Each entry, and what multiple of the first member it is.
    pub(super) members: Vec<(usize, f64)>,
}

/// Some classes, each with the weight of its first member.
pub(super) type Form = Vec<(usize, f64)>;

pub(super) struct Equivalents {
    pub(super) classes: Vec<Class>,
    /// Sums from which nothing can be left out, the shortest and likeliest first.
    pub(super) forms: Vec<Form>,
    /// The size of the fit's error, in the same basis.
    noise: f64,
}

impl Equivalents {
    /// `tolerance` is how far off a score may be.
    pub(super) fn of(sum: &Sum, data: &Centred, tolerance: f64, library: &Library) -> Self {
        let span = Span::of(sum.iter().map(|&(entry, _)| &data.columns[entry]));
        let mut classes: Vec<Class> = Vec::new();
        for (entry, column) in data.columns.iter().enumerate() {
            let (vector, rest) = span.project(column);
            if norm(&rest) >= DEPENDENT * norm(column) {
                continue;
            }
            let multiple_of = |class: &Class| Some(Span::of([&class.vector]).coordinates(&vector)?[0]);
            match classes.iter_mut().find_map(|class| Some((multiple_of(class)?, class))) {
                Some((multiple, class)) => class.members.push((entry, multiple)),
                None => classes.push(Class { vector, members: vec![(entry, 1.0)] }),
            }
        }
        let (scores, rest) = span.project(&data.scores);
        let noise = norm(&rest).max(1e-7 * norm(&scores)).min(tolerance * (rest.len() as f64).sqrt());
        let mut own = Self { classes, forms: Vec::new(), noise };
        let class_of =
            |entry: usize| own.classes.iter().position(|class| class.members.iter().any(|one| one.0 == entry));
        let first = sum.iter().filter_map(|&(entry, _)| class_of(entry)).collect();
        own.forms = own.explore(first, &scores, library);
        own
    }

    /// Swaps one class for another for as long as that leads to new sums.
    fn explore(&self, first: Vec<usize>, scores: &[f64], library: &Library) -> Vec<Form> {
        let key = |mut classes: Vec<usize>| {
            classes.sort_unstable();
            let rank = |&class: &usize| self.classes[class].members.iter().map(|one| library.rank(one.0)).min();
            (classes.len(), classes.iter().filter_map(rank).sum::<usize>(), classes)
        };
        let mut waiting = BTreeSet::from([key(first)]);
        let mut visited = BTreeSet::new();
        while let Some(present) = waiting.pop_first().filter(|_| visited.len() < MOST_VISITED) {
            let form = self.fitted(&present.2, scores);
            visited.insert(present);
            for (class, parts) in self.additions(&form) {
                for (&(_, weight), part) in form.iter().zip(&parts).filter(|(_, part)| **part != 0.0) {
                    let swapped = self.with(&form, class, &parts, weight / part);
                    let next = key(swapped.into_iter().map(|(class, _)| class).collect());
                    if !visited.contains(&next) {
                        waiting.insert(next);
                    }
                }
            }
        }
        visited.into_iter().take(MOST_KEPT).map(|(.., classes)| self.fitted(&classes, scores)).collect()
    }

    fn span(&self, classes: impl IntoIterator<Item = usize>) -> Span {
        Span::of(classes.into_iter().map(|class| &self.classes[class].vector))
    }

    fn fitted(&self, classes: &[usize], scores: &[f64]) -> Form {
        classes.iter().copied().zip(self.span(classes.iter().copied()).solve(scores).0).collect()
    }

    /// Each other class that is a sum of those of `form`, with its multiple of each.
    pub(super) fn additions(&self, form: &Form) -> Vec<(usize, Vec<f64>)> {
        let span = self.span(form.iter().map(|&(class, _)| class));
        let addition = |(index, class): (usize, &Class)| {
            let mut parts = span.coordinates(&class.vector).filter(|_| form.iter().all(|own| own.0 != index))?;
            for (part, &(own, _)) in parts.iter_mut().zip(form) {
                if part.abs() * norm(&self.classes[own].vector) < 10.0 * DEPENDENT * norm(&class.vector) {
                    *part = 0.0;
                }
            }
            Some((index, parts))
        };
        self.classes.iter().enumerate().filter_map(addition).collect()
    }

    /// The same sum with `weight` on `class`, which is `parts` of the others. Any that is left no weight goes.
    pub(super) fn with(&self, form: &Form, class: usize, parts: &[f64], weight: f64) -> Form {
        let lessened = form.iter().zip(parts).map(|(&(own, before), part)| (own, before - weight * part));
        lessened.filter(|&(own, left)| left.abs() > self.doubt(own)).chain([(class, weight)]).collect()
    }

    /// How far off the weight of a class's first member may be.
    pub(super) fn doubt(&self, class: usize) -> f64 {
        let vector = &self.classes[class].vector;
        4.0 * self.noise / dot(vector, vector).sqrt()
    }
}
