//! Reporting how far a long count has come, between batches of its work.

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use rayon::prelude::*;

use crate::progress::Progress;

/// How many items are worked on between two reports. Each holds a few big numbers of its own, so
/// this also bounds the memory.
const BATCH: usize = 8;

/// Whether some work is done on the calling thread, or shared among rayon's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Threads {
    One,
    All,
}

impl Threads {
    /// The threads for multiplying these numbers. Small ones do not repay waking any.
    pub(super) fn for_numbers(numbers: &[IBig]) -> Self {
        const MIN_THREADED_BITS: usize = 100_000;
        let bits: usize = numbers.iter().map(BitTest::bit_len).sum();
        if bits < MIN_THREADED_BITS {
            Self::One
        } else {
            Self::All
        }
    }
}

/// Adds up the shares of a count that are done, and reports them on the calling thread.
pub(super) struct Meter<'a> {
    progress: Progress<'a>,
    done: f64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(progress: Progress<'a>) -> Self {
        Self {
            progress,
            done: 0.0,
        }
    }

    /// The results of `work` on each item, unless a report says to stop. Together they are `share` of
    /// the whole count.
    pub(super) fn map<Item: Sync, Output: Send>(
        &mut self,
        share: f64,
        threads: Threads,
        items: &[Item],
        work: impl Fn(&Item) -> Output + Sync,
    ) -> Option<Vec<Output>> {
        #[expect(clippy::cast_precision_loss, reason = "there are few items")]
        let share_of_batch = share / items.len().div_ceil(BATCH) as f64;
        let mut outputs = Vec::with_capacity(items.len());
        for batch in items.chunks(BATCH) {
            if threads == Threads::All && batch.len() > 1 {
                outputs.par_extend(batch.par_iter().map(&work));
            } else {
                outputs.extend(batch.iter().map(&work));
            }
            self.done += share_of_batch;
            if (self.progress)(self.done.min(1.0)).is_break() {
                return None;
            }
        }
        Some(outputs)
    }
}
