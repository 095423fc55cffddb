//! A bot's scores beside the value of every feature of the library, ready for a regression.

use linesmith_play::{Monitor, PathValue};
use linesmith_sim::Board;

use super::library::Library;
use super::options::{Matched, Scored};
use crate::error::{Error, go_on};
use crate::log::Log;
use crate::log::moves::cleared;

/// The most turns and the most options that are fitted.
const MOST_TURNS: usize = 240;
const MOST_ROWS: usize = 8000;
/// Of those turns, at most this many are taken for a rare thing that they show: several full rows, or a high stack.
const MOST_RARE_TURNS: usize = 40;

/// Which options are fitted, and what their scores are taken to be of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Reading {
    /// Those of one piece.
    OnePiece,
    /// Those of two, with this value of a path.
    TwoPieces(PathValue),
    /// The same, where the first piece's full rows stay on the board.
    TwoPiecesUncleared,
}

/// A row for each option.
pub(super) struct Table {
    /// For each entry of the library, its value in each row.
    pub(super) columns: Vec<Vec<f64>>,
    pub(super) scores: Vec<f64>,
    /// Each row's turn, in rising order, and its option.
    pub(super) turns: Vec<usize>,
    pub(super) options: Vec<Scored>,
}

/// `count` of `items`, evenly spaced.
pub(super) fn spread_out<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    let count = count.min(items.len());
    (0..count).map(move |index| &items[index * items.len() / count])
}

impl Table {
    pub(super) fn new(
        log: &Log,
        matched: &[Matched],
        library: &Library,
        reading: Reading,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let is_wanted = |option: &&Scored| option.second.is_some() == (reading != Reading::OnePiece);
        let turns =
            chosen_turns(log, matched.iter().filter(|own| own.scored.iter().filter(is_wanted).count() > 1).collect());
        let mut measurer = library.measurer(log.size, reading != Reading::TwoPiecesUncleared)?;
        let columns = vec![Vec::new(); library.entries.len()];
        let mut table = Self { columns, scores: Vec::new(), turns: Vec::new(), options: Vec::new() };
        let of_the_move: Vec<bool> = library.entries.iter().map(|entry| entry.term.reads_the_move()).collect();
        for own in &turns {
            go_on(monitor)?;
            let board = &log.turns[own.turn].board;
            let wanted: Vec<Scored> = own.scored.iter().filter(is_wanted).copied().collect();
            let most = if reading == Reading::OnePiece { wanted.len() } else { MOST_ROWS / turns.len() };
            let options: Vec<Scored> = spread_out(&wanted, most.min(MOST_ROWS / 10)).copied().collect();
            let firsts: Vec<_> = options.iter().map(|option| option.first).collect();
            for (option, mut values) in options.iter().zip(measurer.term_values(board, &firsts)) {
                if let Some(second) = option.second {
                    let locked = board.with(option.first);
                    let between: Board =
                        if reading == Reading::TwoPiecesUncleared { locked } else { cleared(&locked, log.size) };
                    if between.max_height() > log.size.height() {
                        continue;
                    }
                    let second = between.drop_shape(second.shape(), second.column());
                    let last = measurer.term_values(&between, &[second]).swap_remove(0);
                    let carries = reading == Reading::TwoPieces(PathValue::Moves);
                    for ((value, last), &is_of_the_move) in values.iter_mut().zip(last).zip(&of_the_move) {
                        *value = last + if carries && is_of_the_move { *value } else { 0.0 };
                    }
                }
                table.columns.iter_mut().zip(values).for_each(|(column, value)| column.push(value));
                table.scores.push(option.score);
                table.turns.push(own.turn);
                table.options.push(*option);
            }
        }
        Ok(table)
    }
}

fn chosen_turns<'a>(log: &Log, all: Vec<&'a Matched>) -> Vec<&'a Matched> {
    if all.len() <= MOST_TURNS {
        return all;
    }
    let board = |own: &Matched| log.turns[own.turn].board;
    let most_rows = |own: &Matched| {
        own.scored.iter().map(|option| board(own).with(option.first).full_rows(log.size).count_ones()).max()
    };
    let mut chosen: Vec<&Matched> = spread_out(&all, MOST_TURNS - 2 * MOST_RARE_TURNS).copied().collect();
    let mut ranked = all;
    ranked.sort_by_cached_key(|own| board(own).max_height());
    chosen.extend(spread_out(&ranked[ranked.len() * 9 / 10..], MOST_RARE_TURNS));
    ranked.sort_by_cached_key(|own| most_rows(own));
    chosen.extend(ranked.iter().rev().take(MOST_RARE_TURNS));
    chosen.sort_by_key(|own| own.turn);
    chosen.dedup_by_key(|own| own.turn);
    chosen
}
