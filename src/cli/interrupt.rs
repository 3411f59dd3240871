//! Catching signals, so that long work can stop cleanly before the process ends.

use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, TERM_SIGNALS};

use crate::language::diagnostic::{Code, Diagnostic};

/// The number of the signal that came, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub(crate) fn catch_ctrl_c() {
    catch(SIGINT);
}

/// For a process that must end its children before it exits.
pub(crate) fn catch_all() {
    TERM_SIGNALS.iter().copied().for_each(catch);
    #[cfg(unix)]
    if !ignores_hangup() {
        catch(signal_hook::consts::SIGHUP);
    }
}

pub(crate) fn is_requested() -> bool {
    CAUGHT.load(Ordering::Relaxed) != 0
}

/// Fails if a signal has come.
pub(crate) fn check() -> Result<(), Diagnostic> {
    if is_requested() {
        Err(Diagnostic::new(Code::Interrupted, "interrupted"))
    } else {
        Ok(())
    }
}

pub(crate) fn clear() {
    CAUGHT.store(0, Ordering::Relaxed);
}

/// Lets a signal that is still pending end the process, so that a shell's loop around it ends too.
pub(crate) fn give_way() {
    if let Ok(signal @ 1..) = CAUGHT.load(Ordering::Relaxed).try_into() {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

fn catch(signal: c_int) {
    // If the system refuses, the signal ends the process as usual.
    let _ = signal_hook::flag::register_usize(
        signal,
        Arc::clone(&CAUGHT),
        signal.unsigned_abs() as usize,
    );
}

/// Whether this process was started with SIGHUP ignored, as by `nohup`. Safe Rust cannot ask the
/// system, but a child inherits the setting, and survives the signal only if it is ignored.
#[cfg(unix)]
fn ignores_hangup() -> bool {
    let child = std::process::Command::new("/bin/sh")
        .args(["-c", "kill -HUP $$"])
        .output();
    child.is_ok_and(|child| child.status.success())
}
