//! The one place that decides what a broken statement's mistake is.

use super::cause::{Cause, commenting_out};
use super::restate::restate;
use super::typed::Typed;
use super::words::HEADING_SIGNS;
use super::{comments, stray, unsupported, wrapping};
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::error::Habit;
use crate::language::syntax::parser::Broken;

/// How far back the operations before a mistake are read with it.
const MAX_JOINED_BYTES: usize = 8 << 10;

pub(crate) fn classify(broken: Broken) -> Cause {
    let cause = wrapping::colour_codes(&broken).or_else(|| in_statement(&broken));
    let cause = cause.unwrap_or_else(|| broken.error.into());
    let part = cause.part.or(broken.part);
    cause.setting(part)
}

fn in_statement(broken: &Broken) -> Option<Cause> {
    let error = &broken.error;
    let stop = error.span()?;
    // The grid reader has seen all the rows, and knows best.
    if broken.is_in_grid && (!error.details().fixes.is_empty() || stop.line() > broken.start.line())
    {
        return None;
    }
    let is_at_start = broken
        .start
        .after()
        .trim_start_matches([';', ' ', '\t'])
        .len()
        == stop.chunk.content().len() - stop.range.start;
    let Some(typed) = statement_start(broken).and_then(|start| Typed::at(&start)) else {
        let is_word = is_at_start && error.is(Code::UnknownWord);
        return stray::wrong_swipe(stop)
            .filter(|_| is_word)
            .map(Cause::from);
    };
    let cause = wrapping::fence(&typed)
        .or_else(|| wrapping::braces(&typed))
        .or_else(|| wrapping::list_markers(&typed))
        .or_else(|| wrapping::substitutes(&typed))
        .or_else(|| stray::board(&typed))
        .or_else(|| stray::placeholder(&typed, stop))
        .or_else(|| restated(&typed, broken, stop))
        .or_else(|| comments::comment(&typed, broken))
        .or_else(|| wrapping::quotes(&typed))
        .or_else(|| unsupported::repeat(&typed))
        .or_else(|| is_final(broken).then(|| error.clone().into()))
        .or_else(|| unsupported::feature(&typed))
        .or_else(|| stray::value_without_query(&typed))
        .or_else(|| stray::first_word(&typed, stop).filter(|_| is_at_start))
        .or_else(|| stray::remark(&typed, stop))
        .unwrap_or_else(|| error.clone().into());
    // Whatever is wrong with a block, its `}` is no mistake of its own.
    Some(cause.covering(wrapping::closing_brace(&typed)))
}

/// Whether the parser has named a cause that no habit explains better.
fn is_final(broken: &Broken) -> bool {
    let codes = [
        Code::OddCharacter,
        Code::BadString,
        Code::UnquotedHash,
        Code::BadTile,
        Code::Limit,
    ];
    broken.is_in_grid || codes.contains(&broken.error.details().code)
}

/// The start of the statement, or of the operations that it follows directly.
fn statement_start(broken: &Broken) -> Option<Span> {
    let (start, before) = (&broken.start, broken.start.before().as_bytes());
    let offset = if broken.is_joined {
        let near = before.len().saturating_sub(MAX_JOINED_BYTES);
        let stop = memchr::memrchr2(b';', b'\n', &before[near..]);
        stop.map(|at| near + at + 1).or((near == 0).then_some(0))?
    } else {
        start.chunk.content().len() - start.after().trim_start_matches([';', ' ', '\t']).len()
    };
    Some(start.with_range(offset..offset))
}

fn restated(typed: &Typed, broken: &Broken, stop: &Span) -> Option<Cause> {
    let mut cause = restate(typed, stop.range.start)?;
    let is_odd = |error: &Diagnostic| error.is(Code::OddCharacter);
    if is_odd(&broken.error) && !is_odd(&cause.error) {
        // Nothing else explains a character that looks right and is not.
        cause.error = broken
            .error
            .clone()
            .without_fixes()
            .with_fixes(cause.error.details().fixes.clone());
    }
    let text = typed.span.as_str();
    let mut words = typed.tokens.iter().filter(|token| !token.is(HEADING_SIGNS));
    let is_one_word =
        words.next().is_some_and(|word| !word.is(&["init"])) && words.next().is_none();
    let is_marked = text.ends_with(':') || is_one_word && typed.tokens[0].is(HEADING_SIGNS);
    let is_capitalised = text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
    // `Left:` and `**Left**` may be headings, whatever else they could be.
    let is_unsure = cause.error.certain_fix().is_none() || is_one_word && is_marked;
    if is_unsure && (is_marked || is_capitalised) && typed.span.starts_line() {
        let as_comment = commenting_out(&typed.span);
        let fixes = cause
            .error
            .details()
            .fixes
            .iter()
            .map(|fix| fix.clone().certain_if(false));
        cause.error = if is_one_word {
            Habit::Prose
                .at(&typed.span)
                .with_fix(as_comment)
                .with_fixes(fixes)
        } else {
            cause.error.with_fix(as_comment)
        };
    }
    Some(cause)
}
