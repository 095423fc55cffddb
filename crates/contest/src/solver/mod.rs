//! The search: a wide beam over the known pieces.

mod ancestry;
mod beam;
mod evaluation;
mod expand;
mod node;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::time::{Duration, Instant};

use linesmith_play::{Backend, Monitor};
use linesmith_sim::Placement;

pub use evaluation::Evaluation;
pub(crate) use evaluation::OWN;

use crate::Record;
use crate::line::{positions, to_record};
use crate::rules::{PIECES, Position};
use beam::Beam;

/// The widest beam. It takes under 1 GB.
pub const MAX_WIDTH: usize = 1_000_000;
/// The narrowest that a lack of time can make it.
const LEAST_WIDTH: usize = 32;
/// The pieces that can score.
const SCORING: usize = PIECES - 1;
/// Over this many last pieces the evaluation fades out, as cells left on the board are worth nothing.
const ENDGAME: f32 = 24.0;
/// The pieces in a stretch that is searched again.
const STRETCH: usize = 200;

/// How hard to search.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Effort {
    /// As widely as fits in this time.
    Time(Duration),
    /// With about this many boards, which makes the result repeatable.
    Width(usize),
}

/// How far a search has come.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The piece that it is at.
    pub piece: usize,
    /// The best score so far.
    pub score: u32,
    /// The boards in the beam.
    pub width: usize,
    /// The share of the work that is done.
    pub done: f64,
}

/// A search for a high score, on rayon's threads.
pub struct Solver {
    evaluation: Evaluation,
    effort: Effort,
    monitor: Monitor,
}

/// Sets each layer's width so that the remaining layers fit the remaining time.
struct Pacer {
    effort: Effort,
    started: Instant,
    last: Instant,
    /// Recent seconds and boards, fading.
    cost: (f64, f64),
}

impl Pacer {
    fn new(effort: Effort) -> Self {
        Self { effort, started: Instant::now(), last: Instant::now(), cost: (1e-3, 1e3) }
    }

    /// Call before each layer, with the boards that the last one left.
    fn width(&mut self, boards: usize, layers_left: usize) -> usize {
        let total = match self.effort {
            Effort::Width(width) => return width.clamp(1, MAX_WIDTH),
            Effort::Time(total) => total,
        };
        let spent = std::mem::replace(&mut self.last, Instant::now()).elapsed().as_secs_f64();
        self.cost = (0.99 * self.cost.0 + spent, 0.99 * self.cost.1 + boards as f64);
        // Writing the record and replaying it takes a moment too.
        let left = 0.995 * total.as_secs_f64() - 0.4 - self.started.elapsed().as_secs_f64();
        ((left / layers_left.max(1) as f64 * self.cost.1 / self.cost.0) as usize).clamp(LEAST_WIDTH, MAX_WIDTH)
    }

    fn is_out_of_time(&self) -> bool {
        matches!(self.effort, Effort::Time(total) if self.started.elapsed() >= total)
    }
}

fn trust(index: usize) -> f32 {
    ((SCORING - 1 - index) as f32 / ENDGAME).min(1.0)
}

impl Solver {
    /// A solver that stops early, with its best so far, when `monitor` says so.
    pub fn new(evaluation: Evaluation, effort: Effort, monitor: &Monitor) -> Self {
        Self { evaluation, effort, monitor: monitor.clone() }
    }

    /// Searches from the empty board.
    pub fn solve(&self, mut report: impl FnMut(Progress)) -> Record {
        to_record(&self.extend(Vec::new(), 0..SCORING, &mut Pacer::new(self.effort), &mut report))
    }

    /// Completes `record` if it ends early, and otherwise searches its stretches again, the weakest
    /// first. The result never scores less.
    pub fn improve(&self, record: &Record, mut report: impl FnMut(Progress)) -> Record {
        let (mut replay, mut pacer) = (record.replay(), Pacer::new(self.effort));
        let score = replay.finish().score;
        let line = match replay.line.len() {
            SCORING => self.mend(replay.line, &mut pacer, &mut report),
            _ => self.extend(replay.line, 0..SCORING, &mut pacer, &mut report),
        };
        Some(to_record(&line)).filter(|new| new.replay().finish().score >= score).unwrap_or_else(|| record.clone())
    }

