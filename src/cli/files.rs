//! Reading and writing files so that a failure or a kill leaves the old content whole.

mod destination;
mod draft;
mod identity;
mod in_use;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use destination::Destination;
pub(crate) use identity::is_same;
pub(crate) use in_use::FilesInUse;

use crate::judge::suite::tokens;
use crate::language::diagnostic::{Code, Diagnostic};

/// How much of a file is read to tell what kind it is.
const SAMPLE_BYTES: u64 = 4096;

/// A kind of output that a command replaces without being told to.
pub(crate) struct OutputKind {
    /// Its name in a message, with an article.
    pub name: &'static str,
    /// Whether a file that starts with these bytes is of this kind.
    pub matches: fn(&[u8]) -> bool,
    /// What to do about a file that is not.
    pub help: &'static str,
}

/// A regular file as it was read, which can be replaced by an edited version.
pub(crate) struct Original {
    path: PathBuf,
    bytes: Vec<u8>,
}

/// Reads a whole file, or a stream.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let file = File::open(path).map_err(|error| Diagnostic::io("read", path.display(), &error))?;
    if path.is_file() {
        read_start(file, path, u64::MAX)
    } else {
        read_stream(file, path)
    }
}

/// A pipe or a device may never end, so only so much is read from one.
pub(crate) fn read_stream(stream: impl Read, name: &Path) -> Result<Vec<u8>, Diagnostic> {
    const MAX_MEBIBYTES: usize = 256;
    let bytes = read_start(stream, name, (MAX_MEBIBYTES << 20) as u64 + 1)?;
    if bytes.len() > MAX_MEBIBYTES << 20 {
        let fault = format!("is a stream of more than {MAX_MEBIBYTES} MiB");
        let help = "save it in a file, which may be of any size";
        return Err(refusal(Code::Limit, name, &fault, help));
    }
    Ok(bytes)
}

/// Whether a path names a pipe, a device or an open descriptor, which cannot be read twice.
pub(crate) fn is_stream(path: &Path) -> bool {
    matches!(Destination::of(path), Destination::Stream(_))
}

/// Whether a regular file has a NUL near its start, as compiled programs do and text does not.
pub(crate) fn is_binary(path: &Path) -> bool {
    sample(path).is_some_and(|start| tokens::without_bom(&start).contains(&0))
}

/// Fails as [`write()`] would, but writes nothing.
pub(crate) fn check_writable(path: &Path, may_replace: bool) -> Result<(), Diagnostic> {
    Destination::of(path)
        .check(may_replace)
        .map_err(|error| cannot_write(path, &error))
}

/// Fails unless a path is writable, and writing would replace nothing but an earlier output.
pub(crate) fn check_replaceable(path: &Path, kind: &OutputKind) -> Result<(), Diagnostic> {
    let is_blank =
        |start: &[u8]| start.trim_ascii().is_empty() && (start.len() as u64) < SAMPLE_BYTES;
    let is_replaceable = |start: Vec<u8>| is_blank(&start) || (kind.matches)(&start);
    if path.is_file() && !is_stream(path) && !sample(path).is_some_and(is_replaceable) {
        let fault = format!("already exists, and is not {}", kind.name);
        return Err(refusal(Code::FileExists, path, &fault, kind.help));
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
        drafts.extend(
            prepared
                .map_err(|error| cannot_write(path, &error))?
                .map(|draft| (path, draft)),
        );
    }
    for (path, draft) in drafts {
        draft
            .commit(may_replace)
            .map_err(|error| cannot_write(path, &error))?;
    }
    Ok(())
}

impl Original {
    /// Refuses a stream without opening it, since that could wait for ever.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        if is_stream(path) {
            let error = io::Error::other("it is not a regular file");
            return Err(Diagnostic::io("rewrite", path.display(), &error)
                .with_help("save it in a file first"));
        }
        Ok(Self {
            path: path.to_owned(),
            bytes: read(path)?,
        })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Replaces the file if its content differs. It fails if the file has changed since it was read.
    pub fn replace(&self, bytes: &[u8]) -> Result<(), Diagnostic> {
        if bytes == self.bytes {
            return Ok(());
        }
        let failed = |error| cannot_write(&self.path, &error);
        match Destination::of(&self.path)
            .prepare(bytes, true)
            .map_err(failed)?
        {
            Some(draft) if read(&self.path)? == self.bytes => draft.commit(true).map_err(failed),
            Some(_) | None => {
                let fault = "was edited during the run, and is left as it is";
                Err(refusal(
                    Code::Io,
                    &self.path,
                    fault,
                    "run the command again",
                ))
            }
        }
    }
}

fn read_start(input: impl Read, name: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    let read = input.take(limit).read_to_end(&mut bytes);
    read.map(|_| bytes)
        .map_err(|error| Diagnostic::io("read", name.display(), &error))
}

fn sample(path: &Path) -> Option<Vec<u8>> {
    read_start(File::open(path).ok()?, path, SAMPLE_BYTES).ok()
}

fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    if error.kind() == io::ErrorKind::AlreadyExists {
        return refusal(
            Code::FileExists,
            path,
            "already exists",
            "add `--force` to replace it",
        );
    }
    Diagnostic::io("write", path.display(), error)
}

/// An error whose message is the path and then the `fault`.
pub(crate) fn refusal(code: Code, path: &Path, fault: &str, help: &str) -> Diagnostic {
    let path = path.display();
    Diagnostic::new(code, format!("{path} {fault}"))
        .in_file(path)
        .with_help(help)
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
        assert!(
            error.message().ends_with("1.ans: is a directory"),
            "{error}"
        );
        assert_eq!(fs::read_to_string(input).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
