//! The rules near the top of the board: its height, where a piece appears, how it gets to its drop, and what loses.
//!
//! They are those under which the log is likeliest. A rule that is too harsh would have ended games that went on, and
//! one that is too mild does not explain why they ended. Each departure from the papers' rules must earn its place.

use linesmith_play::Monitor;
use linesmith_sim::{Moves, Overflow, Pivot, Reach, RuleSettings, Rules, Size};
use rayon::prelude::*;

use super::evidence::{Game, Loss, Move};
use super::table::spread_out;
use crate::error::{Error, go_on};
use crate::log::Log;

/// The most rows of a grid that are no part of its board.
const MOST_HIDDEN_ROWS: u32 = 4;
const SPAWN_ROWS: [i32; 7] = [0, 1, 2, -1, 3, -2, 4];
const SPAWN_COLUMNS: [f64; 8] = [0.0, 0.5, -0.5, 1.0, -1.0, 1.5, 2.0, -2.0];
const FALLS: [f64; 7] = [0.0, 0.125, 0.25, 0.34, 0.5, 1.0, 2.0];
/// Moves are weighed in groups, from the highest stacks down. Each is this many times as large as the one before,
/// and this many of its moves stand for it.
const GROWTH: usize = 4;
const MOVES_OF_A_GROUP: usize = 500;
const LEAST_SLIP: f64 = 0.004;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Approach {
    Unhindered,
    BlockOut,
    Steered,
    Tried,
    Keys,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Guess {
    height: u32,
    approach: Approach,
    clears_first: bool,
    avoids_fatal: bool,
    spawn_row: i32,
    spawn_column: f64,
    spawn_flipped: bool,
    pivot: Pivot,
    fall: f64,
}

impl Guess {
    fn plain(height: u32, approach: Approach) -> Self {
        Self {
            height,
            approach,
            clears_first: false,
            avoids_fatal: true,
            spawn_row: 0,
            spawn_column: 0.0,
            spawn_flipped: false,
            pivot: Pivot::Corner,
            fall: 0.0,
        }
    }

    fn game(self, width: usize) -> Game {
        let size = Size::new(width, self.height).expect("heights are within the limits");
        let overflow = if self.clears_first { Overflow::ClearFirst } else { Overflow::Fatal };
        let rules =
            RuleSettings::default().overflow(overflow).spawn_row(self.spawn_row).spawn_column(self.spawn_column);
        let rules = rules.spawn_flipped(self.spawn_flipped);
        let rules = match self.approach {
            Approach::Unhindered => rules,
            // Moves by keys lose at the spawn too, and are weighed as if that were all.
            Approach::BlockOut | Approach::Keys => rules.block_out(true),
            Approach::Steered => rules.reach(Reach::Steered).pivot(self.pivot).fall(self.fall),
            Approach::Tried => rules.reach(Reach::Tried).pivot(self.pivot).fall(self.fall),
        };
        Game { rules: rules.apply(&Rules::reference(size)).expect("all are in range"), avoids_fatal: self.avoids_fatal }
    }

    /// How much likelier it must make the log, as a logarithm. With no lost game to go by, a blocked spawn is assumed
    /// to lose, as it does in most games.
    fn cost(self, log: &Log) -> f64 {
        let has_losses = !log.games.lost.is_empty();
        let of_the_approach = match self.approach {
            Approach::Unhindered => f64::from(!has_losses),
            Approach::BlockOut | Approach::Keys => f64::from(has_losses),
            Approach::Steered | Approach::Tried => 2.5,
        };
        let departures = [
            (self.height != log.size.height(), 1.0),
            (self.clears_first, 1.0),
            (!self.avoids_fatal, 0.5),
            (self.spawn_row != 0, 1.5),
            (self.spawn_column != 0.0, 1.5),
            (self.spawn_flipped, 0.7),
            (self.fall != 0.0, 2.0),
        ];
        of_the_approach + departures.iter().map(|&(departs, cost)| f64::from(departs) * cost).sum::<f64>()
    }

    /// The guesses that differ in one group of rules that go together.
    fn neighbours(self, group: usize) -> Vec<Self> {
        let has_a_spawn = !matches!(self.approach, Approach::Unhindered | Approach::Keys);
        let is_steered = matches!(self.approach, Approach::Steered | Approach::Tried);
        let (falls, pivots) = if is_steered { (&FALLS[..], Pivot::ALL) } else { (&FALLS[..1], &Pivot::ALL[..1]) };
        let in_a_row = |spawn_row| falls.iter().map(move |&fall| Self { spawn_row, fall, ..self });
        let turnings = || pivots.iter().flat_map(|&pivot| [(pivot, false), (pivot, true)]);
        let in_a_column = |spawn_column| {
            turnings().map(move |(pivot, spawn_flipped)| Self { spawn_column, pivot, spawn_flipped, ..self })
        };
        match group {
            0 if has_a_spawn => SPAWN_ROWS.into_iter().flat_map(in_a_row).collect(),
            1 if has_a_spawn => SPAWN_COLUMNS.into_iter().flat_map(in_a_column).collect(),
            2 => [(false, true), (false, false), (true, true), (true, false)]
                .map(|(clears_first, avoids_fatal)| Self { clears_first, avoids_fatal, ..self })
                .to_vec(),
            _ => Vec::new(),
        }
    }
}

/// The game that explains the log best, and its rules as they are played.
pub(super) fn likeliest(
    log: &Log,
    all: &[Move],
    losses: &[Loss],
    tucks: bool,
    monitor: &Monitor,
) -> Result<(Game, RuleSettings), Error> {
    let width = log.size.width();
    let plain = Game { rules: Rules::reference(log.size), avoids_fatal: true };
    let mut by_height: Vec<&Move> = all.iter().collect();
    by_height.sort_by_key(|logged| std::cmp::Reverse(logged.board.max_height()));
    let moves = sample(log, &by_height, &plain);
    let of_a_loss = log.games.lost.len() as f64 / losses.len().max(1) as f64;
    let lowest = &by_height[all.len() / 2..];
    let slip = lowest.iter().filter(|logged| !plain.agrees(logged)).count() as f64 / lowest.len().max(1) as f64;
    let slip = slip.clamp(LEAST_SLIP, 0.3);
    let merit =
        |guess: Guess| (guess.game(width).likelihood(&moves, (losses, of_a_loss), slip) - guess.cost(log), guess);
    let better = |best: (f64, Guess), next: (f64, Guess)| if next.0 > best.0 { next } else { best };

    let approaches: &[Approach] = match tucks {
        true => &[Approach::Keys],
        false => &[Approach::Unhindered, Approach::BlockOut, Approach::Steered, Approach::Tried],
    };
    let improved = |start: Guess| {
        let mut best = merit(start);
        for group in [2, 1, 0, 1, 2, 0] {
            go_on(monitor)?;
            best = best.1.neighbours(group).into_iter().map(merit).fold(best, better);
        }
        Ok(best)
    };
    let at_a_height = |height| approaches.iter().map(move |&approach| Guess::plain(height, approach));
    let starts: Vec<Guess> = heights(log).into_iter().flat_map(at_a_height).collect();
    let found = starts.into_par_iter().map(improved).collect::<Result<Vec<_>, Error>>()?;
    let (_, guess) = found.into_iter().reduce(better).expect("the grid's own height is among them");
    let game = guess.game(width);
    let settings = RuleSettings::from(&game.rules);
    Ok((game, if tucks { settings.moves(Moves::Keys) } else { settings }))
}

/// Some of the moves, each with the number of the log's that it stands for. Those that the plain rules do not explain
/// are few, and tell most, so they are a group of their own.
fn sample<'a>(log: &Log, by_height: &[&'a Move], plain: &Game) -> Vec<(&'a Move, f64)> {
    let (usual, odd): (Vec<&Move>, Vec<&Move>) = by_height.iter().partition(|logged| plain.agrees(logged));
    let mut groups = vec![&odd[..]];
    let (mut rest, mut size) = (&usual[..], MOVES_OF_A_GROUP);
    while !rest.is_empty() {
        groups.extend(rest.split_off(..size.min(rest.len())));
        size *= GROWTH;
    }
    let of_a_checked_move = (log.turns.len() as f64 / by_height.len() as f64).max(1.0);
    let sampled = |group: &[&'a Move]| {
        let weight = of_a_checked_move * (group.len() as f64 / MOVES_OF_A_GROUP as f64).max(1.0);
        spread_out(group, MOVES_OF_A_GROUP).map(|&logged| (logged, weight)).collect::<Vec<_>>()
    };
    groups.into_iter().flat_map(sampled).collect()
}

/// The heights that the board may have, the grid's first.
fn heights(log: &Log) -> Vec<u32> {
    let rows = log.size.height();
    if log.games.lost.is_empty() {
        return vec![if log.layout.rows > Some(Size::MAX_HEIGHT) { Size::STANDARD.height() } else { rows }];
    }
    let goes_on = log.turns.iter().filter(|turn| turn.goes_on());
    let highest = goes_on.map(|turn| turn.board.max_height()).max().unwrap_or(0);
    let is_likely = |&height: &u32| height + MOST_HIDDEN_ROWS >= rows || height <= highest + MOST_HIDDEN_ROWS;
    (highest.clamp(4, rows)..=rows).rev().filter(is_likely).collect()
}
