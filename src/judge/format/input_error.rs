//! The ways in which an input can fail to fit its format, and their wording.

use std::ops::RangeInclusive;

use super::express::operations_allowed;
use super::{Format, Inexpressible};
use crate::board::Direction;
use crate::judge::template::Field;
use crate::language::diagnostic::wording::{counted, one_of};
use crate::language::diagnostic::{Code, Diagnostic, Span};

/// What is wrong with an input, and where. An empty span is the end of the input.
pub(super) struct InputError {
    pub kind: InputErrorKind,
    pub span: Span,
}

pub(super) enum InputErrorKind {
    /// Something else is where the template has this text.
    Text(String),
    /// Something else is where the number with this description should be.
    Number(String),
    OutOfRange {
        what: String,
        range: RangeInclusive<u64>,
    },
    NotATile,
    RowLength {
        cells: usize,
        columns: usize,
    },
    Operation {
        allows_puts: bool,
    },
    Direction(Direction),
    TooMany {
        allowed: RangeInclusive<u64>,
    },
    OffBoard {
        size: String,
    },
    TileOverflow,
    /// A field such as `{sum}` or `{count}` disagrees with the rest of the input.
    Inconsistent {
        field: Field,
        actual: String,
    },
    Inexpressible(Inexpressible),
    Surplus,
}

impl InputError {
    pub fn report(self, format: &Format) -> Diagnostic {
        let Self { kind, span } = self;
        let found =
            if span.range.is_empty() { "the end of the input".to_owned() } else { span.quoted() };
        let expected = |what: &str| {
            (format!("expected {what}, but found {found}"), format!("expected {what}"))
        };
        let (message, label) = match &kind {
            InputErrorKind::Text(text) => expected(&format!("`{text}`")),
            InputErrorKind::Number(what) => expected(what),
            InputErrorKind::Operation { allows_puts } => {
                let swipes = format.swipes.iter().map(|&swipe| &*format.spellings[swipe as usize]);
                expected(&one_of(swipes.chain(allows_puts.then_some("P"))))
            }
            InputErrorKind::OutOfRange { what, range } => (
                format!("{what} must be from {} to {}", range.start(), range.end()),
                "out of range".to_owned(),
            ),
            InputErrorKind::NotATile => (
                format!("{found} is not a tile"),
                "a cell holds 0, or a power of two up to 2^63".to_owned(),
            ),
            InputErrorKind::RowLength { cells, columns } => (
                format!(
                    "this row has {}, but the board has {}",
                    counted(*cells, "cell"),
                    counted(*columns, "column")
                ),
                format!("expected {}", counted(*columns, "cell")),
            ),
            InputErrorKind::Direction(direction) => (
                format!("this format never swipes {}", direction.name()),
                "not among `--swipes`".to_owned(),
            ),
            InputErrorKind::TooMany { allowed } => (
                format!("the input must have {}", operations_allowed(allowed)),
                "one too many".to_owned(),
            ),
            InputErrorKind::OffBoard { size } => (
                format!("this `P` is off the {size} board"),
                "rows and columns count from 1".to_owned(),
            ),
            InputErrorKind::TileOverflow => (
                "this swipe would make a tile larger than 2^63".to_owned(),
                "cannot be done".to_owned(),
            ),
            InputErrorKind::Inconsistent { field, actual } => (
                format!("`{field}` is {found} here, but the rest of the input makes it {actual}"),
                format!("expected {actual}"),
            ),
            InputErrorKind::Inexpressible(reason) => {
                (format!("the format cannot express this input: {reason}"), "here".to_owned())
            }
            InputErrorKind::Surplus => {
                (format!("unexpected {found}"), "the input is complete before this".to_owned())
            }
        };
        let report = Diagnostic::new(Code::BadInput, message)
            .at(&span, label)
            .with_note(format!("an input has the form `{}`", format.input));
        match kind {
            InputErrorKind::RowLength { .. } | InputErrorKind::OffBoard { .. }
                if !format.input.has(Field::Rows) && !format.input.has(Field::Columns) =>
            {
                report.with_help("if the board has another size, give it with `--size`")
            }
            InputErrorKind::TooMany { .. } if !format.input.has(Field::Count) => {
                report.with_help("if inputs have another length, give it with `--length`")
            }
            _ => report,
        }
    }
}
