//! Games on a terminal, or in a GIF.

mod arena;
mod curve;
mod gif;
mod numbers;
mod pace;
mod panels;
mod replay;
mod seat;
mod terminal;
#[cfg(test)]
mod tests;
mod view;
mod well;

pub use arena::{Arena, Mode};
pub use curve::Following;
pub use gif::record;
pub use pace::Pace;
pub use replay::ReplayView;
pub use seat::Seat;
pub use terminal::show;
pub use view::View;
