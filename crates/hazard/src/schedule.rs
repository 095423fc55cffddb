//! How the discount and the rate change. They depend on the step alone, never on a run's limits, so a run can be extended.

use crate::settings::HazardValues;

/// A low discount learns fast, and keeps the hazard of safe boards from floating up while the player is weak.
const FIRST_DISCOUNT: f64 = 0.85;
/// The average net remembers about this share of the steps so far.
const AVERAGED_SHARE: f64 = 0.05;
/// It is brought up to date once in this many steps.
pub(crate) const STEPS_PER_AVERAGING: u64 = 16;

/// What one step learns with.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub(crate) discount: f64,
    pub(crate) rate: f32,
    /// The share of the average net that is replaced, in a step that averages.
    pub(crate) averaging: Option<f32>,
}

impl Pace {
    /// Each of `setbacks` halves the rate, and doubles one minus the discount.
    pub(crate) fn at(step: u64, settings: &HazardValues, setbacks: u32) -> Self {
        let caution = f64::from(1 << setbacks);
        let first_leak = 1.0 - FIRST_DISCOUNT.min(settings.discount);
        let warmth = if step < settings.warm_up { step as f64 / settings.warm_up as f64 } else { 1.0 };
        let leak = first_leak * libm::pow((1.0 - settings.discount) / first_leak, warmth);
        let remembered = (AVERAGED_SHARE * step as f64 / STEPS_PER_AVERAGING as f64).max(1.0);
        Self {
            discount: 1.0 - (leak * caution).min(first_leak),
            rate: (settings.rate / (1.0 + step as f64 / settings.patience as f64) / caution) as f32,
            averaging: (step + 1).is_multiple_of(STEPS_PER_AVERAGING).then_some((1.0 / remembered) as f32),
        }
    }
}
