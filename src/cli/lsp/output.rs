//! What the server writes: messages to the editor, and lines for its log.

use std::io::{self, Write};

use lsp_server::Message;

use crate::language::diagnostic::wording::shortened;

/// A longer line of the log loses its middle, as it may quote a whole message.
const MAX_LOG_CHARACTERS: usize = 300;

/// Writes a whole message. If that fails the editor has gone, and the input is about to end too.
pub(super) fn send(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}

/// Writes a line to standard error, which editors keep in their log.
pub(super) fn log(text: &str) {
    let _ = writeln!(
        io::stderr(),
        "ops lsp: {}",
        shortened(text, MAX_LOG_CHARACTERS)
    );
}
