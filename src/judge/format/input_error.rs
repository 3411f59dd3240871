//! The ways in which an input can fail to fit its format, and their wording.

use super::definition::Format;
use super::limits::Inexpressible;
use crate::judge::template::{Field, Piece};
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic, Span};

/// What is wrong with an input, and where. An empty span is the end of the input.
pub(super) struct InputError {
    pub kind: InputErrorKind,
    pub span: Span,
}

pub(super) enum InputErrorKind {
    /// Something else is where the thing with this description should be.
    Expected(String),
    NotATile,
    RowLength {
        cells: usize,
        columns: usize,
    },
    /// A field such as `{sum}` or `{count}` disagrees with the rest of the input.
    Inconsistent {
        field: Piece,
        actual: String,
    },
    Limit(Inexpressible),
    Surplus,
}

/// Gives a broken limit its place.
pub(super) fn within<T>(checked: Result<T, Inexpressible>, span: &Span) -> Result<T, InputError> {
    checked.map_err(|limit| InputError { kind: InputErrorKind::Limit(limit), span: span.clone() })
}

impl InputError {
    pub fn report(self, format: &Format) -> Diagnostic {
        let (message, label) = self.wording();
        let form = match format.batch {
            Some(_) => "an input has the number of its cases, and then each in the form",
            None => "an input has the form",
        };
        let report = Diagnostic::new(Code::BadInput, message)
            .at(&self.span, label)
            .with_note(format!("{form} `{}`", format.input));
        match self.kind {
            InputErrorKind::RowLength { .. }
            | InputErrorKind::Limit(Inexpressible::OffBoard { .. })
                if !format.input.has(Field::Rows) && !format.input.has(Field::Columns) =>
            {
                report.with_help("if the board has another size, give it with `--size`")
            }
            InputErrorKind::NotATile => {
                report.with_help("for a problem with other tiles, use `--tiles` and `--reference`")
            }
            _ => report,
        }
    }

    /// The message and the label.
    fn wording(&self) -> (String, String) {
        let is_at_end = self.span.range.is_empty();
        let found = if is_at_end { "the end of the input".to_owned() } else { self.span.quoted() };
        match &self.kind {
            InputErrorKind::Expected(what) => {
                (format!("expected {what}, but found {found}"), "here".to_owned())
            }
            InputErrorKind::NotATile => (
                format!("{found} is not a tile"),
                "a cell holds 0, or a power of two up to 2^63".to_owned(),
            ),
            &InputErrorKind::RowLength { cells, columns } => {
                let (has, due) = (counted(cells, "cell"), counted(columns, "column"));
                let label = format!("expected {}", counted(columns, "cell"));
                (format!("this row has {has}, but the board has {due}"), label)
            }
            InputErrorKind::Inconsistent { field, actual } => (
                format!("`{field}` is {found} here, but the rest of the input makes it {actual}"),
                format!("expected {actual}"),
            ),
            InputErrorKind::Limit(reason) => {
                (format!("the input breaks a limit: {reason}"), "outside the limit".to_owned())
            }
            InputErrorKind::Surplus => {
                (format!("unexpected {found}"), "the input is complete before this".to_owned())
            }
        }
    }
}
