//! `ops lsp`.

use clap::Args;

use super::console::Console;
use crate::language::diagnostic::{Code, Diagnostic};

/// Run the language server, for an editor
#[derive(Args)]
pub(super) struct Arguments {}

impl Arguments {
    pub fn execute(self, _: &mut Console) -> Result<(), Diagnostic> {
        Err(Diagnostic::new(Code::Usage, "`ops lsp` is not built yet"))
    }
}
