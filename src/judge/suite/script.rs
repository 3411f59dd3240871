//! Dividing a script into its set-up and its cases, and running each.

use std::cell::RefCell;
use std::collections::HashMap;
use std::iter::{Peekable, from_fn, once};
use std::ops::ControlFlow;
use std::ptr;
use std::rc::Rc;

use super::answer::Answer;
use super::options::Options;
use super::recorder::{Recorder, SHOWN_BYTES};
use super::recording::{Fit, Listener, Recording, help};
use super::result::{CaseResult, Verdict};
use crate::judge::bugs::Form;
use crate::language::analysis::{ErrorCount, TestNames};
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::machine::Machine;
use crate::language::source::Source;
use crate::language::syntax::{Item, ItemStream, Part};
use crate::progress::Progress;

/// Runs each case, and then judges the whole script if it has none or has an answer file.
pub(crate) fn run(
    source: Source,
    answer: Option<&Answer>,
    options: Options,
    listener: Listener,
) -> Result<ControlFlow<()>, Diagnostic> {
    let file = &source.name().to_owned();
    // An error in a case that the filter leaves out must not fail the run.
    let (mut errors, mut is_picked) = (ErrorCount::default(), options.picks(file, None));
    let is_readable = |item: &Item| {
        if options.picks(file, None) && matches!(item, Item::Error(..)) {
            errors.admits();
        }
        !errors.is_enough()
    };
    let mut items = ItemStream::new(source).take_while(is_readable).peekable();
    let mut whole = Recorder::new(options, SHOWN_BYTES + answer.map_or(0, Answer::max_output));
    until_next_case(&mut items).for_each(|item| whole.feed(&item));

    if items.peek().is_some() {
        is_picked &= answer.is_some();
        let set_up = whole.clone();
        // The answer is for the output of one plain run, which goes on beside the cases.
        let items = items.inspect(|item| {
            if is_picked {
                whole.feed(item);
            }
        });
        if run_cases(file, &set_up, items.peekable(), listener).is_break() {
            return Ok(ControlFlow::Break(()));
        } else if errors.is_enough() {
            let message = format!("{file} has too many errors, so its later cases were not run");
            let help = "`ops check` lists the first of them";
            return Err(Diagnostic::new(Code::MoreErrors, message)
                .in_file(file)
                .with_help(help));
        }
    }
    Ok(if is_picked {
        conclude(file, whole, answer, listener)
    } else {
        ControlFlow::Continue(())
    })
}

