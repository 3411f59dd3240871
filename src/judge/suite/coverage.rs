//! `ops test --bugs`: which bugs of the catalogue a suite catches, and cases that catch the others.

use std::slice;

use super::rerun::{FinishedCase, RerunResult, rerun_input};
use super::result::{CaseResult, CaseStatus};
use super::usage::{MAX_STEPS, PuzzleUsage};
use crate::judge::bugs::{Bug, Subject, Variant, WrongRule};
use crate::judge::case::{Case, Replay};
use crate::judge::format::Format;
use crate::judge::generate::Plan;
use crate::language::syntax::Count;
use crate::progress::unwatched;

/// A count that grows at all has passed 2^64 by this level.
const MAX_OVERFLOW_LEVEL: u64 = 140;
/// If a wrong rule for hops changes any count of a keypad, it changes one by this level.
const MAX_RULE_LEVEL: u64 = 3;
/// How many generated cases are searched for one that catches a bug.
const MAX_GENERATED_CASES: usize = 1000;
/// At least this many generated cases are searched, even if they have too many steps in all.
const MIN_GENERATED_CASES: usize = 4;

/// How well a suite covers one bug.
pub(crate) struct BugCoverage {
    pub bug: &'static Bug,
    pub coverage: Coverage,
}

pub(crate) enum Coverage {
    /// The suite asks for nothing that the bug could affect.
    Irrelevant,
    /// It holds the title of the first case that catches each variant of the bug, without repeats.
    Caught(Vec<String>),
    Missed {
        /// The variants of the bug that are missed, if others are caught. It is empty if all are missed.
        varieties: Vec<&'static str>,
        suggestions: Vec<SuggestedCase>,
    },
}

/// Something to add to a suite, so that it catches a bug.
#[derive(PartialEq)]
pub(crate) enum SuggestedCase {
    /// The statements of a `test`.
    Test(String),
    /// The text of an input file.
    Input(String),
}

/// Follows a run of a suite, and tries each case under the bugs that are not caught yet.
pub(crate) struct CoverageTracker {
    bugs: Vec<TrackedBug>,
    /// What all the cases so far use.
    usage: PuzzleUsage,
}

struct TrackedBug {
    bug: &'static Bug,
    /// For each of its variants, the title of the first case that caught it.
    caught_by: Vec<Option<String>>,
}

/// Finds a case that catches a variant of a bug.
struct Suggester<'a> {
    usage: &'a PuzzleUsage,
    /// The problem that the suite is for, if the options name one.
    format: Option<&'a Format>,
    /// Cases of that problem, the simplest first.
    candidates: Vec<Case>,
    /// Whether the suite consists of input files, and so is offered inputs and not `test`s.
    has_only_inputs: bool,
}

impl CoverageTracker {
    pub fn new(bugs: impl Iterator<Item = &'static Bug>) -> Self {
        let bugs = bugs.map(|bug| TrackedBug {
            bug,
            caught_by: vec![None; bug.variants.len()],
        });
        Self {
            bugs: bugs.collect(),
            usage: PuzzleUsage::default(),
        }
    }

    pub fn add(&mut self, result: &CaseResult, case: &FinishedCase) {
        self.usage.merge(case.usage);
        // A case that fails under the right rules cannot tell a wrong solution from a right one.
        if result.status != CaseStatus::Passed {
            return;
        }
        for tracked in &mut self.bugs {
            for (variant, caught_by) in tracked.bug.variants.iter().zip(&mut tracked.caught_by) {
                if caught_by.is_none() && catches(case, variant) {
                    *caught_by = Some(result.title());
                }
            }
        }
    }

    /// The suggested cases fit the problem where that is possible. A suite that has only inputs is
    /// offered inputs, and a bug applies to it only if it can change the answer to one.
    pub fn finish(self, problem: Option<&Plan>, has_only_inputs: bool) -> Vec<BugCoverage> {
        let suggester = Suggester {
            usage: &self.usage,
            format: problem.map(|plan| &plan.format),
            candidates: problem.map(candidates).unwrap_or_default(),
            has_only_inputs,
        };
        let coverages = self.bugs.iter().map(|tracked| BugCoverage {
            bug: tracked.bug,
            coverage: tracked.coverage(&suggester),
        });
        coverages.collect()
    }
}

fn catches(case: &FinishedCase, variant: &'static Variant) -> bool {
    if !case.usage.involves(variant.subject()) {
        return false;
    }
    match case.rerun(Some(variant)) {
        RerunResult::NeedsNewTile | RerunResult::Fails => true,
        RerunResult::Passes | RerunResult::Unknown => false,
    }
}

