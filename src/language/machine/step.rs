//! The one way to take a step.

use std::sync::Arc;

use super::question::Question;
use super::sink::Effect;
use super::state::{LastOperation, Machine, Origin};
use super::value::Value;
use crate::board::{Game, Operation, OperationError};
use crate::keypad::Keypad;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::syntax::{Action, Command, Operations, Statement};

impl Machine {
    /// Takes one step, and gives the values that it prints.
    ///
    /// # Errors
    ///
    /// A step that cannot be taken, or an `expect` that fails. Either has changed nothing.
    pub fn step(&mut self, statement: &Statement) -> Result<Vec<Value>, Diagnostic> {
        let mut values = Vec::new();
        self.execute(statement)?
            .evaluate(self, &statement.span, &mut values)?;
        Ok(values)
    }

    /// Takes one step, but leaves what it prints or expects unevaluated.
    pub(crate) fn execute<'a>(
        &mut self,
        statement: &'a Statement,
    ) -> Result<Effect<'a>, Diagnostic> {
        let span = &statement.span;
        match &statement.action {
            &Action::Operation(operation) => {
                let outcome = self.apply_last(operation, Origin::At(span.clone()));
                outcome
                    .map(|()| Effect::None)
                    .map_err(|error| self.refusal(error, operation, span))
            }
            Action::Command(command) => self.run_command(command, span),
        }
    }

    /// Takes many steps at once. On an error, those before it have happened.
    pub(crate) fn execute_all(&mut self, operations: &Arc<Operations>) -> Result<(), Diagnostic> {
        let all = operations.list();
        let (&last, others) = all.split_last().expect("there is at least one");
        let outcome = self.apply_all(others).and_then(|()| {
            let origin = Origin::EndOf(Arc::clone(operations));
            self.apply_last(last, origin)
                .map_err(|error| (others.len(), error))
        });
        outcome.map_err(|(index, error)| self.refusal(error, all[index], &operations.span(index)))
    }

    fn apply_last(&mut self, operation: Operation, origin: Origin) -> Result<(), OperationError> {
        let before = self.board().clone();
        self.apply(operation)?;
        self.state.last_operation = Some(LastOperation {
            operation,
            before,
            origin,
        });
        Ok(())
    }

    fn apply(&mut self, operation: Operation) -> Result<(), OperationError> {
        let game = &mut self.state.game;
        if self.is_strict {
            game.apply_strictly(operation)
        } else {
            game.apply(operation)
        }
    }

    /// Leaves no record of the last operation, so a step must follow before any report.
    pub(crate) fn apply_all(
        &mut self,
        operations: &[Operation],
    ) -> Result<(), (usize, OperationError)> {
        if !self.is_strict {
            return self.state.game.apply_all(operations);
        }
        let apply = |(index, &operation)| self.apply(operation).map_err(|error| (index, error));
        operations.iter().enumerate().try_for_each(apply)
    }

    fn run_command<'a>(
        &mut self,
        command: &'a Command,
        span: &Span,
    ) -> Result<Effect<'a>, Diagnostic> {
        let state = &mut self.state;
        match command {
            Command::Init(start) => {
                state.game = Game::new(start.board());
                (state.init, state.last_operation) = (Some(span.clone()), None);
            }
            Command::Layout(layout) => {
                state.keypad = Keypad::new(layout.clone(), state.keypad.rule());
                state.layout = Some(span.clone());
            }
            Command::Rule(rule) => state.keypad = Keypad::new(state.keypad.layout().clone(), *rule),
            Command::Test(_) => self.start_case(),
            Command::PrintAll => return Ok(Effect::Print(Question::board_and_sum())),
            Command::PrintKeypad => return Ok(Effect::Print(vec![Question::Keypad])),
            Command::Print(query) => return Ok(Effect::Print(vec![self.question(query)?])),
            Command::List(count) => return Ok(Effect::Print(vec![self.list(count, span)?])),
            Command::Expect(expectation) => {
                let question = self.question(&expectation.condition.query)?;
                return Ok(Effect::Expect(question, expectation));
            }
        }
        Ok(Effect::None)
    }
}
