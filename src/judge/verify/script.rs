//! `--script`: checking a log that has one board for each operation of a script, and no new tiles.

use std::iter::Peekable;
use std::sync::Arc;

use super::log_reader::{LogItem, PrintedBoard, read_log};
use super::moves::applied;
use super::outcome::{CheckOptions, GameOutcome};
use super::reading::LogKind;
use super::score_label::ScoreLabel;
use super::size::BoardSize;
use super::tally::MoveTally;
use crate::board::{Board, Operation};
use crate::judge::diagnosis::Move;
use crate::language::analysis;
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::machine::Machine;
use crate::language::source::Source;
use crate::language::syntax::{Action, Command, Item, ItemStream};

/// Checks each board of a log against its step of a script. It is an error if there is none.
pub(crate) fn check_script(
    script: SourceChunk,
    log: Source,
    options: &CheckOptions,
) -> Result<GameOutcome, Diagnostic> {
    let script = Arc::new(script);
    let script_name = script.file();
    let log_name = log.name().to_owned();
    let source = Source::from_bytes(script_name, script.content());
    if let Some(error) = analysis::errors(source, Machine::new()).find(|error| !error.is_warning())
    {
        return Err(error);
    }
    let Some(start) = steps(&script).next().and_then(|step| step.start) else {
        let message = format!("{script_name} has no swipe or `P` to check");
        return Err(Diagnostic::new(Code::NoMoves, message).in_file(script_name));
    };

    let size = BoardSize::of(&start);
    let mut comparisons = [false, true].map(|prints_start| Comparison {
        steps: steps(&script).peekable(),
        prints_start,
        board: start.clone(),
        tally: MoveTally::new(options),
    });
    let label = ScoreLabel::new(None);
    read_log(log, LogKind::Script, Some(size), &label, &mut |item| {
        for comparison in &mut comparisons {
            comparison.add(&item);
        }
    })?;

    let [without_start, with_start] = comparisons.map(Comparison::finish);
    if without_start.moves == 0 {
        let message =
            format!("{log_name} holds no board of size {size}, the size in {script_name}");
        return Err(Diagnostic::new(Code::NoMoves, message).in_file(log_name));
    }
    Ok(std::cmp::min_by_key(without_start, with_start, |outcome| {
        outcome.wrong_count + outcome.problem_count
    }))
}

struct ScriptStep {
    /// The board that it starts from, if it is the first step on that board.
    start: Option<Board>,
    operation: Operation,
    span: Span,
}

/// The operations of a script that has no error.
fn steps(script: &Arc<SourceChunk>) -> impl Iterator<Item = ScriptStep> {
    let mut statements = ItemStream::within(script, 0).flat_map(Item::into_statements);
    let mut machine = Machine::new();
    let mut start = Some(Board::puzzle());
    std::iter::from_fn(move || {
        for statement in statements.by_ref() {
            if machine.execute(&statement).is_err() {
                continue;
            }
            if let Some(Command::Init(_) | Command::Test(_)) = statement.command() {
                start = Some(machine.board().clone());
            }
            if let Action::Operation(operation) = statement.action {
                return Some(ScriptStep {
                    start: start.take(),
                    operation,
                    span: statement.span,
                });
            }
        }
        None
    })
}

/// The log, held against the script in one of two ways: with or without the start board.
struct Comparison<I: Iterator> {
    steps: Peekable<I>,
    prints_start: bool,
    /// The board that the next step starts from, which is the last that was printed.
    board: Board,
    tally: MoveTally,
}

impl<I: Iterator<Item = ScriptStep>> Comparison<I> {
    fn add(&mut self, item: &LogItem) {
        let printed = match item {
            LogItem::Board(printed) => Some(printed),
            LogItem::Unreadable(report) => {
                self.tally.outcome.add_problem(report.clone());
                None
            }
            LogItem::Score(..) => return,
        };
        if let Some(start) = self.steps.peek_mut().and_then(|step| step.start.take()) {
            self.board = start;
            if self.prints_start {
                self.expect_same_board(printed, "the board is wrong before the first operation");
                return;
            }
        }
        match (self.steps.next(), printed) {
            (Some(step), Some(printed)) => self.add_step(&step, printed),
            (Some(step), None) => self.board = applied(&self.board, step.operation),
            // A solution may print its last board once more, as its answer.
            (None, _) => {
                let problem = "the log has more boards than the script has steps";
                self.expect_same_board(printed, problem);
            }
        }
    }

    fn add_step(&mut self, step: &ScriptStep, printed: &PrintedBoard) {
        let made = Move {
            before: std::mem::replace(&mut self.board, printed.board.clone()),
            operation: Some(step.operation),
            after: printed.board.clone(),
            has_new_tile: false,
        };
        if applied(&made.before, step.operation) == made.after {
            self.tally.add_right(made, step.operation);
        } else {
            let places = [
                (&step.span, "this step"),
                (&printed.first_row, "the board after it"),
            ];
            self.tally.add_wrong(made, &places);
        }
    }

    fn expect_same_board(&mut self, printed: Option<&PrintedBoard>, problem: &str) {
        if let Some(printed) = printed
            && printed.board != self.board
        {
            let report = Diagnostic::new(Code::WrongMove, problem)
                .at(&printed.first_row, "this board")
                .comparing(&self.board, &printed.board);
            self.tally.outcome.add_problem(report);
            self.board = printed.board.clone();
        }
    }

    fn finish(mut self) -> GameOutcome {
        if let Some(step) = self.steps.next() {
            let report = Diagnostic::new(Code::WrongMove, "the log ends before the script does")
                .at(&step.span, "no board was printed for this step");
            self.tally.outcome.add_problem(report);
        }
        self.tally.finish().outcome
    }
}
