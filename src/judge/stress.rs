//! Trying a solution on generated cases, and shrinking the first that it fails.

mod finding;
mod loose;
mod shrink;
mod verdict;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

pub(crate) use finding::Finding;
pub(crate) use verdict::{Attempt, End, Matching, Verdict};

use crate::judge::bugs::{self, Bug, Form, Subject};
use crate::judge::generate::{Case, Plan};
use crate::judge::suite::tokens;
use crate::language::diagnostic::Diagnostic;

/// After this many timeouts in a row, the other cases are not waited for.
const TIMEOUTS_TO_GIVE_UP: usize = 3;

/// Runs a solution on an input, and lets it print as much as an answer of so many bytes warrants.
pub(crate) type Solution<'a> = &'a (dyn Fn(&[u8], usize) -> Result<Attempt, Diagnostic> + Sync);

pub(crate) struct Summary {
    /// How many cases got each verdict. They add up to fewer than all if the run ended early.
    pub verdicts: BTreeMap<Verdict, usize>,
    pub finding: Option<Finding>,
}

/// A case, as the solution got it and answered it.
#[derive(Clone)]
struct Trial {
    case: Case,
    answer: String,
    attempt: Attempt,
    verdict: Verdict,
}

/// The forms of bugs that explain every output so far.
struct Suspects(Vec<(&'static Bug, &'static Form)>);

/// `on_case` hears of each case that is done.
pub(crate) fn stress(
    plan: &Plan,
    solution: Solution,
    jobs: usize,
    on_case: &dyn Fn(),
) -> Result<Summary, Diagnostic> {
    let mut verdicts = BTreeMap::new();
    let mut suspects = Suspects(bugs::forms().collect());
    let (mut first_failure, mut timeouts) = (None, 0);
    let attempt = |index| Trial::run(plan, plan.case(index)?, solution);
    in_order(plan.cases, jobs, &attempt, |index, trial| {
        on_case();
        *verdicts.entry(trial.verdict).or_default() += 1;
        suspects.confront(plan, &trial);
        timeouts = if trial.verdict == Verdict::Timeout { timeouts + 1 } else { 0 };
        if trial.verdict != Verdict::Right {
            first_failure.get_or_insert((index, trial));
        }
        timeouts < TIMEOUTS_TO_GIVE_UP
    })?;

    let Some((index, original)) = first_failure else {
        return Ok(Summary { verdicts, finding: None });
    };
    let (small, trial) = shrink::shrink(plan, solution, &mut suspects, original.clone())?;
    let finding = Finding::new(index, &original.case, small, trial, &suspects);
    Ok(Summary { verdicts, finding: Some(finding) })
}

/// Works on several threads, but hands the results over in order, until `take` has had enough. So
/// the outcome is that of one thread.
fn in_order<T: Send>(
    count: usize,
    jobs: usize,
    work: &(dyn Fn(usize) -> Result<T, Diagnostic> + Sync),
    mut take: impl FnMut(usize, T) -> bool,
) -> Result<(), Diagnostic> {
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(jobs);
        for sender in vec![sender; jobs.min(count)] {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let mut indices = indices.take_while(|&index| index < count);
            scope.spawn(move || indices.all(|index| sender.send((index, work(index))).is_ok()));
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                if !take(due, result?) {
                    return Ok(());
                }
                due += 1;
            }
        }
        Ok(())
    })
}

impl Trial {
    fn run(plan: &Plan, case: Case, solution: Solution) -> Result<Self, Diagnostic> {
        let answer =
            plan.format.answer(&case, None).expect("only cases that can be played are tried");
        let attempt = solution(plan.format.input(&case).as_bytes(), answer.len())?;
        let verdict = attempt.verdict(answer.as_bytes(), Matching::Exact);
        Ok(Self { case, answer, attempt, verdict })
    }
}

impl Suspects {
    fn confront(&mut self, plan: &Plan, trial: &Trial) {
        let is_about_keypad = matches!(trial.case, Case::Keypad(..));
        self.0.retain(|&(_, form)| {
            let explains = |predicted: String| {
                trial.attempt.end == End::Finished
                    && tokens::agree(&predicted, &trial.attempt.output)
            };
            (form.subject() == Subject::Count) == is_about_keypad
                && plan.format.answer(&trial.case, Some(form)).is_some_and(explains)
        });
    }
}
