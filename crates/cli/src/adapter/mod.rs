//! A player as a bot of Triangle.js's adapter protocol. docs/reference/adapter.md has its messages.

mod conversation;
mod gravity;
mod host_game;
mod keys;
mod messages;
mod room;

pub use conversation::Conversation;
pub use messages::greeting;
