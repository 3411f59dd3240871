//! Reading an input back by its template. Any white space will do where the template has some.

mod board;
mod case;
mod form;
mod operations;
mod scanner;

use std::sync::Arc;

use case::{CaseReader, LocatedCase};
pub(super) use form::InputForm;
use scanner::{Scanner, bad_input, broken_limit};

use crate::judge::case::to_usize;
use crate::language::diagnostic::{Diagnostic, SourceChunk, Span};
use crate::language::source::{Source, not_text};

/// Enough for the most operations that an input may have.
const MAX_INPUT_BYTES: usize = 256 << 20;

/// All the text of an input.
pub(super) fn whole_text(source: Source) -> Result<Arc<SourceChunk>, Diagnostic> {
    let text = Arc::new(source.read_up_to(MAX_INPUT_BYTES)?);
    if text.content().contains('\0') {
        return Err(not_text(&Span::new(&text, 0..0)));
    }
    Ok(text)
}

/// The cases of an input. An error comes with a note that gives the template.
pub(super) fn cases(
    form: InputForm,
    text: &Arc<SourceChunk>,
) -> Result<Vec<LocatedCase>, Diagnostic> {
    read_to_end(form, &mut Scanner::new(text)).map_err(|error| {
        let lead = match form.limits.batch {
            Some(_) => "an input has the number of its cases, and then each in the form",
            None => "an input has the form",
        };
        error.with_note(format!("{lead} `{}`", form.limits.input))
    })
}

fn read_to_end(form: InputForm, scanner: &mut Scanner) -> Result<Vec<LocatedCase>, Diagnostic> {
    let count = read_case_count(form, scanner)?;
    let mut cases = Vec::new();
    for number in 1..=count {
        let is_last = number == count;
        cases.push(CaseReader::new(form, scanner, number, is_last).read()?);
    }
    let surplus = scanner.next_word();
    if !surplus.range.is_empty() {
        let message = format!("unexpected {}", surplus.quoted());
        let label = "the input is complete before this";
        return Err(bad_input(message, &surplus, label));
    }
    Ok(cases)
}

/// The number that a batch starts with. Any other input is one case.
fn read_case_count(form: InputForm, scanner: &mut Scanner) -> Result<usize, Diagnostic> {
    if form.limits.batch.is_none() {
        return Ok(1);
    }
    let (number, span) = scanner.take_number("the number of cases")?;
    let count = to_usize(number);
    form.limits
        .check_batch(count)
        .map_err(|fault| broken_limit(&fault, &span))?;
    Ok(count)
}
