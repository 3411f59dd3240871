//! The loop from sources through the machine to a sink.

use crate::language::diagnostic::Diagnostic;
use crate::language::machine::{Effect, Machine, Question, Sink};
use crate::language::source::Source;
use crate::language::syntax::{self, Item, Statement};

/// Sources, one after another on one machine.
#[derive(Clone, Default)]
pub(crate) struct Run {
    pub machine: Machine,
    /// A value was printed or a `test` began, so no closing `print` is due.
    has_printed: bool,
}

impl Run {
    #[cfg(feature = "cli")]
    pub fn new(machine: Machine) -> Self {
        Self {
            machine,
            has_printed: false,
        }
    }

    /// Runs a source as it is read, up to its first error.
    pub fn source(&mut self, source: Source, sink: &mut dyn Sink) -> Result<(), Diagnostic> {
        self.machine.start_source();
        let mut items = syntax::items(source);
        while let Some(item) = items.next_item(&mut || sink.flush()) {
            self.item(&item, sink)?;
        }
        Ok(())
    }

    pub fn item(&mut self, item: &Item, sink: &mut dyn Sink) -> Result<(), Diagnostic> {
        match item {
            Item::Operations(operations) if sink.follows_steps() => {
                for statement in operations.statements() {
                    self.statement(&statement, sink)?;
                }
                Ok(())
            }
            Item::Operations(operations) => self.machine.execute_all(operations),
            Item::Command(statement) => self.statement(statement, sink),
            Item::Error(error, _) => Err(self.machine.with_working_fixes(error.clone())),
        }
    }

    pub fn statement(
        &mut self,
        statement: &Statement,
        sink: &mut dyn Sink,
    ) -> Result<(), Diagnostic> {
        let effect = self.machine.execute(statement)?;
        self.has_printed |= effect.prints() || statement.test_name().is_some();
        sink.stepped(statement, &self.machine)?;
        effect.evaluate(&self.machine, &statement.span, sink)?;
        Ok(())
    }

    /// Ends a run that had no error. If it worked on the board but printed nothing, this does a
    /// closing `print` of the board and its sum. Says whether it did.
    pub fn finish(&self, sink: &mut dyn Sink) -> Result<bool, Diagnostic> {
        if self.has_printed {
            return Ok(false);
        }
        let Some(span) = self.machine.last_board_step() else {
            return Ok(false);
        };
        let effect = Effect::Print(Question::board_and_sum());
        effect.evaluate(&self.machine, span, sink)?;
        Ok(true)
    }
}
