//! `ops test`.

mod discovery;
mod file;
mod judge;
mod tally;
mod update;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use clap::builder::PossibleValuesParser;

use super::console::Console;
use super::files::{self, OutputKind};
use super::printer::CountMeter;
use super::{paths, plan, process};
use crate::judge::bugs::CATALOGUE;
use crate::judge::diagnosis::Matching;
use crate::judge::suite::{CaseResult, Grader, Options, Purpose};
use crate::judge::template::{Field, Template};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::report;
use crate::report::results::Summary;
use file::SuiteFile;
use judge::Judge;
use tally::Tally;

const JUNIT_REPORT: OutputKind = OutputKind {
    name: "a JUnit report",
    matches: report::is_junit,
    help: "give `--junit` the name of the report, as in `--junit report.xml`",
};

/// Run test cases, fill them in, grade them, or judge a command
#[derive(Args)]
#[command(after_help = "\
Examples:
  ops test --update suite.ops         Fill in each `= ?`
  ops test suite.ops -- ./solution    Judge a solution on the cases of a suite
  ops test cases --format kattis      Check a problem's inputs and answers")]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub(super) struct Arguments {
    /// A file, or a folder of *.ops and *.in files
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Run only cases with this in their name or path
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// List the cases without running them
    #[arg(long, conflicts_with_all = ["update", "bugs", "junit", "json"])]
    list: bool,
    /// Stop at the first case that fails
    #[arg(long)]
    fail_fast: bool,
    /// Fail on a warning, as for a case that checks nothing
    #[arg(long)]
    deny_warnings: bool,
    /// Print the results as a JSON object
    #[arg(long)]
    json: bool,
    /// Also write the results as XML that CI servers read
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Fill in each `= ?` and each missing or empty answer
    #[arg(long, conflicts_with = "command")]
    update: bool,
    /// With --update, also rewrite the values that fail
    #[arg(long, requires = "update")]
    force: bool,
    /// Report which known bugs, of all or these, are caught
    #[arg(long, value_name = "NAMES", num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    #[arg(
        default_missing_value = "all",
        conflicts_with = "command",
        hide_possible_values = true
    )]
    #[arg(value_parser = PossibleValuesParser::new(CATALOGUE.iter().map(|bug| bug.name).chain(["all"])))]
    bugs: Vec<String>,
    /// Compare only the last numbers that the command prints
    #[arg(long, requires = "command")]
    loose: bool,
    #[command(flatten)]
    solution: process::Arguments,
    #[command(flatten)]
    problem: plan::Problem,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        console.outlives_reader = !self.list;
        if let Some(path) = &self.junit {
            self.start_junit(path)?;
        }
        let mut tally = Tally::new(console, self.json);
        let outcome = self.run_all(&mut tally);
        tally.conclude(outcome, self.junit.as_deref())
    }

    /// Replaces the last run's report at once, so that not even a kill leaves a passing one.
    fn start_junit(&self, path: &Path) -> Result<(), Diagnostic> {
        let is_named = path.is_file() && self.paths.iter().any(|named| files::is_same(named, path));
        if is_named || paths::has_extension(path, &["ops", "in", "ans", "out"]) {
            let message = format!("the report would replace a test file, {}", path.display());
            return Err(Diagnostic::new(Code::Usage, message).with_help(JUNIT_REPORT.help));
        }
        files::check_replaceable(path, &JUNIT_REPORT)?;
        if files::is_stream(path) {
            return Ok(());
        }
        let errors = vec![Diagnostic::new(Code::Interrupted, "the run did not finish")];
        let summary = Summary {
            errors,
            ..Summary::default()
        };
        files::write(path, report::junit(&summary).as_bytes(), true)
    }

    fn run_all(&self, tally: &mut Tally) -> Result<(), Diagnostic> {
        let (purpose, mut grader) = (self.purpose(), self.grader()?);
        let needs_plan = purpose == Purpose::Judge || self.problem.names_input();
        let plan = needs_plan.then(|| self.problem.plan()).transpose()?;
        let input_plan = plan.as_ref().filter(|_| self.problem.names_input());
        if let Some(plan) = input_plan.filter(|_| grader.is_some()) {
            plan.format.needs_standard_rule("--bugs")?;
        } else if !needs_plan && self.problem.describes_cases() {
            tally.console.note(
                "the options that describe cases need `--format`, `--input` or a command, so they \
                 are ignored; the default format is `--format 4096-ii`",
            )?;
        }
        let judge = plan.as_ref().and_then(|plan| {
            let solution = self.solution.solution(plan.timeout)?;
            Some(Judge {
                solution,
                format: &plan.format,
                matching: Matching::new(&plan.format, self.loose),
            })
        });

        let meter = CountMeter::default();
        let show = |fraction| {
            meter.show(fraction);
            ControlFlow::Continue(())
        };
        let (filter, template) = (self.filter.as_deref(), self.script_template(needs_plan)?);
        let options = Options {
            purpose,
            filter,
            template,
            meter: Some(&show),
        };
        let format = input_plan.map(|plan| &plan.format);
        let mut found = discovery::find(&self.paths, format, options, tally)?;
        if self.list {
            return found
                .iter()
                .try_for_each(|file| discovery::list(file, options, tally));
        }
        let script = found
            .iter()
            .find(|file| self.update && file.format.is_none());
        if let Some((script, format)) = script.zip(format) {
            format.needs_standard_rule(&format!("--update {}", script.name()))?;
        }
        for file in &mut found {
            if self
                .run_file(file, options, judge.as_ref(), grader.as_mut(), tally)?
                .is_break()
            {
                break;
            }
        }
        if self.update && !self.force && tally.has_wrong_value() {
            tally
                .console
                .note("`--update` keeps what is written; `--force` replaces a wrong value")?;
        }
        tally.finish(filter, self.deny_warnings)?;
        let has_only_inputs = found.iter().all(|file| file.format.is_some());
        grader.map_or(Ok(()), |it| {
            tally.add_grades(it.finish(input_plan, has_only_inputs))
        })
    }

    fn purpose(&self) -> Purpose {
        match (self.solution.command.is_empty(), self.bugs.is_empty()) {
            (true, true) => Purpose::Check,
            (true, false) => Purpose::Grade,
            (false, _) => Purpose::Judge,
        }
    }

    fn grader(&self) -> Result<Option<Grader>, Diagnostic> {
        if self.bugs.is_empty() {
            return Ok(None);
        }
        let is_bug = |name: &str| name == "all" || CATALOGUE.iter().any(|bug| bug.name == name);
        let mut missing = self
            .paths
            .iter()
            .filter(|it| !it.exists())
            .filter_map(|it| it.to_str());
        if let Some(names) = missing.find(|names| names.split(',').any(is_bug)) {
            return Err(
                Diagnostic::new(Code::Usage, format!("`{names}` is not a file"))
                    .with_help(format!("to choose bugs, write `--bugs={names}`")),
            );
        }
        let is_named = |name| {
            self.bugs
                .iter()
                .any(|named| named == "all" || named == name)
        };
        Ok(Some(Grader::new(
            CATALOGUE.iter().filter(|bug| is_named(bug.name)),
        )))
    }

    /// The `--answer`, if it can stand for the final state of a script.
    fn script_template(&self, has_plan: bool) -> Result<Option<&Template>, Diagnostic> {
        let Some(template) = &self.problem.answer else {
            return Ok(None);
        };
        let is_of_state = |field: &Field| matches!(field, Field::Rows | Field::Columns);
        match template.fields().find(|field| !is_of_state(field)) {
            None => Ok(Some(template)),
            Some(_) if has_plan => Ok(None),
            Some(field) => {
                let message = format!("the final state of a script has no `{field}`");
                let help = "to read `.in` files by a format, add `--input` or `--format`";
                Err(Diagnostic::new(Code::Usage, message).with_help(help))
            }
        }
    }

    /// Fails if no other file could run either.
    fn run_file(
        &self,
        file: &mut SuiteFile,
        options: Options,
        judge: Option<&Judge>,
        mut grader: Option<&mut Grader>,
        tally: &mut Tally,
    ) -> Result<ControlFlow<()>, Diagnostic> {
        let updated = if self.update {
            update::update(file, options, self.force, tally)
        } else {
            Ok(())
        };
        let (mut results, mut fatal, mut started) = (Vec::new(), None, Instant::now());
        let mut keep = |mut result: CaseResult| {
            let with = |code| {
                result
                    .reports
                    .iter()
                    .find(|report| report.is(code))
                    .cloned()
            };
            fatal = with(Code::Interrupted).or(with(Code::CannotStart));
            if fatal.is_some() {
                return ControlFlow::Break(());
            }
            // An input that checks nothing lacks its answer, which is an error and not a warning.
            if file.is_input() && result.name.is_none() && with(Code::ChecksNothing).is_some() {
                result = result.skipped(file.no_answer());
            }
            let stops = self.fail_fast && result.has_failed();
            results.push(CaseResult {
                time: started.elapsed(),
                ..result
            });
            started = Instant::now();
            if stops {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let flow = updated.and_then(|()| match judge {
            Some(judge) if !file.has_cases(true) => judge.input_file(file).map(&mut keep),
            Some(judge) => file.run(options, &mut |result, case| keep(judge.case(result, case))),
            None => file.run(options, &mut |result, case| {
                if let Some(grader) = &mut grader {
                    grader.add(&result, case);
                }
                keep(result)
            }),
        });
        let flow = flow.unwrap_or_else(|mut error| {
            if error.is(Code::BadInput) && !self.problem.has_own_input() {
                error = error
                    .with_note("that is the default format; `--format` or `--input` gives another");
            }
            keep(CaseResult::of_file(&file.name()).failed(error))
        });
        tally.add_file(results)?;
        fatal.map_or(Ok(flow), Err)
    }
}
