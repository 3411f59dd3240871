//! Judging programs on cases: those of `--data`, or else generated ones.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::program::Program;
use crate::cli::{interrupt, test};
use crate::judge::diagnosis::{Attempt, Matching, Verdict};
use crate::judge::format::Reference;
use crate::judge::generate::Plan;
use crate::judge::grade::{Assessment, TestData};
use crate::judge::stress::{InputSource, JudgeSettings, Judgement, TestInput, judge};
use crate::language::diagnostic::Diagnostic;

pub(super) struct CaseJudge {
    pub data: TestData,
    plan: Plan,
    /// Whether generated cases are of the same problem as the data, and are not the data itself.
    can_generate_more: bool,
    is_loose: bool,
    jobs: usize,
}

/// The folder of `--data`.
#[derive(Clone, Copy)]
pub(super) struct DataFolder<'a> {
    pub path: &'a Path,
    /// Whether the options name a format, whose limits the inputs must then keep to.
    pub has_format: bool,
}

impl CaseJudge {
    pub fn new(
        mut plan: Plan,
        folder: Option<DataFolder>,
        is_loose: bool,
        jobs: usize,
    ) -> Result<Self, Diagnostic> {
        plan.format.reference = plan.format.reference.take().map(with_memory);
        let data = match folder {
            Some(folder) => {
                let inputs = test::read_data(folder.path, &plan.format, folder.has_format)?;
                TestData::in_groups(folder.path, inputs)
            }
            None => TestData::without_groups(generate(&plan)?),
        };
        let can_generate_more = folder.is_some_and(|folder| {
            folder.has_format || data.inputs.iter().all(|input| !input.cases.is_empty())
        });
        Ok(Self {
            data,
            plan,
            can_generate_more,
            is_loose,
            jobs,
        })
    }

    /// A program that should fail, but passes the data, is also tried on generated cases.
    pub fn try_program(
        &self,
        program: &Program,
        expected: Verdict,
    ) -> Result<Assessment, Diagnostic> {
        let judgement = self.judge(program, InputSource::Given(&self.data.inputs))?;
        let has_survived = expected != Verdict::Right && judgement.verdict() == Verdict::Right;
        if has_survived && self.can_generate_more {
            let generated = self.judge(program, InputSource::Generated)?;
            return Ok(Assessment::Survived {
                data: judgement,
                generated: Box::new(generated),
            });
        }
        Ok(Assessment::Judged(judgement))
    }

    fn judge(&self, program: &Program, inputs: InputSource) -> Result<Judgement, Diagnostic> {
        let solution = program.solution(self.plan.timeout);
        let run = |input: &[u8], answer_bytes| -> Result<Attempt, Diagnostic> {
            let mut attempt = solution
                .run(input, answer_bytes)
                .map_err(|error| program.blame(error))?;
            attempt.errors = program.without_out(&attempt.errors);
            Ok(attempt)
        };
        let settings = JudgeSettings {
            run: &run,
            jobs: self.jobs,
            matching: Matching::new(&self.plan.format, self.is_loose),
            probes: true,
            counts_every_case: true,
            gives_up: true,
            notify: &|_| {},
        };
        judge(&self.plan, inputs, &settings, &mut |_| {
            ControlFlow::Continue(())
        })
    }
}

fn generate(plan: &Plan) -> Result<Vec<TestInput>, Diagnostic> {
    let mut inputs = Vec::new();
    for index in 0..plan.cases {
        interrupt::check()?;
        inputs.push(TestInput::generated(plan, index)?);
    }
    Ok(inputs)
}

/// A reference that answers each input only once. Wrong programs often shrink to the same inputs.
fn with_memory(reference: Reference) -> Reference {
    let answers = Mutex::new(HashMap::<Vec<u8>, String>::new());
    Arc::new(move |input| {
        let known = || answers.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(answer) = known().get(input) {
            return Ok(answer.clone());
        }
        let answer = reference(input)?;
        known().insert(input.to_vec(), answer.clone());
        Ok(answer)
    })
}
