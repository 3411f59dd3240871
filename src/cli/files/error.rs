//! Why a file cannot be read or written.

use std::io;
use std::path::{Path, PathBuf};

use super::OutputKind;
use crate::language::diagnostic::{Code, Diagnostic};

pub(super) const MAX_STREAM_BYTES: u64 = 256 << 20;

pub(super) struct FileError {
    path: PathBuf,
    problem: Problem,
}

pub(super) enum Problem {
    Read(io::Error),
    Write(io::Error),
    StreamTooLong,
    ReadOnly,
    Exists,
    /// It exists, and is not an earlier output of this kind.
    OtherKind(&'static OutputKind),
    NotRegular,
    /// It changed between being read and being replaced.
    Edited,
}

impl Problem {
    pub fn at(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), problem: self }
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

impl From<FileError> for Diagnostic {
    fn from(FileError { path, problem }: FileError) -> Self {
        let path = path.display();
        let (code, message, help) = match problem {
            Problem::Read(error) => return Self::io("read", path, &error),
            Problem::Write(error) => return Self::io("write", path, &error),
            Problem::ReadOnly => {
                return Self::io("write", path, &io::Error::other("it is read-only"));
            }
            Problem::StreamTooLong => (
                Code::Limit,
                format!("{path} is a stream of more than {} MiB", MAX_STREAM_BYTES >> 20),
                "save it in a file, which may be of any size",
            ),
            Problem::Exists => {
                (Code::FileExists, format!("{path} already exists"), "add `--force` to replace it")
            }
            Problem::OtherKind(kind) => (
                Code::FileExists,
                format!("{path} already exists, and is not {}", kind.name),
                kind.help,
            ),
            Problem::NotRegular => (
                Code::Io,
                format!("cannot rewrite {path}: it is not a regular file"),
                "save it in a file first",
            ),
            Problem::Edited => (
                Code::Io,
                format!("{path} was edited during the run, and is left as it is"),
                "run the command again",
            ),
        };
        Self::new(code, message).in_file(path).with_help(help)
    }
}
