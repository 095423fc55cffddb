//! How linesmith declares a setting, once, so that it has a key, a flag, a help text, a range and a default,
//! and how it tells a user about one.
//!
//! ```
//! use linesmith_settings::{Flag, Settings, settings};
//!
//! settings! {
//!     /// How to bake.
//!     pub struct OvenSettings, filled as pub(crate) Oven {
//!         /// The temperature.
//!         degrees: u32 = 180, in 50..=250, flag Flag::taking("N");
//!         /// Whether the fan runs.
//!         fan: bool = false, flag Flag::SWITCH;
//!     }
//! }
//!
//! let mut merged = OvenSettings::default().degrees(900).fan(true);
//! let mut flags = OvenSettings::default();
//! flags.set("degrees", "2e2")?;
//! merged.overlay(&flags);
//! merged.check()?;
//! assert_eq!(merged.filled(), Oven { degrees: 200, fan: true });
//! # Ok::<(), linesmith_settings::SettingError>(())
//! ```

mod choice;
mod declare;
mod diagnostic;
mod error;
mod group;
mod idle;
mod message;
mod seed;
mod unknown;
mod value;
pub mod words;

pub use diagnostic::{Code, Diagnose, Diagnostic, Severity};
pub use error::SettingError;
pub use group::{Flag, Setting, Settings, check_range, parse_setting, serialize_settings};
pub use idle::{Idle, Need};
pub use message::{Message, Phrase, Voice, flag, flag_with, switch, switch_with};
pub use seed::random_seed;
pub use serde;
pub use unknown::UnknownChoice;
pub use value::{LARGEST_EXACT, Pair, Repeated, SettingType, Value};
