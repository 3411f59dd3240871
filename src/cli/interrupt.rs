//! Catching signals, so that work can stop cleanly before the process ends.
//!
//! A caught signal is only recorded. The work notices that and stops, and then
//! [`end_process_if_caught`] lets the signal end the process.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use signal_hook::consts::{SIGINT, TERM_SIGNALS};
use signal_hook::{flag, low_level};

use crate::language::diagnostic::{Code, Diagnostic};

const NO_SIGNAL: usize = 0;

/// The number of the last signal that came.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

static HANDLERS: Mutex<Handlers> = Mutex::new(Handlers {
    ends_process: BTreeMap::new(),
});

/// The signals that ask this process to end.
static ENDING_SIGNALS: LazyLock<Vec<c_int>> = LazyLock::new(|| {
    let mut signals = TERM_SIGNALS.to_vec();
    signals.extend(hangup_unless_ignored());
    signals
});

/// The signals that have a handler. A handler cannot be removed, so each has a flag that tells it
/// to act as if it were not there.
struct Handlers {
    /// Whether the signal ends the process at once, as it would without a handler.
    ends_process: BTreeMap<c_int, Arc<AtomicBool>>,
}

pub(crate) fn catch_ctrl_c() {
    Handlers::lock().catch(SIGINT);
}

/// Catches every signal that asks the process to end, so that it can end its children first.
pub(crate) fn catch_all() {
    let mut handlers = Handlers::lock();
    for &signal in ENDING_SIGNALS.iter() {
        handlers.catch(signal);
    }
}

/// Does short work that must not be cut off halfway. A signal that would have ended the process
/// meanwhile ends it afterwards.
pub(crate) fn postpone_signals_during<T>(work: impl FnOnce() -> T) -> T {
    let mut handlers = Handlers::lock();
    let mut postponed = Vec::new();
    for &signal in ENDING_SIGNALS.iter() {
        let flag = handlers.ends_process_flag(signal);
        let would_end_process = flag.swap(false, Ordering::SeqCst);
        if would_end_process {
            postponed.push(signal);
        }
    }
    let result = work();
    for &signal in &postponed {
        handlers
            .ends_process_flag(signal)
            .store(true, Ordering::SeqCst);
    }
    if caught().is_some_and(|signal| postponed.contains(&signal)) {
        end_process_if_caught();
    }
    result
}

/// Whether a signal has come.
pub(crate) fn is_requested() -> bool {
    caught().is_some()
}

/// Fails if a signal has come.
pub(crate) fn check() -> Result<(), Diagnostic> {
    if is_requested() {
        return Err(Diagnostic::new(Code::Interrupted, "interrupted"));
    }
    Ok(())
}

/// Forgets a signal that has been dealt with.
pub(crate) fn clear() {
    CAUGHT.store(NO_SIGNAL, Ordering::SeqCst);
}

/// Lets a signal that was caught end the process, so that a shell's loop around it ends too.
pub(crate) fn end_process_if_caught() {
    if let Some(signal) = caught() {
        let _ = low_level::emulate_default_handler(signal);
    }
}

fn caught() -> Option<c_int> {
    match CAUGHT.load(Ordering::SeqCst) {
        NO_SIGNAL => None,
        signal => signal.try_into().ok(),
    }
}

impl Handlers {
    fn lock() -> MutexGuard<'static, Self> {
        HANDLERS.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn catch(&mut self, signal: c_int) {
        self.ends_process_flag(signal)
            .store(false, Ordering::SeqCst);
    }

    /// The flag of a signal's handler, which is installed on first use.
    fn ends_process_flag(&mut self, signal: c_int) -> &AtomicBool {
        self.ends_process
            .entry(signal)
            .or_insert_with(|| install_handler(signal))
    }
}

/// Installs a handler that records the signal, and ends the process while the returned flag is set.
fn install_handler(signal: c_int) -> Arc<AtomicBool> {
    let ends_process = Arc::new(AtomicBool::new(true));
    // If the system refuses, the signal ends the process as usual.
    let _ = flag::register_conditional_default(signal, Arc::clone(&ends_process));
    let _ = flag::register_usize(signal, Arc::clone(&CAUGHT), signal.unsigned_abs() as usize);
    ends_process
}

/// SIGHUP, unless this process was started with it ignored, as by `nohup`. Safe Rust cannot ask the
/// system, but a child inherits the setting, and survives the signal only if it is ignored.
#[cfg(unix)]
fn hangup_unless_ignored() -> Option<c_int> {
    let child = std::process::Command::new("/bin/sh")
        .args(["-c", "kill -HUP $$"])
        .output();
    match child {
        Ok(child) if child.status.success() => None,
        _ => Some(signal_hook::consts::SIGHUP),
    }
}

#[cfg(not(unix))]
fn hangup_unless_ignored() -> Option<c_int> {
    None
}
