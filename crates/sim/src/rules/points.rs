//! What clears are worth.

use std::{fmt, str::FromStr};

use linesmith_settings::words::{quote, squash};

use crate::Error;

/// The points for clearing 1 to 4 rows at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct PointTable([u32; 4]);

impl PointTable {
    const NES: Self = Self([40, 100, 300, 1200]);
    const GUIDELINE: Self = Self([100, 300, 500, 800]);

    #[inline]
    pub(super) fn for_lines(self, lines: u32) -> u32 {
        match lines {
            1..=4 => self.0[lines as usize - 1],
            _ => 0,
        }
    }
}

impl FromStr for PointTable {
    type Err = Error;

    fn from_str(source: &str) -> Result<Self, Error> {
        match squash(source).as_str() {
            "nes" => Ok(Self::NES),
            "guideline" => Ok(Self::GUIDELINE),
            _ => {
                let table: Option<Vec<u32>> = source.split([',', '/']).map(|entry| entry.trim().parse().ok()).collect();
                table.and_then(|table| table.try_into().ok()).map(Self).ok_or_else(|| {
                    let shown = quote(source);
                    Error::Rule(format!(
                        "points {shown} is not a table; use nes, guideline, or four whole numbers as in 1,3,6,10"
                    ))
                })
            }
        }
    }
}

impl fmt::Display for PointTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.map(|points| points.to_string()).join(","))
    }
}
