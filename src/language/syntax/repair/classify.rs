//! The one place that decides what a broken statement's mistake is.

use super::cause::Cause;
use super::restate::{restate, without_stray_words};
use super::tokens::{LooseStatement, TokenKind};
use super::trial::TrialParse;
use super::{boards, comments, prose, queries, unsupported, wrapping};
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};
use crate::language::syntax::parser::Broken;

/// How far back the operations before a mistake are read with it.
const MAX_JOINED_BYTES: usize = 8 << 10;

/// The errors in which the parser names a cause that no habit of writing explains better.
const PRECISE_ERRORS: [Code; 5] = [
    Code::OddCharacter,
    Code::BadString,
    Code::UnquotedHash,
    Code::BadTile,
    Code::Limit,
];

pub(crate) fn classify(broken: &Broken) -> Cause {
    let mut cause = likely_cause(broken);
    // The fixes of a grid are made from its readings, and need no trial.
    if !broken.is_in_grid {
        cause.error = with_fixes_tried(cause.error, &broken.start);
    }
    cause.part = cause.part.or(broken.part);
    cause
}

/// The error without the possible fixes that would not parse.
///
/// A statement may have two mistakes. A certain fix then stays, and a note names the second. A
/// possible fix stays only if a certain one follows it.
fn with_fixes_tried(mut error: Diagnostic, start: &Span) -> Diagnostic {
    let fixes = error.fixes().to_vec();
    error = error.without_fixes().in_statement_at(start);
    for fix in fixes {
        match mistake_left_by(&fix, start) {
            Some(second) if fix.is_certain => {
                error = error.with_fix(fix).with_note(note_on_second(&second));
            }
            Some(second) if second.certain_fix().is_none() => {}
            Some(_) | None => error = error.with_fix(fix),
        }
    }
    error
}

/// The mistake that the statement at `start` still has after a fix.
fn mistake_left_by(fix: &Fix, start: &Span) -> Option<Diagnostic> {
    let still_broken = TrialParse::of_fix(start, fix)?.broken?;
    Some(likely_cause(&still_broken).error)
}

fn note_on_second(mistake: &Diagnostic) -> String {
    let note = format!("the statement has a second mistake: {}", mistake.message());
    match mistake.certain_fix() {
        Some(fix) => format!("{note}; {}", fix.title),
        None => note,
    }
}

fn likely_cause(broken: &Broken) -> Cause {
    wrapping::colour_codes(broken)
        .or_else(|| cause_in_statement(broken))
        .unwrap_or_else(|| broken.error.clone().into())
}

/// The cause that the statement's tokens show. There is none if the parser's own error is the best
/// report. Here and in the rules, `stop` is the place of that error.
fn cause_in_statement(broken: &Broken) -> Option<Cause> {
    let stop = broken.error.span()?;
    let is_below = stop.line() > broken.start.line();
    if broken.is_in_grid && is_below {
        // The grid reader has seen all the rows, and knows best.
        return None;
    }
    let Some(statement) = statement_start(broken).and_then(|start| LooseStatement::at(&start))
    else {
        // The line is too long for tokens, as one word of a million swipes is.
        if stopped_at_first_word(broken, stop) && broken.error.is(Code::UnknownWord) {
            return prose::wrong_swipe(stop).map(Cause::from);
        }
        return None;
    };
    // The grid reader's fix is kept, unless it has taken the `x` of `4 x 4` for a cell.
    let has_size = statement
        .tokens
        .iter()
        .any(|token| token.kind == TokenKind::Size);
    if broken.is_in_grid && !broken.error.fixes().is_empty() && !has_size {
        return None;
    }
    let cause = exact_cause(&statement, broken, stop)
        .unwrap_or_else(|| guessed_cause(&statement, broken, stop));
    // Whatever is wrong with a block, its `}` is no mistake of its own.
    Some(cause.covering(wrapping::closing_brace(&statement)))
}

/// The rules that account for the whole statement. The first that fits decides.
fn exact_cause(statement: &LooseStatement, broken: &Broken, stop: &Span) -> Option<Cause> {
    wrapping::fence(statement)
        .or_else(|| wrapping::braces(statement))
        .or_else(|| wrapping::list_markers(statement))
        .or_else(|| wrapping::substitutes(statement))
        .or_else(|| unsupported::repeat(statement))
        .or_else(|| boards::stray_board(statement))
        .or_else(|| prose::placeholder(statement, stop))
        .or_else(|| restated(statement, broken, stop))
        .or_else(|| comments::comment(statement, broken))
        .or_else(|| wrapping::quotes(statement))
}

/// The rules that go by a few words of the statement.
fn guessed_cause(statement: &LooseStatement, broken: &Broken, stop: &Span) -> Cause {
    if broken.is_in_grid || PRECISE_ERRORS.contains(&broken.error.details().code) {
        return broken.error.clone().into();
    }
    if let Some(cause) = queries::state_of_game(statement) {
        return cause;
    }
    if let Some(error) = unsupported::feature(statement) {
        return error.into();
    }
    if let Some(error) = queries::value_without_query(statement) {
        return error.into();
    }
    if let Some(cause) = without_stray_words(statement) {
        return cause;
    }
    let error = if stopped_at_first_word(broken, stop)
        && let Some(error) = prose::unknown_start(statement, stop)
    {
        error
    } else {
        prose::remark(statement, stop).unwrap_or_else(|| broken.error.clone())
    };
    queries::with_query_offered(statement, stop, error).into()
}

fn restated(statement: &LooseStatement, broken: &Broken, stop: &Span) -> Option<Cause> {
    let mut cause = restate(statement, stop)?;
    if broken.error.is(Code::OddCharacter) && !cause.error.is(Code::OddCharacter) {
        // Only the parser's message explains a character that looks right and is not.
        let fixes = cause.error.fixes().to_vec();
        cause.error = broken.error.clone().without_fixes().with_fixes(fixes);
    }
    Some(cause)
}

/// The offset of the broken statement's first word.
fn first_word_offset(broken: &Broken) -> usize {
    let text = broken.start.after();
    let from_first_word = text.trim_start_matches([';', ' ', '\t']);
    broken.start.range.start + text.len() - from_first_word.len()
}

fn stopped_at_first_word(broken: &Broken, stop: &Span) -> bool {
    stop.range.start == first_word_offset(broken)
}

/// The start of the statement, or of the operations that it follows directly.
fn statement_start(broken: &Broken) -> Option<Span> {
    let offset = if broken.is_joined {
        let before = broken.start.before().as_bytes();
        let near = before.len().saturating_sub(MAX_JOINED_BYTES);
        match memchr::memrchr2(b';', b'\n', &before[near..]) {
            Some(stop) => near + stop + 1,
            None if near == 0 => 0,
            None => return None,
        }
    } else {
        first_word_offset(broken)
    };
    Some(broken.start.with_range(offset..offset))
}
