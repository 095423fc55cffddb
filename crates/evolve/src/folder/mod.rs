//! A run's folder: the observers that write it, and reading it back.

mod adoption;
mod keeping;
mod names;
mod reading;
mod reports;
mod saver;
