//! Reading a script into memory, and reporting its errors as `ops check` would.

use std::sync::Arc;

use super::host::Host;
use super::script::{Script, out_of_memory, too_large};
use crate::language::analysis::{Checker, ErrorCount};
use crate::language::diagnostic::{Diagnostic, SourceChunk};
use crate::language::machine::Machine;
use crate::language::source::Source;
use crate::language::syntax::ItemStream;

/// The most text that a script may have.
struct SizeLimit {
    bytes: usize,
    in_words: &'static str,
}

/// An offset in the text is kept as a `u32`.
const FILE_LIMIT: SizeLimit = SizeLimit {
    bytes: u32::MAX as usize - 1,
    in_words: "4 GiB",
};

/// A pipe may never end, so it is refused long before it fills the memory.
const PIPE_LIMIT: SizeLimit = SizeLimit {
    bytes: 256 << 20,
    in_words: "256 MiB, the most that the REPL reads from a pipe",
};

/// Reads a script up to its first syntax error, and reports nothing.
pub(super) fn read(source: Source) -> Result<Script, Diagnostic> {
    let text = read_text(source)?;
    let mut script = Script::new(Arc::clone(&text));
    for item in ItemStream::within(&text, 0) {
        script.push(&item)?;
        if script.error.is_some() {
            break;
        }
    }
    Ok(script)
}

/// Reads a script, and reports to the host the errors that it has when it runs from `start`.
pub(super) fn read_and_check(
    source: Source,
    start: Machine,
    host: &mut dyn Host,
) -> Result<Script, Diagnostic> {
    if host.is_interactive() && source.is_large_file() {
        host.inform(&format!("checking {}…", source.name()))?;
    }
    let text = read_text(source)?;
    let mut script = Script::new(Arc::clone(&text));
    let mut checker = Checker::new(start);
    // Warnings are counted apart, so that they hide no error and change no exit status.
    let mut errors = ErrorCount::default();
    let mut warnings = ErrorCount::default();

    for item in ItemStream::within(&text, 0) {
        script.push(&item)?;
        if errors.is_enough() {
            // The check has ended, but the steps are still needed, up to the first syntax error.
            if script.error.is_some() {
                break;
            }
            continue;
        }
        host.check_interrupt()?;
        for report in checker.errors(&item) {
            let is_shown = if report.is_warning() {
                warnings.count_and_admit()
            } else {
                errors.count_and_admit()
            };
            if is_shown {
                host.report(&report)?;
            }
            // One item may be thousands of operations, each with an error.
            if errors.is_enough() {
                break;
            }
        }
    }
    if let Some(remainder) = errors.remainder(script.name()) {
        host.report(&remainder)?;
    }
    Ok(script)
}

fn read_text(mut source: Source) -> Result<Arc<SourceChunk>, Diagnostic> {
    // A small file is far below either limit.
    let limit = if source.is_large_file() {
        FILE_LIMIT
    } else {
        PIPE_LIMIT
    };
    let mut text = String::new();
    while let Some(lines) = source.next_lines(&mut || {})? {
        let lines = lines.content();
        if lines.len() > limit.bytes - text.len() {
            return Err(too_large(source.name(), limit.in_words));
        }
        if text.try_reserve(lines.len()).is_err() {
            return Err(out_of_memory(source.name()));
        }
        text += lines;
    }
    text.shrink_to_fit();
    Ok(Arc::new(SourceChunk::new(source.name().into(), 1, text)))
}
