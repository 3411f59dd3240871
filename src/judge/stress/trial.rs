//! One start of a program, with its verdict.

use super::input::TestInput;
use crate::judge::case::Case;
use crate::judge::diagnosis::{Attempt, CaseOutput, Matching, Observation, Verdict, Weight};
use crate::judge::format::Format;

pub(super) struct Trial {
    /// The input exactly as the program got it.
    pub text: Vec<u8>,
    pub observation: Observation,
    pub verdict: Verdict,
    /// The output of each case, or of as many of the first cases as can be told apart.
    pub outputs: Vec<CaseOutput>,
}

/// An input that the program fails.
pub(super) struct FailingInput {
    /// The name of the input that it is, or that it was shrunk from.
    pub name: String,
    /// Its cases without their padding and their repeats.
    pub cases: Vec<Case>,
    pub trial: Trial,
}

impl Trial {
    pub fn new(format: &Format, matching: &Matching, input: &TestInput, attempt: Attempt) -> Self {
        let observation = Observation {
            cases: input.cases.clone(),
            answer: input.answer.clone(),
            attempt,
        };
        Self {
            text: input.text.clone(),
            verdict: observation.verdict(matching),
            outputs: observation.split(format, matching),
            observation,
        }
    }

    pub fn is_right(&self) -> bool {
        self.verdict == Verdict::Right
    }

    /// Whether it is better to start shrinking from than another trial that failed.
    pub fn is_simpler_than(&self, other: &Self) -> bool {
        match (self.suspect(), other.suspect()) {
            (Some(own), Some(others)) => {
                self.verdict == other.verdict && Weight::of(own) < Weight::of(others)
            }
            (Some(_), None) => true,
            (None, _) => false,
        }
    }

    /// The index of the first case that is not known to be answered rightly.
    pub fn first_doubtful(&self) -> usize {
        let right = self.outputs.iter().take_while(|output| output.is_right());
        let last = self.observation.cases.len().saturating_sub(1);
        right.count().min(last)
    }

    /// The simplest case that is likely to fail by itself.
    pub fn suspect(&self) -> Option<&Case> {
        let wrong = self.outputs.iter().filter(|output| !output.is_right());
        wrong
            .map(|output| &output.case)
            .min_by_key(|case| Weight::of(case))
            .or(self.observation.cases.get(self.first_doubtful()))
    }
}

impl FailingInput {
    pub fn new(input: &TestInput, trial: Trial) -> Self {
        Self {
            name: input.name.clone(),
            cases: input.own_cases.as_ref().unwrap_or(&input.cases).clone(),
            trial,
        }
    }

    /// The input as it was sent.
    pub fn input(&self) -> TestInput {
        let observation = &self.trial.observation;
        TestInput {
            name: self.name.clone(),
            cases: observation.cases.clone(),
            text: self.trial.text.clone(),
            answer: observation.answer.clone(),
            own_cases: None,
        }
    }

    /// The index in `cases` of the first that is not known to be answered rightly.
    pub fn first_doubtful(&self) -> usize {
        self.trial.first_doubtful() % self.cases.len().max(1)
    }
}
