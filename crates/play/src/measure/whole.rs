//! Playing whole games on one core.

use std::ops::Range;

use linesmith_sim::{Board, Piece, Rules, Stream, StreamKey, Supply};

use super::totals::Totals;
use crate::engine::{DEAD, Moved};
use crate::{Bot, Error, Game, Monitor};

/// Plays `games`, game `n` on the stream `key.child(n)`, each to its end or to `cap` pieces.
pub(super) fn play(
    bot: &mut Bot,
    key: StreamKey,
    games: Range<u64>,
    cap: u64,
    monitor: &Monitor,
) -> Result<Totals, Error> {
    let rules = bot.player().rules().clone();
    let keys = games.map(|index| key.child(index));
    if bot.player().is_greedy() {
        let cap = cap.min(rules.length().unwrap_or(u64::MAX));
        return bot.backend.enabled(
            #[inline(always)]
            || Pool::default().play(bot, &rules, keys, cap, monitor),
        );
    }
    let mut totals = Totals::default();
    for key in keys {
        let mut game = Game::new(&rules, key);
        let mut unreported = 0;
        while game.current().is_some() && game.placed() < cap {
            let chosen = bot.choose(&mut game);
            game.play(chosen);
            unreported += 1;
            if unreported >= bot.moves_between_reports() {
                monitor.report(std::mem::take(&mut unreported))?;
            }
        }
        monitor.report(unreported)?;
        totals.add_game(&rules, game.placed(), game.clears(), game.topped_out());
    }
    Ok(totals)
}

/// The games in flight. With this many, a round fills several vectors for each piece.
const IN_FLIGHT: usize = 512;

struct Entry {
    stream: Stream,
    supply: Supply,
    placed: u64,
    /// Moves by the rows that they cleared, from 0.
    moves: [u64; 5],
}

/// Many greedy games at once, grouped by the piece that each plays next.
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
    fn play(
        &mut self,
        bot: &mut Bot,
        rules: &Rules,
        mut keys: impl Iterator<Item = StreamKey>,
        cap: u64,
        monitor: &Monitor,
    ) -> Result<Totals, Error> {
        let (mut totals, mut moved, mut picks, mut unreported) = (Totals::default(), Moved::default(), Vec::new(), 0);
        for key in keys.by_ref().take(IN_FLIGHT) {
            self.boards.push(Board::EMPTY);
            let entry = self.start(self.entries.len() as u32, key, rules);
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
            let count = if waiting.len() >= 16 { waiting.len() / 16 * 16 } else { waiting.len() };
            picks.clear();
            picks.extend(waiting.drain(..count));
            moved.clear();
            bot.engine.play_best(piece, &self.boards, &picks, &mut moved);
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
                let [_, clears @ ..] = entry.moves;
                totals.add_game(rules, entry.placed, clears, lines == DEAD);
                if let Some(key) = keys.next() {
                    self.entries[slot as usize] = self.start(slot, key, rules);
                }
            }
            unreported += count as u64;
            if unreported >= 4096 {
                monitor.report(std::mem::take(&mut unreported))?;
            }
        }
        monitor.report(unreported)?;
        Ok(totals)
    }

    fn start(&mut self, slot: u32, key: StreamKey, rules: &Rules) -> Entry {
        let mut stream = key.stream();
        let mut supply = Supply::new(rules, &mut stream);
        let first = supply.next(rules, &mut stream).expect("a sequence is never empty");
        self.boards[slot as usize] = Board::EMPTY;
        self.dealt.push((first, slot));
        Entry { stream, supply, placed: 0, moves: [0; 5] }
    }
}
