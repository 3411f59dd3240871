//! `ops stress`.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use indicatif::{ProgressBar, ProgressStyle};

use super::console::Console;
use super::printer::progress_bar;
use super::{files, plan, process};
use crate::judge::generate::{Case, Plan};
use crate::judge::stress::{Event, Failure, Matching, Options, Stage, Summary, stress};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Source;
use crate::report::diagnosis;

/// Each job holds several files open.
const MAX_JOBS: usize = 128;

/// Try a solution on generated cases, shrink the first failure, and explain what is wrong
#[derive(Args)]
#[command(
    mut_arg("command", |command| command.required(true)),
    group(ArgGroup::new("saved").multiple(true)),
    after_help = "\
Examples:
  ops stress -- ./solution
  ops stress --format kattis --save-input fail.in -- ./a.out
  ops stress --replay fail.in --json -- ./solution
  ops stress --puzzle keypad --save failure.ops -- python3 keypad.py"
)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(super) struct Arguments {
    /// Try this input in place of generated cases, and find the first line after which the solution is wrong
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Compare only the last numbers of the output, ignoring prompts, labels and punctuation
    #[arg(long)]
    loose: bool,
    /// Run only the cases and the shrinking, without the probes that try every pattern of a line
    #[arg(long)]
    no_probe: bool,
    /// Print one JSON object in place of the summary
    #[arg(long)]
    json: bool,
    /// Write the shrunk failure as an .ops test
    #[arg(long, value_name = "FILE", group = "saved")]
    save: Option<PathBuf>,
    /// Write the shrunk input exactly as the solution got it, and its answer in an .ans file beside it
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
        let solution = self.solution.solution().expect("clap requires the command");
        self.check_destinations()?;
        let replayed = self.replay.as_deref().map(|path| read(path, &plan)).transpose()?;
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);

        let bar = progress_bar("", 0);
        let options = Options {
            jobs: self.jobs.unwrap_or_else(cores).min(MAX_JOBS),
            matching: Matching::loose_if(self.loose),
            probes: !self.no_probe,
            replayed: replayed.as_ref().map(|(case, _)| case),
            notify: &|event| show_progress(&bar, event),
        };
        let summary =
            stress(&plan, &|input, answer_bytes| solution.run(input, answer_bytes), &options);
        bar.finish_and_clear();
        let summary = summary?;

        // Line 0 stands for the start, before any operation.
        let first_wrong_line =
            summary.first_wrong.zip(replayed.as_ref()).and_then(|(operations, (_, lines))| {
                operations.checked_sub(1).map_or(Some(0), |index| lines.get(index).copied())
            });
        if let Some(failure) = &summary.failure {
            console.report(&self.report(failure, &summary, &plan, first_wrong_line))?;
            console.eprint_for_person(&diagnosis::findings(
                &summary.diagnosis,
                console.stderr_style,
            ))?;
        }
        summary.diagnosis.notes().iter().try_for_each(|note| console.note(note))?;
        if let Some(failure) = &summary.failure {
            console.eprint_for_person("\n")?;
            self.save(failure, &summary, &plan).or_else(|error| console.report(&error))?;
        }
        console.print(&if self.json {
            diagnosis::as_json(&summary, &plan, first_wrong_line)
        } else {
            diagnosis::summary(&summary, console.stdout_style)
        })
    }

    fn report(
        &self,
        failure: &Failure,
        summary: &Summary,
        plan: &Plan,
        first_wrong_line: Option<usize>,
    ) -> Diagnostic {
        let mut report = failure.report(plan);
        if let Some((line, path)) = first_wrong_line.zip(self.replay.as_deref().map(Path::display))
        {
            report = report.with_note(match line {
                0 => format!("the command is wrong before the first operation of {path}"),
                _ => format!("the command is first wrong after line {line} of {path}"),
            });
        }
        if summary.passed() == summary.cases {
            report = report.with_note(match (&self.replay, first_wrong_line) {
                (Some(_), Some(_)) => {
                    "the answer to the whole input is right, since later operations hide the error"
                }
                (Some(_), None) => "the command's answer to the replayed input is right",
                (None, _) => "the command's answer to every case is right",
            });
        }
        match summary.diagnosis.bug() {
            Some(name) => report.with_help(format!("every output fits the bug `{name}`")),
            None => report,
        }
    }

    fn answer_path(&self) -> Option<PathBuf> {
        self.save_input.as_ref().map(|path| path.with_extension("ans"))
    }

    /// Refuses before the run what could not be saved after it.
    fn check_destinations(&self) -> Result<(), Diagnostic> {
        let answer = self.answer_path();
        let paths: Vec<_> = [&self.save, &self.save_input, &answer].into_iter().flatten().collect();
        for (index, path) in paths.iter().enumerate() {
            if paths[..index].iter().any(|other| other == path || files::is_same(other, path)) {
                let error = Diagnostic::new(
                    Code::Usage,
                    format!("{} would be written twice", path.display()),
                );
                return Err(error.with_help("give each file its own name, as in `--save-input fail.in`, whose answer goes to fail.ans"));
            }
            let inputs = self.solution.command.iter().map(Path::new).chain(self.replay.as_deref());
            if path.is_file() && inputs.into_iter().any(|input| files::is_same(input, path)) {
                let message =
                    format!("saving would replace {}, which this run uses", path.display());
                return Err(
                    Diagnostic::new(Code::Usage, message).with_help("save under another name")
                );
            }
            files::check_writable(path, self.force)?;
        }
        Ok(())
    }

    fn save(&self, failure: &Failure, summary: &Summary, plan: &Plan) -> Result<(), Diagnostic> {
        if let Some(path) = &self.save {
            let name = summary.diagnosis.bug().unwrap_or("a shrunk failure");
            files::write(path, plan.format.test(failure.case(), name)?.as_bytes(), self.force)?;
        }
        if let Some((input_path, answer_path)) = self.save_input.as_ref().zip(self.answer_path()) {
            let (input, answer) = (failure.input(plan), failure.answer());
            let pair =
                [(input_path.as_path(), input.as_bytes()), (&answer_path, answer.as_bytes())];
            files::write_together(&pair, self.force)?;
        }
        Ok(())
    }
}

/// The case in a file, and the line of each of its operations.
fn read(path: &Path, plan: &Plan) -> Result<(Case, Vec<usize>), Diagnostic> {
    plan.read_with_lines(if path == "-" {
        Source::new("<stdin>", std::io::stdin())
    } else {
        Source::open(path)?
    })
}

fn show_progress(bar: &ProgressBar, event: Event) {
    let Event::Started(stage, runs) = event else { return bar.inc(1) };
    let template =
        if runs.is_some() { "{msg} {wide_bar} {pos}/{len}" } else { "{msg} {spinner} {pos} runs" };
    bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    bar.set_length(runs.unwrap_or(0) as u64);
    bar.set_position(0);
    bar.set_message(match stage {
        Stage::Cases => "testing",
        Stage::Prefixes => "replaying",
        Stage::Shrinking => "shrinking",
        Stage::Probing => "probing",
    });
}
