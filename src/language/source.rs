//! From bytes to lines: files, streams and encodings.

#[cfg(feature = "cli")]
mod splice;

#[cfg(feature = "cli")]
use std::fs::File;
use std::io::{self, Read};
#[cfg(feature = "cli")]
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Decoder, UTF_8};
#[cfg(feature = "cli")]
pub(crate) use splice::{Edit, splice};

use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};

/// The most bytes in one line or one grid.
pub(crate) const MAX_LINE_BYTES: usize = 16 << 20;

/// How many bytes one read asks for.
const READ_BYTES: usize = 128 << 10;

/// A read of a file that gives less text than this has most likely reached its end.
const SHORT_SCRIPT_BYTES: usize = READ_BYTES / 2;

/// A file of this size is worth a thread of its own.
#[cfg(feature = "cli")]
const LARGE_FILE_BYTES: u64 = 256 << 10;

/// How much of a file's start is searched for a NUL.
const NUL_SEARCH_BYTES: usize = 4096;

/// How much of a line that is too long its report keeps.
const LONG_LINE_EXCERPT_BYTES: usize = 200;

/// The character with which DOS editors end a file.
const CTRL_Z: char = '\x1A';

/// A script that is read a few lines at a time.
pub(crate) struct Source {
    name: Arc<str>,
    input: Box<dyn Read + Send>,
    kind: SourceKind,
    /// The bytes of the last read.
    buffer: Vec<u8>,
    /// It reads UTF-8, or UTF-16 after a byte-order mark.
    decoder: Decoder,
    /// The text of the last read.
    decoded: String,
    /// The text that has been read but not handed out: the start of a line whose end is yet to come.
    pending: String,
    /// The number of the first line in `pending`.
    next_line: usize,
    /// Whether the last line that was handed out ended in a CR, with nothing read after it.
    ended_on_cr: bool,
    opens_with_nul: bool,
    /// Whether the input has ended or failed, so that it must not be read again.
    is_finished: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SourceKind {
    /// A pipe or a terminal, on which a read may wait for another program.
    Stream,
    /// A small file, or bytes in memory.
    Stored,
    LargeFile,
}

impl Source {
    /// A source on which a read may wait, such as a pipe.
    #[cfg(feature = "cli")]
    pub fn new(name: &str, input: impl Read + Send + 'static) -> Self {
        Self::of_kind(SourceKind::Stream, name, Box::new(input), READ_BYTES)
    }

    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        let read_bytes = bytes.len().clamp(1, READ_BYTES);
        let input = Box::new(io::Cursor::new(bytes));
        Self::of_kind(SourceKind::Stored, name, input, read_bytes)
    }

