//! What the server writes.

use std::io::{self, Write};

use lsp_server::Message;

use crate::language::diagnostic::wording::shortened;

/// Writes a whole message. If that fails the editor has gone, and the input is about to end too.
pub(super) fn send(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}

/// Editors keep a server's standard error in their log.
pub(super) fn log(text: &str) {
    let _ = writeln!(io::stderr(), "ops lsp: {}", shortened(text, 300));
}
