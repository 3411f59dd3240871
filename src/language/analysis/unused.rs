//! Warnings about work that a later statement throws away before anything has used it.

use std::sync::Arc;

use super::certainty::subject;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::{Command, Item, Operations, Part, Statement};

/// What has been set since the last statement that read it.
#[derive(Default)]
pub(super) struct UnusedWork {
    put: Option<UnusedPut>,
    rule: Option<Span>,
    layout: Option<Span>,
}

/// The first `P` since the board was last read. Its span is slow to find, so that is left until there is a warning.
struct UnusedPut {
    operations: Arc<Operations>,
    index: usize,
}

impl UnusedWork {
    /// Notes the next item, and warns if it throws something away.
    pub fn note(&mut self, item: &Item) -> Option<Diagnostic> {
        match item {
            Item::Operations(operations) => self.note_operations(operations),
            Item::Command(statement) => return self.note_command(statement),
            // The broken statement may have been meant to use anything.
            Item::Error(..) => *self = Self::default(),
        }
        None
    }

    fn note_operations(&mut self, operations: &Arc<Operations>) {
        if self.put.is_some() {
            return;
        }
        let list = operations.list();
        if let Some(index) = list.iter().position(|operation| operation.is_put()) {
            let operations = Arc::clone(operations);
            self.put = Some(UnusedPut { operations, index });
        }
    }

    fn note_command(&mut self, statement: &Statement) -> Option<Diagnostic> {
        let span = &statement.span;
        match statement.command()? {
            Command::Init(_) => {
                let put = self.put.take()?;
                let warning = thrown_away("`P`", &put.operations.span(put.index), span);
                Some(warning.with_help("`init` replaces the whole board, so put it first"))
            }
            Command::Rule(_) => {
                let rule = self.rule.replace(span.clone())?;
                Some(thrown_away("rule", &rule, span).with_help(
                    "rules do not add up; name all the hops in one, as in `keypad rule stay knight`",
                ))
            }
            Command::Layout(_) => {
                let layout = self.layout.replace(span.clone())?;
                Some(thrown_away("layout", &layout, span))
            }
            Command::Test(_)
            | Command::PrintAll
            | Command::PrintKeypad
            | Command::Print(_)
            | Command::List(_)
            | Command::Expect(_) => {
                self.note_use(subject(statement));
                None
            }
        }
    }

    fn note_use(&mut self, part: Part) {
        match part {
            Part::Board => self.put = None,
            Part::Keypad => {
                self.rule = None;
                self.layout = None;
            }
            // Any case may use any of the set-up.
            Part::Case => *self = Self::default(),
        }
    }
}

fn thrown_away(what: &str, unused: &Span, replacing: &Span) -> Diagnostic {
    let message = format!("this {what} is thrown away before it is used");
    Diagnostic::new(Code::Unused, message)
        .at(unused, "nothing reads what it sets")
        .at(replacing, "this replaces it")
}
