//! What users have from a release: its manual's commands, and the files that it saved.
//!
//! The files in `files/` are as the release wrote them, and must never be edited.

mod command_line;
#[path = "../common/program.rs"]
mod program;
mod saved;
mod support;
