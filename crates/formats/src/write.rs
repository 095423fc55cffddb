//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use linesmith_settings::{Code, Diagnostic, message, switch};
use tempfile::NamedTempFile;

/// A file is written as a dot, its name, a dot, this many random characters and the ending below, and then renamed.
const RANDOM_SUFFIX: usize = 6;
/// Leftovers are deleted by their names, so these must be unlike any of a user's, such as `.weights.json.backup`.
const TEMPORARY_ENDING: &str = ".linesmith";
/// On Windows a rename fails while a reader, a virus scanner or a sync tool has either file open.
/// These are the waits before each new try, which together leave time to stop within a second.
const MILLISECONDS_BEFORE_RETRIES: [u64; 6] = [5, 15, 40, 80, 160, 300];

/// A file could not be written. What it held before is intact.
#[derive(Debug, thiserror::Error)]
#[error("{}", describe_failed_write(path, source).text())]
pub struct WriteError {
    /// The file or folder.
    pub path: PathBuf,
    /// What the system said.
    pub source: io::Error,
}

/// Makes a folder, with those above it, unless it exists.
pub fn make_folder(path: &Path) -> Result<(), WriteError> {
    fs::create_dir_all(path).map_err(|source| WriteError { path: path.to_owned(), source })
}

/// What went wrong in a failed write, and what to do about it.
pub fn describe_failed_write(path: &Path, source: &io::Error) -> Diagnostic {
    use io::ErrorKind::*;
    let problem = format!("cannot write {}: {source}", path.display());
    let advice = match source.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => "free some space and try again",
        PermissionDenied | ReadOnlyFilesystem | ResourceBusy => {
            "close any program that has it open, and make the folder writable or copy it elsewhere"
        }
        AlreadyExists if source.raw_os_error().is_none() => {
            let fix = message!("move it away, write elsewhere, or add {} to replace it", switch("force"));
            return Diagnostic::error(Code::InTheWay, problem).fixed_by(fix);
        }
        _ => "check the path",
    };
    Diagnostic::error(Code::Unwritten, problem).fixed_by(advice)
}

/// Replaces `path` with `bytes`, so that a reader or a crash finds the old file or the new one.
///
/// It replaces whatever is there. A result goes through `linesmith-outputs`, which asks first whose file that is.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let written = match path.metadata() {
        // Windows would only say that access is denied.
        Ok(existing) if existing.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        Ok(existing) if !existing.is_file() => fs::write(path, bytes),
        _ => replace(path.canonicalize().as_deref().unwrap_or(path), bytes, &mut |from, to| fs::rename(from, to)),
    };
    written.map_err(|source| WriteError { path: path.to_owned(), source })
}

/// The name that a file was meant to get, if `name` is the temporary one that a kill left it under.
pub fn half_written(name: &str) -> Option<&str> {
    let (meant, random) = name.strip_prefix('.')?.strip_suffix(TEMPORARY_ENDING)?.rsplit_once('.')?;
    (random.len() == RANDOM_SUFFIX).then_some(meant)
}

fn replace(path: &Path, bytes: &[u8], rename: &mut dyn FnMut(&Path, &Path) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let prefix = format!(".{}.", path.file_name().unwrap_or_default().display());
    // Made by `create_new`, it has the permissions of any new file. It is removed if it is not renamed.
    let temporary: NamedTempFile = tempfile::Builder::new()
        .prefix(&prefix)
        .rand_bytes(RANDOM_SUFFIX)
        .suffix(TEMPORARY_ENDING)
        .make_in(folder, |at| File::create_new(at))?;
    let (mut file, temporary) = temporary.into_parts();
    file.write_all(bytes)?;
    if let Ok(old) = path.metadata() {
        // Some file systems have no permissions to set.
        let _ = file.set_permissions(old.permissions());
    }
    file.sync_all()?;
    drop(file);

    let mut waits = MILLISECONDS_BEFORE_RETRIES.into_iter().map(Duration::from_millis);
    while let Err(error) = rename(&temporary, path) {
        std::thread::sleep(waits.next().ok_or(error)?);
    }
    // This makes the rename outlast a power cut, on the systems that let a folder be synced.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Replaces a file whose first `refusals` renames fail. Returns whether that worked, and the folder's contents.
    fn replace_while_held(mut refusals: u32) -> (bool, Vec<String>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("checkpoint.bin");
        fs::write(&path, "old").unwrap();
        let replaced = replace(&path, b"new", &mut |from, to| {
            assert_eq!(half_written(from.file_name().unwrap().to_str().unwrap()), Some("checkpoint.bin"));
            refusals = match refusals.checked_sub(1) {
                Some(left) => left,
                None => return fs::rename(from, to),
            };
            Err(io::ErrorKind::PermissionDenied.into())
        });
        let files = fs::read_dir(&folder).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
        (replaced.is_ok(), files.collect())
    }

    #[test]
    fn a_rename_is_tried_again_and_one_that_keeps_failing_leaves_only_the_old_file() {
        assert_eq!(replace_while_held(3), (true, vec!["new".into()]));
        assert_eq!(replace_while_held(u32::MAX), (false, vec!["old".into()]));
    }
}
