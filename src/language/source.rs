//! From bytes to lines: files, streams and encodings.

mod splice;

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Decoder, UTF_8};
pub(crate) use splice::{Edit, splice};

use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};

/// The most bytes in one line or one grid.
pub(crate) const MAX_LINE_BYTES: usize = 16 << 20;

const READ_BYTES: usize = 128 << 10;
const LARGE_FILE_BYTES: u64 = 256 << 10;

/// A script that is read a few lines at a time.
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub(crate) struct Source {
    name: Arc<str>,
    input: Box<dyn Read + Send>,
    is_large_file: bool,
    /// Whether a read never waits on another program.
    is_at_hand: bool,
    buffer: Vec<u8>,
    /// From UTF-8, or from UTF-16 after a byte-order mark.
    decoder: Decoder,
    decoded: String,
    /// The start of a line whose end has not come yet.
    pending: String,
    next_line: usize,
    ended_on_cr: bool,
    opens_with_nul: bool,
    is_finished: bool,
}

impl Source {
    pub fn new(name: &str, input: impl Read + Send + 'static) -> Self {
        Self {
            name: name.into(),
            input: Box::new(input),
            is_large_file: false,
            is_at_hand: false,
            buffer: vec![0; READ_BYTES],
            decoder: UTF_8.new_decoder(),
            decoded: String::new(),
            pending: String::new(),
            next_line: 1,
            ended_on_cr: false,
            opens_with_nul: false,
            is_finished: false,
        }
    }

    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self {
            buffer: vec![0; bytes.len().clamp(1, READ_BYTES)],
            is_at_hand: true,
            ..Self::new(name, io::Cursor::new(bytes))
        }
    }

    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Diagnostic::io("read", &name, &error))?;
        Ok(Self::from_file(&name, file))
    }

    pub fn from_file(name: &str, file: File) -> Self {
        let length = file
            .metadata()
            .ok()
            .filter(Metadata::is_file)
            .map(|about| about.len());
        let is_large_file = length >= Some(LARGE_FILE_BYTES);
        Self {
            is_large_file,
            is_at_hand: length.is_some(),
            ..Self::new(name, file)
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is worth a thread of its own, and no read of it waits on another program.
    pub fn is_large_file(&self) -> bool {
        self.is_large_file
    }

    /// Whether there is a NUL near its start, as in nearly every binary file.
    pub fn opens_with_nul(&self) -> bool {
        self.opens_with_nul
    }

    pub fn empty_text(&self) -> SourceChunk {
        self.text(String::new())
    }

    /// The complete lines of the next read. `before_read` runs before anything that may block.
    pub fn next_lines(
        &mut self,
        before_read: &mut dyn FnMut(),
    ) -> Result<Option<SourceChunk>, Diagnostic> {
        while !self.is_finished {
            before_read();
            // The last byte counts as new, since a final Ctrl-Z gives way to a line end.
            let known = self.pending.len().saturating_sub(1);
            self.read().inspect_err(|_| self.is_finished = true)?;
            // A short script is one text, even without a last line end, so that a fix sees all of it.
            if self.is_at_hand && !self.is_finished && self.pending.len() < READ_BYTES / 2 {
                self.read().inspect_err(|_| self.is_finished = true)?;
            }

            let fresh = &self.pending.as_bytes()[known..];
            let first_line = known + memchr::memchr2(b'\n', b'\r', fresh).unwrap_or(fresh.len());
            if first_line > MAX_LINE_BYTES && self.is_too_long(first_line) {
                self.is_finished = true;
                return Err(self.line_too_long());
            }
            if let Some(last_end) = memchr::memrchr2(b'\n', b'\r', fresh) {
                return Ok(Some(self.take_lines(known + last_end + 1)));
            }
        }
        Ok(None)
    }

    /// All of it, as one text.
    pub fn read_all(self) -> Result<SourceChunk, Diagnostic> {
        self.read_up_to(usize::MAX)
    }

    /// All of it as one text, unless that is longer than a limit.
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

    fn read(&mut self) -> Result<(), Diagnostic> {
        let count = loop {
            match self.input.read(&mut self.buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => {
                    break result.map_err(|error| Diagnostic::io("read", &self.name, &error))?;
                }
            }
        };
        self.is_finished = count == 0;
        self.decoded.clear();
        self.decoded.reserve(
            self.decoder
                .max_utf8_buffer_length(count)
                .unwrap_or_default(),
        );
        let _ = self.decoder.decode_to_string(
            &self.buffer[..count],
            &mut self.decoded,
            self.is_finished,
        );
        let mut text = self.decoded.as_str();
        // A CR ends its line at once, so the LF of a CRLF may come a read later.
        if !text.is_empty() && std::mem::take(&mut self.ended_on_cr) {
            text = text.strip_prefix('\n').unwrap_or(text);
        }
        self.pending += text;
        // DOS editors end a file with Ctrl-Z.
        if self.is_finished && self.pending.ends_with('\x1A') {
            self.pending.pop();
        }
        if self.is_finished && !self.pending.is_empty() && !self.pending.ends_with(['\n', '\r']) {
            self.pending.push('\n');
        }
        Ok(())
    }

    fn take_lines(&mut self, length: usize) -> SourceChunk {
        if self.next_line == 1 {
            self.opens_with_nul = self.pending.bytes().take(4096).any(|byte| byte == 0);
        }
        let rest = self.pending.split_off(length);
        let lines = std::mem::replace(&mut self.pending, rest);
        self.ended_on_cr = self.pending.is_empty() && lines.ends_with('\r');
        let lines = without_lone_crs(lines);
        let line_count = memchr::memchr_iter(b'\n', lines.as_bytes()).count();
        let mut text = self.text(lines);
        text.is_cut_short = !self.pending.is_empty();
        self.next_line += line_count;
        text
    }

    fn text(&self, content: String) -> SourceChunk {
        SourceChunk::new(self.name.clone(), self.next_line, content)
    }

    /// A byte that is not UTF-8 has become three, and the limit is on the file's own bytes.
    fn is_too_long(&self, length: usize) -> bool {
        let replaced = memchr::memmem::find_iter(&self.pending.as_bytes()[..length], "\u{FFFD}");
        length - 2 * replaced.count() > MAX_LINE_BYTES
    }

    fn line_too_long(&self) -> Diagnostic {
        let start = &self.pending[..self.pending.floor_char_boundary(200)];
        let text = Arc::new(self.text(format!("{start}\n")));
        let span = Span::new(&text, 0..0);
        if start.contains('\0') {
            return not_text(&span);
        }
        Diagnostic::new(Code::Limit, "this line is longer than 16 MiB")
            .at(&span, "it starts here")
            .with_help("break it into lines; a script may have any number of them")
    }
}

pub(crate) fn not_text(span: &Span) -> Diagnostic {
    let start = span.chunk.content().bytes().take(8);
    let help = if start.skip(1).step_by(2).all(|byte| byte == 0) {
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
    #[expect(
        clippy::needless_bitwise_bool,
        reason = "a branch would keep it from being vectorised"
    )]
    let is_lone = |byte: u8, next: u8| (byte == b'\r') & (next != b'\n');
    let bytes = lines.as_bytes();
    // A fold has no early exit, so it compiles to vector instructions.
    let has_lone = || {
        bytes
            .iter()
            .zip(&bytes[1..])
            .fold(false, |any, (&byte, &next)| any | is_lone(byte, next))
    };
    if memchr::memchr(b'\r', bytes).is_some() && has_lone() {
        return lines
            .split("\r\n")
            .map(|part| part.replace('\r', "\n"))
            .collect::<Vec<_>>()
            .join("\r\n");
    }
    // A read often ends inside a CRLF, which must not cost the copy above.
    if lines.ends_with('\r') {
        lines.replace_range(lines.len() - 1.., "\n");
    }
    lines
}