pub(crate) fn case_names(source: Source) -> impl Iterator<Item = String> {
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

/// What the script's answer file should hold.
pub(crate) fn right_answer(source: Source, options: Options) -> Result<String, Diagnostic> {
    const MAX_BYTES: usize = 128 << 20;
    let file = &source.name().to_owned();
    let limit = if options.template.is_some() {
        0
    } else {
        MAX_BYTES + 1
    };
    let mut recorder = Recorder::new(options, limit);
    ItemStream::new(source).for_each(|item| recorder.feed(&item));
    let output = recorder.finish()?;
    if output.len() > MAX_BYTES {
        let message = format!(
            "{file} prints more than the {} MiB that `--update` writes",
            MAX_BYTES >> 20
        );
        let help = "redirect the output of `ops run` into the answer file instead";
        return Err(Diagnostic::new(Code::Limit, message)
            .in_file(file)
            .with_help(help));
    }
    Ok(output)
}

/// The help for a failed case, if a bug explains it. The items are the set-up and then the case.
pub(crate) fn explain_failure(items: &[Item], progress: Progress) -> Option<String> {
    let progress = RefCell::new(progress);
    let meter = |fraction| progress.borrow_mut()(fraction);
    let start = Recorder::new(
        Options {
            meter: Some(&meter),
            ..Options::default()
        },
        0,
    );
    let mut case = start.clone();
    for item in items {
        case.feed(item);
    }
    let under = &|form| start.clone().under(form).after(items).log.fit;
    help(
        &Recording {
            usage: &case.usage,
            items: [&[], items],
            under,
        }
        .suspects(),
    )
}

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

fn until_next_case(items: &mut Peekable<impl Iterator<Item = Item>>) -> impl Iterator<Item = Item> {
    from_fn(|| items.next_if(|item| heading(item).is_none()))
}

fn run_cases(
    file: &str,
    set_up: &Recorder,
    mut items: Peekable<impl Iterator<Item = Item>>,
    listener: Listener,
) -> ControlFlow<()> {
    let failure = Some(Rc::new(set_up.result(file))).filter(|result| result.has_failed());
    let (options, mut names) = (set_up.log.options, TestNames::default());
    // The set-up runs once under each bug, however many cases follow it.
    let ends = RefCell::new(HashMap::new());
    let set_up_under = |form: Option<&'static Form>| {
        let run = || Recorder::new(options, 0).under(form).after(&set_up.items);
        ends.borrow_mut()
            .entry(form.map(ptr::from_ref))
            .or_insert_with(run)
            .clone()
    };
    while let Some(first) = items.next() {
        let Some((name, span)) = heading(&first) else {
            continue;
        };
        let duplicate = if let Item::Command(test) = &first {
            names.add(test).err()
        } else {
            None
        };
        if !options.picks(file, Some(&name)) {
            continue;
        }
        let mut case = set_up.for_case();
        case.log.error = duplicate;
        if set_up.log.error.is_none() {
            let own = once(first.clone()).chain(until_next_case(&mut items));
            own.for_each(|item| case.feed(&item));
        }
        let under = &|form| set_up_under(form).after(&case.items).log.fit;
        let recording = Recording {
            usage: &case.usage,
            items: [&set_up.items, &case.items],
            under,
        };
        let mut result = recording.blame(case.result(file));
        if failure.is_some() {
            (result.verdict, result.set_up) = (Verdict::Failed, failure.clone());
        } else if !result.has_failed() && case.log.checks == 0 {
            let warning = Diagnostic::new(
                Code::ChecksNothing,
                format!("{file}: {name} checks nothing"),
            );
            let warning = warning.maybe_at(span, "this case is skipped").in_file(file);
            result = result.skipped(warning.with_help("give it an `expect`"));
        }
        listener(
            CaseResult {
                name: Some(name),
                ..result
            },
            &recording,
        )?;
    }
    ControlFlow::Continue(())
}

/// Gives the listener the result of a whole script that has run.
fn conclude(
    file: &str,
    mut whole: Recorder,
    answer: Option<&Answer>,
    listener: Listener,
) -> ControlFlow<()> {
    let mut other_form = None;
    if let Some(answer) = answer {
        match whole.finish().map(|output| answer.compare(&output)) {
            Ok(None) => {}
            Ok(Some(report)) => {
                other_form = answer.other_form(whole.run.machine.game(), &whole.log.printed);
                whole
                    .log
                    .reports
                    .push(other_form.iter().fold(report, Diagnostic::with_help));
            }
            Err(error) => whole.log.error = Some(error.in_file(file)),
        }
    }
    let under = &|form| {
        let start = Recorder::new(whole.log.options, answer.map_or(0, Answer::max_output));
        let mut trial = start.under(form).after(&whole.items);
        let is_wrong = |answer: &Answer| !trial.finish().is_ok_and(|it| answer.matches(&it));
        if answer.is_some_and(is_wrong) {
            Fit::Fails
        } else {
            trial.log.fit
        }
    };
    let recording = Recording {
        usage: &whole.usage,
        items: [&[], &whole.items],
        under,
    };
    let mut result = whole.result(file);
    if !result.has_failed() && whole.log.checks == 0 && answer.is_none_or(Answer::is_blank) {
        result = result.unchecked();
    } else if other_form.is_none() {
        result = recording.blame(result);
    }
    listener(result, &recording)
}
