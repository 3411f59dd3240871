//! What a session needs from the program that runs it.

use std::ops::ControlFlow;
use std::path::Path;

use super::error::check_interrupt;
use super::play::Play;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::machine::{Question, Sink, Value};
use crate::language::source::Source;
use crate::report::{self, OutputStyle};

/// A session's input, output, files and interrupts.
pub(crate) trait Host {
    /// Whether a person is typing the input.
    fn is_interactive(&self) -> bool;

    /// The next input, or `None` at its end. A prompt offers the `correction` for editing.
    fn read(&mut self, correction: Option<&str>) -> Result<Option<Input>, Diagnostic>;

    fn stdout_style(&self) -> OutputStyle;

    fn stderr_style(&self) -> OutputStyle;

    /// Writes a value that was asked for.
    fn print(&mut self, text: &str) -> Result<(), Diagnostic>;

    /// Writes anything else: boards, positions and messages.
    fn eprint(&mut self, text: &str) -> Result<(), Diagnostic>;

    fn report(&mut self, diagnostic: &Diagnostic) -> Result<(), Diagnostic>;

    /// The session is about to wait for input.
    fn flush(&mut self);

    /// How much of a count or a search is done. A fraction of 1 ends it.
    fn progress(&mut self, fraction: f64);

    /// Whether the user has pressed Ctrl-C since the last input.
    fn is_interrupted(&self) -> bool;

    fn open(&mut self, path: &Path) -> Result<Source, Diagnostic>;

    /// Writes a file, which must be new unless `may_replace`.
    fn write(&mut self, path: &Path, text: &str, may_replace: bool) -> Result<(), Diagnostic>;

    fn is_same_file(&self, one: &Path, other: &Path) -> bool;

    /// Whether it can read single keys and redraw the screen.
    fn can_play(&self) -> bool;

    /// Draws the game and passes it each key, until the user leaves it.
    fn play(&mut self, game: &mut Play) -> Result<(), Diagnostic>;
}

pub(crate) enum Input {
    /// A line that was typed at a prompt, or the lines that were pasted there together. No grid
    /// goes on past its end.
    Typed(String),
    /// Lines from a pipe or a file. Each runs as soon as it is complete.
    Stream(Box<Source>),
}

/// Passes a timeline's values to the host, and the host's interrupts to the timeline.
pub(super) struct HostSink<'a> {
    host: &'a mut dyn Host,
    is_muted: bool,
}

impl<'a> HostSink<'a> {
    pub fn new(host: &'a mut dyn Host) -> Self {
        Self { host, is_muted: false }
    }

    /// One that shows no value and no failed `expect`.
    pub fn muted(host: &'a mut dyn Host) -> Self {
        Self { host, is_muted: true }
    }
}

impl Sink for HostSink<'_> {
    fn is_interrupted(&self) -> bool {
        self.host.is_interrupted()
    }

    fn wants_values(&self) -> bool {
        !self.is_muted
    }

    fn print(&mut self, question: &Question, value: Value, _: &Span) -> Result<(), Diagnostic> {
        let Value::Sequences(mut sequences) = value else {
            let text = report::value(question, &value, self.host.stdout_style());
            return self.host.print(&text);
        };
        // A line at a time, so that Ctrl-C can end a long list.
        sequences.try_for_each(|keys| {
            check_interrupt(self)?;
            self.host.print(&format!("{keys}\n"))
        })
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        failure.filter(|_| !self.is_muted).map_or(Ok(()), |failure| self.host.report(&failure))
    }

    fn progress(&mut self, fraction: f64) -> ControlFlow<()> {
        if self.is_interrupted() {
            self.host.progress(1.0);
            return ControlFlow::Break(());
        }
        self.host.progress(fraction);
        ControlFlow::Continue(())
    }
}
