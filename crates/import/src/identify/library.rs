//! Every feature that a bot is tested for: the catalogue, its variants and the user's own formulas, each on the board
//! with its full rows gone and with them still there.

use linesmith_engine::{AfterstateRules, Backend, WeightedSum, weighted_sum};
use linesmith_features::{Feature, Formulas, MAX_TERMS, Term, Weights};
use linesmith_settings::words::same;
use linesmith_sim::{Board, Placement, Rules, Size};

use super::variants::VARIANTS;
use crate::error::Error;

const UNCLEARED: &str = "uncleared_";

/// The features that bots most often have, which are preferred to their equals. A fit to choices has only these.
pub(super) const COMMON: [&str; 12] = [
    "rows_cleared",
    "holes",
    "aggregate_height",
    "bumpiness",
    "max_height",
    "landing_height",
    "eroded_cells",
    "row_transitions",
    "column_transitions",
    "cumulative_wells",
    "plain_well_depth",
    "hole_depth",
];

/// One feature of the library.
pub(super) struct Entry {
    pub(super) term: Term,
    /// If it reads the board with its full rows: the entry that is the same on the board without them.
    pub(super) cleared_twin: Option<usize>,
    /// Whether it reads only the board, and has a twin or is one.
    pub(super) is_of_the_board: bool,
}

pub(super) struct Library {
    /// The likelier first.
    pub(super) entries: Vec<Entry>,
    pub(super) formulas: Formulas,
}

/// What gives the value of each entry. It has several parts if there are more entries than a player may have terms.
pub(super) struct Measurer(Vec<Box<dyn WeightedSum>>);

impl Measurer {
    /// For each placement, the value of each entry.
    pub(super) fn term_values(&mut self, board: &Board, placements: &[Placement]) -> Vec<Vec<f64>> {
        let mut all = vec![Vec::new(); placements.len()];
        for part in &mut self.0 {
            all.iter_mut().zip(part.term_values(board, placements)).for_each(|(values, more)| values.extend(more));
        }
        all
    }
}

/// The features that a bot on a board of this size is tested for, without their twins on the uncleared board.
pub fn library(size: Size) -> Vec<Term> {
    let library = Library::new(size, &[]).expect("the variants are sound");
    library.entries.into_iter().filter(|entry| entry.cleared_twin.is_none()).map(|entry| entry.term).collect()
}

impl Library {
    pub(super) fn new(size: Size, own: &[(String, String)]) -> Result<Self, Error> {
        let variants = VARIANTS.iter().filter(|(name, _)| !own.iter().any(|(other, _)| same(name, other)));
        let variants = variants.map(|&(name, formula)| (name.to_owned(), formula.to_owned()));
        let mut definitions: Vec<(String, String)> = own.iter().cloned().chain(variants).collect();
        let is_of_a_plain_game =
            |feature: &Feature| !feature.parsed().reads_the_stage() && !feature.parsed().reads_a_versus_value();
        let catalogue = Feature::all(size).filter(is_of_a_plain_game).map(|feature| feature.to_string());
        let defined = || definitions.iter().map(|(name, _)| name.trim().to_owned());
        let names = defined().take(own.len()).chain(COMMON.map(String::from)).chain(catalogue).chain(defined());

        let formulas = Formulas::new(&definitions)?;
        let mut plain: Vec<Term> = Vec::new();
        for name in names {
            let term = formulas.term(&name)?;
            if !plain.contains(&term) {
                plain.push(term);
            }
        }
        let with_twins: Vec<usize> = (0..plain.len()).filter(|&index| !plain[index].reads_the_move()).collect();
        let twin_of = |index: usize| format!("{UNCLEARED}{}", plain[index]);
        definitions.extend(with_twins.iter().map(|&index| (twin_of(index), format!("uncleared({})", plain[index]))));

        let formulas = Formulas::new(&definitions)?;
        let mut entries = Vec::new();
        for term in &plain {
            entries.push(Entry { term: term.clone(), cleared_twin: None, is_of_the_board: !term.reads_the_move() });
        }
        for index in with_twins {
            let term = formulas.term(&twin_of(index))?;
            entries.push(Entry { term, cleared_twin: Some(index), is_of_the_board: true });
        }
        Ok(Self { entries, formulas })
    }

    /// Unless `clears_rows`, its boards may have full rows.
    pub(super) fn measurer(&self, size: Size, clears_rows: bool) -> Result<Measurer, Error> {
        let afterstates = AfterstateRules { clears_rows, avoids_fatal: false };
        let compiled = |entries: &[Entry]| {
            let weights = Weights::new(entries.iter().map(|entry| (entry.term.clone(), 1.0)))?;
            weights.check_board(size)?;
            Ok(weighted_sum(&weights, &Rules::reference(size), afterstates, Backend::default()))
        };
        Ok(Measurer(self.entries.chunks(MAX_TERMS).map(compiled).collect::<Result<_, Error>>()?))
    }

    pub(super) fn place_of(&self, name: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.term.to_string() == name)
    }

    /// An entry's place among its likes, whichever board it reads.
    pub(super) fn rank(&self, entry: usize) -> usize {
        self.entries[entry].cleared_twin.unwrap_or(entry)
    }

    /// Whether it reads the board with its full rows still there.
    pub(super) fn is_uncleared(&self, entry: usize) -> bool {
        self.entries[entry].cleared_twin.is_some()
    }
}
