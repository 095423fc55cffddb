use std::{fmt, str::FromStr};

use crate::Error;

/// A board's dimensions, from 4x4 to 16x28. Written `WxH`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The widest board.
    pub const MAX_WIDTH: usize = 16;
    /// The highest board: an upright I on top of it still fits a 32-bit column.
    pub const MAX_HEIGHT: u32 = 28;
    /// The papers' board, 10x20.
    pub const STANDARD: Self = Self { width: 10, height: 20 };

    /// A size of `width` columns and `height` rows.
    pub fn new(width: usize, height: u32) -> Result<Self, Error> {
        if (4..=Self::MAX_WIDTH).contains(&width) && (4..=Self::MAX_HEIGHT).contains(&height) {
            Ok(Self { width: width as u8, height: height as u8 })
        } else {
            Err(Error::Rule(format!(
                "a {width}x{height} board is impossible; use 4 to 16 columns and 4 to 28 rows, as in 10x20"
            )))
        }
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> u32 {
        self.height as u32
    }

    /// A column with every row filled.
    #[inline]
    pub const fn full_column(self) -> u32 {
        (1 << self.height) - 1
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height) = text
            .split_once(['x', 'X', '×', '*'])
            .and_then(|(w, h)| Some((w.trim().parse().ok()?, h.trim().parse().ok()?)))
            .ok_or_else(|| Error::Rule("write columns x rows, as in 10x20".into()))?;
        Self::new(width, height)
    }
}

linesmith_settings::written_as_text!(Size);
