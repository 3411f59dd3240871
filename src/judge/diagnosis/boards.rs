//! Diagnosing the wrong answers of a program that swipes a board.

use super::finding::{FaultPattern, Finding, WrongValue};
use super::observation::{CaseOutput, Weight};
use super::printed::{is_board, value_of};
use super::rules::{WITH_ONE_BUG, certain_findings};
use super::seen::SeenSwipe;
use super::setup::{AnsweredCase, Setup};
use super::{Diagnosis, swipes};
use crate::board::Board;
use crate::judge::bugs::Rules;
use crate::judge::case::{Case, Replay};
use crate::judge::format::Format;
use crate::language::syntax::Query;

/// Where whole games cannot confirm a rule, it must fit so many single swipes of its direction.
const SWIPES_TO_NAME_A_RULE: usize = 8;
/// So many cases without a `P` must pass before the failures are put down to `P`.
const ENOUGH_CASES: usize = 8;

pub(super) fn diagnose(format: &Format, outputs: &[CaseOutput]) -> Diagnosis {
    let cases = AnsweredCase::all(format, outputs);
    let mut diagnosis = diagnose_play(format, &cases);
    let is_play_right = diagnosis.findings.is_empty();
    diagnosis
        .findings
        .extend(wrong_values(&cases, is_play_right));
    diagnosis
}

/// Whether the format is the user's own, and the program fails only where that has a `P`.
pub(super) fn fails_only_with_put(format: &Format, outputs: &[CaseOutput]) -> bool {
    let without_put: Vec<&CaseOutput> = outputs
        .iter()
        .filter(|output| output.replay().is_some_and(has_only_swipes))
        .collect();
    !format.is_default_input()
        && without_put.len() >= ENOUGH_CASES
        && without_put.iter().all(|output| output.is_right())
        && outputs.iter().any(|output| !output.is_right())
}

fn has_only_swipes(replay: &Replay) -> bool {
    !replay.operations.is_empty() && replay.operations.iter().all(|one| one.is_swipe())
}

/// Tries the explanations of the printed boards, from the simplest.
fn diagnose_play(format: &Format, cases: &[AnsweredCase]) -> Diagnosis {
    if Setup::default().gives_all(&Rules::correct(), cases) {
        return Diagnosis::default();
    }
    if let Some(finding) = by_columns(cases) {
        return Diagnosis::of(vec![finding]);
    }
    let setups = Setup::fitting(format, cases);
    let Some(setup) = setups.first() else {
        return Diagnosis::of(Vec::from_iter(Setup::finding_if_none_fits(cases)));
    };
    let mut findings = setup.findings(cases);
    if setup.gives_all(&Rules::correct(), cases) {
        return Diagnosis::of(findings);
    }

    let seen = setup.seen_swipes(cases);
    let mut with_one_bug = WITH_ONE_BUG.clone();
    with_one_bug.retain(|rules| setup.gives_all(rules, cases));
    if !with_one_bug.is_empty() {
        findings.extend(certain_findings(&with_one_bug, &seen));
        return Diagnosis {
            right: swipes::right_directions(&seen),
            ..Diagnosis::of(findings)
        };
    }
    if let Some(other) = setups
        .iter()
        .find(|one| one.gives_all(&Rules::correct(), cases))
    {
        return Diagnosis::of(other.findings(cases));
    }

    let mut diagnosis = diagnose_each_direction(setup, cases, &seen);
    diagnosis.findings.splice(..0, findings);
    diagnosis
}

