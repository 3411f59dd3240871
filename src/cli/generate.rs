//! `ops gen`, which writes generated cases as a suite, or as pairs of files.

use std::collections::HashSet;
use std::fs;
use std::hash::BuildHasher;
use std::path::{self, Path, PathBuf};

use clap::Args;
use foldhash::quality::FixedState;

use super::console::Console;
use super::files::{self, FilesInUse};
use super::{interrupt, plan};
use crate::board::Board;
use crate::judge::case::to_usize;
use crate::judge::format::{Format, Puzzle};
use crate::judge::generate::Plan;
use crate::language::diagnostic::wording::one_of;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::parallel::in_order;

/// `--out` checks two files for each case before it writes any, which must not take for ever.
const MAX_CASES_IN_FOLDER: usize = 1_000_000;
/// The numbers in the files' names have at least this many digits, as in `001.in`.
const MIN_DIGITS: usize = 3;

/// Inputs with more operations and cells than this are made one at a time, to spare the memory.
const MAX_PARALLEL_INPUT_SIZE: usize = 100_000;
/// Threads make inputs in groups, since handing over a tiny input takes longer than making it.
const MAX_GROUP_SIZE: usize = 32;
/// Each thread gets many groups, so that a slow one does not leave the others idle.
const GROUPS_PER_JOB: usize = 32;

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
    #[arg(long, value_name = "PREFIX", requires = "out", value_parser = parse_prefix)]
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

/// The folder of `--out`, and how its files are named.
struct OutputFolder<'a> {
    path: &'a Path,
    prefix: &'a str,
    digits: usize,
    may_replace: bool,
}

/// The content of a `.in` file and of its `.ans` file.
struct InputAndAnswer {
    input: String,
    answer: String,
}

/// How the making of inputs is divided among threads.
struct Workload {
    jobs: usize,
    /// How many inputs a thread makes before it hands them over.
    group_size: usize,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        if let Some(text) = self.print_format {
            return console.print(text);
        }
        let mut in_use = FilesInUse::default();
        let plan = self.plan.read_plan(&mut in_use)?;
        if !plan.styles_left_out().is_empty() {
            let styles = one_of(plan.styles_left_out().iter().map(|style| style.name()));
            console.note(&format!(
                "no case has the style {styles}, in which no way to the condition was found"
            ))?;
        }
        let Some(path) = &self.out else {
            return self.print_suite(&plan, console);
        };
        let folder = OutputFolder {
            path,
            prefix: self.name.as_deref().unwrap_or_default(),
            digits: plan.cases.to_string().len().max(MIN_DIGITS),
            may_replace: self.force,
        };
        folder.prepare(&plan, &in_use)?;
        let distinct_inputs = folder.write_cases(&plan)?;
        folder.print_notes(&plan, distinct_inputs, console)
    }

    fn print_suite(&self, plan: &Plan, console: &mut Console) -> Result<(), Diagnostic> {
        if !plan.format.has_standard_rule() {
            let message = "with `--reference`, the cases must be written to files";
            return Err(Diagnostic::new(Code::Usage, message).with_help("add `--out DIR`"));
        }
        if self.plan.problem.has_own_input() {
            console.note("this is a suite; for inputs in the chosen format, add `--out DIR`")?;
        }
        for_each_input(
            plan,
            |index| tests_of_input(plan, index),
            |index, tests| {
                if index > 0 {
                    console.print("\n")?;
                }
                console.print(&tests)
            },
        )
    }
}

impl OutputFolder<'_> {
    /// The path of the input or the answer with this index, counted from 0.
    fn file(&self, index: usize, extension: &str) -> PathBuf {
        let Self { prefix, digits, .. } = *self;
        let number = index + 1;
        self.path
            .join(format!("{prefix}{number:0digits$}.{extension}"))
    }

    /// Makes the folder, and checks that every file can be written.
    fn prepare(&self, plan: &Plan, in_use: &FilesInUse) -> Result<(), Diagnostic> {
        if plan.cases > MAX_CASES_IN_FOLDER {
            let message = format!("`--out` writes at most {MAX_CASES_IN_FOLDER} cases");
            let help = "lower `--cases`, or leave out `--out` to stream one suite";
            return Err(Diagnostic::new(Code::Limit, message).with_help(help));
        }
        fs::create_dir_all(self.path)
            .map_err(|error| Diagnostic::io("make the folder", self.path.display(), &error))?;
        for index in 0..plan.cases {
            for extension in ["in", "ans"] {
                let path = self.file(index, extension);
                in_use.check_not_replaced(&path)?;
                files::check_writable(&path, self.may_replace)?;
            }
        }
        Ok(())
    }

    /// Writes every input with its answer, and returns how many of the inputs differ.
    fn write_cases(&self, plan: &Plan) -> Result<usize, Diagnostic> {
        let known_answers = reference_answers(plan)?;
        let mut input_hashes = HashSet::new();
        for_each_input(
            plan,
            |index| input_and_answer(plan, index, known_answers.get(index)),
            |index, pair| {
                input_hashes.insert(FixedState::default().hash_one(&pair.input));
                self.write_pair(index, &pair)
            },
        )?;
        Ok(input_hashes.len())
    }

    fn write_pair(&self, index: usize, pair: &InputAndAnswer) -> Result<(), Diagnostic> {
        let input_path = self.file(index, "in");
        let answer_path = self.file(index, "ans");
        let both = [
            (input_path.as_path(), pair.input.as_bytes()),
            (answer_path.as_path(), pair.answer.as_bytes()),
        ];
        files::write_together(&both, self.may_replace)
    }

    /// Says what the user might not expect of the files that were written.
    fn print_notes(
        &self,
        plan: &Plan,
        distinct_inputs: usize,
        console: &mut Console,
    ) -> Result<(), Diagnostic> {
        let cases = plan.cases;
        if distinct_inputs < cases {
            console.note(&format!(
                "only {distinct_inputs} of the {cases} inputs differ"
            ))?;
        }
        let after_last = self.file(cases, "in");
        if after_last.exists() {
            let older = after_last.display();
            console.note(&format!("older cases are still there, from {older} on"))?;
        }
        if !inputs_are_scripts(&plan.format) {
            let folder = self.path.to_string_lossy();
            let folder = shlex::try_quote(&folder).unwrap_or_default();
            console.note(&format!(
                "these inputs are not scripts, so judge a solution with \
                 `ops test {folder} -- COMMAND`"
            ))?;
        }
        Ok(())
    }
}

