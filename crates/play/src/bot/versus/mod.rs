//! A player in the Guideline's game: a beam that keeps the move's terms apart from the board's, and merges equal
//! states.

mod beam;
mod layer;
mod one_piece;
mod sight;

pub(super) use beam::VersusBeam;
pub(super) use one_piece::OnePiece;
pub(super) use sight::Sight;
