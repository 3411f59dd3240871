//! Holding a value to an `expect`.

use super::{Machine, Value};
use crate::board::{Board, Operation};
use crate::language::diagnostic::wording::{counted, shortened};
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};
use crate::language::syntax::{Comparison, Condition, Expectation, Expected, Query};

/// Numbers longer than this are shortened.
const DIGITS_SHOWN: usize = 44;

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
    pub fn holds_with_new_tile(&self, actual: &Value) -> bool {
        let (Value::Board(actual), Some(expected)) = (actual, self.required_grid()) else {
            return false;
        };
        actual.new_tile(expected).is_some()
    }

    /// The grid of `board = GRID`.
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
        if (self.rows(), self.columns()) != (after.rows(), after.columns()) {
            return None;
        }
        let [cell] = self.differences(after)[..] else {
            return None;
        };
        let (old, new) = (self.get(cell)?, after.get(cell)?);
        (old.is_empty() && matches!(new.value(), 2 | 4)).then_some(Operation::Put(cell, new))
    }
}

impl Machine {
    pub(crate) fn verify(
        &self,
        expectation: &Expectation,
        span: &Span,
        actual: &Value,
    ) -> Result<(), Diagnostic> {
        let condition = &expectation.condition;
        if condition.holds(actual) {
            return Ok(());
        }
        let query = shortened(&condition.query.to_string(), 60);
        let failed = |message: &str| Diagnostic::new(Code::ExpectFailed, message);
        let failure = match (&condition.value, condition.comparison) {
            (Expected::Board(_), Comparison::NotEqual) => {
                failed("expected the board to differ from this grid, but it is the same")
            }
            (Expected::Board(expected), _) => return Err(self.other_board(expected, span)),
            (Expected::Number(expected), Comparison::Equal) => {
                number_differs(&query, &expected.to_string(), &actual.on_one_line())
            }
            (Expected::Number(expected), comparison) => {
                let expected = shortened(&expected.to_string(), DIGITS_SHOWN);
                let actual = shortened(&actual.on_one_line(), DIGITS_SHOWN);
                failed(&format!(
                    "expected {query} {} {expected}, but it is {actual}",
                    comparison.sign()
                ))
            }
            (Expected::Blank, _) => {
                let value = shortened(&actual.on_one_line(), 2 * DIGITS_SHOWN);
                let message = format!("a blank is not filled in: {query} is {value}");
                let blank = Diagnostic::new(Code::ExpectBlank, message)
                    .at(&expectation.value_span, "no value yet")
                    .with_help("`ops test --update` fills it in");
                return Err(self.with_state(blank, &condition.query));
            }
        };
        Err(self.with_state(failure.at(span, "expected here"), &condition.query))
    }

    fn with_state(&self, failure: Diagnostic, query: &Query) -> Diagnostic {
        let marked = match query {
            Query::Count(_) => {
                return failure.with_note(self.keypad().to_string().replace('\n', "; "));
            }
            Query::Cell(place) => vec![place.cell],
            _ => Vec::new(),
        };
        self.with_last_step(failure)
            .showing("the board", self.board(), &marked)
    }

    fn with_last_step(&self, failure: Diagnostic) -> Diagnostic {
        let label = match self.state.last_operation {
            Some(_) => "the last operation",
            None => "no operation since this",
        };
        failure.maybe_at(self.last_board_step(), label)
    }

    fn other_board(&self, expected: &Board, span: &Span) -> Diagnostic {
        let failure = match self.board().new_tile(expected) {
            Some(put) => lacks_new_tile(put, span),
            None => board_differs(expected, self.board()),
        };
        let mut failure = self.with_last_step(failure.at(span, "expected here"));
        if let Some(last) = &self.state.last_operation {
            failure = failure.showing(&format!("before {}", last.operation), &last.before, &[]);
        }
        failure.comparing(expected, self.board())
    }
}

fn lacks_new_tile(put: Operation, expect: &Span) -> Diagnostic {
    let line = match expect.indent() {
        Some(indent) => format!("{put}\n{indent}"),
        None => format!("{put}; "),
    };
    let fix = Fix::possible(format!("write `{put}` before it")).replace(&expect.part(0, 0), line);
    let message = format!("the board differs only by one new tile, which `{put}` would add");
    Diagnostic::new(Code::ExpectFailed, message)
        .with_note("no tile appears by itself in a script; `ops verify` checks a game's log")
        .with_fix(fix)
}

fn board_differs(expected: &Board, actual: &Board) -> Diagnostic {
    let message = if expected.size_label() == actual.size_label() {
        let cells = actual.differences(expected);
        let (row, column) = (cells[0].row(), cells[0].column());
        let [is, due] = [actual, expected].map(|board| board.cell(row, column).unwrap_or_default());
        let count = counted(cells.len(), "cell");
        format!("the board differs in {count}: row {row}, column {column} is {is}, not {due}")
    } else {
        format!(
            "expected a {} board, but it is {}",
            expected.size_label(),
            actual.size_label()
        )
    };
    Diagnostic::new(Code::ExpectFailed, message)
}

fn number_differs(query: &str, expected: &str, actual: &str) -> Diagnostic {
    let failure = |expected: &str, actual: &str| {
        let message = format!("expected {query} to be {expected}, but it is {actual}");
        Diagnostic::new(Code::ExpectFailed, message)
    };
    if expected.len().max(actual.len()) <= DIGITS_SHOWN {
        return failure(expected, actual);
    }
    let agreeing = expected
        .bytes()
        .zip(actual.bytes())
        .take_while(|(one, other)| one == other)
        .count();
    let start = agreeing.saturating_sub(DIGITS_SHOWN / 4);
    let excerpt = |digits: &str| {
        let end = digits.len().min(start + DIGITS_SHOWN / 2);
        let cut = |is_cut| if is_cut { "…" } else { "" };
        let length = counted(digits.len(), "digit");
        format!(
            "{}{}{} ({length})",
            cut(start > 0),
            &digits[start..end],
            cut(end < digits.len())
        )
    };
    let note = format!("they first differ at digit {}", agreeing + 1);
    failure(&excerpt(expected), &excerpt(actual)).with_note(note)
}
