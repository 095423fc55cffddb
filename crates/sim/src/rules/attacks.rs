//! The rows that clears send.

use std::ops::RangeInclusive;

use linesmith_settings::words::{plural, quote, same};

use super::settings::{MOST_ATTACK, MULTIPLIER, RuleValues};
use crate::{Chain, Clear, Error, Spin};

const LONGEST_COMBO_TABLE: usize = 64;
/// With the multiplier, each earlier clear of a combo adds this share to an attack.
const SHARE_FOR_A_COMBO: f64 = 0.25;
/// From its third clear on, it sends at least the logarithm of 1 and this much for each earlier one.
const LEAST_FOR_A_COMBO: f64 = 1.25;

/// The attacks of one move, in their order: a surge in three parts, the clear's own, and a perfect clear's.
/// Each has a hole of its own, unless it has no rows.
pub type AttackParts = [u32; 5];

/// The tables of attack, as read from their settings.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Attacks {
    /// By the rows cleared, from 1.
    plain: Vec<u32>,
    mini: Vec<u32>,
    full: Vec<u32>,
    /// By the combo so far, from 0. The last holds from there on. Without a table the combo multiplies.
    combo: Option<Vec<u32>>,
    back_to_back: u32,
    perfect: u32,
    perfect_adds: bool,
    surge_from: Option<u32>,
    garbage_bonus: u32,
}

impl Attacks {
    /// Reads the tables in `values`, and leaves each spelled in the one way.
    pub(super) fn read(values: &mut RuleValues) -> Result<Self, Error> {
        Ok(Self {
            plain: table("clear_attack", &mut values.clear_attack, 4..=4, "four, for 1 to 4 rows, as in 0,1,2,4")?,
            mini: table("mini_attack", &mut values.mini_attack, 3..=3, "three, for 1 to 3 rows, as in 0,1,2")?,
            full: table("spin_attack", &mut values.spin_attack, 3..=3, "three, for 1 to 3 rows, as in 2,4,6")?,
            combo: if same(&values.combo_attack, MULTIPLIER) {
                values.combo_attack = MULTIPLIER.into();
                None
            } else {
                let wanted = "up to 64, as in 0,0,1,1,2, or multiplier";
                Some(table("combo_attack", &mut values.combo_attack, 1..=LONGEST_COMBO_TABLE, wanted)?)
            },
            back_to_back: values.back_to_back_attack,
            perfect: values.perfect_attack,
            perfect_adds: values.perfect_adds.is_some(),
            surge_from: values.surge_from,
            garbage_bonus: values.garbage_bonus.unwrap_or(0),
        })
    }

    #[inline]
    pub(super) fn is_difficult(&self, clear: Clear) -> bool {
        clear.is_of_four_or_a_spin() || (clear.is_perfect && self.perfect_adds)
    }

    /// The first difficult clear of a chain has no bonus, and adds nothing to the surge.
    #[inline]
    pub(super) fn surge(&self, chain: Chain) -> u32 {
        let bonuses = chain.difficult_clears().saturating_sub(1);
        if self.surge_from.is_some_and(|least| bonuses >= least) { bonuses } else { 0 }
    }

    pub(super) fn of(&self, clear: Clear, before: Chain, factor: f64) -> AttackParts {
        if clear.lines == 0 {
            return [0; _];
        }
        /// Attacks grow no further, so that rows are still counted without overflow.
        const GREATEST_FACTOR: f64 = 1000.0;
        let grown = |rows: f64| (rows * factor.clamp(0.0, GREATEST_FACTOR)) as u32;
        let perfect = if clear.is_perfect { grown(self.perfect.into()) } else { 0 };
        let is_difficult = self.is_difficult(clear);
        let surge = if is_difficult { 0 } else { grown(self.surge(before).into()) };
        let own = if perfect > 0 && !self.perfect_adds {
            0
        } else {
            let digs = clear.garbage_rows > 0 && clear.is_of_four_or_a_spin();
            grown(self.rows(clear, before, is_difficult)) + if digs { self.garbage_bonus } else { 0 }
        };
        let third = (surge + 1) / 3;
        [third, third, surge - 2 * third, own, perfect]
    }

    /// Those of the clear itself, with back-to-back and the combo.
    fn rows(&self, clear: Clear, before: Chain, is_difficult: bool) -> f64 {
        let at = |table: &[u32], index: u32| table[(index as usize).min(table.len() - 1)];
        let by_lines = match clear.spin {
            Spin::Mini if clear.lines < 4 => &self.mini,
            Spin::Full => &self.full,
            _ => &self.plain,
        };
        let bonus = if before.back_to_back() && is_difficult { self.back_to_back } else { 0 };
        let rows = at(by_lines, clear.lines - 1) + bonus;
        let Some(combo) = &self.combo else {
            let earlier = f64::from(before.combo());
            let least = if earlier >= 2.0 { libm::log1p(LEAST_FOR_A_COMBO * earlier) } else { 0.0 };
            return least.max(f64::from(rows) * (1.0 + SHARE_FOR_A_COMBO * earlier));
        };
        (rows + at(combo, before.combo())).into()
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
