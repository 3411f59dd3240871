//! The hook through which slow work, a count or a search, reports its progress and is interrupted.

use std::ops::ControlFlow;

/// A function that is told how much of the work is done, from 0 to 1. It returns `Break` to stop
/// the work.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

/// The [`Progress`] for work that no one watches. It never stops the work.
pub(crate) fn unwatched(_fraction: f64) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
