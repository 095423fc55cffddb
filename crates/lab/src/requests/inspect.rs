use linesmith_engine::{Afterstate, AfterstateRules, Vector, meter};
use linesmith_features::syntax::Kind;
use linesmith_features::{Counting, Feature, Part, Term};
use linesmith_sim::{Board, Piece, Placement, Rules};
use serde::Serialize;

use crate::lab::Lab;

/// A formula can have hundreds of parts, and a picture has room for few.
const MOST_PARTS: usize = 8;

/// Reads features on a board as it stands, with no move made.
pub struct Inspect<'a> {
    /// The board.
    pub board: Board,
    /// Its rules.
    pub rules: &'a Rules,
}

/// The places that a feature counts, each with what it has there.
#[derive(Debug, Default, Serialize)]
pub struct Counted {
    /// A column with a row, and a number.
    pub cells: Vec<((usize, u32), f32)>,
    /// A column and a number.
    pub columns: Vec<(usize, f32)>,
    /// A row and a number.
    pub rows: Vec<(u32, f32)>,
}

impl Inspect<'_> {
    /// The value of each term, but for one that only a move gives.
    pub fn values(&self, terms: &[Term], lab: &Lab) -> Vec<Option<f32>> {
        let factors = terms.iter().filter(|term| is_of_the_board(term)).flat_map(Term::factors);
        let mut numbers = self.measure(factors.map(Feature::before_the_move).collect(), lab).into_iter();
        let value =
            |term: &Term| is_of_the_board(term).then(|| numbers.by_ref().take(term.factors().count()).product());
        terms.iter().map(value).collect()
    }

    /// What a term counts. Where several of its parts count one place, their numbers are added.
    pub fn counted(&self, term: &Term, lab: &Lab) -> Counted {
        let mut counted = Counted::default();
        let mut factors: Vec<&Feature> = term.factors().filter(|_| is_of_the_board(term)).collect();
        factors.dedup();
        for part in factors.iter().flat_map(|factor| factor.parts(self.rules.size())).take(MOST_PARTS) {
            for (x, y, number) in self.counted_by(&part, lab) {
                match part.kind {
                    Kind::Cell => add(&mut counted.cells, (x, y), number),
                    Kind::Row => add(&mut counted.rows, y, number),
                    _ => add(&mut counted.columns, x, number),
                }
            }
        }
        counted
    }

    fn counted_by(&self, part: &Part, lab: &Lab) -> Vec<(usize, u32, f32)> {
        // A row at a time keeps each program small.
        let rows = part.elements.chunks(self.rules.size().width());
        let numbers: Vec<f32> =
            rows.flat_map(|row| self.measure(row.iter().map(|one| one.2.clone()).collect(), lab)).collect();
        let mut sorted = numbers.clone();
        sorted.sort_by(f32::total_cmp);
        let counts = |place: usize, number: f32| match part.counting {
            Counting::All => number != 0.0,
            // Where all are 0, none stands out.
            Counting::Least | Counting::Greatest if sorted[0] == 0.0 && sorted[sorted.len() - 1] == 0.0 => false,
            Counting::Least => number == sorted[0],
            Counting::Greatest => number == sorted[sorted.len() - 1],
            Counting::At(own) => place == own,
            Counting::Ranked(rank) => number == sorted[rank],
        };
        let all = part.elements.iter().zip(numbers).enumerate();
        all.filter(|&(place, (_, number))| counts(place, number))
            .map(|(_, (one, number))| (one.0, one.1, number))
            .collect()
    }

    /// The engine needs a move. These features do not see it, and above the board it covers nothing.
    fn measure(&self, features: Vec<Feature>, lab: &Lab) -> Vec<f32> {
        let terms: Vec<Term> = features.into_iter().map(Term::from).collect();
        let shape = Piece::O.shapes().next().expect("every piece has a shape");
        let placement = Placement::new(shape, 0, self.rules.size().height());
        let stage = self.rules.stage_after(0);
        let moves = [Afterstate { board: 0, placement, stage, versus_values: [0; _] }; Vector::LANES];
        let mut values = Vec::new();
        meter(&terms, self.rules, AfterstateRules::USUAL, lab.judge.backend()).measure(
            &[self.board],
            &[moves],
            &mut values,
        );
        values.iter().map(|lanes| lanes.0[0]).collect()
    }
}

fn is_of_the_board(term: &Term) -> bool {
    !term.reads_the_move() && term.factors().all(|factor| !factor.parsed().reads_a_versus_value())
}

fn add<P: PartialEq>(numbers: &mut Vec<(P, f32)>, place: P, number: f32) {
    match numbers.iter_mut().find(|(own, _)| *own == place) {
        Some((_, sum)) => *sum += number,
        None => numbers.push((place, number)),
    }
}
