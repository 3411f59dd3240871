//! `ops solve`.

use clap::Args;

use super::console::Console;
use crate::language::diagnostic::{Code, Diagnostic};

/// Find a shortest list of swipes after which a condition holds
#[derive(Args)]
pub(super) struct Arguments {}

impl Arguments {
    pub fn execute(self, _: &mut Console) -> Result<(), Diagnostic> {
        Err(Diagnostic::new(Code::Usage, "`ops solve` is not built yet"))
    }
}
