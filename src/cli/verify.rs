//! `ops verify`.

#[cfg(unix)]
mod game;
mod options;
#[cfg(unix)]
mod player;
#[cfg(unix)]
mod terminal;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::console::{Console, Status};
use super::{files, sources};
use crate::judge::verify::{Keep, Outcome, Size, check_log, check_script};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::report;
use options::PlayOptions;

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
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = Size::parse)]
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
    #[command(flatten)]
    playing: PlayOptions,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        console.outlives_reader = true;
        self.check_destination()?;
        let keep = Keep {
            wrong_moves: self.json,
            script: self.save.is_some(),
        };
        // Whatever kept every move from being checked, there is no verdict.
        let outcome = self
            .check(keep)
            .inspect_err(|_| console.raise_status(Status::Error))?;

        let mut findings: Vec<_> = outcome.findings.iter().collect();
        findings.sort_by_key(|finding| finding.first);
        for finding in findings {
            console.report(&finding.report)?;
            console.eprint_for_person(&report::game::finding(finding, console.stderr_style))?;
        }
        outcome
            .problems
            .iter()
            .try_for_each(|problem| console.report(problem))?;
        outcome
            .notes
            .iter()
            .try_for_each(|note| console.note(note))?;
        if let Some(path) = &self.save {
            let saved = files::write(path, outcome.script.as_bytes(), self.force);
            saved.or_else(|error| console.report(&error))?;
        }
        console.print(&if self.json {
            report::game::as_json(&outcome)
        } else {
            report::game::summary(&outcome, console.stdout_style)
        })
    }

    fn check(&self, keep: Keep) -> Result<Outcome, Diagnostic> {
        let usage = |message| Diagnostic::new(Code::Usage, message);
        if !self.playing.command.is_empty() {
            #[cfg(unix)]
            return player::play(&self.playing, self.size, keep);
            #[cfg(not(unix))]
            return Err(usage("playing a game needs a Unix pseudo-terminal")
                .with_help("save what the game prints, and write `ops verify LOG`"));
        }
        let path = self.log.as_deref().unwrap_or(Path::new("-"));
        match self.script.as_deref() {
            _ if self.log.is_none() && std::io::stdin().is_terminal() => {
                let help = "write `ops verify LOG`, or `ops verify -- COMMAND` to have it played";
                Err(usage("there is no game to check").with_help(help))
            }
            Some(script) if script == "-" && path == "-" => Err(usage(
                "the log and the script cannot both be standard input",
            )),
            Some(script) => check_script(
                sources::open(script)?.read_all()?,
                sources::open(path)?,
                keep,
            ),
            None => check_log(sources::open(path)?, self.size, keep).map_err(|error| {
                let note = "if it is the game itself, write `--` before the command that runs it";
                if error.is(Code::NoMoves) && path != "-" {
                    error.with_note(note)
                } else {
                    error
                }
            }),
        }
    }

    /// Refuses before the run what could not be saved after it.
    fn check_destination(&self) -> Result<(), Diagnostic> {
        let Some(path) = &self.save else {
            return Ok(());
        };
        let mut inputs = self
            .playing
            .command
            .iter()
            .map(Path::new)
            .chain(self.log.as_deref());
        if path.is_file() && inputs.any(|input| files::is_same(input, path)) {
            let message = format!(
                "saving would replace {}, which this run uses",
                path.display()
            );
            return Err(Diagnostic::new(Code::Usage, message).with_help("save under another name"));
        }
        files::check_writable(path, self.force)
    }
}
