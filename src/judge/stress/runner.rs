//! Starting the solution: several at a time or with many cases in one input, and within a budget.

use std::collections::{HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;

use super::parallel::in_order;
use super::run::{Answer, Run, Trial};
use super::verdict::{Attempt, Matching, Verdict};
use crate::board::Operation;
use crate::judge::case::{Case, Replay};
use crate::judge::format::{Format, Puzzle};
use crate::judge::generate::Plan;
use crate::language::diagnostic::Diagnostic;

/// Long inputs run fewer at a time, so that together they hold no more operations than this.
const MAX_OPERATIONS_AT_ONCE: usize = 20_000_000;
/// Once the trials that are kept hold this many operations and bytes, only small ones are added.
const MAX_KEPT: usize = 8_000_000;
/// In all, a solution may be started this often for each case, or as often as [`BOARDS`] need.
const STARTS_PER_CASE: usize = 10;
const BOARDS: usize = 10_000;
/// A kept trial repeats a `P` at most this often in a row, which drops most of its padding.
pub(super) const KEPT_REPEATS: usize = 4;

/// Runs a solution on an input, and lets it print as much as an answer of so many bytes warrants.
type Solution<'a> = &'a (dyn Fn(&[u8], usize, Turn) -> Result<Attempt, Diagnostic> + Sync);

pub(crate) struct Options<'a> {
    pub solution: Solution<'a>,
    pub jobs: usize,
    pub matching: Matching,
    pub probes: bool,
    pub notify: &'a (dyn Fn(Event) + Sync),
}

/// Whether other runs may go on during one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    Shared,
    Alone,
}

/// What a progress bar needs to know.
#[derive(Clone, Copy)]
pub(crate) enum Event {
    /// With the number of runs that the stage takes, if that is known.
    Started(Stage, Option<usize>),
    Ran,
}

#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Cases,
    Prefixes,
    Shrinking,
    Probing,
}

pub(super) struct Runner<'a> {
    pub plan: &'a Plan,
    pub options: &'a Options<'a>,
    /// Whether an input must be legal play, which padding is not.
    pub needs_legal_play: bool,
    /// What the solution has done, for the diagnosis.
    pub trials: Vec<Trial>,
    /// How many of the first trials are of the cases.
    pub case_trials: usize,
    kept: usize,
    /// The hashes of the different answers, and of the different outputs.
    answers: HashSet<u64>,
    outputs: HashSet<u64>,
    capacity: usize,
    starts: usize,
    /// The number of starts at which the current stage ends.
    last_start: usize,
    timeouts_left: usize,
}

impl<'a> Runner<'a> {
    pub fn new(plan: &'a Plan, options: &'a Options<'a>) -> Self {
        Self {
            plan,
            options,
            needs_legal_play: false,
            trials: Vec::new(),
            case_trials: usize::MAX,
            kept: 0,
            answers: HashSet::new(),
            outputs: HashSet::new(),
            capacity: plan.format.max_batch().min(at_once(&plan.format)),
            starts: 0,
            last_start: usize::MAX,
            timeouts_left: usize::MAX,
        }
    }

