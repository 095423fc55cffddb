//! A net's file: JSON, which docs/net.schema.json describes. Unlike a weights file it is only ever written by a
//! program, so it is read strictly.

mod read;
mod write;

pub use read::{NET_FORMAT, NET_VERSION, NetFile, is_a_net};
pub use write::net_text;
