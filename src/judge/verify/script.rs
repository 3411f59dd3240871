//! `--script`: a log with one board for each operation of a script, and no new tiles.

use std::collections::VecDeque;

use super::boards::{Boards, Found, Printed};
use super::layout::Size;
use super::tally::{Keep, Outcome, Tally};
use super::turn::{Turn, applied};
use crate::board::{Board, Operation};
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::machine::Machine;
use crate::language::source::Source;
use crate::language::syntax::{Action, Command, Item, ItemStream, Statement};

/// The log, held against the script in one of the two ways: with or without the start board.
struct Comparison {
    items: ItemStream,
    statements: VecDeque<Statement>,
    machine: Machine,
    prints_start: bool,
    /// The operation whose board comes next, once it has been read.
    next: Option<(Operation, Span)>,
    /// The board that it starts from, which is the last one printed.
    board: Board,
    is_start_due: bool,
    has_spare_board: bool,
    tally: Tally,
}

/// Checks each board of a log against its step of a script. It fails if there is none.
pub(crate) fn check_script(
    script: &SourceChunk,
    log: Source,
    keep: Keep,
) -> Result<Outcome, Diagnostic> {
    let mut comparisons =
        [Comparison::new(script, false, keep)?, Comparison::new(script, true, keep)?];
    if comparisons[0].next.is_none() {
        let message = format!("{} has no swipe or `P` to check", script.file());
        return Err(Diagnostic::new(Code::NoMoves, message).in_file(script.file()));
    }
    let (name, size) = (log.name().to_owned(), Size::of(&comparisons[0].board));
    let mut boards = Boards::new(log, Some(size))?;
    while let Some(found) = boards.next()? {
        comparisons.iter_mut().try_for_each(|comparison| comparison.add(&found))?;
    }
    let [without_start, with_start] = comparisons.map(Comparison::finish);
    if without_start.moves == 0 {
        let message =
            format!("{name} holds no board of size {size}, the size in {}", script.file());
        return Err(Diagnostic::new(Code::NoMoves, message).in_file(name));
    }
    let misfits = |outcome: &Outcome| outcome.wrong_count() + outcome.problem_count;
    Ok(std::cmp::min_by_key(without_start, with_start, misfits))
}

impl Comparison {
    fn new(script: &SourceChunk, prints_start: bool, keep: Keep) -> Result<Self, Diagnostic> {
        let machine = Machine::new();
        let mut comparison = Self {
            items: ItemStream::new(Source::from_bytes(script.file(), script.content())),
            statements: VecDeque::new(),
            board: machine.board().clone(),
            machine,
            prints_start,
            next: None,
            is_start_due: prints_start,
            has_spare_board: false,
            tally: Tally::new(keep),
        };
        comparison.advance()?;
        Ok(comparison)
    }

    /// Reads on to the next operation.
    fn advance(&mut self) -> Result<(), Diagnostic> {
        self.next = None;
        while let Some(statement) = self.next_statement()? {
            self.machine.execute(&statement)?;
            if let Action::Operation(operation) = statement.action {
                self.next = Some((operation, statement.span));
                break;
            }
            if matches!(statement.command(), Some(Command::Init(_) | Command::Test(_))) {
                (self.board, self.is_start_due) = (self.machine.board().clone(), self.prints_start);
            }
        }
        Ok(())
    }

    fn next_statement(&mut self) -> Result<Option<Statement>, Diagnostic> {
        if self.statements.is_empty() {
            match self.items.next() {
                Some(Item::Operations(operations)) => {
                    self.statements.extend(operations.statements());
                }
                Some(Item::Command(statement)) => self.statements.push_back(statement),
                Some(Item::Error(error, _)) => return Err(error),
                None => {}
            }
        }
        Ok(self.statements.pop_front())
    }

    fn add(&mut self, found: &Found) -> Result<(), Diagnostic> {
        let is_start = std::mem::take(&mut self.is_start_due);
        let step = self.next.as_ref().filter(|_| !is_start);
        match (found, step) {
            (Found::Board(printed), Some((operation, span))) => {
                let before = std::mem::replace(&mut self.board, printed.board.clone());
                let (after, operation) = (printed.board.clone(), Some(*operation));
                let turn = Turn { before, after, operation, has_new_tile: false };
                self.tally
                    .add(&turn, &[(span, "this step"), (&printed.span, "the board after it")]);
            }
            // A solution may print its last board once more, as its answer.
            (Found::Board(printed), None) if printed.board == self.board => {}
            (Found::Board(printed), None) if is_start => self.add_wrong_start(printed),
            (Found::Board(printed), None) => self.add_spare_board(printed),
            (Found::Unreadable(report), step) => {
                self.tally.add_problem(report.clone());
                if let Some(&(operation, _)) = step {
                    self.board = applied(&self.board, operation);
                }
            }
        }
        if is_start { Ok(()) } else { self.advance() }
    }

    fn add_wrong_start(&mut self, Printed { board, span }: &Printed) {
        let report =
            Diagnostic::new(Code::WrongMove, "the board is wrong before the first operation");
        self.tally.add_problem(report.at(span, "the start board").comparing(&self.board, board));
        self.board = board.clone();
    }

    fn add_spare_board(&mut self, printed: &Printed) {
        if !std::mem::replace(&mut self.has_spare_board, true) {
            let report = Diagnostic::new(
                Code::WrongMove,
                "the log has more boards than the script has steps",
            );
            self.tally.add_problem(report.at(&printed.span, "the first spare board"));
        }
    }

    fn finish(mut self) -> Outcome {
        if let Some((_, span)) = &self.next {
            let report = Diagnostic::new(Code::WrongMove, "the log ends before the script does");
            self.tally.add_problem(report.at(span, "no board was printed for this step"));
        }
        self.tally.finish()
    }
}
