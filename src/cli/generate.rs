//! `ops gen`.

use std::collections::HashSet;
use std::fs;
use std::hash::BuildHasher;
use std::path::{self, Path, PathBuf};

use clap::Args;
use foldhash::quality::FixedState;
use rayon::prelude::*;

use super::console::Console;
use super::{files, plan};
use crate::board::Board;
use crate::judge::format::Puzzle;
use crate::judge::generate::Plan;
use crate::language::diagnostic::wording::one_of;
use crate::language::diagnostic::{Code, Diagnostic};

/// Each case takes two files, and all are checked before one is written.
const MAX_CASES_IN_FOLDER: usize = 1_000_000;

/// Write test cases with their answers
#[derive(Args)]
#[command(after_help = "\
Examples:
  ops gen --cases 20 > suite.ops
  ops gen --format kattis --out cases
  ops gen --print-format kattis > problem.toml
  ops gen --style game --until 'max >= 2048' --length 2000..4000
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
    /// Print a built-in format, as the start of a format file of your own
    #[arg(long, value_name = "NAME", value_parser = plan::built_in_text, exclusive = true)]
    print_format: Option<&'static str>,
    #[command(flatten)]
    plan: plan::Arguments,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        if let Some(text) = self.print_format {
            return console.print(text);
        }
        let mut in_use = files::FilesInUse::default();
        let plan = self.plan.read_plan(&mut in_use)?;
        if let left_out @ [_, ..] = plan.styles_left_out() {
            let styles = one_of(left_out.iter().map(|style| style.name()));
            console.note(&format!(
                "no case has the style {styles}, in which no way to the condition was found"
            ))?;
        }
        match &self.out {
            Some(folder) => self.write_files(&plan, folder, &in_use, console),
            None => self.print_suite(&plan, console),
        }
    }

    fn print_suite(&self, plan: &Plan, console: &mut Console) -> Result<(), Diagnostic> {
        if !plan.format.has_standard_rule() {
            let message = "with `--reference`, the cases must be written to files";
            return Err(Diagnostic::new(Code::Usage, message).with_help("add `--out DIR`"));
        }
        if self.plan.has_own_input() {
            console.note("this is a suite; for inputs in the chosen format, add `--out DIR`")?;
        }
        let test = |index: usize| {
            let name = |number| match plan.format.batch {
                Some(_) => format!("case {}.{number}", index + 1),
                None => format!("case {}", index + 1),
            };
            let tests = (1..)
                .zip(plan.batch(index)?)
                .map(|(number, case)| plan.format.test(&case, &name(number)));
            Ok(tests.collect::<Result<Vec<_>, _>>()?.join("\n"))
        };
        for_each_case(plan, test, |index, test| {
            console.print(if index == 0 { "" } else { "\n" })?;
            console.print(&test)
        })
    }

    fn write_files(
        &self,
        plan: &Plan,
        folder: &Path,
        in_use: &files::FilesInUse,
        console: &mut Console,
    ) -> Result<(), Diagnostic> {
        if plan.cases > MAX_CASES_IN_FOLDER {
            let message = format!("`--out` writes at most {MAX_CASES_IN_FOLDER} cases");
            return Err(Diagnostic::new(Code::Limit, message)
                .with_help("lower `--cases`, or leave out `--out` to stream one suite"));
        }
        let (prefix, width) = (
            self.name.as_deref().unwrap_or_default(),
            plan.cases.to_string().len().max(3),
        );
        let paths = |index: usize| {
            ["in", "ans"]
                .map(|suffix| folder.join(format!("{prefix}{:0width$}.{suffix}", index + 1)))
        };
        fs::create_dir_all(folder)
            .map_err(|error| Diagnostic::io("make the folder", folder.display(), &error))?;
        for path in (0..plan.cases).flat_map(paths) {
            in_use.check_not_replaced(&path)?;
            files::check_writable(&path, self.force)?;
        }
        let (answers, mut hashes) = (reference_answers(plan)?, HashSet::new());
        let texts = |index| {
            let cases = plan.batch(index)?;
            let answer = answers
                .get(index)
                .cloned()
                .map_or_else(|| plan.format.write_answer(&cases), Ok)?;
            Ok((plan.format.write_input(&cases), answer))
        };
        for_each_case(plan, texts, |index, (input, answer)| {
            hashes.insert(FixedState::default().hash_one(&input));
            let [input_path, answer_path] = paths(index);
            let pair = [
                (&*input_path, input.as_bytes()),
                (&*answer_path, answer.as_bytes()),
            ];
            files::write_together(&pair, self.force)
        })?;
        if hashes.len() < plan.cases {
            console.note(&format!(
                "only {} of the {} inputs differ",
                hashes.len(),
                plan.cases
            ))?;
        }
        let [older, _] = paths(plan.cases);
        if older.exists() {
            console.note(&format!(
                "older cases are still there, from {} on",
                older.display()
            ))?;
        }
        if !inputs_are_scripts(plan) {
            let folder = folder.to_string_lossy();
            let folder = shlex::try_quote(&folder).unwrap_or_default();
            console.note(&format!(
                "these inputs are not scripts, so judge a solution with `ops test {folder} -- COMMAND`"
            ))?;
        }
        Ok(())
    }
}

/// All answers of a reference, so that none is written if one fails.
fn reference_answers(plan: &Plan) -> Result<Vec<String>, Diagnostic> {
    let mut answers = Vec::new();
    if !plan.format.has_standard_rule() {
        let answer = |index| plan.format.write_answer(&plan.batch(index)?);
        for_each_case(plan, answer, |_, answer| {
            answers.push(answer);
            Ok(())
        })?;
    }
    Ok(answers)
}

/// Makes cases on all cores, in rounds that take little memory, and writes them in order.
fn for_each_case<T: Send>(
    plan: &Plan,
    make: impl Fn(usize) -> Result<T, Diagnostic> + Sync,
    mut write: impl FnMut(usize, T) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let round = match plan
        .format
        .length
        .end()
        .saturating_mul(plan.format.max_batch() as u64)
    {
        100_001.. => 1,
        _ if plan.format.has_standard_rule() => 32,
        // A reference that hangs must not be waited for many times.
        _ => rayon::current_num_threads(),
    };
    for first in (0..plan.cases).step_by(round) {
        let indices = first..plan.cases.min(first.saturating_add(round));
        let results: Vec<_> = indices.clone().into_par_iter().map(&make).collect();
        indices
            .zip(results)
            .try_for_each(|(index, case)| write(index, case?))?;
    }
    Ok(())
}

/// Whether `ops` can run an input as it is.
fn inputs_are_scripts(plan: &Plan) -> bool {
    plan.format.is_default_input()
        && plan.format.has_standard_rule()
        && matches!(&plan.format.puzzle, Puzzle::Board(board) if board.start == Board::puzzle())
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
