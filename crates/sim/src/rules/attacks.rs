//! The rows that clears send.

use std::ops::RangeInclusive;

use linesmith_settings::words::{plural, quote};

use super::settings::{MOST_ATTACK, RuleValues};
use crate::{Chain, Clear, Error, Spin};

const LONGEST_COMBO_TABLE: usize = 64;

/// The tables of attack, as read from their settings.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Attacks {
    /// By the rows cleared, from 1.
    plain: Vec<u32>,
    mini: Vec<u32>,
    full: Vec<u32>,
    /// By the combo so far, from 0. The last holds from there on.
    combo: Vec<u32>,
    back_to_back: u32,
    perfect: u32,
}

impl Attacks {
    /// Reads the tables in `values`, and leaves each spelled in the one way.
    pub(super) fn read(values: &mut RuleValues) -> Result<Self, Error> {
        Ok(Self {
            plain: table("clear_attack", &mut values.clear_attack, 4..=4, "four, for 1 to 4 rows, as in 0,1,2,4")?,
            mini: table("mini_attack", &mut values.mini_attack, 3..=3, "three, for 1 to 3 rows, as in 0,1,2")?,
            full: table("spin_attack", &mut values.spin_attack, 3..=3, "three, for 1 to 3 rows, as in 2,4,6")?,
            combo: table(
                "combo_attack",
                &mut values.combo_attack,
                1..=LONGEST_COMBO_TABLE,
                "up to 64, as in 0,0,1,1,2",
            )?,
            back_to_back: values.back_to_back_attack,
            perfect: values.perfect_attack,
        })
    }

    pub(super) fn of(&self, clear: Clear, before: Chain) -> u32 {
        if clear.lines == 0 {
            return 0;
        }
        if clear.is_perfect && self.perfect > 0 {
            return self.perfect;
        }
        let at = |table: &[u32], index: u32| table[(index as usize).min(table.len() - 1)];
        let by_lines = match clear.spin {
            Spin::None => &self.plain,
            Spin::Mini => &self.mini,
            Spin::Full => &self.full,
        };
        let bonus = if before.back_to_back() && clear.is_hard() { self.back_to_back } else { 0 };
        at(by_lines, clear.lines - 1) + bonus + at(&self.combo, before.combo())
    }
}

fn table(key: &str, text: &mut String, lengths: RangeInclusive<usize>, wanted: &str) -> Result<Vec<u32>, Error> {
    let refusal = |cause: String| Error::Rule(format!("{key} {} {cause}; give {wanted}", quote(text)));
    let numbers = whole_numbers(text, MOST_ATTACK)
        .ok_or_else(|| refusal(format!("is not a list of whole numbers from 0 to {MOST_ATTACK}")))?;
    if !lengths.contains(&numbers.len()) {
        return Err(refusal(format!("has {} number{}", numbers.len(), plural(numbers.len() as u64))));
    }
    *text = listed(&numbers);
    Ok(numbers)
}

/// The numbers of a list with commas between, if each is whole and at most `most`.
pub(super) fn whole_numbers(text: &str, most: u32) -> Option<Vec<u32>> {
    text.split(',').map(|entry| entry.trim().parse().ok().filter(|&number| number <= most)).collect()
}

pub(super) fn listed(numbers: &[u32]) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}
