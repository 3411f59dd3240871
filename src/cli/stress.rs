//! `ops stress`.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use indicatif::{ProgressBar, ProgressStyle};

use super::console::Console;
use super::printer::progress_bar;
use super::{files, plan, process};
use crate::judge::case::Case;
use crate::judge::format::Format;
use crate::judge::stress::{Diagnosis, Event, Failure, Matching, Options, replay, stress};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Source;
use crate::report::diagnosis;

/// Each job holds several files open.
const MAX_JOBS: usize = 128;

/// Try a solution on generated cases, shrink the first failure, and explain what is wrong
#[derive(Args)]
#[command(
    mut_arg("command", |command| command.required(true).last(false).trailing_var_arg(true)),
    group(ArgGroup::new("saved").multiple(true)),
    after_help = "\
Examples:
  ops stress ./a.out
  ops stress --format kattis --save-input fail.in -- python3 solution.py"
)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(super) struct Arguments {
    /// Try this input alone, and find its first wrong line
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Compare only the last numbers, ignoring prompts and labels
    #[arg(long)]
    loose: bool,
    /// Explain a failure without trying every pattern of a line
    #[arg(long)]
    no_probe: bool,
    /// Print one JSON object in place of the summary
    #[arg(long)]
    json: bool,
    /// Write the shrunk failure as an .ops test
    #[arg(long, value_name = "FILE", group = "saved")]
    save: Option<PathBuf>,
    /// Write the shrunk input, and its answer in an .ans file
    #[arg(long, value_name = "FILE", group = "saved")]
    save_input: Option<PathBuf>,
    /// Let --save and --save-input replace files
    #[arg(long, requires = "saved")]
    force: bool,
    /// How many cases to run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = plan::positive)]
    jobs: Option<usize>,
    #[command(flatten)]
    solution: process::Arguments,
    #[command(flatten)]
    plan: plan::Arguments,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        let plan = self.plan.plan()?;
        let solution = self
            .solution
            .solution(plan.timeout)
            .expect("clap requires the command");
        let format = &plan.format;
        if self.save.is_some() {
            format.needs_standard_rule("--save")?;
        }
        self.check_destinations()?;
        let replayed = self
            .replay
            .as_deref()
            .map(|path| read(path, format))
            .transpose()?;
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);

        let bar = progress_bar("", 0);
        let options = Options {
            solution: &|input, answer_bytes, turn| solution.run_once(input, answer_bytes, turn),
            jobs: self.jobs.unwrap_or_else(cores).min(MAX_JOBS),
            matching: Matching::loose_if(self.loose),
            probes: !self.no_probe,
            notify: &|event| show_progress(&bar, event),
        };
        let (cases, lines): (Vec<_>, Vec<_>) = replayed.into_iter().flatten().unzip();
        let summary = match self.replay {
            Some(_) => replay(&plan, &options, &cases),
            None => stress(&plan, &options),
        };
        bar.finish_and_clear();
        let summary = summary?;

        let first_wrong_line = summary.first_wrong.as_ref().and_then(|first| {
            // Line 0 stands for the start, before any operation.
            let last = first.prefix.operations.len().checked_sub(1);
            last.map_or(Some(0), |index| lines[first.case].get(index).copied())
        });
        if let Some((first, path)) = summary.first_wrong.as_ref().zip(self.replay.as_deref()) {
            let board = format.batch.as_ref().map(|_| first.case + 1);
            console.report(&first.report(&place(path, board, first_wrong_line), format))?;
        }
        if let Some(failure) = &summary.failure {
            self.report(failure, &summary.diagnosis, format, console)?;
        }
        console.print(&if self.json {
            diagnosis::as_json(&summary, first_wrong_line)
        } else {
            diagnosis::summary(&summary, console.stdout_style)
        })
    }

    fn report(
        &self,
        failure: &Failure,
        diagnosis: &Diagnosis,
        format: &Format,
        console: &mut Console,
    ) -> Result<(), Diagnostic> {
        let help = diagnosis
            .bug
            .map(|name| format!("every output fits the bug `{name}`"));
        console.report(
            &help
                .into_iter()
                .fold(failure.report.clone(), Diagnostic::with_help),
        )?;
        console.eprint_for_person(&diagnosis::findings(diagnosis, console.stderr_style))?;
        diagnosis
            .notes
            .iter()
            .try_for_each(|note| console.note(note))?;
        if !diagnosis.findings.is_empty() {
            console.eprint_for_person("\n")?;
        }
        self.save(failure, diagnosis.bug, format)
            .or_else(|error| console.report(&error))
    }

    fn answer_path(&self) -> Option<PathBuf> {
        self.save_input
            .as_ref()
            .map(|path| path.with_extension("ans"))
    }

    /// Refuses before the run what could not be saved after it.
    fn check_destinations(&self) -> Result<(), Diagnostic> {
        let answer = self.answer_path();
        let paths: Vec<_> = [&self.save, &self.save_input, &answer]
            .into_iter()
            .flatten()
            .collect();
        for (index, path) in paths.iter().enumerate() {
            if paths[..index]
                .iter()
                .any(|other| other == path || files::is_same(other, path))
            {
                let error = Diagnostic::new(
                    Code::Usage,
                    format!("{} would be written twice", path.display()),
                );
                return Err(error.with_help("give each file its own name, as in `--save-input fail.in`, whose answer goes to fail.ans"));
            }
            let inputs = self
                .solution
                .command
                .iter()
                .map(Path::new)
                .chain(self.replay.as_deref());
            if path.is_file() && inputs.into_iter().any(|input| files::is_same(input, path)) {
                let message = format!(
                    "saving would replace {}, which this run uses",
                    path.display()
                );
                return Err(
                    Diagnostic::new(Code::Usage, message).with_help("save under another name")
                );
            }
            files::check_writable(path, self.force)?;
        }
        Ok(())
    }

    fn save(
        &self,
        failure: &Failure,
        bug: Option<&str>,
        format: &Format,
    ) -> Result<(), Diagnostic> {
        if let Some(path) = &self.save {
            let (name, cases) = (bug.unwrap_or("a shrunk failure"), &failure.cases);
            let test = |(number, case)| match cases.len() {
                1 => format.test(case, name),
                _ => format.test(case, &format!("{name}, case {number}")),
            };
            let tests: Vec<_> = (1..).zip(cases).map(test).collect::<Result<_, _>>()?;
            files::write(path, tests.join("\n").as_bytes(), self.force)?;
        }
        if let Some((input_path, answer_path)) = self.save_input.as_ref().zip(self.answer_path()) {
            let (input, answer) = (&failure.input, &failure.answer);
            let pair = [
                (input_path.as_path(), input.as_bytes()),
                (&answer_path, answer.as_bytes()),
            ];
            files::write_together(&pair, self.force)?;
        }
        Ok(())
    }
}

