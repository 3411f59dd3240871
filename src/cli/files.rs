//! Reading and writing files so that a failure or a kill leaves the old content whole.

mod destination;
mod draft;
mod identity;
mod in_use;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use destination::Destination;
use draft::Draft;
pub(crate) use identity::is_same;
pub(crate) use in_use::FilesInUse;

use super::interrupt;
use crate::judge::tokens;
use crate::language::diagnostic::{Code, Diagnostic};

/// How much of a file is read to tell what kind it is.
const FIRST_BYTES: usize = 4096;
/// A pipe or a device may never end, so no more than this is read from one.
const MAX_STREAM_MEBIBYTES: usize = 256;

/// A kind of file that a command writes, such as a picture, and may replace without `--force`.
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

/// New content for a regular file.
struct NewContent<'a> {
    /// The path as the user gave it, for messages.
    path: &'a Path,
    /// Where that path leads, past any symbolic links.
    target: PathBuf,
    bytes: &'a [u8],
}

/// Reads a whole file, or a stream.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let file = File::open(path).map_err(|error| Diagnostic::io("read", path.display(), &error))?;
    if path.is_file() {
        read_up_to(file, path, usize::MAX)
    } else {
        read_stream(file, path)
    }
}

/// Reads a pipe or a device to its end. It fails after [`MAX_STREAM_MEBIBYTES`].
pub(crate) fn read_stream(stream: impl Read, name: &Path) -> Result<Vec<u8>, Diagnostic> {
    let max_bytes = MAX_STREAM_MEBIBYTES << 20;
    let bytes = read_up_to(stream, name, max_bytes + 1)?;
    if bytes.len() > max_bytes {
        let fault = format!("is a stream of more than {MAX_STREAM_MEBIBYTES} MiB");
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
    first_bytes(path).is_some_and(|start| tokens::without_bom(&start).contains(&0))
}

/// Fails as [`write()`] would, but writes nothing.
pub(crate) fn check_writable(path: &Path, may_replace: bool) -> Result<(), Diagnostic> {
    writable_destination(path, may_replace)?;
    Ok(())
}

/// Fails unless a path is writable, and writing would replace nothing but an earlier output.
pub(crate) fn check_replaceable(path: &Path, kind: &OutputKind) -> Result<(), Diagnostic> {
    if path.is_file() && !is_stream(path) && !is_blank_or_of_kind(path, kind) {
        let fault = format!("already exists, and is not {}", kind.name);
        return Err(refusal(Code::FileExists, path, &fault, kind.help));
    }
    check_writable(path, true)
}

/// Writes a file, which must be new unless `may_replace`. A stream is appended to.
pub(crate) fn write(path: &Path, bytes: &[u8], may_replace: bool) -> Result<(), Diagnostic> {
    write_together(&[(path, bytes)], may_replace)
}

/// Writes files that belong together, such as an input and its answer. None is replaced until all
/// the new content is on disk, and Ctrl-C cannot come between them.
pub(crate) fn write_together(
    files: &[(&Path, &[u8])],
    may_replace: bool,
) -> Result<(), Diagnostic> {
    let mut regular_files = Vec::new();
    for &(path, bytes) in files {
        match writable_destination(path, may_replace)? {
            // A stream may keep the process waiting, so Ctrl-C must still work here.
            Destination::Stream(stream) => {
                destination::append(&stream, bytes).map_err(|error| cannot_write(path, &error))?;
            }
            Destination::File(target) => regular_files.push(NewContent {
                path,
                target,
                bytes,
            }),
        }
    }
    interrupt::postpone_signals_during(|| replace_all(&regular_files, may_replace))
}

/// An error whose message is the path and then the `fault`.
pub(crate) fn refusal(code: Code, path: &Path, fault: &str, help: &str) -> Diagnostic {
    let path = path.display();
    Diagnostic::new(code, format!("{path} {fault}"))
        .in_file(path)
        .with_help(help)
}

impl Original {
    /// Reads a regular file. A stream is refused unopened, since opening it could wait for ever.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        if is_stream(path) {
            let cause = io::Error::other("it is not a regular file");
            let error = Diagnostic::io("rewrite", path.display(), &cause);
            return Err(error.with_help("save it in a file first"));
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
        let path = &self.path;
        let Destination::File(target) = writable_destination(path, true)? else {
            // The path led to a regular file when it was read.
            return Err(self.edited_meanwhile());
        };
        interrupt::postpone_signals_during(|| {
            let draft = Draft::new(&target, bytes).map_err(|error| cannot_write(path, &error))?;
            // Compared only now, since writing the draft to disk takes time.
            if read(path)? != self.bytes {
                return Err(self.edited_meanwhile());
            }
            draft
                .commit(true)
                .map_err(|error| cannot_write(path, &error))
        })
    }

    fn edited_meanwhile(&self) -> Diagnostic {
        let fault = "was edited during the run, and is left as it is";
        refusal(Code::Io, &self.path, fault, "run the command again")
    }
}

fn writable_destination(path: &Path, may_replace: bool) -> Result<Destination, Diagnostic> {
    let destination = Destination::of(path);
    match destination.check_writable(may_replace) {
        Ok(()) => Ok(destination),
        Err(error) => Err(cannot_write(path, &error)),
    }
}

/// Writes a draft of every file, and only then puts the drafts in place.
fn replace_all(files: &[NewContent], may_replace: bool) -> Result<(), Diagnostic> {
    let mut drafts = Vec::new();
    for file in files {
        let draft = Draft::new(&file.target, file.bytes);
        drafts.push(draft.map_err(|error| cannot_write(file.path, &error))?);
    }
    for (file, draft) in files.iter().zip(drafts) {
        draft
            .commit(may_replace)
            .map_err(|error| cannot_write(file.path, &error))?;
    }
    Ok(())
}

fn is_blank_or_of_kind(path: &Path, kind: &OutputKind) -> bool {
    let Some(start) = first_bytes(path) else {
        return false;
    };
    let is_whole_file = start.len() < FIRST_BYTES;
    (is_whole_file && start.trim_ascii().is_empty()) || (kind.matches)(&start)
}

/// The start of a file, if it can be read.
fn first_bytes(path: &Path) -> Option<Vec<u8>> {
    read_up_to(File::open(path).ok()?, path, FIRST_BYTES).ok()
}

fn read_up_to(input: impl Read, name: &Path, max_bytes: usize) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    match input.take(max_bytes as u64).read_to_end(&mut bytes) {
        Ok(_) => Ok(bytes),
        Err(error) => Err(Diagnostic::io("read", name.display(), &error)),
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    if error.kind() == io::ErrorKind::AlreadyExists {
        let help = "add `--force` to replace it";
        return refusal(Code::FileExists, path, "already exists", help);
    }
    Diagnostic::io("write", path.display(), error)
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
