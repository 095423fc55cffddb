//! The studio: one page for the everyday jobs, and the server that stands behind it on the user's own machine.
//!
//! The page is in the folder `page`. It reaches its back end only through `page/backend.js`, by named requests with
//! JSON. [`studio`] answers those by the lab, and knows nothing of HTTP.

mod assets;
mod features;
mod folder;
mod form;
mod guard;
mod jobs;
mod listener;
mod runs;
mod server;
mod studio;
mod uploads;

pub use server::Server;
