//! Files that the page has sent. They stay in memory until a request takes them.

use std::path::PathBuf;
use std::sync::Mutex;

use linesmith_lab::{Failure, lock};
use serde::Deserialize;

pub const MOST_LOG_BYTES: usize = 64 << 20;
pub const MOST_SOURCE_BYTES: usize = 1 << 20;
const LONGEST_NAME: usize = 100;
/// An older one is dropped.
const MOST_WAITING: usize = 4;

/// How a request names one.
#[derive(Deserialize)]
pub struct Upload {
    name: String,
    number: u64,
}

#[derive(Default)]
pub struct Uploads(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    /// How many have ever come.
    count: u64,
    /// Each one's number and bytes.
    waiting: Vec<(u64, Vec<u8>)>,
}

impl Uploads {
    /// Keeps a file, and gives its number.
    pub fn keep(&self, bytes: Vec<u8>) -> u64 {
        let Kept { count, waiting } = &mut *lock(&self.0);
        *count += 1;
        waiting.push((*count, bytes));
        waiting.drain(..waiting.len().saturating_sub(MOST_WAITING));
        *count
    }

    /// Its name and its bytes. The name is only a label, with no folder.
    pub fn take(&self, Upload { name, number }: &Upload, most_bytes: usize) -> Result<(PathBuf, Vec<u8>), Failure> {
        let is_odd = |letter: char| letter.is_control() || "/\\:".contains(letter);
        if name.chars().count() > LONGEST_NAME || name.contains(is_odd) || name.trim_matches('.').is_empty() {
            return Err(Failure::input(format!(
                "a file's name may have {LONGEST_NAME} characters, and no slash or colon; rename the file"
            )));
        }
        let waiting = &mut lock(&self.0).waiting;
        let index = waiting.iter().position(|(own, _)| own == number);
        let (_, bytes) =
            waiting.remove(index.ok_or_else(|| Failure::input(format!("{name} has not come; choose it again")))?);
        if bytes.len() > most_bytes {
            return Err(too_large(name, most_bytes));
        }
        Ok((name.into(), bytes))
    }
}

pub fn too_large(what: &str, most_bytes: usize) -> Failure {
    Failure::input(format!("{what} is larger than the studio's limit of {} KB; use the command line", most_bytes >> 10))
}
