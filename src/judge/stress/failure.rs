//! The shrunk failure, and its report.

use super::printed::Printed;
use super::run::Trial;
use super::shrink::Shrunk;
use super::verdict::{Attempt, Matching, Verdict};
use crate::board::search;
use crate::judge::case::{Case, Replay};
use crate::judge::format::{Format, LETTERS};
use crate::judge::template::Field;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::{counted, joined};
use crate::language::solve::as_script;
use crate::progress::unwatched;

/// The failing input before it was shrunk.
pub(super) struct Origin {
    /// Its number from 1, unless it was replayed.
    pub number: Option<usize>,
    pub cases: Vec<Case>,
}

pub(crate) struct Failure {
    pub(super) shrunk: Shrunk,
    pub(super) origin: Origin,
    pub(super) matching: Matching,
}

impl Failure {
    /// The small cases, without their padding.
    pub fn cases(&self) -> &[Case] {
        &self.shrunk.cases
    }

    /// The input exactly as the solution got it.
    pub fn input(&self, format: &Format) -> String {
        format.write_input(&self.shrunk.run.cases)
    }

    pub fn answer(&self) -> &str {
        &self.shrunk.run.answer
    }

    pub fn attempt(&self) -> &Attempt {
        &self.shrunk.run.attempt
    }

    pub fn verdict(&self) -> Verdict {
        self.shrunk.run.verdict
    }

    pub fn report(&self, format: &Format) -> Diagnostic {
        let Shrunk { cases, run, .. } = &self.shrunk;
        let input = format.write_input(cases);
        let report = run.attempt.failure(input.as_bytes(), run.answer.as_bytes(), self.matching);
        let mut report = report.expect("the run failed").with_note(self.provenance());
        let index = run.first_doubtful();
        let (Case::Board(replay), Case::Board(padded)) = (&cases[index], &run.cases[index]) else {
            return report;
        };
        let mut notes = Vec::from_iter(spellings(replay, format));
        if let ([trial], Verdict::WrongAnswer) = (&run.trials[..], run.verdict)
            && format.has_standard_rule()
        {
            if !is_plain_from_listing(replay, format) {
                if replay.operations.len() > 1 {
                    report = report.showing("start", &replay.start, &[]);
                }
                report = with_boards(report, replay, trial, format);
            }
            notes.extend(format.search_depth().and_then(|depth| way_to_best(replay, depth)));
        }
        if let padding @ 1.. = padded.operations.len().saturating_sub(replay.operations.len()) {
            notes.push(format!(
                "as padding, the command first got `{}` {}, which should change nothing",
                padded.operations[0],
                counted(padding, "time")
            ));
        }
        notes.into_iter().fold(report, Diagnostic::with_note)
    }

    fn provenance(&self) -> String {
        let origin = match self.origin.number {
            Some(number) => format!("case {number}"),
            None => "the replayed input".to_owned(),
        };
        let change = match (&self.origin.cases[..], self.cases()) {
            (from @ [first, ..], to) if from.len() != to.len() => {
                let noun = if matches!(first, Case::Board(_)) { "board" } else { "level" };
                format!("{} to {}", counted(from.len(), noun), to.len())
            }
            ([Case::Board(from)], [Case::Board(to)])
                if from.operations.len() != to.operations.len() =>
            {
                format!(
                    "{} to {}",
                    counted(from.operations.len(), "operation"),
                    to.operations.len()
                )
            }
            ([Case::Board(from)], [Case::Board(to)]) if from.start.size() != to.start.size() => {
                format!("{} to {}", from.start.size(), to.start.size())
            }
            ([Case::Keypad(_, from)], [Case::Keypad(_, to)]) if from.level != to.level => {
                format!("level {} to {}", from.level, to.level)
            }
            _ => return format!("this is from {origin}"),
        };
        format!("this is {origin}, shrunk from {change}")
    }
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
    match printed.filter(|_| trial.verdict.has_shape()).and_then(|it| it.board(end.columns())) {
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
    let has_swipe = replay.operations.iter().any(|operation| operation.is_swipe());
    let pairs = format.swipes.iter().map(|&direction| {
        format!("{} is `{}`", direction.letter(), format.spellings[direction as usize])
    });
    (has_swipe && format.spellings != LETTERS && format.input.has(Field::Operations))
        .then(|| format!("in the input, {}", joined(pairs, ", ")))
}

fn way_to_best(replay: &Replay, depth: u64) -> Option<String> {
    let board = replay.end().board;
    let best = search::best(&board, depth, &mut unwatched).ok()?;
    Some(match &search::swipes_to_best(&board, depth, &mut unwatched).ok()?[..] {
        [] => format!("the board has {best} already, and no swipes within the limit make more"),
        swipes => format!("the best tile, {best}, is made by `{}`", as_script(swipes)),
    })
}
