//! Functions of the user's, in place of the genetic algorithm's own operators.

use std::sync::Arc;

use linesmith_settings::{Message, SettingError};

/// Takes the last generation's scores, best first, and gives the indices of two parents.
pub type Select = dyn Fn(&[f64], u64) -> Option<[usize; 2]> + Send + Sync;
/// Takes two parents, and gives their child.
pub type Cross = dyn Fn([&[f64]; 2], u64) -> Option<Vec<f64>> + Send + Sync;
/// Takes a child, and gives it mutated.
pub type Mutate = dyn Fn(&[f64], u64) -> Option<Vec<f64>> + Send + Sync;

/// Each serves where its setting is `function`. It also takes a seed for its own draws, and gives `None` if it fails.
#[derive(Clone, Default)]
#[allow(missing_docs)]
pub struct Operators {
    pub selection: Option<Arc<Select>>,
    pub crossover: Option<Arc<Cross>>,
    pub mutation: Option<Arc<Mutate>>,
}

impl Operators {
    /// The keys of the settings that it has a function for.
    pub fn keys(&self) -> Vec<&'static str> {
        keys_where([self.selection.is_some(), self.crossover.is_some(), self.mutation.is_some()])
    }

    /// Fails unless it has a function for each of these keys.
    pub fn check_for(&self, wanted: &[&str]) -> Result<(), SettingError> {
        let Some(key) = wanted.iter().find(|key| !self.keys().contains(key)) else { return Ok(()) };
        let advice = Message::either(
            "only Python can give a function of your own, so train or resume it there".to_owned(),
            format!("a run never stores a function, so give it, as in genetic={{\"{key}\": FUNCTION}}"),
        );
        Err(SettingError::Value { key: format!("genetic.{key}"), value: "function".into(), advice })
    }

    /// The same for an optimizer whose numbers are the weights divided by `scales`. The functions still see weights.
    pub(crate) fn in_units_of(&self, scales: &[f64]) -> Self {
        let scales = Scales(scales.into());
        let crossover = self.crossover.clone().map(|cross| {
            let scales = scales.clone();
            Arc::new(move |parents: [&[f64]; 2], seed| {
                let [first, second] = parents.map(|parent| scales.weights_of(parent));
                scales.numbers_of(cross([&first, &second], seed)?)
            }) as Arc<Cross>
        });
        let mutation = self.mutation.clone().map(|mutate| {
            Arc::new(move |genes: &[f64], seed| scales.numbers_of(mutate(&scales.weights_of(genes), seed)?))
                as Arc<Mutate>
        });
        Self { selection: self.selection.clone(), crossover, mutation }
    }
}

/// Of selection, crossover and mutation, the keys of those that are marked.
pub(super) fn keys_where(marks: [bool; 3]) -> Vec<&'static str> {
    ["selection", "crossover", "mutation"]
        .into_iter()
        .zip(marks)
        .filter_map(|(key, is_so)| is_so.then_some(key))
        .collect()
}

#[derive(Clone)]
struct Scales(Arc<[f64]>);

impl Scales {
    fn weights_of(&self, numbers: &[f64]) -> Vec<f64> {
        numbers.iter().zip(&*self.0).map(|(number, scale)| number * scale).collect()
    }

    fn numbers_of(&self, weights: Vec<f64>) -> Option<Vec<f64>> {
        let numbers = weights.iter().zip(&*self.0).map(|(weight, scale)| weight / scale);
        (weights.len() == self.0.len()).then(|| numbers.collect())
    }
}
