//! The audience that passes a timeline's values to the console, and Ctrl-C to the timeline.

use std::ops::ControlFlow;

use crate::cli::console::Console;
use crate::cli::interrupt;
use crate::cli::printer::Printer;
use crate::debugger::timeline::{Observer, check_interrupt};
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::machine::{Question, Sink, Value};

pub(super) struct ReplSink<'a> {
    printer: Printer<'a>,
    is_muted: bool,
}

impl<'a> ReplSink<'a> {
    pub fn new(console: &'a mut Console) -> Self {
        Self { printer: Printer::new(console), is_muted: false }
    }

    /// One that tells of no value and no failed `expect`.
    pub fn muted(console: &'a mut Console) -> Self {
        Self { is_muted: true, ..Self::new(console) }
    }
}

impl Observer for ReplSink<'_> {
    fn is_interrupted(&self) -> bool {
        interrupt::is_requested()
    }
}

impl Sink for ReplSink<'_> {
    fn wants_values(&self) -> bool {
        !self.is_muted
    }

    fn print(&mut self, question: &Question, value: Value, span: &Span) -> Result<(), Diagnostic> {
        let Value::Sequences(mut sequences) = value else {
            return self.printer.print(question, value, span);
        };
        // A line at a time, so that Ctrl-C can end a long list.
        sequences.try_for_each(|keys| {
            check_interrupt(self)?;
            self.printer.console.print(&format!("{keys}\n"))
        })
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        self.printer.checked(failure.filter(|_| !self.is_muted))
    }

    fn progress(&mut self, fraction: f64) -> ControlFlow<()> {
        if self.is_interrupted() { ControlFlow::Break(()) } else { self.printer.progress(fraction) }
    }
}
