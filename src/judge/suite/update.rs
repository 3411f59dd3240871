//! Filling in expectations and answers, with every other byte left as it is.

use std::ops::Range;

use super::cases::heading;
use super::{Answer, Options, tokens};
use crate::board::Board;
use crate::language::diagnostic::{Diagnostic, Position, Span};
use crate::language::machine::{Effect, Machine, Value};
use crate::language::run::Checker;
use crate::language::source::{Edit, Source, splice};
use crate::language::syntax::{Expectation, Expected, Item, Parser, Statement};

pub(crate) struct Update {
    pub bytes: Vec<u8>,
    pub changes: Vec<Change>,
}

pub(crate) struct Change {
    pub line: usize,
    pub subject: String,
    pub old: String,
    pub new: String,
}

/// The script with its blanks filled in, and with `force` its failing values too.
///
/// # Errors
///
/// The first error in the script, or in what it would become.
pub(crate) fn script(
    file: &str,
    bytes: &[u8],
    options: Options,
    force: bool,
) -> Result<Update, Diagnostic> {
    let items = |bytes: &[u8]| Parser::new(Source::from_bytes(file, bytes));
    let check = |bytes: &[u8]| {
        let mut checker = Checker::new(Machine::new());
        items(bytes).find_map(|item| checker.errors(&item).into_iter().next()).map_or(Ok(()), Err)
    };
    check(bytes)?;

    // The set-up belongs to every case.
    let picks_a_case = || {
        items(bytes)
            .any(|item| heading(&item).is_some_and(|(name, _)| options.picks(file, Some(&name))))
    };
    let (mut machine, mut is_picked) =
        (Machine::new(), options.picks(file, None) || picks_a_case());
    let (mut edits, mut changes) = (Vec::new(), Vec::new());
    for item in items(bytes) {
        if let Some((name, _)) = heading(&item) {
            is_picked = options.picks(file, Some(&name));
        }
        match &item {
            Item::Operations(operations) => machine.execute_all(operations)?,
            Item::Error(error, _) => return Err(error.clone()),
            Item::Command(statement) => {
                let Effect::Expect(question, expectation) = machine.execute(statement)? else {
                    continue;
                };
                if !is_picked || !(force || matches!(expectation.value, Expected::Blank)) {
                    continue;
                }
                let actual =
                    machine.answer(&question, &mut |fraction| options.progress(fraction))?;
                if machine.verify(expectation, &statement.span, &actual).is_err() {
                    edits.extend(rewrite(statement, expectation, &actual));
                    let (subject, old) =
                        (expectation.query.to_string(), expectation.value.to_string());
                    changes.push(Change {
                        line: statement.line(),
                        subject,
                        old,
                        new: actual.on_one_line(),
                    });
                }
            }
        }
    }
    let bytes = splice(bytes, &edits);
    // Long counts could push a line past its limit.
    if !edits.is_empty() {
        check(&bytes)?;
    }
    Ok(Update { bytes, changes })
}

/// The answer file holding `output`, unless it agrees already.
pub(crate) fn answer(bytes: &[u8], old: &Answer, output: &str) -> Option<Update> {
    if tokens::agree(old.text(), output) {
        return None;
    }
    let everything = Position::START..Position { line: usize::MAX, column: 1 };
    let bytes = splice(bytes, &[Edit { range: everything, replacement: output.to_owned() }]);
    let on_one_line = |text: &str| text.trim().lines().collect::<Vec<_>>().join(" / ");
    let old = if old.is_blank() { "?".to_owned() } else { on_one_line(old.text()) };
    let change = Change { line: 1, subject: "answer".to_owned(), old, new: on_one_line(output) };
    Some(Update { bytes, changes: vec![change] })
}

fn rewrite(statement: &Statement, expectation: &Expectation, actual: &Value) -> Vec<Edit> {
    let span = &expectation.value_span;
    let indent = statement.span.indent().unwrap_or_default();
    let whole = |replacement| vec![edit(span, span.range.clone(), replacement)];
    match (actual, &expectation.value) {
        (Value::Board(board), Expected::Blank) => whole(board.aligned_grid(indent)),
        (Value::Board(board), _) if span.as_str().contains('\n') => {
            rewrite_grid(span, board, indent)
        }
        _ => whole(actual.on_one_line()),
    }
}

/// Replaces a grid of several lines row by row, so that the comments in it stay where they are.
fn rewrite_grid(span: &Span, board: &Board, indent: &str) -> Vec<Edit> {
    if board.rows() == 1 && !span.as_str().contains('#') {
        return vec![edit(span, span.range.clone(), board.one_line_grid())];
    }
    let mut rows = board.aligned_rows(indent).into_iter();
    let (mut edits, mut start) = (Vec::new(), span.range.start);
    for line in span.as_str().split_inclusive('\n') {
        let end = start + line.len();
        let code = start..start + line.split('#').next().unwrap_or(line).trim_end().len();
        if start == span.range.start {
            edits.push(edit(span, code, "[".to_owned()));
        } else if end == span.range.end {
            let rest: String = rows.by_ref().map(|row| row + "\n").collect();
            edits.push(edit(span, code, format!("{rest}{indent}]")));
        } else if !code.is_empty() {
            edits.push(match rows.next() {
                Some(row) => edit(span, code, row),
                None if line.contains('#') => edit(span, code, indent.to_owned()),
                None => edit(span, start..end, String::new()),
            });
        }
        start = end;
    }
    edits
}

fn edit(span: &Span, range: Range<usize>, replacement: String) -> Edit {
    Edit { range: span.chunk.position(range.start)..span.chunk.position(range.end), replacement }
}