/// The cases of one input, each as a `test` of a suite.
fn tests_of_input(plan: &Plan, index: usize) -> Result<String, Diagnostic> {
    let mut tests = Vec::new();
    for (position, case) in plan.batch(index)?.iter().enumerate() {
        let name = match plan.format.batch {
            Some(_) => format!("case {}.{}", index + 1, position + 1),
            None => format!("case {}", index + 1),
        };
        tests.push(plan.format.write_test(case, &name)?);
    }
    Ok(tests.join("\n"))
}

fn input_and_answer(
    plan: &Plan,
    index: usize,
    known_answer: Option<&String>,
) -> Result<InputAndAnswer, Diagnostic> {
    let cases = plan.batch(index)?;
    let answer = match known_answer {
        Some(answer) => answer.clone(),
        None => plan.format.write_answer(&cases)?,
    };
    let input = plan.format.write_input(&cases);
    Ok(InputAndAnswer { input, answer })
}

/// The answer of the reference to each input, or none at all if there is no reference. They are
/// fetched first, so that no file is written if the reference fails.
fn reference_answers(plan: &Plan) -> Result<Vec<String>, Diagnostic> {
    let mut answers = Vec::new();
    if plan.format.has_standard_rule() {
        return Ok(answers);
    }
    for_each_input(
        plan,
        |index| plan.format.write_answer(&plan.batch(index)?),
        |_, answer| {
            answers.push(answer);
            Ok(())
        },
    )?;
    Ok(answers)
}

/// Calls `make` for the index of each input, on all cores, and `take` for the results in order. It
/// stops at the first error, and at Ctrl-C.
fn for_each_input<T: Send>(
    plan: &Plan,
    make: impl Fn(usize) -> Result<T, Diagnostic> + Sync,
    mut take: impl FnMut(usize, T) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let Workload { jobs, group_size } = Workload::of(plan);
    let groups = (0..plan.cases)
        .step_by(group_size)
        .map(|first| first..plan.cases.min(first.saturating_add(group_size)));
    let mut next_index = 0;
    in_order(
        groups,
        jobs,
        |group| group.map(&make).collect::<Vec<_>>(),
        |results| {
            for result in results {
                let output = result?;
                interrupt::check()?;
                take(next_index, output)?;
                next_index += 1;
            }
            Ok(true)
        },
    )
}

impl Workload {
    fn of(plan: &Plan) -> Self {
        if max_input_size(&plan.format) > MAX_PARALLEL_INPUT_SIZE {
            return Self {
                jobs: 1,
                group_size: 1,
            };
        }
        let jobs = rayon::current_num_threads();
        let group_size = if plan.format.has_standard_rule() {
            (plan.cases / jobs / GROUPS_PER_JOB).clamp(1, MAX_GROUP_SIZE)
        } else {
            // If the reference hangs, a larger group would wait out a timeout for each input.
            1
        };
        Self { jobs, group_size }
    }
}

/// The operations and cells, or the levels, that the largest input has in all.
fn max_input_size(format: &Format) -> usize {
    let length = to_usize(*format.length.end());
    let per_case = match &format.puzzle {
        Puzzle::Board(board) => length + board.largest().cell_count(),
        Puzzle::Keypad { modulus: None, .. } => length,
        // However high the level, the answer is one short number.
        Puzzle::Keypad { .. } => 1,
    };
    per_case.saturating_mul(format.max_batch())
}

/// Whether `ops` can run an input as it is.
fn inputs_are_scripts(format: &Format) -> bool {
    format.is_default_input()
        && format.has_standard_rule()
        && matches!(&format.puzzle, Puzzle::Board(board) if board.start == Board::puzzle())
}

/// Checks the value of `--name`.
fn parse_prefix(text: &str) -> Result<String, &'static str> {
    if text.contains(path::is_separator) {
        Err("it is part of a file's name; give the folder with `--out`")
    } else if text.starts_with('.') {
        Err("a name that starts with `.` would hide the files")
    } else {
        Ok(text.to_owned())
    }
}
