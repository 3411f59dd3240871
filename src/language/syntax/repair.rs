//! From a statement that did not parse to its cause, and to what was meant by it.
//!
//! The statement is split into `tokens` as other languages would split it, and `classify` shows
//! them to one rule after another:
//!
//! | Module | It recognises |
//! | --- | --- |
//! | `wrapping`, `comments` | What was copied along: fences, list markers, `// comments` |
//! | `boards` | A board that no statement takes |
//! | `restate` | Statements in other words, as in `assert(sum == 88)` |
//! | `unsupported` | Loops, variables and the like |
//! | `queries` | Any other line that asks for a value, as in `cout << score` |
//! | `prose` | Titles and remarks |
//!
//! `restate` does the most. Its `matcher` fits the tokens to each `pattern` of a statement, and
//! notes each change that this takes, by the tables in `vocabulary`.
//!
//! A fix is certain only if it rewrites what a table knows. `trial` tries each fix on the parser
//! before it is offered. A valid script never gets here.

mod boards;
mod cause;
mod classify;
mod comments;
mod matcher;
mod operands;
mod partial_match;
mod pattern;
mod prose;
mod queries;
mod restate;
#[cfg(test)]
mod tests;
mod tokens;
mod trial;
mod unsupported;
mod vocabulary;
mod wrapping;

pub(super) use boards::is_cut_off_row;
pub(super) use classify::classify;
pub(crate) use trial::corrected_statements;
