//! Grading a suite: which bugs of the catalogue it would catch.

use std::iter::successors;
use std::slice;

use super::formatted;
use super::recording::{Fit, Recording};
use super::result::{CaseResult, Verdict};
use super::usage::{MAX_STEPS, Usage};
use crate::judge::bugs::WrongRule;
use crate::judge::bugs::{Bug, Form, Subject};
use crate::judge::case::Case;
use crate::judge::format::Format;
use crate::judge::generate::Plan;
use crate::keypad::Keypad;
use crate::language::machine::Value;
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
    Missed {
        varieties: Vec<&'static str>,
        examples: Vec<Example>,
    },
}

/// Something to add to a suite.
#[derive(PartialEq)]
pub(crate) enum Example {
    /// The statements of a `test`.
    Case(String),
    /// The text of an input file.
    Input(String),
}

pub(crate) struct Grader {
    /// For each form of each bug, the title of the first case that caught it.
    bugs: Vec<(&'static Bug, Vec<Option<String>>)>,
    usage: Usage,
}

impl Grader {
    pub fn new(bugs: impl Iterator<Item = &'static Bug>) -> Self {
        let bugs = bugs.map(|bug| (bug, vec![None; bug.forms.len()])).collect();
        Self {
            bugs,
            usage: Usage::default(),
        }
    }

    /// Tries a case under each form that is not caught yet. Only one that passes can catch a bug.
    pub fn add(&mut self, result: &CaseResult, recording: &Recording) {
        self.usage.merge(recording.usage);
        for (bug, catches) in &mut self.bugs {
            for (form, catch) in bug.forms.iter().zip(catches) {
                if catch.is_none()
                    && result.verdict == Verdict::Passed
                    && recording.usage.involves(form.subject())
                    && matches!(
                        (recording.under)(Some(form)),
                        Fit::NeedsNewTile | Fit::Fails
                    )
                {
                    *catch = Some(result.title());
                }
            }
        }
    }

    /// Examples are cases of the problem, where that is possible. A suite that has only inputs is
    /// offered inputs, and a bug applies to it only if it can change the answer to one.
    pub fn finish(
        self,
        problem: Option<&Plan>,
        has_only_inputs: bool,
    ) -> Vec<(&'static Bug, BugCoverage)> {
        let candidates = problem.map(candidates).unwrap_or_default();
        let example = |form| {
            let Some(Plan { format, .. }) = problem else {
                return self.example_case(form, None);
            };
            let catching = || candidates.iter().find(|case| catches(case, format, form));
            if !has_only_inputs {
                return self.example_case(form, catching());
            }
            let case = format.express(catching()?).ok()?;
            Some(Example::Input(
                format.write_input(&format.smallest_batch(&case)),
            ))
        };
        let coverage = |bug: &'static Bug, found: &[Option<String>]| {
            let (mut catches, mut varieties, mut examples) = (Vec::new(), Vec::new(), Vec::new());
            for (form, catch) in bug.forms.iter().zip(found) {
                if let Some(catch) = catch {
                    push_new(&mut catches, catch.clone());
                } else if self.usage.involves(form.subject())
                    && let Some(example) = example(form)
                {
                    varieties.push(form.variety);
                    push_new(&mut examples, example);
                }
            }
            match (examples.is_empty(), catches.is_empty()) {
                (true, true) => BugCoverage::Irrelevant,
                (true, false) => BugCoverage::Caught(catches),
                (false, true) => BugCoverage::Missed {
                    varieties: Vec::new(),
                    examples,
                },
                (false, false) => BugCoverage::Missed {
                    varieties,
                    examples,
                },
            }
        };
        self.bugs
            .iter()
            .map(|(bug, found)| (*bug, coverage(bug, found)))
            .collect()
    }

    fn example_case(&self, form: &Form, catching: Option<&Case>) -> Option<Example> {
        if form.subject() == Subject::Count {
            let (keypad, level, right) = self.differing_count(form)?;
            return Some(Example::Case(format!(
                "{keypad}\nexpect keypad {level} = {right}"
            )));
        }
        let steps = catching
            .filter(|case| matches!(case, Case::Board(replay) if !replay.operations.is_empty()))
            .map_or_else(|| form.example.replace("; ", "\n"), Case::statements);
        let board = crate::language::api::run(&steps)
            .ok()?
            .first()
            .map(Value::on_one_line)?;
        Some(Example::Case(format!(
            "{}\nexpect board = {board}",
            steps.trim_end()
        )))
    }

    /// The first of the suite's keypads on which a form changes a count, with the lowest such
    /// level and the correct count.
    fn differing_count(&self, form: &Form) -> Option<(&Keypad, u64, Number)> {
        let last_level = if form.shows_under_modulus() {
            MAX_RULE_LEVEL
        } else {
            MAX_TRIED_LEVEL
        };
        for (keypad, is_exact) in &self.usage.keypads {
            if !is_exact && !form.shows_under_modulus() {
                continue;
            }
            for level in 1..=last_level {
                let count = Count {
                    level,
                    from: None,
                    modulus: None,
                };
                let right = count.on(keypad, &mut unwatched)?;
                if form
                    .count(keypad, &count, &mut unwatched)
                    .is_some_and(|wrong| wrong != right)
                {
                    return Some((keypad, level, right));
                }
            }
        }
        None
    }
}

/// Whether a form changes the answer to a case.
fn catches(case: &Case, format: &Format, form: &Form) -> bool {
    let case = slice::from_ref(case);
    let is_right = |output: &str| format.write_answer(case).ok().is_none_or(|it| it == output);
    formatted::fit(form, format, case, is_right) == Fit::Fails
}

/// Generated cases, each also cut short in several ways, with the shortest and smallest first.
fn candidates(plan: &Plan) -> Vec<Case> {
    let (format, mut steps) = (&plan.format, 0_usize);
    let generated = (0..MAX_TRIED_CASES)
        .map_while(|index| plan.batch(index).ok())
        .flatten();
    let affordable = generated
        .take(MAX_TRIED_CASES)
        .enumerate()
        .take_while(|(index, case)| {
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
                cases.push(Case::Keypad(
                    keypad,
                    Count {
                        level: index as u64 + 1,
                        ..count
                    },
                ));
            }
            Case::Keypad(..) => break,
        }
    }
    cases.retain(|case| format.express(case).is_ok());
    cases.sort_by_cached_key(|case| match case {
        Case::Board(it) => (
            it.operations.len(),
            it.start.rows() * it.start.columns(),
            it.start.sum(),
        ),
        Case::Keypad(..) => (0, 0, 0),
    });
    cases
}

fn push_new<T: PartialEq>(list: &mut Vec<T>, entry: T) {
    if !list.contains(&entry) {
        list.push(entry);
    }
}
