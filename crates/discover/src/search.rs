//! One generation of a search: fresh positions, and a player with better terms on them.

use std::sync::Arc;

use linesmith_features::Weights;
use linesmith_play::{Error, Player, Unit};
use linesmith_sim::StreamKey;

use crate::breeding::Breeding;
use crate::candidate::{Candidate, formula_of};
use crate::course::Course;
use crate::fit::Fit;
use crate::formula::read;

/// A fit knows only the boards that it has seen. So they come from this many of the latest players.
const RECENT_PLAYERS: usize = 3;
/// How often formulas are bred for one change of the terms.
const BREEDINGS: usize = 3;
/// The first terms are taken from the catalogue. A formula that stood in for several would be hard to get rid of.
const PLAIN_TERMS: usize = 4;
/// A generation adds up to this many terms too many and then drops as many, which can replace a pair by a better pair.
const MOST_SPARE_TERMS: usize = 2;
/// A search that saves less than this share of the loss, that many times in a row, starts again from half of its terms.
const LEAST_SAVING: f64 = 0.002;
const PATIENCE: u32 = 5;

/// All that a search has learnt.
#[derive(Debug, Clone, Default)]
pub struct Search {
    /// The latest generations' players, the newest first.
    pub recent: Vec<Player>,
    /// The best formulas that the newest lacks.
    pub runners_up: Vec<String>,
    /// The generations in a row that have saved next to nothing.
    pub idle_generations: u32,
}

impl Search {
    /// The search after one more generation. `leader` is the player that real games have favoured so far.
    pub fn advanced(&self, course: &Course, leader: Option<&Player>, key: StreamKey) -> Result<Self, Error> {
        let restart = leader.filter(|_| self.idle_generations >= PATIENCE);
        let mut players: Vec<Player> = restart.into_iter().chain(&self.recent).cloned().collect();
        if players.len() < RECENT_PLAYERS {
            players.extend(
                course.start.filter(|start| start.iter().any(|(_, weight)| weight != 0.0)).map(|_| course.game.clone()),
            );
            players.push(course.game.with_weights(course.teacher.weights().clone())?);
        }
        let positions = course.positions(&players, course.settings.positions, key.child(0))?;
        let breeder = course.breeder();
        let mut breeding = course.breeding(&positions, &breeder, key.child(1).stream());
        let trees =
            self.runners_up.iter().filter(|_| restart.is_none()).filter_map(|formula| read(formula, &breeder.features));
        breeding.runners_up = trees.filter_map(Candidate::of_tree).map(Arc::new).collect();

        let present = restart.or(self.recent.first()).map(Player::weights);
        let of_weights = |weights: &Weights| {
            course.candidates(weights).into_iter().zip(weights.iter().map(|(_, weight)| weight)).collect()
        };
        let mut entries: Vec<(Arc<Candidate>, f64)> = present.or(course.start).map(of_weights).unwrap_or_default();
        if restart.is_some() {
            entries.retain(|(candidate, _)| breeding.kept.contains(&candidate.term) || breeding.stream.below(2) == 0);
        }
        let (candidates, weights): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        let members = breeding.sample.members(&candidates);
        let weights = if present.is_some() { weights } else { breeding.sample.rescaled(&members, &weights)? };
        let before = breeding.sample.fit(members, weights)?;
        let is_whole = present.is_some() && before.members.len() == course.size();
        let spare = if is_whole { 1 + breeding.stream.below(MOST_SPARE_TERMS) } else { 0 };
        let after = exchanged(&mut breeding, before.clone(), course, spare)?;
        let saving =
            if is_whole { breeding.priced_loss(&before) - breeding.priced_loss(&after) } else { f64::INFINITY };

        let player = course.player_of(if saving < 0.0 { &before } else { &after })?;
        Ok(Self {
            recent: [player].into_iter().chain(self.recent.iter().cloned()).take(RECENT_PLAYERS).collect(),
            runners_up: breeding
                .runners_up
                .iter()
                .filter(|one| one.tree.is_some())
                .map(|one| formula_of(&one.term))
                .collect(),
            idle_generations: if saving < LEAST_SAVING && restart.is_none() {
                self.idle_generations.saturating_add(1)
            } else {
                0
            },
        })
    }
}

/// `fit` grown to `spare` terms more than are wanted, cut back, and with better terms in place of its own.
fn exchanged(breeding: &mut Breeding, mut fit: Fit, course: &Course, spare: usize) -> Result<Fit, Error> {
    let (size, monitor) = (course.size(), course.monitor);
    let steps = (size + spare).saturating_sub(fit.members.len()) + 1 + usize::from(spare > 0);
    monitor.plan(Unit::Steps, 0, steps as u64, 0);
    let is_being_built = size > fit.members.len() + MOST_SPARE_TERMS;
    let breed = |breeding: &mut Breeding, fit: &Fit, breedings: usize| {
        breeding.breed(fit, breedings, course.population).inspect(|_| monitor.count(Unit::Steps, 1))
    };
    while fit.members.len() < size + spare {
        let breedings = if is_being_built { usize::from(fit.members.len() >= PLAIN_TERMS) } else { BREEDINGS };
        let ranking = breed(breeding, &fit, breedings)?;
        let Some(larger) = breeding.with_one_more(&fit, &ranking)? else { break };
        fit = larger;
    }
    if spare > 0 {
        let ranking = breed(breeding, &fit, BREEDINGS)?;
        fit = breeding.with_replacements(&fit, &ranking)?;
    }
    while fit.members.len() > size
        && let Some(smaller) = breeding.without_one(&fit)?
    {
        fit = smaller;
    }
    let ranking = breed(breeding, &fit, BREEDINGS)?;
    breeding.with_replacements(&fit, &ranking)
}
