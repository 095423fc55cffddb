//! What a search for features has found, once it has reached a limit.

use linesmith_discover::Example;
use linesmith_play::Player;
use linesmith_sim::{Board, Piece, Placement, Size};
use serde::{Deserialize, Serialize};

use crate::objective::Verdict;

/// The best player of one size.
#[derive(Debug, Clone, PartialEq)]
pub struct Found {
    /// The player.
    pub player: Player,
    /// Its score on fresh games.
    pub verdict: Verdict,
}

/// The result of a search.
#[derive(Debug, Clone, PartialEq)]
pub struct Findings {
    /// A player of each size, the smallest first. There is at least one.
    pub sizes: Vec<Found>,
    /// For the terms of the largest.
    pub examples: Vec<Example>,
    /// Published players, in a game for which they have no published figure.
    pub published: Vec<(String, Verdict)>,
}

/// A player as the bytes of its file.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedPlayer(Vec<u8>);

impl SavedPlayer {
    pub(super) fn of(player: &Player) -> Self {
        Self(player.to_least_text().into_bytes())
    }

    pub(super) fn player(&self) -> Option<Player> {
        Player::from_own_text(str::from_utf8(&self.0).ok()?).ok()
    }

    /// Its weights in the game of `start`.
    pub(super) fn like(&self, start: &Player) -> Option<Player> {
        start.with_weights(self.player()?.weights().clone()).ok()
    }
}

/// A shape's index, a column and a row.
type SavedPlacement = (usize, usize, u32);

#[derive(Serialize, Deserialize)]
pub(super) struct SavedFindings {
    sizes: Vec<(SavedPlayer, Verdict)>,
    examples: Vec<SavedExample>,
    published: Vec<(Vec<u8>, Verdict)>,
}

#[derive(Serialize, Deserialize)]
struct SavedExample {
    term: usize,
    columns: [u32; Size::MAX_WIDTH],
    placements: [SavedPlacement; 2],
    values: [f64; 2],
}

impl Findings {
    /// The player of the size that was asked for.
    pub fn largest(&self) -> &Found {
        &self.sizes[self.sizes.len() - 1]
    }

    pub(super) fn saved(&self) -> SavedFindings {
        let example = |&Example { term, board, placements, values }: &Example| SavedExample {
            term,
            columns: *board.columns(),
            placements: placements.map(|at| (at.shape().index(), at.column(), at.row())),
            values,
        };
        SavedFindings {
            sizes: self.sizes.iter().map(|found| (SavedPlayer::of(&found.player), found.verdict.clone())).collect(),
            examples: self.examples.iter().map(example).collect(),
            published: self
                .published
                .iter()
                .map(|(name, verdict)| (name.clone().into_bytes(), verdict.clone()))
                .collect(),
        }
    }

    /// `None` if they are not sound.
    pub(super) fn restored(saved: SavedFindings, start: &Player) -> Option<Self> {
        let found = |(player, verdict): (SavedPlayer, _)| Some(Found { player: player.like(start)?, verdict });
        let sizes: Vec<Found> = saved.sizes.into_iter().map(found).collect::<Option<_>>()?;
        let (terms, size) = (sizes.last()?.player.weights().terms().len(), start.rules().size());
        let placement = |(index, column, row): SavedPlacement| {
            let shape = Piece::ALL.into_iter().flat_map(Piece::shapes).find(|shape| shape.index() == index)?;
            (column <= size.width() - shape.width() && row <= Size::MAX_HEIGHT)
                .then(|| Placement::new(shape, column, row))
        };
        let example = |SavedExample { term, columns, placements: [with, without], values }| {
            let placements = [placement(with)?, placement(without)?];
            (term < terms).then_some(Example { term, board: Board::from_columns(columns), placements, values })
        };
        let published = |(name, verdict)| Some((String::from_utf8(name).ok()?, verdict));
        Some(Self {
            examples: saved.examples.into_iter().map(example).collect::<Option<_>>()?,
            published: saved.published.into_iter().map(published).collect::<Option<_>>()?,
            sizes,
        })
    }
}
