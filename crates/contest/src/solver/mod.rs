//! The search: a wide beam over the known pieces.

mod ancestry;
mod beam;
mod crowding;
mod duplicates;
mod evaluation;
mod expand;
mod node;
mod pacer;
#[cfg(test)]
mod tests;

use std::ops::Range;

use linesmith_engine::Backend;
use linesmith_play::Monitor;
use linesmith_sim::Placement;

pub(crate) use evaluation::CONTEST_FEATURES;
pub use evaluation::Evaluation;
pub use pacer::{MAX_WIDTH, SearchSize};

use crate::Record;
use crate::line::{positions, to_record};
use crate::rules::{PIECES, Position};
use beam::Beam;
use pacer::Pacer;

/// The pieces that can score.
const SCORING: usize = PIECES - 1;
/// Over this many last pieces the evaluation fades out, as cells left on the board are worth nothing.
const ENDGAME: f32 = 24.0;
/// The pieces in a stretch that is searched again.
const STRETCH: usize = 200;
/// The pieces between reports of progress.
const REPORT_EVERY: usize = 100;

/// When the whole beam dies, the search backs up this many pieces, and that many more for each failure in a row.
const BACK_UP: usize = 15;
const BACK_UP_PER_FAILURE: usize = 10;
/// Each failure in a row makes a cell worth this many points less, until the search is past the place.
const WARINESS: f32 = 6.0;
/// Failures are in a row unless the search got this many pieces further between them.
const HEADWAY: usize = 10;
/// After more failures in a row than this, the search gives up.
const MOST_FAILURES: usize = 24;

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
    effort: SearchSize,
    monitor: Monitor,
}

fn trust(index: usize) -> f32 {
    ((SCORING - 1 - index) as f32 / ENDGAME).min(1.0)
}

impl Solver {
    /// A solver that stops early, with its best so far, when `monitor` says so.
    pub fn new(evaluation: Evaluation, effort: SearchSize, monitor: &Monitor) -> Self {
        Self { evaluation, effort, monitor: monitor.clone() }
    }

    /// Searches from the empty board.
    pub fn solve(&self, mut report: impl FnMut(Progress)) -> Record {
        to_record(&self.extend(Vec::new(), 0..SCORING, &mut Pacer::new(self.effort), &mut report))
    }

    /// Completes `record` if it ends early, and otherwise searches its stretches again, the weakest
    /// first. The result never scores less.
    pub fn improve(&self, record: &Record, mut report: impl FnMut(Progress)) -> Record {
        let mut replay = record.replay();
        let mut pacer = Pacer::new(self.effort);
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
        let mut failures = 0;
        let mut furthest = 0;
        loop {
            let start = positions(Position::default(), &line).pop().unwrap_or_default();
            let mut beam = Beam::new(&start, pieces.start + line.len(), Backend::default());
            let wary = self.evaluation.warier(WARINESS * failures as f32);
            while beam.next() < pieces.end && !self.monitor.should_stop() {
                let piece = beam.next();
                let width = pacer.width(beam.len(), pieces.end - piece);
                if !beam.advance(if piece <= furthest { &wary } else { &self.evaluation }, trust(piece), width) {
                    break;
                }
                if piece.is_multiple_of(REPORT_EVERY) {
                    report(Progress {
                        piece,
                        score: beam.leader().1,
                        width: beam.len(),
                        done: piece as f64 / pieces.end as f64,
                    });
                }
            }
            line.extend(beam.line(beam.leader().0));
            failures = if beam.next() > furthest + HEADWAY { 1 } else { failures + 1 };
            if beam.next() == pieces.end || self.monitor.should_stop() || failures > MOST_FAILURES {
                return line;
            }
            furthest = furthest.max(beam.next());
            line.truncate(line.len().saturating_sub(BACK_UP + BACK_UP_PER_FAILURE * failures));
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
            let mut beam = Beam::new(&along[stretch.start], stretch.start, Backend::default());
            let mut place = 0;
            for piece in stretch.clone().take_while(|_| !self.monitor.should_stop()) {
                let width = pacer.width(beam.len(), (stretches.len() - done) * STRETCH - (piece - stretch.start));
                place = beam.advance_guided(&self.evaluation, trust(piece), width, place, &along[piece], line[piece]);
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
