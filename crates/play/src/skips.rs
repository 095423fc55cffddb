//! The drops that a player never tries, as when a bot's loop stops a column short.

use std::fmt;
use std::str::FromStr;

use linesmith_settings::words::quote;
use linesmith_sim::{Piece, Placement, Shape, Size};

/// Some shapes, each in some columns. Written `XXXX@6,X/X/X/X@9`, with the leftmost column from 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Skips([[u16; 4]; 7]);

fn place_of(shape: Shape) -> (usize, usize) {
    let piece = shape.piece();
    (piece as usize, piece.shapes().position(|own| own == shape).expect("it is a shape of its piece"))
}

fn every_shape() -> impl Iterator<Item = Shape> {
    Piece::ALL.into_iter().flat_map(Piece::shapes)
}

impl Skips {
    /// Adds the shape and the column of `drop`.
    pub fn add(&mut self, drop: Placement) {
        let (piece, turn) = place_of(drop.shape());
        self.0[piece][turn] |= 1 << drop.column();
    }

    /// Whether it has the shape and the column of `drop`.
    #[inline]
    pub fn has(&self, drop: Placement) -> bool {
        let (piece, turn) = place_of(drop.shape());
        self.0[piece][turn] >> drop.column() & 1 == 1
    }

    /// Whether nothing is skipped.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Each shape in each of its columns, on the floor.
    pub fn iter(&self) -> impl Iterator<Item = Placement> {
        let across = |shape: Shape| (0..=Size::MAX_WIDTH - shape.width()).map(move |x| Placement::new(shape, x, 0));
        every_shape().flat_map(across).filter(|&drop| self.has(drop))
    }
}

impl fmt::Display for Skips {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let drops: Vec<String> = self.iter().map(|drop| format!("{}@{}", drop.shape(), drop.column())).collect();
        f.pad(if self.is_empty() { "none".into() } else { drops.join(",") }.as_str())
    }
}

impl FromStr for Skips {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |entry: &str| {
            let (picture, column) = entry.split_once('@')?;
            let shape = every_shape().find(|shape| shape.to_string().eq_ignore_ascii_case(picture.trim()))?;
            let column = column.trim().parse().ok().filter(|&x| x <= Size::MAX_WIDTH - shape.width())?;
            Some(Placement::new(shape, column, 0))
        };
        let mut skips = Self::default();
        for entry in text.split(',').filter(|entry| !["", "none"].contains(&entry.trim())) {
            let refusal = || format!("{} is no drop; write a shape and a column, as in .X./XXX@7", quote(entry));
            skips.add(read(entry).ok_or_else(refusal)?);
        }
        Ok(skips)
    }
}

linesmith_settings::written_as_text!(Skips);
