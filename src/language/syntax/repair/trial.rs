//! Trying a corrected text on the parser.

use std::sync::Arc;

use crate::language::diagnostic::{Diagnostic, Fix, SourceChunk, Span};
use crate::language::syntax::parser::{Broken, Parsed, Parser};
use crate::language::syntax::statement::{Part, Statement};

/// How much of the script after a fix is read with it, since a grid may follow.
const MAX_BYTES_AFTER: usize = 16 << 10;

/// What the parser makes of a text, up to its first error.
#[derive(Default)]
pub(super) struct TrialParse {
    /// Words such as `LLUR` are left out, as no board refuses them.
    pub statements: Vec<Statement>,
    /// What the first statement that sets anything sets.
    pub part: Option<Part>,
    pub broken: Option<Broken>,
}

impl TrialParse {
    /// Parses the statements that start before the offset `end`.
    fn run(text: &Arc<SourceChunk>, end: usize) -> Self {
        let mut trial = Self::default();
        let mut parser = Parser::within(text, 0);
        while parser.cursor.offset < end && !parser.cursor.rest().is_empty() {
            match parser.statement(&mut || {}) {
                Ok(Parsed::Command(statement)) => trial.statements.push(statement),
                Ok(Parsed::Operations(written)) => {
                    if let Some(operation) = written.operation {
                        let span = Span::new(text, written.range);
                        trial.statements.push(Statement::operation(operation, span));
                    }
                }
                Err(broken) => {
                    trial.broken = Some(broken);
                    break;
                }
            }
            trial.part = trial.part.or(parser.part);
        }
        trial
    }

    /// Applies a fix to a copy of the broken statement at `start`, and parses the result.
    ///
    /// The parse ends with the statement that has the first edit. Later edits may be in other
    /// statements, which have their own mistakes. A line that is too long is not tried.
    pub fn of_fix(start: &Span, fix: &Fix) -> Option<Self> {
        let first = fix.edits.first()?;
        let source = first.span.chunk.content();
        let after = first.span.after().as_bytes();
        let last_line_end = memchr::memrchr(b'\n', &after[..after.len().min(MAX_BYTES_AFTER)])?;
        let end = first.span.range.end + last_line_end + 1;

        let mut copied_until = start.range.start.min(first.span.range.start);
        let first_edit_end = first.span.range.start - copied_until + first.text.len();
        let mut text = String::new();
        for edit in fix
            .edits
            .iter()
            .take_while(|edit| edit.span.range.end < end)
        {
            text += &source[copied_until..edit.span.range.start];
            text += &edit.text;
            copied_until = edit.span.range.end;
        }
        text += &source[copied_until..end];

        let mut corrected = SourceChunk::new(first.span.file().into(), start.line(), text);
        // The copy is not the whole script, so no fix may treat it as that.
        corrected.is_cut_short = true;
        Some(Self::run(&Arc::new(corrected), first_edit_end))
    }
}

/// What a text holds, if all of it parses.
pub(super) fn parse(text: &str) -> Option<TrialParse> {
    let trial = TrialParse::run(&SourceChunk::alone("", text), text.len());
    match trial.broken {
        Some(_) => None,
        None => Some(trial),
    }
}

pub(super) fn parses(text: &str) -> bool {
    parse(text).is_some()
}

/// The last statement of a text that parses.
pub(super) fn last_statement(text: &str) -> Option<Statement> {
    parse(text)?.statements.pop()
}

/// The statements that one of a syntax error's fixes would give, for a machine to try.
pub(crate) fn corrected_statements(error: &Diagnostic, fix: &Fix) -> Vec<Statement> {
    let Some(start) = &error.details().statement_start else {
        return Vec::new();
    };
    TrialParse::of_fix(start, fix)
        .unwrap_or_default()
        .statements
}
