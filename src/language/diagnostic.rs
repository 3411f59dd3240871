//! An error as data: a code, a message, labelled places in a script, and help.

mod character;
mod chunk;
mod code;
mod diff;
mod excerpt;
mod fix;
mod miette;
mod snippet;
mod span;
pub(crate) mod wording;

use std::sync::OnceLock;
use std::{fmt, io};

pub(crate) use character::{ascii_look_alike, is_invisible, visible};
pub(crate) use chunk::{Position, SourceChunk};
pub(crate) use code::Code;
#[cfg(feature = "cli")]
pub(crate) use diff::DiffLine;
pub(crate) use diff::{DiffKind, diff};
#[cfg(feature = "cli")]
pub(crate) use excerpt::Excerpt;
pub(crate) use fix::{Fix, Replacement};
pub(crate) use snippet::Snippet;
pub(crate) use span::{Label, Span};

use crate::board::{Board, Cell};

/// What is wrong with a script, and where.
///
/// It displays as one line: `file:line:column: error[code]: message`. It is also a
/// [`miette::Diagnostic`](::miette::Diagnostic), so `miette::Report` draws it with the script's
/// lines, its labels and its help.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

/// The parts of a report. They are boxed, so that a `Result` with a diagnostic stays small.
#[derive(Clone, Debug)]
pub(crate) struct Details {
    pub code: Code,
    pub message: String,
    /// The first label is where the error is; the others explain it.
    pub labels: Vec<Label>,
    /// The file at fault, when no place in it is.
    pub file: Option<String>,
    /// Captions with the text under each.
    #[cfg(feature = "cli")]
    pub listings: Vec<(String, String)>,
    pub panels: Vec<BoardPanel>,
    pub notes: Vec<String>,
    pub help: Option<String>,
    pub fixes: Vec<Fix>,
    /// The empty span before the statement, if that did not parse. Its fixes are tried from there.
    pub statement_start: Option<Span>,
    io_kind: Option<io::ErrorKind>,
    /// The lines to show, made when miette first asks for them.
    snippet: OnceLock<Snippet>,
}

/// A board shown with a report.
#[derive(Clone, Debug)]
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only `report` draws it")
)]
pub(crate) struct BoardPanel {
    pub caption: String,
    pub board: Board,
    pub marked: Vec<Cell>,
}

impl Diagnostic {
    /// The stable name of this kind of error, such as `ops::off_board`.
    #[must_use]
    pub fn code(&self) -> &'static str {
        self.0.code.name()
    }

    /// What is wrong, in one line.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The likely fix.
    #[must_use]
    pub fn help(&self) -> Option<&str> {
        match &self.0.help {
            Some(help) => Some(help),
            None => self.0.fixes.first().map(|fix| fix.title.as_str()),
        }
    }

    /// The line of the error, counted from 1.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.span().map(|span| span.position().line)
    }

    /// The column of the error, in characters counted from 1.
    #[must_use]
    pub fn column(&self) -> Option<usize> {
        self.span().map(|span| span.position().column)
    }

    /// Whether it is only a warning, which does not keep the script from running.
    #[must_use]
    pub fn is_warning(&self) -> bool {
        self.0.code.is_warning()
    }

    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            code,
            message: message.into(),
            labels: Vec::new(),
            file: None,
            #[cfg(feature = "cli")]
            listings: Vec::new(),
            panels: Vec::new(),
            notes: Vec::new(),
            help: None,
            fixes: Vec::new(),
            statement_start: None,
            io_kind: None,
            snippet: OnceLock::new(),
        }))
    }

    /// A failure to `verb` (read, write) a file or a stream.
    pub(crate) fn io(verb: &str, file: impl fmt::Display, error: &io::Error) -> Self {
        let cause = wording::cause(error);
        let mut diagnostic = Self::new(Code::Io, format!("cannot {verb} {file}: {cause}"));
        diagnostic.0.io_kind = Some(error.kind());
        diagnostic.in_file(file)
    }

    /// Adds a label. The first one says where the error is.
    pub(crate) fn at(mut self, span: &Span, text: impl Into<String>) -> Self {
        self.0.labels.push(Label {
            span: span.clone(),
            text: text.into(),
        });
        self
    }

    pub(crate) fn maybe_at(self, span: Option<&Span>, text: &str) -> Self {
        match span {
            Some(span) => self.at(span, text),
            None => self,
        }
    }

    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file = Some(file.to_string());
        self
    }

    pub(crate) fn in_statement_at(mut self, start: &Span) -> Self {
        self.0.statement_start = Some(start.clone());
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Gives the help only if there is no more particular one yet.
    #[cfg(feature = "cli")]
    pub(crate) fn with_default_help(mut self, help: impl Into<String>) -> Self {
        self.0.help.get_or_insert(help.into());
        self
    }

    pub(crate) fn with_fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.0.fixes.extend(fixes);
        self
    }

    pub(crate) fn without_fixes(mut self) -> Self {
        self.0.fixes.clear();
        self
    }

    pub(crate) fn with_fix(mut self, fix: Fix) -> Self {
        self.0.fixes.push(fix);
        self
    }

    pub(crate) fn fixes(&self) -> &[Fix] {
        &self.0.fixes
    }

    /// The correction that is clearly meant, if there is one.
    pub(crate) fn certain_fix(&self) -> Option<&Fix> {
        self.0.fixes.iter().find(|fix| fix.is_certain)
    }

    pub(crate) fn with_note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Shows a board below the lines of the script, with some of its cells marked.
    pub(crate) fn showing(mut self, caption: &str, board: &Board, marked: &[Cell]) -> Self {
        self.0.panels.push(BoardPanel {
            caption: caption.to_owned(),
            board: board.clone(),
            marked: marked.to_vec(),
        });
        self
    }

    /// Shows two boards with the cells in which they differ marked.
    pub(crate) fn comparing(self, expected: &Board, actual: &Board) -> Self {
        self.showing("expected", expected, &expected.differences(actual))
            .showing("actual", actual, &actual.differences(expected))
    }

    /// Shows a text, or the two ends of a long one.
    #[cfg(feature = "cli")]
    pub(crate) fn listing(mut self, caption: &str, text: &str) -> Self {
        self.0
            .listings
            .push((caption.to_owned(), wording::abridged(text)));
        self
    }

    /// Its lines of the script, clipped to about `width` characters.
    pub(crate) fn snippet(&self, width: usize) -> Snippet {
        if self.is(Code::NotText) {
            // A binary file has no lines worth showing.
            return Snippet::default();
        }
        Snippet::new(&self.0.labels, width)
    }

    pub(crate) fn details(&self) -> &Details {
        &self.0
    }

    pub(crate) fn is(&self, code: Code) -> bool {
        self.0.code == code
    }

    #[cfg(feature = "cli")]
    pub(crate) fn is_io(&self, kind: io::ErrorKind) -> bool {
        self.0.io_kind == Some(kind)
    }

    pub(crate) fn span(&self) -> Option<&Span> {
        self.0.labels.first().map(|label| &label.span)
    }

    pub(crate) fn file(&self) -> Option<&str> {
        self.span().map(Span::file).or(self.0.file.as_deref())
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", visible(self.file().unwrap_or("ops")))?;
        if let Some(Position { line, column }) = self.span().map(Span::position) {
            write!(f, ":{line}:{column}")?;
        }
        let severity = if self.is_warning() {
            "warning"
        } else {
            "error"
        };
        let message = visible(self.message());
        write!(f, ": {severity}[{}]: {message}", self.code())
    }
}

impl std::error::Error for Diagnostic {}
