//! The machine that takes a step, the effect that a step leaves, and the sink that receives it.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::question::Question;
use super::state::{LastOperation, OperationSite, State};
use super::value::Value;
use super::{expectation, refusal};
use crate::board::{Board, Game, Operation, OperationError};
use crate::keypad::Keypad;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::{Action, Command, Expectation, Operations, Query, Statement};
use crate::progress::Progress;

/// How many failed checks of a run a person is shown. After one wrong step, most others fail too.
#[cfg(feature = "cli")]
pub(crate) const FAILURES_SHOWN: usize = 10;

/// One board and one keypad, which [`Statement`](crate::Statement)s act on.
#[derive(Clone, Debug, Default)]
pub struct Machine {
    state: State,
    /// What the statements before the file's first `test` left.
    set_up: Option<Arc<State>>,
    is_strict: bool,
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

    /// A machine that is in the middle of this game, to search from.
    #[cfg(feature = "cli")]
    pub(crate) fn with_game(game: Game) -> Self {
        let mut machine = Self::new();
        machine.set_game(game);
        machine
    }

    /// The board.
    #[must_use]
    pub fn board(&self) -> &Board {
        self.state.board()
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

    #[cfg(feature = "cli")]
    pub(crate) fn game(&self) -> &Game {
        &self.state.game
    }

    /// Replaces the board and the score, and keeps all else.
    #[cfg(feature = "cli")]
    pub(crate) fn set_game(&mut self, game: Game) {
        self.state.game = game;
    }

    /// The swipe, `P` or `init` that the board last saw.
    pub(crate) fn last_board_step(&self) -> Option<&Span> {
        self.state.last_board_step()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn has_had_init(&self) -> bool {
        self.state.init.is_some()
    }

    /// A `test` belongs to its file, so the next file has a set-up of its own.
    pub(crate) fn start_source(&mut self) {
        self.set_up = None;
    }

    /// Goes back to the set-up, which is the present state if this is the file's first case.
    pub(crate) fn start_case(&mut self) {
        match &self.set_up {
            Some(set_up) => self.state = State::clone(set_up),
            None => self.set_up = Some(Arc::new(self.state.clone())),
        }
    }

    /// Takes one step, and gives the values that it prints.
    ///
    /// # Errors
    ///
    /// A step that cannot be taken, or an `expect` that fails. Either has changed nothing.
    pub fn step(&mut self, statement: &Statement) -> Result<Vec<Value>, Diagnostic> {
        let effect = self.execute(statement)?;
        let mut values = Vec::new();
        effect.evaluate(self, &statement.span, &mut values)?;
        Ok(values)
    }

    /// Takes one step, but leaves what it prints or expects unevaluated.
    pub(crate) fn execute<'a>(
        &mut self,
        statement: &'a Statement,
    ) -> Result<Effect<'a>, Diagnostic> {
        let span = &statement.span;
        match statement.action {
            Action::Command(ref command) => self.run_command(command, span),
            Action::Operation(operation) => {
                match self.apply_and_record(operation, OperationSite::At(span.clone())) {
                    Ok(()) => Ok(Effect::None),
                    Err(error) => Err(refusal::operation(&self.state, error, operation, span)),
                }
            }
        }
    }

    /// Takes many steps at once. On an error, those before it have happened.
    pub(crate) fn execute_all(&mut self, operations: &Arc<Operations>) -> Result<(), Diagnostic> {
        let batch = operations.list();
        let last = batch.len() - 1;
        if let Err((index, error)) = self.apply_all(&batch[..last]) {
            let span = operations.span(index);
            return Err(refusal::operation(&self.state, error, batch[index], &span));
        }
        // Only the last operation is recorded, for the report of a failed `expect`.
        let site = OperationSite::EndOf(Arc::clone(operations));
        if let Err(error) = self.apply_and_record(batch[last], site) {
            let span = operations.span(last);
            return Err(refusal::operation(&self.state, error, batch[last], &span));
        }
        Ok(())
    }

    /// Applies operations, and gives the index of one that fails. It does not record the last
    /// operation, so a failed `expect` would show an older one unless another step follows.
    pub(crate) fn apply_all(
        &mut self,
        operations: &[Operation],
    ) -> Result<(), (usize, OperationError)> {
        if !self.is_strict {
            return self.state.game.apply_all(operations);
        }
        for (index, &operation) in operations.iter().enumerate() {
            self.apply(operation).map_err(|error| (index, error))?;
        }
        Ok(())
    }

    fn apply_and_record(
        &mut self,
        operation: Operation,
        site: OperationSite,
    ) -> Result<(), OperationError> {
        let before = self.board().clone();
        self.apply(operation)?;
        self.state.last_operation = Some(LastOperation {
            operation,
            before,
            site,
        });
        Ok(())
    }

