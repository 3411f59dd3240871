//! The tables of what a fix may replace or drop: other names, filler words and punctuation.

use super::pattern::Element;
use crate::language::diagnostic::wording::closest;
use crate::language::syntax::command::Comparison;
use crate::language::syntax::error::Habit;
use crate::language::syntax::keywords::{self, Operand, is_among};

/// Each word of a pattern, and what it is called elsewhere.
#[rustfmt::skip]
const OTHER_NAMES: &[(&str, &[&str])] = &[
    ("P", &["put", "place", "set", "add", "spawn", "insert"]),
    ("init", &["new", "create", "setup", "load", "initialize", "initialise"]),
    ("init", &["start", "begin", "restart", "reset"]),
    ("empty", &["blank"]),
    ("print", &["show", "display", "echo", "puts", "println", "printf", "output", "log", "dump"]),
    ("expect", &["assert", "check", "verify", "ensure", "require", "expected"]),
    ("test", &["case", "testcase", "scenario"]),
    ("board", &["grid", "matrix", "state"]),
    ("sum", &["total"]),
    ("max", &["maximum", "highest", "largest", "biggest"]),
    ("score", &["points"]),
    ("cell", &["tile"]),
    ("keypad", &["numpad", "keyboard", "count"]),
    ("from", &["start", "starts", "starting"]),
    ("mod", &["%", "modulo", "modulus"]),
    ("list", &["enumerate"]),
    ("phone", &["telephone"]),
    ("adjacent", &["orthogonal", "neighbours", "neighbors"]),
    ("left", &["west"]),
    ("right", &["east"]),
    ("up", &["north"]),
    ("down", &["south"]),
    ("game", &["board", "grid"]),
    ("contains", &["contain", "has", "have", "includes"]),
    ("clear", &["remove", "delete", "erase"]),
    ("at", &["on", "in", "into", "to", "@"]),
];

/// Other names that never give a certain fix. Functions called `add`, `spawn` or `insert` often
/// take their numbers in another order, and a `count` may be of anything.
pub(super) const UNCERTAIN_NAMES: &[&str] = &["add", "spawn", "insert", "count"];

#[rustfmt::skip]
const COMPARISONS: &[(Comparison, &[&str])] = &[
    (Comparison::Equal, &["===", ":=", "->", "is", "be", "eq", "equal", "equals"]),
    (Comparison::NotEqual, &["!==", "<>", "≠", "not"]),
    (Comparison::Less, &["less", "below", "under"]),
    (Comparison::AtMost, &["=<", "≤", "most"]),
    (Comparison::Greater, &["greater", "more", "above", "over"]),
    (Comparison::AtLeast, &["=>", "≥", "least"]),
];

/// The numbers that people spell out, each at its own index.
const NUMBER_WORDS: [&str; 11] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];
/// What other languages have for the value of an empty cell.
pub(super) const EMPTY_CELLS: &[&str] = &["empty", "blank", "none", "null", "nil"];

pub(super) const NEGATIONS: &[&str] =
    &["not", "no", "!", "!=", "false", "cannot", "can't", "isn't"];

/// Signs that add nothing, wherever they stand in a statement.
pub(super) const PUNCTUATION: &[&str] = &["(", ")", ",", ":", ".", "`", "**"];
/// Signs that make a heading of a word, as in `Left:` or `**Left**`.
pub(super) const HEADING_SIGNS: &[&str] = &[":", "**", "(", ")", "[", "]"];
pub(super) const SQUARE_BRACKETS: &[&str] = &["[", "]"];
pub(super) const ASSIGNMENTS: &[&str] = &["=", ":="];

/// What may stand between any two statements.
pub(super) const CONJUNCTIONS: &[&str] = &[",", "and", "then", "&&"];
/// What may stand only between two operations.
pub(super) const LIST_SIGNS: &[&str] = &["-", "+", "/", "|"];
/// These may mean "then", or a swipe to the right.
pub(super) const ARROWS: &[&str] = &["→", "->", "-->", "=>", ">"];

/// What code calls a method on, as in `game.left()`.
pub(super) const OBJECTS: &[&str] = &["game", "board", "console", "self", "this", "system", "out"];
/// What may stand before the name of a board, as in `let mut grid = [[2, 0], [4, 8]]`.
pub(super) const DECLARATIONS: &[&str] = &[
    "let", "mut", "const", "var", "val", "int", "auto", "initial", "the",
];
pub(super) const SWIPE_VERBS: &[&str] = &[
    "swipe", "move", "slide", "shift", "go", "press", "tilt", "push",
];
/// What may stand between such a verb and its direction, as in `move the tiles to the left`.
pub(super) const AFTER_SWIPE_VERB: &[&str] = &["all", "the", "tiles", "board", "to"];
/// What a list of swipes is called, as in `moves = [L, U]`.
pub(super) const SWIPE_LISTS: &[&str] = &["moves", "swipes", "directions"];

