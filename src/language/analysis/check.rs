//! The walk through a script that goes on after errors, without printing or counting.

use std::collections::HashMap;

use super::unused::Unused;
use crate::language::diagnostic::wording::{closest, counted, quoted};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::{Effect, Machine};
use crate::language::syntax::highlight::{Highlight, highlights};
use crate::language::syntax::{Command, Item, Part, Statement, flat_grid_warning, keywords};

pub(crate) struct Checker {
    pub(super) machine: Machine,
    names: TestNames,
    unused: Unused,
    doubts: Doubts,
    doubts_after_set_up: Option<Doubts>,
}

/// What the errors so far have left unknown.
#[derive(Clone, Copy, Default)]
struct Doubts {
    board: Doubt,
    keypad: Doubt,
    /// After one illegal move, a recorded game is full of them.
    has_illegal_move: bool,
}

#[derive(Clone, Copy, Default)]
struct Doubt {
    /// The line of the first error that may have changed this part. No value follows from it then.
    line: Option<usize>,
    /// Whether even its size or its keys are unknown, so that errors about it are held back.
    is_total: bool,
}

impl Checker {
    pub fn new(machine: Machine) -> Self {
        let (names, unused, doubts) = Default::default();
        Self {
            machine,
            names,
            unused,
            doubts,
            doubts_after_set_up: None,
        }
    }

    /// The errors and warnings of the next item.
    pub fn errors(&mut self, item: &Item) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        self.walk(item, &mut errors);
        errors
    }

    /// Takes the item's steps, and gives what it leaves to evaluate if the state is known.
    pub(super) fn walk<'a>(
        &mut self,
        item: &'a Item,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<Effect<'a>> {
        errors.extend(self.unused.warning(item));
        match item {
            Item::Operations(_) if self.doubts.board.is_total => {}
            Item::Operations(operations) => {
                let before = self.machine.clone();
                if self.machine.execute_all(operations).is_err() {
                    self.machine = before;
                    operations
                        .statements()
                        .for_each(|step| drop(self.step(&step, errors)));
                }
            }
            Item::Command(statement) => {
                let effect = self.step(statement, errors);
                errors.extend(flat_grid_warning(statement));
                return effect;
            }
            Item::Error(error, part) => {
                if !error.is_warning() {
                    self.doubt(part.or_else(|| likely_part(error)), part.is_some(), error);
                }
                errors.push(error.clone());
            }
        }
        None
    }

    pub(super) fn step<'a>(
        &mut self,
        statement: &'a Statement,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<Effect<'a>> {
        if let Some(Command::Init(_)) = statement.command() {
            self.doubts = Doubts {
                keypad: self.doubts.keypad,
                ..Doubts::default()
            };
        } else if let Some(Command::Layout(_)) = statement.command() {
            self.doubts.keypad.is_total = false;
        } else if statement.test_name().is_some() {
            self.start_case();
            errors.extend(self.names.add(statement).err());
        }
        let doubt = self.doubt_about(statement);
        let error = match self.machine.execute(statement) {
            Ok(effect) => return doubt.line.is_none().then_some(effect),
            Err(error) => error,
        };
        if statement.command().is_none() {
            self.doubt(Some(Part::Board), false, &error);
        }
        let is_illegal = error.is(Code::CellTaken) || error.is(Code::IdleSwipe);
        let is_repeat = is_illegal && std::mem::replace(&mut self.doubts.has_illegal_move, true);
        if !is_repeat && !doubt.is_total {
            errors.push(error);
        }
        None
    }

    /// The line of the error, if any, that left the statement's subject unknown.
    pub(super) fn error_before(&self, statement: &Statement) -> Option<usize> {
        self.doubt_about(statement).line
    }

    fn doubt_about(&self, statement: &Statement) -> Doubt {
        match subject(statement) {
            Part::Board | Part::Case => self.doubts.board,
            Part::Keypad => self.doubts.keypad,
        }
    }

    fn doubt(&mut self, part: Option<Part>, is_total: bool, error: &Diagnostic) {
        let doubt = match part {
            Some(Part::Board) => &mut self.doubts.board,
            Some(Part::Keypad) => &mut self.doubts.keypad,
            Some(Part::Case) => return self.start_case(),
            None => return,
        };
        doubt.line.get_or_insert(error.line().unwrap_or(1));
        doubt.is_total |= is_total;
    }

    fn start_case(&mut self) {
        self.doubts = *self.doubts_after_set_up.get_or_insert(self.doubts);
        self.machine.start_case();
    }
}

/// The part of the state that a statement sets or reads.
pub(crate) fn subject(statement: &Statement) -> Part {
    match statement.command() {
        Some(Command::Test(_)) => Part::Case,
        Some(Command::Layout(_) | Command::Rule(_) | Command::PrintKeypad | Command::List(_)) => {
            Part::Keypad
        }
        Some(Command::Print(_) | Command::Expect(_)) if statement.count().is_some() => Part::Keypad,
        None
        | Some(Command::Init(_) | Command::PrintAll | Command::Print(_) | Command::Expect(_)) => {
            Part::Board
        }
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
    let is_count = words
        .get(1)
        .is_none_or(|second| second.kind == Highlight::Number);
    match closest(first, keywords::statements()) {
        Some("print" | "expect") => None,
        Some("keypad") => (!is_count).then_some(Part::Keypad),
        Some("test") => Some(Part::Case),
        _ if keywords::is_among(first, &keywords::queries()) => None,
        _ if keywords::is_among(first, &keywords::after("keypad")) => Some(Part::Keypad),
        _ => Some(Part::Board),
    }
}

/// The names of a file's cases so far, each with its line.
#[derive(Default)]
pub(crate) struct TestNames(HashMap<String, usize>);

impl TestNames {
    /// Notes the statement if it is a `test`, whose name must be new.
    pub fn add(&mut self, statement: &Statement) -> Result<(), Diagnostic> {
        let Some(name) = statement.test_name() else {
            return Ok(());
        };
        if let Some(first) = self.0.get(name) {
            let message = format!("two cases are named {}", quoted(name));
            return Err(Diagnostic::new(Code::DuplicateTest, message)
                .at(&statement.span, format!("line {first} has this name too"))
                .with_help("give each case of a file its own name"));
        }
        self.0.insert(name.to_owned(), statement.line());
        Ok(())
    }
}

/// Counts a file's errors, of which only the first are shown.
#[derive(Clone)]
pub(crate) struct ErrorCount {
    count: usize,
    shown: usize,
}

impl Default for ErrorCount {
    fn default() -> Self {
        Self::showing(20)
    }
}

impl ErrorCount {
    /// A file with this many errors is no script, and finding the rest could take minutes.
    const ENOUGH: usize = 10_000;

    pub fn showing(shown: usize) -> Self {
        Self { count: 0, shown }
    }

    /// Counts one more, and says whether to show it.
    pub fn admits(&mut self) -> bool {
        self.count += 1;
        self.count <= self.shown
    }

    /// Whether a check may stop here.
    pub fn is_enough(&self) -> bool {
        self.count >= Self::ENOUGH
    }

    /// The report that stands for the errors that were not shown.
    pub fn remainder(&self, file: &str) -> Option<Diagnostic> {
        let more = self
            .count
            .checked_sub(self.shown)
            .filter(|&more| more > 0)?;
        let at_least = if self.count == Self::ENOUGH {
            "at least "
        } else {
            ""
        };
        let message = format!("{at_least}{} in {file}", counted(more, "more error"));
        Some(Diagnostic::new(Code::MoreErrors, message).in_file(file))
    }
}
