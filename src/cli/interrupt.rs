//! A signal as a request that long work looks for, in place of the end of the process.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, TERM_SIGNALS};

static IS_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(crate) fn catch_ctrl_c() {
    catch(SIGINT);
}

/// For a process that must end its children before it goes.
pub(crate) fn catch_all() {
    TERM_SIGNALS.iter().copied().for_each(catch);
    #[cfg(unix)]
    catch(signal_hook::consts::SIGHUP);
}

pub(crate) fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::Relaxed)
}

pub(crate) fn clear() {
    IS_REQUESTED.store(false, Ordering::Relaxed);
}

fn catch(signal: c_int) {
    // If the system refuses, the signal ends the process as usual.
    let _ = signal_hook::flag::register(signal, Arc::clone(&IS_REQUESTED));
}
