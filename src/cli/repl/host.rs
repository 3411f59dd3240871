//! This process as the host of a session: its streams, its files and its signals.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::editor::Editor;
use super::terminal;
use crate::cli::console::Console;
use crate::cli::printer::CountMeter;
use crate::cli::{files, interrupt};
use crate::debugger::{Host, Input, Play};
use crate::language::diagnostic::Diagnostic;
use crate::language::source::Source;
use crate::report::OutputStyle;

pub(super) struct ProcessHost<'a> {
    console: &'a mut Console,
    is_interactive: bool,
    /// Made at the first prompt. Until then, Ctrl-C ends the process.
    editor: Option<Editor>,
    has_read_stream: bool,
    meter: CountMeter,
}

impl<'a> ProcessHost<'a> {
    pub fn new(console: &'a mut Console) -> Self {
        let (is_interactive, meter) = (io::stdin().is_terminal(), CountMeter::default());
        Self { console, is_interactive, editor: None, has_read_stream: false, meter }
    }

    /// Ends a session that the user left. At a prompt, its errors have been dealt with.
    pub fn finish(self) {
        if self.is_interactive {
            interrupt::clear();
            self.console.reset_status();
        }
    }

    fn prompt(&mut self, correction: Option<&str>) -> Result<Option<String>, Diagnostic> {
        let editor = if let Some(editor) = &mut self.editor {
            editor
        } else {
            interrupt::catch_ctrl_c();
            terminal::restore_on_signal();
            self.editor.insert(Editor::new(self.console.stderr_style)?)
        };
        if let Some(error) = editor.take_history_error() {
            self.console.note(&format!("history is not kept: {}", error.message()))?;
        }
        self.console.flush()?;
        let text = editor.read(correction.unwrap_or_default())?;
        interrupt::clear();
        self.console.measure();
        Ok(text)
    }
}

impl Host for ProcessHost<'_> {
    fn is_interactive(&self) -> bool {
        self.is_interactive
    }

    fn read(&mut self, correction: Option<&str>) -> Result<Option<Input>, Diagnostic> {
        if self.is_interactive {
            return Ok(self.prompt(correction)?.map(Input::Typed));
        }
        let is_first = !std::mem::replace(&mut self.has_read_stream, true);
        Ok(is_first.then(|| Input::Stream(Box::new(Source::new("<stdin>", io::stdin())))))
    }

    fn stdout_style(&self) -> OutputStyle {
        self.console.stdout_style
    }

    fn stderr_style(&self) -> OutputStyle {
        self.console.stderr_style
    }

    fn print(&mut self, text: &str) -> Result<(), Diagnostic> {
        self.console.print(text)?;
        if self.console.stdout_style.is_terminal { self.console.flush() } else { Ok(()) }
    }

    fn eprint(&mut self, text: &str) -> Result<(), Diagnostic> {
        if self.is_interactive {
            self.console.eprint(text)
        } else {
            self.console.eprint_for_person(text)
        }
    }

    fn report(&mut self, diagnostic: &Diagnostic) -> Result<(), Diagnostic> {
        self.console.report(diagnostic)
    }

    fn flush(&mut self) {
        // What could not be written stays in the buffer, and fails again where it can be reported.
        let _ = self.console.flush();
    }

    fn progress(&mut self, fraction: f64) {
        self.meter.show(fraction);
    }

    fn is_interrupted(&self) -> bool {
        interrupt::is_requested()
    }

    fn open(&mut self, path: &Path) -> Result<Source, Diagnostic> {
        Source::open(&expand_home(path))
    }

    fn write(&mut self, path: &Path, text: &str, may_replace: bool) -> Result<(), Diagnostic> {
        // The file may be standard output, where it must follow the values so far.
        self.console.flush()?;
        files::write(&expand_home(path), text.as_bytes(), may_replace)
    }

    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        files::is_same(&expand_home(one), &expand_home(other))
    }

    fn can_play(&self) -> bool {
        self.is_interactive && self.console.stderr_style.is_terminal && !terminal::is_dumb()
    }

    fn play(&mut self, game: &mut Play) -> Result<(), Diagnostic> {
        terminal::play(game, self.console).map_err(|it| Diagnostic::io("use", "the terminal", &it))
    }
}

/// No shell stands between the prompt and a file name, so `~/` is expanded here.
fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(below), Some(home)) if path != "~" => home.join(below),
        _ => path.to_owned(),
    }
}
