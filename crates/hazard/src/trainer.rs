//! The loop: every walker plays every piece, the net takes a step towards what they found, and they are resampled.
//!
//! Threads share out mini-batches of a fixed size and their deals, and then tables. Each sum is taken in one order, whoever
//! takes it. What a thread writes to is aligned to 128 bytes, so that no two threads write to one pair of cache lines.

use std::sync::{Mutex, MutexGuard, PoisonError};

use linesmith_engine::{Backend, Chooser, DEAD};
use linesmith_features::Weights;
use linesmith_features::net::Net;
use linesmith_play::{Error, Monitor, Resampler, Unit};
use linesmith_sim::{Board, Piece, Rules, Stream};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{chances, is_symmetric};
use crate::learner::{Learner, entries_of, places};
use crate::mini_batch::{Deal, MiniBatch, Setting, learn_upper};
use crate::schedule::Pace;
use crate::settings::HazardValues;
use crate::tables::{Gradients, Place, round_table};
use crate::upper::{Upper, round_upper};
use crate::walkers::Offspring;

/// The walkers in a mini-batch: two of the widest vectors.
const MINI_BATCH: usize = 32;

/// What is to be learnt, and how.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    /// A net with the inputs, the sizes and the shortlist.
    pub model: &'a Net,
    /// The weighted sum that makes the shortlist.
    pub prefilter: &'a Weights,
    /// Rules that [`can_learn`](crate::can_learn) accepts.
    pub rules: &'a Rules,
    /// The trainer's own settings.
    pub settings: &'a HazardValues,
    /// The walkers.
    pub population: usize,
    /// How often the run has collapsed. Each time makes it more careful.
    pub setbacks: u32,
    /// What the work is done on.
    pub backend: Backend,
}

/// What happened to the ensemble's weight, summed over steps.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Flow {
    /// The steps.
    pub steps: u64,
    /// The weight that died.
    pub deaths: f64,
    /// Weight times rows cleared.
    pub lines: f64,
    /// The pieces that were placed.
    pub pieces: u64,
}

impl Flow {
    pub(crate) fn add(&mut self, other: Self) {
        self.steps += other.steps;
        self.deaths += other.deaths;
        self.lines += other.lines;
        self.pieces += other.pieces;
    }
}

/// What one thread works with.
#[repr(align(128))]
struct Desk {
    chooser: Chooser,
    gradients: Gradients,
}

/// A [`Learner`] at work.
pub struct Trainer<'a> {
    course: Course<'a>,
    learner: &'a mut Learner,
    /// The learner's latest numbers, rounded.
    net: Net,
    places: Vec<Place>,
    chances: Vec<(Piece, f64)>,
    desks: Vec<Mutex<Desk>>,
    mini_batches: Vec<MiniBatch>,
    offspring: Offspring,
    resampler: Resampler,
}

