//! The state of a run, and the one way to take a step. It returns values and prints nothing.

mod effect;
mod error;
mod expectation;
mod question;
mod search;
mod sink;
mod value;
mod wrong_rule;

use std::sync::Arc;

pub(crate) use effect::Effect;
use error::RuntimeError;
pub(crate) use question::Question;
pub(crate) use sink::Sink;
pub use value::Value;
pub(crate) use wrong_rule::WrongRule;

use crate::board::{Board, Game, Operation, OperationError};
use crate::keypad::Keypad;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::syntax::{Action, Command, Operations, Statement};

/// One board and one keypad, which [`Statement`]s act on.
#[derive(Clone, Debug, Default)]
pub struct Machine {
    state: State,
    /// What the statements before the file's first `test` left.
    set_up: Option<Arc<State>>,
    is_strict: bool,
    wrong_rule: Option<&'static dyn WrongRule>,
}

#[derive(Clone, Debug)]
struct State {
    game: Game,
    keypad: Keypad,
    /// How it came about, for reports.
    init: Option<Span>,
    layout: Option<Span>,
    last_operation: Option<LastOperation>,
}

#[derive(Clone, Debug)]
struct LastOperation {
    operation: Operation,
    before: Board,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    At(Span),
    EndOf(Arc<Operations>),
}

impl Default for State {
    fn default() -> Self {
        Self {
            game: Game::new(Board::puzzle()),
            keypad: Keypad::remote(),
            init: None,
            layout: None,
            last_operation: None,
        }
    }
}

impl LastOperation {
    fn span(&self) -> &Span {
        match &self.origin {
            Origin::At(span) => span,
            Origin::EndOf(operations) => operations.last_span(),
        }
    }
}

impl Machine {
    /// The puzzle board, and the remote with the rule `stay adjacent`.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to refuse what the real game cannot do: a `P` onto a tile, or a swipe that moves nothing.
    #[must_use]
    pub fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// The board.
    #[must_use]
    pub fn board(&self) -> &Board {
        &self.state.game.board
    }

    /// The sum of all merges since `init`.
    #[must_use]
    pub fn score(&self) -> u128 {
        self.state.game.score
    }

    /// The keypad.
    #[must_use]
    pub fn keypad(&self) -> &Keypad {
        &self.state.keypad
    }

    /// Takes one step, and gives the values that it prints.
    ///
    /// # Errors
    ///
    /// A step that cannot be taken, or an `expect` that fails. Either has changed nothing.
    pub fn step(&mut self, statement: &Statement) -> Result<Vec<Value>, Diagnostic> {
        let mut values = Vec::new();
        self.execute(statement)?.evaluate(self, &statement.span, &mut values)?;
        Ok(values)
    }

    pub(crate) fn under(self, rule: &'static dyn WrongRule) -> Self {
        Self { wrong_rule: Some(rule), ..self }
    }

    /// Takes one step, but leaves what it prints or expects unevaluated.
    pub(crate) fn execute<'a>(
        &mut self,
        statement: &'a Statement,
    ) -> Result<Effect<'a>, Diagnostic> {
        let span = &statement.span;
        match &statement.action {
            Action::Operation(operation) => {
                self.execute_operation(*operation, span).map(|()| Effect::None)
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
            self.apply_last(last, origin).map_err(|error| (others.len(), error))
        });
        outcome.map_err(|(index, error)| {
            self.report(RuntimeError::Operation(error, all[index], &operations.span(index)))
        })
    }

    /// A `test` belongs to its file, so the next one has a set-up of its own.
    pub(crate) fn start_source(&mut self) {
        self.set_up = None;
    }

    /// Goes back to the set-up, which is the present state if this is the file's first case.
    pub(crate) fn start_case(&mut self) {
        let set_up = self.set_up.get_or_insert_with(|| Arc::new(self.state.clone()));
        self.state = State::clone(set_up);
    }

    pub(crate) fn game(&self) -> &Game {
        &self.state.game
    }

    /// The swipe, `P` or `init` that the board last saw.
    pub(crate) fn last_board_step(&self) -> Option<&Span> {
        let last_operation = self.state.last_operation.as_ref().map(LastOperation::span);
        last_operation.or(self.state.init.as_ref())
    }

    pub(crate) fn has_had_init(&self) -> bool {
        self.state.init.is_some()
    }

    fn execute_operation(&mut self, operation: Operation, span: &Span) -> Result<(), Diagnostic> {
        let outcome = self.apply_last(operation, Origin::At(span.clone()));
        outcome.map_err(|error| self.report(RuntimeError::Operation(error, operation, span)))
    }

    fn apply_last(&mut self, operation: Operation, origin: Origin) -> Result<(), OperationError> {
        let before = self.board().clone();
        self.apply(operation)?;
        self.state.last_operation = Some(LastOperation { operation, before, origin });
        Ok(())
    }

    fn apply(&mut self, operation: Operation) -> Result<(), OperationError> {
        let game = &mut self.state.game;
        match self.wrong_rule {
            Some(rule) => rule.apply(game, operation),
            None if self.is_strict => game.apply_strictly(operation),
            None => game.apply(operation),
        }
    }

    /// Leaves no record of the last operation, so a step must follow before any report.
    pub(crate) fn apply_all(
        &mut self,
        operations: &[Operation],
    ) -> Result<(), (usize, OperationError)> {
        if !self.is_strict && self.wrong_rule.is_none() {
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
                return Ok(Effect::Expect(
                    self.question(&expectation.condition.query)?,
                    expectation,
                ));
            }
        }
        Ok(Effect::None)
    }
}
