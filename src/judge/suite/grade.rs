//! Grading a suite: which bugs of the catalogue it would catch.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::{CaseResult, Options, Outcome, TestFile};
use crate::board::Operation;
use crate::judge::bugs::{Bug, CATALOGUE, Form, Subject};
use crate::keypad::Keypad;
use crate::language::machine::{Value, WrongRule};
use crate::language::syntax::{Count, Statement, string_literal};
use crate::progress::unwatched;

/// Two recurrences of order 64 that agree this far agree for ever, and a count that grows at all
/// has passed 2^64 by then.
const LAST_TELLING_LEVEL: u64 = 140;

/// What a case asks of a solution.
#[derive(Clone, Default)]
pub(crate) struct Usage {
    swipes: bool,
    puts: bool,
    /// Each keypad that it counts on, and whether exactly.
    counts: Vec<(Keypad, bool)>,
}

pub(crate) enum Grade {
    /// The suite asks for nothing that the bug could affect.
    Irrelevant,
    /// The first case to catch each form, without repeats.
    Caught(Vec<String>),
    /// The forms that slip through, and cases that would catch them.
    Missed { varieties: Vec<&'static str>, cases: Vec<String> },
}

impl Usage {
    pub(super) fn note_operations(&mut self, operations: &[Operation]) {
        self.swipes = self.swipes || operations.iter().any(|operation| operation.is_swipe());
        self.puts = self.puts || operations.iter().any(|operation| operation.is_put());
    }

    pub(super) fn note_count(&mut self, statement: &Statement, keypad: &Keypad) {
        if let Some(count) = statement.count() {
            self.add_count((keypad.without_caches(), count.modulus.is_none()));
        }
    }

    pub(super) fn involves(&self, subject: Subject) -> bool {
        match subject {
            Subject::Swipe => self.swipes,
            Subject::Put => self.puts,
            Subject::Count => !self.counts.is_empty(),
        }
    }

    fn add_count(&mut self, count: (Keypad, bool)) {
        if !self.counts.contains(&count) {
            self.counts.push(count);
        }
    }

    fn merge(&mut self, other: &Self) {
        (self.swipes, self.puts) = (self.swipes | other.swipes, self.puts | other.puts);
        other.counts.iter().for_each(|count| self.add_count(count.clone()));
    }

    /// The statements of a small case that catches a form, if the form matters to this usage.
    fn small_case(&self, form: &Form) -> Option<String> {
        if form.subject() != Subject::Count {
            let values = crate::run(form.example).ok().filter(|_| self.involves(form.subject()))?;
            let board = values.first().map(Value::on_one_line)?;
            return Some(format!("{}\nexpect board = {board}", form.example.replace("; ", "\n")));
        }
        let keypads =
            self.counts.iter().filter(|&&(_, is_exact)| is_exact || form.shows_under_modulus());
        keypads.into_iter().find_map(|(keypad, _)| {
            (1..=LAST_TELLING_LEVEL).find_map(|level| {
                let count = Count { level, from: None, modulus: None };
                let right = count.on(keypad, &mut unwatched)?;
                (form.count(keypad, &count, &mut unwatched)? != right)
                    .then(|| format!("{keypad}\nexpect keypad {level} = {right}"))
            })
        })
    }
}

/// `results` are those of the files under the right rules. Only a case that passed can catch a bug.
pub(crate) fn grade(
    files: &[TestFile],
    options: Options,
    results: &[CaseResult],
) -> Vec<(&'static Bug, Grade)> {
    let passed = || results.iter().filter(|result| matches!(result.outcome, Outcome::Passed));
    let titles: HashSet<_> = passed().map(CaseResult::title).collect();
    let mut usage = Usage::default();
    for result in results {
        usage.merge(&result.usage);
    }

    let first_catch = |form| {
        let mut catch = None;
        let mut listener = |result: CaseResult| {
            if matches!(result.outcome, Outcome::Failed(_)) && titles.contains(&result.title()) {
                catch = Some(result.title());
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        let _ = files
            .iter()
            .try_for_each(|file| file.run(Options { bug: Some(form), ..options }, &mut listener));
        catch
    };
    CATALOGUE.iter().map(|bug| (bug, grade_bug(bug, &usage, first_catch))).collect()
}

fn grade_bug(
    bug: &'static Bug,
    usage: &Usage,
    first_catch: impl Fn(&'static Form) -> Option<String>,
) -> Grade {
    let (mut catches, mut varieties, mut bodies) = (Vec::new(), Vec::new(), Vec::new());
    for form in bug.forms {
        let Some(body) = usage.small_case(form) else { continue };
        let (list, entry) = if let Some(catch) = first_catch(form) {
            (&mut catches, catch)
        } else {
            varieties.push(form.variety);
            (&mut bodies, body)
        };
        if !list.contains(&entry) {
            list.push(entry);
        }
    }
    if bodies.is_empty() {
        return if catches.is_empty() { Grade::Irrelevant } else { Grade::Caught(catches) };
    }
    if catches.is_empty() {
        varieties.clear();
    }
    let case = |(number, body)| {
        let name = if number == 1 { bug.name.to_owned() } else { format!("{} {number}", bug.name) };
        format!("test {}\n{body}", string_literal(&format!("catches {name}")))
    };
    Grade::Missed { varieties, cases: (1..).zip(bodies).map(case).collect() }
}
