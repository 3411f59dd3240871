//! Finding every error of a script in one pass, without printing or counting.

use std::collections::HashMap;

use crate::language::diagnostic::wording::{counted, quoted};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::Machine;
use crate::language::syntax::{Command, Item, Part, Statement, grid};

pub(crate) struct Checker {
    machine: Machine,
    names: TestNames,
    unknown: Unknown,
    set_up_unknown: Option<Unknown>,
}

/// What a broken statement left unknown. Errors that may only follow from that are held back.
#[derive(Clone, Copy, Default)]
struct Unknown {
    board: bool,
    keypad: bool,
    /// After one illegal move, a recorded game is full of them.
    legality: bool,
}

impl Checker {
    pub fn new(machine: Machine) -> Self {
        Self {
            machine,
            names: TestNames::default(),
            unknown: Unknown::default(),
            set_up_unknown: None,
        }
    }

    /// The errors and warnings of the next item.
    pub fn errors(&mut self, item: &Item) -> Vec<Diagnostic> {
        match item {
            Item::Operations(_) if self.unknown.board => Vec::new(),
            Item::Operations(operations) => {
                let before = self.machine.clone();
                if self.machine.execute_all(operations).is_ok() {
                    return Vec::new();
                }
                self.machine = before;
                operations.statements().filter_map(|statement| self.error(&statement)).collect()
            }
            Item::Command(statement) => {
                self.error(statement).into_iter().chain(grid::warning(statement)).collect()
            }
            Item::Error(error, part) => {
                match part {
                    Some(Part::Board) => self.unknown.board = true,
                    Some(Part::Keypad) => self.unknown.keypad = true,
                    Some(Part::Case) => self.start_case(),
                    None => {}
                }
                vec![error.clone()]
            }
        }
    }

    fn error(&mut self, statement: &Statement) -> Option<Diagnostic> {
        match statement.command() {
            Some(Command::Init(_)) => (self.unknown.board, self.unknown.legality) = (false, false),
            Some(Command::Layout(_)) => self.unknown.keypad = false,
            Some(Command::Test(_)) => {
                self.start_case();
                return self.names.add(statement).err();
            }
            _ => {}
        }
        let error = self.machine.execute(statement).err()?;
        let is_illegal = error.is(Code::CellTaken) || error.is(Code::IdleSwipe);
        if is_illegal && std::mem::replace(&mut self.unknown.legality, true) {
            return None;
        }
        let is_about_keypad = error.is(Code::UnknownKey) || error.is(Code::Limit);
        let is_unknown = if is_about_keypad { self.unknown.keypad } else { self.unknown.board };
        (!is_unknown).then_some(error)
    }

    fn start_case(&mut self) {
        self.unknown = *self.set_up_unknown.get_or_insert(self.unknown);
        self.machine.start_case();
    }
}

/// The names of a file's cases so far, each with its line.
#[derive(Default)]
pub(crate) struct TestNames(HashMap<String, usize>);

impl TestNames {
    /// Notes the statement if it is a `test`, whose name must be new.
    pub fn add(&mut self, statement: &Statement) -> Result<(), Diagnostic> {
        let Some(name) = statement.test_name() else { return Ok(()) };
        if let Some(first) = self.0.get(name) {
            return Err(Diagnostic::new(
                Code::DuplicateTest,
                format!("two cases are named {}", quoted(name)),
            )
            .at(&statement.span, format!("line {first} has this name too"))
            .with_help("give each case of a file its own name"));
        }
        self.0.insert(name.to_owned(), statement.line());
        Ok(())
    }
}

/// Counts a file's errors, of which only the first are shown.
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
        let more = self.count.checked_sub(self.shown).filter(|&more| more > 0)?;
        let at_least = if self.count == Self::ENOUGH { "at least " } else { "" };
        let message = format!("{at_least}{} in {file}", counted(more, "more error"));
        Some(Diagnostic::new(Code::MoreErrors, message).in_file(file))
    }
}
