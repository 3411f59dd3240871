//! Collecting the boards that `ops draw --steps` shows.

use crate::board::{Board, Operation};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::syntax::{Action, Command, Statement};
use crate::report::svg::{self, StripStep, StripStepKind};

const MAX_STEPS: usize = 200;

/// The boards of a picture of steps: the one before the first operation, and the one after each
/// step from there on. Only the steps that `--lines` picks count.
pub(super) struct Strip {
    start: Board,
    steps: Vec<StripStep>,
}

impl Strip {
    pub fn starting_with(board: &Board) -> Self {
        Self {
            start: board.clone(),
            steps: Vec::new(),
        }
    }

    pub fn has_steps(&self) -> bool {
        !self.steps.is_empty()
    }

    pub fn to_svg(&self) -> String {
        svg::strip(&self.start, &self.steps)
    }

    /// Takes in a statement, and the board after it. Those that leave the board alone are no steps.
    pub fn add_statement(
        &mut self,
        statement: &Statement,
        board: &Board,
        is_picked: bool,
    ) -> Result<(), Diagnostic> {
        let kind = match &statement.action {
            Action::Operation(operation) => StripStepKind::Operation(*operation),
            Action::Command(Command::Init(_)) => StripStepKind::Init,
            Action::Command(Command::Test(_)) => StripStepKind::Test,
            Action::Command(
                Command::Layout(_)
                | Command::Rule(_)
                | Command::PrintAll
                | Command::PrintKeypad
                | Command::Print(_)
                | Command::List(_)
                | Command::Expect(_),
            ) => return Ok(()),
        };
        self.add(kind, board, is_picked)
            .map_err(|error| error.at(&statement.span, "this step is over the limit"))
    }

    /// Takes in an operation, and the board after it.
    pub fn add_operation(
        &mut self,
        operation: Operation,
        board: &Board,
        is_picked: bool,
    ) -> Result<(), Diagnostic> {
        self.add(StripStepKind::Operation(operation), board, is_picked)
    }

    fn add(
        &mut self,
        kind: StripStepKind,
        board: &Board,
        is_picked: bool,
    ) -> Result<(), Diagnostic> {
        let is_operation = matches!(kind, StripStepKind::Operation(_));
        // Until the first picked operation, a step only changes the board that the strip starts on.
        let can_be_first = is_picked && is_operation;
        if !self.has_steps() && !can_be_first {
            self.start = board.clone();
            return Ok(());
        }
        if !is_picked {
            return Ok(());
        }
        // A `test` is not drawn if an `init` or another `test` replaces its board at once.
        if !is_operation {
            self.steps.pop_if(|last| last.kind == StripStepKind::Test);
        }
        if self.steps.len() == MAX_STEPS {
            let message = format!("a picture can show at most {MAX_STEPS} steps");
            let help = "pick a part with `--lines A..B`";
            return Err(Diagnostic::new(Code::Limit, message).with_help(help));
        }
        let board = board.clone();
        self.steps.push(StripStep { kind, board });
        Ok(())
    }
}
