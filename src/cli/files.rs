//! Reading and writing files so that a failure or a kill leaves the old content whole.

mod destination;
mod draft;
mod error;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use destination::Destination;
pub(crate) use destination::is_same;
pub(crate) use error::OutputKind;
use error::Problem;

use crate::judge::suite::tokens;
use crate::language::diagnostic::Diagnostic;

/// How much of a file is read to tell what kind it is.
const SAMPLE_BYTES: u64 = 4096;

/// A regular file as it was read, which can be replaced by an edited version.
pub(crate) struct Original {
    path: PathBuf,
    bytes: Vec<u8>,
}

/// Reads a whole file, or a stream.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    if path.is_file() {
        return read_start(path, u64::MAX);
    }
    read_stream(File::open(path).map_err(|error| Problem::Read(error).at(path))?, path)
}

/// A pipe or a device may never end, so only so much is read from one.
pub(crate) fn read_stream(stream: impl Read, name: &Path) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    let read = stream.take(error::MAX_STREAM_BYTES + 1).read_to_end(&mut bytes);
    if read.map_err(|error| Problem::Read(error).at(name))? as u64 > error::MAX_STREAM_BYTES {
        return Err(Problem::StreamTooLong.at(name));
    }
    Ok(bytes)
}

/// Whether a path names a pipe, a device or an open descriptor, which cannot be read twice.
pub(crate) fn is_stream(path: &Path) -> bool {
    !matches!(Destination::of(path), Destination::File(_))
}

/// Whether a regular file has a NUL near its start, as compiled programs do and text does not.
pub(crate) fn is_binary(path: &Path) -> bool {
    read_start(path, SAMPLE_BYTES).is_ok_and(|start| tokens::without_bom(&start).contains(&0))
}

/// Fails as [`write()`] would, but writes nothing.
pub(crate) fn check_writable(path: &Path, may_replace: bool) -> Result<(), Diagnostic> {
    Destination::of(path).check(may_replace).map_err(|problem| problem.at(path))
}

/// Fails unless a path is writable, and writing would replace nothing but an earlier output.
pub(crate) fn check_replaceable(path: &Path, kind: &'static OutputKind) -> Result<(), Diagnostic> {
    if path.is_file() && !is_stream(path) {
        let start = read_start(path, SAMPLE_BYTES)?;
        let is_blank = start.trim_ascii().is_empty() && (start.len() as u64) < SAMPLE_BYTES;
        if !is_blank && !(kind.matches)(&start) {
            return Err(Problem::OtherKind(kind).at(path));
        }
    }
    check_writable(path, true)
}

/// Writes a file, which must be new unless `may_replace`. A stream is appended to.
pub(crate) fn write(path: &Path, bytes: &[u8], may_replace: bool) -> Result<(), Diagnostic> {
    write_together(&[(path, bytes)], may_replace)
}

/// Writes files that belong together. None is replaced until all the new content is on disk.
pub(crate) fn write_together(
    files: &[(&Path, &[u8])],
    may_replace: bool,
) -> Result<(), Diagnostic> {
    let mut drafts = Vec::new();
    for &(path, bytes) in files {
        let prepared = Destination::of(path).prepare(bytes, may_replace);
        drafts.extend(prepared.map_err(|problem| problem.at(path))?.map(|draft| (path, draft)));
    }
    for (path, draft) in drafts {
        draft.commit(may_replace).map_err(|error| Problem::Write(error).at(path))?;
    }
    Ok(())
}

impl Original {
    /// Refuses a stream without opening it, since that could wait for ever.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        if is_stream(path) {
            return Err(Problem::NotRegular.at(path));
        }
        Ok(Self { path: path.to_owned(), bytes: read(path)? })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Replaces the file, unless it has changed since it was read.
    pub fn replace(&self, bytes: &[u8]) -> Result<(), Diagnostic> {
        if bytes == self.bytes {
            return Ok(());
        }
        let at_path = |problem: Problem| problem.at(&self.path);
        let draft = Destination::of(&self.path).prepare(bytes, true).map_err(at_path)?;
        match draft {
            Some(draft) if read(&self.path)? == self.bytes => {
                draft.commit(true).map_err(Problem::Write).map_err(at_path)
            }
            _ => Err(at_path(Problem::Edited)),
        }
    }
}

fn read_start(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit).read_to_end(&mut bytes))
        .map_err(|error| Problem::Read(error).at(path))?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_that_was_edited_meanwhile_is_left_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.ops");
        fs::write(&path, "as it was read").unwrap();
        let original = Original::read(&path).unwrap();
        fs::write(&path, "edited").unwrap();
        let error = original.replace(b"updated").unwrap_err();
        assert!(error.message().contains("was edited during the run"));
        assert_eq!(fs::read_to_string(path).unwrap(), "edited");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn no_file_of_a_pair_is_replaced_if_the_other_cannot_be() {
        let folder = tempfile::tempdir().unwrap();
        let [input, answer] = ["1.in", "1.ans"].map(|name| folder.path().join(name));
        fs::write(&input, "old").unwrap();
        fs::create_dir(&answer).unwrap();
        let error = write_together(&[(&input, b"new"), (&answer, b"new")], true).unwrap_err();
        assert!(error.message().ends_with("1.ans: is a directory"), "{error}");
        assert_eq!(fs::read_to_string(input).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
