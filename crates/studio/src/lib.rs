//! The studio: one page for the everyday jobs, and what answers it.
//!
//! The page is in the folder `page`. It reaches its back end only through `page/backend.js`, by named requests with
//! JSON. A [`Studio`] answers those by the lab. It is given a [`Store`] for its runs and a way to start long work, so
//! it serves both a server on the user's own machine and a site that has none.

mod features;
mod form;
mod listener;
#[cfg(not(target_family = "wasm"))]
mod local;
mod runs;
mod store;
mod studio;
mod uploads;

pub use listener::{Listener, note};
#[cfg(not(target_family = "wasm"))]
pub use local::Server;
pub use store::{Found, State, Store};
pub use studio::{Studio, Work};
