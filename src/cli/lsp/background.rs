//! Evaluating one version of a document: the quick pass at once, and slow results as they come.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use lsp_server::Request;

use super::diagnostics;
use super::document::{Document, Findings};
use super::output::send;
use crate::judge::suite::script;
use crate::language::analysis::{self, Evaluation, Postponed, ValueCache};
use crate::language::diagnostic::{Code, Diagnostic, Position, Span};
use crate::language::syntax::Item;
use crate::progress::Progress;

/// Results within this time of an edit, or of one another, are published together, so that the
/// diagnostics do not flicker.
const GATHERING_TIME: Duration = Duration::from_millis(25);

/// Each job first gets this long, so that one endless search does not hold up all the others.
const FIRST_ATTEMPT: Duration = Duration::from_millis(100);

/// Time for an editor to fetch and draw the hints.
const REDRAWING_TIME: Duration = Duration::from_millis(200);

/// A result of the worker, as what it adds to the findings.
type Addition = Box<dyn FnOnce(&mut Findings) + Send>;

/// Publishes the document's diagnostics, and returns when all is known or the version is retired.
pub(super) fn evaluate(document: &Document, cache: &ValueCache) {
    let deadline = Instant::now() + GATHERING_TIME;
    let first_pass = Evaluation::of(document.source(), cache, || !document.is_retired());
    let Some((evaluation, postponed)) = first_pass else {
        return;
    };
    let (sender, results) = mpsc::channel();
    let unexplained = evaluation
        .failures()
        .iter()
        .filter_map(wrong_value_position)
        .collect();
    let worker = Worker {
        document,
        cache,
        sender,
        postponed,
        unexplained,
    };

    thread::scope(|scope| {
        scope.spawn(|| worker.run());
        let mut findings = Findings {
            evaluation,
            ..Findings::default()
        };
        until(deadline, &results).for_each(|add| add(&mut findings));
        document.set_findings(findings);
        diagnostics::publish(document);

        while let Ok(first) = results.recv() {
            let more: Vec<_> = until(Instant::now() + GATHERING_TIME, &results).collect();
            let Some(mut findings) = document.findings() else {
                return;
            };
            std::iter::once(first)
                .chain(more)
                .for_each(|add| add(&mut findings));
            drop(findings);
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
    });
}

fn until(deadline: Instant, results: &Receiver<Addition>) -> impl Iterator<Item = Addition> {
    std::iter::from_fn(move || {
        results
            .recv_timeout(deadline.checked_duration_since(Instant::now())?)
            .ok()
    })
}

fn refresh_hints() {
    static NEXT_ID: AtomicI32 = AtomicI32::new(0);
    let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
    send(Request::new(
        id.into(),
        "workspace/inlayHint/refresh".to_owned(),
        (),
    ));
}

/// Does the counts and searches, and looks for the bugs that would explain failures.
struct Worker<'a> {
    document: &'a Document,
    cache: &'a ValueCache,
    sender: Sender<Addition>,
    postponed: Vec<Postponed>,
    /// The failed `expect`s that have not been tried under each bug.
    unexplained: BTreeSet<Position>,
}

impl Worker<'_> {
    fn run(mut self) {
        for limit in [FIRST_ATTEMPT, Duration::MAX] {
            self.answer(limit);
            self.explain(limit);
        }
    }

    fn answer(&mut self, limit: Duration) {
        for mut job in std::mem::take(&mut self.postponed) {
            match self
                .attempt(limit, |progress| job.evaluate(self.cache, progress))
                .flatten()
            {
                Some(outcome) => {
                    self.unexplained
                        .extend(outcome.failure.as_ref().and_then(wrong_value_position));
                    let _ = self
                        .sender
                        .send(Box::new(|found| found.evaluation.add(outcome)));
                }
                None => self.postponed.push(job),
            }
        }
    }

    fn explain(&mut self, limit: Duration) {
        let mut cases = analysis::checked_cases(self.document.source());
        let mut items = Vec::new();
        let mut set_up_length = None;
        while !self.unexplained.is_empty()
            && !self.document.is_retired()
            && let Some(case) = cases.next()
        {
            let failed: Vec<_> = case
                .iter()
                .filter_map(|item| self.unexplained_at(item))
                .collect();
            items.extend(case);
            if !failed.is_empty()
                && let Some(help) =
                    self.attempt(limit, |progress| script::explain_failure(&items, progress))
            {
                self.unexplained.retain(|at| !failed.contains(at));
                let explained = failed
                    .into_iter()
                    .filter_map(move |at| Some((at, help.clone()?)));
                let _ = self
                    .sender
                    .send(Box::new(|found| found.explanations.extend(explained)));
            }
            items.truncate(*set_up_length.get_or_insert(items.len()));
        }
    }

    fn unexplained_at(&self, item: &Item) -> Option<Position> {
        let Item::Command(statement) = item else {
            return None;
        };
        self.unexplained.get(&statement.span.position()).copied()
    }

    /// Gives `None` if the job ran out of time, or if the version was retired.
    fn attempt<T>(&self, limit: Duration, job: impl FnOnce(Progress) -> T) -> Option<T> {
        if self.document.is_retired() {
            return None;
        }
        let (start, mut is_interrupted) = (Instant::now(), false);
        let result = job(&mut |_| {
            is_interrupted |= self.document.is_retired() || start.elapsed() > limit;
            if is_interrupted {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        (!is_interrupted).then_some(result)
    }
}

fn wrong_value_position(failure: &Diagnostic) -> Option<Position> {
    failure
        .span()
        .filter(|_| failure.is(Code::ExpectFailed))
        .map(Span::position)
}
