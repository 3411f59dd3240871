//! Reading an input back by its template. Any white space will do where the template has some.

use std::sync::Arc;

use super::definition::Format;
use super::limits::in_range;
use super::read_case::read_case;
use super::scanner::{Scanner, bad_input, within};
use crate::judge::case::{Case, to_usize};
use crate::judge::template::Field;
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Diagnostic, SourceChunk, Span};
use crate::language::source::{Source, not_text};

/// Enough for the most operations that a case may have.
const MAX_INPUT_BYTES: usize = 256 << 20;

impl Format {
    /// The cases of an input that keeps to all of the format's limits.
    pub fn read_input(&self, source: Source) -> Result<Vec<Case>, Diagnostic> {
        let cases = self
            .read_cases(&text_of(source)?)
            .map_err(|error| self.with_form(error))?;
        Ok(cases.into_iter().map(|(case, _)| case).collect())
    }

    /// The cases of an input that may be too small, as a shrunk one is, each with the lines of its
    /// operations.
    pub fn read_replay(&self, source: Source) -> Result<Vec<(Case, Vec<usize>)>, Diagnostic> {
        // In a batch, the length may be all that tells where a case ends.
        let can_be_shorter = self.batch.is_none() || self.input.has(Field::Count);
        let mut format = if can_be_shorter {
            self.unpadded()
        } else {
            self.clone()
        };
        format.batch = self.batch.as_ref().map(|batch| 1..=*batch.end());
        let text = text_of(source)?;
        let cases = format
            .read_cases(&text)
            .map_err(|error| self.with_form(error))?;
        let lines = |offsets: Vec<_>| {
            offsets
                .into_iter()
                .map(|at| text.position(at).line)
                .collect()
        };
        Ok(cases
            .into_iter()
            .map(|(case, offsets)| (case, lines(offsets)))
            .collect())
    }

    fn read_cases(&self, text: &Arc<SourceChunk>) -> Result<Vec<(Case, Vec<usize>)>, Diagnostic> {
        let (scanner, mut count) = (
            &mut Scanner {
                chunk: text,
                offset: 0,
            },
            1,
        );
        if let Some(allowed) = self.batch.clone() {
            let (number, span) = scanner.number("the number of cases")?;
            count = to_usize(number);
            let case = |count| format!("it has {}", counted(count, "case"));
            within(in_range(count, allowed, "batch", case), &span)?;
        }
        let cases = (1..=count).map(|index| read_case(self, scanner, index, index == count));
        let cases = cases.collect::<Result<_, _>>()?;
        let surplus = scanner.word_at(scanner.offset);
        if surplus.range.is_empty() {
            return Ok(cases);
        }
        let message = format!("unexpected {}", surplus.quoted());
        Err(bad_input(
            message,
            &surplus,
            "the input is complete before this",
        ))
    }

    fn with_form(&self, error: Diagnostic) -> Diagnostic {
        let lead = match self.batch {
            Some(_) => "an input has the number of its cases, and then each in the form",
            None => "an input has the form",
        };
        error.with_note(format!("{lead} `{}`", self.input))
    }
}

fn text_of(source: Source) -> Result<Arc<SourceChunk>, Diagnostic> {
    let text = Arc::new(source.read_up_to(MAX_INPUT_BYTES)?);
    if text.content().contains('\0') {
        Err(not_text(&Span::new(&text, 0..0)))
    } else {
        Ok(text)
    }
}
