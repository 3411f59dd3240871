//! `ops test`.

mod found;
mod judge;
mod tally;
mod update;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::console::{Console, Status};
use super::printer::CountMeter;
use super::{files, paths, process};
use crate::judge::suite::{self, CaseResult, Grade, Options, Outcome};
use crate::judge::template::Template;
use crate::language::diagnostic::{Code, Diagnostic, visible};
use crate::report;
use found::Found;
use tally::Tally;

/// Run test cases, fill in their answers, grade them, or judge a command on them
#[derive(Args)]
#[command(after_help = "\
Examples:
  ops test                     Run every case under this folder
  ops test --update suite.ops  Fill in each `= ?`
  ops test cases -- ./solution")]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub(super) struct Arguments {
    /// A script, or a folder of *.ops files and of *.in files with answers
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Only the cases whose name or path holds this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Name the cases, and run none
    #[arg(long, conflicts_with_all = ["update", "bugs", "junit"])]
    list: bool,
    /// Stop at the first case that fails
    #[arg(long)]
    fail_fast: bool,
    /// Write a report that CI servers read
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Compare answer files with the final state in this form, with \n {board} {sum} {max} {score}
    #[arg(long, value_name = "TEMPLATE", value_parser = state_template, conflicts_with = "command")]
    answer: Option<Template>,
    /// Fill in every `= ?` and every empty answer file
    #[arg(long, conflicts_with = "command")]
    update: bool,
    /// With --update, also rewrite the values that fail
    #[arg(long, requires = "update")]
    force: bool,
    /// Say which of the known bugs the cases would catch
    #[arg(long, conflicts_with = "command")]
    bugs: bool,
    #[command(flatten)]
    solution: process::Arguments,
}

fn state_template(text: &str) -> Result<Template, String> {
    let template: Template = text.parse()?;
    let game = crate::Machine::new().game().clone();
    let stranger = template.fields().find(|field| field.of(&game).is_none());
    stranger
        .map_or(Ok(template), |field| Err(format!("`{field}` is for `ops gen` and `ops stress`")))
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        let meter = CountMeter::default();
        let show = |fraction| meter.show(fraction);
        let options = Options {
            filter: self.filter.as_deref(),
            template: self.answer.as_ref(),
            bug: None,
            meter: Some(&show),
        };
        if let Some(path) = self
            .junit
            .as_ref()
            .filter(|path| paths::has_extension(path, &["ops", "in", "ans", "out"]))
        {
            let error = Diagnostic::new(
                Code::Usage,
                format!("the report would take the place of a test file, {}", path.display()),
            );
            return Err(error.with_help("name it first, as in `--junit report.xml`"));
        }
        let solution = self.solution.solution();
        let found = found::find(&self.paths, solution.is_some(), console)?;
        if self.list {
            return list(&found, options, console);
        }
        let mut tally = Tally::default();
        for file in &found {
            if self.update {
                update::update(file, options, self.force, console)?;
            }
            let results = match &solution {
                Some(_) if !options.picks(&file.name(), None) => Vec::new(),
                Some(solution) => vec![judge::judge(file, solution)?],
                None => self.run(file, options),
            };
            let stops = results.iter().any(|result| self.stops_at(result));
            tally.add_file(results, console)?;
            if stops {
                break;
            }
        }
        if let Some(path) = &self.junit {
            files::write(path, report::junit(tally.results()).as_bytes(), true)
                .or_else(|error| console.report(&error))?;
        }
        tally.close(options.filter, console)?;
        if self.bugs { grade(&found, options, tally.results(), console) } else { Ok(()) }
    }

    fn stops_at(&self, result: &CaseResult) -> bool {
        self.fail_fast && result.failure().is_some()
    }

    fn run(&self, found: &Found, options: Options) -> Vec<CaseResult> {
        let file = match found.test_file() {
            Ok(file) => file,
            Err(error) => {
                return vec![CaseResult::of_file(
                    &found.name(),
                    Outcome::failed(error),
                    Duration::ZERO,
                )];
            }
        };
        let mut results = Vec::new();
        let _ = file.run(options, &mut |result| {
            let stops = self.stops_at(&result);
            results.push(result);
            if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        results
    }
}

fn list(found: &[Found], options: Options, console: &mut Console) -> Result<(), Diagnostic> {
    for file in found {
        let path = file.name();
        let names = match file.test_file() {
            Ok(_) if file.is_input() => Ok(vec![None]),
            other => other.and_then(|file| suite::case_names(&file)),
        };
        let names = names.or_else(|error| console.report(&error).map(|()| Vec::new()))?;
        for name in names.iter().map(Option::as_deref).filter(|&name| options.picks(&path, name)) {
            console.print(&format!("{}\n", visible(&suite::title(&path, name))))?;
        }
    }
    Ok(())
}

fn grade(
    found: &[Found],
    options: Options,
    results: &[CaseResult],
    console: &mut Console,
) -> Result<(), Diagnostic> {
    let files: Vec<_> = found.iter().flat_map(Found::test_file).collect();
    let grades = suite::grade(&files, options, results);
    if grades.iter().all(|(_, grade)| matches!(grade, Grade::Irrelevant)) {
        return Err(Diagnostic::new(
            Code::NothingChecked,
            "no case swipes, has a `P` or counts, so no known bug could show",
        ));
    }
    if grades.iter().any(|(_, grade)| matches!(grade, Grade::Missed { .. })) {
        console.raise_status(Status::Differs);
    }
    console.print(&format!("\n{}", report::grades(&grades, console.stdout_style)))
}
