//! `--script`: a log with one board for each operation of a script, and no new tiles.

use std::iter::Peekable;
use std::sync::Arc;

use super::boards::{Found, read_log};
use super::size::Size;
use super::tally::{Keep, Outcome, Tally};
use super::turn::{Turn, applied};
use crate::board::{Board, Operation};
use crate::language::analysis;
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::machine::Machine;
use crate::language::source::Source;
use crate::language::syntax::{Action, Command, Item, ItemStream, Statement};

struct Step {
    /// The board that it starts from, if it is the first step on that board.
    start: Option<Board>,
    operation: Operation,
    span: Span,
}

/// The log, held against the script in one of the two ways: with or without the start board.
struct Comparison<I: Iterator> {
    steps: Peekable<I>,
    prints_start: bool,
    /// The last board that was printed.
    board: Board,
    tally: Tally,
}

/// Checks each board of a log against its step of a script. It fails if there is none.
pub(crate) fn check_script(
    script: SourceChunk,
    log: Source,
    keep: Keep,
) -> Result<Outcome, Diagnostic> {
    let (script, name) = (&Arc::new(script), log.name().to_owned());
    let mut errors = analysis::errors(
        Source::from_bytes(script.file(), script.content()),
        Machine::new(),
    );
    errors
        .find(|error| !error.is_warning())
        .map_or(Ok(()), Err)?;
    let Some(Step {
        start: Some(board), ..
    }) = steps(script).next()
    else {
        let message = format!("{} has no swipe or `P` to check", script.file());
        return Err(Diagnostic::new(Code::NoMoves, message).in_file(script.file()));
    };
    let mut comparisons = [false, true].map(|prints_start| {
        let (steps, tally) = (steps(script).peekable(), Tally::new(keep));
        Comparison {
            steps,
            prints_start,
            board: board.clone(),
            tally,
        }
    });
    let size = Size::of(&board);
    read_log(log, Some(size), |found| {
        comparisons.iter_mut().for_each(|it| it.add(&found))
    })?;
    let [without_start, with_start] = comparisons.map(Comparison::finish);
    if without_start.moves == 0 {
        let message = format!(
            "{name} holds no board of size {size}, the size in {}",
            script.file()
        );
        return Err(Diagnostic::new(Code::NoMoves, message).in_file(name));
    }
    Ok(std::cmp::min_by_key(without_start, with_start, |it| {
        it.wrong_count + it.problem_count
    }))
}

/// The operations of a script that has no error.
fn steps(script: &Arc<SourceChunk>) -> impl Iterator<Item = Step> {
    let statements = ItemStream::within(script, 0).flat_map(Item::into_statements);
    let (mut machine, mut start) = (Machine::new(), Some(Board::puzzle()));
    statements.filter_map(move |statement: Statement| {
        machine.execute(&statement).ok()?;
        if matches!(
            statement.command(),
            Some(Command::Init(_) | Command::Test(_))
        ) {
            start = Some(machine.board().clone());
        }
        let Action::Operation(operation) = statement.action else {
            return None;
        };
        Some(Step {
            start: start.take(),
            operation,
            span: statement.span,
        })
    })
}

impl<I: Iterator<Item = Step>> Comparison<I> {
    fn add(&mut self, found: &Found) {
        if let Some(start) = self.steps.peek_mut().and_then(|step| step.start.take()) {
            self.board = start;
            if self.prints_start {
                return self
                    .add_without_step(found, "the board is wrong before the first operation");
            }
        }
        let Some(Step {
            operation, span, ..
        }) = self.steps.next()
        else {
            // A solution may print its last board once more, as its answer.
            return self
                .add_without_step(found, "the log has more boards than the script has steps");
        };
        match found {
            Ok(printed) => {
                let (before, after, operation) = (&self.board, &printed.board, Some(operation));
                let places = [(&span, "this step"), (&printed.span, "the board after it")];
                self.tally.add(
                    Turn {
                        before,
                        after,
                        operation,
                        has_new_tile: false,
                    },
                    &places,
                );
                self.board = after.clone();
            }
            Err(report) => {
                self.tally.add_problem(report.clone());
                self.board = applied(&self.board, operation);
            }
        }
    }

    /// Takes a board that should be the one before it again.
    fn add_without_step(&mut self, found: &Found, problem: &str) {
        match found {
            Ok(printed) if printed.board == self.board => {}
            Ok(printed) => {
                let report =
                    Diagnostic::new(Code::WrongMove, problem).at(&printed.span, "this board");
                self.tally
                    .add_problem(report.comparing(&self.board, &printed.board));
                self.board = printed.board.clone();
            }
            Err(report) => self.tally.add_problem(report.clone()),
        }
    }

    fn finish(mut self) -> Outcome {
        if let Some(step) = self.steps.next() {
            let report = Diagnostic::new(Code::WrongMove, "the log ends before the script does");
            self.tally
                .add_problem(report.at(&step.span, "no board was printed for this step"));
        }
        self.tally.finish()
    }
}
