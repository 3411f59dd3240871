//! `ops draw`.

use std::io::IsTerminal;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::printer::Printer;
use super::sources::{Input, Sources};
use super::{files, paths, plan};
use crate::board::Operation;
use crate::keypad::Keypad;
use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::machine::{Machine, Question, Sink, Value};
use crate::language::run::Run;
use crate::language::syntax::{Action, Command, Statement};
use crate::report::svg::{self, Frame};

const MAX_STEPS: usize = 200;

/// Draw a board, its steps or a keypad as an SVG picture
#[derive(Args)]
#[command(after_help = "\
Examples:
  ops draw --steps -e 'U L D' -o steps.svg
  ops draw --keypad --from 4 -e 'keypad layout phone; keypad rule knight' -o knight.svg")]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: Sources,
    /// Write the picture here, and not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw every board on the way, with each operation between two
    #[arg(long, conflicts_with = "keypad")]
    steps: bool,
    /// Only the steps on these lines of the last file
    #[arg(long, value_name = "A..B", value_parser = plan::range, requires = "steps")]
    lines: Option<RangeInclusive<u64>>,
    /// Draw the keypad's layout
    #[arg(long)]
    keypad: bool,
    /// Light up the keys that may follow this one
    #[arg(long, value_name = "KEY", requires = "keypad")]
    from: Option<char>,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        let has_nothing_to_read = self.sources.0.is_empty() && std::io::stdin().is_terminal();
        let inputs =
            if has_nothing_to_read { Vec::new() } else { self.sources.clone().or_standard_input() };
        self.refuse_to_replace(&inputs)?;
        if self
            .output
            .as_ref()
            .is_some_and(|path| paths::has_extension(path, &["png", "jpg", "jpeg", "gif", "pdf"]))
        {
            return Err(plan::usage("the picture is SVG")
                .with_help("name it `.svg`; `rsvg-convert` makes other kinds from it"));
        }
        let last_file = inputs.iter().rposition(|input| matches!(input, Input::File(_)));
        let mut run = Run::default();
        let mut strip = Strip {
            printer: Printer::new(console),
            lines: None,
            is_wanted: self.steps,
            frames: vec![still(&run.machine)],
        };
        for (index, input) in inputs.iter().enumerate() {
            let is_picked = last_file.is_none_or(|last| last == index);
            strip.lines = self.lines.clone().map(|lines| if is_picked { lines } else { 0..=0 });
            run.source(input.open()?, &mut strip)?;
        }
        let picture = match (self.keypad, self.steps) {
            (true, _) => self.draw_keypad(run.machine.keypad())?,
            (_, true) if strip.frames.len() == 1 => {
                return Err(plan::usage(if self.lines.is_some() {
                    "there is no swipe or `P` on those lines"
                } else {
                    "there is no swipe or `P` to draw"
                }));
            }
            (_, true) => svg::boards(&strip.frames),
            _ => svg::boards(&[still(&run.machine)]),
        };
        match &self.output {
            Some(path) => files::write(path, picture.as_bytes(), true),
            None => console.print(&picture),
        }
    }

    fn refuse_to_replace(&self, inputs: &[Input]) -> Result<(), Diagnostic> {
        let is_output = |path: &PathBuf| {
            self.output.as_ref().is_some_and(|output| files::is_same(output, path))
        };
        if inputs.iter().any(|input| matches!(input, Input::File(path) if is_output(path))) {
            return Err(plan::usage("the picture would replace one of its own sources"));
        }
        Ok(())
    }

    fn draw_keypad(&self, keypad: &Keypad) -> Result<String, Diagnostic> {
        let Some(start) = self.from else { return Ok(svg::keypad(keypad, None)) };
        let next = keypad.keys_after(start).ok_or_else(|| {
            Diagnostic::new(Code::UnknownKey, format!("the keypad has no key `{start}`"))
                .with_help(format!("the keys are {}", joined(keypad.keys(), " ")))
        })?;
        Ok(svg::keypad(keypad, Some((start, &next))))
    }
}

fn still(machine: &Machine) -> Frame {
    Frame { step: String::new(), board: machine.board().clone(), target: None }
}

/// Collects the boards of a run, and drops what it prints.
struct Strip<'a> {
    printer: Printer<'a>,
    is_wanted: bool,
    lines: Option<RangeInclusive<u64>>,
    frames: Vec<Frame>,
}

impl Sink for Strip<'_> {
    fn print(&mut self, _: &Question, _: Value, _: &Span) -> Result<(), Diagnostic> {
        Ok(())
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        self.printer.checked(failure)
    }

    fn progress(&mut self, fraction: f64) -> ControlFlow<()> {
        self.printer.progress(fraction)
    }

    fn follows_steps(&self) -> bool {
        self.is_wanted
    }

    fn stepped(&mut self, statement: &Statement, machine: &Machine) -> Result<(), Diagnostic> {
        let (step, operation) = match &statement.action {
            _ if !self.is_wanted => return Ok(()),
            Action::Operation(operation) => (operation.to_string(), Some(operation)),
            Action::Command(Command::Init(_)) => ("init".to_owned(), None),
            Action::Command(Command::Test(_)) => ("test".to_owned(), None),
            Action::Command(_) => return Ok(()),
        };
        let is_picked =
            self.lines.as_ref().is_none_or(|lines| lines.contains(&(statement.line() as u64)));
        if self.frames.len() == 1 && !(is_picked && operation.is_some()) {
            self.frames[0] = still(machine);
        } else if is_picked {
            if operation.is_none() && self.frames.last().is_some_and(|last| last.step == "test") {
                self.frames.pop();
            }
            let target =
                if let Some(&Operation::Put(cell, _)) = operation { Some(cell) } else { None };
            self.frames.push(Frame { step, target, ..still(machine) });
        }
        if self.frames.len() > MAX_STEPS + 1 {
            return Err(Diagnostic::new(
                Code::Limit,
                format!("a strip has at most {MAX_STEPS} steps"),
            )
            .at(&statement.span, "the first one too many")
            .with_help("pick a part with `--lines A..B`"));
        }
        Ok(())
    }
}
