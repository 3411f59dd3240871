//! A REPL session: it reads entries from its host, and runs each on a timeline.

mod breakpoints;
mod files;
mod movement;
#[cfg(test)]
mod tests;
mod typing;

use std::io;
use std::path::{Path, PathBuf};

use super::command::{Command, Move};
use super::entry::{Entries, Entry};
use super::solution::Solution;
use super::timeline::{Breakpoints, Script, Snapshot, Timeline};
use super::{Host, help, view};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::Machine;
use crate::report::palette;

pub(crate) struct Session<'a> {
    host: &'a mut dyn Host,
    is_strict: bool,
    /// The sources that ran before the timeline.
    earlier: Vec<Script>,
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
    has_quit: bool,
}

impl<'a> Session<'a> {
    pub fn new(host: &'a mut dyn Host, is_strict: bool) -> Self {
        Self {
            host,
            is_strict,
            earlier: Vec::new(),
            path: None,
            timeline: Timeline::new(Machine::new().strict(is_strict), Script::empty()),
            breakpoints: Breakpoints::default(),
            solution: None,
            repeat: None,
            undrawn: None,
            has_quit: false,
        }
    }

    /// Loads the script, if there is one, and then runs the host's input to its end.
    pub fn run(mut self, script: Option<&Path>) -> Result<(), Diagnostic> {
        if self.host.is_interactive() {
            let version = env!("CARGO_PKG_VERSION");
            self.info(&format!(
                "ops {version}. `:help` lists the commands; Ctrl-D leaves."
            ))?;
        }
        if let Some(path) = script {
            self.open(path, self.timeline.machine().clone())?;
        }
        if script.is_some() || self.host.is_interactive() {
            self.show_state(None)?;
        }
        let mut correction = String::new();
        while !self.has_quit
            && let Some(entries) = self.host.read(&correction)?
        {
            correction = self.run_entries(entries)?.unwrap_or_default();
        }
        Ok(())
    }

    /// Gives the correction of the last entry. An earlier one would run out of order.
    fn run_entries(&mut self, mut entries: Entries) -> Result<Option<String>, Diagnostic> {
        let mut correction = None;
        while !self.has_quit
            && self.host.check_interrupt().is_ok()
            && let Some(entry) = entries.next(&mut || self.host.flush())
        {
            let error = entry.and_then(|entry| self.run_entry(entry)).err();
            correction = error.as_ref().and_then(|error| entries.corrected(error));
            error.map_or(Ok(()), |error| self.report(error))?;
            // However many lines were pasted, the board is drawn once.
            if !entries.is_paste {
                self.show_typed_change()?;
            }
        }
        self.show_typed_change().map(|()| correction)
    }

    fn run_entry(&mut self, entry: Entry) -> Result<(), Diagnostic> {
        let command = match (entry, self.repeat) {
            (Entry::Statements(items), _) => return self.enter(items),
            (Entry::Command(command), _) => command,
            (Entry::Blank, Some(movement)) => Command::Move(movement),
            (Entry::Blank, None) => return Ok(()),
        };
        self.show_typed_change()?;
        match command {
            Command::Move(movement) => self.run_move(movement)?,
            Command::Load(path) => self.load(&path)?,
            Command::Reload => self.reload()?,
            Command::Save { path, may_replace } => self.save(&path, may_replace)?,
            Command::AddBreakpoint(breakpoint) => self.add_breakpoint(breakpoint)?,
            Command::ListBreakpoints => self.list_breakpoints()?,
            Command::DeleteBreakpoint(number) => self.delete_breakpoint(number)?,
            Command::List => self.list()?,
            Command::Solve(condition) => self.solve(&condition)?,
            Command::Play => self.play()?,
            Command::Help(word) => self.host.show(&help::text(word, self.host.style())?)?,
            Command::Quit => self.has_quit = true,
        }
        Ok(())
    }

    /// Reports an error so that the session can go on, unless no one is left to read it.
    fn report(&mut self, error: Diagnostic) -> Result<(), Diagnostic> {
        if error.is_io(io::ErrorKind::BrokenPipe) {
            Err(error)
        } else if error.is(Code::Interrupted) {
            // The terminal has echoed `^C` on this line.
            self.host.show("\n")?;
            self.warn(error.message())
        } else {
            self.host.report(&error)
        }
    }

    /// The loaded script's file, for a command that makes no sense without one.
    fn require_script(&self) -> Result<&Path, Diagnostic> {
        let error = || Diagnostic::new(Code::Usage, "no script is loaded");
        self.path
            .as_deref()
            .ok_or_else(|| error().with_help("write `:load FILE`"))
    }

    fn info(&mut self, message: &str) -> Result<(), Diagnostic> {
        self.host
            .show(&view::message(message, palette::FAINT, self.host.style()))
    }

    fn warn(&mut self, message: &str) -> Result<(), Diagnostic> {
        self.host
            .show(&view::message(message, palette::CAUTION, self.host.style()))
    }
}
