//! From a statement that did not parse to its cause, and to what was meant by it.
//!
//! A fix is certain only if it rewrites what a table knows, and it is offered only if its result
//! parses. A valid script never gets here.

mod arguments;
mod cause;
mod classify;
mod comments;
mod confirm;
mod matching;
mod restate;
mod stray;
#[cfg(test)]
mod tests;
mod typed;
mod unsupported;
mod variants;
mod words;
mod wrapping;

pub(super) use classify::classify;
pub(super) use stray::is_cut_off_row;
