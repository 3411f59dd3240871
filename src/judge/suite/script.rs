//! Dividing a script into its set-up and its cases, and running each.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;

use super::answer::AnswerFile;
use super::fresh_start::FreshStartNote;
use super::options::{CaseHeading, SuiteOptions};
use super::rerun::{CaseContent, CaseListener, FinishedCase, SetUp, help_for_suspects};
use super::result::{CaseResult, CaseStatus, file_checks_nothing};
use super::script_run::{SHOWN_BYTES, ScriptRun};
use crate::language::analysis::{ErrorCount, TestNames};
use crate::language::diagnostic::{Code, Diagnostic, Fix};
use crate::language::machine::Machine;
use crate::language::source::Source;
use crate::language::syntax::{Command, Item, ItemStream, Query};
use crate::progress::Progress;

/// The most that `--update` writes into an answer file.
const MAX_ANSWER_MEBIBYTES: usize = 128;

/// Runs each case of a script. The whole script is a case too, if it has no `test` or has an answer
/// file.
pub(crate) fn run(
    source: Source,
    answer: Option<&AnswerFile>,
    options: SuiteOptions,
    listener: CaseListener,
) -> Result<ControlFlow<()>, Diagnostic> {
    let file = &source.name().to_owned();
    let output_limit = SHOWN_BYTES + answer.map_or(0, AnswerFile::max_output);
    // This is the set-up at first. It runs past the first `test` only if the whole script is a case.
    let mut whole = ScriptRun::new(options, output_limit);
    let mut whole_is_a_case = options.picks_file(file);
    let mut cases: Option<CaseRunner> = None;
    let mut errors = ErrorCount::default();

    for item in ItemStream::new(source) {
        // Errors in the cases that a filter leaves out must not fail the run.
        if matches!(item, Item::Error(..)) && options.picks_file(file) {
            // This only counts the error. It is reported by the case that has it.
            errors.count_and_admit();
            if errors.is_enough() {
                break;
            }
        }
        if cases.is_none() && CaseHeading::of(&item).is_some() {
            // All that has run so far is the set-up.
            cases = Some(CaseRunner::new(file, options, whole.clone()));
            whole_is_a_case &= answer.is_some();
        }
        if cases.is_none() || whole_is_a_case {
            whole.feed(&item);
        }
        if let Some(cases) = &mut cases
            && cases.feed(&item, listener).is_break()
        {
            return Ok(ControlFlow::Break(()));
        }
    }

    if let Some(cases) = &mut cases {
        if cases.end_case(listener).is_break() {
            return Ok(ControlFlow::Break(()));
        }
        if errors.is_enough() {
            return Err(too_many_errors(file));
        }
    }
    if !whole_is_a_case {
        return Ok(ControlFlow::Continue(()));
    }
    Ok(end_whole_script(file, whole, answer, options, listener))
}

pub(crate) fn headings(source: Source) -> impl Iterator<Item = CaseHeading> {
    ItemStream::new(source).filter_map(|item| CaseHeading::of(&item))
}

/// Whether a script has cases and prints nothing, so that no answer file could be meant for it.
pub(crate) fn is_silent_suite(source: Source) -> bool {
    let mut machine = Machine::new();
    let mut has_cases = false;
    for item in ItemStream::new(source) {
        has_cases |= CaseHeading::of(&item).is_some();
        if let Item::Command(statement) = &item
            && machine
                .execute(statement)
                .is_ok_and(|effect| effect.prints())
        {
            return false;
        }
    }
    has_cases
}

/// What the script's answer file should hold.
pub(crate) fn right_answer(source: Source, options: SuiteOptions) -> Result<String, Diagnostic> {
    let file = &source.name().to_owned();
    let max_bytes = MAX_ANSWER_MEBIBYTES << 20;
    let output_limit = match options.template {
        Some(_) => 0,
        // One byte more shows that the output is too long.
        None => max_bytes + 1,
    };
    let mut run = ScriptRun::new(options, output_limit);
    for item in ItemStream::new(source) {
        run.feed(&item);
    }
    let answer = run.finish()?;
    if answer.len() > max_bytes {
        let message = format!(
            "{file} prints more than the {MAX_ANSWER_MEBIBYTES} MiB that `--update` writes"
        );
        return Err(Diagnostic::new(Code::Limit, message)
            .in_file(file)
            .with_help("redirect the output of `ops run` into the answer file instead"));
    }
    Ok(answer)
}

/// The help for a failed case, if a bug explains it. The items are the set-up and then the case.
pub(crate) fn explain_failure(items: &[Item], progress: Progress) -> Option<String> {
    // The options are copied around, so their meter cannot be a `FnMut`.
    let progress = RefCell::new(progress);
    let meter = |fraction| progress.borrow_mut()(fraction);
    let options = SuiteOptions {
        meter: Some(&meter),
        ..SuiteOptions::default()
    };
    let mut run = ScriptRun::new(options, 0);
    for item in items {
        run.feed(item);
    }
    let case = FinishedCase {
        usage: &run.usage,
        content: CaseContent::WholeScript(items),
        answer: None,
        options,
    };
    help_for_suspects(&case.suspects())
}

/// Takes the items of a script from its first `test` on, and runs each case from the set-up.
struct CaseRunner<'a> {
    file: &'a str,
    options: SuiteOptions<'a>,
    /// The run as the set-up left it.
    start: ScriptRun<'a>,
    set_up: SetUp,
    set_up_failure: Option<Rc<CaseResult>>,
    names: TestNames,
    /// The case that is being read, unless the options leave it out.
    current: Option<OpenCase<'a>>,
    fresh_start: FreshStartNote,
}

