//! Weighted-ensemble splitting (Huber and Kim, 1996): many weighted boards, resampled after every
//! piece so that the dangerous ones are followed closely. docs/explanation/estimate.md has the method.

use std::sync::LazyLock;

use linesmith_engine::{DEAD, Moved};
use linesmith_sim::{Board, Piece, Position, Randomizer, Rules, Stream, StreamKey, Supply};

use super::danger::{Danger, Gauge};
use super::flow::Flow;
use super::resample::{BATCH_OF_SEVEN, Resampler};
use crate::bot::{Mode, PlayerMemory};
use crate::monitor::PIECES_BETWEEN_REPORTS;
use crate::{Bot, Error, Monitor};

/// The steps before an ensemble is measured, for each row of the board.
pub(super) const BURN_IN_PER_ROW: u64 = 30;
/// An ensemble has settled after this many times the steps that a loss takes to build up.
pub(super) const AGES_TO_SETTLE: u64 = 3;
/// Batches come in multiples of this, so that each piece has whole vectors of boards.
const BATCHES_PER_VECTOR: usize = 16;

/// Every order of the seven pieces.
static DEALS: LazyLock<Vec<[Piece; BATCH_OF_SEVEN]>> = LazyLock::new(|| {
    let deal = |mut number: usize| {
        let mut pieces = Piece::ALL;
        for last in 1..BATCH_OF_SEVEN {
            pieces.swap(last, number % (last + 1));
            number /= last + 1;
        }
        pieces
    };
    (0..(1..=BATCH_OF_SEVEN).product()).map(deal).collect()
});

/// The walkers, one entry each in every list.
#[derive(Default)]
struct Walkers {
    moved: Moved,
    weights: Vec<f64>,
    /// The steps since each board was last calm.
    ages: Vec<u32>,
    /// Kept only under [`Stepping::Drawn`].
    supplies: Vec<Supply>,
    /// Kept only under [`Stepping::Searched`].
    positions: Vec<Position>,
    minds: Vec<PlayerMemory>,
}

/// How the walkers are moved. The first two are the engine's fast path.
#[derive(Clone, Copy)]
enum Stepping {
    /// A greedy player with uniform pieces: each batch is dealt all seven, which lowers the variance.
    Dealt,
    /// A greedy player under another randomizer: each child draws its own piece.
    Drawn,
    /// Any other player or rules: a search for all the children together, and a step for each.
    Searched,
}

pub(super) struct Ensemble<'a> {
    bot: &'a mut Bot,
    rules: Rules,
    stepping: Stepping,
    monitor: &'a Monitor,
    pub(super) gauge: Gauge,
    batches_per_bin: usize,
    stream: Stream,
    resampler: Resampler,
    now: Walkers,
    next: Walkers,
    /// For each piece, the parents of the children that play it.
    picks: [Vec<u32>; BATCH_OF_SEVEN],
    pub(super) pieces: u64,
    /// The pieces that the monitor has been told of.
    reported: u64,
}

impl<'a> Ensemble<'a> {
    /// One walker on the empty board. Each bin of danger is resampled to `batches_per_bin` batches of walkers.
    pub(super) fn new(
        bot: &'a mut Bot,
        key: StreamKey,
        batches_per_bin: usize,
        danger: Option<Danger>,
        monitor: &'a Monitor,
    ) -> Self {
        let rules = bot.player().rules().clone();
        let stepping = match (bot.player().takes_the_fast_path(), rules.randomizer()) {
            (true, Randomizer::Uniform) => Stepping::Dealt,
            (true, _) => Stepping::Drawn,
            (false, _) => Stepping::Searched,
        };
        let mut stream = key.stream();
        let start = Position::new(&rules, &mut stream);
        let now = Walkers {
            moved: Moved { boards: vec![*start.board()], lines: vec![0] },
            weights: vec![1.0],
            ages: vec![0],
            supplies: vec![*start.supply()],
            positions: vec![start],
            minds: vec![PlayerMemory { mode: Mode::default(), guesses: stream.clone() }],
        };
        Self {
            gauge: Gauge::new(bot.player(), danger, bot.backend),
            bot,
            rules,
            stepping,
            monitor,
            batches_per_bin,
            stream,
            resampler: Resampler::default(),
            now,
            next: Walkers::default(),
            picks: Default::default(),
            pieces: 0,
            reported: 0,
        }
    }

    /// The board of a walker that is picked at random, whatever its weight.
    pub(super) fn any_board(&mut self) -> Board {
        self.now.moved.boards[self.stream.below(self.now.moved.boards.len())]
    }

    /// Plays `steps` pieces on every walker.
    pub(super) fn run(&mut self, steps: u64) -> Result<Flow, Error> {
        self.bot.backend.enabled(
            #[inline(always)]
            || self.take_steps(steps),
        )
    }

    #[inline(always)]
    fn take_steps(&mut self, steps: u64) -> Result<Flow, Error> {
        let mut flow = Flow { steps, ..Flow::default() };
        for _ in 0..steps {
            self.resample();
            match self.stepping {
                Stepping::Dealt => self.play_dealt(),
                Stepping::Drawn => self.play_drawn(),
                Stepping::Searched => self.play_searched()?,
            }
            std::mem::swap(&mut self.now, &mut self.next);
            self.count(&mut flow);
            if self.pieces - self.reported >= PIECES_BETWEEN_REPORTS {
                self.report(self.pieces)?;
            }
        }
        self.report(self.pieces)?;
        Ok(flow)
    }

    fn report(&mut self, pieces_so_far: u64) -> Result<(), Error> {
        self.monitor.report(pieces_so_far - std::mem::replace(&mut self.reported, pieces_so_far))
    }

