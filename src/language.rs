//! The language: from a script's bytes to its statements, and from those to values and errors.

pub(crate) mod analysis;
pub(crate) mod api;
pub(crate) mod diagnostic;
#[cfg(feature = "cli")]
pub(crate) mod fix;
pub(crate) mod machine;
pub(crate) mod run;
#[cfg(feature = "cli")]
pub(crate) mod solve;
pub(crate) mod source;
pub(crate) mod syntax;
