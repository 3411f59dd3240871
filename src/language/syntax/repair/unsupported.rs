//! What other languages have and this one does not. No fix here is certain.

use super::cause::Cause;
use super::queries;
use super::tokens::{LooseStatement, LooseToken, TokenKind, whole_line};
use super::vocabulary::{ASSIGNMENTS, SWIPE_VERBS};
use crate::language::diagnostic::{Diagnostic, Fix};
use crate::language::syntax::error::Habit;
use crate::language::syntax::keywords;

/// Each feature, and the words that start a line with it.
#[rustfmt::skip]
const FEATURES: &[(Habit, &[&str])] = &[
    (Habit::Loop, &["repeat", "loop", "for", "foreach", "while", "until", "do"]),
    (Habit::Lacks("conditions"), &["if", "else", "elif", "unless", "switch"]),
    (Habit::Lacks("functions"), &["def", "function", "fn", "func", "macro", "return"]),
    (Habit::Lacks("imports"), &["import", "include"]),
    (Habit::Undo, &["undo", "redo", "back"]),
    (Habit::Lacks("variables"), &["let", "var", "const"]),
    (Habit::Search, &["solve", "search", "find", "hint"]),
    (Habit::Ending, &["end", "endtest", "done", "exit", "quit", "stop"]),
    (Habit::Help, &["help", "?"]),
    (Habit::ReplCommand, &[":"]),
];
const RANDOM_WORDS: &[&str] = &["random", "randomly", "rand", "seed", "shuffle"];

/// The most repeats that a fix writes out.
const MAX_WRITTEN_OUT: usize = 32;
/// The words and signs that may stand around repeated swipes, and between them and their count.
const GROUPING: &[&str] = &["repeat", "loop", "do", "(", ")", "[", "]", "{", "}"];
const TIMES: &[&str] = &["x", "*", "×", "^", "times", ",", ":", "."];

/// `L 3`, `3xL`, `left twice`, `repeat 3 { L U }`.
pub(super) fn repeat(statement: &LooseStatement) -> Option<Cause> {
    let mut swipes = Vec::new();
    let mut counts = Vec::new();
    for token in &statement.tokens {
        // `Lx3` splits after its `x`.
        let word = token.span.as_str().trim_end_matches(['x', 'X']);
        if keywords::is_swipes(word) {
            swipes.push(word);
        } else if let Some(count) = repeat_count(token) {
            counts.push(count);
            // `3L` is one token, as it may also be a long integer.
            if let Some(suffix @ ("L" | "l")) = word.strip_prefix(&token.text) {
                swipes.push(suffix);
            }
        } else if !token.is_any(GROUPING) && !token.is_any(TIMES) && !token.is_any(SWIPE_VERBS) {
            return None;
        }
    }
    if counts.is_empty() || counts.len() > swipes.len() {
        return None;
    }

    let first = &statement.tokens[0];
    let habit = if first.is_any(&["repeat", "loop"]) {
        Habit::Loop
    } else {
        Habit::Repeat
    };
    let mut error = habit.at(&statement.span);
    if let Some(swipes) = written_out(&swipes, &counts, first.is_any(GROUPING)) {
        error = error.with_fix(Fix::rewrite(&statement.span, &swipes.join(" ")));
    }
    Some(error.into())
}

/// The swipes, each as often as its count says. One count is for all only if they are a group: in
/// `L U 3`, it may be for both swipes or only for the last.
fn written_out<'a>(swipes: &[&'a str], counts: &[usize], is_group: bool) -> Option<Vec<&'a str>> {
    if counts
        .iter()
        .any(|count| !(1..=MAX_WRITTEN_OUT).contains(count))
    {
        return None;
    }
    if counts.len() == swipes.len() {
        let mut all = Vec::new();
        for (&swipe, &count) in swipes.iter().zip(counts) {
            all.extend(vec![swipe; count]);
        }
        return Some(all);
    }
    match counts {
        [count] if is_group => Some(swipes.repeat(*count)),
        _ => None,
    }
}

fn repeat_count(token: &LooseToken) -> Option<usize> {
    match token.text.as_str() {
        "once" => Some(1),
        "twice" => Some(2),
        "thrice" => Some(3),
        digits => digits.parse().ok(),
    }
}

/// Loops, variables and the like.
pub(super) fn feature(statement: &LooseStatement) -> Option<Diagnostic> {
    let span = &statement.span;
    let habit = feature_used(statement)?;
    let error = habit.at(span);
    Some(match habit {
        Habit::Ending => {
            let line = whole_line(span);
            let removed = if line.as_str().trim() == span.as_str() {
                &line
            } else {
                span
            };
            error.with_fix(Fix::possible("remove it").replace(removed, ""))
        }
        // `board = 3` assigns to the board, and does not ask for it.
        Habit::Lacks(_) if !statement.tokens[0].means("board") => {
            error.with_fixes(queries::query_fix(statement))
        }
        _ => error,
    })
}

fn feature_used(statement: &LooseStatement) -> Option<Habit> {
    let (first, rest) = statement.tokens.split_first()?;
    // A sentence starts with a capital letter, and code does not.
    let is_sentence = first.span.as_str().starts_with(char::is_uppercase)
        && rest.iter().any(LooseToken::is_free_text);
    if !is_sentence
        && let Some((habit, _)) = FEATURES.iter().find(|(_, starts)| first.is_any(starts))
    {
        return Some(*habit);
    }
    let is_code = !is_sentence || keywords::starts_statement(&first.text);
    if is_code && statement.has_any(RANDOM_WORDS) {
        return Some(Habit::Random);
    }
    // `x = 3`, or `int x = 3`.
    let is_name =
        first.kind == TokenKind::Name && (first.is("board") || !keywords::is_known(&first.text));
    if is_name && rest.iter().take(2).any(|sign| sign.is_any(ASSIGNMENTS)) {
        return Some(Habit::Lacks("variables"));
    }
    None
}
