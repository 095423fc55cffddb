//! Many games as arrays. Python makes each array, and these methods fill it in without the GIL.

use std::sync::{Arc, Mutex};

use linesmith_features::Weights;
use linesmith_lab::lock;
use linesmith_play::Turns;
use linesmith_sim::{Piece, Purpose, Rules, StreamKey};
use numpy::{Element, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use serde_json::json;

use crate::listing::{Listing, after, write_cells};

/// In place of a piece's number, where there is none.
const NO_PIECE: i64 = Piece::ALL.len() as i64;

/// Has `write` fill in each game's part of an array whose first axis is the games.
fn fill<T: Element + Send>(
    python: Python,
    mut array: PyReadwriteArrayDyn<T>,
    games: usize,
    write: impl Fn(usize, &mut [T]) + Send,
) -> PyResult<()> {
    let all = array.as_slice_mut()?;
    let each = all.len() / games;
    python.detach(move || all.chunks_exact_mut(each).enumerate().for_each(|(game, part)| write(game, part)));
    Ok(())
}

/// The turns of some games, which never change.
#[pyclass(frozen, module = "linesmith._native")]
pub struct Batch {
    turns: Arc<Turns>,
    /// For a policy, the table of the terms' values.
    values: Vec<f32>,
}

impl Batch {
    pub fn with_values(turns: Turns, values: Vec<f32>) -> Self {
        Self { turns: turns.into(), values }
    }

    fn cells(&self) -> usize {
        self.turns.rules().size().width() * self.turns.rules().size().height() as usize
    }
}

#[pymethods]
impl Batch {
    fn __len__(&self) -> usize {
        self.turns.positions().len()
    }

    fn write_values(&self, mut values: PyReadwriteArrayDyn<f32>) -> PyResult<()> {
        values.as_slice_mut()?.copy_from_slice(&self.values);
        Ok(())
    }

    fn write_legal(&self, python: Python, legal: PyReadwriteArrayDyn<bool>) -> PyResult<()> {
        fill(python, legal, self.__len__(), |game, legal| {
            legal.iter_mut().zip(self.turns.moves(game)).for_each(|(legal, one)| *legal = one.is_some());
        })
    }

    fn write_lines(&self, python: Python, lines: PyReadwriteArrayDyn<i64>) -> PyResult<()> {
        fill(python, lines, self.__len__(), |game, lines| {
            let board = self.turns.positions()[game].board();
            for (lines, one) in lines.iter_mut().zip(self.turns.moves(game)) {
                *lines = one.map_or(0, |one| after(board, one, self.turns.rules()).1.into());
            }
        })
    }

    fn write_boards(&self, python: Python, boards: PyReadwriteArrayDyn<u8>) -> PyResult<()> {
        let size = self.turns.rules().size();
        fill(python, boards, self.__len__(), |game, cells| {
            write_cells(self.turns.positions()[game].board(), size, cells)
        })
    }

    fn write_afterstates(&self, python: Python, boards: PyReadwriteArrayDyn<u8>) -> PyResult<()> {
        let rules = self.turns.rules();
        fill(python, boards, self.__len__(), |game, boards| {
            let board = self.turns.positions()[game].board();
            for (cells, one) in boards.chunks_exact_mut(self.cells()).zip(self.turns.moves(game)) {
                one.inspect(|&one| write_cells(&after(board, one, rules).0, rules.size(), cells));
            }
        })
    }

    /// For each game the held piece, the one to play, and then the previews.
    fn write_pieces(&self, python: Python, pieces: PyReadwriteArrayDyn<i64>) -> PyResult<()> {
        fill(python, pieces, self.__len__(), |game, numbers| {
            let position = &self.turns.positions()[game];
            let mut pieces = [position.supply().held(), position.current()]
                .into_iter()
                .chain(position.supply().previews().map(Some));
            numbers.fill_with(|| pieces.next().flatten().map_or(NO_PIECE, |piece| piece as i64));
        })
    }

    /// One game's legal moves.
    fn listing(&self, game: usize) -> Listing {
        let position = &self.turns.positions()[game];
        let legal = self.turns.moves(game).iter().enumerate().filter_map(|(action, one)| Some((action, (*one)?)));
        let (actions, moves) = legal.unzip();
        Listing {
            rules: self.turns.rules().clone(),
            board: Box::new(*position.board()),
            moves,
            queue: position.current().into_iter().chain(position.supply().previews()).map(Piece::letter).collect(),
            held: position.supply().held().map(Piece::letter),
            actions,
        }
    }

    /// The first game that has a legal action, and is not given one.
    fn first_illegal(&self, actions: PyReadonlyArray1<i64>) -> PyResult<Option<usize>> {
        let is_illegal = |(game, &action): (usize, &i64)| {
            self.turns.move_of(game, as_action(action)).is_none() && self.turns.has_a_move(game)
        };
        Ok(actions.as_slice()?.iter().enumerate().position(is_illegal))
    }
}

/// A negative number is no legal action either.
fn as_action(number: i64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

/// What all the turns of a player's games have in common, as JSON.
pub fn layout(terms: &Weights, rules: &Rules) -> String {
    json!({
        "features": terms.terms().map(ToString::to_string).collect::<Vec<_>>(),
        "actions": Turns::actions_under(rules),
        "height": rules.size().height(),
        "width": rules.size().width(),
        "preview": rules.preview(),
        "hold": rules.hold(),
    })
    .to_string()
}

#[pyclass(frozen, module = "linesmith._native")]
pub struct Games(Mutex<Box<linesmith_play::Games>>);

impl Games {
    pub fn of(games: linesmith_play::Games) -> Self {
        Self(Mutex::new(games.into()))
    }

    /// The lock is taken without the GIL, as whoever has it may be waiting for that.
    fn with<T: Send>(&self, python: Python, work: impl FnOnce(&mut linesmith_play::Games) -> T + Send) -> T {
        python.detach(|| work(&mut lock(&self.0)))
    }
}

#[pymethods]
impl Games {
    fn layout(&self, python: Python) -> String {
        self.with(python, |games| layout(games.player().weights(), games.player().rules()))
    }

    fn copy(&self, python: Python) -> Self {
        Self::of(self.with(python, |games| games.clone()))
    }

    fn pieces(&self, python: Python) -> u64 {
        self.with(python, |games| games.pieces())
    }

    /// How they stand. While it is kept, the next step has to copy them.
    fn batch(&self, python: Python) -> Batch {
        Batch { turns: self.with(python, |games| games.turns().clone()), values: Vec::new() }
    }

    fn write_values(&self, python: Python, mut values: PyReadwriteArrayDyn<f32>) -> PyResult<()> {
        let table = values.as_slice_mut()?;
        self.with(python, |games| games.tabulate(table));
        Ok(())
    }

    /// An action that is not legal loses its game. `results` gets five rows with a number for each game: the lines,
    /// the reward, whether it is lost, whether it is over, and its score.
    fn step(
        &self,
        python: Python,
        actions: PyReadonlyArray1<i64>,
        mut results: PyReadwriteArrayDyn<i64>,
    ) -> PyResult<()> {
        let actions: Vec<usize> = actions.as_slice()?.iter().copied().map(as_action).collect();
        let results = results.as_slice_mut()?;
        self.with(python, |games| {
            for (index, step) in games.step(&actions).into_iter().enumerate() {
                let score = games.games()[index].score() as i64;
                let column = [step.lines.into(), step.reward.into(), step.is_lost.into(), step.is_over.into(), score];
                (0..).zip(column).for_each(|(row, number)| results[row * actions.len() + index] = number);
            }
        });
        Ok(())
    }

    /// Starts a new game in each place that is marked.
    fn restart(&self, python: Python, marks: PyReadonlyArray1<bool>) -> PyResult<()> {
        let marks = marks.as_slice()?;
        let places: Vec<usize> = (0..marks.len()).filter(|&place| marks[place]).collect();
        self.with(python, |games| games.restart(&places));
        Ok(())
    }

    fn reset(&self, python: Python, seed: u64) {
        self.with(python, |games| games.reset(StreamKey::new(seed, Purpose::Evaluation)));
    }
}
