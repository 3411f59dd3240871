//! Evaluating one version of a document: the quick pass at once, and slow results as they come.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use lsp_server::Request;

use super::diagnostics;
use super::document::{Document, DocumentResults};
use super::output::send;
use crate::judge::suite::script;
use crate::language::analysis::{Evaluation, Postponed, ReducedCases, StatementResult, ValueCache};
use crate::language::diagnostic::{Code, Diagnostic, Position, Span};
use crate::language::syntax::Item;
use crate::progress::Progress;

/// Results within this time of an edit, or of one another, are published together, so that the
/// diagnostics do not flicker.
const GATHERING_TIME: Duration = Duration::from_millis(25);

/// Each job first gets this long, so that one endless search does not hold up all the others.
const FIRST_ATTEMPT: Duration = Duration::from_millis(100);

/// The time that an editor needs to fetch and draw the hints.
const REDRAWING_TIME: Duration = Duration::from_millis(200);

enum SlowResult {
    /// A count or a search has ended.
    Statement(Box<StatementResult>),
    /// A known bug explains the failed `expect`s at these positions.
    Explanation {
        failures: Vec<Position>,
        help: String,
    },
}

/// Publishes the document's diagnostics, and returns when all is known or the version is outdated.
pub(super) fn evaluate(document: &Document, cache: &ValueCache) {
    let first_deadline = Instant::now() + GATHERING_TIME;
    let first_pass = Evaluation::of(document.source(), cache, || !document.is_outdated());
    let Some((evaluation, postponed)) = first_pass else {
        return;
    };
    let (sender, receiver) = mpsc::channel();
    let failures = evaluation.failures().iter();
    let slow_work = SlowWork {
        document,
        cache,
        sender,
        postponed,
        unexplained: failures.filter_map(wrong_value_position).collect(),
    };
    let mut first_results = DocumentResults {
        evaluation,
        ..DocumentResults::default()
    };

    thread::scope(|scope| {
        scope.spawn(|| slow_work.run());
        add_results(receive_until(first_deadline, &receiver), &mut first_results);
        document.set_first_results(first_results);
        diagnostics::publish(document);
        publish_later_results(document, &receiver, scope);
    });
}

/// Publishes the slow results in batches, until there are no more or the version is outdated.
fn publish_later_results<'scope>(
    document: &Document,
    receiver: &Receiver<SlowResult>,
    scope: &'scope thread::Scope<'scope, '_>,
) {
    while let Ok(first) = receiver.recv() {
        let mut batch = vec![first];
        batch.extend(receive_until(Instant::now() + GATHERING_TIME, receiver));
        match document.results() {
            Some(mut results) => add_results(batch, &mut results),
            None => return,
        }
        diagnostics::publish(document);
        if document.editor.refreshes_hints {
            refresh_hints();
            // Neovim redraws the old hints before it has the new ones, so it is asked twice.
            scope.spawn(|| {
                thread::sleep(REDRAWING_TIME);
                refresh_hints();
            });
        }
    }
}

/// The results that come before a deadline. It returns early when the work is done.
fn receive_until(deadline: Instant, receiver: &Receiver<SlowResult>) -> Vec<SlowResult> {
    let mut batch = Vec::new();
    while let Some(time_left) = deadline.checked_duration_since(Instant::now())
        && let Ok(result) = receiver.recv_timeout(time_left)
    {
        batch.push(result);
    }
    batch
}

fn add_results(batch: Vec<SlowResult>, results: &mut DocumentResults) {
    for result in batch {
        match result {
            SlowResult::Statement(result) => results.evaluation.add(*result),
            SlowResult::Explanation { failures, help } => {
                for position in failures {
                    results.explanations.insert(position, help.clone());
                }
            }
        }
    }
}

/// Asks the editor to fetch the inlay hints again.
fn refresh_hints() {
    static NEXT_ID: AtomicI32 = AtomicI32::new(0);
    let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
    let method = "workspace/inlayHint/refresh".to_owned();
    send(Request::new(id.into(), method, ()));
}

/// The counts and searches of a document, and the search for bugs that would explain its failures.
struct SlowWork<'a> {
    document: &'a Document,
    cache: &'a ValueCache,
    sender: Sender<SlowResult>,
    postponed: Vec<Postponed>,
    /// The positions of the failed `expect`s that have not yet been tried under each known bug.
    unexplained: BTreeSet<Position>,
}

impl SlowWork<'_> {
    fn run(mut self) {
        for time_limit in [FIRST_ATTEMPT, Duration::MAX] {
            self.evaluate_postponed(time_limit);
            self.explain_failures(time_limit);
        }
    }

    fn evaluate_postponed(&mut self, time_limit: Duration) {
        for mut job in std::mem::take(&mut self.postponed) {
            let attempt = self.attempt(time_limit, |progress| job.evaluate(self.cache, progress));
            // A job that was stopped waits for the next round.
            let Some(result) = attempt.flatten() else {
                self.postponed.push(job);
                continue;
            };
            if let Some(failure) = &result.failure {
                self.unexplained.extend(wrong_value_position(failure));
            }
            self.deliver(SlowResult::Statement(Box::new(result)));
        }
    }

    fn explain_failures(&mut self, time_limit: Duration) {
        if self.has_nothing_to_explain() {
            return;
        }
        let mut cases = ReducedCases::new(self.document.source());
        // The set-up comes first. It stays at the start of `items`, with each case in turn after it.
        let mut items = cases.next().unwrap_or_default();
        let set_up_length = items.len();
        self.explain_case(&items, 0, time_limit);
        while !self.has_nothing_to_explain()
            && let Some(case) = cases.next()
        {
            items.truncate(set_up_length);
            items.extend(case);
            self.explain_case(&items, set_up_length, time_limit);
        }
    }

    /// The case's own items are those from `case_start` on. The set-up comes before them.
    fn explain_case(&mut self, items: &[Item], case_start: usize, time_limit: Duration) {
        let mut failures = Vec::new();
        for item in &items[case_start..] {
            if let Item::Command(statement) = item {
                failures.extend(self.unexplained.get(&statement.span.position()).copied());
            }
        }
        if failures.is_empty() {
            return;
        }
        let attempt = self.attempt(time_limit, |progress| {
            script::explain_failure(items, progress)
        });
        let Some(explanation) = attempt else {
            return;
        };
        for position in &failures {
            self.unexplained.remove(position);
        }
        if let Some(help) = explanation {
            self.deliver(SlowResult::Explanation { failures, help });
        }
    }

    fn has_nothing_to_explain(&self) -> bool {
        self.unexplained.is_empty() || self.document.is_outdated()
    }

    /// The job's result, or `None` if it ran out of time or the version was outdated.
    fn attempt<T>(&self, time_limit: Duration, job: impl FnOnce(Progress) -> T) -> Option<T> {
        if self.document.is_outdated() {
            return None;
        }
        let start = Instant::now();
        let mut was_stopped = false;
        let result = job(&mut |_| {
            if self.document.is_outdated() || start.elapsed() > time_limit {
                was_stopped = true;
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        if was_stopped {
            return None;
        }
        Some(result)
    }

    fn deliver(&self, result: SlowResult) {
        // Nobody receives the results of an outdated version.
        let _ = self.sender.send(result);
    }
}

/// Where a failure is, if it is an `expect` whose value is wrong rather than blank.
fn wrong_value_position(failure: &Diagnostic) -> Option<Position> {
    if !failure.is(Code::ExpectFailed) {
        return None;
    }
    failure.span().map(Span::position)
}
