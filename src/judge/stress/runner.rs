//! Running the solution on cases, several at a time, with the outcome that one thread would have.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::{Attempt, Event, Matching, Options, Solution, Verdict};
use crate::judge::generate::{Case, Plan, Puzzle, Replay};
use crate::language::diagnostic::Diagnostic;

/// Long cases run fewer at a time, so that together they hold no more operations than this.
const MAX_OPERATIONS_AT_ONCE: u64 = 20_000_000;
/// A longer output is not worth remembering.
const MAX_CACHED_BYTES: usize = 64 << 10;

/// A solution that has run in less time than this is not slow, though the machine may be busy.
const QUICK_RUN: Duration = Duration::from_millis(20);

/// A case, as the solution got it and answered it.
#[derive(Clone)]
pub(super) struct Trial {
    pub case: Case,
    pub answer: String,
    pub attempt: Attempt,
    pub verdict: Verdict,
}

pub(super) struct Runner<'a> {
    pub plan: &'a Plan,
    pub matching: Matching,
    pub notify: &'a (dyn Fn(Event) + Sync),
    solution: Solution<'a>,
    jobs: usize,
    /// By the hash of the input.
    cache: Mutex<HashMap<u64, Attempt>>,
    has_run_quickly: AtomicBool,
}

impl Trial {
    pub fn replay(&self) -> Option<&Replay> {
        if let Case::Board(replay) = &self.case { Some(replay) } else { None }
    }

    pub fn is_right(&self) -> bool {
        self.verdict == Verdict::Right
    }
}

impl<'a> Runner<'a> {
    pub fn new(plan: &'a Plan, solution: Solution<'a>, options: &Options<'a>) -> Self {
        let Options { jobs, matching, notify, .. } = *options;
        let (cache, has_run_quickly) = Default::default();
        Self { plan, matching, notify, solution, jobs, cache, has_run_quickly }
    }

    /// Tries a case, unless the outcome for its input is known.
    pub fn run(&self, case: Case) -> Result<Trial, Diagnostic> {
        self.trial(case, |input, answer_bytes| {
            let mut hasher = DefaultHasher::new();
            input.hash(&mut hasher);
            if let Some(known) = self.cache().get(&hasher.finish()) {
                return Ok(known.clone());
            }
            let attempt = self.attempt(input, answer_bytes)?;
            if attempt.output.len() <= MAX_CACHED_BYTES {
                self.cache().insert(hasher.finish(), attempt.clone());
            }
            Ok(attempt)
        })
    }

    pub fn run_uncached(&self, case: Case) -> Result<Trial, Diagnostic> {
        self.trial(case, |input, answer_bytes| self.attempt(input, answer_bytes))
    }

    /// Whether work that began at `started` should stop. A quick solution gets much longer, so that
    /// a busy machine seldom changes the result.
    pub fn is_out_of_time(&self, started: Instant, limit: Duration) -> bool {
        let factor = if self.has_run_quickly.load(Ordering::Relaxed) { 6 } else { 1 };
        started.elapsed() > limit * factor
    }

    /// Does `work` for each index below `count`, and hands the results to `take` in order.
    pub fn each<T: Send>(
        &self,
        count: usize,
        work: &(dyn Fn(usize) -> Result<T, Diagnostic> + Sync),
        mut take: impl FnMut(usize, T) -> ControlFlow<()>,
    ) -> Result<(), Diagnostic> {
        let operations = match self.plan.puzzle {
            Puzzle::Board(_) => *self.plan.length.end(),
            Puzzle::Keypad { .. } => 0,
        };
        let batch = MAX_OPERATIONS_AT_ONCE / operations.max(1);
        let batch = usize::try_from(batch).unwrap_or(usize::MAX).max(1);
        for first in (0..count).step_by(batch) {
            let size = batch.min(count - first);
            let take = |index, result| take(first + index, result);
            if in_order(size, self.jobs, &|index| work(first + index), take)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn trial(
        &self,
        case: Case,
        solution: impl Fn(&[u8], usize) -> Result<Attempt, Diagnostic>,
    ) -> Result<Trial, Diagnostic> {
        let answer = self.plan.format.right_answer(&case)?;
        let attempt = solution(self.plan.format.input(&case).as_bytes(), answer.len())?;
        (self.notify)(Event::Ran);
        let verdict = attempt.verdict(answer.as_bytes(), self.matching);
        Ok(Trial { case, answer, attempt, verdict })
    }

    fn attempt(&self, input: &[u8], answer_bytes: usize) -> Result<Attempt, Diagnostic> {
        let started = Instant::now();
        let attempt = (self.solution)(input, answer_bytes);
        self.has_run_quickly.fetch_or(started.elapsed() < QUICK_RUN, Ordering::Relaxed);
        attempt
    }

    fn cache(&self) -> MutexGuard<'_, HashMap<u64, Attempt>> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn in_order<T: Send>(
    count: usize,
    jobs: usize,
    work: &(dyn Fn(usize) -> Result<T, Diagnostic> + Sync),
    mut take: impl FnMut(usize, T) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Diagnostic> {
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        // With no buffer, a worker learns that its results are no longer wanted before it goes on.
        let (sender, results) = mpsc::sync_channel(0);
        for sender in vec![sender; jobs.min(count)] {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let mut indices = indices.take_while(|&index| index < count);
            scope.spawn(move || indices.all(|index| sender.send((index, work(index))).is_ok()));
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                if take(due, result?).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                due += 1;
            }
        }
        Ok(ControlFlow::Continue(()))
    })
}
