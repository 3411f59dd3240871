//! Whether a value meets an `expect`, and the report if it does not.

use super::state::State;
use super::value::Value;
use crate::board::{Board, Operation, Tile};
use crate::language::diagnostic::wording::{counted, shortened};
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};
use crate::language::syntax::{Comparison, Condition, Expectation, Expected, Query};

/// Numbers longer than this are shortened.
const DIGITS_SHOWN: usize = 44;
/// Of two long numbers that differ, a message shows so many digits, half of them before the difference.
const EXCERPT_DIGITS: usize = 22;
/// The most characters that a message shows of a query, and of the value for a blank.
const QUERY_SHOWN: usize = 60;
const BLANK_VALUE_SHOWN: usize = 88;

impl Condition {
    /// Whether it is true when its query has this value.
    pub fn holds(&self, actual: &Value) -> bool {
        match (actual, &self.value) {
            (Value::Number(actual), Expected::Number(expected)) => {
                self.comparison.holds(actual.cmp(expected))
            }
            (Value::Board(actual), Expected::Board(expected)) => {
                (actual == expected) == (self.comparison == Comparison::Equal)
            }
            _ => false,
        }
    }

    /// Whether it is `board = GRID`, and would be true if the real game added its new tile.
    #[cfg(feature = "cli")]
    pub fn holds_with_new_tile(&self, actual: &Value) -> bool {
        match (actual, self.required_grid()) {
            (Value::Board(actual), Some(expected)) => actual.new_tile(expected).is_some(),
            _ => false,
        }
    }

    /// The grid of `board = GRID`.
    #[cfg(feature = "cli")]
    pub(crate) fn required_grid(&self) -> Option<&Board> {
        match (self.comparison, &self.value) {
            (Comparison::Equal, Expected::Board(grid)) => Some(grid),
            _ => None,
        }
    }
}

impl Board {
    /// The `P` that makes `after` of this board, if it is a 2 or a 4 on an empty cell.
    pub(crate) fn new_tile(&self, after: &Self) -> Option<Operation> {
        if !have_same_size(self, after) {
            return None;
        }
        let [cell] = self.differences(after)[..] else {
            return None;
        };
        let tile = after.get(cell)?;
        if self.get(cell)?.is_empty() && matches!(tile.value(), 2 | 4) {
            Some(Operation::Put(cell, tile))
        } else {
            None
        }
    }
}

fn have_same_size(one: &Board, other: &Board) -> bool {
    one.rows() == other.rows() && one.columns() == other.columns()
}

/// The report for the `expect` at `span`, which does not hold for the actual value.
pub(super) fn failure(
    state: &State,
    expectation: &Expectation,
    span: &Span,
    actual: &Value,
) -> Diagnostic {
    let condition = &expectation.condition;
    let query = shortened(&condition.query.to_string(), QUERY_SHOWN);
    let actual = actual.on_one_line();
    let failure = match (&condition.value, condition.comparison) {
        (Expected::Board(_), Comparison::NotEqual) => {
            failed("expected the board to differ from this grid, but it is the same")
        }
        (Expected::Board(expected), _) => return board_failure(state, expected, span),
        (Expected::Number(expected), Comparison::Equal) => {
            number_differs(&query, &expected.to_string(), &actual)
        }
        (Expected::Number(expected), comparison) => {
            let sign = comparison.sign();
            let expected = shortened(&expected.to_string(), DIGITS_SHOWN);
            let actual = shortened(&actual, DIGITS_SHOWN);
            failed(format!(
                "expected {query} {sign} {expected}, but it is {actual}"
            ))
        }
        (Expected::Blank, _) => {
            let actual = shortened(&actual, BLANK_VALUE_SHOWN);
            let message = format!("a blank is not filled in: {query} is {actual}");
            let blank = Diagnostic::new(Code::ExpectBlank, message)
                .at(&expectation.value_span, "no value yet")
                .with_help("`ops test --update` fills it in");
            return with_subject(blank, state, &condition.query);
        }
    };
    with_subject(failure.at(span, "expected here"), state, &condition.query)
}

fn failed(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::ExpectFailed, message)
}

/// Adds what the query is about: the keypad, or the board and its last step.
fn with_subject(failure: Diagnostic, state: &State, query: &Query) -> Diagnostic {
    let marked = match query {
        Query::Count(_) => return failure.with_note(state.keypad.to_string().replace('\n', "; ")),
        Query::Cell(place) => vec![place.cell],
        _ => Vec::new(),
    };
    with_last_step(failure, state).showing("the board", state.board(), &marked)
}

fn with_last_step(failure: Diagnostic, state: &State) -> Diagnostic {
    let label = match state.last_operation {
        Some(_) => "the last operation",
        None => "no operation since this",
    };
    failure.maybe_at(state.last_board_step(), label)
}

/// The report for `expect board = GRID`.
fn board_failure(state: &State, expected: &Board, span: &Span) -> Diagnostic {
    let failure = match state.board().new_tile(expected) {
        Some(put) => lacks_new_tile(put, span),
        None => board_differs(expected, state.board()),
    };
    let mut failure = with_last_step(failure.at(span, "expected here"), state);
    if let Some(last) = &state.last_operation {
        failure = failure.showing(&format!("before {}", last.operation), &last.before, &[]);
    }
    failure.comparing(expected, state.board())
}

fn lacks_new_tile(put: Operation, expect: &Span) -> Diagnostic {
    let inserted = match expect.indent() {
        Some(indent) => format!("{put}\n{indent}"),
        None => format!("{put}; "),
    };
    let fix = Fix::possible(format!("write `{put}` before it")).replace(&expect.start(), inserted);
    failed(format!(
        "the board differs only by one new tile, which `{put}` would add"
    ))
    .with_note("no tile appears by itself in a script; `ops verify` checks a game's log")
    .with_fix(fix)
}

fn board_differs(expected: &Board, actual: &Board) -> Diagnostic {
    if !have_same_size(expected, actual) {
        return failed(format!(
            "expected a {} board, but it is {}",
            expected.size_label(),
            actual.size_label()
        ));
    }
    let cells = actual.differences(expected);
    let first = cells[0];
    failed(format!(
        "the board differs in {}: row {}, column {} is {}, not {}",
        counted(cells.len(), "cell"),
        first.row(),
        first.column(),
        actual.get(first).map_or(0, Tile::value),
        expected.get(first).map_or(0, Tile::value),
    ))
}

/// Long numbers are shown from a little before the first digit in which they differ.
fn number_differs(query: &str, expected: &str, actual: &str) -> Diagnostic {
    if expected.len().max(actual.len()) <= DIGITS_SHOWN {
        return failed(format!(
            "expected {query} to be {expected}, but it is {actual}"
        ));
    }
    let agreeing = expected
        .bytes()
        .zip(actual.bytes())
        .take_while(|(one, other)| one == other)
        .count();
    let start = agreeing.saturating_sub(EXCERPT_DIGITS / 2);
    let expected = digits_from(expected, start);
    let actual = digits_from(actual, start);
    failed(format!(
        "expected {query} to be {expected}, but it is {actual}"
    ))
    .with_note(format!("they first differ at digit {}", agreeing + 1))
}

/// A part of a long number, with the length of the whole: `…4151408750… (60 digits)`.
fn digits_from(digits: &str, start: usize) -> String {
    let end = digits.len().min(start + EXCERPT_DIGITS);
    let before = if start > 0 { "…" } else { "" };
    let after = if end < digits.len() { "…" } else { "" };
    let length = counted(digits.len(), "digit");
    format!("{before}{}{after} ({length})", &digits[start..end])
}
