//! `ops test`.

mod discovery;
mod error;
mod judge;
mod tally;
mod update;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::console::{Console, Status};
use super::files::{self, Original, OutputKind};
use super::printer::CountMeter;
use super::{paths, plan, process};
use crate::judge::stress::Matching;
use crate::judge::suite::{self, CaseResult, Options, Outcome};
use crate::judge::template::{Field, Template};
use crate::language::diagnostic::{Diagnostic, visible};
use crate::report;
use discovery::{Finder, SuiteFile};
use error::TestError;
use judge::Judge;
use tally::Tally;

const JUNIT_REPORT: OutputKind = OutputKind {
    name: "a JUnit report",
    matches: report::is_junit,
    help: "give `--junit` the name of the report, as in `--junit report.xml`",
};

/// Run test cases, fill in their answers, grade them, or judge a command on them
#[derive(Args)]
#[command(after_help = "\
Examples:
  ops test                            Run every case under this folder
  ops test --update suite.ops         Fill in each `= ?`
  ops test suite.ops -- ./solution    Judge a solution on the cases of a suite
  ops test cases --format kattis      Check the answers to inputs in another format")]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub(super) struct Arguments {
    /// A script, or a folder of *.ops files and of *.in files with answers
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Run only the cases whose name or path contains this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// List the cases without running them
    #[arg(long, conflicts_with_all = ["update", "bugs", "junit"])]
    list: bool,
    /// Stop at the first case that fails
    #[arg(long)]
    fail_fast: bool,
    /// Fail if a case is skipped, as when it checks nothing
    #[arg(long)]
    deny_warnings: bool,
    /// Also write the results as XML that CI servers read
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Fill in every `= ?` and every empty answer file
    #[arg(long, conflicts_with = "command")]
    update: bool,
    /// With --update, also rewrite the values that fail
    #[arg(long, requires = "update")]
    force: bool,
    /// Report which of the known bugs the cases would catch
    #[arg(long, value_enum, value_name = "SET", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "basic", conflicts_with = "command")]
    bugs: Option<BugSet>,
    /// Compare only the last numbers that the command prints, ignoring prompts and punctuation
    #[arg(long, requires = "command")]
    loose: bool,
    #[command(flatten)]
    solution: process::Arguments,
    #[command(flatten)]
    problem: plan::Problem,
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq)]
enum BugSet {
    /// The most common bugs; this set never grows
    Basic,
    /// Every bug that `ops stress` can name
    All,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        console.outlives_reader = !self.list;
        let mut tally = Tally::new(console);
        let Some(path) = &self.junit else { return self.run_all(&mut tally) };
        self.start_junit(path)?;
        let outcome = self.run_all(&mut tally);
        let written = tally.write_junit(path, outcome.as_ref().err());
        outcome.and(written)
    }

    /// Replaces the last run's report at once, so that not even a kill leaves a passing one.
    fn start_junit(&self, path: &Path) -> Result<(), Diagnostic> {
        let is_named = path.is_file() && self.paths.iter().any(|named| files::is_same(named, path));
        if is_named || paths::has_extension(path, &["ops", "in", "ans", "out"]) {
            return Err(TestError::ReportIsTestFile(path).into());
        }
        files::check_replaceable(path, &JUNIT_REPORT)?;
        if files::is_stream(path) {
            return Ok(());
        }
        files::write(
            path,
            report::junit(&[], &[TestError::Unfinished.into()], &[]).as_bytes(),
            true,
        )
    }

    fn run_all(&self, tally: &mut Tally) -> Result<(), Diagnostic> {
        let solution = self.solution.solution();
        let needs_plan = solution.is_some() || self.problem.names_input();
        let plan = needs_plan.then(|| self.problem.plan()).transpose()?;
        let input_plan = plan.as_ref().filter(|_| self.problem.names_input());
        if !needs_plan && self.problem.describes_cases() {
            tally.console.note(
                "the options that describe cases need `--format`, `--input` or a command, so they \
                 are ignored; the default format is `--format 4096-ii`",
            )?;
        }
        let matching = Matching::loose_if(self.loose);
        let judge =
            solution.zip(plan.as_ref()).map(|(solution, plan)| Judge { solution, plan, matching });

        let meter = CountMeter::default();
        let show = |fraction| meter.show(fraction);
        let options = Options {
            filter: self.filter.as_deref(),
            template: self.script_template(needs_plan)?,
            all_bugs: self.bugs == Some(BugSet::All),
            collects_inputs: judge.is_some(),
            bug: None,
            meter: Some(&show),
        };
        let finder = Finder {
            is_for_command: judge.is_some(),
            reads_twice: self.bugs.is_some(),
            plan: input_plan,
        };
        let found = finder.find(&self.paths, tally)?;
        if self.list {
            return list(&found, options, judge.is_some(), tally);
        }
        for file in &found {
            if self.run_file(file, options, judge.as_ref(), tally)?.is_break() {
                break;
            }
        }
        tally.finish(options.filter)?;
        if self.deny_warnings {
            tally.deny_skipped()?;
        }
        if self.bugs.is_some() {
            let files: Vec<_> = found.iter().flat_map(SuiteFile::test_file).collect();
            tally.add_grades(suite::grade(&files, options, input_plan, tally.results()))?;
        }
        Ok(())
    }

    /// The `--answer`, if it can stand for the final state of a script.
    fn script_template(&self, has_plan: bool) -> Result<Option<&Template>, TestError<'_>> {
        let Some(template) = &self.problem.answer else { return Ok(None) };
        let is_of_state =
            |field: &Field| field.is_query() || matches!(field, Field::Rows | Field::Columns);
        match template.fields().find(|field| !is_of_state(field)) {
            None => Ok(Some(template)),
            Some(_) if has_plan => Ok(None),
            Some(field) => Err(TestError::FieldNeedsFormat(field)),
        }
    }

    fn run_file(
        &self,
        file: &SuiteFile,
        options: Options,
        judge: Option<&Judge>,
        tally: &mut Tally,
    ) -> Result<ControlFlow<()>, Diagnostic> {
        let (mut results, mut fatal) = (Vec::new(), Ok(()));
        let mut keep = |result: Result<CaseResult, Diagnostic>| match result {
            Ok(result) => {
                let stops = self.fail_fast && result.failure().is_some();
                results.push(result);
                if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }
            Err(error) => {
                fatal = Err(error);
                ControlFlow::Break(())
            }
        };
        let original = self.update.then(|| Original::read(&file.path)).transpose();
        let refusal = match &original {
            Ok(Some(original)) => update::update(file, original, options, self.force, tally)?,
            _ => None,
        };
        let flow = match judge {
            Some(judge) if !file.is_suite() => {
                let is_picked = options.picks(&file.name(), None);
                if is_picked { keep(judge.input_file(file)) } else { ControlFlow::Continue(()) }
            }
            _ => match original.and_then(|_| file.test_file()) {
                Ok(test_file) => test_file.run(options, &mut |result| {
                    keep(match judge {
                        Some(judge) => judge.case(result),
                        None => Ok(file.explain_skip(result)),
                    })
                }),
                Err(error) => keep(Ok(CaseResult::of_file(
                    &file.name(),
                    Outcome::failed(error),
                    Duration::ZERO,
                ))),
            },
        };
        let has_error = |result: &CaseResult| {
            let mut reports = result.failure().into_iter().flat_map(|failure| &failure.reports);
            reports.any(|report| report.span().is_some() && Status::of(report) == Status::Error)
        };
        tally.may_lack_format |= file.is_input()
            && file.plan.is_none()
            && judge.is_none()
            && results.iter().any(has_error);
        tally.add_file(results, refusal.as_ref())?;
        fatal.map(|()| flow)
    }
}

fn list(
    found: &[SuiteFile],
    options: Options,
    has_command: bool,
    tally: &mut Tally,
) -> Result<(), Diagnostic> {
    for file in found {
        let path = file.name();
        let is_one_case = file.is_input() || (has_command && !file.is_suite());
        let names = file
            .test_file()
            .and_then(|file| if is_one_case { Ok(vec![None]) } else { suite::case_names(&file) });
        let names = names.or_else(|error| tally.report(error).map(|()| Vec::new()))?;
        for name in names.iter().map(Option::as_deref).filter(|&name| options.picks(&path, name)) {
            tally.console.print(&format!("{}\n", visible(&suite::title(&path, name))))?;
        }
    }
    Ok(())
}
