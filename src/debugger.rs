//! Stepping through a script, forward and back.

pub(crate) mod timeline;
