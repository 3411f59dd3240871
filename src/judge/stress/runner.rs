//! Starting a program within a budget: several at a time, or with many cases in one input.

use std::collections::VecDeque;

use super::input::{TestInput, with_padding};
use super::trial::Trial;
use crate::judge::case::{Case, to_usize};
use crate::judge::diagnosis::{Attempt, CaseOutput, Matching, Observation, Verdict};
use crate::judge::format::{Format, Puzzle};
use crate::judge::generate::Plan;
use crate::language::diagnostic::Diagnostic;
use crate::parallel::in_order;

/// Long inputs run fewer at a time, so that together they hold no more operations than this.
const MAX_OPERATIONS_AT_ONCE: usize = 20_000_000;
/// The observations of one stage are kept until they hold this many operations and bytes.
const MAX_KEPT_SIZE: usize = 16_000_000;
/// In all, a program is started at most so often for each input, or as often as it takes to send
/// [`CASES_IN_ALL`], whichever is more. A setter chooses large batches where a start is slow.
const STARTS_PER_INPUT: usize = 10;
const CASES_IN_ALL: usize = 10_000;
/// A program that has never finished in time is not started again after so many timeouts.
const TIMEOUTS_WITHOUT_AN_END: usize = 4;

/// Runs a program on an input, and lets it print as much as an answer of so many bytes warrants.
pub(super) type RunProgram<'a> = &'a (dyn Fn(&[u8], usize) -> Result<Attempt, Diagnostic> + Sync);

pub(crate) struct JudgeSettings<'a> {
    pub run: RunProgram<'a>,
    pub jobs: usize,
    pub matching: Matching,
    /// Whether probes are sent after a failure.
    pub probes: bool,
    /// Whether the run ends early if the program keeps timing out.
    pub gives_up: bool,
    /// Whether the cases after a crash in a batch are sent again, so that they keep their credit.
    pub counts_every_case: bool,
    pub notify: &'a (dyn Fn(Event) + Sync),
}

/// What a progress bar needs to know.
#[derive(Clone, Copy)]
pub(crate) enum Event {
    /// A stage such as `shrinking`, with the number of its runs if that is known.
    Started {
        stage: &'static str,
        runs: Option<usize>,
    },
    Ran,
}

/// What a stage may still spend. It counts starts and not seconds, so that the result is the same
/// on every machine.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub starts: usize,
    pub timeouts: usize,
}

/// How many cases go into the next input.
#[derive(Clone, Copy)]
pub(super) enum Batching {
    /// The last input was answered, so send as many as fit.
    Full,
    /// An input was not answered. Its first open case is the likeliest cause, so send that alone.
    FirstAlone { suspects: usize },
    /// One of the next `suspects` cases stops the program, so send half of them.
    Halving { suspects: usize },
    /// Many cases may stop the program. So send one case after a failure, and twice as many after
    /// each answer. Halving a large batch would fail again and again before it got any answer.
    Doubling { size: usize },
}

/// Which cases may be sent to explain a failure. A program need not handle any others.
#[derive(Clone, Copy)]
pub(super) enum AllowedCases {
    /// Any that the format accepts.
    Valid,
    /// Only those within the limits of generated cases, such as their largest tile.
    WithinLimits,
    /// Only those that the plan could generate. Under `--style game`, that rules out padding.
    LegalPlay,
}

pub(super) struct Runner<'a> {
    pub plan: &'a Plan,
    pub format: &'a Format,
    pub settings: &'a JudgeSettings<'a>,
    pub allowed: AllowedCases,
    /// How many cases one start can try.
    pub capacity: usize,
    budget: Budget,
    starts: usize,
    max_starts: usize,
    timeouts: usize,
    observations: Vec<Observation>,
    /// The size of the observations that this stage has kept.
    kept_size: usize,
}

impl JudgeSettings<'_> {
    pub(super) fn start(&self, format: &Format, input: &TestInput) -> Result<Trial, Diagnostic> {
        let attempt = (self.run)(&input.text, input.answer.len())?;
        Ok(Trial::new(format, &self.matching, input, attempt))
    }
}

