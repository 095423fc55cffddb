use std::{fmt, str::FromStr};

use linesmith_settings::message;
use linesmith_settings::words::quote;

use crate::{Error, Size};

/// One of the seven tetrominoes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Piece {
    I,
    O,
    T,
    Z,
    S,
    J,
    L,
}

impl Piece {
    /// Every piece, in the order of the reference rules.
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::Z, Self::S, Self::J, Self::L];

    /// The piece's capital letter.
    pub const fn letter(self) -> char {
        b"IOTZSJL"[self as usize] as char
    }

    /// The piece with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }

    /// The piece's distinct orientations, in the order that breaks ties.
    #[inline]
    pub fn shapes(self) -> impl ExactSizeIterator<Item = Shape> + Clone {
        const FIRST: [u8; 8] = [0, 2, 3, 7, 9, 11, 15, 19];
        (FIRST[self as usize]..FIRST[self as usize + 1]).map(Shape)
    }

    /// Reads piece letters in either case. White space, commas, semicolons and quotes may part them.
    pub fn parse_sequence(source: &str) -> Result<Vec<Self>, Error> {
        let mut pieces = Vec::new();
        for (line, letters) in (1..).zip(source.lines()) {
            for letter in letters.chars().filter(|&c| !c.is_whitespace() && !",;\"'[]".contains(c)) {
                pieces.push(Self::from_letter(letter).ok_or_else(|| Error::Syntax {
                    line,
                    problem: message!("{letter:?} is not a piece; use the letters I, O, T, Z, S, J and L"),
                })?);
            }
        }
        if pieces.is_empty() {
            return Err(Error::File("the sequence holds no pieces; write letters such as IOTZSJL".into()));
        }
        Ok(pieces)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(source: &str) -> Result<Self, Error> {
        match Self::parse_sequence(source).as_deref() {
            Ok(&[piece]) => Ok(piece),
            _ => Err(Error::Rule(format!("{} is not a piece; use one of I, O, T, Z, S, J and L", quote(source)))),
        }
    }
}

/// A piece in one orientation. Shown as its rows from the top: `.X./XXX`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(u8);

struct Outline {
    piece: Piece,
    picture: &'static str,
    width: usize,
    height: u32,
    columns: [u32; 4],
    /// Those columns with a board's width of empty ones before them, and as many in all from there on.
    padded: [u32; 2 * Size::MAX_WIDTH],
}

const fn outline(piece: Piece, picture: &'static str) -> Outline {
    let bytes = picture.as_bytes();
    let mut columns = [0; 4];
    let mut x = 0;
    let mut height = 1;
    let mut i = 0;
    while i < bytes.len() {
        if bytes[i] == b'/' {
            x = 0;
            height += 1;
        } else {
            columns[x] = columns[x] << 1 | (bytes[i] == b'X') as u32;
            x += 1;
        }
        i += 1;
    }
    let mut padded = [0; _];
    padded.split_at_mut(Size::MAX_WIDTH).1.split_at_mut(columns.len()).0.copy_from_slice(&columns);
    Outline { piece, picture, width: x, height, columns, padded }
}

static OUTLINES: [Outline; 19] = [
    outline(Piece::I, "X/X/X/X"),
    outline(Piece::I, "XXXX"),
    outline(Piece::O, "XX/XX"),
    outline(Piece::T, "X./XX/X."),
    outline(Piece::T, ".X./XXX"),
    outline(Piece::T, ".X/XX/.X"),
    outline(Piece::T, "XXX/.X."),
    outline(Piece::Z, ".X/XX/X."),
    outline(Piece::Z, "XX./.XX"),
    outline(Piece::S, "X./XX/.X"),
    outline(Piece::S, ".XX/XX."),
    outline(Piece::J, "X../XXX"),
    outline(Piece::J, ".X/.X/XX"),
    outline(Piece::J, "XXX/..X"),
    outline(Piece::J, "XX/X./X."),
    outline(Piece::L, "XXX/X.."),
    outline(Piece::L, "X./X./XX"),
    outline(Piece::L, "..X/XXX"),
    outline(Piece::L, "XX/.X/.X"),
];

impl Shape {
    #[inline]
    fn outline(self) -> &'static Outline {
        &OUTLINES[self.0 as usize]
    }

    /// The shape that these (x, y) cells form, y upwards, with the x and y of its lower left corner.
    pub fn of_cells(cells: [(i32, i32); 4]) -> Option<(Self, i32, i32)> {
        let left = cells.iter().map(|cell| cell.0).min()?;
        let bottom = cells.iter().map(|cell| cell.1).min()?;
        let mut columns = [0; 4];
        for (x, y) in cells {
            *columns.get_mut(x.abs_diff(left) as usize)? |= 1u32.checked_shl(y.abs_diff(bottom))?;
        }
        let index = OUTLINES.iter().position(|outline| outline.columns == columns)?;
        Some((Self(index as u8), left, bottom))
    }

    /// Its place among the shapes of all the pieces, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The piece that this is an orientation of.
    pub fn piece(self) -> Piece {
        self.outline().piece
    }

    /// The number of columns that it covers.
    #[inline]
    pub fn width(self) -> usize {
        self.outline().width
    }

    /// The number of rows that it covers.
    #[inline]
    pub fn height(self) -> u32 {
        self.outline().height
    }

    /// Its columns from the left, with bit 0 as its bottom row.
    #[inline]
    pub fn columns(self) -> &'static [u32] {
        &self.outline().columns[..self.width()]
    }

    /// The columns of a board that has only this shape on its floor, with its leftmost cell in `column`.
    #[inline]
    pub(crate) fn on_the_floor(self, column: usize) -> &'static [u32] {
        &self.outline().padded[Size::MAX_WIDTH - column % Size::MAX_WIDTH..][..Size::MAX_WIDTH]
    }

    /// Its cells as (x, y) from its lower left corner.
    pub fn cells(self) -> impl Iterator<Item = (usize, u32)> {
        let rows = |(x, &bits): (usize, &u32)| (0..4).filter(move |y| bits >> y & 1 == 1).map(move |y| (x, y));
        self.columns().iter().enumerate().flat_map(rows)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.outline().picture)
    }
}
