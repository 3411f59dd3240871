//! Starting the solution: several at a time or with many cases in one input, and within a budget.

use std::collections::VecDeque;

use super::attempt::Attempt;
use super::matching::Matching;
use super::record::Record;
use super::run::{Run, Trial};
use super::verdict::Verdict;
use crate::judge::case::{Case, to_usize};
use crate::judge::format::{Format, Puzzle};
use crate::judge::generate::Plan;
use crate::language::diagnostic::Diagnostic;
use crate::parallel::in_order;

/// Long inputs run fewer at a time, so that together they hold no more operations than this.
const MAX_OPERATIONS_AT_ONCE: usize = 20_000_000;
/// In all, a solution may be started this often for each case, or as often as [`BOARDS`] need.
const STARTS_PER_CASE: usize = 10;
const BOARDS: usize = 10_000;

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
    /// A stage such as `shrinking`, with the number of its runs if that is known.
    Started(&'static str, Option<usize>),
    Ran,
}

pub(super) struct Runner<'a> {
    pub plan: &'a Plan,
    pub format: &'a Format,
    pub options: &'a Options<'a>,
    pub record: Record,
    /// Whether an input must be legal play, which padding is not.
    pub needs_legal_play: bool,
    /// How many cases one start can try.
    pub capacity: usize,
    /// The starts that are left of the whole run, and of this stage.
    pub starts_left: usize,
    stage_starts: usize,
    stage_timeouts: usize,
}

impl<'a> Runner<'a> {
    pub fn new(plan: &'a Plan, options: &'a Options<'a>) -> Self {
        let capacity = plan.format.max_batch().min(cases_at_once(&plan.format));
        Self {
            plan,
            format: &plan.format,
            options,
            record: Record::default(),
            needs_legal_play: false,
            capacity,
            starts_left: plan
                .cases
                .saturating_mul(STARTS_PER_CASE)
                .max(BOARDS / capacity),
            stage_starts: 0,
            stage_timeouts: 0,
        }
    }

    /// The case with its padding, if that is within the limits of the format.
    pub fn padded(&self, case: &Case) -> Option<Case> {
        let Case::Board(replay) = case else {
            return Some(case.clone());
        };
        let padded = self.format.padded(replay)?;
        if self.needs_legal_play && !self.plan.could_generate(&padded) {
            return None;
        }
        Some(Case::Board(padded)).filter(|padded| self.format.check(padded).is_ok())
    }

    /// Begins a stage that ends after so many starts or timeouts.
    pub fn begin(&mut self, stage: &'static str, starts: usize, timeouts: usize) {
        (self.options.notify)(Event::Started(stage, None));
        self.record.kept = 0;
        self.stage_starts = starts.min(self.starts_left);
        // It may take a timeout for each halving to find the case of a batch that hangs.
        self.stage_timeouts = timeouts + self.capacity.ilog2() as usize;
    }

    pub fn may_start(&self) -> bool {
        self.stage_starts > 0 && self.stage_timeouts > 0
    }

    /// Runs the inputs of the plan, for as long as `take` says to go on.
    pub fn run_cases(&mut self, mut take: impl FnMut(Run) -> bool) -> Result<(), Diagnostic> {
        let plan = self.plan;
        (self.options.notify)(Event::Started("testing", Some(plan.cases)));
        self.run_in_parallel(0..plan.cases, |index| plan.batch(index), |_, run| take(run))?;
        self.record.cases = self.record.trials.len();
        Ok(())
    }

    /// Runs one input, while nothing else runs.
    pub fn run(&mut self, cases: Vec<Case>) -> Result<Run, Diagnostic> {
        let run = start(self.format, self.options, cases, Turn::Alone)?;
        Ok(self.count(run))
    }

    /// Tries cases in order, for as long as `take` says to go on and the stage lasts.
    pub fn each(
        &mut self,
        cases: impl Iterator<Item = Case> + Send,
        mut take: impl FnMut(&Trial) -> bool,
    ) -> Result<(), Diagnostic> {
        if self.capacity > 1 || !self.may_start() {
            return self.run_in_batches(cases, take);
        }
        let take = |runner: &Self, run: Run| take(&run.trials[0]) && runner.may_start();
        self.run_in_parallel(cases.take(self.stage_starts), |case| Ok(vec![case]), take)
    }

    fn run_in_parallel<I>(
        &mut self,
        items: impl Iterator<Item = I> + Send,
        input: impl Fn(I) -> Result<Vec<Case>, Diagnostic> + Sync,
        mut take: impl FnMut(&Self, Run) -> bool,
    ) -> Result<(), Diagnostic> {
        let (format, options) = (self.format, self.options);
        let jobs = options
            .jobs
            .min(cases_at_once(format) / format.max_batch())
            .max(1);
        let work = |item| start(format, options, input(item)?, Turn::Shared);
        in_order(items, jobs, work, |run| {
            let run = match run? {
                // The other runs may be what made it slow.
                Run {
                    verdict: Verdict::Timeout,
                    cases,
                    ..
                } => {
                    self.starts_left = self.starts_left.saturating_sub(1);
                    self.run(cases)?
                }
                run => self.count(run),
            };
            Ok(take(self, run))
        })
    }

    /// Where a batch gets no answer, the next case is tried alone, and then half of those in doubt.
    fn run_in_batches(
        &mut self,
        mut cases: impl Iterator<Item = Case>,
        mut take: impl FnMut(&Trial) -> bool,
    ) -> Result<(), Diagnostic> {
        let mut waiting = VecDeque::new();
        // So many of the waiting cases hold one that gets no answer.
        let (mut in_doubt, mut size) = (0_usize, self.capacity);
        while self.may_start() {
            waiting.extend(cases.by_ref().take(size.saturating_sub(waiting.len())));
            if waiting.is_empty() {
                break;
            }
            let run = self.run(waiting.iter().take(size).cloned().collect())?;
            if !run.trials.iter().all(&mut take) {
                break;
            }
            let (done, has_failed) = (run.trials.len(), !run.verdict.has_shape());
            waiting.drain(..done);
            let is_new_doubt = has_failed && (in_doubt == 0 || done > 0);
            in_doubt = if has_failed {
                run.cases.len()
            } else {
                in_doubt
            }
            .saturating_sub(done);
            size = match in_doubt {
                _ if is_new_doubt => 1,
                0 => self.capacity,
                _ => in_doubt.div_ceil(2),
            };
        }
        Ok(())
    }

    /// Records a run, and takes it off the budget.
    fn count(&mut self, run: Run) -> Run {
        self.starts_left = self.starts_left.saturating_sub(1);
        self.stage_starts = self.stage_starts.saturating_sub(1);
        if run.verdict == Verdict::Timeout {
            self.stage_timeouts = self.stage_timeouts.saturating_sub(1);
        }
        if !run.can_be_cut {
            self.capacity = 1;
        }
        self.record.add(&run);
        run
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

fn start(
    format: &Format,
    options: &Options,
    cases: Vec<Case>,
    turn: Turn,
) -> Result<Run, Diagnostic> {
    let (input, answer) = (format.write_input(&cases), format.write_answer(&cases)?);
    let attempt = (options.solution)(input.as_bytes(), answer.len(), turn)?;
    (options.notify)(Event::Ran);
    Ok(Run::new(format, options.matching, cases, answer, attempt))
}