    #[inline(always)]
    fn resample(&mut self) {
        self.gauge.assess(&self.now.moved.boards);
        for (age, &calm) in self.now.ages.iter_mut().zip(&self.gauge.calm) {
            *age = if calm { 1 } else { *age + 1 };
        }
        let batches = |bins: usize| (bins * self.batches_per_bin).next_multiple_of(BATCHES_PER_VECTOR);
        self.resampler.resample(&self.gauge.levels, &self.now.weights, batches, &mut self.stream);
        if self.gauge.is_own && *self.rules.randomizer() == Randomizer::Uniform {
            self.resampler.clone_one_for_each_batch(&mut self.stream);
        }
        self.next.moved.clear();
        self.next.weights.clear();
        self.next.ages.clear();
        self.next.supplies.clear();
        self.next.positions.clear();
        self.next.minds.clear();
    }

    #[inline(always)]
    fn play_dealt(&mut self) {
        let deals = &**DEALS;
        let batches = self.resampler.parents.as_chunks::<BATCH_OF_SEVEN>().0;
        self.picks.iter_mut().for_each(|picks| picks.resize(batches.len(), 0));
        for (batch, parents) in batches.iter().enumerate() {
            for (&piece, &parent) in deals[self.stream.below(deals.len())].iter().zip(parents) {
                self.picks[piece as usize][batch] = parent;
            }
        }
        for (piece, picks) in Piece::ALL.into_iter().zip(&self.picks) {
            self.bot.play_drops(piece, &self.now.moved.boards, picks, &mut self.next.moved);
            self.next.weights.extend_from_slice(&self.resampler.batch_weights);
            self.next.ages.extend(picks.iter().map(|&parent| self.now.ages[parent as usize]));
        }
    }

    fn play_drawn(&mut self) {
        let mut children: [Vec<(usize, Supply)>; BATCH_OF_SEVEN] = Default::default();
        for (child, &parent) in self.resampler.parents.iter().enumerate() {
            let mut supply = self.now.supplies[parent as usize];
            let piece = supply.next(&self.rules, &mut self.stream).expect("only a fixed sequence runs out");
            children[piece as usize].push((child, supply));
        }
        for (piece, children) in Piece::ALL.into_iter().zip(children) {
            let picks: Vec<u32> = children.iter().map(|&(child, _)| self.resampler.parents[child]).collect();
            self.bot.play_drops(piece, &self.now.moved.boards, &picks, &mut self.next.moved);
            for (child, supply) in children {
                self.inherit(child);
                self.next.supplies.push(supply);
            }
        }
    }

    fn play_searched(&mut self) -> Result<(), Error> {
        let makes_guesses = self.bot.player().makes_guesses();
        let mut deal = Piece::ALL;
        for child in 0..self.resampler.parents.len() {
            let parent = self.resampler.parents[child] as usize;
            self.next.positions.push(self.now.positions[parent]);
            self.next.minds.push(self.now.minds[parent].clone());
            let position = &mut self.next.positions[child];
            if child % BATCH_OF_SEVEN == 0 {
                deal = DEALS[self.stream.below(DEALS.len())];
            }
            match self.rules.randomizer() {
                Randomizer::Uniform => position.deal_revealing(deal[child % BATCH_OF_SEVEN], &self.rules),
                _ => position.deal(&self.rules, &mut self.stream),
            };
            Bot::fill_an_empty_hold(position, &self.rules, &mut self.stream);
            if makes_guesses {
                self.next.minds[child].guesses = self.stream.fork();
            }
            self.inherit(child);
        }

        let at_once = self.bot.player().games_at_once();
        let children = self.next.positions.len();
        let mut chosen = Vec::new();
        for first in (0..children).step_by(at_once) {
            let end = children.min(first + at_once);
            let positions = &mut self.next.positions[first..end];
            self.bot.decide_all(positions, &mut self.next.minds[first..end], &mut chosen);
            for (position, &chosen) in positions.iter_mut().zip(&chosen) {
                let outcome = position.advance_or_resign(chosen, &self.rules, &mut self.stream);
                self.next.moved.boards.push(*position.board());
                self.next.moved.lines.push(if outcome.is_fatal() { DEAD } else { outcome.lines });
            }
            self.report(self.pieces + end as u64)?;
        }
        Ok(())
    }

    fn inherit(&mut self, child: usize) {
        self.next.weights.push(self.resampler.batch_weights[child / BATCH_OF_SEVEN]);
        self.next.ages.push(self.now.ages[self.resampler.parents[child] as usize]);
    }

    /// Adds up a step, and starts the dead on a new game with their weight.
    #[inline(always)]
    fn count(&mut self, flow: &mut Flow) {
        let Walkers { moved, weights, ages, supplies, positions, minds } = &mut self.now;
        self.pieces += weights.len() as u64;
        let mut cleared = 0.0;
        for (walker, (&lines, &weight)) in moved.lines.iter().zip(&*weights).enumerate() {
            if lines != DEAD {
                cleared += weight * f64::from(lines);
                continue;
            }
            flow.deaths += weight;
            flow.death_ages += weight * f64::from(ages[walker]);
            match self.stepping {
                Stepping::Dealt => moved.boards[walker] = Board::EMPTY,
                Stepping::Drawn => {
                    moved.boards[walker] = Board::EMPTY;
                    supplies[walker] = Supply::new(&self.rules, &mut self.stream);
                }
                Stepping::Searched => {
                    let start = Position::new(&self.rules, &mut self.stream);
                    moved.boards[walker] = *start.board();
                    positions[walker] = start;
                    minds[walker].mode = Mode::default();
                }
            }
        }
        flow.lines += cleared;
    }
}
