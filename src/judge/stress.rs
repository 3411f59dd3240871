//! Judging a program on inputs, shrinking one that it fails, and probing it for the diagnosis.
//!
//! Only the inputs decide the verdict. What runs after them only collects observations, and knows
//! nothing of findings.

mod failure;
mod first_wrong;
mod input;
mod input_result;
mod probes;
mod recount;
mod runner;
mod shrink;
mod simpler;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod trial;

use std::borrow::Cow;
use std::ops::ControlFlow;

pub(crate) use failure::Failure;
pub(crate) use first_wrong::FirstWrong;
pub(crate) use input::TestInput;
pub(crate) use input_result::InputResult;
use recount::{UnansweredCase, recount};
use runner::Runner;
pub(crate) use runner::{Event, JudgeSettings};
use trial::{FailingInput, Trial};

use crate::judge::case::Case;
use crate::judge::diagnosis::{Diagnosis, Evidence, Verdict, diagnose};
use crate::judge::generate::Plan;
use crate::language::diagnostic::Diagnostic;
use crate::parallel::in_order;

/// After this many timeouts in a row, or that many in all, the other inputs are not waited for.
const MAX_TIMEOUTS_IN_A_ROW: usize = 3;
const MAX_TIMEOUTS_IN_ALL: usize = 10;
/// How often a failing input is run again, unless that is slow, to see whether it fails again.
const REPEATS: usize = 3;

#[derive(Clone, Copy)]
pub(crate) enum InputSource<'a> {
    /// The inputs of the plan.
    Generated,
    Given(&'a [TestInput]),
}

#[derive(Default)]
pub(crate) struct Judgement {
    /// How many inputs there are.
    pub inputs: usize,
    /// The result of each input in order, up to where the run was given up.
    pub results: Vec<InputResult>,
    /// Where a replayed input first goes wrong.
    pub first_wrong: Option<FirstWrong>,
    pub failure: Option<Failure>,
    pub diagnosis: Diagnosis,
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        self.failure
            .as_ref()
            .map_or(Verdict::Right, |failure| failure.verdict)
    }

    /// How many inputs passed.
    pub fn passed(&self) -> usize {
        let results = self.results.iter();
        results.filter(|one| one.verdict == Verdict::Right).count()
    }
}

/// Runs a program on each input, and explains the simplest failure. `each` gets the results in
/// order, and may end the run early.
pub(crate) fn judge(
    plan: &Plan,
    source: InputSource,
    settings: &JudgeSettings,
    each: &mut dyn FnMut(&InputResult) -> ControlFlow<()>,
) -> Result<Judgement, Diagnostic> {
    let mut judgement = Judgement {
        inputs: source.len(plan),
        ..Judgement::default()
    };
    let mut runner = Runner::new(plan, settings, judgement.inputs);
    (settings.notify)(Event::Started {
        stage: "testing",
        runs: Some(judgement.inputs),
    });

    let run_input = |index| {
        let input = source.get(plan, index)?;
        let trial = settings.start(&plan.format, &input)?;
        (settings.notify)(Event::Ran);
        Ok::<_, Diagnostic>((input, trial))
    };
    let mut simplest: Option<FailingInput> = None;
    let mut unanswered = Vec::new();
    in_order(0..judgement.inputs, runner.jobs(), run_input, |ran| {
        let (input, trial) = ran?;
        runner.record(&trial);
        let mut result = result_of(&runner, &input, &trial);
        if settings.counts_every_case && input.cases.len() > 1 && !trial.is_right() {
            let cases = input.cases.iter().skip(trial.outputs.len());
            result.unanswered_cases = cases.len();
            unanswered.extend(cases.map(|case| UnansweredCase {
                input: judgement.results.len(),
                case: case.clone(),
            }));
        }
        let goes_on = each(&result).is_continue();
        judgement.results.push(result);
        if !trial.is_right()
            && simplest
                .as_ref()
                .is_none_or(|old| trial.is_simpler_than(&old.trial))
        {
            simplest = Some(FailingInput::new(&input, trial));
        }
        let gives_up = settings.gives_up && keeps_timing_out(&judgement.results);
        Ok::<_, Diagnostic>(goes_on && !gives_up)
    })?;

    recount(&mut runner, unanswered, &mut judgement.results)?;
    if let Some(failing) = simplest {
        explain(&mut runner, failing, &mut judgement)?;
    }
    Ok(judgement)
}

