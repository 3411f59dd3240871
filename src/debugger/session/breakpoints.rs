//! `:break`, `:watch`, `:delete` and `:list`.

use super::Session;
use crate::debugger::timeline::Breakpoint;
use crate::debugger::view;
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic};

impl Session<'_> {
    pub(super) fn add_breakpoint(&mut self, mut breakpoint: Breakpoint) -> Result<(), Diagnostic> {
        if let Breakpoint::Line(line) = &mut breakpoint {
            self.require_script()?;
            *line = self.timeline.script().line_with_step(*line)?;
        }
        let number = self.breakpoints.add(breakpoint.clone());
        self.info(&view::breakpoint(number, &breakpoint))?;
        // A later `init` or layout may give the query a value, so this is no error.
        let machine = self.timeline.machine();
        let problem = breakpoint
            .query()
            .and_then(|query| machine.question(query).err());
        problem.map_or(Ok(()), |error| {
            self.warn(&format!("no value for now: {}", error.message()))
        })
    }

    pub(super) fn list_breakpoints(&mut self) -> Result<(), Diagnostic> {
        let all = self.breakpoints.by_number.clone();
        if all.is_empty() {
            return self.info("there are no breakpoints");
        }
        all.iter()
            .try_for_each(|(&number, it)| self.info(&view::breakpoint(number, it)))
    }

    /// Without a number, deletes all of them.
    pub(super) fn delete_breakpoint(&mut self, number: Option<usize>) -> Result<(), Diagnostic> {
        let all = &mut self.breakpoints.by_number;
        let removed = match number {
            None => counted(std::mem::take(all).len(), "breakpoint"),
            Some(number) => {
                let removed = all.remove(&number).ok_or_else(|| {
                    Diagnostic::new(Code::Usage, format!("there is no breakpoint {number}"))
                        .with_help("`:break` lists the breakpoints with their numbers")
                })?;
                view::breakpoint(number, &removed)
            }
        };
        self.info(&format!("removed {removed}"))
    }

    pub(super) fn list(&mut self) -> Result<(), Diagnostic> {
        self.require_script()?;
        let lines = self.breakpoints.lines().map(|(_, line)| line);
        let marked: Vec<_> = lines
            .flat_map(|it| self.timeline.script().line_with_step(it))
            .collect();
        self.host
            .show(&view::listing(&self.timeline, &marked, self.host.style()))?;
        if self.breakpoints.by_number.is_empty() {
            Ok(())
        } else {
            self.list_breakpoints()
        }
    }
}