/// Whether a word adds nothing before an element, as `the` in `print the sum`.
pub(super) fn is_filler_before(word: &str, element: Element) -> bool {
    let fillers: &[&str] = match element {
        Element::Keyword("left" | "right" | "up" | "down") | Element::Swipes => {
            return [SWIPE_VERBS, SWIPE_LISTS, &["direction", "arrow"]]
                .iter()
                .any(|fillers| is_among(word, fillers));
        }
        Element::Query => &["the", "that", "equal", "equals", "eq", "true", "get"],
        Element::Comparison | Element::ReversedComparison => {
            &["is", "to", "be", "should", "must", "at", "tile"]
        }
        Element::Keyword("between" | "contains") => &["is", "to", "should"],
        Element::Keyword("empty") | Element::Value(Operand::Size) => {
            &["a", "an", "with", "size", "board", "grid", "game"]
        }
        Element::Value(Operand::Grid) => &["with", "board", "grid"],
        Element::Value(Operand::Row) => &["row", "rows", "at", "cell", "position"],
        Element::Value(Operand::Column) => &["col", "cols", "column", "columns"],
        Element::Value(Operand::Tile | Operand::Expected) => {
            &["a", "an", "value", "val", "tile", "to", "than", "->"]
        }
        Element::Value(Operand::Amount) => &["in", "n", "level", "length"],
        Element::Value(Operand::Keys) => &["at", "on", "with", "from", "key"],
        Element::Hops => &["+", "|", "&", "/", "or", "and"],
        _ => &[],
    };
    is_among(word, fillers)
}

/// Whether a word adds nothing after the last element of a statement, as in `init empty board`.
pub(super) fn is_filler_after(word: &str, last: Element) -> bool {
    let fillers: &[&str] = match last {
        Element::Keyword("empty") | Element::Value(Operand::Size) => &["board", "grid"],
        Element::Query => &["value", "tile"],
        Element::Swipes => &["arrow", "key"],
        _ => &[],
    };
    is_among(word, fillers)
}

pub(super) fn is_other_name(word: &str, keyword: &str) -> bool {
    OTHER_NAMES
        .iter()
        .any(|&(name, others)| name == keyword && is_among(word, others))
}

/// Whether `word` is a slip of the finger for a word of the language, or that word cut short.
pub(super) fn is_misspelling(word: &str, keyword: &str) -> bool {
    // A word as short as `up` has no room for any slip but a doubled letter.
    let mut letters: Vec<char> = word.chars().collect();
    letters.dedup();
    let has_doubled_letter = keyword.len() > 1 && letters.into_iter().eq(keyword.chars());
    if !word.is_ascii() || (closest(word, [keyword]).is_none() && !has_doubled_letter) {
        return false;
    }
    // In `leftu`, the extra letter may be a swipe.
    let extra = word.strip_prefix(keyword).or(word.strip_suffix(keyword));
    let has_own_meaning =
        keywords::is_known(word) || OTHER_NAMES.iter().any(|(_, others)| is_among(word, others));
    !extra.is_some_and(keywords::is_swipes) && !has_own_meaning
}

/// The comparison that a word or a sign of another language stands for.
pub(super) fn comparison(word: &str) -> Option<Comparison> {
    let (comparison, _) = COMPARISONS
        .iter()
        .find(|(_, names)| is_among(word, names))?;
    Some(*comparison)
}

/// The number that a word such as `two` stands for.
pub(super) fn spelled_number(word: &str) -> Option<usize> {
    NUMBER_WORDS.iter().position(|&name| name == word)
}

/// Where a word such as `printsum` or `moveleft` splits into two known ones.
pub(super) fn split_point(word: &str) -> Option<usize> {
    const LONGEST_PAIR: usize = 14;
    const SHORTEST_HALF: usize = 2;
    if word.len() > LONGEST_PAIR || !word.is_ascii() {
        return None;
    }
    (SHORTEST_HALF..=word.len().saturating_sub(SHORTEST_HALF)).find(|&middle| {
        let (first, second) = word.split_at(middle);
        keywords::is_keyword(second)
            && (keywords::is_keyword(first) || is_among(first, SWIPE_VERBS))
    })
}

/// The first word of a statement that `word` stands for, and how `word` differs from it.
pub(super) fn statement_meant(word: &str) -> Option<(&'static str, Habit)> {
    let mut starts = keywords::statements();
    starts.push("P");
    if let Some(start) = starts.iter().find(|start| is_other_name(word, start)) {
        return Some((start, Habit::OtherName(start)));
    }
    if is_among(word, SWIPE_VERBS) {
        return Some(("left", Habit::SwipeVerb));
    }
    let start = starts.iter().find(|start| is_misspelling(word, start))?;
    Some((start, Habit::Misspelt(start)))
}