    /// The position after a search of `pieces` from the empty board.
    pub(crate) fn sample(&self, pieces: Range<usize>) -> Position {
        let line = self.extend(Vec::new(), pieces, &mut Pacer::new(self.effort), &mut |_| {});
        positions(Position::default(), &line).pop().unwrap_or_default()
    }

    /// Continues `line`, which starts on the empty board at the first of `pieces`, to their end.
    /// When the whole beam dies, it backs up and tries again more warily.
    fn extend(
        &self,
        mut line: Vec<Placement>,
        pieces: Range<usize>,
        pacer: &mut Pacer,
        report: &mut dyn FnMut(Progress),
    ) -> Vec<Placement> {
        let (mut failures, mut furthest) = (0, 0);
        loop {
            let start = positions(Position::default(), &line).pop().unwrap_or_default();
            let mut beam = Beam::new(&start, pieces.start + line.len(), Backend::default());
            let wary = self.evaluation.warier(6.0 * failures as f32);
            while beam.next() < pieces.end && !self.monitor.should_stop() {
                let (piece, width) = (beam.next(), pacer.width(beam.len(), pieces.end - beam.next()));
                if !beam.advance(if piece <= furthest { &wary } else { &self.evaluation }, trust(piece), width) {
                    break;
                }
                if piece % 100 == 0 {
                    report(Progress {
                        piece,
                        score: beam.leader().1,
                        width: beam.len(),
                        done: piece as f64 / pieces.end as f64,
                    });
                }
            }
            line.extend(beam.line(beam.leader().0));
            failures = if beam.next() > furthest + 10 { 1 } else { failures + 1 };
            if beam.next() == pieces.end || self.monitor.should_stop() || failures > 24 {
                return line;
            }
            furthest = furthest.max(beam.next());
            line.truncate(line.len().saturating_sub(15 + 10 * failures));
        }
    }

    /// Runs a beam along each stretch with the old line kept in it. Wherever the beam reaches one
    /// of the old line's boards with more points, the rest of the line follows from there.
    fn mend(&self, mut line: Vec<Placement>, pacer: &mut Pacer, report: &mut dyn FnMut(Progress)) -> Vec<Placement> {
        let mut along = positions(Position::default(), &line);
        // Stretches overlap by a quarter, as a beam needs some pieces to spread and to rejoin.
        let mut stretches: Vec<Range<usize>> =
            (0..SCORING - STRETCH / 4).step_by(STRETCH * 3 / 4).map(|from| from..SCORING.min(from + STRETCH)).collect();
        let gain =
            |stretch: &Range<usize>| (along[stretch.end].worth() - along[stretch.start].worth()) / stretch.len() as f64;
        stretches.sort_by(|a, b| gain(a).total_cmp(&gain(b)));

        for (done, stretch) in stretches.iter().enumerate() {
            let (mut beam, mut place) = (Beam::new(&along[stretch.start], stretch.start, Backend::default()), 0);
            for piece in stretch.clone().take_while(|_| !self.monitor.should_stop()) {
                let width = pacer.width(beam.len(), (stretches.len() - done) * STRETCH - (piece - stretch.start));
                place = beam.advance_guided(&self.evaluation, trust(piece), width, place, (&along[piece], line[piece]));
            }
            let end = if beam.next() == SCORING { beam.leader().0 } else { place };
            line.splice(stretch.start..beam.next(), beam.line(end));
            along = positions(Position::default(), &line);
            let done = (done + 1) as f64 / stretches.len() as f64;
            report(Progress { piece: stretch.start, score: along[SCORING].score, width: beam.len(), done });
            if self.monitor.should_stop() || pacer.is_out_of_time() {
                break;
            }
        }
        line
    }
}
