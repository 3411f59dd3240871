//! The tables of what a fix may replace or drop: other names, filler words and punctuation.

use crate::language::diagnostic::wording::closest;
use crate::language::syntax::command::Comparison;
use crate::language::syntax::error::Habit;
use crate::language::syntax::keywords::{self, Slot, is_among};

/// What the language's words are called elsewhere.
const OTHER_NAMES: &[(&str, &[&str])] = &[
    ("P", &["put", "place", "set", "add", "spawn", "insert"]),
    (
        "init",
        &["new", "create", "setup", "load", "initialize", "initialise"],
    ),
    ("init", &["start", "begin", "restart", "reset"]),
    ("empty", &["blank"]),
    (
        "print",
        &[
            "show", "display", "echo", "puts", "println", "printf", "output", "log", "dump",
        ],
    ),
    (
        "expect",
        &["assert", "check", "verify", "ensure", "require", "expected"],
    ),
    ("test", &["case", "testcase", "scenario"]),
    ("board", &["grid", "matrix"]),
    ("sum", &["total"]),
    ("max", &["maximum", "highest", "largest", "biggest"]),
    ("score", &["points"]),
    ("cell", &["tile"]),
    ("keypad", &["numpad", "keyboard"]),
    ("from", &["start", "starts", "starting"]),
    ("mod", &["%", "modulo", "modulus"]),
    ("list", &["enumerate"]),
    ("phone", &["telephone"]),
    ("adjacent", &["orthogonal", "neighbours", "neighbors"]),
    ("left", &["west"]),
    ("right", &["east"]),
    ("up", &["north"]),
    ("down", &["south"]),
    ("clear", &["remove", "delete", "erase"]),
    ("at", &["on", "in", "into", "to", "@"]),
];

/// Functions with these names often take their numbers in another order.
pub(super) const UNCERTAIN_NAMES: &[&str] = &["add", "spawn", "insert"];

const COMPARISONS: &[(Comparison, &[&str])] = &[
    (
        Comparison::Equal,
        &["===", ":=", "->", "is", "be", "eq", "equal", "equals"],
    ),
    (Comparison::NotEqual, &["!==", "<>", "≠", "not"]),
    (Comparison::Less, &["less", "below", "under"]),
    (Comparison::AtMost, &["=<", "≤", "most"]),
    (Comparison::Greater, &["greater", "more", "above", "over"]),
    (Comparison::AtLeast, &["=>", "≥", "least"]),
];

/// Signs that add nothing, wherever they stand in a statement.
pub(super) const PUNCTUATION: &[&str] = &["(", ")", ",", ":", ".", "`", "**"];
pub(super) const HEADING_SIGNS: &[&str] = &[":", "**", "(", ")", "[", "]"];
pub(super) const SQUARE_BRACKETS: &[&str] = &["[", "]"];
pub(super) const ASSIGNMENTS: &[&str] = &["=", ":="];

/// What may stand between any two statements, and what only between two operations.
pub(super) const CONJUNCTIONS: &[&str] = &[",", "and", "then", "&&"];
pub(super) const LIST_SIGNS: &[&str] = &["-", "/", "|"];
/// These may mean "then", or a swipe to the right.
pub(super) const ARROWS: &[&str] = &["→", "->", "-->", "=>", ">"];

/// What code calls a method on, as in `game.left()`.
pub(super) const OBJECTS: &[&str] = &["game", "board", "console", "self", "this", "system", "out"];
pub(super) const DECLARATIONS: &[&str] = &[
    "let", "mut", "const", "var", "val", "int", "auto", "initial", "the",
];
pub(super) const SWIPE_VERBS: &[&str] = &[
    "swipe", "move", "slide", "shift", "go", "press", "tilt", "push",
];

/// The words that add nothing before a slot.
pub(super) fn is_filler(word: &str, slot: Slot) -> bool {
    let fillers: &[&str] = match slot {
        Slot::Keyword("left" | "right" | "up" | "down") | Slot::Argument("SWIPES") => {
            return is_among(word, SWIPE_VERBS)
                || is_among(word, &["moves", "swipes", "direction", "arrow"]);
        }
        Slot::Query => &["the", "that", "equal", "equals", "eq", "true", "get"],
        Slot::Comparison => &["is", "to", "be", "should", "must", "at", "tile"],
        Slot::Keyword("empty") | Slot::Argument("ROWSxCOLUMNS") => {
            &["a", "an", "with", "size", "board", "grid", "game"]
        }
        Slot::Argument("GRID") => &["with", "board", "grid"],
        Slot::Argument("ROW") => &["row", "at"],
        Slot::Argument("COLUMN") => &["col", "column"],
        Slot::Argument("VALUE") => &["a", "an", "value", "val", "tile", "to", "than", "->"],
        Slot::Argument("N") => &["in", "n", "level", "length"],
        Slot::Argument("KEYS") => &["at", "on", "with", "from", "key"],
        Slot::Keyword(_) | Slot::Argument(_) | Slot::Optional(..) | Slot::Layout | Slot::Hops => {
            &[]
        }
    };
    is_among(word, fillers)
}

/// The nouns that add nothing after the last slot of a statement, as in `init empty board`.
pub(super) fn is_noun_after(word: &str, slot: Slot) -> bool {
    matches!(
        slot,
        Slot::Keyword("empty") | Slot::Argument("ROWSxCOLUMNS")
    ) && is_among(word, &["board", "grid"])
}

pub(super) fn is_other_name(word: &str, known: &str) -> bool {
    OTHER_NAMES
        .iter()
        .any(|&(own, others)| own == known && is_among(word, others))
}

/// Whether `word` is a slip of the finger for a word of the language, or that word cut short.
pub(super) fn is_misspelling(word: &str, known: &str) -> bool {
    // In `leftu`, the extra letter may be a swipe.
    let extra = word
        .strip_prefix(known)
        .or_else(|| word.strip_suffix(known));
    let is_own_word =
        || keywords::is_known(word) || OTHER_NAMES.iter().any(|(_, others)| is_among(word, others));
    word.is_ascii()
        && closest(word, [known]).is_some()
        && !extra.is_some_and(keywords::is_swipes)
        && !is_own_word()
}

/// The comparison that a word or a sign of another language stands for.
pub(super) fn comparison(word: &str) -> Option<Comparison> {
    COMPARISONS
        .iter()
        .find(|(_, names)| is_among(word, names))
        .map(|&(comparison, _)| comparison)
}

/// Where a word such as `printsum` or `moveleft` splits into two known ones.
pub(super) fn split_point(word: &str) -> Option<usize> {
    const LONGEST: usize = 14;
    let is_keyword = |part: &str| keywords::forms_with(part).next().is_some();
    if word.len() > LONGEST || !word.is_ascii() {
        return None;
    }
    (2..word.len().saturating_sub(1)).find(|&at| {
        let (first, second) = word.split_at(at);
        is_keyword(second) && (is_keyword(first) || is_among(first, SWIPE_VERBS))
    })
}

/// The first word of a statement that `word` stands for, and how it differs from it.
pub(super) fn statement_meant(word: &str) -> Option<(&'static str, Habit)> {
    let starts = || keywords::statements().into_iter().chain(["P"]);
    let is_verb = is_among(word, SWIPE_VERBS);
    if let Some(start) = starts()
        .find(|it| is_other_name(word, it))
        .or(is_verb.then_some("left"))
    {
        return Some((start, Habit::OtherName));
    }
    Some((
        starts().find(|start| is_misspelling(word, start))?,
        Habit::Misspelt,
    ))
}
