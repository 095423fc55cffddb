//! A run of the optimizer `discover`.

mod conclusion;
mod end;
mod finalists;
mod findings;
mod referee;
mod selection;
mod sizes;
mod state;

pub(super) use end::conclude_a_discovery;
pub use findings::{Findings, Found};
pub(super) use state::DiscoveryRun;
