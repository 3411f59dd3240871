//! Working on several items at a time, with the outcome that one thread would have.

use std::collections::BTreeMap;
use std::iter::Enumerate;
use std::sync::Mutex;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

/// Does `work` for each item on `jobs` threads, and hands the results to `take` in the order of the
/// items. It stops early if `take` fails or returns `false`.
pub(crate) fn in_order<Item, Output: Send, Error>(
    items: impl Iterator<Item = Item> + Send,
    jobs: usize,
    work: impl Fn(Item) -> Output + Sync,
    mut take: impl FnMut(Output) -> Result<bool, Error>,
) -> Result<(), Error> {
    let queue = Mutex::new(items.fuse().enumerate());
    thread::scope(|scope| {
        // With no buffer, a worker learns that its results are no longer wanted before it goes on.
        let (sender, results) = mpsc::sync_channel(0);
        // Each worker gets a sender and none is left here, so `results` ends when they all have.
        for sender in vec![sender; jobs] {
            scope.spawn(|| work_through(&queue, &work, sender));
        }
        let mut early_results = BTreeMap::new();
        let mut next_index = 0;
        for (index, result) in results {
            early_results.insert(index, result);
            while let Some(result) = early_results.remove(&next_index) {
                if !take(result)? {
                    return Ok(());
                }
                next_index += 1;
            }
        }
        Ok(())
    })
}

/// One worker's loop. It ends when the queue is empty, or when nobody wants the results.
#[expect(
    clippy::needless_pass_by_value,
    reason = "the channel closes when every sender is dropped"
)]
fn work_through<Item, Output>(
    queue: &Mutex<Enumerate<impl Iterator<Item = Item>>>,
    work: impl Fn(Item) -> Output,
    sender: SyncSender<(usize, Output)>,
) {
    while let Some((index, item)) = take_next(queue) {
        if sender.send((index, work(item))).is_err() {
            return;
        }
    }
}

/// The next item. The lock is released before the work on it begins.
fn take_next<Items: Iterator>(queue: &Mutex<Items>) -> Option<Items::Item> {
    queue.lock().ok()?.next()
}
