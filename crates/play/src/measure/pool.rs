//! The fast path for whole games: many greedy games at once, a game to a lane.
//!
//! It stands in for `Position::advance` under the rules that `linesmith_engine::can_play_drops` lists.

use linesmith_engine::{DEAD, Moved};
use linesmith_sim::{Board, Ending, Piece, Rules, Stream, StreamKey, Supply, Tally};

use super::totals::{GameRange, Played, Totals};
use crate::monitor::PIECES_BETWEEN_REPORTS;
use crate::{Bot, Error, Monitor, Unit};

/// The games in flight. With this many, a round fills several vectors for each piece.
const IN_FLIGHT: usize = 512;
/// The lanes of the widest back end. Games are grouped by it on all of them.
const VECTOR: usize = 16;

/// Plays each of `games` to its end or to their cap.
pub(super) fn play(bot: &mut Bot, games: GameRange, monitor: &Monitor) -> Result<Totals, Error> {
    let rules = bot.player().rules().clone();
    let games = GameRange { cap: games.cap.min(rules.length().unwrap_or(u64::MAX)), ..games };
    bot.backend.enabled(
        #[inline(always)]
        || Pool::default().play(bot, &rules, games, monitor),
    )
}

struct Entry {
    number: u64,
    stream: Stream,
    supply: Supply,
    placed: u64,
    /// Moves by the rows that they cleared, from 0.
    moves: [u64; 5],
}

impl Entry {
    /// The game's result, once it has stopped for any reason.
    fn result(&mut self, board: &Board, topped_out: bool, rules: &Rules) -> Played {
        let ending = if topped_out {
            Some(Ending::ToppedOut)
        } else if rules.length() == Some(self.placed) {
            Some(Ending::Finished)
        } else {
            match self.supply.next(rules, &mut self.stream) {
                None => Some(Ending::OutOfPieces),
                Some(piece) => board.blocks_out(piece, rules).then_some(Ending::ToppedOut),
            }
        };
        let [_, clears @ ..] = self.moves;
        let total = |worth: &dyn Fn(u32) -> u32| (1..).zip(clears).map(|(rows, n)| u64::from(worth(rows)) * n).sum();
        Played {
            placed: self.placed,
            clears,
            lines: total(&|rows| rows),
            points: total(&|rows| rules.points(rows)),
            ending,
            tally: Tally::default(),
        }
    }
}

/// The games in flight, grouped by the piece that each plays next.
#[derive(Default)]
struct Pool {
    boards: Vec<Board>,
    entries: Vec<Entry>,
    waiting: [Vec<u32>; 7],
    /// Games on their way to `waiting`. Filing each as its piece is drawn would stall on the draw.
    dealt: Vec<(Piece, u32)>,
}

impl Pool {
    #[inline(always)]
    fn play(&mut self, bot: &mut Bot, rules: &Rules, games: GameRange, monitor: &Monitor) -> Result<Totals, Error> {
        let mut totals = games.no_totals();
        let GameRange { key, mut numbers, cap, .. } = games;
        let mut moved = Moved::default();
        let mut picks = Vec::new();
        let mut unreported = 0;
        let mut counted_games = 0;
        for number in numbers.by_ref().take(IN_FLIGHT) {
            self.boards.push(Board::EMPTY);
            let entry = self.start(self.entries.len() as u32, number, key, rules);
            self.entries.push(entry);
        }
        loop {
            self.dealt.drain(..).for_each(|(piece, slot)| self.waiting[piece as usize].push(slot));
            let Some(piece) = Piece::ALL.into_iter().max_by_key(|&piece| self.waiting[piece as usize].len()) else {
                break;
            };
            let waiting = &mut self.waiting[piece as usize];
            if waiting.is_empty() {
                break;
            }
            // Games that do not fill a vector wait for company, unless none is coming.
            let count = if waiting.len() >= VECTOR { waiting.len() / VECTOR * VECTOR } else { waiting.len() };
            picks.clear();
            picks.extend(waiting.drain(..count));
            moved.clear();
            bot.play_drops(piece, &self.boards, &picks, &mut moved);
            for ((&slot, board), &lines) in picks.iter().zip(&moved.boards).zip(&moved.lines) {
                let entry = &mut self.entries[slot as usize];
                if lines != DEAD {
                    self.boards[slot as usize] = *board;
                    entry.placed += 1;
                    entry.moves[lines as usize] += 1;
                    if entry.placed < cap
                        && let Some(next) = entry.supply.next(rules, &mut entry.stream)
                    {
                        self.dealt.push((next, slot));
                        continue;
                    }
                }
                totals.add_game(entry.number, &entry.result(board, lines == DEAD, rules));
                if let Some(number) = numbers.next() {
                    self.entries[slot as usize] = self.start(slot, number, key, rules);
                }
            }
            unreported += count as u64;
            if unreported >= PIECES_BETWEEN_REPORTS {
                monitor.report(std::mem::take(&mut unreported))?;
                monitor.count(Unit::Games, totals.games - std::mem::replace(&mut counted_games, totals.games));
            }
        }
        monitor.report(unreported)?;
        monitor.count(Unit::Games, totals.games - counted_games);
        Ok(totals)
    }

    fn start(&mut self, slot: u32, number: u64, key: StreamKey, rules: &Rules) -> Entry {
        let mut stream = key.child(number).stream();
        let mut supply = Supply::new(rules, &mut stream);
        let first = supply.next(rules, &mut stream).expect("a sequence is never empty");
        self.boards[slot as usize] = Board::EMPTY;
        self.dealt.push((first, slot));
        Entry { number, stream, supply, placed: 0, moves: [0; 5] }
    }
}
