//! What a session needs from the program that runs it.

use std::ops::ControlFlow;
use std::path::Path;

use super::entry::EntryReader;
use super::play::Play;
use super::view;
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::Sink;
use crate::language::source::Source;
use crate::report::{OutputStyle, palette};

/// A session's input, output and files. As a sink, it takes the printed values and tells of Ctrl-C.
pub(crate) trait Host: Sink {
    /// Whether a person is typing the input.
    fn is_interactive(&self) -> bool;

    /// The next input, or `None` at its end. A prompt starts out holding the `correction`, which
    /// is usually empty, and Tab completes the `case_names`.
    fn read(
        &mut self,
        correction: &str,
        case_names: Vec<String>,
    ) -> Result<Option<EntryReader>, Diagnostic>;

    /// Writes a line among the printed values.
    fn print_line(&mut self, line: &str) -> Result<(), Diagnostic>;

    /// Writes text that is only for a person: boards, positions and messages.
    fn show(&mut self, text: &str) -> Result<(), Diagnostic>;

    /// The style of the text for [`Self::show`].
    fn style(&self) -> OutputStyle;

    fn report(&mut self, diagnostic: &Diagnostic) -> Result<(), Diagnostic>;

    fn open(&mut self, path: &Path) -> Result<Source, Diagnostic>;

    /// The text of a regular file, if there is one and it can be read.
    fn stored_text(&self, path: &Path) -> Option<String>;

    fn is_same_file(&self, one: &Path, other: &Path) -> bool;

    /// Writes a file, which must be new unless `may_replace`.
    fn write(&mut self, path: &Path, text: &str, may_replace: bool) -> Result<(), Diagnostic>;

    /// Starts the game, draws it and passes it each key, until the user leaves it.
    fn play(&mut self, game: &mut Play) -> Result<(), Diagnostic>;

    /// Shows a message that is easy to pass over.
    fn inform(&mut self, message: &str) -> Result<(), Diagnostic> {
        self.show(&view::message(message, palette::FAINT, self.style()))
    }

    /// Shows a message that stands out.
    fn warn(&mut self, message: &str) -> Result<(), Diagnostic> {
        self.show(&view::message(message, palette::CAUTION, self.style()))
    }
}

/// A sink that shows no value and no failed `expect`, but can still be interrupted.
pub(super) struct Muted<'a>(pub &'a mut dyn Sink);

impl Sink for Muted<'_> {
    fn wants_values(&self) -> bool {
        false
    }

    fn checked(&mut self, _: Option<Diagnostic>) -> Result<(), Diagnostic> {
        Ok(())
    }

    fn check_interrupt(&self) -> Result<(), Diagnostic> {
        self.0.check_interrupt()
    }

    fn progress(&mut self, fraction: f64) -> ControlFlow<()> {
        self.0.progress(fraction)
    }
}
