//! `ops test`: its options, and the order of its work.

mod checker;
mod command;
mod discovery;
mod file;
mod reporter;
mod selection;
mod update;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;

use super::console::Console;
use super::files::{self, FilesInUse, OutputKind};
use super::printer::CountMeter;
use super::{paths, plan, process};
use crate::judge::bugs::CATALOGUE;
use crate::judge::generate::Plan;
use crate::judge::suite::{CoverageTracker, Purpose, SuiteOptions};
use crate::judge::template::{Field, Template};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::report;
use crate::report::results::SuiteSummary;
use checker::SuiteChecker;
use command::CommandJudge;
pub(super) use command::read_data;
use file::SuiteFile;
use reporter::SuiteReporter;
use selection::Selection;
use update::Updater;

/// The value of `--bugs` that stands for the whole catalogue.
const ALL_BUGS: &str = "all";

const JUNIT_REPORT: OutputKind = OutputKind {
    name: "a JUnit report",
    matches: report::is_junit,
    help: "give `--junit` the name of the report, as in `--junit report.xml`",
};

/// Run test cases, fill them in, find the bugs they miss, or judge a command
#[derive(Args)]
#[command(after_help = "\
Examples:
  ops test --update suite.ops         Fill in each `= ?`
  ops test suite.ops:9                Run the case at line 9
  ops test suite.ops -- ./solution    Judge a solution on the cases of a suite
  ops test cases --format kattis      Check a problem's inputs and answers")]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub(super) struct Arguments {
    /// A file, a case as in `a.ops:9`, or a folder of *.ops and *.in files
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
    #[arg(
        long,
        value_name = "NAMES",
        num_args = 0..=1,
        require_equals = true,
        value_delimiter = ',',
        value_parser = PossibleValuesParser::new(bug_names()),
        hide_possible_values = true,
        default_missing_value = ALL_BUGS,
        conflicts_with = "command"
    )]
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
        let mut reporter = SuiteReporter::new(console, self.json);
        let outcome = self.run(&mut reporter);
        reporter.conclude(outcome, self.junit.as_deref())
    }

    /// Replaces the last run's report at once, so that not even a kill leaves a passing one.
    fn start_junit(&self, path: &Path) -> Result<(), Diagnostic> {
        let is_named = path.is_file() && self.paths.iter().any(|named| files::is_same(named, path));
        if is_named || paths::has_extension(path, &["ops", "in", "ans", "out"]) {
            let message = format!("the report would replace a test file, {}", path.display());
            return Err(Diagnostic::new(Code::Usage, message).with_help(JUNIT_REPORT.help));
        }
        let mut in_use = FilesInUse::default();
        in_use.add_command(&self.solution.command);
        in_use.check_not_replaced(path)?;
        files::check_replaceable(path, &JUNIT_REPORT)?;
        if files::is_stream(path) {
            return Ok(());
        }
        let unfinished = SuiteSummary {
            errors: vec![Diagnostic::new(Code::Interrupted, "the run did not finish")],
            ..SuiteSummary::default()
        };
        files::write(path, report::junit(&unfinished).as_bytes(), true)
    }

    fn run(&self, reporter: &mut SuiteReporter) -> Result<(), Diagnostic> {
        let coverage = self.coverage_tracker()?;
        let mut in_use = FilesInUse::default();
        let plan = self.read_plan(&mut in_use, reporter.console)?;
        // With a command there is always a plan, for writing the cases of scripts. But it applies to
        // `.in` files only if the user has named its format.
        let input_plan = if self.problem.names_input() {
            plan.as_ref()
        } else {
            None
        };
        let input_format = input_plan.map(|plan| &plan.format);

        let meter = CountMeter::default();
        let options = SuiteOptions {
            purpose: self.purpose(),
            filter: self.filter.as_deref(),
            case_lines: &[],
            template: self.script_template(plan.as_ref())?,
            meter: Some(&|fraction| {
                meter.show(fraction);
                ControlFlow::Continue(())
            }),
        };
        let selection = Selection::parse(&self.paths)?;
        let mut found = discovery::find(&selection, input_format, options, reporter)?;
        if self.list {
            return discovery::list(&found, options, reporter);
        }
        let partly_run = found.iter().filter(|file| !file.case_lines.is_empty());
        reporter.partly_run_files = partly_run.map(SuiteFile::name).collect();

        if let Some(plan) = &plan
            && let Some(solution) = self.solution.solution(plan.timeout)
        {
            let judge = CommandJudge {
                solution,
                plan,
                is_loose: self.loose,
                fails_fast: self.fail_fast,
                is_default_format: !self.problem.has_own_input(),
            };
            judge.judge(&found, options, reporter)?;
            return reporter.show_totals(options.filter, self.deny_warnings);
        }

        let updater = self.updater(&found, input_plan, &in_use)?;
        let mut checker = SuiteChecker {
            updater,
            coverage,
            fails_fast: self.fail_fast,
            is_default_format: !self.problem.has_own_input(),
            ..SuiteChecker::default()
        };
        checker.check(&mut found, input_format, options, reporter)?;
        reporter.show_totals(options.filter, self.deny_warnings)?;
        if let Some(tracker) = checker.coverage {
            let has_only_inputs = found.iter().all(|file| file.format.is_some());
            reporter.add_coverage(tracker.finish(input_plan, has_only_inputs))?;
        }
        Ok(())
    }

    fn purpose(&self) -> Purpose {
        if !self.solution.command.is_empty() {
            Purpose::JudgeCommand
        } else if !self.bugs.is_empty() {
            Purpose::Coverage
        } else {
            Purpose::Check
        }
    }

    /// The problem that the options describe. A suite of scripts needs none.
    fn read_plan(
        &self,
        in_use: &mut FilesInUse,
        console: &mut Console,
    ) -> Result<Option<Plan>, Diagnostic> {
        if self.purpose() != Purpose::JudgeCommand && !self.problem.names_input() {
            if self.problem.describes_cases() {
                console.note(
                    "the options that describe cases need `--format`, `--input` or a command, so \
                     they are ignored; the default format is `--format 4096-ii`",
                )?;
            }
            return Ok(None);
        }
        let plan = self.problem.read_plan(in_use)?;
        if self.purpose() == Purpose::Coverage {
            plan.format.needs_standard_rule("--bugs")?;
        }
        Ok(Some(plan))
    }

    fn coverage_tracker(&self) -> Result<Option<CoverageTracker>, Diagnostic> {
        if self.bugs.is_empty() {
            return Ok(None);
        }
        // Without its `=`, the value of `--bugs` is taken for a path.
        for path in &self.paths {
            let names = path.to_string_lossy();
            if !path.exists() && names.split(',').any(is_bug_name) {
                let error = Diagnostic::new(Code::Usage, format!("`{names}` is not a file"));
                return Err(error.with_help(format!("to choose bugs, write `--bugs={names}`")));
            }
        }
        let chosen = CATALOGUE.iter().filter(|bug| {
            self.bugs
                .iter()
                .any(|name| name == ALL_BUGS || name == bug.name)
        });
        Ok(Some(CoverageTracker::new(chosen)))
    }

    /// The `--answer`, if it can stand for the final state of a script.
    fn script_template(&self, plan: Option<&Plan>) -> Result<Option<&Template>, Diagnostic> {
        let Some(template) = self.problem.answer() else {
            return Ok(None);
        };
        // Such a field, as `{ops}` is, repeats a part of the input.
        let field_of_input = template
            .fields()
            .find(|field| !matches!(field, Field::Rows | Field::Columns));
        match field_of_input {
            None => Ok(Some(template)),
            // The template is then meant for the answers of `.in` files.
            Some(_) if plan.is_some() => Ok(None),
            Some(field) => {
                let message = format!("the final state of a script has no `{field}`");
                let help = "to read `.in` files by a format, add `--input` or `--format`";
                Err(Diagnostic::new(Code::Usage, message).with_help(help))
            }
        }
    }

    /// There is one under `--update`.
    fn updater<'a>(
        &self,
        found: &[SuiteFile],
        plan: Option<&Plan>,
        in_use: &'a FilesInUse,
    ) -> Result<Option<Updater<'a>>, Diagnostic> {
        if !self.update {
            return Ok(None);
        }
        // A script can be filled in only by the standard rule, which a reference may contradict.
        if let Some(plan) = plan
            && let Some(script) = found.iter().find(|file| file.format.is_none())
        {
            let option = format!("--update {}", script.name());
            plan.format.needs_standard_rule(&option)?;
        }
        Ok(Some(Updater {
            force: self.force,
            in_use,
        }))
    }
}

fn bug_names() -> impl Iterator<Item = &'static str> {
    CATALOGUE.iter().map(|bug| bug.name).chain([ALL_BUGS])
}

fn is_bug_name(word: &str) -> bool {
    bug_names().any(|name| name == word)
}
