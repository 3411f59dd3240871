//! `ops check`: finding every error in scripts, and with `--fix` correcting them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::files::{self, Original};
use super::paths;
use super::sources::{self, STDIN_NAME};
use crate::language::analysis::{self, ErrorCount};
use crate::language::diagnostic::{Diagnostic, visible};
use crate::language::fix::{self, AppliedFix, Fixed};
use crate::language::machine::Machine;
use crate::language::source::Source;

/// Report every error in scripts, without printing or counting
#[derive(Args)]
#[command(after_help = "\
Examples:
  ops check game.ops
  ops check --fix pasted.ops
  ops check --error-format short cases/")]
pub(super) struct Arguments {
    /// A script, a folder of *.ops files, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Correct the mistakes that have one clear fix, and list them; `-` prints the result
    #[arg(long)]
    fix: bool,
    /// Also report a P onto a tile, and a swipe that moves nothing
    #[arg(long)]
    strict: bool,
}

impl Arguments {
    pub fn execute(self, console: &mut Console) -> Result<(), Diagnostic> {
        console.outlives_reader = true;
        for file in paths::files(&self.paths, &["ops"]) {
            let source = file.and_then(|file| self.open(&file, console));
            match source {
                Ok(source) => self.check(source, console)?,
                Err(error) if error.is_io(io::ErrorKind::BrokenPipe) => return Err(error),
                Err(error) => console.report(&error)?,
            }
        }
        Ok(())
    }

    /// The script to check. With `--fix`, that is the script after its fixes.
    fn open(&self, path: &Path, console: &mut Console) -> Result<Source, Diagnostic> {
        if !self.fix {
            sources::open(path)
        } else if path == "-" {
            fix_standard_input(console)
        } else {
            fix_file(path, console)
        }
    }

    fn check(&self, source: Source, console: &mut Console) -> Result<(), Diagnostic> {
        let name = source.name().to_owned();
        let mut count = ErrorCount::default();
        for error in analysis::errors(source, Machine::new().strict(self.strict)) {
            if count.count_and_admit() {
                console.report(&error)?;
            } else if count.is_enough() {
                break;
            }
        }
        if let Some(remainder) = count.remainder(&name) {
            console.report(&remainder)?;
        }
        Ok(())
    }
}

/// Rewrites a file if it has anything to fix, and gives the result.
fn fix_file(path: &Path, console: &mut Console) -> Result<Source, Diagnostic> {
    let name = path.display().to_string();
    let original = Original::read(path)?;
    let fixed = fix::apply(original.bytes());
    original.replace(&fixed.bytes)?;
    console.print(&listing(&name, &fixed))?;
    Ok(Source::from_bytes(&name, fixed.bytes))
}

/// Prints the fixed script, and gives it. The list of fixes goes to standard error.
fn fix_standard_input(console: &mut Console) -> Result<Source, Diagnostic> {
    let original = files::read_stream(io::stdin(), Path::new(STDIN_NAME))?;
    let fixed = fix::apply(&original);
    console.flush()?;
    // The console takes text, and these bytes may be UTF-16.
    let mut stdout = io::stdout();
    let written = stdout.write_all(&fixed.bytes).and_then(|()| stdout.flush());
    written.map_err(|error| Diagnostic::io("write to", "standard output", &error))?;
    console.eprint_for_person(&listing(STDIN_NAME, &fixed))?;
    Ok(Source::from_bytes(STDIN_NAME, fixed.bytes))
}

/// A line for each fix that was applied.
fn listing(name: &str, fixed: &Fixed) -> String {
    let mut text = String::new();
    for AppliedFix { line, title } in &fixed.applied {
        text += &visible(&format!("{name}:{line}: fixed: {title}"));
        text += "\n";
    }
    text
}
