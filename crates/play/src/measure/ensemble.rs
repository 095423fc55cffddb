//! Weighted-ensemble splitting (Huber and Kim, 1996): many weighted boards, resampled after every
//! piece so that the dangerous ones are followed closely. docs/estimate.md has the method.

use std::sync::LazyLock;

use linesmith_features::Weights;
use linesmith_features::vector::Plan;
use linesmith_sim::{Board, Piece, Randomizer, Rules, Stream, StreamKey, Supply};
use serde::{Deserialize, Serialize};

use super::resample::{HAND, LEVELS, Resampler};
use crate::engine::{DEAD, Engine, Moved};
use crate::game::Seat;
use crate::{Bot, Error, Monitor};

/// What happened to the ensemble's weight, summed over steps.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Flow {
    pub(super) steps: u64,
    /// The weight that died.
    pub(super) deaths: f64,
    /// Weight times rows cleared.
    pub(super) lines: f64,
    /// The weight that died, times the steps since its board was last calm.
    death_ages: f64,
}

impl Flow {
    pub(super) fn sum<'a>(flows: impl IntoIterator<Item = &'a Self>) -> Self {
        flows.into_iter().fold(Self::default(), |sum, flow| Self {
            steps: sum.steps + flow.steps,
            deaths: sum.deaths + flow.deaths,
            lines: sum.lines + flow.lines,
            death_ages: sum.death_ages + flow.death_ages,
        })
    }

    /// How many steps a loss takes to build up, which the burn-in must well exceed.
    pub(super) fn age(&self) -> f64 {
        if self.deaths > 0.0 { self.death_ages / self.deaths } else { 0.0 }
    }
}

/// Every order of the seven pieces.
static DEALS: LazyLock<Vec<[Piece; HAND]>> = LazyLock::new(|| {
    let deal = |mut number: usize| {
        let mut pieces = Piece::ALL;
        for last in 1..HAND {
            pieces.swap(last, number % (last + 1));
            number /= last + 1;
        }
        pieces
    };
    (0..5040).map(deal).collect()
});

/// The walkers, one entry each in every list.
#[derive(Default)]
struct Walkers {
    moved: Moved,
    weights: Vec<f64>,
    ages: Vec<u32>,
    /// Unused where the player's knowledge cannot matter.
    seats: Vec<Seat>,
}

pub(super) struct Ensemble<'a> {
    bot: &'a mut Bot,
    rules: Rules,
    monitor: &'a Monitor,
    /// Scores a board by its level of danger, plus the empty board's score.
    danger: Box<dyn Engine>,
    empty_score: f32,
    hands_a_bin: usize,
    stream: Stream,
    resampler: Resampler,
    now: Walkers,
    next: Walkers,
    scores: Vec<f32>,
    levels: Vec<u32>,
    calm: Vec<bool>,
    /// For each piece, the parents of the children that play it.
    picks: [Vec<u32>; HAND],
    pub(super) pieces: u64,
}

impl<'a> Ensemble<'a> {
    pub(super) fn new(bot: &'a mut Bot, key: StreamKey, hands_a_bin: usize, monitor: &'a Monitor) -> Self {
        let rules = bot.player().rules().clone();
        let (mut danger, mut scores) = (bot.backend.engine(danger_plan(rules.size().width()), &rules), Vec::new());
        danger.assess(&[Board::EMPTY], &mut scores, &mut Vec::new());
        let mut stream = key.stream();
        let now = Walkers {
            moved: Moved { boards: vec![Board::EMPTY], lines: vec![0] },
            weights: vec![1.0],
            ages: vec![0],
            seats: vec![fresh_seat(&rules, &mut stream)],
        };
        let (resampler, next, empty_score) = (Resampler::new(), Walkers::default(), scores[0]);
        let (levels, calm, picks) = Default::default();
        Self {
            bot,
            rules,
            monitor,
            danger,
            empty_score,
            hands_a_bin,
            stream,
            resampler,
            now,
            next,
            scores,
            levels,
            calm,
            picks,
            pieces: 0,
        }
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
        let (mut flow, mut reported) = (Flow { steps, ..Flow::default() }, self.pieces);
        for _ in 0..steps {
            self.resample();
            match (self.bot.player().is_greedy(), self.rules.randomizer()) {
                (true, Randomizer::Uniform) => self.play_dealt(),
                (true, _) => self.play_drawn(),
                (false, _) => self.play_singly()?,
            }
            std::mem::swap(&mut self.now, &mut self.next);
            self.count(&mut flow);
            if self.pieces - reported >= 4096 {
                self.monitor.report(self.pieces - std::mem::replace(&mut reported, self.pieces))?;
            }
        }
        self.monitor.report(self.pieces - reported)?;
        Ok(flow)
    }

    #[inline(always)]
    fn resample(&mut self) {
        self.scores.clear();
        self.calm.clear();
        self.danger.assess(&self.now.moved.boards, &mut self.scores, &mut self.calm);
        self.levels.clear();
        // Truncation by arithmetic, as `as u32` saturates and so does not vectorize.
        let level = |score: &f32| ((score - self.empty_score).max(0.0).floor() + 8_388_608.0).to_bits() & 0x7f_ffff;
        self.levels.resize(self.scores.len(), 0);
        self.levels.iter_mut().zip(&self.scores).for_each(|(slot, score)| *slot = level(score));
        for (age, &calm) in self.now.ages.iter_mut().zip(&self.calm) {
            *age = if calm { 1 } else { *age + 1 };
        }
        self.resampler.resample(&self.levels, &self.now.weights, self.hands_a_bin, &mut self.stream);
        self.next.moved.clear();
        self.next.weights.clear();
        self.next.ages.clear();
        self.next.seats.clear();
    }

