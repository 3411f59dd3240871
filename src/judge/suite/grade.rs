//! Grading a suite: which bugs of the catalogue it would catch.

use std::collections::HashSet;
use std::iter::successors;
use std::ops::ControlFlow;
use std::slice;

use super::file::TestFile;
use super::formatted::fails_under;
use super::options::Options;
use super::result::{CaseResult, Verdict};
use super::usage::{MAX_STEPS, Usage};
use crate::judge::bugs::{Bug, Form, Subject};
use crate::judge::case::Case;
use crate::judge::format::Format;
use crate::judge::generate::Plan;
use crate::keypad::Keypad;
use crate::language::machine::{Value, WrongRule};
use crate::language::syntax::{Count, Number};
use crate::progress::unwatched;

/// A count that grows at all has passed 2^64 by this level.
const MAX_TRIED_LEVEL: u64 = 140;
/// A bug other than an overflow that changes any count of a keypad changes one by this level.
const MAX_RULE_LEVEL: u64 = 3;
/// How many generated cases are searched for an input that catches a bug.
const MAX_TRIED_CASES: usize = 1000;

pub(crate) enum BugCoverage {
    /// The suite asks for nothing that the bug could affect.
    Irrelevant,
    /// The first case to catch each form, without repeats.
    Caught(Vec<String>),
    /// The forms that are missed, unless all are, and examples that would catch them.
    Missed { varieties: Vec<&'static str>, examples: Vec<Example> },
}

/// Something to add to a suite.
#[derive(PartialEq)]
pub(crate) enum Example {
    /// The statements of a `test`.
    Case(String),
    /// The text of an input file.
    Input(String),
}

struct Grader<'a> {
    files: &'a [TestFile<'a>],
    options: Options<'a>,
    usage: Usage,
    /// The titles of the cases that pass under the correct rules. No other can catch a bug.
    passed: HashSet<String>,
    /// Whether every file is an input. A bug then applies only if it can change the answer to one.
    has_only_inputs: bool,
    /// The format that the options name. Examples are cases of it where that is possible.
    format: Option<&'a Format>,
    /// The cases to search for examples, the simplest first.
    candidates: Vec<Case>,
}

/// `results` are those of the files under the correct rules.
pub(crate) fn grade(
    bugs: impl Iterator<Item = &'static Bug>,
    files: &[TestFile],
    options: Options,
    problem: Option<&Plan>,
    results: &[CaseResult],
) -> Vec<(&'static Bug, BugCoverage)> {
    let passed = results.iter().filter(|result| result.verdict == Verdict::Passed);
    let mut passed: HashSet<_> = passed.map(CaseResult::title).collect();
    let mut usage = Usage::default();
    for result in results {
        usage.merge(&result.usage);
        // A case with a duplicate name fails under every bug.
        if result.has_failed() {
            passed.remove(&result.title());
        }
    }
    let has_only_inputs = files.iter().all(|file| file.format.is_some());
    let (format, candidates) =
        (problem.map(|plan| &plan.format), problem.map(candidates).unwrap_or_default());
    let grader = Grader { files, options, usage, passed, has_only_inputs, format, candidates };
    bugs.map(|bug| (bug, grader.grade(bug))).collect()
}

