//! This process as the host of a session: its streams, its files and its signals.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::editor::LineEditor;
use super::terminal;
use crate::cli::console::Console;
use crate::cli::printer::CountMeter;
use crate::cli::{files, interrupt};
use crate::debugger::{EntryReader, Host, Play};
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::machine::{Question, Sink, Value};
use crate::language::source::Source;
use crate::report::{self, OutputStyle};

pub(super) struct ProcessHost<'a> {
    console: &'a mut Console,
    meter: CountMeter,
    input: ReplInput,
}

/// Where the entries come from.
enum ReplInput {
    /// A terminal. The editor is made at the first prompt; until then, Ctrl-C ends the process.
    Terminal(Option<Box<LineEditor>>),
    /// A pipe or a file, which the session has not started to read.
    Stream,
    /// A pipe or a file, which the session has been given whole.
    StreamTaken,
}

impl<'a> ProcessHost<'a> {
    pub fn new(console: &'a mut Console) -> Self {
        let input = if io::stdin().is_terminal() {
            ReplInput::Terminal(None)
        } else {
            ReplInput::Stream
        };
        Self {
            console,
            meter: CountMeter::default(),
            input,
        }
    }

    /// Ends a session that the user left. Errors at a prompt have been seen and dealt with, so they
    /// do not set the exit status.
    pub fn finish(self) {
        if self.is_interactive() {
            interrupt::clear();
            self.console.reset_status();
        }
    }
}

impl Host for ProcessHost<'_> {
    fn is_interactive(&self) -> bool {
        matches!(self.input, ReplInput::Terminal(_))
    }

    fn read(
        &mut self,
        correction: &str,
        case_names: Vec<String>,
    ) -> Result<Option<EntryReader>, Diagnostic> {
        match &mut self.input {
            ReplInput::Terminal(editor) => {
                let editor = match editor {
                    Some(editor) => editor,
                    None => editor.insert(Box::new(LineEditor::new(self.console)?)),
                };
                editor.set_case_names(case_names);
                editor.read(correction, self.console)
            }
            ReplInput::Stream => {
                self.input = ReplInput::StreamTaken;
                let source = Source::new("<stdin>", io::stdin());
                Ok(Some(EntryReader::streamed(source)))
            }
            ReplInput::StreamTaken => Ok(None),
        }
    }

    fn print_line(&mut self, line: &str) -> Result<(), Diagnostic> {
        self.console.print(&format!("{line}\n"))
    }

    fn show(&mut self, text: &str) -> Result<(), Diagnostic> {
        if self.is_interactive() {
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
        let path = expand_home(path);
        Source::open(&path).map_err(|error| with_help_on_place(error, &path))
    }

    fn stored_text(&self, path: &Path) -> Option<String> {
        let path = expand_home(path);
        if !path.is_file() || files::is_stream(&path) {
            return None;
        }
        let text = Source::open(&path).ok()?.read_all().ok()?;
        Some(text.content().to_owned())
    }

    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        files::is_same(&expand_home(one), &expand_home(other))
    }

    fn write(&mut self, path: &Path, text: &str, may_replace: bool) -> Result<(), Diagnostic> {
        // The file may be standard output, where it must follow the values so far.
        self.console.flush()?;
        files::write(&expand_home(path), text.as_bytes(), may_replace)
    }

    fn play(&mut self, game: &mut Play) -> Result<(), Diagnostic> {
        if !self.is_interactive() || !self.style().is_terminal || terminal::is_dumb() {
            return Err(Diagnostic::new(Code::Usage, "`:play` needs a terminal")
                .with_help("write the swipes and tiles as statements, as in `L; P 1 4 2`"));
        }
        terminal::play(game, self.console)
            .map_err(|error| Diagnostic::io("use", "the terminal", &error))
    }
}

impl Sink for ProcessHost<'_> {
    fn print(&mut self, question: &Question, value: Value, _: &Span) -> Result<(), Diagnostic> {
        if let Value::Sequences(sequences) = value {
            // A list may be very long, so Ctrl-C can end it after any line.
            for keys in sequences {
                self.check_interrupt()?;
                self.print_line(&keys)?;
            }
            return Ok(());
        }
        let text = report::value(question, &value, self.console.stdout_style);
        self.console.print(&text)?;
        if self.is_interactive() {
            self.console.flush()?;
        }
        Ok(())
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        match failure {
            Some(failure) => self.console.report(&failure),
            None => Ok(()),
        }
    }

    fn progress(&mut self, fraction: f64) -> ControlFlow<()> {
        if interrupt::is_requested() {
            // A meter that has reached the end clears its line.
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

/// `ops test` takes `suite.ops:14`, so a file that cannot be opened may be written in that form.
fn with_help_on_place(error: Diagnostic, path: &Path) -> Diagnostic {
    let written = path.to_string_lossy();
    for (colon, _) in written.match_indices(':') {
        let file = &written[..colon];
        let after_file = &written[colon + 1..];
        let place = after_file.split(':').next().unwrap_or_default().trim();
        if Path::new(file).is_file() && !place.is_empty() {
            return error.with_help(format!("name only {file}, and then type `:goto {place}`"));
        }
    }
    error
}

/// No shell stands between the prompt and a file name, so `~/` is expanded here.
fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(below), Some(home)) if path != "~" => home.join(below),
        _ => path.to_owned(),
    }
}
