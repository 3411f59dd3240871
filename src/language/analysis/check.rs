//! Finding all the errors of a script. The walk goes on after each, and computes no value.

use std::collections::HashMap;
use std::sync::Arc;

use super::certainty::{Certainty, StateCertainty, likely_part};
use super::unused::UnusedWork;
use crate::language::diagnostic::wording::quoted;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::{Effect, Machine};
use crate::language::source::Source;
use crate::language::syntax::{
    self, Command, Item, Operations, Part, Statement, flat_grid_warning,
};

/// Every error and warning of a script that starts on `machine`, in order. Nothing is counted or
/// searched, and no `expect` is checked.
pub(crate) fn errors(source: Source, machine: Machine) -> impl Iterator<Item = Diagnostic> {
    let mut items = syntax::items(source);
    let mut checker = Checker::new(machine);
    std::iter::from_fn(move || items.next_item(&mut || {}))
        .flat_map(move |item| checker.errors(&item))
}

/// Takes a script's steps, and holds back the errors that may only follow from an earlier one.
pub(crate) struct Checker {
    pub(super) machine: Machine,
    pub(super) certainty: StateCertainty,
    /// The certainty that each case starts with, once the set-up has ended.
    certainty_after_set_up: Option<StateCertainty>,
    names: TestNames,
    unused: UnusedWork,
}

impl Checker {
    pub fn new(machine: Machine) -> Self {
        Self {
            machine,
            certainty: StateCertainty::default(),
            certainty_after_set_up: None,
            names: TestNames::default(),
            unused: UnusedWork::default(),
        }
    }

    /// The errors and warnings of the next item.
    pub fn errors(&mut self, item: &Item) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        self.check_item(item, &mut errors);
        errors
    }

    /// Takes an item's steps, and adds its errors and warnings to `errors`. Returns what is left
    /// to evaluate, if the item is a command and the state that it reads is known.
    pub(super) fn check_item<'a>(
        &mut self,
        item: &'a Item,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<Effect<'a>> {
        errors.extend(self.unused.note(item));
        match item {
            Item::Operations(operations) => {
                self.check_operations(operations, errors);
                None
            }
            Item::Command(statement) => {
                let effect = self.check_step(statement, errors);
                errors.extend(flat_grid_warning(statement));
                effect
            }
            Item::Error(error, part) => {
                errors.push(self.with_working_fixes(error.clone()));
                if !error.is_warning() {
                    self.note_broken_statement(error, *part);
                }
                None
            }
        }
    }

    /// Takes one step, as [`Self::check_item`] takes an item.
    pub(super) fn check_step<'a>(
        &mut self,
        statement: &'a Statement,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<Effect<'a>> {
        match statement.command() {
            Some(Command::Init(_)) => self.certainty.note_init(),
            Some(Command::Layout(_)) => self.certainty.note_layout(),
            Some(Command::Test(_)) => {
                self.start_case();
                errors.extend(self.names.add(statement).err());
            }
            _ => {}
        }
        let certainty = self.certainty.about(statement);
        let error = match self.machine.execute(statement) {
            Ok(effect) if certainty == Certainty::Known => return Some(effect),
            Ok(_) => return None,
            Err(error) => error,
        };

        let is_operation = statement.command().is_none();
        if is_operation {
            self.certainty.board.lose_values(&error);
        }
        if error.is(Code::CellTaken) || error.is(Code::IdleSwipe) {
            if self.certainty.has_illegal_move {
                return None;
            }
            self.certainty.has_illegal_move = true;
        }
        if certainty.knows_shape() {
            errors.push(error);
        }
        None
    }

    /// Tries the operations as one batch, which is quick. Only if that fails are they taken singly.
    fn check_operations(&mut self, operations: &Arc<Operations>, errors: &mut Vec<Diagnostic>) {
        if !self.certainty.board.knows_shape() {
            return;
        }
        let before = self.machine.clone();
        if self.machine.execute_all(operations).is_ok() {
            return;
        }
        self.machine = before;
        for statement in operations.statements() {
            self.check_step(&statement, errors);
        }
    }

    /// A fix can only be tried out if the board's size and the keypad's keys are known.
    fn with_working_fixes(&self, error: Diagnostic) -> Diagnostic {
        if self.certainty.board.knows_shape() && self.certainty.keypad.knows_shape() {
            self.machine.with_working_fixes(error)
        } else {
            error
        }
    }

    /// `part` is what the statement was to set, if the parser got far enough to know that. Such a
    /// statement, like an `init`, may have changed the shape. Any other spoils at most the values.
    fn note_broken_statement(&mut self, error: &Diagnostic, part: Option<Part>) {
        let certainty = match part.or_else(|| likely_part(error)) {
            Some(Part::Board) => &mut self.certainty.board,
            Some(Part::Keypad) => &mut self.certainty.keypad,
            Some(Part::Case) => return self.start_case(),
            None => return,
        };
        if part.is_some() {
            certainty.lose_shape(error);
        } else {
            certainty.lose_values(error);
        }
    }

    fn start_case(&mut self) {
        match self.certainty_after_set_up {
            Some(after_set_up) => self.certainty = after_set_up,
            None => self.certainty_after_set_up = Some(self.certainty),
        }
        self.machine.start_case();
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
        if let Some(first_line) = self.0.get(name) {
            let message = format!("two cases are named {}", quoted(name));
            return Err(Diagnostic::new(Code::DuplicateTest, message)
                .at(
                    &statement.span,
                    format!("line {first_line} has this name too"),
                )
                .with_help("give each case of a file its own name"));
        }
        self.0.insert(name.to_owned(), statement.line());
        Ok(())
    }
}
