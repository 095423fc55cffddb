//! A player, asked about one position at a time.

use linesmith_lab::{Advice, Adviser, SoFar, Taps, Turn};
use linesmith_sim::{Board, Move, Piece};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::errors::{bad_value, exception};
use crate::listing::{Listing, PlainMove, as_move};

/// The level, the lines so far and the console's counter for DAS, as far as the caller gives them.
type Progress = (Option<u32>, Option<u32>, Option<u32>);

/// A move with its spin, and in versus its keys, and with DAS the charge that it leaves.
type Chosen = (PlainMove, String, Option<Vec<String>>, Option<u8>);

#[pyclass(frozen, module = "linesmith._native")]
pub struct Player(pub Adviser);

#[pymethods]
impl Player {
    #[staticmethod]
    fn decode(text: &str) -> PyResult<Self> {
        linesmith_play::Player::from_own_text(text).map(Self::of).map_err(exception)
    }

    fn encode(&self) -> String {
        self.0.player().to_least_text()
    }

    fn facts(&self) -> String {
        self.0.facts().to_string()
    }

    /// `pieces` are the one to play and then the previews. A column has a bit for each row,
    /// from the floor. `hold` is the held piece and whether hold may be used, and `fight` the combo, the difficult
    /// clears in a row, the garbage that waits and that on the board.
    fn best_move(
        &self,
        python: Python,
        columns: Vec<u32>,
        pieces: &str,
        hold: (String, bool),
        fight: (u32, u32, u32, u32),
        progress: Progress,
    ) -> PyResult<Option<Chosen>> {
        let turn = Turn {
            board: self.board(&columns)?,
            pieces: pieces.chars().map(piece).collect::<PyResult<_>>()?,
            held: hold.0.chars().next().map(piece).transpose()?,
            may_hold: hold.1,
            fight: fight.into(),
            so_far: so_far(progress),
        };
        let advice = python.detach(|| self.0.best_move(&turn)).map_err(exception)?;
        Ok(advice.map(|Advice { chosen, keys, charge }| {
            (as_move(chosen.placement, chosen.hold), chosen.spin.to_string(), keys, charge)
        }))
    }

    /// Every placement of the piece that does not lose, and for each its score and then its terms' values.
    fn placements<'py>(
        &self,
        python: Python<'py>,
        columns: Vec<u32>,
        letter: char,
        progress: Progress,
    ) -> PyResult<(Listing, Bound<'py, PyArray1<f64>>)> {
        let (board, piece) = (self.board(&columns)?, piece(letter)?);
        let all = self.0.placements(&board, piece, so_far(progress)).map_err(exception)?;
        let listing = Listing {
            rules: self.0.player().rules().clone(),
            board: Box::new(board),
            moves: all.iter().map(|one| Move::new(one.placement).spinning(one.spin)).collect(),
            queue: piece.letter().into(),
            held: None,
            actions: (0..all.len()).collect(),
        };
        let numbers = all.iter().flat_map(|one| [&one.score].into_iter().chain(&one.values).copied());
        Ok((listing, PyArray1::from_iter(python, numbers)))
    }

    /// The frame and the keys of each tap that locks a shape at its place, unless there is not the time.
    fn taps(&self, columns: Vec<u32>, place: (String, usize, u32), progress: Progress) -> PyResult<Option<Taps>> {
        self.0.taps(&self.board(&columns)?, (&place.0, place.1, place.2), so_far(progress)).map_err(exception)
    }

    /// Those that it makes before it can act on the preview.
    fn first_taps(&self, columns: Vec<u32>, letter: char, progress: Progress) -> PyResult<Taps> {
        self.0.first_taps(&self.board(&columns)?, piece(letter)?, so_far(progress)).map_err(exception)
    }
}

impl Player {
    pub fn of(player: linesmith_play::Player) -> Self {
        Self(Adviser::new(player))
    }

    fn board(&self, columns: &[u32]) -> PyResult<Board> {
        self.0.board(columns).map_err(exception)
    }
}

fn so_far((level, lines, charge): Progress) -> SoFar {
    SoFar { level, lines, charge }
}

fn piece(letter: char) -> PyResult<Piece> {
    Piece::from_letter(letter).ok_or_else(|| bad_value(format!("{letter:?} is not a piece; use I, O, T, Z, S, J or L")))
}
