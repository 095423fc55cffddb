//! A player as a bot of the Tetris Bot Protocol (github.com/tetris-bot-protocol/tbp-spec).

mod conversation;
mod field;
mod location;
mod messages;

pub use conversation::Conversation;
