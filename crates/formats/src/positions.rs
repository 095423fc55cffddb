//! Files of positions and of pieces.

use std::path::Path;

use linesmith_sim::{Board, Piece, Size};

use crate::error::Error;
use crate::text::read_text;

/// Reads a file with a row a line, top first.
pub fn read_position(path: &Path, size: Size) -> Result<Board, Error> {
    Ok(Board::parse(&read_text(path)?, size)?)
}

/// Reads a file of piece letters.
pub fn read_sequence(path: &Path) -> Result<Vec<Piece>, Error> {
    Ok(Piece::parse_sequence(&read_text(path)?)?)
}
