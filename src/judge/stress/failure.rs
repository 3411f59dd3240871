//! The shrunk failure, and its report.

use super::input::TestInput;
use super::trial::FailingInput;
use crate::board::search;
use crate::judge::case::{Case, Replay};
use crate::judge::diagnosis::{Attempt, CaseOutput, Matching, Printed, Verdict, Weight};
use crate::judge::format::{Format, LETTERS};
use crate::judge::template::Field;
use crate::judge::tokens;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::{counted, joined};
use crate::language::solve::as_script;
use crate::progress::unwatched;

/// A board with longer sides is hard to take in as the text of an input.
const LONGEST_PLAIN_SIDE: usize = 4;

pub(crate) struct Failure {
    /// The small cases, without their padding.
    pub cases: Vec<Case>,
    /// The input exactly as the program got it.
    pub input: String,
    pub answer: String,
    pub attempt: Attempt,
    pub verdict: Verdict,
    pub report: Diagnostic,
}

impl Failure {
    /// `original` is the cases of the input that was shrunk.
    pub(super) fn new(
        format: &Format,
        matching: &Matching,
        shrunk: FailingInput,
        original: &[Case],
    ) -> Self {
        let report = report(format, matching, &shrunk, original);
        let FailingInput { cases, trial, .. } = shrunk;
        Self {
            cases,
            input: tokens::shown(&trial.text),
            answer: tokens::shown(&trial.observation.answer),
            attempt: trial.observation.attempt,
            verdict: trial.verdict,
            report,
        }
    }
}

fn report(
    format: &Format,
    matching: &Matching,
    shrunk: &FailingInput,
    original: &[Case],
) -> Diagnostic {
    let FailingInput { name, cases, trial } = shrunk;
    let mut report = listing_of_first_copy(format, matching, shrunk)
        .unwrap_or_else(|| listing(format, matching, shrunk))
        .with_note(match how_shrunk(original, cases) {
            Some(change) => format!("this is {name}, shrunk from {change}"),
            None => format!("this is from {name}"),
        });

    let Some(Case::Board(replay)) = cases.get(shrunk.first_doubtful()) else {
        return report;
    };
    if let Some(note) = note_on_spellings(replay, format) {
        report = report.with_note(note);
    }
    if cases.len() == 1
        && format.has_standard_rule()
        && let Some(output) = trial.outputs.first()
        && output.verdict == Verdict::WrongAnswer
    {
        report = with_play(report, replay, output, format);
    }
    report
}

/// The report with the input, the answer and the output.
fn listing(format: &Format, matching: &Matching, shrunk: &FailingInput) -> Diagnostic {
    let mut input = shrunk.input();
    let own_weights = shrunk.cases.iter().map(Weight::of);
    // An input without padding is shown as it was sent, since a file's own spelling may be at fault.
    if !own_weights.eq(input.cases.iter().map(Weight::of)) {
        input.own_cases = Some(shrunk.cases.clone());
    }
    let report = input.report(format, &shrunk.trial.observation.attempt, matching);
    report.expect("the input failed")
}

/// The same for one copy alone, if one case was repeated to fill a batch and its first copy fails.
fn listing_of_first_copy(
    format: &Format,
    matching: &Matching,
    shrunk: &FailingInput,
) -> Option<Diagnostic> {
    let FailingInput { name, cases, trial } = shrunk;
    let copies = trial.observation.cases.len();
    let first = trial.outputs.first()?;
    if cases.len() != 1 || copies == 1 || first.is_right() || trial.verdict == Verdict::WrongShape {
        return None;
    }
    let mut single = format.clone();
    single.batch = Some(1..=1);
    let input = TestInput::padded(&single, name, cases.clone()).ok()?;
    let mut attempt = trial.observation.attempt.clone();
    attempt.output = first_lines(&attempt.output, &input.answer);
    if attempt.verdict(&input.answer, matching) != trial.verdict {
        return None;
    }
    let note = format!("the command got this case {copies} times, since a batch must hold so many");
    Some(input.report(&single, &attempt, matching)?.with_note(note))
}

