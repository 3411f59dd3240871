//! The command line: arguments, streams, files and the exit status.

mod check;
mod console;
mod draw;
mod files;
mod generate;
mod grade;
mod interrupt;
mod lsp;
mod paths;
mod plan;
mod printer;
mod process;
mod repl;
mod run;
mod self_description;
mod solve;
mod sources;
mod stress;
mod test;
mod verify;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::language::diagnostic::wording::{closest, quoted};
use crate::language::diagnostic::{Code, Diagnostic};
use console::{Console, OutputOptions};

/// Run, step through and test scripts for 2048 boards and keypad sequences
#[derive(Parser)]
#[command(
    name = "ops",
    version,
    max_term_width = 100,
    override_usage = "ops [OPTIONS] [SOURCE]...\n       ops <COMMAND> [OPTIONS]",
    after_help = "\
Exit status: 0 fine; 1 something differs, or there is no solution; 2 an error.

Examples:
  ops game.ops                 Run a script
  ops -e 'keypad 16'           Run some code
  ops help language            List the statements"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Arguments,
    #[command(flatten)]
    output: OutputOptions,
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
    Verify(verify::Arguments),
    Grade(grade::Arguments),
    Solve(solve::Arguments),
    Draw(draw::Arguments),
    Lsp(lsp::Arguments),
    Completions(self_description::Completions),
    Man(self_description::Manual),
}

/// Runs the `ops` command on this process's arguments and streams.
#[must_use]
pub fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    // This comes before clap, which would stumble over the options of the subcommand that was meant.
    if let Some(first) = words.first().and_then(|word| word.to_str())
        && let Some(error) = mistyped_subcommand(first)
    {
        return Console::new(OutputOptions::default()).conclude(|_| Err(error));
    }
    // clap knows only the help of subcommands, and a subcommand `language` would hide a script of that name.
    if words.starts_with(&["help".into(), "language".into()]) {
        return Console::new(OutputOptions::default())
            .conclude(|console| console.print(&self_description::language()));
    }
    match Cli::read(&words) {
        Ok(cli) => Console::new(cli.output).conclude(|console| cli.execute(console)),
        Err(error) => Console::new(output_options_despite_errors(&words))
            .conclude(|console| console.usage(&error)),
    }
}

impl Cli {
    fn read(words: &[OsString]) -> Result<Self, clap::Error> {
        if let Some(cli) = Self::with_only_files(words) {
            return Ok(cli);
        }
        let cli = Self::try_parse()?;
        if cli.command.is_some() && !cli.run.is_bare() {
            let message =
                "the subcommand comes first; to run a file with its name, write `./` before it";
            return Err(Self::command().error(ErrorKind::ArgumentConflict, message));
        }
        Ok(cli)
    }

    /// `ops [run] [FILE]...`, read without clap. Building its parser would take longer than running
    /// most scripts does.
    fn with_only_files(words: &[OsString]) -> Option<Self> {
        let (has_subcommand, files) = match words {
            [first, files @ ..] if first == "run" => (true, files),
            files => (false, files),
        };
        if !files.iter().all(|word| word.to_str().is_some_and(is_file)) {
            return None;
        }
        let mut cli = Self {
            command: None,
            run: run::Arguments::default(),
            output: OutputOptions::default(),
        };
        if has_subcommand {
            cli.command = Some(Command::Run(run::Arguments::for_files(files)));
        } else {
            cli.run = run::Arguments::for_files(files);
        }
        Some(cli)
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
            Some(Command::Verify(arguments)) => arguments.execute(console),
            Some(Command::Grade(arguments)) => arguments.execute(console),
            Some(Command::Solve(arguments)) => arguments.execute(console),
            Some(Command::Lsp(arguments)) => arguments.execute(console),
            Some(Command::Draw(arguments)) => arguments.execute(console),
            Some(Command::Completions(shell)) => console.print(&shell.script(Self::command())),
            Some(Command::Man(_)) => console.print(&self_description::manual(Self::command())),
        }
    }
}

fn is_subcommand(word: &str) -> bool {
    word == "help" || Command::has_subcommand(word)
}

/// Whether clap would take a word for a file. `-` is standard input.
fn is_file(word: &str) -> bool {
    word == "-" || !(word.is_empty() || word.starts_with('-') || is_subcommand(word))
}

/// The output options, such as `--color`, of a command line that is wrong or that asks for help.
fn output_options_despite_errors(words: &[OsString]) -> OutputOptions {
    // clap stops at a request for help, even when it ignores errors.
    let without_help = words
        .iter()
        .filter(|word| !matches!(word.to_str(), Some("-h" | "--help" | "help")));
    let lenient = Cli::command().no_binary_name(true).ignore_errors(true);
    lenient
        .try_get_matches_from(without_help)
        .and_then(|matches| OutputOptions::from_arg_matches(&matches))
        .unwrap_or_default()
}

/// The report for a word that is no file, but is close to a subcommand.
fn mistyped_subcommand(word: &str) -> Option<Diagnostic> {
    let has_only_letters = word.bytes().all(|byte| byte.is_ascii_alphabetic());
    if is_subcommand(word) || !has_only_letters || Path::new(word).exists() {
        return None;
    }
    let command = Cli::command();
    let names = command.get_subcommands().map(clap::Command::get_name);
    // `generate` is too long to count as a misspelling of `gen`.
    let meant = if word.starts_with("gen") {
        "gen"
    } else {
        closest(word, names.chain(["help"]))?
    };
    let message = format!("{} is neither a file nor a subcommand", quoted(word));
    let error = Diagnostic::new(Code::Usage, message);
    Some(error.with_help(format!("did you mean `ops {meant}`?")))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The script for fish has this help between double quotes, and does not escape it for that.
    #[test]
    fn the_help_of_an_option_value_is_safe_for_fish() {
        let command = Cli::command();
        let arguments = command
            .get_subcommands()
            .flat_map(clap::Command::get_arguments);
        for value in arguments.flat_map(clap::Arg::get_possible_values) {
            let help = value.get_help().unwrap_or_default().to_string();
            assert!(!help.contains(['"', '$']), "{help}");
        }
    }
}
