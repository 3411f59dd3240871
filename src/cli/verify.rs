//! `ops verify`: its arguments, and printing what it finds.

#[cfg(unix)]
mod emulator;
#[cfg(unix)]
mod game;
mod options;
#[cfg(unix)]
mod player;
#[cfg(unix)]
mod terminal;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueHint};

use super::console::{Console, Status};
use super::files::{self, FilesInUse};
use super::printer::progress_bar;
use super::{process, sources};
use crate::judge::verify::{
    BoardSize, CheckOptions, GameOutcome, GameVerdict, check_log, check_script,
};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::report;
pub(super) use options::{GameCommand, PlayOptions};
#[cfg(unix)]
pub(super) use player::play;

/// The name that stands for standard input.
const STANDARD_INPUT: &str = "-";

/// Check a whole 2048 game, new tiles and all: from its log, or by playing it
#[derive(Args)]
#[command(
    override_usage = "ops verify [OPTIONS] [LOG]\n       ops verify [OPTIONS] -- <COMMAND>...",
    mut_arg("keys", |keys| keys.requires("command")),
    mut_arg("start", |start| start.requires("command")),
    mut_arg("moves", |moves| moves.requires("command")),
    after_help = "\
Exit status: 0 the game passes; 1 it fails; 2 it could not be checked.

Examples:
  ops verify game.log
  ops verify -- python3 game.py
  ops verify --keys arrows --start 'Ann\\n' --save game.ops -- ./2048
  ./solution < input.txt | ops verify --script input.txt"
)]
pub(super) struct Arguments {
    /// What a game printed [default: standard input]
    #[arg(value_hint = ValueHint::FilePath, conflicts_with = "command")]
    log: Option<PathBuf>,
    /// The size of the board [default: the one that makes the most moves legal]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = BoardSize::parse)]
    size: Option<BoardSize>,
    /// The log has no new tiles, and a board for each step of this script
    #[arg(long, value_name = "INPUT")]
    #[arg(conflicts_with_all = ["command", "size", "save", "score"])]
    script: Option<PathBuf>,
    /// Fail a game that has a house rule
    #[arg(long)]
    deny_warnings: bool,
    /// Print one JSON object in place of the summary
    #[arg(long)]
    json: bool,
    /// Write the game as an .ops script
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace a file
    #[arg(long, requires = "save")]
    force: bool,
    #[command(flatten, next_help_heading = "The game")]
    playing: PlayOptions,
    /// How long the game may take for a move
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = process::seconds)]
    #[arg(requires = "command")]
    timeout: Duration,
    /// The game to play, which is run on a pseudo-terminal without a shell
    #[arg(last = true, value_hint = ValueHint::CommandName)]
    command: Vec<OsString>,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        console.outlives_reader = true;
        match self.check_destination().and_then(|()| self.check()) {
            Ok(outcome) => self.conclude(&outcome, console),
            Err(error) => {
                // Whatever kept the game from being checked, it has neither passed nor failed.
                console.raise_status(Status::Error);
                if self.json {
                    console.print(&report::game::unchecked_as_json(&error))?;
                }
                Err(error)
            }
        }
    }

    fn log_path(&self) -> &Path {
        self.log.as_deref().unwrap_or(Path::new(STANDARD_INPUT))
    }

    /// Refuses before the run what could not be saved after it.
    fn check_destination(&self) -> Result<(), Diagnostic> {
        let Some(path) = &self.save else {
            return Ok(());
        };
        let mut in_use = FilesInUse::default();
        if self.command.is_empty() {
            in_use.add(self.log_path());
        } else {
            in_use.add_command(&self.command);
        }
        in_use.check_not_replaced(path)?;
        files::check_writable(path, self.force)
    }

    fn check(&self) -> Result<GameOutcome, Diagnostic> {
        let checks = CheckOptions {
            size: self.size,
            lists_wrong_moves: self.json,
            writes_script: self.save.is_some(),
            ..self.playing.check_options()
        };
        if self.command.is_empty() {
            return self.check_log(&checks);
        }
        let command = GameCommand {
            words: &self.command,
            folder: None,
            timeout: self.timeout,
        };
        let bar = progress_bar("playing: {pos} moves in {elapsed}", 0);
        play(&command, &self.playing, &checks, &|moves| {
            bar.set_position(moves as u64);
        })
    }

    fn check_log(&self, checks: &CheckOptions) -> Result<GameOutcome, Diagnostic> {
        if self.log.is_none() && std::io::stdin().is_terminal() {
            return Err(
                Diagnostic::new(Code::Usage, "there is no game to check").with_help(
                    "write `ops verify LOG`, or `ops verify -- COMMAND` to have it played",
                ),
            );
        }
        let path = self.log_path();
        if let Some(script) = &self.script {
            if script == path && path == STANDARD_INPUT {
                let message = "the log and the script cannot both be standard input";
                return Err(Diagnostic::new(Code::Usage, message));
            }
            let script = sources::open(script)?.read_all()?;
            return check_script(script, sources::open(path)?, checks);
        }
        match check_log(sources::open(path)?, checks) {
            Err(error) if error.is(Code::NoMoves) && path != STANDARD_INPUT => Err(error
                .with_note("if it is the game itself, write `--` before the command that runs it")),
            checked => checked,
        }
    }

    fn conclude(&self, outcome: &GameOutcome, console: &mut Console) -> Result<(), Diagnostic> {
        let verdict = outcome.verdict(self.deny_warnings);
        console.raise_status(match verdict {
            GameVerdict::Pass => Status::Fine,
            GameVerdict::Fail => Status::Differs,
            GameVerdict::Unchecked => Status::Error,
        });
        for part in report::game::parts(outcome, verdict, console.stderr_style) {
            console.report(part.report)?;
            console.eprint_for_person(&part.explanation)?;
        }
        for note in &outcome.notes {
            console.note(note)?;
        }
        if let Some(path) = &self.save
            && let Err(error) = files::write(path, outcome.script.as_bytes(), self.force)
        {
            console.report(&error)?;
        }
        if self.json {
            console.print(&report::game::as_json(outcome, verdict))
        } else {
            console.print(&report::game::summary(
                outcome,
                verdict,
                console.stdout_style,
            ))
        }
    }
}

#[cfg(not(unix))]
pub(super) fn play(
    _: &GameCommand,
    _: &PlayOptions,
    _: &CheckOptions,
    _: &dyn Fn(usize),
) -> Result<GameOutcome, Diagnostic> {
    let message = "playing a game needs a Unix pseudo-terminal";
    Err(Diagnostic::new(Code::Usage, message)
        .with_help("save what the game prints, and write `ops verify LOG`"))
}
