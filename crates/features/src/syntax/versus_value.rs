//! What a formula can read of the Guideline's game, beside the cells.

/// A number that the Guideline's game knows of a move, or of the state after it. In any other game it is 0.
///
/// Each is the catalogue's feature of its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum VersusValue {
    Attack,
    TSpin,
    MiniSpin,
    Combo,
    BackToBackClear,
    PerfectClear,
    TPlayed,
    KeyPresses,
    SoftDropRows,
    BackToBack,
    IncomingRows,
    HoldsT,
    HoldsI,
    Keys,
    GarbageCleared,
    DifficultClears,
    SurgeRows,
    GarbageRows,
    RisenRows,
    /// The T slots that would clear this many rows.
    Slots(u8),
}

impl VersusValue {
    /// The most that any can be.
    pub const MOST: u32 = u8::MAX as u32;

    /// The one with this name in the catalogue.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "attack" => Self::Attack,
            "t_spin" => Self::TSpin,
            "mini_spin" => Self::MiniSpin,
            "combo" => Self::Combo,
            "back_to_back_clear" => Self::BackToBackClear,
            "perfect_clear" => Self::PerfectClear,
            "t_played" => Self::TPlayed,
            "key_presses" => Self::KeyPresses,
            "soft_drop_rows" => Self::SoftDropRows,
            "back_to_back" => Self::BackToBack,
            "incoming_rows" => Self::IncomingRows,
            "holds_t" => Self::HoldsT,
            "holds_i" => Self::HoldsI,
            "keys" => Self::Keys,
            "garbage_cleared" => Self::GarbageCleared,
            "difficult_clears" => Self::DifficultClears,
            "surge_rows" => Self::SurgeRows,
            "garbage_rows" => Self::GarbageRows,
            "risen_rows" => Self::RisenRows,
            _ => Self::Slots(name.strip_prefix("t_slots_")?.parse().ok()?),
        })
    }

    /// Whether it is of the move, and not of the state that this leaves.
    pub fn is_of_the_move(self) -> bool {
        use VersusValue::*;
        let is_of_the_garbage = matches!(self, IncomingRows | GarbageRows | RisenRows);
        !is_of_the_garbage && !matches!(self, BackToBack | DifficultClears | SurgeRows | HoldsT | HoldsI | Slots(_))
    }
}
