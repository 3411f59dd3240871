//! The REPL: lines from a person or a pipe, acted out on a timeline.

mod advice;
mod command;
mod editor;
mod entry;
mod help;
mod listing;
mod loading;
mod manual;
mod moving;
mod play;
mod speaker;
mod stopping;
mod view;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::cli::console::Console;
use crate::cli::interrupt;
use crate::debugger::timeline::{Breakpoints, Script, Timeline};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::Machine;
use crate::language::source::Source;
use crate::report::palette;
use command::{Command, Move};
use editor::Editor;
use entry::{Entries, Entry};

pub(crate) struct Session<'a> {
    console: &'a mut Console,
    is_interactive: bool,
    is_strict: bool,
    /// The sources that ran at once, and the machine that they left.
    earlier: Vec<Script>,
    start: Machine,
    /// The script's file, if one is loaded.
    path: Option<PathBuf>,
    timeline: Timeline,
    stops: Breakpoints,
    /// What an empty line does.
    repeated: Option<Move>,
}

impl<'a> Session<'a> {
    pub fn new(console: &'a mut Console, is_strict: bool) -> Self {
        let start = Machine::new().strict(is_strict);
        Self {
            console,
            is_interactive: io::stdin().is_terminal(),
            is_strict,
            earlier: Vec::new(),
            timeline: Timeline::new(start.clone(), Script::empty()),
            start,
            path: None,
            stops: Breakpoints::default(),
            repeated: None,
        }
    }

    /// Loads the script, if there is one, and then obeys standard input to its end.
    pub fn converse(mut self, script: Option<&Path>) -> Result<(), Diagnostic> {
        if self.is_interactive {
            let version = env!("CARGO_PKG_VERSION");
            self.note(&format!("ops {version}. `:help` lists the commands; Ctrl-D leaves."))?;
        }
        match script {
            Some(path) => self.open(path)?,
            None if self.is_interactive => self.show_place(&view::Change::default())?,
            None => {}
        }
        if self.is_interactive { self.read_terminal() } else { self.read_pipe() }
    }

    fn read_terminal(&mut self) -> Result<(), Diagnostic> {
        interrupt::catch_ctrl_c();
        let mut editor = Editor::new(self.console.stderr_style)?;
        let mut entries = Entries::new("<typed>");
        loop {
            if let Some(trouble) = editor.take_trouble() {
                self.note(&trouble)?;
            }
            self.console.flush()?;
            let Some(lines) = editor.read()? else { break };
            interrupt::clear();
            self.console.measure();
            // A blank line in the midst of a paste is no request to move.
            let is_pasted = lines.contains('\n');
            let mut batch: Vec<_> = lines.split('\n').flat_map(|line| entries.push(line)).collect();
            batch.extend(entries.finish());
            batch.retain(|entry| !(is_pasted && matches!(entry, Ok(Entry::Blank))));
            // The rows of a pasted board are one mistake.
            let is_stray = |entry: &Result<_, Diagnostic>| {
                entry.as_ref().is_err_and(|error| error.is(Code::StrayLine))
            };
            batch.dedup_by(|next, entry| is_stray(next) && is_stray(entry));
            if self.obey_all(batch)?.is_break() {
                break;
            }
        }
        interrupt::clear();
        self.console.reset_status();
        Ok(())
    }

    fn read_pipe(&mut self) -> Result<(), Diagnostic> {
        const NAME: &str = "<stdin>";
        let (mut source, mut entries) = (Source::new(NAME, io::stdin()), Entries::new(NAME));
        loop {
            self.console.flush()?;
            let Some(text) = source.next_lines(&mut || {})? else { break };
            if self.obey_all(text.content().lines().flat_map(|line| entries.push(line)))?.is_break()
            {
                return Ok(());
            }
        }
        self.obey_all(entries.finish()).map(drop)
    }

    /// Goes on after an error, unless no one is left to read of it. Breaks on `:quit`.
    fn obey_all(
        &mut self,
        entries: impl IntoIterator<Item = Result<Entry, Diagnostic>>,
    ) -> Result<ControlFlow<()>, Diagnostic> {
        for entry in entries.into_iter().take_while(|_| !interrupt::is_requested()) {
            match entry.and_then(|entry| self.run_command(entry)) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(quit) => return Ok(quit),
                Err(error) => self.complain(error)?,
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn run_command(&mut self, entry: Entry) -> Result<ControlFlow<()>, Diagnostic> {
        match entry {
            Entry::Blank => self.repeated.map_or(Ok(()), |again| self.travel(again)),
            Entry::Statements(statements) => self.enter(statements),
            Entry::Command(command) => match command {
                Command::Move(movement) => self.travel(movement),
                Command::Load(path) => self.load(&path),
                Command::Reload => self.reload(),
                Command::Save { path, may_replace } => self.save(&path, may_replace),
                Command::AddStop(stop) => self.add_stop(stop),
                Command::ListStops => self.list_stops(),
                Command::Delete(number) => self.delete(number),
                Command::List => self.list(),
                Command::Play => self.play(),
                Command::Help(word) => {
                    self.show(&help::text(word.as_ref(), self.console.stderr_style)?)
                }
                Command::Quit => return Ok(ControlFlow::Break(())),
            },
        }
        .map(ControlFlow::Continue)
    }

    fn complain(&mut self, error: Diagnostic) -> Result<(), Diagnostic> {
        if error.is_io(io::ErrorKind::BrokenPipe) {
            Err(error)
        } else if error.is(Code::Interrupted) {
            // The terminal has echoed `^C` on this line.
            self.show("\n")?;
            self.say(error.message())
        } else {
            self.console.report(&error)
        }
    }

    /// The loaded script's file, for a command that makes no sense without one.
    fn require_script(&self) -> Result<&Path, Diagnostic> {
        self.path.as_deref().ok_or_else(|| {
            Diagnostic::new(Code::Usage, "no script is loaded").with_help("write `:load FILE`")
        })
    }

    /// Writes text that is ready for the terminal.
    fn show(&mut self, text: &str) -> Result<(), Diagnostic> {
        if self.is_interactive {
            self.console.eprint(text)
        } else {
            self.console.eprint_for_person(text)
        }
    }

    fn say(&mut self, sentence: &str) -> Result<(), Diagnostic> {
        self.show(&view::sentence(sentence, palette::CAUTION, self.console.stderr_style))
    }

    fn note(&mut self, sentence: &str) -> Result<(), Diagnostic> {
        self.show(&view::sentence(sentence, palette::FAINT, self.console.stderr_style))
    }
}
