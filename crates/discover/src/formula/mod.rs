//! The formulas that a search tries: their grammar, their trees, and how new ones come from old ones.

mod breeding;
mod grammar;
mod reading;
#[cfg(test)]
mod tests;
mod tree;
mod wording;

pub(crate) use breeding::Breeder;
pub(crate) use reading::read;
pub(crate) use tree::Tree;
