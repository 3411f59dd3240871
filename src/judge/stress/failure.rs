//! The shrunk failure, and its report.

use super::shrink::Shrunk;
use super::{Matching, Verdict};
use crate::board::{Board, search};
use crate::judge::format::LETTERS;
use crate::judge::generate::{Case, Plan, Replay};
use crate::judge::template::Field;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::{counted, joined};
use crate::language::solve::as_script;
use crate::progress::unwatched;

/// Where a failing case came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// With its number, from 1.
    Generated(usize),
    Replayed,
    Probe,
}

pub(crate) struct Failure {
    pub(super) shrunk: Shrunk,
    pub(super) origin: Origin,
    /// The case before it was shrunk.
    pub(super) original: Size,
    pub(super) matching: Matching,
}

/// What shrinking reduces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Size {
    Operations(usize),
    Board(String),
    Level(u64),
}

impl Size {
    pub fn of(case: &Case, plan: &Plan) -> Self {
        match case {
            Case::Board(replay) if *plan.length.end() == 0 => Self::Board(replay.start.size()),
            Case::Board(replay) => Self::Operations(replay.operations.len()),
            Case::Keypad(_, count) => Self::Level(count.level),
        }
    }
}

impl Failure {
    /// The small case, without its padding.
    pub fn case(&self) -> &Case {
        &self.shrunk.case
    }

    /// The input exactly as the solution got it.
    pub fn input(&self, plan: &Plan) -> String {
        plan.format.input(&self.shrunk.trial.case)
    }

    pub fn answer(&self) -> &str {
        &self.shrunk.trial.answer
    }

    pub fn output(&self) -> &[u8] {
        &self.shrunk.trial.attempt.output
    }

    pub fn verdict(&self) -> Verdict {
        self.shrunk.trial.verdict
    }

    pub fn report(&self, plan: &Plan) -> Diagnostic {
        let Shrunk { case, trial } = &self.shrunk;
        let input = plan.format.input(case);
        let report =
            trial.attempt.failure(input.as_bytes(), trial.answer.as_bytes(), self.matching);
        let mut report = report.expect("the trial failed").with_note(self.provenance(plan));
        let (Case::Board(replay), Some(padded)) = (case, trial.replay()) else { return report };
        if let Some(note) = spellings(replay, plan) {
            report = report.with_note(note);
        }
        if self.verdict() == Verdict::WrongAnswer {
            report = self.with_boards(report, replay, plan);
            if let Some(note) =
                plan.format.search_depth().and_then(|depth| way_to_best(replay, depth))
            {
                report = report.with_note(note);
            }
        }
        match &padded.operations[..padded.operations.len().saturating_sub(replay.operations.len())]
        {
            [] => report,
            padding @ [operation, ..] => report.with_note(format!(
                "as padding, the command first got `{operation}` {}, which should change nothing",
                counted(padding.len(), "time")
            )),
        }
    }

    fn provenance(&self, plan: &Plan) -> String {
        let origin = match self.origin {
            Origin::Generated(number) => format!("case {number}"),
            Origin::Replayed => "the replayed input".to_owned(),
            Origin::Probe => return "this is from a probe".to_owned(),
        };
        let change = match (&self.original, &Size::of(self.case(), plan)) {
            (Size::Operations(from), Size::Operations(to)) if from != to => {
                format!("{} to {to}", counted(*from, "operation"))
            }
            (Size::Board(from), Size::Board(to)) if from != to => format!("{from} to {to}"),
            (Size::Level(from), Size::Level(to)) if from != to => format!("level {from} to {to}"),
            _ => return format!("this is from {origin}"),
        };
        format!("this is {origin}, shrunk from {change}")
    }

    fn with_boards(&self, mut report: Diagnostic, replay: &Replay, plan: &Plan) -> Diagnostic {
        /// A board up to this size is easy to take in as text.
        const SMALL: usize = 4;
        let end = replay.end().board;
        let parsed = self.shrunk.trial.parsed_output(&plan.format);
        let actual: Option<Board> = parsed.and_then(|parsed| parsed.board(end.columns()));
        let is_in_listing = plan.varies_start() && end.rows().max(end.columns()) <= SMALL;
        if is_in_listing && replay.operations.len() <= 1 {
            return report;
        }
        if let Some((last, earlier)) = replay.operations.split_last() {
            if !earlier.is_empty() {
                report = report.showing("start", &replay.start, &[]);
            }
            let before = replay.prefix(earlier.len()).end().board;
            report = report.showing(&format!("before {last}"), &before, &[]);
        }
        match actual {
            Some(actual) if actual != end => report.comparing(&end, &actual),
            _ if replay.operations.is_empty() => report,
            _ => report.showing("expected", &end, &[]),
        }
    }
}

/// The findings call the swipes by their letters, which the input may not do.
fn spellings(replay: &Replay, plan: &Plan) -> Option<String> {
    let format = &plan.format;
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
