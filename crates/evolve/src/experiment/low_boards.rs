//! The lower boards on which a run's first generations play.
//!
//! While candidates differ widely, a low board ranks them as well as the real one does, in far fewer pieces.

use linesmith_play::Player;
use linesmith_settings::words::quote;
use linesmith_settings::{Diagnostic, Idle, SettingType, Value};
use linesmith_sim::Size;

const NONE: &str = "none";
/// The usual boards, each with its generations for up to that many weights. On fewer rows, another kind of player wins.
const USUAL: [(u32, u64); 3] = [(7, 7), (9, 3), (12, 2)];
const USUAL_WEIGHTS: f64 = 8.0;
/// A board is used if it has at most this share of the real one's rows.
const MOST_SHARE: f64 = 0.75;

/// Heights of the board, each with the number of generations that play on it. Written `7:10,9:4`, or `none`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LowBoards(Vec<(u32, u64)>);

impl LowBoards {
    /// Those that suit a run from zero weights for this player. More weights take more generations to learn.
    pub(super) fn usual_for(player: &Player) -> Self {
        let longer = (player.weights().iter().len() as f64 / USUAL_WEIGHTS).max(1.0);
        let highest = MOST_SHARE * f64::from(player.rules().size().height());
        let suits = |&(rows, _): &(u32, u64)| f64::from(rows) <= highest && can_play_on(player, rows);
        Self(
            USUAL
                .into_iter()
                .filter(suits)
                .map(|(rows, count)| (rows, (count as f64 * longer).round() as u64))
                .collect(),
        )
    }

    /// Leaves out those that `player` cannot play on, and says so. A run's settings may be used again on another board.
    pub(super) fn keep_those_that_suit(&mut self, player: &Player) -> Option<Diagnostic> {
        let count = self.0.len();
        self.0.retain(|&(rows, _)| can_play_on(player, rows));
        let reason =
            "some of its boards are left out, as they are not lower than the real one or do not suit the features";
        (self.0.len() < count).then(|| Idle::new("low_boards", reason).as_key())
    }

    /// The rows of the board in a generation, counted from 1, unless that plays on the real one.
    pub fn rows_in(&self, generation: u64) -> Option<u32> {
        let mut last = 0;
        let reaches_it = |&&(_, generations): &&(u32, u64)| {
            last = generations.saturating_add(last);
            generation <= last
        };
        self.0.iter().find(reaches_it).map(|&(rows, _)| rows)
    }

    /// The generations that play on any of them.
    pub fn generations(&self) -> u64 {
        self.0.iter().fold(0, |all, &(_, generations)| generations.saturating_add(all))
    }
}

/// A formula may read a row that a low board lacks.
fn can_play_on(player: &Player, rows: u32) -> bool {
    rows < player.rules().size().height() && player.lowered_to(rows).is_ok()
}

impl SettingType for LowBoards {
    fn from_text(text: &str) -> Result<Self, String> {
        let read = |entry: &str| {
            let (rows, generations) = entry.split_once(':')?;
            let rows = u32::from_text(rows).ok().filter(|&rows| Size::new(Size::MAX_WIDTH, rows).is_ok())?;
            Some((rows, u64::from_text(generations).ok().filter(|&count| count > 0)?))
        };
        let refusal = |entry: &str| {
            format!("{} is no board's height with its generations; write as in 7:10,9:4, or {NONE}", quote(entry))
        };
        let entries = text.split(',').map(str::trim).filter(|entry| !entry.is_empty() && *entry != NONE);
        Ok(Self(entries.map(|entry| read(entry).ok_or_else(|| refusal(entry))).collect::<Result<_, _>>()?))
    }

    fn to_value(&self) -> Value {
        let entries: Vec<String> = self.0.iter().map(|(rows, generations)| format!("{rows}:{generations}")).collect();
        Value::Text(if entries.is_empty() { NONE.into() } else { entries.join(",") })
    }
}
