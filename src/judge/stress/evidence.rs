//! What the solution printed for each case so far. A bug is named only if it explains all of it.

use std::borrow::Cow;

use super::parsed_output::{ParsedOutput, RunResult, run_result};
use super::runner::Trial;
use super::{Attempt, Matching, Verdict};
use crate::judge::bugs::{self, Bug, Form, Subject};
use crate::judge::generate::{Case, Plan, Replay};

/// Beyond this many operations in all, a generated case is made again when it is needed.
const MAX_KEPT_OPERATIONS: usize = 4_000_000;

pub(super) struct Evidence<'a> {
    plan: &'a Plan,
    matching: Matching,
    /// The runs on boards.
    pub records: Vec<Record>,
    /// The keypad bugs that explain every run on the keypad.
    count_bugs: Vec<(&'static Bug, &'static Form)>,
    kept_operations: usize,
    /// The first cases that crashed or had the wrong shape, each as its answer and its attempt.
    pub unreadable: Vec<(String, Attempt)>,
}

pub(super) struct Record {
    replay: Stored,
    /// Whether it is one of the cases, and not a probe or a step of shrinking.
    pub is_case: bool,
    pub has_put: bool,
    pub verdict: Verdict,
    pub loose_verdict: Verdict,
    /// What its last numbers would mean, whatever the verdict.
    parsed: Option<ParsedOutput>,
}

enum Stored {
    Kept(Replay),
    Generated(usize),
}

impl Record {
    pub fn outcome(&self) -> RunResult {
        run_result(self.verdict, || self.parsed.clone())
    }
}

impl<'a> Evidence<'a> {
    pub fn new(plan: &'a Plan, matching: Matching) -> Self {
        let count_bugs = bugs::forms().filter(|(_, form)| form.subject() == Subject::Count);
        let count_bugs = count_bugs.collect();
        Self {
            plan,
            matching,
            records: Vec::new(),
            count_bugs,
            kept_operations: 0,
            unreadable: Vec::new(),
        }
    }

    /// Adds one of the cases, with its index if the plan generated it.
    pub fn add_case(&mut self, trial: &Trial, index: Option<usize>) {
        const MAX_UNREADABLE: usize = 12;
        if matches!(trial.verdict, Verdict::WrongShape | Verdict::Crash)
            && self.unreadable.len() < MAX_UNREADABLE
        {
            self.unreadable.push((trial.answer.clone(), trial.attempt.clone()));
        }
        self.record(trial, true, index);
    }

    /// Adds a probe or a step of shrinking, if there is room.
    pub fn add(&mut self, trial: &Trial) {
        if trial.replay().is_none_or(|replay| self.has_room_for(replay)) {
            self.record(trial, false, None);
        }
    }

    pub fn cases(&self) -> impl Iterator<Item = &Record> + Clone {
        self.records.iter().filter(|record| record.is_case)
    }

    /// Each output that can be read, with its case.
    pub fn parsed_outputs(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Cow<'_, Replay>, &ParsedOutput, &Record)> {
        self.records.iter().filter_map(|record| {
            let has_shape = matches!(record.verdict, Verdict::Right | Verdict::WrongAnswer);
            let parsed = record.parsed.as_ref().filter(|_| has_shape)?;
            Some((self.replay(record)?, parsed, record))
        })
    }

    /// The same, for one verdict.
    pub fn parsed_outputs_with(
        &self,
        verdict: Verdict,
    ) -> impl Iterator<Item = (Cow<'_, Replay>, &ParsedOutput)> {
        let records = self.records.iter().filter(move |record| record.verdict == verdict);
        records.filter_map(|record| Some((self.replay(record)?, record.parsed.as_ref()?)))
    }

    pub fn replay<'r>(&self, record: &'r Record) -> Option<Cow<'r, Replay>> {
        match &record.replay {
            Stored::Kept(replay) => Some(Cow::Borrowed(replay)),
            Stored::Generated(index) => match self.plan.case(*index).ok()? {
                Case::Board(replay) => Some(Cow::Owned(replay)),
                Case::Keypad(..) => None,
            },
        }
    }

    pub fn count_bugs(&self) -> Vec<&'static Bug> {
        let mut bugs: Vec<_> = self.count_bugs.iter().map(|&(bug, _)| bug).collect();
        bugs.dedup_by_key(|bug| bug.name);
        bugs
    }

    /// Judges every run again by its last numbers.
    pub fn read_loosely(&mut self) {
        for record in &mut self.records {
            record.verdict = record.loose_verdict;
        }
    }

    fn has_room_for(&self, replay: &Replay) -> bool {
        self.kept_operations + replay.operations.len() <= MAX_KEPT_OPERATIONS
    }

    fn record(&mut self, trial: &Trial, is_case: bool, index: Option<usize>) {
        let Some(replay) = trial.replay() else {
            return self.count_bugs.retain(|&(_, form)| {
                self.plan.format.answer(&trial.case, Some(form)).is_some_and(|predicted| {
                    trial.attempt.verdict(predicted.as_bytes(), self.matching) == Verdict::Right
                })
            });
        };
        let stored = if let Some(index) = index.filter(|_| !self.has_room_for(replay)) {
            Stored::Generated(index)
        } else {
            self.kept_operations += replay.operations.len();
            Stored::Kept(replay.clone())
        };
        self.records.push(Record {
            replay: stored,
            is_case,
            has_put: replay.operations.iter().any(|operation| operation.is_put()),
            verdict: trial.verdict,
            loose_verdict: trial.attempt.verdict(trial.answer.as_bytes(), Matching::Loose),
            parsed: trial.parsed_output(&self.plan.format),
        });
    }
}
