//! Games between two players, in pairs on the same pieces with the sides swapped.

use linesmith_sim::{Ending, Fight, Move, StreamKey};
use serde::{Deserialize, Serialize};

use super::statistics::{Figure, share_of_wins};
use crate::{Bot, Error, Game, Monitor, Unit};

/// How one player has done against another. Every field is a sum, so the order of the games cannot change it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The games that it won.
    pub wins: u64,
    /// Those that it lost.
    pub losses: u64,
    /// Those that reached their length.
    pub draws: u64,
    /// The pieces that it placed, and those of its opponent.
    pub placed: [u64; 2],
    /// Its rows of attack, and those of its opponent.
    pub attack: [u64; 2],
    /// The pairs of games in which it scored 0 to 4, at 2 for a win and 1 for a draw.
    pairs: [u64; 5],
}

impl Record {
    /// The games played.
    pub fn games(&self) -> u64 {
        self.wins + self.losses + self.draws
    }

    /// The pieces that both placed.
    pub fn pieces(&self) -> u64 {
        self.placed.iter().sum()
    }

    /// The share of the games that it won, with a draw as half, unless there are none.
    /// The interval goes by pairs, whose two games are not independent.
    pub fn win_rate(&self) -> Option<Figure> {
        (self.games() > 0).then(|| share_of_wins(self.pairs))
    }

    /// Its rows of attack for each piece, and its opponent's.
    pub fn attack_per_piece(&self) -> [f64; 2] {
        [0, 1].map(|side| self.attack[side] as f64 / self.placed[side].max(1) as f64)
    }

    /// The same games as its opponent saw them.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        std::mem::swap(&mut self.wins, &mut self.losses);
        self.placed.reverse();
        self.attack.reverse();
        self.pairs.reverse();
        self
    }

    /// Adds other games.
    pub fn add(&mut self, other: &Self) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
        let own = self.placed.iter_mut().chain(&mut self.attack).chain(&mut self.pairs);
        own.zip(other.placed.iter().chain(&other.attack).chain(&other.pairs)).for_each(|(own, other)| *own += other);
    }
}

/// Has the first bot play a pair of games against the second, on the streams under `key`.
pub(super) fn play(mut bots: [&mut Bot; 2], key: StreamKey, monitor: &Monitor) -> Result<Record, Error> {
    let mut record = Record::default();
    for own_side in [0, 1] {
        let games = play_one(&mut bots, key, monitor)?;
        let [own, other] = [&games[own_side], &games[1 - own_side]];
        record.add(&Record {
            wins: other.topped_out().into(),
            losses: own.topped_out().into(),
            draws: (!own.topped_out() && !other.topped_out()).into(),
            placed: [own, other].map(Game::placed),
            attack: [own, other].map(Game::attack),
            pairs: [0; _],
        });
        monitor.count(Unit::Games, 1);
        bots.swap(0, 1);
    }
    record.pairs[(2 * record.wins + record.draws) as usize] = 1;
    Ok(record)
}

/// What a side does next, and at which tick.
#[derive(Clone, Copy)]
enum Next {
    Choose(u64),
    Lock(u64, Move),
    Nothing,
}

impl Next {
    fn tick(self) -> u64 {
        match self {
            Self::Choose(tick) | Self::Lock(tick, _) => tick,
            Self::Nothing => u64::MAX,
        }
    }
}

/// Plays until a side has lost, or both have reached the game's length. At the same tick the first side acts first.
fn play_one(bots: &mut [&mut Bot; 2], key: StreamKey, monitor: &Monitor) -> Result<[Game; 2], Error> {
    let mut games = [0, 1].map(|side| Game::new(bots[0].player().rules(), key.child(side)));
    games[1].start_second();
    let mut next = games.each_ref().map(|game| Next::Choose(game.fight().map_or(0, Fight::now)));
    while !games.iter().any(Game::topped_out) {
        let side = usize::from(next[1].tick() < next[0].tick());
        let game = &mut games[side];
        match next[side] {
            Next::Choose(_) => {
                let chosen = bots[side].choose(game);
                monitor.report(1)?;
                match chosen {
                    Some(chosen) => next[side] = Next::Lock(game.lock_time(chosen), chosen),
                    None => game.advance_or_resign(None),
                }
            }
            Next::Lock(tick, chosen) => {
                let outcome = game.advance_unchecked(chosen);
                let goes_on = matches!(outcome.ending, None | Some(Ending::ToppedOut));
                next[side] = game.fight().filter(|_| goes_on).map_or(Next::Nothing, |fight| Next::Choose(fight.now()));
                game.sent().into_iter().for_each(|rows| games[1 - side].receive_at(rows, Some(tick)));
            }
            Next::Nothing => break,
        }
    }
    Ok(games)
}
