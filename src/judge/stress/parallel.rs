//! Working on several items at a time, with the outcome that one thread would have.

use std::collections::BTreeMap;
use std::sync::{Mutex, mpsc};
use std::thread;

/// Does `work` for each item on `jobs` threads, and hands the results to `take` in order, for
/// as long as it says to go on.
pub(super) fn in_order<I, T: Send, E>(
    items: impl Iterator<Item = I> + Send,
    jobs: usize,
    work: impl Fn(I) -> T + Sync,
    mut take: impl FnMut(T) -> Result<bool, E>,
) -> Result<(), E> {
    let items = Mutex::new(items.fuse().enumerate());
    let next = || items.lock().ok()?.next();
    thread::scope(|scope| {
        // With no buffer, a worker learns that its results are no longer wanted before it goes on.
        let (sender, results) = mpsc::sync_channel(0);
        for sender in vec![sender; jobs] {
            let (mut items, work) = (std::iter::from_fn(next), &work);
            scope
                .spawn(move || items.all(|(index, item)| sender.send((index, work(item))).is_ok()));
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                if !take(result)? {
                    return Ok(());
                }
                due += 1;
            }
        }
        Ok(())
    })
}