/// Where no one bug gives every output, each direction is taken by itself.
fn diagnose_each_direction(setup: &Setup, cases: &[AnsweredCase], seen: &[SeenSwipe]) -> Diagnosis {
    let mut rules = Rules::correct();
    for rule in swipes::fitting_rules(seen) {
        rules.swipes[rule.asked as usize] = rule.done;
    }
    let mut right = swipes::right_directions(seen);
    let Some(unexplained) = cases.iter().find(|case| !setup.gives(&rules, case)) else {
        return Diagnosis {
            right,
            ..Diagnosis::of(swipes::findings(seen, swipes::ANY_NUMBER))
        };
    };

    let is_every_case_seen = seen.len() == cases.len();
    let least_swipes = if is_every_case_seen {
        swipes::ANY_NUMBER
    } else {
        SWIPES_TO_NAME_A_RULE
    };
    let mut findings = swipes::findings(seen, least_swipes);
    let has_symptom = findings
        .iter()
        .any(|finding| matches!(finding, Finding::WrongSwipes(_) | Finding::Flipped { .. }));
    // A fault that no single swipe shows by itself could be in any direction.
    if !has_symptom || findings.iter().any(depends_on_history) {
        right.clear();
    }
    // A direction that never got a failed line may have the same fault.
    right.retain(|&direction| swipes::passes_a_failed_line(seen, direction));
    let has_other_finding = !findings.is_empty() || *setup != Setup::default();
    if !has_symptom && has_other_finding {
        findings.push(Finding::Unexplained {
            case: Case::Board(unexplained.replay.clone()),
            is_second_cause: true,
        });
    }
    Diagnosis {
        right,
        ..Diagnosis::of(findings)
    }
}

fn depends_on_history(finding: &Finding) -> bool {
    matches!(finding, Finding::WrongSwipes(wrong) if wrong.pattern == FaultPattern::DependsOnHistory)
}

/// The finding, if the boards are wrong only for being printed, or read, column by column.
fn by_columns(cases: &[AnsweredCase]) -> Option<Finding> {
    // A single row reads the same by columns, so only a real grid can show this.
    let has_wrong_grid = cases.iter().any(|case| {
        let start = &case.replay.start;
        !case.is_right && start.rows().min(start.columns()) > 1
    });
    if !has_wrong_grid {
        return None;
    }
    if all_show(cases, |replay| Some(replay.end().board.transposed())) {
        Some(Finding::PrintedByColumns)
    } else if all_show(cases, play_from_transposed) {
        Some(Finding::ReadByColumns)
    } else {
        None
    }
}

fn play_from_transposed(replay: &Replay) -> Option<Board> {
    let transposed = Replay {
        start: replay.start.transposed(),
        operations: replay.operations.clone(),
    };
    Some(transposed.play(None)?.board)
}

fn all_show(cases: &[AnsweredCase], result: impl Fn(&Replay) -> Option<Board>) -> bool {
    cases.iter().all(|case| {
        let both = case.printed.cells.as_ref().zip(result(&case.replay));
        both.is_some_and(|(cells, board)| is_board(cells, &board))
    })
}

/// The values, such as the sum, that the swipes do not account for, each with its simplest example.
fn wrong_values(cases: &[AnsweredCase], is_play_right: bool) -> Vec<Finding> {
    let wrong_cases: Vec<&AnsweredCase> = cases.iter().filter(|case| !case.is_right).collect();
    let value_count = cases.first().map_or(0, |case| case.printed.values.len());
    let mut findings = Vec::new();
    for index in 0..value_count {
        let simplest = wrong_cases
            .iter()
            .filter_map(|case| wrong_value(case, index, is_play_right))
            .min_by_key(|&(weight, _)| weight);
        findings.extend(simplest.map(|(_, finding)| finding));
    }
    findings
}

/// The finding for one value of a case, and the weight of its example.
fn wrong_value(
    case: &AnsweredCase,
    index: usize,
    is_play_right: bool,
) -> Option<(Weight, Finding)> {
    let (query, printed) = case.printed.values[index].clone();
    let end = case.replay.end();
    let has_board = case.printed.cells.is_some();
    // The value should follow from the printed board or, if that cannot tell, from the play.
    let replay = if has_board && !matches!(query, Query::Score) {
        Replay {
            start: case.printed.board(case.replay.start.columns())?,
            operations: Vec::new(),
        }
    } else if is_play_right {
        case.replay.clone()
    } else {
        return None;
    };
    let expected = value_of(&query, &replay.end())?;
    if printed == expected || Some(printed) == value_of(&query, &end) {
        return None;
    }
    let weight = Weight::of_replay(&replay);
    let finding = Finding::WrongValue(WrongValue {
        query,
        replay,
        expected,
        printed,
        has_board,
    });
    Some((weight, finding))
}