    #[cfg(feature = "cli")]
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Diagnostic::io("read", &name, &error))?;
        Ok(Self::from_file(&name, file))
    }

    /// A source for an open file, which may also be a pipe or a device.
    #[cfg(feature = "cli")]
    pub fn from_file(name: &str, file: File) -> Self {
        let kind = match file.metadata() {
            Ok(about) if about.is_file() && about.len() >= LARGE_FILE_BYTES => {
                SourceKind::LargeFile
            }
            Ok(about) if about.is_file() => SourceKind::Stored,
            _ => SourceKind::Stream,
        };
        Self::of_kind(kind, name, Box::new(file), READ_BYTES)
    }

    fn of_kind(
        kind: SourceKind,
        name: &str,
        input: Box<dyn Read + Send>,
        read_bytes: usize,
    ) -> Self {
        Self {
            name: name.into(),
            input,
            kind,
            buffer: vec![0; read_bytes],
            decoder: UTF_8.new_decoder(),
            decoded: String::new(),
            pending: String::new(),
            next_line: 1,
            ended_on_cr: false,
            opens_with_nul: false,
            is_finished: false,
        }
    }

    #[cfg(feature = "cli")]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is a large regular file, and so no read of it waits on another program.
    pub fn is_large_file(&self) -> bool {
        self.kind == SourceKind::LargeFile
    }

    /// Whether there is a NUL near its start, as in nearly every binary file.
    pub fn opens_with_nul(&self) -> bool {
        self.opens_with_nul
    }

    /// A text without lines, at the place where the next lines will be.
    pub fn empty_text(&self) -> SourceChunk {
        self.chunk(String::new())
    }

    /// The complete lines of the next read. `before_read` runs before anything that may wait.
    pub fn next_lines(
        &mut self,
        before_read: &mut dyn FnMut(),
    ) -> Result<Option<SourceChunk>, Diagnostic> {
        while !self.is_finished {
            before_read();
            // The pending text has no line end, so the search for one can skip it. Only its last byte
            // is searched again, since a Ctrl-Z that ends the file is replaced by a line end.
            let search_start = self.pending.len().saturating_sub(1);
            self.read()?;
            // One more read finds the end of a short script. It is then one text even without a last
            // line end, so that a fix sees all of it.
            let is_short =
                self.kind != SourceKind::Stream && self.pending.len() < SHORT_SCRIPT_BYTES;
            if is_short && !self.is_finished {
                self.read()?;
            }

            let new_bytes = &self.pending.as_bytes()[search_start..];
            let first_end = memchr::memchr2(b'\n', b'\r', new_bytes).unwrap_or(new_bytes.len());
            if is_too_long(&self.pending.as_bytes()[..search_start + first_end]) {
                self.is_finished = true;
                return Err(self.long_line_error());
            }
            if let Some(last_end) = memchr::memrchr2(b'\n', b'\r', new_bytes) {
                return Ok(Some(self.take_lines(search_start + last_end + 1)));
            }
        }
        Ok(None)
    }

    /// All of it, as one text.
    #[cfg(feature = "cli")]
    pub fn read_all(self) -> Result<SourceChunk, Diagnostic> {
        self.read_up_to(usize::MAX)
    }

    /// All of it as one text, or an error if it is longer than `max_bytes`.
    #[cfg(feature = "cli")]
    pub fn read_up_to(mut self, max_bytes: usize) -> Result<SourceChunk, Diagnostic> {
        let mut text = self.empty_text();
        while let Some(lines) = self.next_lines(&mut || {})? {
            if text.content().len() + lines.content().len() > max_bytes {
                let message = format!("{} is longer than {} MiB", self.name, max_bytes >> 20);
                return Err(Diagnostic::new(Code::Limit, message).in_file(&self.name));
            }
            text.append(&lines);
        }
        Ok(text)
    }

    /// Reads once, and adds the text to `pending`.
    fn read(&mut self) -> Result<(), Diagnostic> {
        let count = self.fill_buffer()?;
        self.is_finished = count == 0;
        self.decode(count);

        let mut text = self.decoded.as_str();
        // A CR ends its line at once, so the LF of a CRLF may come a read later.
        if self.ended_on_cr && !text.is_empty() {
            self.ended_on_cr = false;
            text = text.strip_prefix('\n').unwrap_or(text);
        }
        self.pending += text;
        if self.is_finished {
            self.end_last_line();
        }
        Ok(())
    }

    /// Reads into the buffer, and gives the number of bytes. An error ends the source.
    fn fill_buffer(&mut self) -> Result<usize, Diagnostic> {
        loop {
            match self.input.read(&mut self.buffer) {
                Ok(count) => return Ok(count),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.is_finished = true;
                    return Err(Diagnostic::io("read", &self.name, &error));
                }
            }
        }
    }

    /// Decodes the first `count` bytes of the buffer into `decoded`.
    fn decode(&mut self, count: usize) {
        let max_length = self.decoder.max_utf8_buffer_length(count);
        self.decoded.clear();
        self.decoded.reserve(max_length.unwrap_or_default());
        // This cannot fall short: there is room for all, and a bad byte becomes U+FFFD.
        let bytes = &self.buffer[..count];
        let _ = self
            .decoder
            .decode_to_string(bytes, &mut self.decoded, self.is_finished);
    }

    fn end_last_line(&mut self) {
        if self.pending.ends_with(CTRL_Z) {
            self.pending.pop();
        }
        if !self.pending.is_empty() && !self.pending.ends_with(['\n', '\r']) {
            self.pending.push('\n');
        }
    }

    /// Hands out the first `length` bytes of the pending text, which are whole lines.
    fn take_lines(&mut self, length: usize) -> SourceChunk {
        if self.next_line == 1 {
            let mut first_bytes = self.pending.bytes().take(NUL_SEARCH_BYTES);
            self.opens_with_nul = first_bytes.any(|byte| byte == 0);
        }
        let rest = self.pending.split_off(length);
        let lines = std::mem::replace(&mut self.pending, rest);
        self.ended_on_cr = self.pending.is_empty() && lines.ends_with('\r');

        let lines = without_lone_crs(lines);
        let line_count = memchr::memchr_iter(b'\n', lines.as_bytes()).count();
        let mut chunk = self.chunk(lines);
        chunk.is_cut_short = !self.pending.is_empty();
        self.next_line += line_count;
        chunk
    }

    fn chunk(&self, lines: String) -> SourceChunk {
        SourceChunk::new(self.name.clone(), self.next_line, lines)
    }

    /// The error for the pending line, which is too long.
    fn long_line_error(&self) -> Diagnostic {
        let excerpt = &self.pending[..self.pending.floor_char_boundary(LONG_LINE_EXCERPT_BYTES)];
        let start = Span::new(&Arc::new(self.chunk(format!("{excerpt}\n"))), 0..0);
        if excerpt.contains('\0') {
            return not_text(&start);
        }
        Diagnostic::new(Code::Limit, "this line is longer than 16 MiB")
            .at(&start, "it starts here")
            .with_help("break it into lines; a script may have any number of them")
    }
}

