//! A file to be written, and whether it may replace what is there.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use linesmith_formats::{WriteError, write_atomically};

use crate::checksums::{Checksums, checksum};

/// The folder that [`Output::keep_a_copy`] uses, beside the file.
pub const EARLIER_FILES: &str = "earlier-files";

/// A file that linesmith is to write.
#[derive(Debug, Clone)]
pub struct Output {
    path: PathBuf,
    kind: String,
    is_forced: bool,
}

impl Output {
    /// The kind of every plot.
    pub const CHART: &str = "chart";
    /// The kind of every report.
    pub const REPORT: &str = "report";

    /// `kind` is a word for what it will hold, such as the name of its format. It replaces no output of another kind.
    pub fn new(path: &Path, kind: &str) -> Self {
        Self { path: path.to_owned(), kind: kind.to_owned(), is_forced: false }
    }

    /// One of the files that a run or a sweep keeps in its folder. Each is a kind of its own, but for plots and reports.
    pub fn in_folder(folder: &Path, name: &str) -> Self {
        let kind = match name.rsplit('.').next() {
            Some("svg" | "png") => Self::CHART,
            Some("html") => Self::REPORT,
            _ => name,
        };
        Self::new(&folder.join(name), kind)
    }

    /// If `is_forced`, it replaces any file.
    pub fn forced(self, is_forced: bool) -> Self {
        Self { is_forced, ..self }
    }

    /// Where it goes.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if a file is in its way. Call this before long work; [`write`](Self::write) checks again.
    pub fn check(&self) -> Result<(), WriteError> {
        match self.reason_to_keep_the_file().filter(|_| !self.is_forced) {
            Some(reason) => Err(self.failed(io::Error::new(ErrorKind::AlreadyExists, reason))),
            None => Ok(()),
        }
    }

    /// Writes it whole or not at all, unless a file is in its way.
    pub fn write(&self, bytes: &[u8]) -> Result<(), WriteError> {
        // A device or a pipe keeps nothing, and a folder gets its own error.
        if self.path.metadata().is_ok_and(|found| !found.is_file()) {
            return write_atomically(&self.path, bytes);
        }
        if !self.holds(bytes) {
            self.check()?;
        }
        // The result matters more than the list. A file that could not be listed is only safer from the next command.
        let target = self.target();
        let mut list = Checksums::edit(&target);
        if let Ok(list) = &mut list {
            let _ = list.add(&self.kind, checksum(bytes));
        }
        write_atomically(&self.path, bytes)
    }

    /// Whether the file has these contents already.
    pub fn holds(&self, bytes: &[u8]) -> bool {
        // Other line ends can at most double its length.
        let may_be_equal =
            self.path.metadata().is_ok_and(|found| found.is_file() && found.len() / 2 <= bytes.len() as u64);
        may_be_equal && fs::read(&self.path).is_ok_and(|present| checksum(&present) == checksum(bytes))
    }

    /// The rule. Nothing is lost by replacing an empty file, or an unedited output of the same kind.
    fn reason_to_keep_the_file(&self) -> Option<String> {
        self.path.metadata().ok().filter(|found| found.is_file() && found.len() > 0)?;
        let target = self.target();
        let Some(list) = Checksums::read(&target).ok().filter(|list| list.versions().next().is_some()) else {
            return Some("that would overwrite a file which linesmith has no record of writing".into());
        };
        let present = list.present();
        let kinds: Vec<_> =
            list.versions().filter(|entry| Some(entry.checksum) == present).map(|entry| &entry.kind).collect();
        match kinds.last() {
            None => Some("that would overwrite a file which has changed since linesmith wrote it".into()),
            Some(_) if kinds.contains(&&self.kind) => None,
            Some(other) => Some(format!("that would overwrite another kind of output ({other}, not {})", self.kind)),
        }
    }

    /// The file itself, if the path is a link to it.
    fn target(&self) -> PathBuf {
        self.path.canonicalize().unwrap_or_else(|_| self.path.clone())
    }

    fn failed(&self, source: io::Error) -> WriteError {
        WriteError { path: self.path.clone(), source }
    }
}

/// The files of a run or a sweep, which are written again and again.
impl Output {
    /// The same as [`check`](Self::check), but if it is forced, a file in its way is deleted now.
    pub fn make_way(&self) -> Result<(), WriteError> {
        self.check()?;
        match self.is_forced && self.reason_to_keep_the_file().is_some() {
            true => fs::remove_file(&self.path).map_err(|source| self.failed(source)),
            false => Ok(()),
        }
    }

    /// Whether its folder has a checksum for it. A run or a sweep may have been saved or copied without any.
    pub fn is_listed(&self) -> bool {
        Checksums::read(&self.target()).is_ok_and(|list| list.versions().next().is_some())
    }

    /// Copies the file into [`EARLIER_FILES`], under a name that is free.
    pub fn keep_a_copy(&self) -> Result<(), WriteError> {
        let folder = self.path.with_file_name(EARLIER_FILES);
        let name = self.path.file_name().unwrap_or_default().display();
        let mut copy = folder.join(name.to_string());
        for number in 2.. {
            if copy.symlink_metadata().is_err() {
                break;
            }
            copy = folder.join(format!("{number}-{name}"));
        }
        let copied = fs::create_dir_all(&folder).and_then(|()| fs::copy(&self.path, &copy));
        copied.map(drop).map_err(|source| WriteError { path: copy, source })
    }

    /// Lists the file as it stands, so that it may be replaced. First [keep a copy](Self::keep_a_copy) of one that may hold edits.
    pub fn adopt(&self) -> Result<(), WriteError> {
        let target = self.target();
        let listed = fs::read(&target).and_then(|bytes| Checksums::edit(&target)?.add(&self.kind, checksum(&bytes)));
        listed.map_err(|source| self.failed(source))
    }
}
