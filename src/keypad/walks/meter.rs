//! Gives a long job to rayon in batches, and reports on the calling thread how far it has come.

use rayon::prelude::*;

use crate::progress::Progress;

/// How many items are worked on between two reports. Each holds a few big numbers of its own, so
/// this also bounds the memory.
const BATCH: usize = 8;

pub(super) struct Workers<'a> {
    progress: Progress<'a>,
    done: f64,
    /// Whether the numbers are large enough to repay other threads.
    pub(super) is_parallel: bool,
}

impl<'a> Workers<'a> {
    pub(super) fn new(progress: Progress<'a>) -> Self {
        Self {
            progress,
            done: 0.0,
            is_parallel: false,
        }
    }

    /// Does `work` on each item, which in all is `share` of the whole job. Gives `None` if told
    /// to stop.
    pub(super) fn map<Item: Sync, Output: Send>(
        &mut self,
        share: f64,
        items: &[Item],
        work: impl Fn(&Item) -> Output + Sync,
    ) -> Option<Vec<Output>> {
        let mut outputs = Vec::with_capacity(items.len());
        #[expect(clippy::cast_precision_loss, reason = "there are few items")]
        let share = share / items.len().div_ceil(BATCH) as f64;
        for batch in items.chunks(BATCH) {
            if self.is_parallel && batch.len() > 1 {
                outputs.par_extend(batch.par_iter().map(&work));
            } else {
                outputs.extend(batch.iter().map(&work));
            }
            self.done += share;
            (self.progress)(self.done.min(1.0)).continue_value()?;
        }
        Some(outputs)
    }
}
