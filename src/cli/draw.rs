//! `ops draw`, which makes a picture of what scripts leave, or of a problem's input.

mod strip;

use std::io::IsTerminal;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::files::{self, FilesInUse, OutputKind};
use super::printer::{Printer, ValueOutput};
use super::sources::{self, Input, Sources};
use super::{paths, plan};
use crate::board::Game;
use crate::judge::case::{Case, Replay};
use crate::judge::format::Format;
use crate::keypad::Keypad;
use crate::language::diagnostic::wording::{counted, joined};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::Machine;
use crate::language::run::Run;
use crate::language::syntax::Statement;
use crate::report::svg::{self, KeysAfter};
use strip::Strip;

/// The most boards of a batch in one picture.
const MAX_BOARDS: usize = 200;

const OTHER_PICTURE_FORMATS: [&str; 5] = ["png", "jpg", "jpeg", "gif", "pdf"];

const PICTURE: OutputKind = OutputKind {
    name: "a picture from `ops draw`",
    matches: svg::is_picture,
    help: "give `-o` the name of the picture, as in `-o board.svg`, or add `--force` to replace \
           this file",
};

/// Draw a board, its steps or a keypad as an SVG picture
#[derive(Args)]
#[command(after_help = "\
Examples:
  ops draw --steps -e 'U L D' -o steps.svg
  ops draw --keypad --from 4 -e 'keypad layout phone; keypad rule knight' -o knight.svg
  ops draw --format problem.toml 1.in -o sample.svg")]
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
    /// With a format, draw only this case of a batch
    #[arg(long, value_name = "N", value_parser = plan::positive)]
    case: Option<usize>,
    #[command(flatten)]
    problem: plan::Problem,
}

