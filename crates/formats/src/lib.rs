//! Text to plain data and back: weights files, settings files, positions and tables.

mod error;
mod keys;
mod net;
mod numbers;
mod player_file;
mod positions;
mod spreadsheet;
mod text;
mod tree;
mod weights;
mod write;
mod written_number;

pub use error::Error;
pub use keys::Keys;
pub use net::{NET_FORMAT, NET_VERSION, NetFile, is_a_net, net_text};
pub use numbers::short_number;
pub use player_file::{EXPORT_FORMAT, EXPORT_VERSION, PlayerFile};
pub use positions::{read_position, read_sequence};
pub use spreadsheet::{csv_table, csv_text};
pub use text::{decode, plain_punctuation, read_at_most, read_bytes, read_text};
pub use tree::check_size;
pub use weights::{Choices, NEGATE_NONE, Pick, ReadWeights, SKIPPED_NUMBER, WeightsFile, parse_named, to_mdptetris};
pub use write::{WriteError, describe_failed_write, half_written, make_folder, write_atomically};
