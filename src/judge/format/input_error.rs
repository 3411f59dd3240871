//! The ways in which an input can fail to fit its format, and their wording.

use std::ops::RangeInclusive;

use super::definition::Format;
use super::limits::{Inexpressible, amount};
use crate::board::MAX_SIDE;
use crate::judge::template::Field;
use crate::language::diagnostic::wording::{counted, one_of};
use crate::language::diagnostic::{Code, Diagnostic, Span};

/// What is wrong with an input, and where. An empty span is the end of the input.
pub(super) struct InputError {
    pub kind: InputErrorKind,
    pub span: Span,
}

pub(super) enum InputErrorKind {
    /// Something else is where one of these words should be.
    OneOf(Vec<String>),
    /// Something else is where the number with this description should be.
    Number(String),
    /// No board has the side with this description.
    Side(String),
    NotATile,
    /// The cell with this description holds no word of `--tiles`.
    NotAWord(String),
    RowLength {
        cells: usize,
        columns: usize,
    },
    Operation,
    Join,
    TooFew(u64, RangeInclusive<u64>),
    TooMany(RangeInclusive<u64>),
    OffBoard {
        size: String,
    },
    TileOverflow,
    /// A field such as `{sum}` or `{count}` disagrees with the rest of the input.
    Inconsistent {
        field: Field,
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
    /// Checks that a field is written as the rest of the input makes it.
    pub fn unless_equal(field: Field, span: &Span, actual: impl ToString) -> Result<(), Self> {
        let actual = actual.to_string();
        if span.as_str().trim_start_matches('0') == actual.trim_start_matches('0') {
            return Ok(());
        }
        Err(Self { kind: InputErrorKind::Inconsistent { field, actual }, span: span.clone() })
    }

    pub fn report(self, format: &Format) -> Diagnostic {
        let (message, label) = self.wording(format);
        let form = match format.batch {
            Some(_) => "an input has the number of its cases, and then each in the form",
            None => "an input has the form",
        };
        let report = Diagnostic::new(Code::BadInput, message)
            .at(&self.span, label)
            .with_note(format!("{form} `{}`", format.input));
        match self.kind {
            InputErrorKind::RowLength { .. } | InputErrorKind::OffBoard { .. }
                if !format.input.has(Field::Rows) && !format.input.has(Field::Columns) =>
            {
                report.with_help("if the board has another size, give it with `--size`")
            }
            InputErrorKind::TooFew(..) | InputErrorKind::TooMany(_)
                if !format.input.has(Field::Count) =>
            {
                report.with_help("if inputs have another length, give it with `--length`")
            }
            InputErrorKind::NotATile => {
                report.with_help("for a problem with other tiles, use `--tiles` and `--reference`")
            }
            _ => report,
        }
    }

    /// The message and the label.
    fn wording(&self, format: &Format) -> (String, String) {
        let is_at_end = self.span.range.is_empty();
        let found = if is_at_end { "the end of the input".to_owned() } else { self.span.quoted() };
        let expected = |what: &str| {
            (format!("expected {what}, but found {found}"), format!("expected {what}"))
        };
        let must_have = |allowed: &RangeInclusive<u64>| {
            let plural = if *allowed == (1..=1) { "" } else { "s" };
            format!("the case must have {} operation{plural}", amount(allowed))
        };
        match &self.kind {
            InputErrorKind::OneOf(words) => expected(&one_of(words)),
            InputErrorKind::Number(what) => expected(what),
            InputErrorKind::Operation => {
                let swipes = format.swipes.iter().map(|&swipe| &*format.spellings[swipe as usize]);
                expected(&one_of(swipes.chain(format.allows_puts().then_some("P"))))
            }
            InputErrorKind::Join => (
                match format.join.trim() {
                    "" => "the format has nothing between its operations".to_owned(),
                    join => format!("the format has `{join}` between its operations"),
                },
                "see `--join`".to_owned(),
            ),
            InputErrorKind::Side(what) => {
                (format!("{what} must be from 1 to {MAX_SIDE}"), "out of range".to_owned())
            }
            InputErrorKind::NotATile => (
                format!("{found} is not a tile"),
                "a cell holds 0, or a power of two up to 2^63".to_owned(),
            ),
            InputErrorKind::NotAWord(what) => {
                let words = format.tiles.iter().flatten().map(String::as_str);
                let label = format!("a cell holds {}", one_of(["0"].into_iter().chain(words)));
                (format!("expected a word of `--tiles` as {what}, but found {found}"), label)
            }
            InputErrorKind::RowLength { cells, columns } => (
                format!(
                    "this row has {}, but the board has {}",
                    counted(*cells, "cell"),
                    counted(*columns, "column")
                ),
                format!("expected {}", counted(*columns, "cell")),
            ),
            InputErrorKind::TooFew(read, allowed) => {
                (must_have(allowed), format!("it ends after {read}"))
            }
            InputErrorKind::TooMany(allowed) => (must_have(allowed), "one too many".to_owned()),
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
            InputErrorKind::Limit(reason) => {
                (format!("the input breaks a limit: {reason}"), "outside the limit".to_owned())
            }
            InputErrorKind::Surplus => {
                (format!("unexpected {found}"), "the input is complete before this".to_owned())
            }
        }
    }
}