    /// Uniform pieces and a greedy player: each hand is dealt all seven, which lowers the variance.
    #[inline(always)]
    fn play_dealt(&mut self) {
        let (deals, hands) = (&**DEALS, self.resampler.parents.as_chunks::<HAND>().0);
        self.picks.iter_mut().for_each(|picks| picks.resize(hands.len(), 0));
        for (hand, parents) in hands.iter().enumerate() {
            for (&piece, &parent) in deals[self.stream.below(deals.len())].iter().zip(parents) {
                self.picks[piece as usize][hand] = parent;
            }
        }
        for (piece, picks) in Piece::ALL.into_iter().zip(&self.picks) {
            self.bot.engine.play_best(piece, &self.now.moved.boards, picks, &mut self.next.moved);
            self.next.weights.extend_from_slice(&self.resampler.hand_weights);
            self.next.ages.extend(picks.iter().map(|&parent| self.now.ages[parent as usize]));
        }
    }

    /// A greedy player under another randomizer: each child draws its own piece.
    fn play_drawn(&mut self) {
        let mut children: [Vec<(usize, Seat)>; HAND] = Default::default();
        for (child, &parent) in self.resampler.parents.iter().enumerate() {
            let mut seat = self.now.seats[parent as usize];
            let piece = seat.supply.next(&self.rules, &mut self.stream).expect("only a fixed sequence runs out");
            children[piece as usize].push((child, seat));
        }
        for (piece, children) in Piece::ALL.into_iter().zip(children) {
            let picks: Vec<u32> = children.iter().map(|&(child, _)| self.resampler.parents[child]).collect();
            self.bot.engine.play_best(piece, &self.now.moved.boards, &picks, &mut self.next.moved);
            children.into_iter().for_each(|(child, seat)| self.inherit(child, seat));
        }
    }

    /// Any other player: a search for each child.
    fn play_singly(&mut self) -> Result<(), Error> {
        let (mut deal, between_reports) = (Piece::ALL, self.bot.moves_between_reports() as usize);
        for child in 0..self.resampler.parents.len() {
            let parent = self.resampler.parents[child] as usize;
            let (board, mut seat) = (self.now.moved.boards[parent], self.now.seats[parent]);
            if child % HAND == 0 {
                deal = DEALS[self.stream.below(DEALS.len())];
            }
            let piece = match self.rules.randomizer() {
                Randomizer::Uniform => seat.supply.next_after_drawing(Some(deal[child % HAND]), &self.rules),
                _ => seat.supply.next(&self.rules, &mut self.stream),
            };
            let piece = piece.expect("only a fixed sequence runs out");
            // As in `Bot::choose`, an empty hold takes the first piece.
            let filling = self.rules.hold() && seat.supply.held().is_none() && seat.supply.hold(piece).is_none();
            let piece = if filling { seat.supply.next(&self.rules, &mut self.stream).unwrap_or(piece) } else { piece };
            let chosen = self.bot.decide(&board, piece, &mut seat, !filling, &mut self.stream);
            if chosen.is_some_and(|chosen| chosen.hold) {
                seat.supply.hold(piece);
            }
            let (after, lines) =
                chosen.and_then(|chosen| board.play(chosen.placement, &self.rules)).unwrap_or((board, DEAD));
            self.next.moved.boards.push(after);
            self.next.moved.lines.push(lines);
            self.inherit(child, seat);
            if (child + 1) % between_reports == 0 {
                self.monitor.report(0)?;
            }
        }
        Ok(())
    }

    fn inherit(&mut self, child: usize, seat: Seat) {
        self.next.weights.push(self.resampler.hand_weights[child / HAND]);
        self.next.ages.push(self.now.ages[self.resampler.parents[child] as usize]);
        self.next.seats.push(seat);
    }

    /// Adds up a step, and restarts the dead on the empty board with their weight.
    #[inline(always)]
    fn count(&mut self, flow: &mut Flow) {
        let Walkers { moved, weights, ages, seats } = &mut self.now;
        self.pieces += weights.len() as u64;
        let mut cleared = 0.0;
        for (walker, (&lines, &weight)) in moved.lines.iter().zip(&*weights).enumerate() {
            if lines != DEAD {
                cleared += weight * f64::from(lines);
                continue;
            }
            flow.deaths += weight;
            flow.death_ages += weight * f64::from(ages[walker]);
            moved.boards[walker] = Board::EMPTY;
            if let Some(seat) = seats.get_mut(walker) {
                *seat = fresh_seat(&self.rules, &mut self.stream);
            }
        }
        flow.lines += cleared;
    }
}

fn fresh_seat(rules: &Rules, stream: &mut Stream) -> Seat {
    Seat { supply: Supply::new(rules, stream), ..Seat::default() }
}

/// A bin is one row of mean height, with BCTS's published board penalties counted at 16 a cell.
fn danger_plan(width: usize) -> Plan {
    let cells = [
        ("aggregate_height", 16.0),
        ("row_transitions", 9.22),
        ("column_transitions", 19.77),
        ("holes", 13.08),
        ("cumulative_wells", 10.49),
        ("hole_depth", 1.61),
        ("rows_with_holes", 24.04),
    ];
    let levels =
        cells.map(|(name, cost)| (name.parse().expect("in the catalogue"), cost * LEVELS as f64 / (16 * width) as f64));
    Plan::new(&Weights::new(levels).expect("distinct and finite"), 0)
}