/// The cases in a file, each with the lines of its operations.
fn read(path: &Path, format: &Format) -> Result<Vec<(Case, Vec<usize>)>, Diagnostic> {
    format.read_replay(if path == "-" {
        Source::new("<stdin>", std::io::stdin())
    } else {
        Source::open(path)?
    })
}

/// As in `after line 5 of mine.in`. `board` is a number in a batch.
fn place(path: &Path, board: Option<usize>, line: Option<usize>) -> String {
    let path = path.display();
    match (line, board) {
        (Some(line @ 1..), None) => format!("after line {line} of {path}"),
        (Some(line @ 1..), Some(board)) => format!("after line {line} of {path}, on board {board}"),
        (_, Some(board)) => format!("on board {board} of {path}"),
        (Some(0), None) => format!("before the first operation of {path}"),
        (None, None) => format!("on the board of {path}"),
    }
}

fn show_progress(bar: &ProgressBar, event: Event) {
    let Event::Started(stage, runs) = event else {
        return bar.inc(1);
    };
    let template = if runs.is_some() {
        "{msg} {wide_bar} {pos}/{len}"
    } else {
        "{msg} {spinner} {pos} runs"
    };
    bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    bar.set_length(runs.unwrap_or(0) as u64);
    bar.set_position(0);
    bar.set_message(stage);
}
