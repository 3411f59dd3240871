//! `ops check`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::{paths, sources};
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::Machine;
use crate::language::run::{Checker, ErrorCount};
use crate::language::source::Source;
use crate::language::syntax;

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
        let mut items = syntax::items(source);
        let mut checker = Checker::new(Machine::new().strict(self.strict));
        let mut tally = ErrorCount::default();
        while let Some(item) = items.next_item(&mut || {}) {
            for error in checker.errors(&item).iter().filter(|_| tally.admits()) {
                console.report(error)?;
            }
        }
        tally.remainder(&name).map_or(Ok(()), |remainder| console.report(&remainder))
    }
}