/// Runs a program on one input, whose cases have no padding yet, and finds its first wrong line.
pub(crate) fn replay(
    plan: &Plan,
    settings: &JudgeSettings,
    cases: Vec<Case>,
) -> Result<Judgement, Diagnostic> {
    let mut runner = Runner::new(plan, settings, 1);
    let input = TestInput::padded(&plan.format, "the replayed input", cases)?;
    let trial = runner.run_input(&input)?;
    let mut judgement = Judgement {
        inputs: 1,
        results: vec![result_of(&runner, &input, &trial)],
        ..Judgement::default()
    };
    if !trial.is_right() {
        let mut failing = FailingInput::new(&input, trial);
        runner.allow_cases_like(&input.cases);
        judgement.first_wrong = first_wrong::find(&mut runner, &mut failing)?;
        explain(&mut runner, failing, &mut judgement)?;
    }
    Ok(judgement)
}

impl<'a> InputSource<'a> {
    fn len(self, plan: &Plan) -> usize {
        match self {
            Self::Generated => plan.cases,
            Self::Given(inputs) => inputs.len(),
        }
    }

    fn get(self, plan: &Plan, index: usize) -> Result<Cow<'a, TestInput>, Diagnostic> {
        Ok(match self {
            Self::Generated => Cow::Owned(TestInput::generated(plan, index)?),
            Self::Given(inputs) => Cow::Borrowed(&inputs[index]),
        })
    }
}

fn keeps_timing_out(results: &[InputResult]) -> bool {
    let is_timeout = |result: &&InputResult| result.verdict == Verdict::Timeout;
    let in_a_row = results.iter().rev().take_while(is_timeout).count();
    // Only a new timeout can change the total, so a long run is not counted again and again.
    in_a_row >= MAX_TIMEOUTS_IN_A_ROW
        || (in_a_row > 0 && results.iter().filter(is_timeout).count() >= MAX_TIMEOUTS_IN_ALL)
}

fn result_of(runner: &Runner, input: &TestInput, trial: &Trial) -> InputResult {
    let attempt = &trial.observation.attempt;
    let cases = input.case_count();
    let right_cases = if trial.is_right() {
        cases
    } else {
        let right_outputs = trial.outputs.iter().filter(|one| one.is_right());
        right_outputs.count().min(cases - 1)
    };
    InputResult {
        verdict: trial.verdict,
        cases,
        right_cases,
        unanswered_cases: 0,
        time: attempt.time,
        report: input.report(runner.format, attempt, &runner.settings.matching),
    }
}

/// Gives the judgement its failure and its diagnosis.
fn explain(
    runner: &mut Runner,
    failing: FailingInput,
    judgement: &mut Judgement,
) -> Result<(), Diagnostic> {
    let original_cases = failing.cases.clone();
    let shrunk = investigate(runner, failing)?;
    let matching = &runner.settings.matching;
    judgement.failure = Some(Failure::new(
        runner.format,
        matching,
        shrunk,
        &original_cases,
    ));
    judgement.diagnosis = diagnose(Evidence::Outputs {
        format: runner.format,
        matching,
        observations: runner.observations(),
    });
    Ok(())
}

/// Shrinks a failing input, and sends the probes. The runner keeps what it observes.
fn investigate(runner: &mut Runner, failing: FailingInput) -> Result<FailingInput, Diagnostic> {
    if failing.cases.is_empty() || !fails_again(runner, &failing)? {
        runner.keep(failing.trial.observation.clone());
        return Ok(failing);
    }
    runner.allow_cases_like(&failing.trial.observation.cases);
    let starts_before = runner.starts();
    let shrunk = shrink::shrink(runner, failing)?;
    runner.keep(shrunk.trial.observation.clone());
    if runner.settings.probes {
        probes::send(runner, &shrunk, runner.starts() - starts_before)?;
    }
    Ok(shrunk)
}

fn fails_again(runner: &mut Runner, failing: &FailingInput) -> Result<bool, Diagnostic> {
    let repeats = match failing.trial.verdict {
        // A timeout has been confirmed already.
        Verdict::Timeout => 0,
        _ if runner.capacity > 1 => 1,
        _ => REPEATS,
    };
    let input = failing.input();
    for _ in 0..repeats {
        if runner.run_input(&input)?.is_right() {
            return Ok(false);
        }
    }
    Ok(true)
}
