//! Scripts in and out: the earlier sources, `:load`, `:reload` and `:save`.

use std::path::Path;

use super::Session;
use crate::debugger::error::check_interrupt;
use crate::debugger::host::HostSink;
use crate::debugger::timeline::{Breakpoints, Script, Timeline};
use crate::debugger::view::Change;
use crate::language::analysis::{Checker, ErrorCount};
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::Machine;
use crate::language::source::Source;

impl Session<'_> {
    /// Runs a source to its end, and makes what it leaves the start of the timeline.
    pub fn run_earlier_source(&mut self, source: Source) -> Result<(), Diagnostic> {
        let script = Script::read(source, &mut |_| Ok(None))?;
        let mut timeline = Timeline::new(self.start.clone(), script);
        timeline.step(usize::MAX, &mut HostSink::new(self.host))?;
        self.start = timeline.machine().clone();
        self.earlier.push(timeline.into_script());
        self.timeline = Timeline::new(self.start.clone(), Script::empty());
        Ok(())
    }

    /// Waits before a script that follows the earlier sources.
    pub(super) fn open(&mut self, path: &Path) -> Result<(), Diagnostic> {
        self.replace_timeline(path, self.start.clone())?;
        self.show_state(&Change::default())
    }

    pub(super) fn load(&mut self, path: &Path) -> Result<(), Diagnostic> {
        self.replace_timeline(path, Machine::new().strict(self.is_strict))?;
        (self.earlier, self.breakpoints, self.repeat) = (Vec::new(), Breakpoints::default(), None);
        self.show_state(&Change::default())
    }

    pub(super) fn reload(&mut self) -> Result<(), Diagnostic> {
        let path = self.require_script()?.to_owned();
        let script = self.timeline.script();
        let line = script.span(self.timeline.script_steps()).unwrap_or_else(|| script.end()).line();
        let before = Some(self.timeline.machine().board().clone());
        self.replace_timeline(&path, self.start.clone())?;
        let outcome = self.timeline.go_to(line, &mut HostSink::muted(self.host));
        // Any error on the way has just been reported.
        if outcome.is_err() {
            self.warn(&format!("line {line} was not reached"))?;
        }
        self.show_state(&Change { before, merges: Vec::new() })
    }

    pub(super) fn save(&mut self, path: &Path, may_replace: bool) -> Result<(), Diagnostic> {
        let text = self.timeline.to_script(&self.earlier);
        self.host.write(path, &text, may_replace).map_err(|error| {
            let is_loaded = |loaded| self.host.is_same_file(loaded, path);
            if error.is(Code::FileExists) && self.path.as_deref().is_some_and(is_loaded) {
                error.with_help(
                    "this is the loaded script: `--force` would drop its comments and its steps \
                     from here on",
                )
            } else {
                error
            }
        })?;
        self.info(&format!("wrote {} to {}", counted(text.lines().count(), "line"), path.display()))
    }

    /// Reads a script and reports its errors. If it cannot be read, nothing has changed.
    fn replace_timeline(&mut self, path: &Path, mut start: Machine) -> Result<(), Diagnostic> {
        start.start_source();
        let mut checker = Checker::new(start.clone());
        // Warnings are counted apart, so that they hide no error and change no exit status.
        let (mut count, mut warning_count) = (ErrorCount::default(), ErrorCount::default());
        let source = self.host.open(path)?;
        if self.host.is_interactive() && source.is_large_file() {
            self.info(&format!("checking {}…", source.name()))?;
        }
        let script = Script::read(source, &mut |item| {
            check_interrupt(&HostSink::muted(self.host))?;
            if count.is_enough() {
                return Ok(None);
            }
            let errors = checker.errors(item);
            let mut shown = errors.iter().filter(|error| {
                if error.is_warning() { warning_count.admits() } else { count.admits() }
            });
            shown.try_for_each(|error| self.host.report(error))?;
            Ok(Some(errors))
        })?;
        if let Some(remainder) = count.remainder(script.name()) {
            self.host.report(&remainder)?;
        }
        let typed = self.timeline.typed_steps();
        self.timeline = Timeline::new(start.clone(), script);
        (self.start, self.path, self.solution) = (start, Some(path.to_owned()), None);
        self.show_dropped(typed)
    }
}
