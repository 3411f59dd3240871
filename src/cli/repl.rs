//! `ops repl`.

mod editor;
mod editor_helper;
mod history;
mod host;
mod terminal;

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::sources::{Input, Sources};
use crate::debugger::Session;
use crate::language::diagnostic::{Code, Diagnostic};
use host::ProcessHost;

/// Type statements at a prompt, or step through a script, forward and back
///
/// The last file is the script to step through. The sources before it run at once.
#[derive(Args)]
#[command(
    mut_arg("files", |files| files.help("A script file; the last one is stepped through")),
    after_help = "\
Examples:
  ops repl
  ops repl -e 'init empty' game.txt
  printf ':watch max\\n:continue\\n' | ops repl game.ops"
)]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: Sources,
    /// Refuse what the real game cannot do: a P onto a tile, or a swipe that moves nothing
    #[arg(long)]
    strict: bool,
}

impl Arguments {
    /// The arguments for a bare `ops` on a terminal.
    pub fn bare(strict: bool) -> Self {
        Self {
            sources: Sources::default(),
            strict,
        }
    }

    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        let Sources(mut earlier) = self.sources;
        let script = take_script(&mut earlier)?;
        #[cfg(unix)]
        survive_file_size_limit();

        let mut host = ProcessHost::new(console);
        let mut session = Session::new(&mut host, self.strict);
        for input in &earlier {
            session.run_earlier_source(input.open()?)?;
        }
        session.run(script.as_deref())?;
        host.finish();
        Ok(())
    }
}

/// Takes the script to step through from the end of the sources, if any of them is a file.
fn take_script(inputs: &mut Vec<Input>) -> Result<Option<PathBuf>, Diagnostic> {
    let mut has_file = false;
    for input in inputs.iter() {
        let Input::File(path) = input else {
            continue;
        };
        if path == "-" {
            let message =
                "`-` cannot be a source, since the REPL reads its commands from standard input";
            return Err(Diagnostic::new(Code::Usage, message).with_help("put the script in a file"));
        }
        has_file = true;
    }
    if !has_file {
        return Ok(None);
    }
    let Some(Input::File(script)) = inputs.pop() else {
        let error = Diagnostic::new(Code::Usage, "`-e` comes after the script to step through");
        return Err(error.with_help("put it before the last file, or type it at the prompt"));
    };
    Ok(Some(script))
}

/// Makes a write past `ulimit -f` fail with an error. By default its signal would end the session.
#[cfg(unix)]
fn survive_file_size_limit() {
    let unused_flag = std::sync::Arc::default();
    // If the system refuses, the signal ends the process as usual.
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, unused_flag);
}
