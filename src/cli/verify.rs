//! `ops verify`.

#[cfg(unix)]
mod keyboard;
#[cfg(unix)]
mod player;
#[cfg(unix)]
mod screen;
#[cfg(unix)]
mod terminal;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueHint};

use super::console::{Console, Status};
use super::{files, plan, process, sources};
use crate::judge::verify::{Keep, Outcome, Size, check_log, check_script};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::report::game;

/// Check a whole 2048 game, new tiles and all: from its log, or by playing it
#[derive(Args)]
#[command(
    override_usage = "ops verify [OPTIONS] [LOG]\n       ops verify [OPTIONS] -- <COMMAND>...",
    after_help = "\
Exit status: 0 every move is legal; 1 one is not, or a board cannot be read; 2 no move to check.

Examples:
  ops verify game.log
  ops verify -- python3 game.py
  ops verify --keys arrows --save game.ops -- ./2048
  ./solution < input.txt | ops verify --script input.txt"
)]
pub(super) struct Arguments {
    /// What a game printed [default: standard input]
    #[arg(value_hint = ValueHint::FilePath, conflicts_with = "command")]
    log: Option<PathBuf>,
    /// The size of the board [default: the commonest]
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Option<Size>,
    /// The log has no new tiles, and a board for each step of this script
    #[arg(long, value_name = "INPUT", conflicts_with_all = ["command", "size", "save"])]
    script: Option<PathBuf>,
    /// Print one JSON object in place of the summary
    #[arg(long)]
    json: bool,
    /// Write the game as an .ops script
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace a file
    #[arg(long, requires = "save")]
    force: bool,
    /// The keys for L, R, U and D, or `arrows`
    #[arg(long, default_value = "a,d,w,s", value_parser = keys, requires = "command", help_heading = PLAYING)]
    keys: [String; 4],
    /// How many moves to play [default: 400, or as many as fit in 20 seconds]
    #[arg(long, value_name = "N", value_parser = plan::positive, requires = "command", help_heading = PLAYING)]
    moves: Option<usize>,
    /// How long the game may take for a move
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = process::seconds)]
    #[arg(requires = "command", help_heading = PLAYING)]
    timeout: Duration,
    /// The game to play, which is run on a pseudo-terminal without a shell
    #[arg(last = true, value_hint = ValueHint::CommandName)]
    command: Vec<OsString>,
}

const PLAYING: &str = "Playing";

fn keys(text: &str) -> Result<[String; 4], String> {
    let text = if text == "arrows" { "\x1B[D,\x1B[C,\x1B[A,\x1B[B" } else { text };
    let words: Vec<_> =
        text.split([',', ' ']).filter(|word| !word.is_empty()).map(str::to_owned).collect();
    words.try_into().map_err(|_| {
        "write `arrows`, or the keys for left, right, up and down, as in `h,l,k,j`".to_owned()
    })
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        console.outlives_reader = true;
        self.check_destination()?;
        let keep = Keep { wrong_moves: self.json, script: self.save.is_some() };
        let outcome = if self.command.is_empty() { self.read(keep) } else { self.play(keep) };
        // Whatever kept every move from being checked, there is no verdict.
        let outcome = outcome.inspect_err(|_| console.raise_status(Status::Error))?;

        let mut findings: Vec<_> = outcome.findings.iter().collect();
        findings.sort_by_key(|finding| finding.first);
        for finding in findings {
            console.report(&finding.report)?;
            console.eprint_for_person(&game::finding(finding, console.stderr_style))?;
        }
        outcome.problems.iter().try_for_each(|problem| console.report(problem))?;
        outcome.notes.iter().try_for_each(|note| console.note(note))?;
        if let Some(path) = &self.save {
            let saved = files::write(path, outcome.script.as_bytes(), self.force);
            saved.or_else(|error| console.report(&error))?;
        }
        console.print(&if self.json {
            game::as_json(&outcome)
        } else {
            game::summary(&outcome, console.stdout_style)
        })
    }

    fn read(&self, keep: Keep) -> Result<Outcome, Diagnostic> {
        if self.log.is_none() && std::io::stdin().is_terminal() {
            return Err(Diagnostic::new(Code::Usage, "there is no game to check").with_help(
                "write `ops verify LOG`, or `ops verify -- COMMAND` to have it played",
            ));
        }
        let path = self.log.as_deref().unwrap_or(Path::new("-"));
        let log = sources::open(path)?;
        let outcome = match self.script.as_deref() {
            Some(script) if script == "-" && path == "-" => Err(Diagnostic::new(
                Code::Usage,
                "the log and the script cannot both be standard input",
            )),
            Some(script) => check_script(&sources::open(script)?.read_all()?, log, keep),
            None => check_log(log, self.size, keep),
        };
        outcome.map_err(|error| {
            if error.is(Code::NoMoves) && self.log.is_some() && self.script.is_none() {
                error.with_note(
                    "if it is the game itself, write `--` before the command that runs it",
                )
            } else {
                error
            }
        })
    }

    #[cfg(unix)]
    fn play(&self, keep: Keep) -> Result<Outcome, Diagnostic> {
        let Self { command, keys, size, moves, timeout, .. } = self;
        let options =
            player::Options { command, keys, size: *size, moves: *moves, timeout: *timeout };
        player::play(options, keep)
    }

    #[cfg(not(unix))]
    fn play(&self, _: Keep) -> Result<Outcome, Diagnostic> {
        Err(Diagnostic::new(Code::Usage, "playing a game needs a Unix pseudo-terminal")
            .with_help("save what the game prints, and write `ops verify LOG`"))
    }

    /// Refuses before the run what could not be saved after it.
    fn check_destination(&self) -> Result<(), Diagnostic> {
        let Some(path) = &self.save else { return Ok(()) };
        let mut inputs = self.command.iter().map(Path::new).chain(self.log.as_deref());
        if path.is_file() && inputs.any(|input| files::is_same(input, path)) {
            let message = format!("saving would replace {}, which this run uses", path.display());
            return Err(Diagnostic::new(Code::Usage, message).with_help("save under another name"));
        }
        files::check_writable(path, self.force)
    }
}
