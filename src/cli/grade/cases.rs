//! Judging programs on cases: those of `--data`, or else generated ones.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::program::{Program, Submission};
use crate::cli::{interrupt, test};
use crate::judge::diagnosis::{Attempt, Matching, Verdict};
use crate::judge::format::Reference;
use crate::judge::generate::Plan;
use crate::judge::grade::{Assessment, Grade, TestData, expected_verdict};
use crate::judge::stress::{InputSource, JudgeSettings, Judgement, TestInput, judge};
use crate::language::diagnostic::Diagnostic;

pub(super) struct CaseOptions<'a> {
    /// The folder of `--data`.
    pub data: Option<&'a Path>,
    /// Whether the command line names the input's format, or leaves it at the default.
    pub is_format_named: bool,
    pub is_loose: bool,
    pub jobs: usize,
}

pub(super) struct CaseJudge {
    data: TestData,
    plan: Plan,
    /// Whether a wrong program that passes the data can be tried on generated cases.
    can_generate_more: bool,
    is_loose: bool,
    jobs: usize,
}

impl CaseJudge {
    pub fn new(mut plan: Plan, options: &CaseOptions) -> Result<Self, Diagnostic> {
        plan.format.reference = plan.format.reference.take().map(cached);
        let mut can_generate_more = false;
        let data = if let Some(folder) = options.data {
            let is_format_named = options.is_format_named;
            let inputs = test::read_data(folder, &plan.format, is_format_named)?;
            // Data that the default format cannot read is for some other problem.
            can_generate_more =
                is_format_named || inputs.iter().all(|input| !input.cases.is_empty());
            TestData::in_groups(folder, inputs)
        } else {
            TestData::without_groups(generate(&plan)?)
        };
        Ok(Self {
            data,
            plan,
            can_generate_more,
            is_loose: options.is_loose,
            jobs: options.jobs,
        })
    }

    /// A program that should fail, but passes the data, is also tried on generated cases.
    pub fn grade(&self, submission: &Submission) -> Result<Grade, Diagnostic> {
        let should_fail = expected_verdict(&submission.file) != Verdict::Right;
        let assessment = submission.assess(|program| {
            let data = self.judge(program, InputSource::Given(&self.data.inputs))?;
            if should_fail && data.verdict() == Verdict::Right && self.can_generate_more {
                let generated = Box::new(self.judge(program, InputSource::Generated)?);
                return Ok(Assessment::Survived { data, generated });
            }
            Ok(Assessment::Judged(data))
        })?;
        Ok(Grade::on_data(&submission.file, assessment, &self.data))
    }

    fn judge(&self, program: &Program, inputs: InputSource) -> Result<Judgement, Diagnostic> {
        let solution = program.solution(self.plan.timeout);
        let run = |input: &[u8], answer_bytes| -> Result<Attempt, Diagnostic> {
            let mut attempt = solution
                .run(input, answer_bytes)
                .map_err(|error| program.blame(error))?;
            attempt.errors = program.without_build_folder(&attempt.errors);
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
fn cached(reference: Reference) -> Reference {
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