    pub fn format(&self) -> &'a Format {
        &self.plan.format
    }

    pub fn matching(&self) -> Matching {
        self.options.matching
    }

    /// How many cases one start can try.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Whether inputs with several different answers all got one output.
    pub fn is_output_constant(&self) -> bool {
        self.outputs.len() == 1 && self.answers.len() > 2
    }

    /// The case with its padding, if that is within the limits of the format.
    pub fn padded(&self, case: &Case) -> Option<Case> {
        let padded = match case {
            Case::Board(replay) => {
                let padded = self.format().padded(replay)?;
                if self.needs_legal_play && !self.plan.could_generate(&padded) {
                    return None;
                }
                Case::Board(padded)
            }
            Case::Keypad(..) => case.clone(),
        };
        self.format().check(&padded).is_ok().then_some(padded)
    }

    /// Begins a stage that ends after so many starts or timeouts.
    pub fn begin(&mut self, stage: Stage, starts: usize, timeouts: usize) {
        (self.options.notify)(Event::Started(stage, None));
        self.last_start = self.starts.saturating_add(starts);
        // It may take a timeout for each halving to find the case of a batch that hangs.
        self.timeouts_left = timeouts + self.capacity.ilog2() as usize;
    }

    /// Tells how many cases are about to be tried.
    pub fn announce(&self, stage: Stage, cases: usize) {
        (self.options.notify)(Event::Started(stage, Some(cases.div_ceil(self.capacity))));
    }

    /// How many more starts the whole run may take.
    pub fn starts_left(&self) -> usize {
        let all = self.plan.cases.saturating_mul(STARTS_PER_CASE).max(BOARDS / self.capacity);
        all.saturating_sub(self.starts)
    }

    pub fn may_start(&self) -> bool {
        self.starts_left() > 0 && self.starts < self.last_start && self.timeouts_left > 0
    }

    /// Runs the inputs that decide the verdict.
    pub fn run_cases(
        &mut self,
        count: usize,
        input: &(dyn Fn(usize) -> Result<Vec<Case>, Diagnostic> + Sync),
        mut take: impl FnMut(Run) -> ControlFlow<()>,
    ) -> Result<(), Diagnostic> {
        (self.options.notify)(Event::Started(Stage::Cases, Some(count)));
        self.run_in_parallel(0..count, input, |_, run| take(run))?;
        self.case_trials = self.trials.len();
        Ok(())
    }

    /// Runs one input, while nothing else runs.
    pub fn run(&mut self, cases: Vec<Case>) -> Result<Run, Diagnostic> {
        let started = start(self.format(), self.options, cases, Turn::Alone)?;
        Ok(self.record(started))
    }

    /// Tries cases until `take` or the budget ends it. `take` gets each with its index, in order.
    pub fn each(
        &mut self,
        cases: impl Iterator<Item = Case> + Send,
        mut take: impl FnMut(usize, &Trial) -> ControlFlow<()>,
    ) -> Result<(), Diagnostic> {
        let mut indices = 0..;
        let mut take = |trial: &Trial| take(indices.next().unwrap_or_default(), trial);
        if self.capacity > 1 {
            return self.run_in_batches(cases, take);
        }
        if !self.may_start() {
            return Ok(());
        }
        self.run_in_parallel(cases, &|case| Ok(vec![case]), |runner, run| {
            take(&run.trials[0])?;
            if runner.may_start() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    }

    fn run_in_parallel<I>(
        &mut self,
        items: impl Iterator<Item = I> + Send,
        input: &(dyn Fn(I) -> Result<Vec<Case>, Diagnostic> + Sync),
        mut take: impl FnMut(&Self, Run) -> ControlFlow<()>,
    ) -> Result<(), Diagnostic> {
        let (format, options) = (self.format(), self.options);
        let jobs = options.jobs.min(at_once(format) / format.max_batch()).max(1);
        let work = |item| start(format, options, input(item)?, Turn::Shared);
        in_order(items, jobs, work, |started| {
            let mut started = started?;
            if started.0.verdict == Verdict::Timeout {
                // The other runs may be what made it slow.
                self.starts += 1;
                started = start(format, options, started.0.cases, Turn::Alone)?;
            }
            let run = self.record(started);
            Ok(take(self, run))
        })
    }

    /// Where a batch gets no answer, the next case is tried alone, and then half of those in doubt.
    fn run_in_batches(
        &mut self,
        mut cases: impl Iterator<Item = Case>,
        mut take: impl FnMut(&Trial) -> ControlFlow<()>,
    ) -> Result<(), Diagnostic> {
        let mut waiting = VecDeque::new();
        // So many of the waiting cases hold one that gets no answer.
        let (mut in_doubt, mut size) = (0_usize, self.capacity);
        loop {
            waiting.extend(cases.by_ref().take(size.saturating_sub(waiting.len())));
            if waiting.is_empty() || !self.may_start() {
                return Ok(());
            }
            let run = self.run(waiting.iter().take(size).cloned().collect())?;
            if run.trials.iter().try_for_each(&mut take).is_break() {
                return Ok(());
            }
            waiting.drain(..run.trials.len());
            let is_new_doubt =
                !run.verdict.has_shape() && (in_doubt == 0 || !run.trials.is_empty());
            in_doubt = if run.verdict.has_shape() {
                in_doubt.saturating_sub(run.trials.len())
            } else {
                run.cases.len() - run.trials.len()
            };
            size = match in_doubt {
                _ if is_new_doubt => 1,
                0 => self.capacity,
                _ => in_doubt.div_ceil(2),
            };
        }
    }

    fn record(&mut self, (run, is_cut): (Run, bool)) -> Run {
        self.starts += 1;
        if run.verdict == Verdict::Timeout {
            self.timeouts_left = self.timeouts_left.saturating_sub(1);
        }
        if !is_cut {
            self.capacity = 1;
        }
        self.answers.insert(hash(&run.answer));
        self.outputs.insert(hash(&run.attempt.output));
        for trial in &run.trials {
            self.keep(trial);
        }
        run
    }

    fn keep(&mut self, trial: &Trial) {
        const SMALL: usize = 4096;
        let (case, operations) = match &trial.case {
            Case::Board(Replay { start, operations }) => {
                let repeats = operations.chunk_by(|one, other| one.is_put() && one == other);
                let kept = repeats.flat_map(|repeats| repeats.iter().take(KEPT_REPEATS));
                let operations: Vec<Operation> = kept.copied().collect();
                let length = operations.len();
                (Case::Board(Replay { start: start.clone(), operations }), length)
            }
            Case::Keypad(..) => (trial.case.clone(), 0),
        };
        let size = operations + trial.attempt.output.len() + trial.attempt.errors.len();
        let is_case = self.trials.len() < self.case_trials;
        if self.kept + size <= MAX_KEPT || (size <= SMALL && !is_case) {
            self.kept += size;
            let (answer, attempt) = (trial.answer.clone(), trial.attempt.clone());
            self.trials.push(Trial { case, answer, attempt, verdict: trial.verdict });
        }
    }
}

/// The run, and whether its answer could be cut into those of its cases.
fn start(
    format: &Format,
    options: &Options,
    cases: Vec<Case>,
    turn: Turn,
) -> Result<(Run, bool), Diagnostic> {
    let answer = Answer::to(&cases, format)?;
    let input = format.write_input(&cases);
    let attempt = (options.solution)(input.as_bytes(), answer.whole.len(), turn)?;
    (options.notify)(Event::Ran);
    let is_cut = answer.is_cut();
    Ok((Run::new(cases, answer, attempt, options.matching), is_cut))
}

/// How many cases may be in memory at once.
fn at_once(format: &Format) -> usize {
    let operations = match format.puzzle {
        Puzzle::Board(_) => usize::try_from(*format.length.end()).unwrap_or(usize::MAX),
        Puzzle::Keypad { .. } => 0,
    };
    (MAX_OPERATIONS_AT_ONCE / operations.max(1)).max(1)
}

pub(super) fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
