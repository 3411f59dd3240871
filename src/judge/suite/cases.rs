//! Dividing a file into its set-up and its cases, and running each.

use std::iter::{Peekable, from_fn};
use std::ops::ControlFlow;
use std::time::Instant;

use super::recorder::Recorder;
use super::{CaseResult, Failure, Listener, Options, Outcome, TestFile, answer};
use crate::language::analysis::TestNames;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::machine::Machine;
use crate::language::run::Run;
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

/// The items up to the next case.
fn stretch(items: &mut Peekable<ItemStream>) -> impl Iterator<Item = Item> {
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

pub(super) fn run(file: &TestFile, options: Options, listener: Listener) -> ControlFlow<()> {
    let started = Instant::now();
    let mut items = match (file.open)() {
        Ok(source) => ItemStream::new(source).peekable(),
        Err(error) => {
            return listener(CaseResult::of_file(
                &file.name,
                Outcome::failed(error),
                started.elapsed(),
            ));
        }
    };
    let machine = options.bug.map_or_else(Machine::new, |form| Machine::new().under(form));
    let (mut run, mut recorder) =
        (Run::new(machine.clone()), Recorder::new(options, file.answer.is_some()));
    stretch(&mut items).for_each(|item| recorder.feed(&mut run, item));

    if items.peek().is_some() {
        let failure = recorder.failure(&file.name);
        let mut cases = Cases {
            file: &file.name,
            options,
            run,
            set_up: recorder,
            set_up_failure: failure,
            names: TestNames::default(),
        };
        while let Some(result) = cases.next(&mut items) {
            listener(result)?;
        }
        let Some(Ok(source)) = file.answer.as_ref().map(|_| (file.open)()) else {
            return ControlFlow::Continue(());
        };
        // The answer is for the output of one plain run, from top to bottom.
        (run, recorder) = (Run::new(machine), Recorder::new(options, true));
        ItemStream::new(source).for_each(|item| recorder.feed(&mut run, item));
    }
    if !options.picks(&file.name, None) {
        return ControlFlow::Continue(());
    }
    let outcome = match &file.answer {
        Some(answer) => answer::judge(file, answer, options, &run, &mut recorder),
        None => outcome(&file.name, None, options, &Recorder::new(options, false), &recorder),
    };
    listener(CaseResult {
        usage: recorder.usage,
        ..CaseResult::of_file(&file.name, outcome, started.elapsed())
    })
}

/// A file whose set-up has run.
struct Cases<'a> {
    file: &'a str,
    options: Options<'a>,
    run: Run,
    set_up: Recorder<'a>,
    set_up_failure: Option<Failure>,
    names: TestNames,
}

impl Cases<'_> {
    /// Runs the next case that the filter picks.
    fn next(&mut self, items: &mut Peekable<ItemStream>) -> Option<CaseResult> {
        loop {
            let (started, first) = (Instant::now(), items.next()?);
            let (name, span) = heading(&first)?;
            let clash =
                if let Item::Command(test) = &first { self.names.add(test).err() } else { None };
            if !self.options.picks(self.file, Some(&name)) {
                stretch(items).for_each(drop);
                continue;
            }
            let mut recorder = self.set_up.for_case();
            if let Some(clash) = clash {
                recorder.fail(clash);
            }
            recorder.has_error |= self.set_up.has_error;
            self.run.machine.start_case();
            [first.clone()]
                .into_iter()
                .chain(stretch(items))
                .for_each(|item| recorder.feed(&mut self.run, item));

            let own =
                outcome(self.file, Some((&name, span)), self.options, &self.set_up, &recorder);
            let outcome = self.after_set_up(own);
            let (file, usage, time) = (self.file.to_owned(), recorder.usage, started.elapsed());
            return Some(CaseResult { file, name: Some(name), outcome, usage, time });
        }
    }

    /// A failed set-up fails every case, and is reported with the first.
    fn after_set_up(&mut self, own: Outcome) -> Outcome {
        let Some(set_up) = &mut self.set_up_failure else { return own };
        let mut failure = set_up.clone();
        set_up.is_repeat = true;
        match own {
            Outcome::Failed(own) if failure.is_repeat => failure = own,
            Outcome::Failed(own) => failure.reports.extend(own.reports),
            _ => {}
        }
        Outcome::Failed(failure)
    }
}

fn outcome(
    file: &str,
    heading: Option<(&str, Option<&Span>)>,
    options: Options,
    set_up: &Recorder,
    case: &Recorder,
) -> Outcome {
    let Some(mut failure) = case.failure(file) else {
        let (name, span) = heading.unzip();
        return if case.checks > 0 {
            Outcome::Passed
        } else {
            Outcome::checks_nothing(file, name, span.flatten())
        };
    };
    if let (Some(before), Some(own), None, false) =
        (set_up.items(), case.items(), options.bug, case.has_error)
    {
        failure.suspect(&case.usage, |form| case.replay(form, before.iter().chain(own)).is_some());
    }
    Outcome::Failed(failure)
}
