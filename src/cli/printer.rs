//! The sink that sends a run to the console.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::console::Console;
use crate::language::analysis::ErrorCount;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::machine::{FAILURES_SHOWN, Machine, Question, Sink, Value};
use crate::language::run::Run;
use crate::language::source::Source;
use crate::language::syntax::Statement;
use crate::report;

pub(crate) struct Printer<'a> {
    pub console: &'a mut Console,
    pub as_json: bool,
    pub traces: bool,
    pub wants_values: bool,
    meter: CountMeter,
    failures: ErrorCount,
}

impl<'a> Printer<'a> {
    pub fn new(console: &'a mut Console) -> Self {
        Self {
            console,
            as_json: false,
            traces: false,
            wants_values: true,
            meter: CountMeter::default(),
            failures: ErrorCount::showing(usize::MAX),
        }
    }

    /// Runs a source, and shows a person no more failed expectations than anyone would read.
    pub fn run(&mut self, run: &mut Run, source: Source) -> Result<(), Diagnostic> {
        if self.console.is_for_person() {
            self.failures = ErrorCount::showing(FAILURES_SHOWN);
        }
        let name = source.name().to_owned();
        let outcome = run.source(source, self);
        self.failures
            .remainder(&name)
            .map_or(Ok(()), |more| self.console.report(&more))
            .and(outcome)
    }
}

impl Sink for Printer<'_> {
    fn wants_values(&self) -> bool {
        self.wants_values
    }

    fn print(&mut self, question: &Question, value: Value, span: &Span) -> Result<(), Diagnostic> {
        let style = self.console.stdout_style;
        let text = if self.as_json {
            report::json::value(question, &value, span)
        } else {
            report::value(question, &value, style)
        };
        self.console.print(&text)?;
        if style.is_terminal { self.console.flush() } else { Ok(()) }
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        failure
            .filter(|_| self.failures.admits())
            .map_or(Ok(()), |failure| self.console.report(&failure))
    }

    fn follows_steps(&self) -> bool {
        self.traces
    }

    fn stepped(&mut self, statement: &Statement, machine: &Machine) -> Result<(), Diagnostic> {
        if self.traces {
            self.console.eprint(&report::trace(statement, machine, self.console.stderr_style))
        } else {
            Ok(())
        }
    }

    fn progress(&mut self, fraction: f64) -> ControlFlow<()> {
        self.meter.show(fraction);
        ControlFlow::Continue(())
    }

    fn flush(&mut self) {
        // What could not be written stays in the buffer, and fails again where it can be reported.
        let _ = self.console.flush();
    }
}

/// Shows the progress of a count or a search on a terminal, once it has taken a second.
#[derive(Default)]
pub(crate) struct CountMeter {
    started: Cell<Option<Instant>>,
    bar: Cell<Option<ProgressBar>>,
}

impl CountMeter {
    /// A fraction of 1 ends the work, and takes the bar away.
    pub fn show(&self, fraction: f64) {
        let (started, bar) = (self.started.take(), self.bar.take());
        if fraction >= 1.0 {
            return;
        }
        let started = started.unwrap_or_else(Instant::now);
        self.started.set(Some(started));
        if started.elapsed() >= Duration::from_secs(1) {
            let bar = bar.unwrap_or_else(|| progress_bar("working {wide_bar} {percent}%", 100));
            bar.set_position(
                (0..100).take_while(|&done| f64::from(done) < fraction * 100.0).count() as u64,
            );
            self.bar.set(Some(bar));
        }
    }
}

/// A bar on standard error, which is hidden unless that is a terminal, and gone once dropped.
pub(crate) fn progress_bar(template: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}
