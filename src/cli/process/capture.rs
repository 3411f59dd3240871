//! Collecting what a command prints, without ever waiting for it.

use std::io::{self, Read};
use std::process::Stdio;

use crate::judge::suite::tokens;

pub(super) struct Capture {
    reader: Box<dyn Read>,
    /// The end of what was read.
    bytes: Vec<u8>,
    total: usize,
    limit: usize,
    kept: usize,
}

impl Capture {
    /// A stream that is flooded after `limit` bytes, and the end to give to the command. At least
    /// the last `kept` bytes are kept.
    pub fn new(limit: usize, kept: usize) -> io::Result<(Self, Stdio)> {
        let (reader, writer) = channel()?;
        Ok((
            Self {
                reader: Box::new(reader),
                bytes: Vec::new(),
                total: 0,
                limit,
                kept,
            },
            writer,
        ))
    }

    /// Reads what has been printed so far, and gives its length.
    pub fn read_available(&mut self) -> io::Result<usize> {
        const PIECE_BYTES: u64 = 64 << 10;
        let earlier = self.total;
        while !self.is_flooded() {
            let length = self.bytes.len();
            match self
                .reader
                .by_ref()
                .take(PIECE_BYTES)
                .read_to_end(&mut self.bytes)
            {
                Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
                _ if self.bytes.len() == length => break,
                _ => self.total += self.bytes.len() - length,
            }
            if self.bytes.len() / 2 > self.kept {
                self.bytes.drain(..self.bytes.len() - self.kept);
            }
        }
        Ok(self.total - earlier)
    }

    pub fn is_flooded(&self) -> bool {
        self.total > self.limit
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// The last bytes as text for a report, after a mark if earlier ones are left out.
    pub fn into_text(self) -> String {
        let end = &self.bytes[self.bytes.len().saturating_sub(self.kept)..];
        let mark = if end.len() < self.total { "…" } else { "" };
        mark.to_owned() + &tokens::shown(&tokens::without_bom(end))
    }
}

/// It must be a pipe: a command that opened `/dev/stdout` again would empty a file.
#[cfg(unix)]
fn channel() -> io::Result<(impl Read, Stdio)> {
    let (reader, writer) = io::pipe()?;
    rustix::io::ioctl_fionbio(&reader, true)?;
    Ok((reader, writer.into()))
}

/// A file, since here a read from a pipe cannot be kept from waiting.
#[cfg(not(unix))]
fn channel() -> io::Result<(impl Read, Stdio)> {
    let reader = tempfile::NamedTempFile::new()?;
    let writer = reader.reopen()?;
    Ok((reader, writer.into()))
}