/// A case of an input that is about the board.
struct BoardCase {
    replay: Replay,
    /// The line of each operation.
    lines: Vec<usize>,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        // With no source, a person at a terminal gets the puzzle board, and no wait for input.
        let inputs = if std::io::stdin().is_terminal() {
            self.sources.0.clone()
        } else {
            self.sources.clone().or_standard_input()
        };
        let mut in_use = FilesInUse::default();
        for input in &inputs {
            if let Input::File(path) = input {
                in_use.add(path);
            }
        }
        let format = self.format(&mut in_use)?;
        if let Some(output) = &self.output {
            self.check_output(output, &in_use)?;
        }
        let picture = match &format {
            Some(format) => self.draw_input(format, &inputs)?,
            None => self.draw_scripts(&inputs, console)?,
        };
        match &self.output {
            Some(path) => {
                // `check_output` has refused any file that must be kept.
                let may_replace = true;
                files::write(path, picture.as_bytes(), may_replace)
            }
            None => console.print(&picture),
        }
    }

    /// The format by which the source is read, unless the sources are scripts.
    fn format(&self, in_use: &mut FilesInUse) -> Result<Option<Format>, Diagnostic> {
        if self.problem.names_input() {
            return Ok(Some(self.problem.read_plan(in_use)?.format));
        }
        if self.problem.describes_cases() || self.case.is_some() {
            let error = usage_error("these options describe an input, but no format is given");
            return Err(error.with_help("add `--format` or `--input`"));
        }
        Ok(None)
    }

    fn check_output(&self, output: &Path, in_use: &FilesInUse) -> Result<(), Diagnostic> {
        in_use.check_not_replaced(output)?;
        if paths::has_extension(output, &OTHER_PICTURE_FORMATS) {
            let help = "name it `.svg`; `rsvg-convert` converts it to other formats";
            return Err(usage_error("the picture is SVG").with_help(help));
        }
        if self.force {
            files::check_writable(output, self.force)
        } else {
            files::check_replaceable(output, &PICTURE)
        }
    }

    /// Runs scripts, and draws their steps, or the board or the keypad that they leave.
    fn draw_scripts(&self, inputs: &[Input], console: &mut Console) -> Result<String, Diagnostic> {
        let last_file = inputs
            .iter()
            .rposition(|input| matches!(input, Input::File(_)));
        let mut run = Run::default();
        let mut strip = Strip::starting_with(run.machine.board());
        for (index, input) in inputs.iter().enumerate() {
            // `--lines` is about the last file, or about all the `-e` code if there is no file.
            let can_be_picked = self.lines.is_none() || last_file.is_none_or(|last| last == index);
            let mut add_step = |_: &mut Console, statement: &Statement, machine: &Machine| {
                let is_picked = can_be_picked && self.picks_line(statement.line());
                strip.add_statement(statement, machine.board(), is_picked)
            };
            let mut printer = Printer::new(console, ValueOutput::Dropped);
            if self.steps {
                printer.after_step = Some(&mut add_step);
            }
            printer.run(&mut run, input.open()?)?;
        }
        if self.keypad {
            self.draw_keypad(run.machine.keypad())
        } else if self.steps {
            self.draw_strip(&strip)
        } else {
            Ok(svg::board(run.machine.board(), &[]))
        }
    }

    /// Reads an input by its format, and draws its start boards or its steps.
    fn draw_input(&self, format: &Format, inputs: &[Input]) -> Result<String, Diagnostic> {
        if self.keypad {
            return Err(keypad_needs_script());
        }
        let [Input::File(path)] = inputs else {
            let error = usage_error("with a format, the picture is of one input");
            return Err(error.with_help("name one file, or `-` for standard input"));
        };
        let cases = self.picked_cases(format, path)?;
        let words = format.tiles.as_deref().unwrap_or_default();
        match &cases[..] {
            [case] if self.steps => self.draw_steps_of(case, format),
            [case] => Ok(svg::board(&case.replay.start, words)),
            _ if self.steps || cases.len() > MAX_BOARDS => {
                let count = cases.len();
                let error = usage_error(&format!("{count} cases are too many for this picture"));
                Err(error.with_help("pick one with `--case N`"))
            }
            _ => {
                let starts: Vec<_> = cases.iter().map(|case| &case.replay.start).collect();
                Ok(svg::batch(&starts, words))
            }
        }
    }

    /// The cases of an input, or the one that `--case` picks.
    fn picked_cases(&self, format: &Format, path: &Path) -> Result<Vec<BoardCase>, Diagnostic> {
        let mut cases = Vec::new();
        for (case, lines) in format.read_with_line_numbers(sources::open(path)?)? {
            let Case::Board(replay) = case else {
                return Err(keypad_needs_script());
            };
            cases.push(BoardCase { replay, lines });
        }
        match self.case {
            None => Ok(cases),
            Some(number) if number <= cases.len() => Ok(vec![cases.swap_remove(number - 1)]),
            Some(number) => {
                let count = counted(cases.len(), "case");
                Err(usage_error(&format!(
                    "there is no case {number}: the input has {count}"
                )))
            }
        }
    }

    fn draw_steps_of(&self, case: &BoardCase, format: &Format) -> Result<String, Diagnostic> {
        format.needs_standard_rule("--steps")?;
        let mut game = Game::new(case.replay.start.clone());
        let mut strip = Strip::starting_with(&game.board);
        for (&operation, &line) in case.replay.operations.iter().zip(&case.lines) {
            game.apply_all(&[operation])
                .expect("an input that was read can be played");
            strip.add_operation(operation, &game.board, self.picks_line(line))?;
        }
        self.draw_strip(&strip)
    }

    /// Whether the steps on a line are to be drawn. Without `--lines`, all are.
    fn picks_line(&self, line: usize) -> bool {
        self.lines
            .as_ref()
            .is_none_or(|lines| lines.contains(&(line as u64)))
    }

    /// The picture of a row of boards with a step between each two. It fails if there is no step.
    fn draw_strip(&self, strip: &Strip) -> Result<String, Diagnostic> {
        if strip.has_steps() {
            Ok(strip.to_svg())
        } else if self.lines.is_some() {
            Err(usage_error("there is no swipe or `P` on those lines"))
        } else {
            Err(usage_error("there is no swipe or `P` to draw"))
        }
    }

    fn draw_keypad(&self, keypad: &Keypad) -> Result<String, Diagnostic> {
        let Some(start) = self.from else {
            return Ok(svg::keypad(keypad, None));
        };
        let Some(next) = keypad.keys_after(start) else {
            let message = format!("the keypad has no key `{start}`");
            let help = format!("the keys are {}", joined(keypad.keys(), " "));
            return Err(Diagnostic::new(Code::UnknownKey, message).with_help(help));
        };
        Ok(svg::keypad(keypad, Some(&KeysAfter { start, next })))
    }
}

fn keypad_needs_script() -> Diagnostic {
    usage_error("with a format, only boards can be drawn")
        .with_help("draw a keypad from its statements, as in `--keypad -e 'keypad layout phone'`")
}

fn usage_error(message: &str) -> Diagnostic {
    Diagnostic::new(Code::Usage, message)
}
