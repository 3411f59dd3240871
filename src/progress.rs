//! The hook through which slow work, a count or a search, reports its progress and is interrupted.

use std::ops::ControlFlow;

/// Is told how much of the work is done, from 0 to 1, and may stop it.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

/// The progress of work that no one watches.
pub(crate) fn unwatched(_fraction: f64) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
