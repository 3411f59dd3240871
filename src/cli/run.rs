//! `ops run`: running scripts and printing their values.

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use clap::Args;

use super::console::Console;
use super::files;
use super::printer::{Printer, ValueOutput};
use super::sources::{Input, Sources};
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::Machine;
use crate::language::run::Run;
use crate::language::syntax::Statement;
use crate::report;

/// Run scripts, one after another on one board and keypad
#[derive(Args, Default)]
#[command(after_help = "\
Examples:
  ops run game.ops
  ops run -e 'init empty' moves.txt -e 'print score'")]
pub(super) struct Arguments {
    #[command(flatten)]
    pub sources: Sources,
    /// Show every step, and the board after it, on standard error
    #[arg(long)]
    trace: bool,
    /// Refuse a P onto a tile, and a swipe that moves nothing
    #[arg(long)]
    pub strict: bool,
    /// Print each value as a JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn for_files(files: &[OsString]) -> Self {
        let sources = Sources(files.iter().map(|file| Input::File(file.into())).collect());
        Self {
            sources,
            ..Self::default()
        }
    }

    /// Whether no source and no option was given.
    pub fn is_bare(&self) -> bool {
        self.sources.0.is_empty() && !self.trace && !self.strict && !self.json
    }

    /// Whether there is nothing to run but what a person would type.
    pub fn wants_prompt(&self) -> bool {
        self.sources.0.is_empty() && !self.trace && !self.json && io::stdin().is_terminal()
    }

    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        let value_output = if self.json {
            ValueOutput::Json
        } else {
            ValueOutput::Text
        };
        let mut trace = trace_step;
        let mut printer = Printer::new(console, value_output);
        if self.trace {
            printer.after_step = Some(&mut trace);
        }
        let mut run = Run::new(Machine::new().strict(self.strict));
        for input in self.sources.or_standard_input() {
            let outcome = printer.run(&mut run, input.open()?);
            outcome.map_err(|error| with_note_on_fixing(error, &input))?;
        }
        let has_closing_print = run.finish(&mut printer)?;
        // Someone who has only typed swipes may wonder where the tiles on the board came from.
        if has_closing_print && !run.machine.has_had_init() && console.stdout_style.is_terminal {
            console.note("with no `init`, this started from the puzzle board")?;
        }
        Ok(())
    }
}

/// A mistake is often repeated, and a run shows only the first.
fn with_note_on_fixing(error: Diagnostic, input: &Input) -> Diagnostic {
    let Input::File(path) = input else {
        return error;
    };
    if error.certain_fix().is_none() || path == "-" || files::is_stream(path) {
        return error;
    }
    error.with_note(format!(
        "a run stops at its first error; \
         `ops check --fix {}` applies every certain fix, and reports the rest",
        path.display()
    ))
}

fn trace_step(
    console: &mut Console,
    statement: &Statement,
    machine: &Machine,
) -> Result<(), Diagnostic> {
    console.eprint(&report::trace(statement, machine, console.stderr_style))
}
