//! Why a file cannot be read or written.

use std::io;
use std::path::Path;

use crate::language::diagnostic::{Code, Diagnostic};

pub(super) const MAX_STREAM_BYTES: u64 = 256 << 20;

/// A kind of output that a command replaces without being told to.
pub(crate) struct OutputKind {
    /// Its name in a message, with an article.
    pub name: &'static str,
    /// Whether a file that starts with these bytes is of this kind.
    pub matches: fn(&[u8]) -> bool,
    /// What to do about a file that is not.
    pub help: &'static str,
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

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

impl Problem {
    pub fn at(self, path: &Path) -> Diagnostic {
        let path = path.display();
        let (code, message, help) = match self {
            Self::Read(error) => return Diagnostic::io("read", path, &error),
            Self::Write(error) => return Diagnostic::io("write", path, &error),
            Self::ReadOnly => {
                return Diagnostic::io("write", path, &io::Error::other("it is read-only"));
            }
            Self::StreamTooLong => (
                Code::Limit,
                format!("{path} is a stream of more than {} MiB", MAX_STREAM_BYTES >> 20),
                "save it in a file, which may be of any size",
            ),
            Self::Exists => {
                (Code::FileExists, format!("{path} already exists"), "add `--force` to replace it")
            }
            Self::OtherKind(kind) => (
                Code::FileExists,
                format!("{path} already exists, and is not {}", kind.name),
                kind.help,
            ),
            Self::NotRegular => (
                Code::Io,
                format!("cannot rewrite {path}: it is not a regular file"),
                "save it in a file first",
            ),
            Self::Edited => (
                Code::Io,
                format!("{path} was edited during the run, and is left as it is"),
                "run the command again",
            ),
        };
        Diagnostic::new(code, message).in_file(path).with_help(help)
    }
}
