//! The shrunk failure, and its report.

use super::attempt::Attempt;
use super::printed::Printed;
use super::run::{Run, Trial};
use super::runner::Runner;
use super::shrink::Shrunk;
use super::verdict::Verdict;
use crate::board::search;
use crate::judge::case::{Case, Replay};
use crate::judge::format::{Format, LETTERS};
use crate::judge::template::Field;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::{counted, joined};
use crate::language::solve::as_script;
use crate::progress::unwatched;

pub(crate) struct Failure {
    /// The small cases, without their padding.
    pub cases: Vec<Case>,
    /// The input exactly as the solution got it.
    pub input: String,
    pub answer: String,
    pub attempt: Attempt,
    pub verdict: Verdict,
    pub report: Diagnostic,
}

impl Failure {
    /// `origin` names the input that was shrunk, as in `case 5`, and `from` is its cases.
    pub(super) fn new(runner: &Runner, shrunk: Shrunk, origin: &str, from: &[Case]) -> Self {
        let (format, Shrunk { cases, run }) = (runner.format, shrunk);
        let shown = format.write_input(&cases);
        let report = run.attempt.failure(
            shown.as_bytes(),
            run.answer.as_bytes(),
            runner.options.matching,
        );
        let mut report = report
            .expect("the run failed")
            .with_note(match change(from, &cases) {
                Some(change) => format!("this is {origin}, shrunk from {change}"),
                None => format!("this is from {origin}"),
            });
        let index = run.first_doubtful();
        if let (Case::Board(replay), Case::Board(padded)) = (&cases[index], &run.cases[index]) {
            report = with_play(report, replay, &run, format);
            if let padding @ 1.. = padded
                .operations
                .len()
                .saturating_sub(replay.operations.len())
            {
                report = report.with_note(format!(
                    "as padding, the command first got `{}` {}, which should change nothing",
                    padded.operations[0],
                    counted(padding, "time")
                ));
            }
        }
        let Run {
            cases: sent,
            answer,
            attempt,
            verdict,
            ..
        } = run;
        Self {
            cases,
            input: format.write_input(&sent),
            answer,
            attempt,
            verdict,
            report,
        }
    }
}

/// The main way in which an input has become smaller, as in `1000 operations to 3`.
fn change(from: &[Case], to: &[Case]) -> Option<String> {
    let fewer = |from, to, noun| (from != to).then(|| format!("{} to {to}", counted(from, noun)));
    match (&from[0], &to[0]) {
        (Case::Board(old), Case::Board(new)) => {
            let sizes = (old.start.size_label(), new.start.size_label());
            fewer(from.len(), to.len(), "board")
                .or_else(|| fewer(old.operations.len(), new.operations.len(), "operation"))
                .or_else(|| (sizes.0 != sizes.1).then(|| format!("{} to {}", sizes.0, sizes.1)))
        }
        (Case::Keypad(_, old), Case::Keypad(_, new)) => fewer(from.len(), to.len(), "level")
            .or_else(|| {
                (old.level != new.level).then(|| format!("level {} to {}", old.level, new.level))
            }),
        _ => None,
    }
}

/// Adds what a reader needs in order to follow the case.
fn with_play(mut report: Diagnostic, replay: &Replay, run: &Run, format: &Format) -> Diagnostic {
    let mut notes = Vec::from_iter(spellings(replay, format));
    if run.cases.len() == 1 && run.verdict == Verdict::WrongAnswer && format.has_standard_rule() {
        if replay.operations.len() > 1 {
            report = report.showing("start", &replay.start, &[]);
        }
        if !is_plain_from_listing(replay, format) {
            report = with_boards(report, replay, &run.trials[0], format);
        }
        notes.extend(
            format
                .search_depth()
                .and_then(|depth| way_to_best(replay, depth)),
        );
    }
    notes.into_iter().fold(report, Diagnostic::with_note)
}

/// Adds the board before the last operation, and the expected and the printed one after it.
pub(super) fn with_boards(
    mut report: Diagnostic,
    replay: &Replay,
    trial: &Trial,
    format: &Format,
) -> Diagnostic {
    let end = replay.end().board;
    if let Some((last, earlier)) = replay.operations.split_last() {
        let before = replay.prefix(earlier.len()).end().board;
        report = report.showing(&format!("before {last}"), &before, &[]);
    }
    let printed = Printed::read(&format.answer, &end, &trial.attempt.output);
    match printed
        .filter(|_| trial.verdict.has_shape())
        .and_then(|it| it.board(end.columns()))
    {
        Some(actual) if actual != end => report.comparing(&end, &actual),
        _ if replay.operations.is_empty() => report,
        _ => report.showing("expected", &end, &[]),
    }
}

/// Whether the input shows the board before the only operation, and is easy to take in as text.
fn is_plain_from_listing(replay: &Replay, format: &Format) -> bool {
    const SMALL: usize = 4;
    let side = replay.start.rows().max(replay.start.columns());
    format.varies_start() && side <= SMALL && replay.operations.len() <= 1
}

/// The findings call the swipes by their letters, which the input may not do.
fn spellings(replay: &Replay, format: &Format) -> Option<String> {
    let has_swipe = replay
        .operations
        .iter()
        .any(|operation| operation.is_swipe());
    let pairs = format.swipes.iter().map(|&direction| {
        format!(
            "{} is `{}`",
            direction.letter(),
            format.spellings[direction as usize]
        )
    });
    (has_swipe && format.spellings != LETTERS && format.input.has(Field::Operations))
        .then(|| format!("in the input, {}", joined(pairs, ", ")))
}

fn way_to_best(replay: &Replay, depth: u64) -> Option<String> {
    let board = replay.end().board;
    let best = search::best(&board, depth, &mut unwatched).ok()?;
    Some(
        match &search::swipes_to_best(&board, depth, &mut unwatched).ok()?[..] {
            [] => format!("the board has {best} already, and no swipes within the limit make more"),
            swipes => format!("the best tile, {best}, is made by `{}`", as_script(swipes)),
        },
    )
}
