//! `ops repl`.

mod editor;
mod history;
mod host;
mod terminal;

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
    pub fn bare(strict: bool) -> Self {
        Self {
            sources: Sources::default(),
            strict,
        }
    }

    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        let inputs = self.sources.0;
        if inputs
            .iter()
            .any(|input| matches!(input, Input::File(path) if path == "-"))
        {
            let message =
                "`-` cannot be a source, since the REPL reads its commands from standard input";
            return Err(Diagnostic::new(Code::Usage, message).with_help("put the script in a file"));
        }
        let (script, earlier) = match inputs.split_last() {
            Some((Input::File(path), earlier)) => (Some(path), earlier),
            _ if inputs.iter().any(|input| matches!(input, Input::File(_))) => {
                let message = "`-e` comes after the script to step through";
                let help = "put it before the last file, or type it at the prompt";
                return Err(Diagnostic::new(Code::Usage, message).with_help(help));
            }
            _ => (None, &inputs[..]),
        };
        // A write past `ulimit -f` then fails, where the signal would end the session.
        #[cfg(unix)]
        drop(signal_hook::flag::register(
            signal_hook::consts::SIGXFSZ,
            std::sync::Arc::default(),
        ));

        let mut host = ProcessHost::new(console);
        let mut session = Session::new(&mut host, self.strict);
        for input in earlier {
            session.run_earlier_source(input.open()?)?;
        }
        session.run(script.map(AsRef::as_ref))?;
        host.finish();
        Ok(())
    }
}
