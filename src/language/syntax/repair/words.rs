//! What a word may mean: other languages' names for the keywords, and misspellings of them.

use super::draft::{Kind, Token};
use crate::language::syntax::{arrows, keywords, lower};

/// The verbs that prose and other languages put before a direction.
pub(super) const SWIPE_VERBS: &str = "swipe move slide shift go press tilt push";

/// Words that name a part of a document, and so show that a line is a title.
pub(super) const HEADINGS: &str = "moves swipes operations operation ops op steps commands command \
    directions direction actions action input script game puzzle solution example sequence level round";

/// Things that a person might want done, and that the language cannot do.
const OTHER_ACTIONS: &str = "undo redo repeat again twice thrice times same rotate flip transpose \
    mirror reverse merge combine shuffle random remove delete erase clear swap double skip not";

/// What a keyword is called elsewhere.
pub(super) fn other_names(keyword: &str) -> &'static str {
    match keyword {
        "P" => "put place set add spawn insert",
        "init" => "new reset restart start begin setup create initialize initialise load",
        "empty" => "blank",
        "print" => "show display echo puts println printf output log write dump draw get",
        "expect" => "assert check verify ensure require expected",
        "test" => "it case testcase scenario",
        "board" => "grid matrix",
        "sum" => "total",
        "max" => "maximum highest largest biggest",
        "score" => "points",
        "cell" => "tile",
        "keypad" => "numpad keyboard",
        "from" => "start starts starting begin beginning",
        "mod" => "% modulo modulus",
        "list" => "enumerate",
        "phone" => "telephone",
        "adjacent" => "orthogonal neighbours neighbors",
        "left" => "west",
        "right" => "east",
        "up" => "north",
        "down" => "south",
        _ => "",
    }
}

pub(super) fn is_named(token: &Token, keyword: &str) -> bool {
    token.kind == Kind::Name && token.text.eq_ignore_ascii_case(keyword)
        || token.is(other_names(keyword))
}

pub(super) fn is_keyword(word: &str) -> bool {
    keywords::forms_with(word).next().is_some()
}

pub(super) fn is_swipes(token: &Token) -> bool {
    token.kind != Kind::Quoted && lower::is_swipes(&token.text)
}

/// Whether `word` is `keyword` with one slip of the finger, or cut short.
pub(super) fn is_misspelling(word: &str, keyword: &str) -> bool {
    // In `leftu`, the extra letter may be a swipe.
    let extra = word.strip_prefix(keyword).or_else(|| word.strip_suffix(keyword));
    if word.len().abs_diff(keyword.len()) > 3 || extra.is_some_and(lower::is_swipes) {
        return false;
    }
    let slips = match keyword.len() {
        0..=2 => 0,
        3..=6 => 1,
        _ => 2,
    };
    let is_near = word
        .strip_prefix(keyword)
        .is_some_and(|extra| extra.len() == 1 && keyword.ends_with(extra))
        || strsim::osa_distance(word, keyword) <= slips
        || word.len() >= 4 && keyword.starts_with(word);
    is_near && word.is_ascii() && !lower::is_swipes(word) && !is_keyword(word)
}

/// Where a word such as `printsum` or `moveleft` splits into two known ones.
pub(super) fn split_point(word: &str) -> Option<usize> {
    const LONGEST: usize = 14;
    if !(4..=LONGEST).contains(&word.len()) || !word.is_ascii() {
        return None;
    }
    (2..word.len() - 1).find(|&at| {
        let (first, second) = word.split_at(at);
        is_keyword(second)
            && (is_keyword(first) || SWIPE_VERBS.split(' ').any(|verb| verb == first))
    })
}

/// Whether a text may be an operation or a check, so that no certain fix can make it a comment.
pub(super) fn may_act(tokens: &[Token]) -> bool {
    let statements = keywords::statements();
    let is_statement = |token: &Token| {
        // The first word of a long sentence is no misspelling: `Let me know` is not about `left`.
        let is = |keyword: &&str| {
            is_named(token, keyword) || tokens.len() < 6 && is_misspelling(&token.text, keyword)
        };
        statements.iter().any(is) || is_named(token, "P") || token.is(SWIPE_VERBS)
    };
    let is_code = |word: &str| keywords::is_among(word, &statements) || lower::is_swipes(word);
    let is_action = |token: &Token| {
        let swipes = token.text.chars().filter(|letter| "lrud".contains(*letter)).count();
        let is_upper_case = !token.span.as_str().contains(char::is_lowercase);
        lower::is_swipes(&token.text)
            || token.kind == Kind::Name && is_upper_case && 2 * swipes >= token.text.len()
            || keywords::is_among(&token.text, &statements)
            || token.text.chars().any(|sign| arrows::direction(sign).is_some())
            || token.kind == Kind::Quoted && token.text.split([' ', ';']).any(is_code)
            || token.is("p should must == != <= >= ^")
            || token.is(OTHER_ACTIONS)
    };
    let numbers =
        tokens.iter().filter(|token| matches!(token.kind, Kind::Number | Kind::Size)).count();
    let is_result = |token: &Token| {
        keywords::queries().iter().any(|query| is_named(token, query))
            || token.is("result answer is =")
    };
    let mut names = tokens.iter().filter(|token| token.kind == Kind::Name);
    names.find(|name| !name.is("then now next first finally please and")).is_some_and(is_statement)
        || tokens.iter().any(is_action)
        || numbers > 1
        // The puzzle's own name is no result.
        || tokens.iter().any(is_result) && tokens.iter().any(|token| matches!(token.kind, Kind::Number | Kind::Size) && !is_game_name(tokens, token))
}

fn is_game_name(tokens: &[Token], number: &Token) -> bool {
    number.text == "2048" && tokens.iter().any(|token| token.is("game puzzle script"))
}
