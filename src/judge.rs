//! Testing scripts and solutions: suites, generated cases, and the diagnosis of wrong programs.

pub(crate) mod bugs;
pub(crate) mod case;
pub(crate) mod diagnosis;
pub(crate) mod format;
pub(crate) mod generate;
pub(crate) mod grade;
pub(crate) mod stress;
pub(crate) mod suite;
pub(crate) mod template;
pub(crate) mod tokens;
pub(crate) mod verify;
