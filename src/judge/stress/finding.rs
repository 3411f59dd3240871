//! A shrunk failure, and its report.

use super::{Suspects, Trial, Verdict};
use crate::board::{Board, Tile};
use crate::judge::bugs::Bug;
use crate::judge::generate::{Case, Plan, Replay};
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::{counted, one_of};

pub(crate) struct Finding {
    /// The small case, without its padding.
    pub case: Case,
    /// Each explains every output that was seen.
    pub bugs: Vec<&'static Bug>,
    number: usize,
    original_length: u64,
    trial: Trial,
}

impl Finding {
    pub(super) fn new(
        index: usize,
        original: &Case,
        case: Case,
        trial: Trial,
        suspects: &Suspects,
    ) -> Self {
        let mut bugs: Vec<_> = suspects.0.iter().map(|&(bug, _)| bug).collect();
        bugs.dedup_by_key(|bug| bug.name);
        bugs.retain(|_| trial.verdict == Verdict::WrongAnswer);
        Self { case, bugs, number: index + 1, original_length: length(original), trial }
    }

    /// The bug, if there is just one that fits.
    pub fn bug(&self) -> Option<&'static Bug> {
        self.bugs.first().copied().filter(|_| self.bugs.len() == 1)
    }

    pub fn report(&self, plan: &Plan) -> Diagnostic {
        let Trial { answer, attempt, .. } = &self.trial;
        let mut report = attempt.report(&plan.format.input(&self.case), answer).expect("it failed");
        let (number, from, to) = (self.number, self.original_length, length(&self.case));
        report = report.with_note(match &self.case {
            _ if from == to => format!("this is from case {number}"),
            Case::Keypad(..) => format!("this is case {number}, shrunk from level {from} to {to}"),
            Case::Board(_) => {
                format!("this is case {number}, shrunk from {from} operations to {to}")
            }
        });
        if let (Case::Board(replay), Case::Board(padded)) = (&self.case, &self.trial.case) {
            report = self.with_boards(report, replay);
            if let padding @ [put, ..] =
                &padded.operations[..padded.operations.len() - replay.operations.len()]
            {
                let times = counted(padding.len(), "time");
                report = report.with_note(format!(
                    "as padding, the command first got `{put}` {times}, which changes nothing"
                ));
            }
        }
        match (self.bug(), self.bugs.is_empty()) {
            (Some(bug), _) => report.with_help(format!(
                "every output fits the bug `{}`: {}",
                bug.name, bug.explanation
            )),
            (None, false) => {
                let bugs = one_of(self.bugs.iter().map(|bug| bug.name));
                report.with_help(format!(
                    "every output fits the bug {bugs}; more cases may tell them apart"
                ))
            }
            (None, true) => report,
        }
    }

    fn with_boards(&self, mut report: Diagnostic, replay: &Replay) -> Diagnostic {
        let Some(end) = replay.play(None) else { return report };
        if let Some((last, earlier)) = replay.operations.split_last() {
            if !earlier.is_empty() {
                report = report.showing("start", &replay.start, &[]);
            }
            let before = replay.prefix(earlier.len()).play(None);
            report = before.iter().fold(report, |report, game| {
                report.showing(&format!("before {last}"), &game.board, &[])
            });
        }
        match self.printed_board(&end.board) {
            Some(actual) => report.comparing(&end.board, &actual),
            None if replay.operations.is_empty() => report,
            None => report.showing("expected", &end.board, &[]),
        }
    }

    /// What the output has where the answer has the board.
    fn printed_board(&self, expected: &Board) -> Option<Board> {
        let text = expected.to_string();
        let start =
            self.trial.answer.find(&text).filter(|_| self.trial.verdict == Verdict::WrongAnswer)?;
        let skipped = self.trial.answer[..start].split_whitespace().count();
        let output = String::from_utf8_lossy(&self.trial.attempt.output);
        let mut tokens = output.split_whitespace().skip(skipped);
        let tiles = expected.cells().map(|_| Tile::new(tokens.next()?.parse().ok()?));
        Some(Board::new(expected.columns(), tiles.collect::<Option<_>>()?))
    }
}

fn length(case: &Case) -> u64 {
    match case {
        Case::Board(replay) => replay.operations.len() as u64,
        Case::Keypad(_, count) => count.level,
    }
}
