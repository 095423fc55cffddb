//! Programs, scripts and files as the users of release 0.1.0 had them.
//!
//! They are frozen, and must not be edited to fit a later change: a failure here is a failure for those
//! users too, so mend the change. Later releases may add items, flags and keys, and reword messages.

#![allow(deprecated, reason = "a deprecated item must still work")]

mod command_line;
mod library;
mod saved;
mod support;
