//! The hazard trainer's own settings, each declared once.

use linesmith_features::net::{BLOCK, HIDDEN_SIZES, MAX_SHORTLIST, MAX_UNITS};
use linesmith_settings::settings;

settings! {
    /// The settings of the hazard trainer.
    pub struct HazardSettings in "hazard", filled as pub HazardValues {
        /// The units that a board's rows are summed into: a multiple of 32.
        units: usize = 64, in BLOCK..=MAX_UNITS;
        /// The units of the second layer: 16 or 32.
        hidden: usize = 16, in HIDDEN_SIZES[0]..=HIDDEN_SIZES[1];
        /// The prefilter: the preset whose weighted sum makes the shortlist [default: dt-20].
        screen: String;
        /// The most placements that the net looks at.
        shortlist: usize = 5, in 1..=MAX_SHORTLIST;
        /// How far below the best a placement's weighted sum may be, for each row of the stack above the third
        /// [default: no limit].
        margin: f64, in 0.0..=1e12;
        /// The steps of the ensemble in a generation.
        steps: u64 = 2000, in 1..=1_000_000;
        /// The learning rate at the start.
        rate: f64 = 0.003, in 1e-9..=1.0;
        /// The steps after which the rate has halved. It goes on falling in inverse proportion.
        patience: u64 = 20_000, in 1..;
        /// The discount that is reached after the warm-up.
        discount: f64 = 0.985, in 0.5..=0.999;
        /// The steps in which the discount rises from 0.85.
        warm_up: u64 = 4000, in 0..;
    }
}
