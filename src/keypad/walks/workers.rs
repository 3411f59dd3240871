//! Shares a long job among threads, and reports how far it has come.

use std::iter::from_fn;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, ScopedJoinHandle};

/// Each thread holds a few big numbers of its own, so this bounds the memory.
const MAX_THREADS: usize = 8;

pub(super) struct Workers<'a> {
    progress: &'a mut dyn FnMut(f64) -> ControlFlow<()>,
    done: f64,
    /// The threads at work besides the calling one.
    helpers: usize,
}

impl<'a> Workers<'a> {
    /// Starts with only the calling thread.
    pub(super) fn new(progress: &'a mut dyn FnMut(f64) -> ControlFlow<()>) -> Self {
        Self { progress, done: 0.0, helpers: 0 }
    }

    /// Uses the other cores from now on.
    pub(super) fn use_all_cores(&mut self) {
        // Asking the system reads several files.
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get));
        self.helpers = MAX_THREADS.min(*cores) - 1;
    }

    /// Does `work` on each item, which in all is `share` of the whole job. Gives `None` if told
    /// to stop.
    pub(super) fn map<Item: Sync, Output: Send>(
        &mut self,
        share: f64,
        items: &[Item],
        work: impl Fn(&Item) -> Output + Sync,
    ) -> Option<Vec<Output>> {
        let next = AtomicUsize::new(0);
        let work_on_next = || {
            let place = next.fetch_add(1, Relaxed);
            items.get(place).map(|item| (place, work(item)))
        };
        let mut outputs = thread::scope(|scope| {
            let help = || from_fn(work_on_next).collect::<Vec<_>>();
            // If the system refuses a thread, the others take its items.
            let helpers: Vec<_> = (0..self.helpers.min(items.len().saturating_sub(1)))
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, help).ok())
                .collect();
            let mut outputs = Vec::with_capacity(items.len());
            while let Some((place, output)) = work_on_next() {
                outputs.push((place, output));
                #[expect(clippy::cast_precision_loss, reason = "there are few items")]
                let fraction = (place + 1) as f64 / items.len() as f64;
                if (self.progress)((self.done + share * fraction).min(1.0)).is_break() {
                    next.store(items.len(), Relaxed);
                    return None;
                }
            }
            for helper in helpers {
                outputs.extend(join(helper));
            }
            Some(outputs)
        })?;
        self.done += share;
        outputs.sort_unstable_by_key(|&(place, _)| place);
        Some(outputs.into_iter().map(|(_, output)| output).collect())
    }
}

/// Runs `here` on the calling thread and `beside` on another, or afterwards if there is no other.
pub(super) fn side_by_side<Here, Beside: Send>(
    here: impl FnOnce() -> Here,
    beside: impl Fn() -> Beside + Sync,
) -> (Here, Beside) {
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, &beside);
        (here(), helper.map_or_else(|_| beside(), join))
    })
}

fn join<Output>(helper: ScopedJoinHandle<Output>) -> Output {
    helper.join().unwrap_or_else(|panic| resume_unwind(panic))
}
