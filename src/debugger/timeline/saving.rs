//! The steps that led to the present, as a script.

use std::collections::HashSet;
use std::fmt::{Display, Write};

use super::steps::Kind;
use super::{Script, Timeline};
use crate::language::syntax::{Command, Start, Statement};

impl Timeline {
    /// A script that leaves this state. `earlier` are the sources that ran before the timeline.
    pub fn saved(&self, earlier: &[Script]) -> String {
        let mut page = Page::default();
        for script in earlier {
            for index in lasting_steps(script) {
                page.step(script.kind(index), || script.statement(index));
            }
        }
        let mut kept = self.checkpoints.kept().iter().peekable();
        for position in 0..=self.position() {
            while let Some((_, expectation)) = kept.next_if(|(own, _)| *own == position) {
                page.statement(expectation);
            }
            if position < self.position() {
                page.step(self.steps.kind(position), || self.steps.statement(position));
            }
        }
        page.text
    }
}

/// A source's set-up and its last case, without the `test`. In one file with the sources after it,
/// that would end their set-up too.
fn lasting_steps(script: &Script) -> impl Iterator<Item = usize> {
    let is_test = |&index: &usize| script.kind(index) == Some(Kind::Test);
    let steps = 0..script.len();
    let first = steps.clone().find(is_test).unwrap_or(steps.end);
    let last = steps.clone().rfind(is_test).unwrap_or(steps.end);
    (0..first).chain(last + 1..steps.end)
}

#[derive(Default)]
struct Page {
    text: String,
    test_names: HashSet<String>,
}

impl Page {
    fn step(&mut self, kind: Option<Kind>, statement: impl FnOnce() -> Option<Statement>) {
        if let Some(Kind::Operation(operation)) = kind {
            self.line(operation);
        } else if let Some(statement) = statement() {
            self.statement(&statement);
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement.command() {
            Some(Command::Init(Start::Grid(board))) => {
                self.line(format_args!("init {}", board.aligned_grid("")));
            }
            // A typed `test` may repeat a name, which a file may not.
            Some(Command::Test(name)) => {
                let (mut unique, mut copies) = (name.clone(), 1);
                while !self.test_names.insert(unique.clone()) {
                    copies += 1;
                    unique = format!("{name} ({copies})");
                }
                self.line(Command::Test(unique));
            }
            _ => self.line(statement),
        }
    }

    fn line(&mut self, line: impl Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.text, "{line}");
    }
}
