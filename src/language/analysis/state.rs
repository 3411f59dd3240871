//! The state at each place of a script that may have errors.

use std::sync::Arc;

use super::{Highlight, highlights};
use crate::language::diagnostic::wording::closest;
use crate::language::diagnostic::{Diagnostic, Position, Span};
use crate::language::machine::{Effect, Machine};
use crate::language::source::Source;
use crate::language::syntax::{Command, Halves, Item, Operations, Part, Statement, keywords};

/// One step, with the state on each side of it.
pub(crate) struct Step {
    pub statement: Statement,
    /// Before and after it. If an error left the state unknown, the line of that error.
    pub states: Result<[Machine; 2], usize>,
}

/// The step that is written at `position`, which may be one letter of a word such as `LLUR`.
/// Nothing is counted or searched.
pub(crate) fn step_at(source: Source, position: Position) -> Option<Step> {
    let is_behind = |span: &Span| span.chunk.position(span.range.end) <= position;
    let mut replay = Replay::default();
    for item in Halves::new(source) {
        let statement = match &item {
            Item::Operations(operations) if !is_behind(operations.last_span()) => {
                let mut statements = operations.statements().peekable();
                while let Some(earlier) = statements.next_if(|next| is_behind(&next.span)) {
                    replay.statement(&earlier);
                }
                statements.next()?
            }
            Item::Command(statement) if !is_behind(&statement.span) => statement.clone(),
            Item::Error(error, _) if error.line() > Some(position.line) => return None,
            _ => {
                replay.item(&item);
                continue;
            }
        };
        if position < statement.span.position() {
            return None;
        }
        let before = replay.machine.clone();
        replay.statement(&statement);
        let states = replay.error_before(&statement).map_or(Ok([before, replay.machine]), Err);
        return Some(Step { statement, states });
    }
    None
}

/// The part of the state that a statement sets or reads.
pub(crate) fn subject(statement: &Statement) -> Part {
    match statement.command() {
        Some(Command::Test(_)) => Part::Case,
        Some(Command::Layout(_) | Command::Rule(_) | Command::PrintKeypad | Command::List(_)) => {
            Part::Keypad
        }
        _ if statement.count().is_some() => Part::Keypad,
        _ => Part::Board,
    }
}

/// A run that goes on after errors, and remembers what they left unknown. A value that follows
/// from a broken statement would be wrong, so none is given.
#[derive(Default)]
pub(super) struct Replay {
    pub machine: Machine,
    unknown: Unknown,
    unknown_after_set_up: Option<Unknown>,
}

/// For each part of the state, the line of the error that left it unknown.
#[derive(Clone, Copy, Default)]
struct Unknown {
    board: Option<usize>,
    keypad: Option<usize>,
}

impl Replay {
    /// Takes the item's steps, and gives what a statement leaves to evaluate on a known state.
    pub fn item<'a>(&mut self, item: &'a Item) -> Option<(&'a Statement, Effect<'a>)> {
        match item {
            Item::Operations(operations) => self.operations(operations),
            Item::Command(statement) => return Some((statement, self.statement(statement)?)),
            Item::Error(error, _) if error.is_warning() => {}
            Item::Error(error, part) => self.lose(part.or_else(|| likely_part(error)), error),
        }
        None
    }

    fn operations(&mut self, operations: &Arc<Operations>) {
        if self.unknown.board.is_none()
            && let Err(error) = self.machine.execute_all(operations)
        {
            self.lose(Some(Part::Board), &error);
        }
    }

    fn statement<'a>(&mut self, statement: &'a Statement) -> Option<Effect<'a>> {
        match statement.command() {
            Some(Command::Init(_)) => self.unknown.board = None,
            Some(Command::Test(_)) => self.start_case(),
            _ => {}
        }
        match self.machine.execute(statement) {
            Ok(effect) => self.error_before(statement).is_none().then_some(effect),
            Err(error) => {
                self.lose(statement.command().is_none().then_some(Part::Board), &error);
                None
            }
        }
    }

    /// The line of the error, if any, that left the statement's subject unknown.
    fn error_before(&self, statement: &Statement) -> Option<usize> {
        match subject(statement) {
            Part::Board | Part::Case => self.unknown.board,
            Part::Keypad => self.unknown.keypad,
        }
    }

    fn lose(&mut self, part: Option<Part>, error: &Diagnostic) {
        let unknown = match part {
            Some(Part::Board) => &mut self.unknown.board,
            Some(Part::Keypad) => &mut self.unknown.keypad,
            Some(Part::Case) => return self.start_case(),
            None => return,
        };
        unknown.get_or_insert(error.line().unwrap_or(1));
    }

    fn start_case(&mut self) {
        self.unknown = *self.unknown_after_set_up.get_or_insert(self.unknown);
        self.machine.start_case();
    }
}

/// What a statement that the parser could not place was probably meant to change, by its first word.
fn likely_part(error: &Diagnostic) -> Option<Part> {
    const LOOK_AROUND: usize = 200;
    let span = error.span()?;
    let (text, at) = (span.chunk.content(), span.range.start);
    let line = span.chunk.line_around(at);
    let start = text.floor_char_boundary(line.start.max(at.saturating_sub(LOOK_AROUND)));
    let text = &text[start..text.floor_char_boundary(line.end.min(at + LOOK_AROUND))];

    let tokens = highlights(text);
    let mut statements = tokens.split_inclusive(|token| token.kind == Highlight::Stop);
    let words = statements.rfind(|words| start + words[0].range.start <= at)?;
    let first = &text[words[0].range.clone()];
    let is_count = words.get(1).is_none_or(|second| second.kind == Highlight::Number);
    match closest(first, keywords::statements()) {
        Some("print" | "expect") => None,
        Some("keypad") => (!is_count).then_some(Part::Keypad),
        Some("test") => Some(Part::Case),
        _ if keywords::is_among(first, &keywords::queries()) => None,
        _ if keywords::is_among(first, &keywords::after("keypad")) => Some(Part::Keypad),
        _ => Some(Part::Board),
    }
}
