//! `:break`, `:watch` and `:delete`, and the message for a breakpoint that was hit.

use super::Session;
use crate::debugger::error::DebuggerError;
use crate::debugger::timeline::{Breakpoint, Hit};
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::{counted, quoted, shortened};
use crate::language::machine::Value;
use crate::report::{draw_board, step_text};

impl Session<'_> {
    pub(super) fn add_breakpoint(&mut self, mut breakpoint: Breakpoint) -> Result<(), Diagnostic> {
        if let Breakpoint::Line(line) = &mut breakpoint {
            *line = self.line_with_step(*line)?;
        }
        // A later `init` or layout may give the query a value, so this is no error.
        let machine = self.timeline.machine();
        let problem = breakpoint.query().and_then(|query| machine.question(query).err());
        let number = self.breakpoints.add(breakpoint);
        self.info(&self.describe_breakpoint(number))?;
        problem.map_or(Ok(()), |error| self.warn(&format!("no value for now: {}", error.message())))
    }

    pub(super) fn list_breakpoints(&mut self) -> Result<(), Diagnostic> {
        let lines: Vec<_> = self.breakpoints.iter().map(describe).collect();
        if lines.is_empty() {
            return self.info("there are no breakpoints");
        }
        lines.iter().try_for_each(|line| self.info(line))
    }

    /// Without a number, deletes all of them.
    pub(super) fn delete_breakpoint(&mut self, number: Option<usize>) -> Result<(), Diagnostic> {
        let Some(number) = number else {
            let count = self.breakpoints.clear();
            return self.info(&format!("removed {}", counted(count, "breakpoint")));
        };
        let removed = self.breakpoints.remove(number);
        let breakpoint = removed.ok_or(DebuggerError::NoSuchBreakpoint(number))?;
        self.info(&format!("removed {}", describe((number, &breakpoint))))
    }

    /// A board does not fit in a sentence, so its old value goes above the new one.
    pub(super) fn show_board_before(&mut self, hits: &[Hit]) -> Result<(), Diagnostic> {
        for hit in hits {
            if let Hit::Change { before, .. } = hit
                && let Some(Value::Board(board)) = before.as_deref()
            {
                self.info("before")?;
                self.host.eprint(&draw_board(board, &[], self.host.stderr_style()))?;
                return self.info("after");
            }
        }
        Ok(())
    }

    pub(super) fn show_hit(&mut self, hit: &Hit) -> Result<(), Diagnostic> {
        let step = self.describe_last_step();
        let (number, before, after) = match hit {
            Hit::FailedExpect => return self.warn(&format!("stopped: {step} failed")),
            Hit::Line(number) => return self.warn(&self.describe_breakpoint(*number)),
            Hit::Change { number, before, after } => (number, before.as_deref(), after.as_deref()),
        };
        if let Some(Value::Board(_)) = before {
            return self.warn(&format!("breakpoint {number}: {step} changed the board"));
        }
        let query = self.breakpoints.get(*number).and_then(Breakpoint::query);
        let query = query.map(ToString::to_string).unwrap_or_default();
        let [before, after] = [before, after].map(|value| {
            value.map_or("no value".to_owned(), |value| shortened(&value.on_one_line(), 44))
        });
        self.warn(&format!("breakpoint {number}: {step} changed {query} from {before} to {after}"))
    }

    fn describe_breakpoint(&self, number: usize) -> String {
        self.breakpoints.get(number).map(|it| describe((number, it))).unwrap_or_default()
    }

    fn describe_last_step(&self) -> String {
        let Some(step) = self.timeline.last_step() else { return String::new() };
        let text = quoted(&step_text(&step));
        if self.timeline.last_step_is_typed() {
            format!("the typed {text}")
        } else {
            format!("{text} on line {}", step.line())
        }
    }

    /// The line itself, or the next one that has a step.
    fn line_with_step(&self, line: usize) -> Result<usize, DebuggerError> {
        self.require_script()?;
        let script = self.timeline.script();
        let step = script.statement(script.first_step_from(line));
        step.map(|step| step.line()).ok_or_else(|| DebuggerError::NoStepFromLine {
            script: script.name().to_owned(),
            line,
            error_line: script.error().and_then(Diagnostic::line),
        })
    }
}

fn describe((number, breakpoint): (usize, &Breakpoint)) -> String {
    format!("breakpoint {number}: {}", shortened(&breakpoint.to_string(), 100))
}