/// As many lines of an output as an answer has.
fn first_lines(output: &[u8], answer: &[u8]) -> Vec<u8> {
    let count = answer.split_inclusive(|&byte| byte == b'\n').count();
    let lines = output.split_inclusive(|&byte| byte == b'\n');
    lines.take(count).flatten().copied().collect()
}

/// The main way in which an input has become smaller, as in `1000 operations to 3`.
fn how_shrunk(from: &[Case], to: &[Case]) -> Option<String> {
    let from_to = |from, to, noun| format!("{} to {to}", counted(from, noun));
    match (from.first()?, to.first()?) {
        (Case::Board(_), _) if from.len() != to.len() => {
            Some(from_to(from.len(), to.len(), "board"))
        }
        (Case::Keypad(..), _) if from.len() != to.len() => {
            Some(from_to(from.len(), to.len(), "level"))
        }
        (Case::Board(old), Case::Board(new)) if old.operations.len() != new.operations.len() => {
            Some(from_to(
                old.operations.len(),
                new.operations.len(),
                "operation",
            ))
        }
        (Case::Board(old), Case::Board(new))
            if old.start.size_label() != new.start.size_label() =>
        {
            Some(format!(
                "{} to {}",
                old.start.size_label(),
                new.start.size_label()
            ))
        }
        (Case::Keypad(_, old), Case::Keypad(_, new)) if old.level != new.level => {
            Some(format!("level {} to {}", old.level, new.level))
        }
        _ => None,
    }
}

/// Adds what a reader needs in order to follow a wrong answer.
fn with_play(
    mut report: Diagnostic,
    replay: &Replay,
    output: &CaseOutput,
    format: &Format,
) -> Diagnostic {
    if replay.operations.len() > 1 {
        report = report.showing("start", &replay.start, &[]);
    }
    if !is_plain_from_listing(replay, format) {
        report = with_boards(report, replay, output, format);
    }
    if let Some(depth) = format.search_depth()
        && let Some(note) = note_on_best(replay, depth)
    {
        report = report.with_note(note);
    }
    report
}

/// Adds the board before the last operation, and the expected and the printed one after it.
pub(super) fn with_boards(
    mut report: Diagnostic,
    replay: &Replay,
    output: &CaseOutput,
    format: &Format,
) -> Diagnostic {
    if let Some((last, earlier)) = replay.operations.split_last() {
        let before = replay.prefix(earlier.len()).end().board;
        report = report.showing(&format!("before {last}"), &before, &[]);
    }
    let expected = replay.end().board;
    if output.verdict.is_answer()
        && let Some(printed) = Printed::read(&format.answer, &expected, &output.attempt.output)
        && let Some(actual) = printed.board(expected.columns())
        && actual != expected
    {
        report.comparing(&expected, &actual)
    } else if replay.operations.is_empty() {
        report
    } else {
        report.showing("expected", &expected, &[])
    }
}

/// Whether the input shows the board before the only operation, and is easy to take in as text.
fn is_plain_from_listing(replay: &Replay, format: &Format) -> bool {
    let side = replay.start.rows().max(replay.start.columns());
    format.varies_start() && side <= LONGEST_PLAIN_SIDE && replay.operations.len() <= 1
}

/// The findings call the swipes by their letters, which the input may not do.
fn note_on_spellings(replay: &Replay, format: &Format) -> Option<String> {
    let has_swipe = replay.operations.iter().any(|one| one.is_swipe());
    if !has_swipe || format.spellings == LETTERS || !format.input.has(Field::Operations) {
        return None;
    }
    let meanings = format.swipes.iter().map(|&direction| {
        let spelling = &format.spellings[direction as usize];
        format!("{} is `{spelling}`", direction.letter())
    });
    Some(format!("in the input, {}", joined(meanings, ", ")))
}

fn note_on_best(replay: &Replay, depth: u64) -> Option<String> {
    let board = replay.end().board;
    let best = search::best(&board, depth, &mut unwatched).ok()?;
    let swipes = search::swipes_to_best(&board, depth, &mut unwatched).ok()?;
    Some(if swipes.is_empty() {
        format!("the board has {best} already, and no swipes within the limit make more")
    } else {
        format!("the best tile, {best}, is made by `{}`", as_script(&swipes))
    })
}
