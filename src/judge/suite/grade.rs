//! Grading a suite: which bugs of the catalogue it would catch.

use std::collections::HashSet;
use std::iter::successors;
use std::ops::ControlFlow;

use super::{CaseResult, Options, Outcome, TestFile, Usage, formatted, suspects};
use crate::judge::bugs::{Bug, CATALOGUE, Form, Subject};
use crate::judge::generate::{Case, Plan, Puzzle, Replay};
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
/// How many operations they may have in all.
const MAX_TRIED_OPERATIONS: u64 = 100_000;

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
    /// The problem, if every file is an input for it. A bug then applies only if it can change
    /// the answer to such an input.
    plan: Option<&'a Plan>,
    /// The problem that the options name. Examples are cases of it where that is possible.
    problem: Option<&'a Plan>,
    generated: Vec<Case>,
}

/// `results` are those of the files under the correct rules.
pub(crate) fn grade(
    files: &[TestFile],
    options: Options,
    problem: Option<&Plan>,
    results: &[CaseResult],
) -> Vec<(&'static Bug, BugCoverage)> {
    let passed = results.iter().filter(|result| matches!(result.outcome, Outcome::Passed));
    let mut passed: HashSet<_> = passed.map(CaseResult::title).collect();
    let mut usage = Usage::default();
    for result in results {
        usage.merge(&result.usage);
        // A case with a duplicate name fails under every bug.
        if result.failure().is_some() {
            passed.remove(&result.title());
        }
    }
    let plan = files.iter().map(|file| file.plan).reduce(Option::and).flatten();
    let generated = problem.map(generated_cases).unwrap_or_default();
    let grader = Grader { files, options, usage, passed, plan, problem, generated };
    let counted = CATALOGUE.iter().filter(|bug| bug.forms.iter().any(|form| options.counts(form)));
    counted.map(|bug| (bug, grader.grade(bug))).collect()
}

impl Grader<'_> {
    fn grade(&self, bug: &'static Bug) -> BugCoverage {
        let (mut catches, mut varieties, mut examples) = (Vec::new(), Vec::new(), Vec::new());
        for form in bug.forms.iter().filter(|form| self.options.counts(form) && self.applies(form))
        {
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
            catch = result
                .failure()
                .map(|_| result.title())
                .filter(|title| self.passed.contains(title));
            if catch.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let options = Options { bug: Some(form), ..self.options };
        let _ = self.files.iter().try_for_each(|file| file.run(options, &mut listener));
        catch
    }

    fn example(&self, form: &'static Form) -> Option<Example> {
        if let Some(plan) = self.plan {
            return self
                .catching_input(plan, form)
                .map(|case| Example::Input(plan.format.input(&case)));
        }
        Some(Example::Case(if form.subject() == Subject::Count {
            let (keypad, level, right) = self.differing_count(form)?;
            format!("{keypad}\nexpect keypad {level} = {right}")
        } else {
            let case = self.problem.and_then(|problem| self.catching_input(problem, form));
            let steps = case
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
        let keypads = self.usage.keypads().iter();
        keypads.filter(|used| used.is_exact || form.shows_under_modulus()).find_map(|used| {
            let keypad = used.keypad.without_caches();
            (1..=last_level).find_map(|level| {
                let count = Count { level, from: None, modulus: None };
                let wrong = form.count(&keypad, &count, &mut unwatched)?;
                let right = count.on(&keypad, &mut unwatched).filter(|right| *right != wrong)?;
                Some((keypad.clone(), level, right))
            })
        })
    }

    /// A short input whose answer a form changes.
    fn catching_input(&self, plan: &Plan, form: &'static Form) -> Option<Case> {
        let differs = |case: &Case| {
            let is_right =
                |output: &str| plan.format.answer(case, None).is_none_or(|right| right == output);
            formatted::fails_under(form, plan, case, is_right)
        };
        if let Puzzle::Keypad { keypad, modulus } = &plan.puzzle {
            let counts =
                (1..=MAX_TRIED_LEVEL).map(|level| Count { level, from: None, modulus: *modulus });
            return counts.map(|count| Case::Keypad(keypad.clone(), count)).find(differs);
        }
        let longest = usize::try_from(*plan.length.end()).unwrap_or(usize::MAX);
        let mut lengths = successors(Some(1), |&length| (length < longest).then(|| 2 * length));
        lengths.find_map(|length| {
            let mut prefixes = self.generated.iter().filter_map(|case| match case {
                Case::Board(replay) => {
                    Some(Case::Board(replay.prefix(length.min(replay.operations.len()))))
                }
                Case::Keypad(..) => None,
            });
            prefixes.find(differs)
        })
    }
}

/// Cases to search for examples, with the smallest boards first.
fn generated_cases(plan: &Plan) -> Vec<Case> {
    let search_steps = plan.format.search_depth().map_or(0, suspects::search_steps);
    let steps = plan.length.end().saturating_add(search_steps as u64).max(1);
    let count =
        usize::try_from(MAX_TRIED_OPERATIONS / steps).unwrap_or(0).clamp(4, MAX_TRIED_CASES);
    let mut cases: Vec<_> = (0..count).filter_map(|index| plan.case(index).ok()).collect();
    cases.sort_by_cached_key(|case| match case {
        Case::Board(Replay { start, .. }) => (start.rows() * start.columns(), start.sum()),
        Case::Keypad(..) => (0, 0),
    });
    cases
}

fn push_new<T: PartialEq>(list: &mut Vec<T>, entry: T) {
    if !list.contains(&entry) {
        list.push(entry);
    }
}
