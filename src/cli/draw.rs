//! `ops draw`.

use std::io::IsTerminal;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::files::OutputKind;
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
use crate::report::svg::{self, StripBoard};

const MAX_STEPS: usize = 200;

const PICTURE: OutputKind = OutputKind {
    name: "a picture from `ops draw`",
    matches: svg::is_picture,
    help: "give `-o` the name of the picture, as in `-o board.svg`, or add `--force` to replace this file",
};

/// Draw a board, its steps or a keypad as an SVG picture
#[derive(Args)]
#[command(after_help = "\
Examples:
  ops draw --steps -e 'U L D' -o steps.svg
  ops draw --keypad --from 4 -e 'keypad layout phone; keypad rule knight' -o knight.svg")]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: Sources,
    /// Write the picture to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file even if it is not an earlier picture
    #[arg(long, requires = "output")]
    force: bool,
    /// Draw the board before and after each operation
    #[arg(long, conflicts_with = "keypad")]
    steps: bool,
    /// Draw only the steps on these lines of the last file
    #[arg(long, value_name = "A..B", value_parser = plan::range, requires = "steps")]
    lines: Option<RangeInclusive<u64>>,
    /// Draw the keypad's layout
    #[arg(long)]
    keypad: bool,
    /// Highlight the keys that may follow this one
    #[arg(long, value_name = "KEY", requires = "keypad")]
    from: Option<char>,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        let has_nothing_to_read = self.sources.0.is_empty() && std::io::stdin().is_terminal();
        let inputs =
            if has_nothing_to_read { Vec::new() } else { self.sources.clone().or_standard_input() };
        self.check_output(&inputs)?;
        let last_file = inputs.iter().rposition(|input| matches!(input, Input::File(_)));
        let mut run = Run::default();
        let mut steps = StepFrames {
            printer: Printer::new(console),
            lines: None,
            draws_steps: self.steps,
            frames: vec![frame_of(&run.machine)],
        };
        for (index, input) in inputs.iter().enumerate() {
            let is_picked = last_file.is_none_or(|last| last == index);
            steps.lines = self.lines.clone().map(|lines| if is_picked { lines } else { 0..=0 });
            run.source(input.open()?, &mut steps)?;
        }
        let picture = match (self.keypad, self.steps) {
            (true, _) => self.draw_keypad(run.machine.keypad())?,
            (_, true) if steps.frames.len() == 1 => {
                return Err(DrawError::NoSteps { has_lines: self.lines.is_some() }.into());
            }
            (_, true) => svg::boards(&steps.frames),
            _ => svg::boards(&[frame_of(&run.machine)]),
        };
        match &self.output {
            Some(path) => files::write(path, picture.as_bytes(), true),
            None => console.print(&picture),
        }
    }

    fn check_output(&self, inputs: &[Input]) -> Result<(), Diagnostic> {
        let Some(output) = &self.output else { return Ok(()) };
        let is_output = |input: &Input| match input {
            Input::File(path) if path == "-" => files::is_same(output, Path::new("/dev/stdin")),
            Input::File(path) => files::is_same(output, path),
            Input::Code { .. } => false,
        };
        if output.is_file() && inputs.iter().any(is_output) {
            Err(DrawError::OutputIsSource.into())
        } else if paths::has_extension(output, &["png", "jpg", "jpeg", "gif", "pdf"]) {
            Err(DrawError::NotSvg.into())
        } else if self.force {
            files::check_writable(output, true)
        } else {
            files::check_replaceable(output, &PICTURE)
        }
    }

    fn draw_keypad(&self, keypad: &Keypad) -> Result<String, DrawError> {
        let Some(start) = self.from else { return Ok(svg::keypad(keypad, None)) };
        let next =
            keypad.keys_after(start).ok_or_else(|| DrawError::UnknownKey(start, keypad.clone()))?;
        Ok(svg::keypad(keypad, Some((start, &next))))
    }
}

enum DrawError {
    OutputIsSource,
    NotSvg,
    NoSteps { has_lines: bool },
    TooManySteps(Span),
    UnknownKey(char, Keypad),
}

impl From<DrawError> for Diagnostic {
    fn from(error: DrawError) -> Self {
        let usage = |message| Self::new(Code::Usage, message);
        match error {
            DrawError::OutputIsSource => usage("the picture would replace one of its own sources"),
            DrawError::NotSvg => usage("the picture is SVG")
                .with_help("name it `.svg`; `rsvg-convert` converts it to other formats"),
            DrawError::NoSteps { has_lines: true } => {
                usage("there is no swipe or `P` on those lines")
            }
            DrawError::NoSteps { has_lines: false } => usage("there is no swipe or `P` to draw"),
            DrawError::TooManySteps(span) => {
                Self::new(Code::Limit, format!("a picture can show at most {MAX_STEPS} steps"))
                    .at(&span, "this step is over the limit")
                    .with_help("pick a part with `--lines A..B`")
            }
            DrawError::UnknownKey(key, keypad) => {
                Self::new(Code::UnknownKey, format!("the keypad has no key `{key}`"))
                    .with_help(format!("the keys are {}", joined(keypad.keys(), " ")))
            }
        }
    }
}

fn frame_of(machine: &Machine) -> StripBoard {
    StripBoard { step: String::new(), board: machine.board().clone(), target: None }
}

/// Collects the boards of a run, and drops what it prints.
struct StepFrames<'a> {
    printer: Printer<'a>,
    draws_steps: bool,
    lines: Option<RangeInclusive<u64>>,
    frames: Vec<StripBoard>,
}

impl Sink for StepFrames<'_> {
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
        self.draws_steps
    }

    fn stepped(&mut self, statement: &Statement, machine: &Machine) -> Result<(), Diagnostic> {
        let (step, operation) = match &statement.action {
            _ if !self.draws_steps => return Ok(()),
            Action::Operation(operation) => (operation.to_string(), Some(operation)),
            Action::Command(Command::Init(_)) => ("init".to_owned(), None),
            Action::Command(Command::Test(_)) => ("test".to_owned(), None),
            Action::Command(_) => return Ok(()),
        };
        let is_picked =
            self.lines.as_ref().is_none_or(|lines| lines.contains(&(statement.line() as u64)));
        if self.frames.len() == 1 && !(is_picked && operation.is_some()) {
            self.frames[0] = frame_of(machine);
        } else if is_picked {
            if operation.is_none() && self.frames.last().is_some_and(|last| last.step == "test") {
                self.frames.pop();
            }
            let target =
                if let Some(&Operation::Put(cell, _)) = operation { Some(cell) } else { None };
            self.frames.push(StripBoard { step, target, ..frame_of(machine) });
        }
        if self.frames.len() > MAX_STEPS + 1 {
            return Err(DrawError::TooManySteps(statement.span.clone()).into());
        }
        Ok(())
    }
}