    fn apply(&mut self, operation: Operation) -> Result<(), OperationError> {
        if self.is_strict {
            self.state.game.apply_strictly(operation)
        } else {
            self.state.game.apply(operation)
        }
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
                state.init = Some(span.clone());
                state.last_operation = None;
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
            Command::List(count) => {
                return Ok(Effect::Print(vec![Question::list(count, state, span)?]));
            }
            Command::Expect(expectation) => {
                let question = self.question(&expectation.condition.query)?;
                return Ok(Effect::Expect(question, expectation));
            }
        }
        Ok(Effect::None)
    }

    /// Fails if the query names a cell or a key that does not exist now.
    pub(crate) fn question<'a>(&self, query: &'a Query) -> Result<Question<'a>, Diagnostic> {
        Question::new(query, &self.state)
    }

    /// Fails if `progress` interrupts it, or if a search cannot finish.
    pub(crate) fn answer(
        &self,
        question: &Question,
        progress: Progress,
    ) -> Result<Value, Diagnostic> {
        question.answer(&self.state, progress)
    }

    /// Fails unless the actual value meets the `expect` at `span`.
    pub(crate) fn verify(
        &self,
        expectation: &Expectation,
        span: &Span,
        actual: &Value,
    ) -> Result<(), Diagnostic> {
        if expectation.condition.holds(actual) {
            return Ok(());
        }
        Err(expectation::failure(&self.state, expectation, span, actual))
    }
}

/// What is left to do after a step.
pub(crate) enum Effect<'a> {
    None,
    Print(Vec<Question<'a>>),
    Expect(Question<'a>, &'a Expectation),
}

impl Effect<'_> {
    pub fn prints(&self) -> bool {
        matches!(self, Self::Print(_))
    }

    /// Computes what the step at `span` left to do, and tells the sink. For an `expect` that was
    /// checked, says whether it held.
    pub fn evaluate(
        &self,
        machine: &Machine,
        span: &Span,
        sink: &mut dyn Sink,
    ) -> Result<Option<bool>, Diagnostic> {
        match self {
            Self::Print(questions) if sink.wants_values() => {
                for question in questions {
                    let value = answer_at(span, machine, question, sink)?;
                    sink.print(question, value, span)?;
                }
                Ok(None)
            }
            Self::Expect(question, expectation) if sink.wants_check(expectation) => {
                let actual = answer_at(span, machine, question, sink)?;
                sink.answered(expectation, span, &actual);
                let failure = machine.verify(expectation, span, &actual).err();
                let has_held = failure.is_none();
                sink.checked(failure)?;
                Ok(Some(has_held))
            }
            Self::None | Self::Print(_) | Self::Expect(..) => Ok(None),
        }
    }
}

/// The answer to a question of the statement at `span`, which a failed search is blamed on.
fn answer_at(
    span: &Span,
    machine: &Machine,
    question: &Question,
    sink: &mut dyn Sink,
) -> Result<Value, Diagnostic> {
    match sink.answer(machine, question) {
        Err(error) if !error.is(Code::Interrupted) => Err(error.at(span, "this search")),
        answer => answer,
    }
}

/// Where the results of a run go. An error from any method ends the run.
pub(crate) trait Sink {
    /// The statement at the span prints this value.
    fn print(&mut self, _: &Question, _: Value, _: &Span) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// An `expect` was checked, and `failure` says whether it failed.
    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic>;

    /// Computes a value. A sink may remember those that are slow.
    fn answer(&mut self, machine: &Machine, question: &Question) -> Result<Value, Diagnostic> {
        machine.answer(question, &mut |fraction| self.progress(fraction))
    }

    /// Whether it wants what a step prints. If not, that is not even computed.
    fn wants_values(&self) -> bool {
        true
    }

    /// Whether it wants this `expect` to be checked.
    fn wants_check(&self, _expectation: &Expectation) -> bool {
        true
    }

    /// The `expect` at `span` has this actual value. [`Sink::checked`] follows.
    fn answered(&mut self, _expectation: &Expectation, _span: &Span, _actual: &Value) {}

    /// Whether it wants to hear of every step, which is slower.
    fn follows_steps(&self) -> bool {
        false
    }

    /// A step was taken, and its effect is still to be evaluated.
    fn stepped(&mut self, _statement: &Statement, _machine: &Machine) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// A slow count or search has got this far, from 0 to 1. The sink may stop it.
    fn progress(&mut self, _fraction: f64) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Fails if the user wants a long move through the steps to stop.
    #[cfg(feature = "cli")]
    fn check_interrupt(&self) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// The run is about to wait for input.
    fn flush(&mut self) {}
}

/// Collects the printed values, and stops at a failed `expect`.
impl Sink for Vec<Value> {
    fn print(&mut self, _: &Question, value: Value, _: &Span) -> Result<(), Diagnostic> {
        self.push(value);
        Ok(())
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        failure.map_or(Ok(()), Err)
    }
}
