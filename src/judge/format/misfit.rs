//! The ways in which an input can fail to fit its format, and their wording.

use std::ops::RangeInclusive;

use super::express::operations_allowed;
use super::{Format, Inexpressible};
use crate::board::Direction;
use crate::judge::template::Field;
use crate::language::diagnostic::wording::{counted, one_of};
use crate::language::diagnostic::{Code, Diagnostic, Span};

/// What is wrong with an input, and where. An empty span is the end of the input.
pub(super) struct Misfit {
    pub kind: MisfitKind,
    pub span: Span,
}

pub(super) enum MisfitKind {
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

impl Misfit {
    pub fn report(self, format: &Format) -> Diagnostic {
        let Self { kind, span } = self;
        let found =
            if span.range.is_empty() { "the end of the input".to_owned() } else { span.quoted() };
        let expected = |what: &str| {
            (format!("expected {what}, but found {found}"), format!("expected {what}"))
        };
        let (message, label) = match &kind {
            MisfitKind::Text(text) => expected(&format!("`{text}`")),
            MisfitKind::Number(what) => expected(what),
            MisfitKind::Operation { allows_puts } => {
                let swipes = format.swipes.iter().map(|&swipe| &*format.spellings[swipe as usize]);
                expected(&one_of(swipes.chain(allows_puts.then_some("P"))))
            }
            MisfitKind::OutOfRange { what, range } => (
                format!("{what} must be from {} to {}", range.start(), range.end()),
                "out of range".to_owned(),
            ),
            MisfitKind::NotATile => (
                format!("{found} is not a tile"),
                "a cell holds 0, or a power of two up to 2^63".to_owned(),
            ),
            MisfitKind::RowLength { cells, columns } => (
                format!(
                    "this row has {}, but the board has {}",
                    counted(*cells, "cell"),
                    counted(*columns, "column")
                ),
                format!("expected {}", counted(*columns, "cell")),
            ),
            MisfitKind::Direction(direction) => (
                format!("this format never swipes {}", direction.name()),
                "not among `--swipes`".to_owned(),
            ),
            MisfitKind::TooMany { allowed } => (
                format!("the input must have {}", operations_allowed(allowed)),
                "one too many".to_owned(),
            ),
            MisfitKind::OffBoard { size } => (
                format!("this `P` is off the {size} board"),
                "rows and columns count from 1".to_owned(),
            ),
            MisfitKind::TileOverflow => (
                "this swipe would make a tile larger than 2^63".to_owned(),
                "cannot be done".to_owned(),
            ),
            MisfitKind::Inconsistent { field, actual } => (
                format!("`{field}` is {found} here, but the rest of the input makes it {actual}"),
                format!("expected {actual}"),
            ),
            MisfitKind::Inexpressible(reason) => {
                (format!("the format cannot express this input: {reason}"), "here".to_owned())
            }
            MisfitKind::Surplus => {
                (format!("unexpected {found}"), "the input is complete before this".to_owned())
            }
        };
        let report = Diagnostic::new(Code::BadInput, message)
            .at(&span, label)
            .with_note(format!("an input has the form `{}`", format.input));
        match kind {
            MisfitKind::RowLength { .. } | MisfitKind::OffBoard { .. }
                if !format.input.has(Field::Rows) && !format.input.has(Field::Columns) =>
            {
                report.with_help("if the board has another size, give it with `--size`")
            }
            MisfitKind::TooMany { .. } if !format.input.has(Field::Count) => {
                report.with_help("if inputs have another length, give it with `--length`")
            }
            _ => report,
        }
    }
}
