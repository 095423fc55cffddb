//! The host's game, as far as its messages and the bot's own moves tell it.

use std::collections::VecDeque;

use linesmith_play::{Game, Situation};
use linesmith_sim::keys::Falling;
use linesmith_sim::{Board, Chain, Move, Piece, Position, Rules, Setup, Size, StreamKey, Waiting};
use serde_json::{Value, json};

use super::messages::{Cell, Letter, State};

#[derive(Default)]
pub struct HostGame {
    board: Board,
    /// Unless the host has not shown it.
    current: Option<Piece>,
    held: Option<Piece>,
    queue: VecDeque<Piece>,
    chain: Chain,
    waiting: Waiting,
    placed: u64,
}

impl HostGame {
    /// A new game. The host does not name its first piece, which is the one that the first bag lacks.
    pub fn before(queue: &[Letter]) -> Self {
        let queue: VecDeque<Piece> = queue.iter().map(|letter| letter.0).collect();
        let mut lacking = Piece::ALL.to_vec();
        lacking.retain(|piece| !queue.iter().take(Piece::ALL.len() - 1).any(|other| other == piece));
        Self { current: lacking.pop().filter(|_| lacking.is_empty()), queue, ..Self::default() }
    }

    pub fn add_pieces(&mut self, pieces: &[Letter]) {
        self.queue.extend(pieces.iter().map(|letter| letter.0));
        if self.placed > 0 && self.current.is_none() {
            self.current = self.queue.pop_front();
        }
    }

    /// Whether the player has fewer pieces to look at than it may.
    pub fn is_short_of_pieces(&self, rules: &Rules) -> bool {
        self.queue.len() < rules.preview() as usize || self.current.is_none()
    }

    /// Takes the host's word for everything. A search sees only the rows that the highest board has.
    pub fn set(&mut self, state: &State, rules: &Rules) -> Result<(), String> {
        let width = rules.size().width();
        let mut columns = [0; Size::MAX_WIDTH];
        for (y, row) in (0..Size::MAX_HEIGHT).zip(&state.board) {
            if row.len() != width {
                return Err(format!("its board has a row of {} cells, and the room's has {width}", row.len()));
            }
            columns.iter_mut().zip(row).for_each(|(column, cell)| *column |= u32::from(cell.is_some()) << y);
        }
        let board = Board::from_columns(columns);
        if board.full_rows(rules.size()) != 0 {
            return Err("its board has a full row".into());
        }
        let garbage = state.board.iter().take_while(|row| row.iter().flatten().any(Cell::is_garbage)).count();
        let count = |counter: i32| u32::try_from(counter).map_or(0, |counter| counter + 1);
        let chain = Chain::new(count(state.combo), false).with_difficult_clears(count(state.b2b), rules);
        (self.board, self.chain) = (board, chain.with_garbage_rows(garbage as u32));
        (self.current, self.held) = (Some(state.current.0), state.hold.map(|letter| letter.0));
        self.queue = state.queue.iter().map(|letter| letter.0).collect();
        self.waiting.replace(&state.garbage);
        Ok(())
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn current(&self) -> Option<Piece> {
        self.current
    }

    pub fn spawn(&self, piece: Piece, rules: &Rules) -> Option<Falling> {
        Falling::spawn_after(self.chain, piece, &self.board, rules)
    }

    fn setup(&self) -> Setup {
        let mut setup = Setup::new(self.board);
        setup.chain = self.chain;
        setup
    }

    /// The game to search in. The host's queue is longer than a player may see.
    pub fn for_a_search(&self, rules: &Rules, key: StreamKey) -> Option<Game> {
        let mut setup = self.setup();
        setup.pieces =
            [self.current?].into_iter().chain(self.queue.iter().copied().take(rules.preview() as usize)).collect();
        setup.held = self.held;
        let mut situation = Situation::new(setup);
        situation.garbage = self.waiting.rows();
        situation.game(rules, key).ok().flatten()
    }

    /// Makes a move while attacks have grown by `factor`, and says what it did. Another piece than the current one
    /// comes from hold.
    pub fn play(&mut self, chosen: Move, factor: f64, rules: &Rules, key: StreamKey) -> Value {
        let piece = chosen.placement.shape().piece();
        if self.current != Some(piece) && std::mem::replace(&mut self.held, self.current).is_none() {
            self.queue.pop_front();
        }
        self.current = self.queue.pop_front();
        self.placed += 1;
        let stream = &mut key.stream();
        let Ok(mut position) = Position::set_up(&self.setup().with_pieces(&[piece]), rules, stream) else {
            return Value::Null;
        };
        let outcome = position.advance_unchecked(Move::new(chosen.placement).spinning(chosen.spin), rules, stream);
        (self.board, self.chain) = (*position.board(), position.chain());
        let parts = rules.attack_parts(outcome.clear(), outcome.chain_before, factor);
        let [attack, sent] =
            [parts, self.waiting.cancel(parts, self.placed, rules)].map(|rows| rows.iter().sum::<u32>());
        let cells: Vec<_> = chosen.placement.cells().collect();
        json!({ "cells": cells, "spin": chosen.spin, "lines": outcome.lines, "attack": attack, "sent": sent })
    }
}