/// This thread's desk.
fn desk(desks: &[Mutex<Desk>]) -> MutexGuard<'_, Desk> {
    desks[rayon::current_thread_index().unwrap_or(0) % desks.len()].lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Trainer<'a> {
    /// Readies `learner`, which fits the course's model.
    pub fn new(course: Course<'a>, learner: &'a mut Learner) -> Self {
        let Course { model, prefilter, rules, backend, .. } = course;
        let desk =
            |_| Desk { chooser: Chooser::new(model, prefilter, rules, backend), gradients: Gradients::default() };
        Self {
            course,
            net: learner.latest(model),
            learner,
            places: places(model),
            chances: chances(rules),
            desks: (0..rayon::current_num_threads()).into_par_iter().map(desk).map(Mutex::new).collect(),
            mini_batches: Vec::new(),
            offspring: Offspring::default(),
            resampler: Resampler::default(),
        }
    }

    /// Takes a generation's steps. If it is interrupted, the learner is left between two of them.
    pub fn train(&mut self, stream: &mut Stream, monitor: &Monitor) -> Result<Flow, Error> {
        let steps = self.course.settings.steps;
        monitor.plan(Unit::Steps, 0, steps, steps * (self.course.population * self.chances.len()) as u64);
        // On a thread of the pool, which then takes its share of each step rather than sleeping through it.
        rayon::scope(|_| {
            let mut flow = Flow { steps, ..Flow::default() };
            for _ in 0..steps {
                let pace = Pace::at(self.learner.steps, self.course.settings, self.course.setbacks);
                let pieces = (self.learner.walkers.weights.len() * self.chances.len()) as u64;
                self.study(pace);
                self.learn(pace);
                self.move_on(&mut flow, stream);
                self.learner.steps += 1;
                flow.pieces += pieces;
                monitor.count(Unit::Steps, 1);
                monitor.report(pieces)?;
            }
            Ok(flow)
        })
    }

    fn study(&mut self, pace: Pace) {
        let walkers = &self.learner.walkers;
        self.mini_batches.resize_with(walkers.weights.len().div_ceil(MINI_BATCH), MiniBatch::default);
        let mut boards = walkers.boards();
        for mini_batch in &mut self.mini_batches {
            mini_batch.boards.clear();
            mini_batch.boards.extend(boards.by_ref().take(MINI_BATCH));
        }
        let Course { rules, backend, .. } = self.course;
        let setting = Setting {
            layers: &self.net.layers,
            upper: &Upper::of(&self.net.layers),
            chances: &self.chances,
            discount: pace.discount,
            mirror: is_symmetric(rules).then_some(rules.size()),
        };
        self.mini_batches.par_iter_mut().with_max_len(1).for_each(|mini_batch| {
            // A thread that has no mini-batch left takes deals from the others', rather than wait for the last.
            mini_batch.deals.resize_with(self.chances.len(), Deal::default);
            mini_batch.deals.par_iter_mut().zip(&self.chances).with_max_len(1).for_each(|(deal, &(piece, _))| {
                let Deal { children, hazards } = deal;
                children.clear();
                hazards.clear();
                desk(&self.desks).chooser.play(setting.layers, piece, &mini_batch.boards, children, hazards);
            });
            let reader = &mut *desk(&self.desks).chooser.reader;
            backend.enabled(
                #[inline(always)]
                || mini_batch.find_gradients(&setting, reader),
            );
        });
    }

    fn learn(&mut self, pace: Pace) {
        let Learner { tables, upper, .. } = &mut *self.learner;
        let mut tables: Vec<_> =
            tables.iter_mut().zip(entries_of(&mut self.net, &self.places)).zip(&self.places).collect();
        let teach_the_tables = || {
            tables.par_iter_mut().with_max_len(1).for_each(|((table, entries), place)| {
                let room = &mut desk(&self.desks).gradients;
                self.course.backend.enabled(
                    #[inline(always)]
                    || {
                        table.learn(**place, &self.mini_batches, pace, room);
                        round_table(&table.numbers.values, entries);
                    },
                );
            });
        };
        rayon::join(teach_the_tables, || learn_upper(upper, &self.mini_batches, pace));
        round_upper(&upper.values, &mut self.net.layers);
    }

    /// Makes the walkers' children the next walkers. The dead start a new game, with their weight.
    fn move_on(&mut self, flow: &mut Flow, stream: &mut Stream) {
        let mut on_empty = Vec::new();
        desk(&self.desks).chooser.reader.hazards(&self.net.layers, &[Board::EMPTY], &mut on_empty);
        let offspring = &mut self.offspring;
        offspring.weights.clear();
        offspring.hazards.clear();
        for (mini_batch, weights) in self.mini_batches.iter().zip(self.learner.walkers.weights.chunks(MINI_BATCH)) {
            for (deal, (_, chance)) in mini_batch.deals.iter().zip(&self.chances) {
                for ((&lines, &hazard), weight) in deal.children.lines.iter().zip(&deal.hazards).zip(weights) {
                    let weight = weight * chance;
                    match lines {
                        DEAD => flow.deaths += weight,
                        _ => flow.lines += weight * f64::from(lines),
                    }
                    offspring.weights.push(weight);
                    offspring.hazards.push(if lines == DEAD { on_empty[0] } else { hazard });
                }
            }
        }
        let per_lesson = MINI_BATCH * self.chances.len();
        let board = |child: usize| self.mini_batches[child / per_lesson].child(child % per_lesson);
        self.learner.walkers.resample(offspring, board, self.course.population, &mut self.resampler, stream);
    }
}
