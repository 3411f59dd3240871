//! `ops lsp`: a language server, as a thin layer over `language::analysis`.
//!
//! This thread only reads messages and keeps the documents' texts. Each request, and the
//! evaluation of each version of a document, runs on a thread of its own, so none waits for another.

mod actions;
mod background;
mod completion;
mod diagnostics;
mod document;
mod editor;
mod hover;
mod inlay_hints;
mod outline;
mod output;
mod semantic_tokens;
mod server;
mod text;

use std::io;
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
        let Self { stdio: _ } = self;
        if io::IsTerminal::is_terminal(&io::stdin()) {
            console.note("waiting for an editor's messages; press Ctrl-D to leave")?;
        }
        let (mut server, mut input) = (Server::default(), io::stdin().lock());
        loop {
            match Message::read(&mut input) {
                Ok(Some(message)) => {
                    if let ControlFlow::Break(status) = server.handle(message) {
                        console.raise_status(status);
                        break;
                    }
                }
                Ok(None) => break,
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => break,
                Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                    log(&format!("ignored a message: {error}"));
                }
                Err(error) => return Err(Diagnostic::io("read", "standard input", &error)),
            }
        }
        server.finish();
        Ok(())
    }
}
