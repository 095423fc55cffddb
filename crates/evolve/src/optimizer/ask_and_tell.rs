//! The interface of every algorithm.

use linesmith_settings::{SettingError, Settings, Value};
use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;
use serde::{Deserialize, Serialize};

use super::algorithms::{Recipe, State};
use super::operators::Operators;
use super::population::{Problem, Rng, all_finite, rank};

/// The most numbers in a vector. A covariance has the square of this.
const MAX_DIMENSIONS: usize = 2048;

/// Why an optimizer could not be made, or told its scores. It is then as it was.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptimizerError {
    /// A setting is out of range.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// The start is empty, too long or not finite.
    #[error("the start must be 1 to {MAX_DIMENSIONS} finite numbers")]
    Start,
    /// It was told scores before it was asked for candidates.
    #[error("there are no candidates to score; ask before you tell")]
    NotAsked,
    /// There is not one finite score for each of this many candidates.
    #[error("there are {0} candidates; give each one finite score, in their order")]
    Scores(usize),
    /// Its numbers would have overflowed.
    #[error("the optimizer's numbers have overflowed; check that the objective has a maximum")]
    Overflow,
    /// One of the user's operators gave no result, or one that does not suit the problem.
    #[error("an operator failed; it must give two of the members' indices, or a finite number for each gene")]
    Operator,
    /// A saved state does not fit the settings that were saved with it.
    #[error("the optimizer's saved state is damaged; restore a copy")]
    Damaged,
}

/// A search for the vector with the greatest score: [`ask`](Self::ask) for candidates, score them,
/// and [`tell`](Self::tell) it the scores.
///
/// It can be serialized at any point, and then goes on exactly as it would have.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "Saved", try_from = "Saved")]
pub struct Optimizer {
    /// With every default filled in.
    recipe: Recipe,
    start: Vec<f64>,
    seed: u64,
    generation: u64,
    state: State,
    /// The candidates that wait for their scores.
    asked: Vec<Vec<f64>>,
}

impl Optimizer {
    /// A search about `start`. All its randomness comes from `seed`.
    pub fn new(recipe: &Recipe, start: &[f64], seed: u64) -> Result<Self, OptimizerError> {
        let recipe = recipe.completed()?;
        if !(1..=MAX_DIMENSIONS).contains(&start.len()) || !all_finite(start, start.len()) {
            return Err(OptimizerError::Start);
        }
        let state = State::new(&recipe, recipe.problem(start))?;
        Ok(Self { recipe, start: start.to_vec(), seed, generation: 0, state, asked: Vec::new() })
    }

    /// The same search after `generation` generations, which left it in `state`.
    pub(crate) fn resumed(self, state: State, generation: u64) -> Result<Self, OptimizerError> {
        let is_sound = state.is_sound(&self.recipe, self.recipe.problem(&self.start));
        is_sound.then_some(Self { state, generation, ..self }).ok_or(OptimizerError::Damaged)
    }

    /// This generation's candidates. Asking again before telling gives the same ones.
    /// There are none if the recipe has an operator of the user's: use [`ask_with`](Self::ask_with) then.
    pub fn ask(&mut self) -> Vec<Vec<f64>> {
        self.ask_with(&Operators::default()).unwrap_or_default()
    }

    /// The same for a recipe in which some of the genetic algorithm's operators are these functions.
    pub fn ask_with(&mut self, operators: &Operators) -> Result<Vec<Vec<f64>>, OptimizerError> {
        if self.asked.is_empty() {
            operators.check_for(&self.recipe.genetic.functions())?;
            let first = SplitMix64::seed_from_u64(self.seed).next_u64();
            self.ask_until(first.wrapping_add(self.generation), operators, &|| false)?;
        }
        Ok(self.asked.clone())
    }

    /// Like [`ask_with`](Self::ask_with), for a caller that has checked the operators, and has each generation's seed.
    /// If `should_stop` comes to hold, it ends early, and the optimizer must be thrown away.
    pub(crate) fn ask_until(
        &mut self,
        seed: u64,
        operators: &Operators,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<&[Vec<f64>], OptimizerError> {
        let problem = Problem { should_stop, operators: Some(operators), ..self.recipe.problem(&self.start) };
        let asked = self.state.ask(&self.recipe, problem, &mut Rng::seed_from_u64(seed));
        if asked.len() < problem.population && !should_stop() {
            return Err(OptimizerError::Operator);
        }
        self.asked = asked;
        Ok(&self.asked)
    }

    /// Learns from a score for each candidate, in their order, and moves on a generation. Greater is better.
    pub fn tell(&mut self, scores: &[f64]) -> Result<(), OptimizerError> {
        self.tell_until(scores, &|| false)
    }

    /// Like [`tell`](Self::tell), and stops as [`ask_until`](Self::ask_until) does.
    pub(crate) fn tell_until(&mut self, scores: &[f64], should_stop: &dyn Fn() -> bool) -> Result<(), OptimizerError> {
        if self.asked.is_empty() {
            return Err(OptimizerError::NotAsked);
        }
        if !all_finite(scores, self.asked.len()) {
            return Err(OptimizerError::Scores(self.asked.len()));
        }
        let problem = Problem { should_stop, ..self.recipe.problem(&self.start) };
        let state = self.state.told(&self.recipe, problem, rank(self.asked.clone(), scores), self.generation);
        if !state.is_sound(&self.recipe, problem) {
            return Err(OptimizerError::Overflow);
        }
        self.state = state;
        self.generation += 1;
        self.asked.clear();
        Ok(())
    }

    /// Its best guess at the optimum.
    pub fn mean(&self) -> Vec<f64> {
        self.state.mean(self.recipe.problem(&self.start))
    }

    /// The generations that it has been told of.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Its settings, with the defaults filled in.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }
}

/// The serialized form. Settings are keys with their text, so that it still opens when more are added.
#[derive(Serialize, Deserialize)]
struct Saved {
    common: Vec<(String, String)>,
    own: Vec<(String, String)>,
    start: Vec<f64>,
    seed: u64,
    generation: u64,
    state: State,
    asked: Vec<Vec<f64>>,
}

impl From<Optimizer> for Saved {
    fn from(Optimizer { recipe, start, seed, generation, state, asked }: Optimizer) -> Self {
        let as_text = |entries: Vec<(&str, Value)>| {
            entries.into_iter().map(|(key, value)| (key.to_owned(), value.to_string())).collect()
        };
        let common = as_text(recipe.common.entries());
        Self { common, own: as_text(recipe.own_entries()), start, seed, generation, state, asked }
    }
}

impl TryFrom<Saved> for Optimizer {
    type Error = OptimizerError;

    fn try_from(saved: Saved) -> Result<Self, OptimizerError> {
        let mut recipe = Recipe::default();
        // One that was saved without this key had noise of a fixed size.
        recipe.common.absolute_noise = Some(true);
        saved.common.iter().try_for_each(|(key, text)| recipe.common.set(key, text))?;
        saved.own.iter().try_for_each(|(key, text)| recipe.set_own(recipe.kind(), key, text))?;
        let optimizer = Self::new(&recipe, &saved.start, saved.seed)?.resumed(saved.state, saved.generation)?;
        let fits = [0, optimizer.recipe.population()].contains(&saved.asked.len())
            && saved.asked.iter().all(|candidate| candidate.len() == saved.start.len())
            && saved.generation < u64::MAX;
        fits.then_some(Self { asked: saved.asked, ..optimizer }).ok_or(OptimizerError::Damaged)
    }
}
