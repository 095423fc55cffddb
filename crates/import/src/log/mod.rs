//! Reading a bot's log: its boards, the moves between them, and the boards that it scored.

mod entries;
mod games;
mod grid;
mod layout;
mod learning;
pub(crate) mod moves;
mod turn;

use linesmith_play::Monitor;
use linesmith_play::check::objects::texts;
use linesmith_sim::Size;

pub use games::Games;
pub use grid::Lines;
pub use layout::Layout;
pub(crate) use turn::Turn;

use self::entries::Entry;
use self::learning::{MOST_DAMAGED, board_of, layouts, size_of, too_damaged};
use self::moves::placements_between;
use crate::error::{Error, go_on};

/// The options that are kept. Any further turn's are passed over.
const MOST_OPTIONS: usize = 200_000;

/// A bot's log.
#[derive(Debug, Clone)]
pub struct Log {
    /// The board as high as the grid is. Some of its top rows may be no part of the game.
    pub size: Size,
    /// How the turns' grids are laid out.
    pub layout: Layout,
    /// The same for the grids that the bot scores, if they show placements.
    pub option_layout: Option<Layout>,
    /// The scores that it has, whether or not they could be used.
    pub scores: usize,
    /// Its games.
    pub games: Games,
    /// The lines that were passed over as damaged, from 1.
    pub damaged: Vec<usize>,
    pub(crate) turns: Vec<Turn>,
}

impl Log {
    /// Reads a log in any layout.
    pub fn read(text: &str, monitor: &Monitor) -> Result<Self, Error> {
        let (layout, option_layout) = layouts(text)?;
        let wide = size_of(&layout, Size::MAX_HEIGHT);
        let mut turns: Vec<Turn> = Vec::new();
        let mut damaged = Vec::new();
        let (mut scores, mut unparsed, mut kept) = (0, 0, 0);
        // Options belong to the last turn, unless a line that may have been a turn's has been lost since.
        let mut takes_options = false;
        for (line, text) in texts(text) {
            go_on(monitor)?;
            if kept >= MOST_OPTIONS && !takes_options && text.starts_with("{\"option\"") {
                scores += 1;
                continue;
            }
            match Entry::read(text) {
                Entry::Turn { rows, after } => {
                    let board = board_of(&rows, &layout);
                    takes_options = board.is_some() && kept < MOST_OPTIONS;
                    let Some(board) = board else {
                        damaged.push(line);
                        continue;
                    };
                    if turns.last().is_none_or(|last| last.board != board) {
                        turns.last_mut().into_iter().for_each(|last| last.lead_to(&board, wide));
                        turns.push(Turn::new(line, board));
                    }
                    if let Some((turn, after)) = turns.last_mut().zip(after.and_then(|grid| board_of(&grid, &layout))) {
                        turn.played = placements_between(&board, &after, wide);
                    }
                }
                Entry::Option { grid, score } => {
                    scores += 1;
                    let board = option_layout.as_ref().filter(|_| takes_options).and_then(|layout| layout.board(&grid));
                    if let Some((turn, option)) = turns.last_mut().zip(board.zip(score)) {
                        turn.options.push(option);
                        kept += 1;
                    }
                }
                Entry::Damaged if unparsed == MOST_DAMAGED => return too_damaged(line),
                Entry::Damaged => {
                    (unparsed, takes_options) = (unparsed + 1, false);
                    damaged.push(line);
                }
                Entry::Other => {}
            }
        }
        let highest = turns.iter().map(|turn| turn.board.max_height()).max().unwrap_or(0);
        let size = size_of(&layout, layout.rows.unwrap_or(Size::STANDARD.height()).max(highest));
        let is_trimmed = layout.rows.is_none();
        // Grids without their empty rows do not show the top, which is then where the stacks end.
        let games = Games::of(&turns, if is_trimmed { size_of(&layout, highest.max(8)) } else { size });
        Ok(Self { size, layout, option_layout, scores, games, damaged, turns })
    }

    /// The number of its turns.
    pub fn turns(&self) -> usize {
        self.turns.len()
    }

    /// The number of its options that are boards with a score.
    pub fn kept_options(&self) -> usize {
        self.turns.iter().map(|turn| turn.options.len()).sum()
    }

    /// Whether every score is a whole number.
    pub fn has_whole_scores(&self) -> bool {
        self.turns.iter().flat_map(|turn| &turn.options).all(|(_, score)| score.fract() == 0.0)
    }
}
