//! The studio on the user's own machine: runs in a folder, jobs on threads, and the page over HTTP.

mod assets;
mod folder;
mod guard;
mod jobs;
mod server;

pub use server::Server;
