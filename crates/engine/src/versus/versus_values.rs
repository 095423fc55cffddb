//! What the game knows of a vector of moves, beside their cells.

use linesmith_features::syntax::VersusValue;
use linesmith_sim::{Chain, Clear, Incoming, Piece, Rules, Spin};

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
    /// The incoming rows, the attack, the combo and the keys.
    of_the_attack: L,
    /// The difficult clears, the surge, the rows of garbage and those that have risen.
    of_the_chain: L,
    /// The rows of garbage that are cleared.
    garbage_cleared: L,
    /// The T slots, by the rows that they would clear.
    pub(super) slots: [L; 4],
}

impl<L: Lanes> VersusValues<L> {
    /// Those of `children`, which have filled the rows `full` and leave the cells `left`, of any column.
    #[inline(always)]
    pub(super) fn of(children: &[Child], branches: &[Branch], full: L, left: L, rules: &Rules) -> Self {
        let mut words = [[0; 16]; 4];
        pack(children, branches, (&full.words(), full.nonzero()), left.nonzero(), rules, &mut words);
        Self {
            of_the_keys: L::load(&words[0]),
            of_the_attack: L::load(&words[1]),
            of_the_chain: L::load(&words[2]),
            garbage_cleared: L::load(&words[3]),
            slots: [L::zero(); _],
        }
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
            VersusValue::Keys => return byte(self.of_the_attack, 3),
            VersusValue::DifficultClears => return byte(self.of_the_chain, 0),
            VersusValue::SurgeRows => return byte(self.of_the_chain, 1),
            VersusValue::GarbageRows => return byte(self.of_the_chain, 2),
            VersusValue::RisenRows => return byte(self.of_the_chain, 3),
            VersusValue::GarbageCleared => return self.garbage_cleared,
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

#[inline(always)]
fn word(numbers: [u32; 4]) -> u32 {
    u32::from_le_bytes(numbers.map(|number| number.min(BYTE) as u8))
}

#[inline(always)]
fn word_of_the_chain(chain: Chain, garbage: Incoming, rules: &Rules) -> u32 {
    word([chain.difficult_clears(), rules.surge(chain), chain.garbage_rows(), garbage.risen()])
}

/// Fills in the words of each child: first as if none cleared, and then for those with a bit in `clearing`.
/// `not_empty` has a bit for each that leaves a cell.
fn pack(
    children: &[Child],
    branches: &[Branch],
    (full, clearing): (&[u32; 16], u32),
    not_empty: u32,
    rules: &Rules,
    [of_the_keys, of_the_attack, of_the_chain, garbage_cleared]: &mut [[u32; 16]; 4],
) {
    let mut lanes = 0..16;
    for siblings in children.chunk_by(|a, b| a.branch == b.branch) {
        let branch = &branches[siblings[0].branch as usize];
        let shared_flags = Flag::HoldsT.bit(branch.held == Some(Piece::T))
            | Flag::HoldsI.bit(branch.held == Some(Piece::I))
            | Flag::BackToBack.bit(branch.chain.back_to_back());
        let incoming = branch.garbage.rows().min(BYTE);
        let chain = word_of_the_chain(branch.chain, branch.garbage.after(0, 0, rules), rules);
        for (child, lane) in siblings.iter().zip(&mut lanes) {
            let flags = shared_flags
                | Flag::TSpin.bit(child.spin == Spin::Full)
                | Flag::MiniSpin.bit(child.spin == Spin::Mini)
                | Flag::TPlayed.bit(child.placement.shape().piece() == Piece::T);
            of_the_keys[lane] = u32::from_le_bytes([child.presses, child.soft_rows, branch.slots as u8, flags]);
            of_the_attack[lane] = incoming | u32::from_le_bytes([0, 0, 0, child.keys]);
            of_the_chain[lane] = chain;
        }
    }
    for lane in set_bits(clearing & ((1 << children.len()) - 1)).map(|lane| lane as usize) {
        let child = &children[lane];
        let Branch { chain, garbage, .. } = branches[child.branch as usize];
        let is_perfect = not_empty >> lane & 1 == 0 && garbage.risen() == 0;
        let clear = Clear::of_rows(full[lane], child.spin, is_perfect, chain);
        let attack = rules.attack(clear, chain);
        let (longer, garbage) = (chain.after(clear, rules), garbage.after(clear.lines, attack, rules));
        let mut bytes = of_the_keys[lane].to_le_bytes();
        bytes[3] = bytes[3] & !Flag::BackToBack.bit(true)
            | Flag::BackToBack.bit(longer.back_to_back())
            | Flag::BackToBackClear.bit(chain.back_to_back() && longer.back_to_back())
            | Flag::PerfectClear.bit(is_perfect);
        of_the_keys[lane] = u32::from_le_bytes(bytes);
        of_the_attack[lane] = word([garbage.rows(), attack, chain.combo(), child.keys.into()]);
        of_the_chain[lane] = word_of_the_chain(longer, garbage, rules);
        garbage_cleared[lane] = clear.garbage_rows;
    }
}
