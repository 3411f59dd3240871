//! The steps that led to the present, as a script.

use std::collections::HashMap;
use std::fmt::{Display, Write};

use super::script::StepKind;
use super::{Script, Timeline};
use crate::language::syntax::{Command, Start, Statement};

impl Timeline {
    /// A script that leaves this state. `earlier` are the sources that ran before the timeline.
    ///
    /// Every statement starts its line with a keyword or an operation, and every grid has
    /// brackets, so no line can be read as a row of the `init` before it.
    pub fn to_script(&self, earlier: &[Script]) -> String {
        let mut writer = ScriptWriter::default();
        for script in earlier {
            for index in lasting_steps(script) {
                writer.step(script.kind(index), || script.statement(index));
            }
        }
        let expected = |position| self.expectations.get(&position).map_or("", String::as_str);
        for position in 0..self.position() {
            writer.text += expected(position);
            writer.step(self.steps.kind(position), || self.steps.statement(position));
        }
        writer.text + expected(self.position())
    }
}

/// A source's set-up and its last case, without the `test`. In one file with the sources after it,
/// that would end their set-up too.
fn lasting_steps(script: &Script) -> impl Iterator<Item = usize> {
    let is_test = |&index: &usize| script.kind(index) == Some(StepKind::Test);
    let steps = 0..script.len();
    let first = steps.clone().find(is_test).unwrap_or(steps.end);
    let last = steps.clone().rfind(is_test).unwrap_or(steps.end);
    (0..first).chain(last + 1..steps.end)
}

#[derive(Default)]
struct ScriptWriter {
    text: String,
    /// Each test name so far, with the last number that was tried to make a copy of it unique.
    test_names: HashMap<String, usize>,
}

impl ScriptWriter {
    fn step(&mut self, kind: Option<StepKind>, statement: impl FnOnce() -> Option<Statement>) {
        if let Some(StepKind::Operation(operation)) = kind {
            return self.line(operation);
        }
        let Some(statement) = statement() else { return };
        match statement.command() {
            Some(Command::Init(Start::Grid(board))) => {
                self.line(format_args!("init {}", board.aligned_grid("")));
            }
            Some(Command::Test(name)) => {
                let name = self.unique_name(name);
                self.line(Command::Test(name));
            }
            _ => self.line(statement),
        }
    }

    /// A typed `test` may repeat a name, which a file may not.
    fn unique_name(&mut self, name: &str) -> String {
        let mut unique = name.to_owned();
        while self.test_names.contains_key(&unique) {
            let copies = self.test_names.entry(name.to_owned()).or_default();
            *copies += 1;
            unique = format!("{name} ({copies})");
        }
        self.test_names.insert(unique.clone(), 1);
        unique
    }

    fn line(&mut self, line: impl Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.text, "{line}");
    }
}