/// Whether a decoded line had more than [`MAX_LINE_BYTES`] in its file.
fn is_too_long(line: &[u8]) -> bool {
    // Decoding has put these three bytes in place of each byte that was not UTF-8.
    const REPLACEMENT: &str = "\u{FFFD}";
    if line.len() <= MAX_LINE_BYTES {
        return false;
    }
    let replaced = memchr::memmem::find_iter(line, REPLACEMENT).count();
    line.len() - replaced * (REPLACEMENT.len() - 1) > MAX_LINE_BYTES
}

/// The error for a file that holds a NUL.
pub(crate) fn not_text(span: &Span) -> Diagnostic {
    const CHARACTERS_CHECKED: usize = 4;
    // In UTF-16 as Windows writes it, each ASCII character is its own byte and then a NUL.
    let high_bytes = span.chunk.content().bytes().skip(1).step_by(2);
    let help = if high_bytes.take(CHARACTERS_CHECKED).all(|byte| byte == 0) {
        "it looks like UTF-16 without a byte-order mark; save it as UTF-8"
    } else {
        "it holds NUL bytes, as binary files do; a script is UTF-8 or UTF-16 text"
    };
    Diagnostic::new(Code::NotText, format!("{} is not text", span.file()))
        .at(span, "")
        .with_help(help)
}

/// The lines, with an LF in place of each CR that ends a line by itself.
fn without_lone_crs(mut lines: String) -> String {
    if has_inner_lone_cr(lines.as_bytes()) {
        let parts: Vec<String> = lines
            .split("\r\n")
            .map(|part| part.replace('\r', "\n"))
            .collect();
        return parts.join("\r\n");
    }
    // A read often ends between the CR and the LF of a CRLF. That CR is replaced in place, which is
    // much cheaper than the copy above.
    if lines.ends_with('\r') {
        lines.pop();
        lines.push('\n');
    }
    lines
}

/// Whether a CR is followed by a byte other than an LF.
#[expect(clippy::needless_bitwise_bool, reason = "a branch is slower")]
fn has_inner_lone_cr(bytes: &[u8]) -> bool {
    if memchr::memchr(b'\r', bytes).is_none() {
        return false;
    }
    // Without a branch or an early exit, this loop compiles to vector instructions.
    let mut has_lone_cr = false;
    for (&byte, &next) in bytes.iter().zip(&bytes[1..]) {
        has_lone_cr |= (byte == b'\r') & (next != b'\n');
    }
    has_lone_cr
}
