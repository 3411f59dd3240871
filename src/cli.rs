//! The command line: arguments, streams, files and the exit status.

mod check;
pub(crate) mod console;
pub(crate) mod files;
pub(crate) mod interrupt;
mod paths;
pub(crate) mod printer;
mod repl;
mod run;
mod sources;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::diagnostic::Diagnostic;
use console::{Console, Presentation};

/// Runs, steps through and tests scripts for two puzzles: 2048 boards and keypad sequences.
#[derive(Parser)]
#[command(
    name = "ops",
    version,
    max_term_width = 100,
    override_usage = "ops [OPTIONS] [SOURCE]...\n       ops <COMMAND> [OPTIONS]",
    after_help = "\
Exit status: 0 fine; 1 an expectation or an answer differs; 2 an error.

Examples:
  ops game.ops                 Run a script
  ops -e 'keypad 16'           Run some code"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Arguments,
    #[command(flatten)]
    presentation: Presentation,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Arguments),
    Repl(repl::Arguments),
    Check(check::Arguments),
}

/// Runs the `ops` command on this process's arguments and streams.
#[must_use]
pub fn main() -> ExitCode {
    match Cli::try_parse().and_then(Cli::validated) {
        Ok(cli) => Console::new(cli.presentation).conclude(|console| cli.execute(console)),
        Err(error) => {
            Console::new(Presentation::default()).conclude(|console| console.usage(&error))
        }
    }
}

impl Cli {
    fn validated(self) -> Result<Self, clap::Error> {
        if self.command.is_some() && !self.run.is_bare() {
            let message =
                "the subcommand comes first; to run a file with its name, write `./` before it";
            return Err(Self::command().error(ErrorKind::ArgumentConflict, message));
        }
        Ok(self)
    }

    fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        match self.command {
            None if self.run.wants_prompt() => {
                repl::Arguments::bare(self.run.strict).execute(console)
            }
            None => self.run.execute(console),
            Some(Command::Run(arguments)) => arguments.execute(console),
            Some(Command::Repl(arguments)) => arguments.execute(console),
            Some(Command::Check(arguments)) => arguments.execute(console),
        }
    }
}
