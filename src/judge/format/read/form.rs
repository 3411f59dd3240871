//! What the readers need to know of a format.

use crate::judge::format::limits::Limits;
use crate::judge::format::spelling::Spelling;

/// The parts of a format that describe its inputs.
#[derive(Clone, Copy)]
pub(in crate::judge::format) struct InputForm<'a> {
    pub limits: Limits<'a>,
    pub spelling: Spelling<'a>,
    /// Whether an input is a bare list of operations. It may then be written as freely as a script,
    /// with commas, semicolons, parentheses and comments.
    pub is_script: bool,
}
