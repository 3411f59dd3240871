//! `ops stress`.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use indicatif::{ProgressBar, ProgressStyle};

use super::console::Console;
use super::files::{self, FilesInUse};
use super::printer::progress_bar;
use super::{plan, process};
use crate::judge::case::Case;
use crate::judge::diagnosis::Matching;
use crate::judge::format::Format;
use crate::judge::generate::Plan;
use crate::judge::stress::{
    Event, Failure, FirstWrong, InputSource, JudgeSettings, Judgement, judge, replay,
};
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

/// The input of `--replay`.
struct ReplayedFile<'a> {
    path: &'a Path,
    cases: Vec<Case>,
    /// For each case, the line of each of its operations.
    lines: Vec<Vec<usize>>,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        let mut in_use = FilesInUse::default();
        let plan = self.plan.read_plan(&mut in_use)?;
        let format = &plan.format;
        if self.save.is_some() {
            format.needs_standard_rule("--save")?;
        }
        self.check_destinations(in_use)?;
        let replayed = match &self.replay {
            Some(path) => Some(ReplayedFile::read(path, format)?),
            None => None,
        };

        let judgement = self.judge(plan.clone(), replayed.as_ref())?;

        let mut first_wrong_line = None;
        if let Some(file) = &replayed
            && let Some(first) = &judgement.first_wrong
        {
            first_wrong_line = file.line_of(first);
            console.report(&first.report(&file.place_of(first, format), format))?;
        }
        report_failure(&judgement, console)?;
        if let Some(failure) = &judgement.failure
            && let Err(error) = self.save(failure, judgement.diagnosis.bug(), format)
        {
            console.report(&error)?;
        }
        console.print(&if self.json {
            diagnosis::as_json(&judgement, first_wrong_line)
        } else {
            diagnosis::summary(&judgement, console.stdout_style)
        })
    }

    fn judge(&self, plan: Plan, replayed: Option<&ReplayedFile>) -> Result<Judgement, Diagnostic> {
        let solution = self.solution.solution(plan.timeout);
        let solution = solution.expect("clap requires the command");
        let replayed_cases = replayed.map(|file| file.cases.clone());
        let jobs = jobs(self.jobs);
        let matching = Matching::new(&plan.format, self.loose);
        let probes = !self.no_probe;
        let bar = progress_bar("", 0);
        let shared_bar = bar.clone();

        let judgement = process::interruptible(move || {
            let settings = JudgeSettings {
                run: &|input, answer_bytes| solution.run(input, answer_bytes),
                jobs,
                matching,
                probes,
                gives_up: true,
                counts_every_case: false,
                notify: &|event| show_progress(&shared_bar, event),
            };
            let go_on = &mut |_: &_| ControlFlow::Continue(());
            match replayed_cases {
                Some(cases) => replay(&plan, &settings, cases),
                None => judge(&plan, InputSource::Generated, &settings, go_on),
            }
        });
        bar.finish_and_clear();
        judgement
    }

    fn answer_path(&self) -> Option<PathBuf> {
        Some(self.save_input.as_ref()?.with_extension("ans"))
    }

    /// Refuses before the run what could not be saved after it.
    fn check_destinations(&self, mut in_use: FilesInUse) -> Result<(), Diagnostic> {
        in_use.add_command(&self.solution.command);
        if let Some(path) = &self.replay {
            in_use.add(path);
        }
        let answer_path = self.answer_path();
        let mut earlier: Vec<&PathBuf> = Vec::new();
        for path in [&self.save, &self.save_input, &answer_path]
            .into_iter()
            .flatten()
        {
            if earlier
                .iter()
                .any(|&other| other == path || files::is_same(other, path))
            {
                let message = format!("{} would be written twice", path.display());
                return Err(Diagnostic::new(Code::Usage, message).with_help(
                    "give each file its own name, as in `--save-input fail.in`, whose answer goes \
                     to fail.ans",
                ));
            }
            in_use.check_not_replaced(path)?;
            files::check_writable(path, self.force)?;
            earlier.push(path);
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
            let script = as_tests(&failure.cases, bug.unwrap_or("a shrunk failure"), format)?;
            files::write(path, script.as_bytes(), self.force)?;
        }
        if let Some(input_path) = &self.save_input
            && let Some(answer_path) = &self.answer_path()
        {
            let pair = [
                (input_path.as_path(), failure.input.as_bytes()),
                (answer_path.as_path(), failure.answer.as_bytes()),
            ];
            files::write_together(&pair, self.force)?;
        }
        Ok(())
    }
}

impl<'a> ReplayedFile<'a> {
    fn read(path: &'a Path, format: &Format) -> Result<Self, Diagnostic> {
        let source = if path == "-" {
            Source::new("<stdin>", std::io::stdin())
        } else {
            Source::open(path)?
        };
        let (cases, lines) = format.read_with_line_numbers(source)?.into_iter().unzip();
        Ok(Self { path, cases, lines })
    }

    /// The line of the first wrong operation. Line 0 stands for the start, before any operation.
    fn line_of(&self, first: &FirstWrong) -> Option<usize> {
        match first.prefix.operations.len() {
            0 => Some(0),
            length => self.lines[first.case].get(length - 1).copied(),
        }
    }

    /// As in `after line 5 of mine.in`.
    fn place_of(&self, first: &FirstWrong, format: &Format) -> String {
        let path = self.path.display();
        let board = first.case + 1;
        match (self.line_of(first), format.batch.is_some()) {
            (Some(line @ 1..), false) => format!("after line {line} of {path}"),
            (Some(line @ 1..), true) => format!("after line {line} of {path}, on board {board}"),
            (_, true) => format!("on board {board} of {path}"),
            (Some(0), false) => format!("before the first operation of {path}"),
            (None, false) => format!("on the board of {path}"),
        }
    }
}

/// A script with one `test` for each case.
fn as_tests(cases: &[Case], name: &str, format: &Format) -> Result<String, Diagnostic> {
    if let [only] = cases {
        return format.write_test(only, name);
    }
    let mut tests = Vec::new();
    for (number, case) in (1..).zip(cases) {
        tests.push(format.write_test(case, &format!("{name}, case {number}"))?);
    }
    Ok(tests.join("\n"))
}

/// Reports the shrunk failure and the findings, if the program failed.
pub(super) fn report_failure(
    judgement: &Judgement,
    console: &mut Console,
) -> Result<(), Diagnostic> {
    let Some(report) = diagnosis::failure_report(judgement) else {
        return Ok(());
    };
    console.report(&report)?;
    match diagnosis::findings(&judgement.diagnosis, console.stderr_style) {
        findings if findings.is_empty() => Ok(()),
        findings => console.eprint_for_person(&(findings + "\n")),
    }
}

/// How many programs run at once, if `--jobs` asks for so many or is not given.
pub(super) fn jobs(asked: Option<usize>) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    asked.unwrap_or(cores).min(MAX_JOBS)
}

pub(super) fn show_progress(bar: &ProgressBar, event: Event) {
    match event {
        Event::Ran => bar.inc(1),
        Event::Started { stage, runs } => {
            let template = match runs {
                Some(_) => "{msg} {wide_bar} {pos}/{len}",
                None => "{msg} {spinner} {pos} runs",
            };
            bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
            bar.set_length(runs.unwrap_or(0) as u64);
            bar.set_position(0);
            bar.set_message(stage);
        }
    }
}
