//! A stretch of a script, and the way from a byte offset in it to a line and a column.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A chunk notes its position at each multiple of this offset, and counts on from the nearest such
/// milestone. That keeps many reports on one long text cheap.
const MILESTONE_BYTES: usize = 4096;

/// A line and a column in characters, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    #[cfg(feature = "cli")]
    pub const START: Self = Self::start_of_line(1);

    pub const fn start_of_line(line: usize) -> Self {
        Self { line, column: 1 }
    }

    /// The position that is reached by reading `bytes` from this one.
    fn after(self, bytes: &[u8]) -> Self {
        match memchr::memrchr(b'\n', bytes) {
            Some(last_line_end) => Self {
                line: self.line + memchr::memchr_iter(b'\n', bytes).count(),
                column: 1 + character_count(&bytes[last_line_end + 1..]),
            },
            None => Self {
                line: self.line,
                column: self.column + character_count(bytes),
            },
        }
    }
}

/// How many characters start in some UTF-8, which may be cut in the middle of one.
fn character_count(bytes: &[u8]) -> usize {
    const CONTINUATION_BYTES: Range<u8> = 0x80..0xC0;
    bytes
        .iter()
        .filter(|byte| !CONTINUATION_BYTES.contains(byte))
        .count()
}

/// Whole lines of one source, each ending in LF or CRLF.
#[derive(Clone)]
pub(crate) struct SourceChunk {
    file: Arc<str>,
    first_line: usize,
    content: String,
    /// Whether more of the source is known to follow.
    pub is_cut_short: bool,
    milestones: OnceLock<Vec<Position>>,
}

impl SourceChunk {
    pub fn new(file: Arc<str>, first_line: usize, content: String) -> Self {
        Self {
            file,
            first_line,
            content,
            is_cut_short: false,
            milestones: OnceLock::new(),
        }
    }

    /// A text that is no part of a script, such as the value of the option `name`.
    pub fn alone(name: &str, text: &str) -> Arc<Self> {
        Arc::new(Self::new(name.into(), 1, format!("{text}\n")))
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    pub fn content(&self) -> &str {
        &self.content
    }

    /// Whether offsets mean the same in both, as in a text and its longer copy.
    pub fn starts_with_same_line(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file) && self.first_line == other.first_line
    }

    pub fn append(&mut self, next: &Self) {
        self.content.push_str(&next.content);
        self.milestones.take();
    }

    /// The lines from the one that starts at `offset`.
    pub fn tail(&self, offset: usize) -> Self {
        let first_line = self.position(offset).line;
        let content = self.content[offset..].to_owned();
        Self::new(self.file.clone(), first_line, content)
    }

    pub fn position(&self, offset: usize) -> Position {
        let milestone = offset / MILESTONE_BYTES;
        let since = &self.content.as_bytes()[milestone * MILESTONE_BYTES..offset];
        self.milestones()[milestone].after(since)
    }

    /// The line that holds `offset`, without its line end.
    pub fn line_around(&self, offset: usize) -> Range<usize> {
        let (before, after) = self.content.as_bytes().split_at(offset);
        let start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        let rest_of_line = memchr::memchr2(b'\r', b'\n', after).unwrap_or(after.len());
        start..offset + rest_of_line
    }

    fn milestones(&self) -> &[Position] {
        self.milestones.get_or_init(|| {
            let mut position = Position::start_of_line(self.first_line);
            let mut milestones = vec![position];
            for stretch in self.content.as_bytes().chunks(MILESTONE_BYTES) {
                position = position.after(stretch);
                milestones.push(position);
            }
            milestones
        })
    }
}

impl fmt::Debug for SourceChunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from line {}", self.file, self.first_line)
    }
}
