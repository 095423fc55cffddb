//! What the game knows of a vector of moves, beside their cells.

use linesmith_features::syntax::VersusValue;
use linesmith_sim::{Clear, Piece, Rules, Spin};

use super::children::{Branch, Child};
use crate::lanes::{Lanes, set_bits};

/// Each word holds four numbers, a byte each. The last byte of the first is [`Flag`]s.
const BYTE: u32 = u8::MAX as u32;

#[derive(Clone, Copy)]
enum Flag {
    TSpin,
    MiniSpin,
    TPlayed,
    HoldsT,
    HoldsI,
    BackToBack,
    BackToBackClear,
    PerfectClear,
}

impl Flag {
    #[inline(always)]
    fn bit(self, is_set: bool) -> u8 {
        u8::from(is_set) << self as u8
    }
}

/// The versus values of up to a vector of moves.
pub(super) struct VersusValues<L> {
    /// The key presses, the rows of soft drop, the slots that count, and the flags.
    of_the_keys: L,
    /// The incoming rows, the attack and the combo.
    of_the_attack: L,
    /// The T slots, by the rows that they would clear.
    pub(super) slots: [L; 4],
}

impl<L: Lanes> VersusValues<L> {
    /// Those of `children`, which have cleared `lines` and leave the cells `left`, of any column.
    #[inline(always)]
    pub(super) fn of(children: &[Child], branches: &[Branch], lines: L, left: L, rules: &Rules) -> Self {
        let mut words = [[0; 16]; 2];
        pack(children, branches, (&lines.words(), lines.nonzero()), left.nonzero(), rules, &mut words);
        Self { of_the_keys: L::load(&words[0]), of_the_attack: L::load(&words[1]), slots: [L::zero(); _] }
    }

    /// How many T slots count.
    #[inline(always)]
    pub(super) fn most_slots(&self) -> L {
        byte(self.of_the_keys, 2)
    }

    #[inline(always)]
    pub(super) fn get(&self, versus_value: VersusValue) -> L {
        let flag = match versus_value {
            VersusValue::KeyPresses => return byte(self.of_the_keys, 0),
            VersusValue::SoftDropRows => return byte(self.of_the_keys, 1),
            VersusValue::IncomingRows => return byte(self.of_the_attack, 0),
            VersusValue::Attack => return byte(self.of_the_attack, 1),
            VersusValue::Combo => return byte(self.of_the_attack, 2),
            VersusValue::Slots(rows) => return self.slots[usize::from(rows)],
            VersusValue::TSpin => Flag::TSpin,
            VersusValue::MiniSpin => Flag::MiniSpin,
            VersusValue::TPlayed => Flag::TPlayed,
            VersusValue::HoldsT => Flag::HoldsT,
            VersusValue::HoldsI => Flag::HoldsI,
            VersusValue::BackToBack => Flag::BackToBack,
            VersusValue::BackToBackClear => Flag::BackToBackClear,
            VersusValue::PerfectClear => Flag::PerfectClear,
        };
        byte(self.of_the_keys, 3).shr(flag as u32) & L::splat(1)
    }
}

#[inline(always)]
fn byte<L: Lanes>(word: L, index: u32) -> L {
    word.shr(index * u8::BITS) & L::splat(BYTE)
}

/// Fills in the two words of each child: first as if none cleared, and then for those with a bit in `clearing`.
/// `not_empty` has a bit for each that leaves a cell.
fn pack(
    children: &[Child],
    branches: &[Branch],
    (lines, clearing): (&[u32; 16], u32),
    not_empty: u32,
    rules: &Rules,
    [of_the_keys, of_the_attack]: &mut [[u32; 16]; 2],
) {
    for (lane, child) in (0..16).zip(children) {
        let branch = &branches[child.branch as usize];
        let flags = Flag::TSpin.bit(child.spin == Spin::Full)
            | Flag::MiniSpin.bit(child.spin == Spin::Mini)
            | Flag::TPlayed.bit(child.placement.shape().piece() == Piece::T)
            | Flag::HoldsT.bit(branch.held == Some(Piece::T))
            | Flag::HoldsI.bit(branch.held == Some(Piece::I))
            | Flag::BackToBack.bit(branch.chain.back_to_back());
        of_the_keys[lane] = u32::from_le_bytes([child.presses, child.soft_rows, branch.slots as u8, flags]);
        of_the_attack[lane] = branch.incoming.min(BYTE);
    }
    for lane in set_bits(clearing & ((1 << children.len()) - 1)).map(|lane| lane as usize) {
        let Branch { chain, incoming, .. } = branches[children[lane].branch as usize];
        let clear = Clear::new(lines[lane], children[lane].spin, not_empty >> lane & 1 == 0);
        let attack = rules.attack(clear, chain);
        let mut bytes = of_the_keys[lane].to_le_bytes();
        bytes[3] = bytes[3] & !Flag::BackToBack.bit(true)
            | Flag::BackToBack.bit(chain.after(clear).back_to_back())
            | Flag::BackToBackClear.bit(chain.back_to_back() && clear.is_hard())
            | Flag::PerfectClear.bit(clear.is_perfect);
        of_the_keys[lane] = u32::from_le_bytes(bytes);
        let numbers = [incoming.saturating_sub(attack), attack, chain.combo(), 0];
        of_the_attack[lane] = u32::from_le_bytes(numbers.map(|number| number.min(BYTE) as u8));
    }
}
