//! `ops gen`.

use std::fs;
use std::path::{self, Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::{files, plan};
use crate::board::Board;
use crate::judge::generate::{Plan, Puzzle};
use crate::language::diagnostic::{Code, Diagnostic};

/// Each case takes two files, and all are checked before one is written.
const MAX_CASES_IN_FOLDER: usize = 1_000_000;

/// Write test cases with their answers
#[derive(Args)]
#[command(after_help = "\
Examples:
  ops gen --cases 20 > suite.ops
  ops gen --format kattis --out cases
  ops gen --puzzle keypad --length 1..10^18 --mod 1e9+7 --out cases")]
pub(super) struct Arguments {
    /// Write numbered .in and .ans files here, and no suite on standard output
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,
    /// Start each file's name with this, so that several runs can share a folder
    #[arg(long, value_name = "PREFIX", requires = "out", value_parser = prefix)]
    name: Option<String>,
    /// Replace files that exist
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    plan: plan::Arguments,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        let plan = self.plan.plan()?;
        match &self.out {
            Some(folder) => self.write_files(&plan, folder, console),
            None => self.print_suite(&plan, console),
        }
    }

    fn print_suite(&self, plan: &Plan, console: &mut Console) -> Result<(), Diagnostic> {
        if self.plan.problem.has_own_input() {
            console.note("this is a suite; for inputs in the chosen format, add `--out DIR`")?;
        }
        for index in 0..plan.cases {
            let test = plan.format.test(&plan.case(index)?, &format!("case {}", index + 1))?;
            console.print(if index == 0 { "" } else { "\n" })?;
            console.print(&test)?;
        }
        Ok(())
    }

    fn write_files(
        &self,
        plan: &Plan,
        folder: &Path,
        console: &mut Console,
    ) -> Result<(), Diagnostic> {
        if plan.cases > MAX_CASES_IN_FOLDER {
            let message = format!("`--out` writes at most {MAX_CASES_IN_FOLDER} cases");
            return Err(Diagnostic::new(Code::Limit, message)
                .with_help("lower `--cases`, or leave out `--out` to stream one suite"));
        }
        let (prefix, width) =
            (self.name.as_deref().unwrap_or_default(), plan.cases.to_string().len().max(3));
        let paths = |index: usize| {
            ["in", "ans"]
                .map(|suffix| folder.join(format!("{prefix}{:0width$}.{suffix}", index + 1)))
        };
        fs::create_dir_all(folder)
            .map_err(|error| Diagnostic::io("make the folder", folder.display(), &error))?;
        for path in (0..plan.cases).flat_map(paths) {
            files::check_writable(&path, self.force)?;
        }
        for index in 0..plan.cases {
            let (case, [input_path, answer_path]) = (plan.case(index)?, paths(index));
            let (input, answer) = (plan.format.input(&case), plan.format.right_answer(&case)?);
            let pair = [(&*input_path, input.as_bytes()), (&*answer_path, answer.as_bytes())];
            files::write_together(&pair, self.force)?;
        }
        let [older, _] = paths(plan.cases);
        if older.exists() {
            console.note(&format!("older cases are still there, from {} on", older.display()))?;
        }
        if !inputs_are_scripts(plan) {
            let name = folder.display();
            console.note(&format!(
                "these inputs are no scripts; judge a solution with `ops test {name} -- COMMAND`"
            ))?;
        }
        Ok(())
    }
}

/// Whether `ops` can run an input as it is.
fn inputs_are_scripts(plan: &Plan) -> bool {
    plan.format.is_default_input()
        && matches!(&plan.puzzle, Puzzle::Board(board) if board.start == Board::puzzle())
}

fn prefix(text: &str) -> Result<String, &'static str> {
    if text.contains(path::is_separator) {
        Err("it is part of a file's name; give the folder with `--out`")
    } else if text.starts_with('.') {
        Err("a name that starts with `.` would hide the files")
    } else {
        Ok(text.to_owned())
    }
}
