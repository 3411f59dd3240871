//! What `:save` writes: the steps that led to the present, as a script.

use std::collections::HashMap;
use std::fmt::{Display, Write};

use super::script::Script;
use super::step_list::{StepKind, StepList};
use super::timeline::Timeline;
use crate::language::syntax::{Command, Start, Statement};

/// A script's text, and how it differs from what was typed.
#[derive(Default)]
pub(super) struct SavedScript {
    pub text: String,
    /// Each case's name, with the number of its last copy: 3 for `a` after `a (3)`.
    pub case_names: HashMap<String, usize>,
    /// The names that were given to cases whose own name was taken.
    pub new_names: Vec<String>,
    /// The typed `expect`s that were left out.
    pub failed_expects: Vec<String>,
}

/// A script that leaves the timeline's present state. `earlier` are the sources that ran before it.
pub(super) fn steps_so_far(earlier: &[Script], timeline: &Timeline) -> SavedScript {
    let mut writer = ScriptWriter::after(earlier);
    writer.write_expectations(timeline, 0);
    for position in 0..timeline.position() {
        writer.write_step_from(timeline, position);
        writer.write_expectations(timeline, position + 1);
    }
    writer.finish()
}

/// The steps that decide the state which a source leaves: its set-up and its last case. That
/// case's `test` is left out, as in one file it would also end the set-up of the later sources.
fn set_up_and_last_case(steps: &StepList) -> impl Iterator<Item = usize> {
    let mut tests = (0..steps.len()).filter(|&index| steps.kind(index) == Some(StepKind::Test));
    let first_test = tests.next().unwrap_or(steps.len());
    let last_test = tests.next_back().unwrap_or(first_test);
    (0..first_test).chain(last_test + 1..steps.len())
}

/// Every statement that it writes starts its line with a keyword or an operation, and every grid
/// has brackets, so no line can be read as a row of the `init` before it.
pub(super) struct ScriptWriter {
    saved: SavedScript,
}

impl ScriptWriter {
    /// A writer that has written the sources that ran before the timeline.
    pub fn after(earlier: &[Script]) -> Self {
        let mut writer = Self {
            saved: SavedScript::default(),
        };
        for script in earlier {
            for index in set_up_and_last_case(&script.steps) {
                writer.write_step(&script.steps, index);
            }
        }
        writer
    }

    pub fn finish(self) -> SavedScript {
        self.saved
    }

    /// The bytes written so far.
    pub fn length(&self) -> usize {
        self.saved.text.len()
    }

    /// Adds a piece of a script as it is.
    pub fn copy(&mut self, text: &str) {
        self.saved.text += text;
    }

    /// Keeps a name for a case that is copied, so that no written case takes it.
    pub fn reserve_name(&mut self, name: &str) {
        self.saved.case_names.insert(name.to_owned(), 1);
    }

    /// Writes the step that is taken from a position.
    pub fn write_step_from(&mut self, timeline: &Timeline, position: usize) {
        let (steps, index) = timeline.steps().locate(position);
        self.write_step(steps, index);
    }

    /// Writes the `expect`s that were typed at a position, if they held.
    pub fn write_expectations(&mut self, timeline: &Timeline, position: usize) {
        for expectation in timeline.expectations_at(position) {
            if expectation.has_held {
                self.write_line(&expectation.text);
            } else {
                self.saved.failed_expects.push(expectation.text.clone());
            }
        }
    }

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
                if !self.saved.text.is_empty() {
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
        while self.saved.case_names.contains_key(&unique) {
            let copies = self.saved.case_names.entry(name.to_owned()).or_default();
            *copies += 1;
            unique = format!("{name} ({copies})");
        }
        self.reserve_name(&unique);
        if unique != name {
            self.saved.new_names.push(unique.clone());
        }
        unique
    }

    fn write_line(&mut self, line: impl Display) {
        let text = &mut self.saved.text;
        // A copied piece may end in the middle of a line.
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        // Writing to a string cannot fail.
        let _ = writeln!(text, "{line}");
    }
}
