//! This process as the host of a session: its streams, its files and its signals.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::editor::Editor;
use super::terminal;
use crate::cli::console::Console;
use crate::cli::printer::CountMeter;
use crate::cli::{files, interrupt};
use crate::debugger::{Entries, Host, Play};
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::machine::{Question, Sink, Value};
use crate::language::source::Source;
use crate::report::{self, OutputStyle};

pub(super) struct ProcessHost<'a> {
    console: &'a mut Console,
    meter: CountMeter,
    is_interactive: bool,
    /// Made at the first prompt. Until then, Ctrl-C ends the process.
    editor: Option<Editor>,
    /// Standard input, until it is read, if it is no terminal.
    stream: Option<Source>,
}

impl<'a> ProcessHost<'a> {
    pub fn new(console: &'a mut Console) -> Self {
        let is_interactive = io::stdin().is_terminal();
        let stream = (!is_interactive).then(|| Source::new("<stdin>", io::stdin()));
        Self {
            console,
            meter: CountMeter::default(),
            is_interactive,
            editor: None,
            stream,
        }
    }

    /// Ends a session that the user left. At a prompt, its errors have been dealt with.
    pub fn finish(self) {
        if self.is_interactive {
            interrupt::clear();
            self.console.reset_status();
        }
    }
}

impl Host for ProcessHost<'_> {
    fn is_interactive(&self) -> bool {
        self.is_interactive
    }

    fn read(&mut self, correction: &str) -> Result<Option<Entries>, Diagnostic> {
        match &mut self.editor {
            _ if !self.is_interactive => Ok(self.stream.take().map(Entries::streamed)),
            Some(editor) => editor.read(correction, self.console),
            none => none
                .insert(Editor::new(self.console)?)
                .read("", self.console),
        }
    }

    fn print_line(&mut self, line: &str) -> Result<(), Diagnostic> {
        self.console.print(&format!("{line}\n"))
    }

    fn show(&mut self, text: &str) -> Result<(), Diagnostic> {
        if self.is_interactive {
            self.console.eprint(text)
        } else {
            self.console.eprint_for_person(text)
        }
    }

    fn style(&self) -> OutputStyle {
        self.console.stderr_style
    }

    fn report(&mut self, diagnostic: &Diagnostic) -> Result<(), Diagnostic> {
        self.console.report(diagnostic)
    }

    fn open(&mut self, path: &Path) -> Result<Source, Diagnostic> {
        Source::open(&expand_home(path))
    }

    fn write(&mut self, path: &Path, text: &str, may_replace: bool) -> Result<(), Diagnostic> {
        // The file may be standard output, where it must follow the values so far.
        self.console.flush()?;
        files::write(&expand_home(path), text.as_bytes(), may_replace)
    }

    fn play(&mut self, game: &mut Play) -> Result<(), Diagnostic> {
        if !self.is_interactive || !self.style().is_terminal || terminal::is_dumb() {
            return Err(Diagnostic::new(Code::Usage, "`:play` needs a terminal")
                .with_help("write the swipes and tiles as statements, as in `L; P 1 4 2`"));
        }
        let outcome = terminal::play(game, self.console);
        outcome.map_err(|error| Diagnostic::io("use", "the terminal", &error))
    }
}

/// Ctrl-C ends a long list, count or search.
impl Sink for ProcessHost<'_> {
    fn print(&mut self, question: &Question, value: Value, _: &Span) -> Result<(), Diagnostic> {
        let Value::Sequences(sequences) = value else {
            self.console
                .print(&report::value(question, &value, self.console.stdout_style))?;
            return if self.is_interactive {
                self.console.flush()
            } else {
                Ok(())
            };
        };
        for keys in sequences {
            self.check_interrupt()?;
            self.print_line(&keys)?;
        }
        Ok(())
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        failure.map_or(Ok(()), |failure| self.console.report(&failure))
    }

    fn progress(&mut self, fraction: f64) -> ControlFlow<()> {
        if interrupt::is_requested() {
            self.meter.show(1.0);
            return ControlFlow::Break(());
        }
        self.meter.show(fraction);
        ControlFlow::Continue(())
    }

    fn check_interrupt(&self) -> Result<(), Diagnostic> {
        interrupt::check()
    }

    fn flush(&mut self) {
        // What could not be written stays in the buffer, and fails again where it can be reported.
        let _ = self.console.flush();
    }
}

/// No shell stands between the prompt and a file name, so `~/` is expanded here.
fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(below), Some(home)) if path != "~" => home.join(below),
        _ => path.to_owned(),
    }
}