impl Grader<'_> {
    fn grade(&self, bug: &'static Bug) -> BugCoverage {
        let (mut catches, mut varieties, mut examples) = (Vec::new(), Vec::new(), Vec::new());
        for form in bug.forms.iter().filter(|form| self.applies(form)) {
            if let Some(catch) = self.first_catch(form) {
                push_new(&mut catches, catch);
            } else if let Some(example) = self.example(form) {
                varieties.push(form.variety);
                push_new(&mut examples, example);
            }
        }
        match (examples.is_empty(), catches.is_empty()) {
            (true, true) => BugCoverage::Irrelevant,
            (true, false) => BugCoverage::Caught(catches),
            (false, true) => BugCoverage::Missed { varieties: Vec::new(), examples },
            (false, false) => BugCoverage::Missed { varieties, examples },
        }
    }

    fn applies(&self, form: &Form) -> bool {
        match form.subject() {
            Subject::Count => self.differing_count(form).is_some(),
            subject => self.usage.involves(subject),
        }
    }

    fn first_catch(&self, form: &'static Form) -> Option<String> {
        let mut catch = None;
        let mut listener = |result: CaseResult| {
            catch =
                Some(result.title()).filter(|it| result.has_failed() && self.passed.contains(it));
            if catch.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let options = Options { bug: Some(form), ..self.options };
        let _ = self.files.iter().try_for_each(|file| file.run(options, &mut listener));
        catch
    }

    fn example(&self, form: &'static Form) -> Option<Example> {
        let catching = self.format.and_then(|format| self.catching_case(format, form));
        if let Some(format) = self.format.filter(|_| self.has_only_inputs) {
            let fewest = format.batch.as_ref().map_or(1, |batch| *batch.start());
            return Some(Example::Input(
                format.write_input(&vec![format.express(&catching?).ok()?; fewest]),
            ));
        }
        Some(Example::Case(if form.subject() == Subject::Count {
            let (keypad, level, right) = self.differing_count(form)?;
            format!("{keypad}\nexpect keypad {level} = {right}")
        } else {
            let steps = catching
                .filter(|case| matches!(case, Case::Board(replay) if !replay.operations.is_empty()))
                .map_or_else(|| form.example.replace("; ", "\n"), |case| case.statements());
            let board = crate::language::api::run(&steps).ok()?.first().map(Value::on_one_line)?;
            format!("{}\nexpect board = {board}", steps.trim_end())
        }))
    }

    /// The first of the suite's keypads on which a form changes a count, with the lowest such
    /// level and the correct count.
    fn differing_count(&self, form: &Form) -> Option<(Keypad, u64, Number)> {
        let last_level = if form.shows_under_modulus() { MAX_RULE_LEVEL } else { MAX_TRIED_LEVEL };
        let keypads = self.usage.keypads.iter();
        keypads.filter(|(_, is_exact)| *is_exact || form.shows_under_modulus()).find_map(
            |(keypad, _)| {
                let keypad = keypad.without_caches();
                (1..=last_level).find_map(|level| {
                    let count = Count { level, from: None, modulus: None };
                    let wrong = form.count(&keypad, &count, &mut unwatched)?;
                    let right =
                        count.on(&keypad, &mut unwatched).filter(|right| *right != wrong)?;
                    Some((keypad.clone(), level, right))
                })
            },
        )
    }

    /// A simple case whose answer a form changes.
    fn catching_case(&self, format: &Format, form: &'static Form) -> Option<Case> {
        let differs = |case: &&Case| {
            let case = slice::from_ref(*case);
            let is_right =
                |output: &str| format.write_answer(case).ok().is_none_or(|right| right == output);
            fails_under(form, format, case, is_right)
        };
        self.candidates.iter().find(differs).cloned()
    }
}

/// Generated cases, each also cut short in several ways, with the shortest and smallest first.
fn candidates(plan: &Plan) -> Vec<Case> {
    let (format, mut steps) = (&plan.format, 0_usize);
    let generated = (0..MAX_TRIED_CASES).map_while(|index| plan.batch(index).ok()).flatten();
    let affordable = generated.take(MAX_TRIED_CASES).enumerate().take_while(|(index, case)| {
        steps = steps.saturating_add(Usage::of_input(slice::from_ref(case), format).steps);
        *index < 4 || steps <= MAX_STEPS
    });
    let mut cases = Vec::new();
    for (index, case) in affordable {
        match case {
            Case::Board(replay) => {
                let whole = replay.operations.len();
                let lengths = successors(Some(1), |&length| (length < whole).then(|| 2 * length));
                cases.extend(lengths.map(|length| Case::Board(replay.prefix(length.min(whole)))));
            }
            Case::Keypad(keypad, count) if (index as u64) < MAX_TRIED_LEVEL => {
                cases.push(Case::Keypad(keypad, Count { level: index as u64 + 1, ..count }));
            }
            Case::Keypad(..) => break,
        }
    }
    cases.retain(|case| format.express(case).is_ok());
    cases.sort_by_cached_key(|case| match case {
        Case::Board(it) => {
            (it.operations.len(), it.start.rows() * it.start.columns(), it.start.sum())
        }
        Case::Keypad(..) => (0, 0, 0),
    });
    cases
}

fn push_new<T: PartialEq>(list: &mut Vec<T>, entry: T) {
    if !list.contains(&entry) {
        list.push(entry);
    }
}
