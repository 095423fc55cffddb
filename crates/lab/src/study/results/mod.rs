//! A study's groups compared.

mod comparison;
mod data;
mod stages;
mod table;
mod words;

pub use self::data::SweepResult;
pub use self::stages::Results;
pub use self::table::Table;