struct OpenCase<'a> {
    heading: CaseHeading,
    run: ScriptRun<'a>,
}

impl<'a> CaseRunner<'a> {
    fn new(file: &'a str, options: SuiteOptions<'a>, mut start: ScriptRun<'a>) -> Self {
        let result = start.result(file);
        let set_up_failure = if result.has_failed() {
            Some(Rc::new(result))
        } else {
            None
        };
        Self {
            file,
            options,
            set_up: SetUp::new(std::mem::take(&mut start.items)),
            set_up_failure,
            start,
            names: TestNames::default(),
            current: None,
            fresh_start: FreshStartNote::default(),
        }
    }

    fn feed(&mut self, item: &Item, listener: CaseListener) -> ControlFlow<()> {
        if let Some(heading) = CaseHeading::of(item) {
            self.end_case(listener)?;
            self.begin_case(heading, item);
        }
        if let Item::Command(statement) = item {
            self.fresh_start.follow(statement, self.start.machine());
        }
        // After an error in the set-up, there is no state that a case could start from.
        if let Some(case) = &mut self.current
            && self.start.error.is_none()
        {
            case.run.feed(item);
        }
        ControlFlow::Continue(())
    }

    fn begin_case(&mut self, heading: CaseHeading, item: &Item) {
        let duplicate_name = match item {
            Item::Command(statement) => self.names.add(statement).err(),
            Item::Operations(_) | Item::Error(..) => None,
        };
        if !self.options.picks_case(self.file, &heading) {
            return;
        }
        let mut run = self.start.start_case();
        run.error = duplicate_name;
        self.current = Some(OpenCase { heading, run });
    }

    /// Gives the listener the result of the case that is being read, if there is one.
    fn end_case(&mut self, listener: CaseListener) -> ControlFlow<()> {
        let Some(case) = self.current.take() else {
            return ControlFlow::Continue(());
        };
        let finished = FinishedCase {
            usage: &case.run.usage,
            content: CaseContent::Test {
                set_up: &self.set_up,
                items: &case.run.items,
            },
            answer: None,
            options: self.options,
        };
        let mut result = case.run.result(self.file);
        result.name = Some(case.heading.name.clone());
        finished.name_suspects(&mut result);
        for report in &mut result.reports {
            *report = self.fresh_start.add_to(report.clone());
        }

        if self.set_up_failure.is_some() {
            result.status = CaseStatus::Failed;
            result.set_up_failure.clone_from(&self.set_up_failure);
        } else if !result.has_failed() && !case.run.has_checked() {
            let message = format!("{} checks nothing", result.title());
            let warning = Diagnostic::new(Code::ChecksNothing, message)
                .at(&case.heading.span, "this case is skipped")
                .in_file(self.file)
                .with_help("give it an `expect`");
            result = result.skipped(with_offer_of_expectations(warning, &case.run));
        }
        listener(result, &finished)
    }
}

/// Gives the listener the result of a script that is one case.
fn end_whole_script(
    file: &str,
    mut run: ScriptRun,
    answer: Option<&AnswerFile>,
    options: SuiteOptions,
    listener: CaseListener,
) -> ControlFlow<()> {
    if let Some(answer) = answer {
        compare_with_answer(file, &mut run, answer);
    }
    let finished = FinishedCase {
        usage: &run.usage,
        content: CaseContent::WholeScript(&run.items),
        answer,
        options,
    };
    let mut result = run.result(file);
    finished.name_suspects(&mut result);
    let has_checked = run.has_checked() || answer.is_some_and(|answer| !answer.is_blank());
    if !result.has_failed() && !has_checked {
        result = result.skipped(with_offer_of_expectations(file_checks_nothing(file), &run));
    }
    listener(result, &finished)
}

/// Ends the run, and makes it fail unless it has given the answer.
fn compare_with_answer(file: &str, run: &mut ScriptRun, answer: &AnswerFile) {
    let output = match run.finish() {
        Ok(output) => output,
        Err(error) => {
            run.error = Some(error.in_file(file));
            return;
        }
    };
    let Some(mut report) = answer.difference_from(&output) else {
        return;
    };
    if let Some(advice) = answer.advice_on_form(run.machine().game(), run.output()) {
        report = report.with_help(advice);
    }
    run.add_failure(report);
}

/// Adds the fix that turns each `print QUERY` of a run into `expect QUERY = ?`, if it has any.
fn with_offer_of_expectations(warning: Diagnostic, run: &ScriptRun) -> Diagnostic {
    let mut fix = Fix::possible("expect what it prints, and let `ops test --update` fill that in");
    for item in &run.items {
        let Item::Command(statement) = item else {
            continue;
        };
        let query = match statement.command() {
            Some(Command::Print(query)) => query,
            Some(Command::PrintAll) => &Query::Board,
            _ => continue,
        };
        fix = fix.replace(&statement.span, format!("expect {query} = ?"));
    }
    if fix.edits.is_empty() || !run.has_all_items() {
        return warning;
    }
    warning.with_fix(fix)
}

fn too_many_errors(file: &str) -> Diagnostic {
    let message = format!("{file} has too many errors, so its later cases were not run");
    Diagnostic::new(Code::MoreErrors, message)
        .in_file(file)
        .with_help("`ops check` lists the first of them")
}
