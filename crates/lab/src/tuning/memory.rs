//! Files in memory, which stand in for the disk where a bot comes from a page.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::locking::lock;

type File = (PathBuf, Vec<u8>);

/// Paths with their bytes. Clones share them.
#[derive(Clone, Default)]
pub struct MemoryFiles(Arc<Mutex<Vec<File>>>);

impl MemoryFiles {
    /// Adds a file.
    pub fn write(&self, path: &Path, bytes: Vec<u8>) {
        lock(&self.0).push((path.to_owned(), bytes));
    }

    /// Takes out the first file of this path. One that is not there is empty.
    pub(crate) fn take(&self, path: &Path) -> Vec<u8> {
        let mut files = lock(&self.0);
        files.iter().position(|(own, _)| own == path).map(|index| files.remove(index).1).unwrap_or_default()
    }

    /// Takes out all that are left, in the order that they were written.
    pub fn take_all(&self) -> Vec<File> {
        std::mem::take(&mut lock(&self.0))
    }
}
