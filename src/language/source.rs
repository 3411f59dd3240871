//! From bytes to lines: files, streams and encodings.

mod encoding;
mod splice;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use encoding::Decoder;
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
    buffer: Vec<u8>,
    decoder: Decoder,
    /// The start of a line whose end has not come yet, as UTF-8.
    pending: Vec<u8>,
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
            buffer: vec![0; READ_BYTES],
            decoder: Decoder::default(),
            pending: Vec::new(),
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
            ..Self::new(name, io::Cursor::new(bytes))
        }
    }

    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Diagnostic::io("read", &name, &error))?;
        Ok(Self::from_file(&name, file))
    }

    pub fn from_file(name: &str, file: File) -> Self {
        let is_large =
            |about: std::fs::Metadata| about.is_file() && about.len() >= LARGE_FILE_BYTES;
        Self { is_large_file: file.metadata().is_ok_and(is_large), ..Self::new(name, file) }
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
            let known = self.pending.len();
            self.read().inspect_err(|_| self.is_finished = true)?;

            let fresh = &self.pending[known..];
            let first_line = known + memchr::memchr2(b'\n', b'\r', fresh).unwrap_or(fresh.len());
            if first_line > MAX_LINE_BYTES {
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
    pub fn read_all(mut self) -> Result<SourceChunk, Diagnostic> {
        let mut text = self.empty_text();
        while let Some(lines) = self.next_lines(&mut || {})? {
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
        self.decoder.decode(&self.buffer[..count], &mut self.pending);
        // A CR ends its line at once, so the LF of a CRLF may come a read later.
        if !self.pending.is_empty()
            && std::mem::take(&mut self.ended_on_cr)
            && self.pending[0] == b'\n'
        {
            self.pending.remove(0);
        }
        if self.is_finished && !self.pending.is_empty() {
            self.pending.push(b'\n');
        }
        Ok(())
    }

    fn take_lines(&mut self, length: usize) -> SourceChunk {
        if self.next_line == 1 {
            self.opens_with_nul = self.pending.iter().take(4096).any(|&byte| byte == 0);
        }
        let rest = self.pending.split_off(length);
        let mut lines = std::mem::replace(&mut self.pending, rest);
        self.ended_on_cr = self.pending.is_empty() && lines.ends_with(b"\r");
        replace_lone_crs(&mut lines);
        let line_count = memchr::memchr_iter(b'\n', &lines).count();
        let lossy =
            |error: std::string::FromUtf8Error| String::from_utf8_lossy(error.as_bytes()).into();
        let text = self.text(String::from_utf8(lines).unwrap_or_else(lossy));
        self.next_line += line_count;
        text
    }

    fn text(&self, content: String) -> SourceChunk {
        SourceChunk::new(self.name.clone(), self.next_line, content)
    }

    fn line_too_long(&self) -> Diagnostic {
        let start = String::from_utf8_lossy(&self.pending[..200]);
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

fn replace_lone_crs(lines: &mut [u8]) {
    #[expect(
        clippy::needless_bitwise_bool,
        reason = "a branch would keep it from being vectorised"
    )]
    let is_lone = |byte: u8, next: u8| (byte == b'\r') & (next != b'\n');
    // A fold has no early exit, so it compiles to vector instructions.
    let pairs = lines.iter().zip(&lines[1..]);
    if pairs.fold(false, |any, (&byte, &next)| any | is_lone(byte, next)) {
        for index in 1..lines.len() {
            if is_lone(lines[index - 1], lines[index]) {
                lines[index - 1] = b'\n';
            }
        }
    }
    if let Some(last @ b'\r') = lines.last_mut() {
        *last = b'\n';
    }
}
