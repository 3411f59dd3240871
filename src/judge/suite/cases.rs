//! Dividing a script into its set-up and its cases, and running each.

use std::iter::{Peekable, from_fn, once};
use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Instant;

use super::recorder::{OutputPrefix, Recorder};
use super::suspects::{self, SetUpCache};
use super::{
    Answer, CaseResult, Failure, Listener, Options, Outcome, SuiteError, TestFile, answer,
};
use crate::language::analysis::{ErrorCount, TestNames};
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::machine::Machine;
use crate::language::run::Run;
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
        _ => None,
    }
}

fn until_next_case(items: &mut Peekable<impl Iterator<Item = Item>>) -> impl Iterator<Item = Item> {
    from_fn(|| items.next_if(|item| heading(item).is_none()))
}

/// The names of a file's cases, where `None` is the whole file.
pub(crate) fn case_names(file: &TestFile) -> Result<Vec<Option<String>>, Diagnostic> {
    let headings = ItemStream::new((file.open)()?).filter_map(|item| Some(heading(&item)?.0));
    let mut names: Vec<_> = headings.map(Some).collect();
    if names.is_empty() || file.answer.is_some() {
        names.push(None);
    }
    Ok(names)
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

pub(super) fn run(file: &TestFile, options: Options, listener: Listener) -> ControlFlow<()> {
    let mut started = Instant::now();
    let unreadable =
        |error| CaseResult::of_file(&file.name, Outcome::failed(error), std::time::Duration::ZERO);
    // An error in a case that the filter leaves out must not fail the run.
    let (mut errors, counts_errors) = (ErrorCount::default(), options.picks(&file.name, None));
    let is_readable = |item: &Item| {
        let has_room = !errors.is_enough();
        if counts_errors && matches!(item, Item::Error(..)) {
            errors.admits();
        }
        has_room
    };
    let mut items = match (file.open)() {
        Ok(source) => ItemStream::new(source).take_while(is_readable).peekable(),
        Err(error) => return listener(unreadable(error)),
    };
    let start = || {
        let machine = options.bug.map_or_else(Machine::new, |form| Machine::new().under(form));
        let output_limit =
            file.answer.as_ref().map_or(OutputPrefix::SHOWN_BYTES, Answer::output_limit);
        (Run::new(machine), Recorder::new(options, output_limit))
    };
    let (mut run, mut recorder) = start();
    until_next_case(&mut items).for_each(|item| recorder.feed(&mut run, item));

    let has_cases = items.peek().is_some();
    if has_cases {
        let mut cases = Cases::new(&file.name, options, recorder);
        while let Some(result) = cases.run_next(&mut run, &mut items) {
            listener(result)?;
        }
        (run, recorder) = start();
    }
    if has_cases && errors.is_enough() {
        return listener(unreadable(SuiteError::TooManyErrors(&file.name).into()));
    }
    if !options.picks(&file.name, None) || (has_cases && file.answer.is_none()) {
        return ControlFlow::Continue(());
    }
    if has_cases {
        // The answer is for the output of one plain run, from top to bottom.
        started = Instant::now();
        match (file.open)() {
            Ok(source) => recorder.feed_all(&mut run, source),
            Err(error) => return listener(unreadable(error)),
        }
    }
    let outcome = match &file.answer {
        Some(answer) => answer::outcome(&file.name, answer, options, &run, &mut recorder),
        None => Cases::new(&file.name, options, start().1).outcome(&recorder, None),
    };
    let Recorder { usage, inputs, .. } = recorder;
    listener(CaseResult {
        inputs,
        usage,
        ..CaseResult::of_file(&file.name, outcome, started.elapsed())
    })
}

/// The cases of a file whose set-up has run.
struct Cases<'a> {
    file: &'a str,
    options: Options<'a>,
    set_up: Recorder<'a>,
    set_up_failure: Option<Rc<Failure>>,
    set_up_cache: SetUpCache,
    has_run_one: bool,
    names: TestNames,
}

impl<'a> Cases<'a> {
    fn new(file: &'a str, options: Options<'a>, set_up: Recorder<'a>) -> Self {
        Self {
            file,
            options,
            set_up_failure: set_up.failure(file).map(Rc::new),
            set_up,
            set_up_cache: SetUpCache::default(),
            has_run_one: false,
            names: TestNames::default(),
        }
    }

    /// Runs the next case that the filter picks.
    fn run_next(
        &mut self,
        run: &mut Run,
        items: &mut Peekable<impl Iterator<Item = Item>>,
    ) -> Option<CaseResult> {
        loop {
            let (started, first) = (Instant::now(), items.next()?);
            let (name, span) = heading(&first)?;
            let duplicate =
                if let Item::Command(test) = &first { self.names.add(test).err() } else { None };
            if !self.options.picks(self.file, Some(&name)) {
                until_next_case(items).for_each(drop);
                continue;
            }
            let mut recorder = self.set_up.for_case();
            if let Some(duplicate) = duplicate {
                recorder.fail(duplicate);
            }
            run.machine.start_case();
            once(first.clone())
                .chain(until_next_case(items))
                .for_each(|item| recorder.feed(run, item));

            let outcome = self.outcome(&recorder, Some((&name, span)));
            let Recorder { mut usage, inputs, .. } = recorder;
            // Grading adds up the usage of all results, so once is enough for the set-up's.
            if !std::mem::replace(&mut self.has_run_one, true) {
                let own = std::mem::take(&mut usage);
                usage.merge(&self.set_up.usage);
                usage.merge(&own);
            }
            let (file, time) = (self.file.to_owned(), started.elapsed());
            return Some(CaseResult { file, name: Some(name), outcome, time, inputs, usage });
        }
    }

    fn outcome(&mut self, case: &Recorder, heading: Option<(&str, Option<&Span>)>) -> Outcome {
        let (file, options, set_up) = (self.file, self.options, self.set_up_failure.clone());
        let Some(mut failure) = case.failure(file) else {
            return match heading {
                _ if set_up.is_some() => Outcome::Failed(Failure { set_up, ..Failure::default() }),
                _ if case.checks > 0 => Outcome::Passed,
                Some((name, span)) => {
                    Outcome::Skipped(SuiteError::CaseChecksNothing { file, name, span }.into())
                }
                None => Outcome::checks_nothing(file),
            };
        };
        if let (Some(before), Some(own)) = (self.set_up.items(), case.items()) {
            let usages = [&self.set_up.usage, &case.usage];
            failure.blame(suspects::among(options, |form| {
                usages.iter().any(|usage| usage.involves(form.subject()))
                    && self
                        .set_up_cache
                        .passes(form, [before, own], &mut |done| options.progress(done))
            }));
        }
        Outcome::Failed(Failure { set_up, ..failure })
    }
}