impl TrackedBug {
    fn coverage(&self, suggester: &Suggester) -> Coverage {
        let mut titles = Vec::new();
        let mut varieties = Vec::new();
        let mut suggestions = Vec::new();
        for (variant, caught_by) in self.bug.variants.iter().zip(&self.caught_by) {
            if let Some(title) = caught_by {
                push_if_new(&mut titles, title.clone());
            } else if let Some(suggestion) = suggester.suggest(variant) {
                // A variant is missed only if some case could catch it.
                varieties.push(variant.variety);
                push_if_new(&mut suggestions, suggestion);
            }
        }
        if suggestions.is_empty() && titles.is_empty() {
            return Coverage::Irrelevant;
        }
        if suggestions.is_empty() {
            return Coverage::Caught(titles);
        }
        if titles.is_empty() {
            varieties.clear();
        }
        Coverage::Missed {
            varieties,
            suggestions,
        }
    }
}

impl Suggester<'_> {
    /// There is no suggestion if the variant does not apply to the suite.
    fn suggest(&self, variant: &Variant) -> Option<SuggestedCase> {
        if !self.usage.involves(variant.subject()) {
            return None;
        }
        if let Some(format) = self.format
            && self.has_only_inputs
        {
            let case = format.express(self.candidate_for(variant)?).ok()?;
            let input = format.write_input(&format.smallest_batch(&case));
            return Some(SuggestedCase::Input(input));
        }
        let statements = match variant.subject() {
            Subject::Count => self.keypad_test(variant)?,
            Subject::Swipe | Subject::Put => self.board_test(variant)?,
        };
        Some(SuggestedCase::Test(statements))
    }

    /// The simplest case of the problem whose answer the variant changes.
    fn candidate_for(&self, variant: &Variant) -> Option<&Case> {
        let format = self.format?;
        self.candidates.iter().find(|&case| {
            let cases = slice::from_ref(case);
            format.write_answer(cases).is_ok_and(|answer| {
                rerun_input(variant, format, cases, &answer) == RerunResult::Fails
            })
        })
    }

    /// A case of the problem if one will do, and otherwise the catalogue's example.
    fn board_test(&self, variant: &Variant) -> Option<String> {
        let steps = match self.candidate_for(variant) {
            Some(case @ Case::Board(replay)) if !replay.operations.is_empty() => case.statements(),
            Some(_) | None => variant.example.replace("; ", "\n"),
        };
        let printed = crate::language::api::run(&steps).ok()?;
        let board = printed.first()?.on_one_line();
        Some(format!("{}\nexpect board = {board}", steps.trim_end()))
    }

    /// The lowest count that the variant changes, on the first of the suite's keypads that has one.
    fn keypad_test(&self, variant: &Variant) -> Option<String> {
        // Only an overflow is hidden by a modulus.
        let is_overflow = !variant.shows_under_modulus();
        let last_level = if is_overflow {
            MAX_OVERFLOW_LEVEL
        } else {
            MAX_RULE_LEVEL
        };
        for used in &self.usage.keypads {
            if is_overflow && !used.has_exact_count {
                continue;
            }
            let keypad = &used.keypad;
            for level in 1..=last_level {
                let count = Count {
                    level,
                    from: None,
                    modulus: None,
                };
                let right = count.value_on(keypad, &mut unwatched)?;
                let under_bug = variant.count(keypad, &count, &mut unwatched);
                if under_bug.is_some_and(|wrong| wrong != right) {
                    return Some(format!("{keypad}\nexpect keypad {level} = {right}"));
                }
            }
        }
        None
    }
}

/// Small cases of a problem, with the shortest and smallest first.
fn candidates(plan: &Plan) -> Vec<Case> {
    let generated = (0..MAX_GENERATED_CASES)
        .map_while(|index| plan.batch(index).ok())
        .flatten();
    let mut cases = Vec::new();
    let mut steps = 0_usize;
    for (index, case) in generated.take(MAX_GENERATED_CASES).enumerate() {
        let usage = PuzzleUsage::of_input(slice::from_ref(&case), &plan.format);
        steps = steps.saturating_add(usage.steps);
        if steps > MAX_STEPS && index >= MIN_GENERATED_CASES {
            break;
        }
        match case {
            Case::Board(replay) => cases.extend(prefixes(&replay)),
            Case::Keypad(keypad, count) => {
                // The levels become 1, 2, 3, ..., since the lowest that shows a bug is the best example.
                let level = index as u64 + 1;
                if level > MAX_OVERFLOW_LEVEL {
                    break;
                }
                cases.push(Case::Keypad(keypad, Count { level, ..count }));
            }
        }
    }
    cases.retain(|case| plan.format.express(case).is_ok());
    cases.sort_by_cached_key(|case| match case {
        Case::Board(Replay { start, operations }) => {
            (operations.len(), start.cell_count(), start.sum())
        }
        Case::Keypad(..) => (0, 0, 0),
    });
    cases
}

/// The game up to its first 1, 2, 4, 8, ... operations, and then all of it.
fn prefixes(replay: &Replay) -> Vec<Case> {
    let mut prefixes = Vec::new();
    let mut length = 1;
    while length < replay.operations.len() {
        prefixes.push(Case::Board(replay.prefix(length)));
        length *= 2;
    }
    prefixes.push(Case::Board(replay.clone()));
    prefixes
}

fn push_if_new<T: PartialEq>(list: &mut Vec<T>, entry: T) {
    if !list.contains(&entry) {
        list.push(entry);
    }
}