impl<'a> Runner<'a> {
    pub fn new(plan: &'a Plan, settings: &'a JudgeSettings<'a>, inputs: usize) -> Self {
        let capacity = plan.format.max_batch().min(cases_at_once(&plan.format));
        let mut max_starts = (CASES_IN_ALL / capacity).max(inputs.saturating_mul(STARTS_PER_INPUT));
        if settings.counts_every_case {
            max_starts = usize::MAX;
        }
        Self {
            plan,
            format: &plan.format,
            settings,
            allowed: AllowedCases::WithinLimits,
            capacity,
            budget: Budget {
                starts: 0,
                timeouts: 0,
            },
            starts: 0,
            max_starts,
            timeouts: 0,
            observations: Vec::new(),
            kept_size: 0,
        }
    }

    /// How many inputs run at a time. After a timeout it is one, since a later timeout is not run
    /// again alone, and the other runs must not be its cause.
    pub fn jobs(&self) -> usize {
        if self.timeouts > 0 {
            return 1;
        }
        let fitting = cases_at_once(self.format) / self.format.max_batch();
        self.settings.jobs.min(fitting).max(1)
    }

    pub fn starts(&self) -> usize {
        self.starts
    }

    pub fn starts_left(&self) -> usize {
        self.max_starts.saturating_sub(self.starts)
    }

    pub fn observations(&self) -> &[Observation] {
        &self.observations
    }

    /// Starts a stage such as `shrinking`, with a new budget and new room for observations.
    pub fn begin(&mut self, stage: &'static str, budget: Budget) {
        (self.settings.notify)(Event::Started { stage, runs: None });
        self.kept_size = 0;
        self.set_budget(budget);
    }

    pub fn set_budget(&mut self, budget: Budget) {
        // It may take a timeout for each halving to find the case of a batch that hangs. Where
        // every case is counted, the search for that case has a budget of its own.
        let halvings = if self.settings.counts_every_case {
            0
        } else {
            self.capacity.ilog2() as usize
        };
        self.budget = Budget {
            starts: budget.starts.min(self.starts_left()),
            timeouts: budget.timeouts + halvings,
        };
    }

    pub fn may_start(&self) -> bool {
        let never_ends = self.timeouts == self.starts && self.timeouts >= TIMEOUTS_WITHOUT_AN_END;
        self.budget.starts > 0 && self.budget.timeouts > 0 && !never_ends
    }

    /// Keeps to the limits of generated cases from now on, unless these cases do not.
    pub fn allow_cases_like(&mut self, cases: &[Case]) {
        self.allowed = AllowedCases::WithinLimits;
        if !cases.iter().all(|case| self.is_allowed(case)) {
            self.allowed = AllowedCases::Valid;
        }
    }

    /// The case with its padding, if that may be sent.
    pub fn padded(&self, case: &Case) -> Option<Case> {
        with_padding(self.format, case).filter(|padded| self.is_allowed(padded))
    }

    fn is_allowed(&self, case: &Case) -> bool {
        match (self.allowed, &self.format.puzzle, case) {
            (AllowedCases::WithinLimits, Puzzle::Board(limits), Case::Board(replay)) => {
                self.format.check_replay(limits, replay).is_ok()
            }
            (AllowedCases::LegalPlay, _, Case::Board(replay)) => self.plan.could_generate(replay),
            _ => self.format.check(case).is_ok(),
        }
    }

    /// Runs one input that holds these cases, which are padded already.
    pub fn run(&mut self, cases: Vec<Case>) -> Result<Trial, Diagnostic> {
        self.run_input(&TestInput::of_cases(self.format, "", cases)?)
    }

    pub fn run_input(&mut self, input: &TestInput) -> Result<Trial, Diagnostic> {
        let trial = self.settings.start(self.format, input)?;
        self.spend(&trial);
        Ok(trial)
    }

    /// Runs one input, and leaves it out of the observations.
    pub fn run_unobserved(&mut self, cases: Vec<Case>) -> Result<Trial, Diagnostic> {
        let observed = self.observations.len();
        let trial = self.run(cases)?;
        self.observations.truncate(observed);
        Ok(trial)
    }

