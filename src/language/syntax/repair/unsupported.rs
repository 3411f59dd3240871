//! What other languages have and this one does not. No fix here is certain.

use super::cause::Cause;
use super::typed::{Kind, Token, Typed};
use super::words::{ASSIGNMENTS, SWIPE_VERBS};
use crate::language::diagnostic::Fix;
use crate::language::syntax::error::Habit;
use crate::language::syntax::keywords;

/// The words that start such a line.
const FEATURES: &[(Habit, &[&str])] = &[
    (
        Habit::Loop,
        &["repeat", "loop", "for", "foreach", "while", "until", "do"],
    ),
    (
        Habit::Lacks("conditions"),
        &["if", "else", "elif", "unless", "switch"],
    ),
    (
        Habit::Lacks("functions"),
        &["def", "function", "fn", "func", "macro", "return"],
    ),
    (Habit::Lacks("imports"), &["import", "include"]),
    (Habit::Lacks("undo"), &["undo", "redo", "back"]),
    (Habit::Lacks("variables"), &["let", "var", "const"]),
    (Habit::ReplCommand, &[":"]),
];

const COUNT_WORDS: [&str; 3] = ["once", "twice", "thrice"];
const GROUPING: &[&str] = &["repeat", "loop", "do", "(", ")", "[", "]", "{", "}"];
const TIMES: &[&str] = &["x", "*", "×", "^", "times", ",", ":", "."];

/// `L 3`, `3xL`, `left twice`, `repeat 3 { L U }`.
pub(super) fn repeat(typed: &Typed) -> Option<Cause> {
    const MAX_WRITTEN_OUT: usize = 32;
    let count = |token: &Token| {
        let named = COUNT_WORDS
            .iter()
            .position(|&word| token.is(&[word]))
            .map(|index| index + 1);
        named.or(token.text.parse().ok())
    };
    // `Lx3` splits after its `x`.
    let swipes = |token: &Token| {
        Some(token.span.as_str().trim_end_matches(['x', 'X']).to_owned())
            .filter(|word| keywords::is_swipes(word))
    };
    let is_part = |token: &Token| {
        count(token).is_some()
            || swipes(token).is_some()
            || [GROUPING, TIMES, SWIPE_VERBS]
                .iter()
                .any(|words| token.is(words))
    };
    let words: Vec<_> = typed.tokens.iter().filter_map(swipes).collect();
    let counts: Vec<usize> = typed.tokens.iter().filter_map(count).collect();
    if !typed.tokens.iter().all(is_part) || counts.is_empty() || counts.len() > words.len() {
        return None;
    }
    let is_loop = typed.tokens[0].is(&["repeat", "loop"]);
    let error = if is_loop { Habit::Loop } else { Habit::Repeat }.at(&typed.span);
    let is_one_group = counts.len() == 1 && (words.len() == 1 || typed.tokens[0].is(GROUPING));
    let written_out = (is_one_group && (1..=MAX_WRITTEN_OUT).contains(&counts[0]))
        .then(|| Fix::rewrite(&typed.span, &vec![words.join(" "); counts[0]].join(" ")));
    Some(error.with_fixes(written_out).into())
}

/// Loops, variables and the like. A sentence starts with a capital letter, and code does not.
pub(super) fn feature(typed: &Typed) -> Option<Cause> {
    let (first, rest) = typed.tokens.split_first()?;
    let is_sentence =
        first.span.as_str().starts_with(char::is_uppercase) && rest.iter().any(Token::is_free_text);
    if let Some((habit, _)) = FEATURES
        .iter()
        .find(|(_, starts)| first.is(starts) && !is_sentence)
    {
        return Some(habit.at(&typed.span).into());
    }
    let is_name = first.kind == Kind::Name && !keywords::is_known(&first.text);
    let is_assigned = rest.iter().take(2).any(|sign| sign.is(ASSIGNMENTS));
    (is_name && is_assigned).then(|| Habit::Lacks("variables").at(&typed.span).into())
}
