//! Dividing a script into its set-up and its cases, and running each.

use std::iter::{Peekable, from_fn, once};
use std::ops::ControlFlow;
use std::rc::Rc;

use super::answer::Answer;
use super::error::SuiteError;
use super::options::Options;
use super::recorder::{Recorder, SHOWN_BYTES};
use super::result::{CaseResult, Listener, Verdict};
use super::suspects::{Suspects, blame};
use crate::language::analysis::{ErrorCount, TestNames};
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::machine::Machine;
use crate::language::source::Source;
use crate::language::syntax::{Item, ItemStream, Part};

/// The name and the place of the case that an item starts, if it starts one.
pub(super) fn heading(item: &Item) -> Option<(String, Option<&Span>)> {
    match item {
        Item::Command(statement) => {
            Some((statement.test_name()?.to_owned(), Some(&statement.span)))
        }
        Item::Error(error, Some(Part::Case)) => {
            Some((format!("line {}", error.line()?), error.span()))
        }
        Item::Error(..) | Item::Operations(_) => None,
    }
}

pub(super) fn case_names(source: Source) -> impl Iterator<Item = String> {
    ItemStream::new(source).filter_map(|item| Some(heading(&item)?.0))
}

/// Whether a script has cases and prints nothing, so that no answer file could be meant for it.
pub(crate) fn is_silent_suite(source: Source) -> bool {
    let (mut machine, mut has_cases) = (Machine::new(), false);
    let prints = ItemStream::new(source).any(|item| {
        has_cases |= heading(&item).is_some();
        matches!(&item, Item::Command(statement)
            if machine.execute(statement).is_ok_and(|effect| effect.prints()))
    });
    has_cases && !prints
}

/// Runs each case, and then the whole script if it has none or has an answer file.
pub(super) fn run(
    file: &str,
    open: &dyn Fn() -> Result<Source, Diagnostic>,
    answer: Option<&Answer>,
    options: Options,
    listener: Listener,
) -> Result<ControlFlow<()>, Diagnostic> {
    // An error in a case that the filter leaves out must not fail the run.
    let (mut errors, is_picked) = (ErrorCount::default(), options.picks(file, None));
    let is_readable = |item: &Item| {
        let has_room = !errors.is_enough();
        if is_picked && matches!(item, Item::Error(..)) {
            errors.admits();
        }
        has_room
    };
    let mut items = ItemStream::new(open()?).take_while(is_readable).peekable();
    // A script puts one byte between two tokens, so output twice as long as the answer has differed.
    let output_limit = SHOWN_BYTES + answer.map_or(0, |answer| 2 * answer.text().len());
    let mut whole = Recorder::new(options, output_limit);
    until_next_case(&mut items).for_each(|item| whole.feed(&item));

    if items.peek().is_some() {
        if run_cases(file, whole, &mut items, listener).is_break() {
            return Ok(ControlFlow::Break(()));
        } else if errors.is_enough() {
            return Err(SuiteError::TooManyErrors(file).into());
        } else if answer.is_none() || !is_picked {
            return Ok(ControlFlow::Continue(()));
        }
        // The answer is for the output of one plain run, from top to bottom.
        whole = Recorder::new(options, output_limit);
        whole.feed_all(open()?);
    }
    Ok(if is_picked {
        listener(whole_result(file, whole, answer))
    } else {
        ControlFlow::Continue(())
    })
}

fn until_next_case(items: &mut Peekable<impl Iterator<Item = Item>>) -> impl Iterator<Item = Item> {
    from_fn(|| items.next_if(|item| heading(item).is_none()))
}

fn run_cases(
    file: &str,
    mut set_up: Recorder,
    items: &mut Peekable<impl Iterator<Item = Item>>,
    listener: Listener,
) -> ControlFlow<()> {
    let failure = set_up.has_failed().then(|| Rc::new(set_up.result(file)));
    let (suspects, mut names) = (Suspects::after(&set_up.items), TestNames::default());
    while let Some(first) = items.next() {
        let Some((name, span)) = heading(&first) else {
            continue;
        };
        let duplicate = if let Item::Command(test) = &first { names.add(test).err() } else { None };
        if !set_up.log.options.picks(file, Some(&name)) {
            continue;
        }
        let mut case = set_up.for_case();
        if let Some(duplicate) = duplicate {
            case.stop(duplicate);
        } else if !set_up.has_error() {
            once(first.clone()).chain(until_next_case(items)).for_each(|item| case.feed(&item));
        }
        let mut result = CaseResult { set_up: failure.clone(), ..case.result(file) };
        if result.has_failed() {
            blame(&mut result, suspects.of(&case, |_| true));
        } else if failure.is_some() {
            result.verdict = Verdict::Failed;
        } else if case.log.checks == 0 {
            result =
                result.skipped(SuiteError::CaseChecksNothing { file, name: &name, span }.into());
        }
        listener(CaseResult { name: Some(name), ..result })?;
    }
    ControlFlow::Continue(())
}

/// The result of a whole script that has run.
fn whole_result(file: &str, mut whole: Recorder, answer: Option<&Answer>) -> CaseResult {
    let mut other_form = None;
    if let Some(answer) = answer {
        match whole.finish().map(|output| answer.compare(&output)) {
            Ok(None) => {}
            Ok(Some(report)) => {
                other_form = answer.other_form(whole.run.machine.game(), &whole.log.printed);
                whole.log.reports.push(other_form.iter().fold(report, Diagnostic::with_help));
            }
            Err(error) => whole.stop(error.in_file(file)),
        }
    }
    let mut result = whole.result(file);
    if result.has_failed() && other_form.is_none() {
        let gives_answer = |trial: &mut Recorder| {
            answer.is_none_or(|answer| trial.finish().is_ok_and(|output| answer.matches(&output)))
        };
        blame(&mut result, Suspects::after(&[]).of(&whole, gives_answer));
    } else if !result.has_failed() && whole.log.checks == 0 && answer.is_none_or(Answer::is_blank) {
        return result.skipped(SuiteError::FileChecksNothing(file).into());
    }
    result
}
