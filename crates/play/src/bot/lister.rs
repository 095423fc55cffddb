//! Every legal move of many games, and its terms' values, for someone else to choose from.

use linesmith_engine::{Branch, Child, Expander, Tabulated, expander};
use linesmith_sim::{Board, Incoming, Move, Position};

use super::options::{Options, Scoring};
use super::versus::Sight;
use crate::Player;
use crate::turns::Turns;

/// It lists what the player's own search would start from.
pub(crate) enum Lister {
    /// Many games go to the move scorer together.
    Batched(Box<Options>),
    /// In a game with spins, one game's moves fill the vectors.
    WithSpins(Box<dyn Expander>),
}

impl Lister {
    pub(crate) fn new(player: &Player, backend: linesmith_engine::Backend) -> Self {
        match player.rules().has_spins() {
            true => Self::WithSpins(expander(player.weights(), player.rules(), player.search.fill_slots, backend)),
            false => Self::Batched(Box::new(Options::new(player))),
        }
    }

    /// Lists the moves of these games in `turns`.
    pub(super) fn list(&mut self, scoring: &mut Scoring, turns: &mut Turns, games: &[usize]) {
        let holds = &[false, true][..1 + usize::from(turns.rules().hold())];
        match self {
            Self::Batched(options) => {
                let positions: Vec<Position> = games.iter().map(|&game| turns.positions[game]).collect();
                options.find_all(scoring, &positions, None);
                for (index, &game) in games.iter().enumerate() {
                    for &hold in holds {
                        let moves = options.all(index, hold).iter();
                        turns.list(game, hold, moves.map(|scored| with_hold(Move::new(scored.placement), hold)));
                    }
                }
            }
            Self::WithSpins(expander) => {
                for (&game, &hold) in games.iter().flat_map(|game| holds.iter().map(move |hold| (game, hold))) {
                    let (_, children) = children(&mut **expander, turns, game, hold);
                    let as_move = |child: &Child| with_hold(Move::new(child.placement).spinning(child.spin), hold);
                    turns.list(game, hold, children.iter().map(as_move));
                }
            }
        }
    }

    /// Fills in the rows of the legal actions. `table` has a row of the terms' values for each action of each game.
    pub(super) fn tabulate(&mut self, scoring: &mut Scoring, turns: &Turns, table: &mut [f32]) {
        match self {
            Self::Batched(_) => tabulate_by_stage(scoring, turns, table),
            Self::WithSpins(expander) => {
                let (terms, holds) = (scoring.player.weights().terms().len(), 1 + usize::from(turns.rules().hold()));
                for (index, rows) in table.chunks_mut(turns.actions() / holds * terms).enumerate() {
                    let (game, hold) = (index / holds, index % holds == 1);
                    let (branch, children) = children(&mut **expander, turns, game, hold);
                    expander.set_stage(turns.positions[game].stage(turns.rules()));
                    let values = expander.term_values(&[*turns.positions[game].board()], &[branch], &children);
                    rows.iter_mut().zip(values.iter().flatten()).for_each(|(cell, &value)| *cell = value as f32);
                }
            }
        }
    }
}

fn with_hold(mut chosen: Move, hold: bool) -> Move {
    chosen.hold = hold;
    chosen
}

fn tabulate_by_stage(scoring: &mut Scoring, turns: &Turns, table: &mut [f32]) {
    let boards: Vec<Board> = turns.positions.iter().map(|position| *position.board()).collect();
    let stage = |game: usize| turns.positions[game].stage(turns.rules());
    let mut games: Vec<usize> = (0..boards.len()).collect();
    games.sort_by_key(|&game| (stage(game).level, stage(game).lines_left));
    let mut wanted = Vec::with_capacity(boards.len() * turns.actions());
    for games in games.chunk_by(|&first, &second| stage(first) == stage(second)) {
        wanted.clear();
        for &game in games {
            for (row, one) in (game * turns.actions()..).zip(turns.moves(game)) {
                if let Some(one) = one {
                    wanted.push(Tabulated { board: game as u32, placement: one.placement, row: row as u32 });
                }
            }
        }
        scoring.move_scorer.set_stage(stage(games[0]));
        scoring.move_scorer.tabulate(&boards, &wanted, table);
    }
}

/// The moves of a game's current piece or of its held one, and what they branch from.
fn children(expander: &mut dyn Expander, turns: &Turns, game: usize, hold: bool) -> (Branch, Vec<Child>) {
    let position = &turns.positions[game];
    let (current, held) = (position.current(), position.supply().held());
    let may_hold = position.may_hold() && current.is_some() && held != current;
    let (played, held) = if hold { (held.filter(|_| may_hold), current) } else { (current, held) };
    let slots = Sight::on_show(position).slots(0, held);
    let branch = Branch { board: 0, chain: position.chain(), garbage: Incoming::of(turns.incoming[game]), held, slots };
    let mut children = Vec::new();
    if let Some(piece) = played {
        expander.list(piece, &[*position.board()], &[branch], 0..1, &mut children);
    }
    (branch, children)
}
