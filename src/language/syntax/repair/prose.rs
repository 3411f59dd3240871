//! Text that is no statement, or only a part of one: titles, counts, remarks and placeholders.

use super::cause::{Cause, commenting_out};
use super::tokens::{LooseStatement, LooseToken, TokenKind, is_capitalised};
use super::{trial, vocabulary};
use crate::board::Direction;
use crate::keypad::{Hop, Layout};
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::syntax::error::Habit;
use crate::language::syntax::keywords::{self, is_among};
use crate::language::syntax::{grammar, lower};

/// No statement has many arguments. A line with more than this, and a word that the language lacks,
/// is a sentence even if it starts in lower case.
const MAX_ARGUMENTS: usize = 3;

/// The parser stopped at a word such as `N`, which the manual has in place of a value.
pub(super) fn placeholder(statement: &LooseStatement, stop: &Span) -> Option<Cause> {
    let word = stop.as_str();
    if word.is_empty() || keywords::is_known(word) {
        return None;
    }
    for form in keywords::forms_with(&statement.tokens.first()?.text) {
        let as_in_manual = form.to_string();
        if as_in_manual.split([' ', '[', ']']).any(|name| name == word) {
            return Some(Habit::Placeholder.at(stop).into());
        }
    }
    None
}

/// The parser stopped at a word that starts no statement.
pub(super) fn unknown_start(statement: &LooseStatement, stop: &Span) -> Option<Diagnostic> {
    let (first, others) = statement.tokens_from(stop).split_first()?;
    let word = first.span.as_str();
    let text = with_leading_semicolons(statement.text_from(stop));
    let is_sentence = others.iter().any(LooseToken::is_free_text)
        && (is_capitalised(word) || word.len() == 1 || others.len() > MAX_ARGUMENTS);
    // A single digit, or digits that start with a 0, are more likely directions.
    let is_count = first.kind == TokenKind::Number
        && others.is_empty()
        && word.len() > 1
        && !word.starts_with('0');

    let error = if is_count {
        Habit::CountLine.at(&first.span)
    } else if !is_sentence && let Some(error) = wrong_start(first, stop) {
        return Some(error);
    } else if text.starts_line() && (!others.is_empty() || is_capitalised(word)) {
        Habit::Prose
            .at(&text)
            .with_help(keywords::statement_starts())
    } else {
        return None;
    };
    if text.starts_line() {
        return Some(error.with_fix(commenting_out(&text)));
    }
    Some(error)
}

/// The text, with any `;` before it that starts its line. In assembly and Lisp, that is a comment.
fn with_leading_semicolons(text: Span) -> Span {
    let gap_start = text.before().trim_end_matches([' ', ';']).len();
    let gap = text.with_range(gap_start..text.range.start);
    match gap.as_str().find(';') {
        Some(offset) if gap.starts_line() => text.with_range(gap_start + offset..text.range.end),
        _ => text,
    }
}

/// A first word that is close to that of a statement, or that belongs later in one.
fn wrong_start(first: &LooseToken, stop: &Span) -> Option<Diagnostic> {
    if let Some((keyword, habit)) = vocabulary::statement_meant(&first.text) {
        return Some(habit.at(&first.span).with_help(keywords::usage(keyword)));
    }
    if first.span.as_str() == first.text
        && let Some(usage) = usage_of_later_word(&first.text)
    {
        return Some(Habit::Fragment.at(&first.span).with_help(usage));
    }
    wrong_swipe(stop)
}

/// How the statements are written that have this word after their first.
fn usage_of_later_word(word: &str) -> Option<String> {
    if keywords::starts_statement(word) {
        None
    } else if let Some(query) = keywords::query_form(word) {
        Some(format!(
            "write `print {query}`, or `expect {query} = VALUE`"
        ))
    } else if Hop::named(word).is_some() {
        Some(format!("write `keypad rule {word}`"))
    } else if is_among(word, &Layout::NAMES) {
        Some(format!("write `keypad layout {word}`"))
    } else if keywords::is_keyword(word) {
        Some(keywords::usage(word))
    } else {
        None
    }
}

/// The first wrong letter of a word that is mostly swipes, or is all digits or WASD.
pub(super) fn wrong_swipe(start: &Span) -> Option<Diagnostic> {
    let token = grammar::token(&start.chunk, start.range.start);
    let word = token.as_str();
    let (offset, wrong) = word.char_indices().find(|&(_, letter)| !is_swipe(letter))?;
    if keywords::is_known(word) || !resembles_swipes(word) {
        return None;
    }
    Some(Habit::NotASwipe.at(&token.span().part(offset, wrong.len_utf8())))
}

fn resembles_swipes(word: &str) -> bool {
    let length = word.chars().count();
    let is_one_letter = length == 1 && word.contains(char::is_alphabetic);
    let has_both_cases = word.contains(char::is_lowercase) && word.contains(char::is_uppercase);
    let is_other_code = word
        .chars()
        .all(|letter| letter.is_ascii_digit() || "WASDwasd".contains(letter));
    let is_mostly_swipes = 2 * word.matches(is_swipe).count() >= length;
    is_one_letter || (!has_both_cases && (is_other_code || is_mostly_swipes))
}

fn is_swipe(letter: char) -> bool {
    u8::try_from(letter).is_ok_and(|letter| Direction::from_letter(letter).is_some())
}

/// Words after a complete statement, as in `L (merges the twos)`.
pub(super) fn remark(statement: &LooseStatement, stop: &Span) -> Option<Diagnostic> {
    let code = statement.text_before(stop);
    let words = statement.tokens_from(stop);
    // After a keyword alone, the text is more likely its argument.
    let is_bare_keyword = is_among(code.as_str().trim(), &["print", "init"]);
    if is_bare_keyword || words.len() < 2 || !words.iter().any(is_word_of_remark) {
        return None;
    }
    if !trial::parses(code.as_str()) || code.range.is_empty() {
        return None;
    }
    let usage = match trial::last_statement(code.as_str()) {
        Some(last) => lower::usage(&last),
        None => keywords::usage("L"),
    };
    let rest = statement.text_from(stop);
    Some(
        Habit::Remark
            .at(&rest)
            .with_help(usage)
            .with_fix(commenting_out(&rest)),
    )
}

/// Whether a token may be a word of a remark. A `from` or a `mod` is rather a part of the statement
/// that was written twice.
fn is_word_of_remark(token: &LooseToken) -> bool {
    matches!(token.kind, TokenKind::Name | TokenKind::Quoted) && !token.is_any(&["from", "mod"])
}
