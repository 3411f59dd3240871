//! `ops draw`.

use std::io::IsTerminal;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::files::OutputKind;
use super::printer::{Printer, Values};
use super::sources::{Input, Sources};
use super::{files, paths, plan};
use crate::board::Operation;
use crate::keypad::Keypad;
use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::Machine;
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
        let (sources, is_typed) = (self.sources.clone(), std::io::stdin().is_terminal());
        let inputs = if is_typed {
            sources.0
        } else {
            sources.or_standard_input()
        };
        self.check_output(&inputs)?;
        let last_file = inputs
            .iter()
            .rposition(|input| matches!(input, Input::File(_)));
        let mut run = Run::default();
        let mut frames = vec![frame_of(&run.machine)];
        for (index, input) in inputs.iter().enumerate() {
            let is_last = last_file.is_none_or(|last| last == index);
            let mut follow = |_: &mut Console, statement: &Statement, machine: &Machine| {
                let is_in =
                    |lines: &RangeInclusive<u64>| lines.contains(&(statement.line() as u64));
                let is_picked = self
                    .lines
                    .as_ref()
                    .is_none_or(|lines| is_last && is_in(lines));
                add_step(&mut frames, statement, machine, is_picked)
            };
            let mut printer = Printer::new(console, Values::Dropped);
            printer.follower = self.steps.then_some(&mut follow);
            printer.run(&mut run, input.open()?)?;
        }
        let picture = match (self.keypad, self.steps) {
            (true, _) => self.draw_keypad(run.machine.keypad())?,
            (_, true) if frames.len() == 1 => {
                let place = if self.lines.is_some() {
                    "on those lines"
                } else {
                    "to draw"
                };
                let message = format!("there is no swipe or `P` {place}");
                return Err(Diagnostic::new(Code::Usage, message));
            }
            (_, true) => svg::boards(&frames),
            _ => svg::boards(&[frame_of(&run.machine)]),
        };
        match &self.output {
            Some(path) => files::write(path, picture.as_bytes(), true),
            None => console.print(&picture),
        }
    }

    fn check_output(&self, inputs: &[Input]) -> Result<(), Diagnostic> {
        let Some(output) = &self.output else {
            return Ok(());
        };
        let is_output = |input: &Input| match input {
            Input::File(path) if path == "-" => files::is_same(output, Path::new("/dev/stdin")),
            Input::File(path) => files::is_same(output, path),
            Input::Code { .. } => false,
        };
        if output.is_file() && inputs.iter().any(is_output) {
            Err(Diagnostic::new(
                Code::Usage,
                "the picture would replace one of its own sources",
            ))
        } else if paths::has_extension(output, &["png", "jpg", "jpeg", "gif", "pdf"]) {
            Err(Diagnostic::new(Code::Usage, "the picture is SVG")
                .with_help("name it `.svg`; `rsvg-convert` converts it to other formats"))
        } else if self.force {
            files::check_writable(output, true)
        } else {
            files::check_replaceable(output, &PICTURE)
        }
    }

    fn draw_keypad(&self, keypad: &Keypad) -> Result<String, Diagnostic> {
        let Some(start) = self.from else {
            return Ok(svg::keypad(keypad, None));
        };
        let next = keypad.keys_after(start).ok_or_else(|| {
            Diagnostic::new(Code::UnknownKey, format!("the keypad has no key `{start}`"))
                .with_help(format!("the keys are {}", joined(keypad.keys(), " ")))
        })?;
        Ok(svg::keypad(keypad, Some((start, &next))))
    }
}

fn frame_of(machine: &Machine) -> StripBoard {
    StripBoard {
        step: String::new(),
        board: machine.board().clone(),
        target: None,
    }
}

/// Adds the board after a step to a strip, whose first board is the one before its first operation.
fn add_step(
    frames: &mut Vec<StripBoard>,
    statement: &Statement,
    machine: &Machine,
    is_picked: bool,
) -> Result<(), Diagnostic> {
    let (step, operation) = match &statement.action {
        Action::Operation(operation) => (operation.to_string(), Some(*operation)),
        Action::Command(Command::Init(_)) => ("init".to_owned(), None),
        Action::Command(Command::Test(_)) => ("test".to_owned(), None),
        Action::Command(
            Command::Layout(_)
            | Command::Rule(_)
            | Command::PrintAll
            | Command::PrintKeypad
            | Command::Print(_)
            | Command::List(_)
            | Command::Expect(_),
        ) => return Ok(()),
    };
    if frames.len() == 1 && !(is_picked && operation.is_some()) {
        frames[0] = frame_of(machine);
    } else if is_picked {
        frames.pop_if(|last| operation.is_none() && last.step == "test");
        let target = if let Some(Operation::Put(cell, _)) = operation {
            Some(cell)
        } else {
            None
        };
        frames.push(StripBoard {
            step,
            target,
            ..frame_of(machine)
        });
    }
    if frames.len() > MAX_STEPS + 1 {
        let message = format!("a picture can show at most {MAX_STEPS} steps");
        return Err(Diagnostic::new(Code::Limit, message)
            .at(&statement.span, "this step is over the limit")
            .with_help("pick a part with `--lines A..B`"));
    }
    Ok(())
}
