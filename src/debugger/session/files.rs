//! Scripts in and out: the earlier sources, `:load`, `:reload` and `:save`.

use std::path::Path;

use super::Session;
use crate::debugger::host::Muted;
use crate::debugger::timeline::{Breakpoints, Script, Timeline};
use crate::language::analysis::{Checker, ErrorCount};
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::Machine;
use crate::language::source::Source;

impl Session<'_> {
    /// Runs a source to its end, and makes what it leaves the start of the timeline.
    pub fn run_earlier_source(&mut self, source: Source) -> Result<(), Diagnostic> {
        let script = Script::read(source, |_| Ok(false))?;
        let mut timeline = Timeline::new(self.timeline.machine().clone(), script);
        timeline.step(usize::MAX, self.host)?;
        self.timeline = Timeline::new(timeline.machine().clone(), Script::empty());
        self.earlier.push(timeline.steps.script);
        Ok(())
    }

    /// Reads a script and reports its errors. If it cannot be read, nothing has changed.
    pub(super) fn open(&mut self, path: &Path, start: Machine) -> Result<(), Diagnostic> {
        let source = self.host.open(path)?;
        if self.host.is_interactive() && source.is_large_file() {
            self.info(&format!("checking {}…", source.name()))?;
        }
        let mut checker = Checker::new(start.clone());
        // Warnings are counted apart, so that they hide no error and change no exit status.
        let (mut errors, mut warnings) = (ErrorCount::default(), ErrorCount::default());
        let script = Script::read(source, |item| {
            self.host.check_interrupt()?;
            for report in checker.errors(item) {
                let count = if report.is_warning() {
                    &mut warnings
                } else {
                    &mut errors
                };
                if count.admits() {
                    self.host.report(&report)?;
                }
            }
            Ok(!errors.is_enough())
        })?;
        if let Some(remainder) = errors.remainder(script.name()) {
            self.host.report(&remainder)?;
        }
        let old = std::mem::replace(&mut self.timeline, Timeline::new(start, script));
        (self.path, self.solution) = (Some(path.to_owned()), None);
        self.show_dropped(old.typed_steps())
    }

    pub(super) fn load(&mut self, path: &Path) -> Result<(), Diagnostic> {
        self.open(path, Machine::new().strict(self.is_strict))?;
        (self.earlier, self.breakpoints, self.repeat) = (Vec::new(), Breakpoints::default(), None);
        self.show_state(None)
    }

    pub(super) fn reload(&mut self) -> Result<(), Diagnostic> {
        let path = self.require_script()?.to_owned();
        let next = self.timeline.next_in_script();
        let line = next.unwrap_or_else(|| self.timeline.script().end()).line();
        let before = self.timeline.machine().board().clone();
        self.open(&path, self.timeline.snapshot_at(0).machine)?;
        // Any error on the way has just been reported.
        if self.timeline.go_to(line, &mut Muted(self.host)).is_err() {
            self.warn(&format!("line {line} was not reached"))?;
        }
        self.show_state(Some(&before))
    }

    pub(super) fn save(&mut self, path: &Path, may_replace: bool) -> Result<(), Diagnostic> {
        const IS_LOADED: &str = "this is the loaded script: \
            `--force` would drop its comments and its steps from here on";
        let text = self.timeline.to_script(&self.earlier);
        let file = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let is_loaded = self.path.as_deref().map(file) == Some(file(path));
        self.host.write(path, &text, may_replace).map_err(|error| {
            if is_loaded && error.is(Code::FileExists) {
                error.with_help(IS_LOADED)
            } else {
                error
            }
        })?;
        self.info(&format!(
            "wrote {} to {}",
            counted(text.lines().count(), "line"),
            path.display()
        ))
    }
}
