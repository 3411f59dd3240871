//! A REPL session: it reads entries from its host, and runs each on a timeline.

mod breakpoints;
mod files;
mod listing;
mod movement;
mod solution;
#[cfg(test)]
mod tests;
mod typing;

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::command::{Command, Move};
use super::entry::{Entries, Entry};
use super::error::DebuggerError;
use super::solution::Solution;
use super::timeline::{Breakpoints, Script, Snapshot, Timeline};
use super::view::{self, Change};
use super::{Host, Input, help};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::Machine;
use crate::report::palette;

pub(crate) struct Session<'a> {
    host: &'a mut dyn Host,
    is_strict: bool,
    /// The sources that ran before the timeline, and the machine that they left.
    earlier: Vec<Script>,
    start: Machine,
    /// The script's file, if one is loaded.
    path: Option<PathBuf>,
    timeline: Timeline,
    breakpoints: Breakpoints,
    /// The swipes from `:solve`, while they can be stepped through.
    solution: Option<Solution>,
    /// What an empty line does.
    repeat: Option<Move>,
    /// The state before the typed steps that have not been shown, and whether any was on the board.
    undrawn: Option<(Snapshot, bool)>,
    /// The corrected line that the next prompt offers.
    correction: Option<String>,
}

impl<'a> Session<'a> {
    pub fn new(host: &'a mut dyn Host, is_strict: bool) -> Self {
        let start = Machine::new().strict(is_strict);
        Self {
            host,
            is_strict,
            earlier: Vec::new(),
            timeline: Timeline::new(start.clone(), Script::empty()),
            start,
            path: None,
            breakpoints: Breakpoints::default(),
            solution: None,
            repeat: None,
            undrawn: None,
            correction: None,
        }
    }

    /// Loads the script, if there is one, and then runs the host's input to its end.
    pub fn run(mut self, script: Option<&Path>) -> Result<(), Diagnostic> {
        if self.host.is_interactive() {
            let version = env!("CARGO_PKG_VERSION");
            self.info(&format!("ops {version}. `:help` lists the commands; Ctrl-D leaves."))?;
        }
        match script {
            Some(path) => self.open(path)?,
            None if self.host.is_interactive() => self.show_state(&Change::default())?,
            None => {}
        }
        let mut next_line = 1;
        while let Some(input) = self.host.read(self.correction.take().as_deref())? {
            let flow = match input {
                Input::Typed(text) => {
                    let entries = Entries::typed(&text, next_line);
                    next_line += text.split('\n').count();
                    self.run_typed(entries, text.contains('\n'))?
                }
                Input::Stream(source) => self.run_stream(Entries::streamed(*source))?,
            };
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Draws the board once at the end, however many lines were pasted. Breaks on `:quit`.
    fn run_typed(
        &mut self,
        mut entries: Entries,
        is_paste: bool,
    ) -> Result<ControlFlow<()>, Diagnostic> {
        let mut follows_stray_line = false;
        while !self.host.is_interrupted()
            && let Some(entry) = entries.next(&mut || {})
        {
            // A blank line in a paste is no request to move, and its stray rows are one mistake.
            let is_stray = entry.as_ref().is_err_and(|error| error.is(Code::StrayLine));
            if (is_paste && matches!(entry, Ok(Entry::Blank))) || (is_stray && follows_stray_line) {
                continue;
            }
            follows_stray_line = is_stray;
            // A corrected line would run out of order if other lines have run after it.
            self.correction = None;
            match entry.and_then(|entry| self.run_entry(entry)) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(quit) => return Ok(quit),
                Err(error) => {
                    self.correction = entries.corrected(&error);
                    self.report(error)?;
                }
            }
        }
        self.show_typed_change().map(ControlFlow::Continue)
    }

    /// Breaks on `:quit`.
    fn run_stream(&mut self, mut entries: Entries) -> Result<ControlFlow<()>, Diagnostic> {
        while let Some(entry) = entries.next(&mut || self.host.flush()) {
            match entry.and_then(|entry| self.run_entry(entry)) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(quit) => return Ok(quit),
                Err(error) => self.report(error)?,
            }
            self.show_typed_change()?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn run_entry(&mut self, entry: Entry) -> Result<ControlFlow<()>, Diagnostic> {
        let command = match (entry, self.repeat) {
            (Entry::Statements(items), _) => return self.enter(items).map(ControlFlow::Continue),
            (Entry::Command(command), _) => command,
            (Entry::Blank, Some(movement)) => Command::Move(movement),
            (Entry::Blank, None) => return Ok(ControlFlow::Continue(())),
        };
        self.show_typed_change()?;
        match command {
            Command::Move(movement) => self.run_move(movement),
            Command::Load(path) => self.load(&path),
            Command::Reload => self.reload(),
            Command::Save { path, may_replace } => self.save(&path, may_replace),
            Command::AddBreakpoint(breakpoint) => self.add_breakpoint(breakpoint),
            Command::ListBreakpoints => self.list_breakpoints(),
            Command::DeleteBreakpoint(number) => self.delete_breakpoint(number),
            Command::List => self.list(),
            Command::Solve(condition) => self.solve(&condition),
            Command::Play => self.play(),
            Command::Help(word) => {
                self.host.eprint(&help::text(word.as_ref(), self.host.stderr_style())?)
            }
            Command::Quit => return Ok(ControlFlow::Break(())),
        }
        .map(ControlFlow::Continue)
    }

    /// Reports an error so that the session can go on, unless no one is left to read it.
    fn report(&mut self, error: Diagnostic) -> Result<(), Diagnostic> {
        if error.is_io(io::ErrorKind::BrokenPipe) {
            Err(error)
        } else if error.is(Code::Interrupted) {
            // The terminal has echoed `^C` on this line.
            self.host.eprint("\n")?;
            self.warn(error.message())
        } else {
            self.host.report(&error)
        }
    }

    /// The loaded script's file, for a command that makes no sense without one.
    fn require_script(&self) -> Result<&Path, DebuggerError> {
        self.path.as_deref().ok_or(DebuggerError::NoScript)
    }

    fn info(&mut self, message: &str) -> Result<(), Diagnostic> {
        self.host.eprint(&view::message(message, palette::FAINT, self.host.stderr_style()))
    }

    fn warn(&mut self, message: &str) -> Result<(), Diagnostic> {
        self.host.eprint(&view::message(message, palette::CAUTION, self.host.stderr_style()))
    }
}
