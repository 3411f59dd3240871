//! What `:save` writes: the steps that led to the present, as a script.

use std::collections::HashMap;
use std::fmt::{Display, Write};

use super::script::Script;
use super::step_list::{StepKind, StepList};
use super::timeline::Timeline;
use crate::language::syntax::{Command, Start, Statement};

/// A script that leaves the timeline's present state. `earlier` are the sources that ran before it.
///
/// Every statement starts its line with a keyword or an operation, and every grid has brackets, so
/// no line can be read as a row of the `init` before it.
pub(super) fn script_text(earlier: &[Script], timeline: &Timeline) -> String {
    let mut writer = ScriptWriter::default();
    for script in earlier {
        for index in set_up_and_last_case(&script.steps) {
            writer.write_step(&script.steps, index);
        }
    }
    for position in 0..timeline.position() {
        writer.text += timeline.expectations_at(position);
        let (steps, index) = timeline.steps().locate(position);
        writer.write_step(steps, index);
    }
    writer.text + timeline.expectations_at(timeline.position())
}

/// The steps that decide the state which a source leaves: its set-up and its last case. That
/// case's `test` is left out, as in one file it would also end the set-up of the later sources.
fn set_up_and_last_case(steps: &StepList) -> impl Iterator<Item = usize> {
    let mut tests = (0..steps.len()).filter(|&index| steps.kind(index) == Some(StepKind::Test));
    let first_test = tests.next().unwrap_or(steps.len());
    let last_test = tests.next_back().unwrap_or(first_test);
    (0..first_test).chain(last_test + 1..steps.len())
}

#[derive(Default)]
struct ScriptWriter {
    text: String,
    /// Each case's name so far, with the number of its last copy: 3 for `a` after `a (3)`.
    case_names: HashMap<String, usize>,
}

impl ScriptWriter {
    fn write_step(&mut self, steps: &StepList, index: usize) {
        // An operation can be written without parsing it again, and there may be millions.
        if let Some(StepKind::Operation(operation)) = steps.kind(index) {
            self.write_line(operation);
        } else if let Some(statement) = steps.statement(index) {
            self.write_statement(&statement);
        }
    }

    fn write_statement(&mut self, statement: &Statement) {
        match statement.command() {
            Some(Command::Init(Start::Grid(board))) => {
                self.write_line(format_args!("init {}", board.aligned_grid("")));
            }
            Some(Command::Test(name)) => {
                if !self.text.is_empty() {
                    self.write_line("");
                }
                let name = self.unique_name(name);
                self.write_line(Command::Test(name));
            }
            _ => self.write_line(statement),
        }
    }

    /// A typed `test` may repeat a name, which a file may not. The second `a` becomes `a (2)`.
    fn unique_name(&mut self, name: &str) -> String {
        let mut unique = name.to_owned();
        while self.case_names.contains_key(&unique) {
            let copies = self.case_names.entry(name.to_owned()).or_default();
            *copies += 1;
            unique = format!("{name} ({copies})");
        }
        self.case_names.insert(unique.clone(), 1);
        unique
    }

    fn write_line(&mut self, line: impl Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.text, "{line}");
    }
}
