//! Finding the bug of the program that wrote a suite's answer files, if some of them are wrong.

use super::answer::AnswerFile;
use super::options::SuiteOptions;
use super::rerun::{CaseContent, FinishedCase};
use super::result::CaseResult;
use super::usage::PuzzleUsage;
use crate::judge::diagnosis::{
    Attempt, Diagnosis, Evidence, Finding, Matching, Observation, diagnose,
};
use crate::judge::format::Format;
use crate::language::diagnostic::Code;
use crate::language::syntax::Item;

/// The most steps that are kept of the files with right answers, and again of those with wrong ones.
const MAX_KEPT_STEPS: usize = 1_000_000;

/// The answer files of a run. The right ones count too, since they rule bugs out.
#[derive(Default)]
pub(crate) struct AnswerEvidence {
    wrong: AnsweredFiles,
    right: AnsweredFiles,
}

#[derive(Default)]
struct AnsweredFiles {
    inputs: Vec<Observation>,
    scripts: Vec<AnsweredScript>,
    steps: usize,
}

struct AnsweredScript {
    items: Vec<Item>,
    usage: PuzzleUsage,
    answer: AnswerFile,
}

impl AnswerEvidence {
    pub fn add(&mut self, result: &CaseResult, case: &FinishedCase) {
        let Some(answer) = case.answer.filter(|answer| !answer.is_blank()) else {
            return;
        };
        match result.reports.as_slice() {
            [] => self.right.add(case, answer),
            // Such a report has help only if the answer is right in another form, which is no bug.
            [report] if report.is(Code::AnswerDiffers) && report.help().is_none() => {
                self.wrong.add(case, answer);
            }
            _ => {}
        }
    }

    /// The diagnosis, if it names a bug. Without one, the answers may as well be mistyped or stale.
    pub fn diagnose(self, format: Option<&Format>, options: SuiteOptions) -> Option<Diagnosis> {
        let diagnosis = match format {
            Some(format) if !self.wrong.inputs.is_empty() => self.diagnose_inputs(format),
            _ if !self.wrong.scripts.is_empty() => self.diagnose_scripts(options),
            _ => return None,
        };
        let names_bug = diagnosis.findings.iter().any(Finding::is_known_cause);
        if names_bug { Some(diagnosis) } else { None }
    }

    fn diagnose_inputs(self, format: &Format) -> Diagnosis {
        let mut observations = self.wrong.inputs;
        observations.extend(self.right.inputs);
        diagnose(Evidence::Outputs {
            format,
            matching: &Matching::new(format, false),
            observations: &observations,
        })
    }

    fn diagnose_scripts(self, options: SuiteOptions) -> Diagnosis {
        // The wrong ones come first, since they refute most rules at once.
        let scripts = self.wrong.scripts.iter().chain(&self.right.scripts);
        let cases: Vec<_> = scripts.map(|script| script.as_case(options)).collect();
        let mut usage = PuzzleUsage::default();
        for script in &self.wrong.scripts {
            usage.merge(&script.usage);
        }
        diagnose(Evidence::Script {
            subjects: &usage.subjects(),
            passes_under: &|rule| {
                cases
                    .iter()
                    .all(|case| case.passes_with_new_tiles(Some(rule)))
            },
        })
    }
}

impl AnsweredFiles {
    fn add(&mut self, case: &FinishedCase, answer: &AnswerFile) {
        if !case.usage.is_short() || self.steps > MAX_KEPT_STEPS {
            return;
        }
        self.steps += case.usage.steps;
        match case.content {
            CaseContent::Input {
                cases,
                right_answer,
                ..
            } => self.inputs.push(Observation {
                cases: cases.to_vec(),
                answer: right_answer.into(),
                attempt: Attempt::printing(answer.text().as_bytes().to_vec()),
            }),
            CaseContent::WholeScript(items) => self.scripts.push(AnsweredScript {
                items: items.to_vec(),
                usage: case.usage.clone(),
                answer: answer.clone(),
            }),
            CaseContent::Test { .. } => {}
        }
    }
}

impl AnsweredScript {
    fn as_case<'a>(&'a self, options: SuiteOptions<'a>) -> FinishedCase<'a> {
        FinishedCase {
            usage: &self.usage,
            content: CaseContent::WholeScript(&self.items),
            answer: Some(&self.answer),
            options,
        }
    }
}
