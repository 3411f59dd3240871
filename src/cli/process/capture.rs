//! Collecting what a command prints, without ever waiting for it.

use std::io::{self, Read};
use std::process::Stdio;

use crate::judge::tokens;

const PIECE_BYTES: u64 = 64 << 10;

/// One output stream of a command.
pub(super) struct Capture {
    reader: Box<dyn Read>,
    /// The end of what was read.
    bytes: Vec<u8>,
    bytes_read: usize,
    /// A stream that is longer than this is flooded.
    max_bytes: usize,
    /// At least so many of the last bytes are kept.
    kept_bytes: usize,
}

impl Capture {
    /// The stream, and the end of it to give to the command.
    pub fn new(max_bytes: usize, kept_bytes: usize) -> io::Result<(Self, Stdio)> {
        let (reader, writer) = channel()?;
        let capture = Self {
            reader: Box::new(reader),
            bytes: Vec::new(),
            bytes_read: 0,
            max_bytes,
            kept_bytes,
        };
        Ok((capture, writer))
    }

    /// Reads what has been printed so far, and gives its length.
    pub fn read_available(&mut self) -> io::Result<usize> {
        let earlier = self.bytes_read;
        while !self.is_flooded() {
            let length = self.read_piece()?;
            if length == 0 {
                break;
            }
            self.bytes_read += length;
            if self.bytes.len() / 2 > self.kept_bytes {
                self.bytes.drain(..self.bytes.len() - self.kept_bytes);
            }
        }
        Ok(self.bytes_read - earlier)
    }

    /// An empty pipe reports that it would block, and what was read before that still counts.
    fn read_piece(&mut self) -> io::Result<usize> {
        let old_length = self.bytes.len();
        let mut piece = self.reader.by_ref().take(PIECE_BYTES);
        match piece.read_to_end(&mut self.bytes) {
            Err(error) if error.kind() != io::ErrorKind::WouldBlock => Err(error),
            _ => Ok(self.bytes.len() - old_length),
        }
    }

    pub fn is_flooded(&self) -> bool {
        self.bytes_read > self.max_bytes
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// The last bytes as text for a report, after a mark if earlier ones are left out.
    pub fn into_text(self) -> String {
        let end = &self.bytes[self.bytes.len().saturating_sub(self.kept_bytes)..];
        let mark = if end.len() < self.bytes_read {
            "…"
        } else {
            ""
        };
        mark.to_owned() + &tokens::shown(&tokens::without_bom(end))
    }
}

/// The two ends of a stream. It must be a pipe: a command that opened `/dev/stdout` again would empty a file.
#[cfg(unix)]
fn channel() -> io::Result<(impl Read, Stdio)> {
    let (reader, writer) = io::pipe()?;
    rustix::io::ioctl_fionbio(&reader, true)?;
    Ok((reader, writer.into()))
}

/// The two ends of a stream. It is a file, since here a read from a pipe cannot be kept from waiting.
#[cfg(not(unix))]
fn channel() -> io::Result<(impl Read, Stdio)> {
    let reader = tempfile::NamedTempFile::new()?;
    let writer = reader.reopen()?;
    Ok((reader, writer.into()))
}
