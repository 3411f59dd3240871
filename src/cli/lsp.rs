//! `ops lsp`: a language server, as a thin layer over `language::analysis`.
//!
//! This thread only reads messages and keeps the documents' texts. Each request, and the
//! evaluation of each version of a document, runs on a thread of its own, so none waits for another.

mod background;
mod capabilities;
mod code_actions;
mod completion;
mod diagnostics;
mod document;
mod document_text;
mod hover;
mod inlay_hints;
mod outline;
mod output;
mod semantic_tokens;
mod server;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use clap::Args;
use lsp_server::Message;

use super::console::Console;
use crate::language::diagnostic::Diagnostic;
use output::log;
use server::Server;

/// Run the language server, for an editor
#[derive(Args)]
#[command(after_help = "\
An editor starts this command, and speaks the Language Server Protocol on its standard input
and output. The manual's page on the command line has the set-up for Neovim, Helix and VS Code.

Examples:
  ops lsp
  ops lsp --stdio")]
pub(super) struct Arguments {
    /// Use standard input and output, which is the default; some editors pass this
    #[arg(long)]
    stdio: bool,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        // `--stdio` changes nothing, since there is no other way to connect.
        let Self { stdio: _ } = self;
        if io::stdin().is_terminal() {
            console.note("waiting for an editor's messages; press Ctrl-D to leave")?;
        }
        let mut server = Server::default();
        while let Some(message) = read_message()? {
            if let ControlFlow::Break(status) = server.handle(message) {
                console.raise_status(status);
                break;
            }
        }
        server.finish();
        Ok(())
    }
}

/// The next message that is well formed, or `None` at the end of the input.
fn read_message() -> Result<Option<Message>, Diagnostic> {
    loop {
        let error = match Message::read(&mut io::stdin().lock()) {
            Ok(message) => return Ok(message),
            Err(error) => error,
        };
        match error.kind() {
            io::ErrorKind::UnexpectedEof => return Ok(None),
            io::ErrorKind::InvalidData => log(&format!("ignored a message: {error}")),
            _ => return Err(Diagnostic::io("read", "standard input", &error)),
        }
    }
}
