//! A folder's list of the files that linesmith has written there.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use linesmith_formats::half_written;

const FILE_NAME: &str = ".linesmith-checksums";
const HEADING: &str = "# The files that linesmith wrote here. It replaces one only while that has its checksum.";
/// Enough for the entries of a hundred thousand files.
const MOST_BYTES: u64 = 16 << 20;

/// Carriage returns do not count, because Git and editors on Windows add them to text that nobody has edited.
pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    bytes.split(|&byte| byte == b'\r').for_each(|part| hasher.update(part));
    hasher.finalize()
}

/// One version of a file.
#[derive(PartialEq)]
pub(crate) struct Entry {
    pub(crate) checksum: u32,
    pub(crate) kind: String,
    name: String,
}

impl Entry {
    fn parse(line: &str) -> Option<Self> {
        let (checksum, rest) = line.split_once('\t')?;
        let (kind, name) = rest.split_once('\t')?;
        Some(Self { checksum: u32::from_str_radix(checksum, 16).ok()?, kind: kind.into(), name: name.into() })
    }
}

/// The list in the folder of one file. It is locked until it is dropped, so that commands may share the folder.
pub(crate) struct Checksums<'a> {
    list: File,
    entries: Vec<Entry>,
    path: &'a Path,
}

impl<'a> Checksums<'a> {
    /// Reads the list that is beside `path`.
    pub(crate) fn read(path: &'a Path) -> io::Result<Self> {
        Self::open(path, File::options().read(true), File::lock_shared)
    }

    /// The same in order to add to it. It is made if there is none.
    pub(crate) fn edit(path: &'a Path) -> io::Result<Self> {
        Self::open(path, linesmith_system::hidden_file().read(true).write(true).create(true), File::lock)
    }

    fn open(path: &'a Path, options: &fs::OpenOptions, lock: fn(&File) -> io::Result<()>) -> io::Result<Self> {
        let place = path.with_file_name(FILE_NAME);
        let foreign = || io::Error::other(format!("{} is not linesmith's list of checksums", place.display()));
        if place.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return Err(foreign());
        }
        let list = options.open(&place)?;
        // Some cluster file systems have no locks.
        let _ = lock(&list);
        let text = io::read_to_string((&list).take(MOST_BYTES))?;
        if !text.is_empty() && !text.starts_with(HEADING) {
            return Err(foreign());
        }
        Ok(Self { list, entries: text.lines().filter_map(Entry::parse).collect(), path })
    }

    /// The versions of the file that are listed.
    pub(crate) fn versions(&self) -> impl Iterator<Item = &Entry> {
        let name = listed_name(self.path);
        self.entries.iter().filter(move |entry| entry.name == name)
    }

    /// The checksum that the file has now, if any version of it is listed.
    pub(crate) fn present(&self) -> Option<u32> {
        self.versions().next()?;
        fs::read(self.path).ok().map(|bytes| checksum(&bytes))
    }

    /// Lists a version that is about to be written. The present one stays listed, in case the writing is cut short.
    pub(crate) fn add(&mut self, kind: &str, checksum: u32) -> io::Result<()> {
        self.tidy_the_folder()?;
        let present = self.present();
        let new = Entry { checksum, kind: kind.into(), name: listed_name(self.path) };
        self.entries.retain(|entry| entry.name != new.name || (Some(entry.checksum) == present && *entry != new));
        self.entries.push(new);

        let line = |Entry { checksum, kind, name }: &Entry| format!("{checksum:08x}\t{kind}\t{name}\n");
        let text = format!("{HEADING}\n{}", self.entries.iter().map(line).collect::<String>());
        // It is changed in place, since its lock would not follow a rename. It is never empty on the way.
        self.list.rewind()?;
        self.list.write_all(text.as_bytes())?;
        self.list.set_len(text.len() as u64)?;
        self.list.sync_data()
    }

    /// Removes the temporary files of writers that were killed, and forgets the files that are gone.
    /// A writer lists its file first and holds the lock until it has finished, so none of these is in use.
    fn tidy_the_folder(&mut self) -> io::Result<()> {
        let mut names = HashSet::new();
        for file in fs::read_dir(self.path.with_file_name("."))? {
            let path = file?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let meant = half_written(&name).map(|meant| listed_name(Path::new(meant)));
            if meant.is_some_and(|meant| self.entries.iter().any(|entry| entry.name == meant)) {
                let _ = fs::remove_file(&path);
            }
            names.insert(listed_name(&path));
        }
        self.entries.retain(|entry| names.contains(&entry.name));
        Ok(())
    }
}

/// A file's name, with any tab or line break escaped.
fn listed_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().escape_default().to_string()
}
