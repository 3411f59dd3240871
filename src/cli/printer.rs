//! Printing a run: its values, its failed checks, and the progress of its slow counts.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::console::Console;
use crate::judge::suite::FreshStartNote;
use crate::language::analysis::ErrorCount;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::machine::{FAILURES_SHOWN, Machine, Question, Sink, Value};
use crate::language::run::Run;
use crate::language::source::Source;
use crate::language::syntax::Statement;
use crate::report;

/// What becomes of the values that a script prints.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ValueOutput {
    Text,
    Json,
    Dropped,
}

/// How long a count or a search runs before it gets a progress bar.
const DELAY_BEFORE_BAR: Duration = Duration::from_secs(1);

/// A function that is called after every step, as for `--trace`.
type StepHook<'a> = &'a mut dyn FnMut(&mut Console, &Statement, &Machine) -> Result<(), Diagnostic>;

/// The sink that sends a run to the console.
pub(crate) struct Printer<'a> {
    console: &'a mut Console,
    value_output: ValueOutput,
    pub after_step: Option<StepHook<'a>>,
    meter: CountMeter,
    failures: ErrorCount,
    fresh_start: FreshStartNote,
}

impl<'a> Printer<'a> {
    pub fn new(console: &'a mut Console, value_output: ValueOutput) -> Self {
        Self {
            console,
            value_output,
            after_step: None,
            meter: CountMeter::default(),
            failures: ErrorCount::default(),
            fresh_start: FreshStartNote::default(),
        }
    }

    /// Runs a source. A person is shown the first few failed checks and a count of the rest, and
    /// a program is given them all.
    pub fn run(&mut self, run: &mut Run, source: Source) -> Result<(), Diagnostic> {
        let shown = if self.console.is_for_person() {
            FAILURES_SHOWN
        } else {
            usize::MAX
        };
        self.failures = ErrorCount::showing(shown);
        self.fresh_start = FreshStartNote::default();
        let name = source.name().to_owned();
        let outcome = run.source(source, self);
        if let Some(more) = self.failures.remainder(&name) {
            self.console.report(&more)?;
        }
        outcome.map_err(|error| self.fresh_start.add_to(error))
    }
}

impl Sink for Printer<'_> {
    fn wants_values(&self) -> bool {
        self.value_output != ValueOutput::Dropped
    }

    fn print(&mut self, question: &Question, value: Value, span: &Span) -> Result<(), Diagnostic> {
        let style = self.console.stdout_style;
        let text = if self.value_output == ValueOutput::Json {
            report::json::value(question, &value, span)
        } else {
            report::value(question, &value, style)
        };
        self.console.print(&text)?;
        if style.is_terminal {
            self.console.flush()
        } else {
            Ok(())
        }
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        match failure {
            Some(failure) if self.failures.count_and_admit() => {
                self.console.report(&self.fresh_start.add_to(failure))
            }
            Some(_) | None => Ok(()),
        }
    }

    fn follows_steps(&self) -> bool {
        self.after_step.is_some()
    }

    fn stepped(&mut self, statement: &Statement, machine: &Machine) -> Result<(), Diagnostic> {
        self.fresh_start.follow(statement, machine);
        match &mut self.after_step {
            Some(after_step) => after_step(self.console, statement, machine),
            None => Ok(()),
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
    bar: RefCell<Option<ProgressBar>>,
}

impl CountMeter {
    /// A fraction of 1 ends the work, and takes the bar away.
    pub fn show(&self, fraction: f64) {
        if fraction >= 1.0 {
            self.started.set(None);
            self.bar.replace(None);
            return;
        }
        let started = self.started.get().unwrap_or_else(Instant::now);
        self.started.set(Some(started));
        if started.elapsed() < DELAY_BEFORE_BAR {
            return;
        }
        #[expect(
            clippy::cast_possible_truncation,
            clippy::cast_sign_loss,
            reason = "0 to 100"
        )]
        let percent = (fraction * 100.0) as u64;
        self.bar
            .borrow_mut()
            .get_or_insert_with(|| progress_bar("working {wide_bar} {percent}%", 100))
            .set_position(percent);
    }
}

/// A bar on standard error, which is hidden unless that is a terminal, and gone once dropped.
pub(crate) fn progress_bar(template: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(length)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}
