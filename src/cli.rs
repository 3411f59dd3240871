//! The command line: arguments, streams, files and the exit status.

mod check;
pub(crate) mod console;
mod draw;
pub(crate) mod files;
mod generate;
pub(crate) mod interrupt;
mod lsp;
mod paths;
mod plan;
pub(crate) mod printer;
mod process;
mod repl;
mod repl_session;
mod run;
mod shell;
mod solve;
mod sources;
mod stress;
mod test;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::language::diagnostic::wording::{closest, quoted};
use crate::language::diagnostic::{Code, Diagnostic};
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
    Test(test::Arguments),
    #[command(name = "gen")]
    Generate(generate::Arguments),
    Stress(stress::Arguments),
    Solve(solve::Arguments),
    Draw(draw::Arguments),
    Lsp(lsp::Arguments),
    Completions(shell::Completions),
    Man(shell::Manual),
}

/// Runs the `ops` command on this process's arguments and streams.
#[must_use]
pub fn main() -> ExitCode {
    // Before clap, which would stumble over the options of the subcommand that was meant.
    if let Some(error) =
        std::env::args_os().nth(1).and_then(|word| mistyped_subcommand(word.to_str()?))
    {
        return Console::new(Presentation::default()).conclude(|_| Err(error));
    }
    match Cli::try_parse().and_then(Cli::validated) {
        Ok(cli) => Console::new(cli.presentation).conclude(|console| cli.execute(console)),
        Err(error) => {
            Console::new(presentation_despite_errors()).conclude(|console| console.usage(&error))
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
            Some(Command::Test(arguments)) => arguments.execute(console),
            Some(Command::Generate(arguments)) => arguments.execute(console),
            Some(Command::Stress(arguments)) => arguments.execute(console),
            Some(Command::Solve(arguments)) => arguments.execute(console),
            Some(Command::Lsp(arguments)) => arguments.execute(console),
            Some(Command::Draw(arguments)) => arguments.execute(console),
            Some(Command::Completions(arguments)) => arguments.execute(console),
            Some(Command::Man(_)) => shell::Manual::execute(console),
        }
    }
}

fn presentation_despite_errors() -> Presentation {
    let matches = Cli::command().ignore_errors(true).try_get_matches().ok();
    matches.and_then(|matches| Presentation::from_arg_matches(&matches).ok()).unwrap_or_default()
}

/// The report for a word that is no file, but is close to a subcommand.
fn mistyped_subcommand(word: &str) -> Option<Diagnostic> {
    let is_known = word == "help" || Command::has_subcommand(word);
    if is_known
        || !word.bytes().all(|byte| byte.is_ascii_alphabetic())
        || std::path::Path::new(word).exists()
    {
        return None;
    }
    let command = Cli::command();
    let names = command.get_subcommands().map(clap::Command::get_name).chain(["help"]);
    let meant = if word.starts_with("gen") { "gen" } else { closest(word, names)? };
    let error =
        Diagnostic::new(Code::Usage, format!("{} is no file and no subcommand", quoted(word)));
    Some(error.with_help(format!("did you mean `ops {meant}`?")))
}
