//! Ctrl-C as a request that long work looks for, in place of the end of the process.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn catch() {
    // If the system refuses, Ctrl-C ends the process as it did before.
    let _ = ctrlc::set_handler(|| IS_REQUESTED.store(true, Ordering::Relaxed));
}

pub(crate) fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::Relaxed)
}

pub(crate) fn clear() {
    IS_REQUESTED.store(false, Ordering::Relaxed);
}