    /// Tries cases in order, for as long as `take` says to go on and the budget lasts.
    pub fn run_each(
        &mut self,
        cases: impl Iterator<Item = Case> + Send,
        mut take: impl FnMut(&CaseOutput) -> bool,
    ) -> Result<(), Diagnostic> {
        if self.capacity > 1 {
            return self.run_in_batches(cases, Batching::Full, take);
        }
        if !self.may_start() {
            return Ok(());
        }
        let format = self.format;
        let settings = self.settings;
        let run_alone =
            |case| settings.start(format, &TestInput::of_cases(format, "", vec![case])?);
        in_order(
            cases.take(self.budget.starts),
            self.jobs(),
            run_alone,
            |trial| {
                let trial = trial?;
                self.spend(&trial);
                Ok(take(&trial.outputs[0]) && self.may_start())
            },
        )
    }

    /// The same, with as many cases in each input as the program answers.
    pub fn run_in_batches(
        &mut self,
        mut cases: impl Iterator<Item = Case>,
        mut batching: Batching,
        mut take: impl FnMut(&CaseOutput) -> bool,
    ) -> Result<(), Diagnostic> {
        let mut waiting = VecDeque::new();
        while self.may_start() {
            let size = batching.size(self.capacity);
            waiting.extend(cases.by_ref().take(size.saturating_sub(waiting.len())));
            let sent = waiting.len().min(size);
            if sent == 0 {
                break;
            }
            let trial = self.run(waiting.iter().take(sent).cloned().collect())?;
            let done = trial.outputs.len().min(sent);
            if !trial.outputs[..done].iter().all(&mut take) {
                break;
            }
            waiting.drain(..done);
            batching = if trial.verdict.is_answer() {
                batching.after_answer(done)
            } else {
                batching.after_failure(sent, done)
            };
        }
        Ok(())
    }

    /// Records a trial, and takes it off the budget.
    fn spend(&mut self, trial: &Trial) {
        (self.settings.notify)(Event::Ran);
        self.budget.starts = self.budget.starts.saturating_sub(1);
        if trial.verdict == Verdict::Timeout {
            self.budget.timeouts = self.budget.timeouts.saturating_sub(1);
        }
        self.record(trial);
    }

    /// Counts a trial, and keeps its observation if there is room.
    pub fn record(&mut self, trial: &Trial) {
        self.starts += 1;
        self.timeouts += usize::from(trial.verdict == Verdict::Timeout);
        let observation = &trial.observation;
        if !observation.cases.is_empty()
            && !observation.can_be_cut(self.format, &self.settings.matching)
        {
            self.capacity = 1;
        }
        let size = size_of_observation(observation);
        if self.kept_size + size <= MAX_KEPT_SIZE {
            self.kept_size += size;
            self.keep(observation.clone());
        }
    }

    /// Keeps an observation, however large it is.
    pub fn keep(&mut self, observation: Observation) {
        self.observations.push(observation);
    }
}

impl Batching {
    fn size(self, capacity: usize) -> usize {
        match self {
            Self::Full => capacity,
            Self::FirstAlone { .. } => 1,
            Self::Halving { suspects } => suspects.div_ceil(2).min(capacity),
            Self::Doubling { size } => size.min(capacity),
        }
    }

    fn after_answer(self, answered: usize) -> Self {
        match self {
            Self::FirstAlone { suspects } | Self::Halving { suspects } if suspects > answered => {
                Self::Halving {
                    suspects: suspects - answered,
                }
            }
            Self::Doubling { .. } => Self::Doubling {
                size: 2 * answered.max(1),
            },
            _ => Self::Full,
        }
    }

    /// Of the cases that were sent, the first `done` are settled.
    fn after_failure(self, sent: usize, done: usize) -> Self {
        let suspects = sent - done;
        match self {
            Self::Halving { .. } if done == 0 => Self::Halving { suspects },
            Self::Doubling { .. } => Self::Doubling { size: 1 },
            _ => Self::FirstAlone { suspects },
        }
    }
}

/// The most operations that one case has.
pub(super) fn max_operations(format: &Format) -> usize {
    match format.puzzle {
        Puzzle::Board(_) => to_usize(*format.length.end()),
        Puzzle::Keypad { .. } => 0,
    }
}

fn cases_at_once(format: &Format) -> usize {
    (MAX_OPERATIONS_AT_ONCE / max_operations(format).max(1)).max(1)
}

fn size_of_observation(observation: &Observation) -> usize {
    let attempt = &observation.attempt;
    let mut size = observation.answer.len() + attempt.output.len() + attempt.errors.len();
    for case in &observation.cases {
        if let Case::Board(replay) = case {
            size += replay.operations.len();
        }
    }
    size
}
