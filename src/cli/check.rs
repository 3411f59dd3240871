//! `ops check`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::{paths, sources};
use crate::language::analysis::{self, ErrorCount};
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::Machine;
use crate::language::source::Source;

/// Report every error in scripts, without printing or counting
#[derive(Args)]
#[command(after_help = "\
Examples:
  ops check game.ops
  ops check --error-format short cases/")]
pub(super) struct Arguments {
    /// A script, a folder of *.ops files, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also report a P onto a tile, and a swipe that moves nothing
    #[arg(long)]
    strict: bool,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        for file in paths::files(&self.paths, &["ops"]) {
            match file.and_then(|file| sources::open(&file)) {
                Ok(source) => self.check(source, console)?,
                Err(error) => console.report(&error)?,
            }
        }
        Ok(())
    }

    fn check(&self, source: Source, console: &mut Console) -> Result<(), Diagnostic> {
        let name = source.name().to_owned();
        let mut tally = ErrorCount::default();
        for error in
            analysis::errors(source, Machine::new().strict(self.strict)).filter(|_| tally.admits())
        {
            console.report(&error)?;
        }
        tally.remainder(&name).map_or(Ok(()), |remainder| console.report(&remainder))
    }
}
