//! Reports for text that starts no statement: what it looks like, and how to write that.

use super::grammar::{self, Node, Rule};
use super::keywords::{self, is_among};
use super::mistake;
use crate::board::Direction;
use crate::language::diagnostic::wording::{closest, quoted};
use crate::language::diagnostic::{Code, Diagnostic, Span};

const SWIPES: &str = "swipes are `L`, `R`, `U` and `D`";
const NO_CODES: &str = "digits and WASD mean different things on every site";

/// What other languages call things.
const OTHER_WORDS: [(&[&str], &str); 5] = [
    (&["put", "place", "set"], "to set a cell, write `P ROW COLUMN VALUE`"),
    (&["swipe", "move", "slide", "shift"], "write the direction alone: `L`, or `left`"),
    (&["assert", "check"], "write `expect QUERY = VALUE`"),
    (&["show", "display", "echo"], "write `print`"),
    (&["undo", "repeat", "for", "while", "if"], "a script only runs forward, each statement once"),
];

pub(super) fn diagnose(first: &Node) -> Diagnostic {
    let line = Line::new(first);
    mistake::malformed(first)
        .or_else(|| line.numbers())
        .or_else(|| misplaced_word(&line.first))
        .or_else(|| line.misspelt_keyword())
        .or_else(|| line.bad_swipes())
        .or_else(|| line.title())
        .unwrap_or_else(|| {
            let help = "a statement starts with a swipe, `P`, `init`, `keypad`, `print`, `expect` or `test`";
            let (code, label) = (Code::Unexpected, "no statement starts with this");
            let error = if first.is(Rule::word) {
                Diagnostic::new(Code::UnknownWord, format!("unknown word {}", line.first.quoted()))
            } else {
                Diagnostic::new(code, format!("unexpected {}", line.first.quoted()))
            };
            error.at(&line.first, label).with_help(help)
        })
}

/// The start of a statement that is none.
struct Line<'a> {
    first: Span,
    tokens: Vec<Node<'a>>,
    /// From the first token through the last one.
    whole: Span,
    /// Whether nothing stands before it on its line.
    is_first: bool,
}

impl<'a> Line<'a> {
    fn new(first: &Node<'a>) -> Self {
        const ENOUGH_TO_TELL: usize = 200;
        let tokens = grammar::tokens_from(first.clone()).take(ENOUGH_TO_TELL);
        let tokens: Vec<_> = tokens.filter(|token| !token.is(Rule::stop)).collect();
        let first = first.span();
        Self {
            whole: tokens.last().map_or(first.clone(), |last| first.through(&last.span())),
            is_first: first.indent().is_some(),
            first,
            tokens,
        }
    }

    fn numbers(&self) -> Option<Diagnostic> {
        let is_cell =
            |token: &Node| token.is(Rule::number) || [".", "-", "_"].contains(&token.as_str());
        let is_grid_part =
            |token: &Node| is_cell(token) || [",", "/", "[", "]", "|"].contains(&token.as_str());
        let word = self.first.as_str();
        let (message, help) = match self.tokens.as_slice() {
            [count]
                if self.is_first
                    && count.is(Rule::number)
                    && word.len() > 1
                    && !word.starts_with('0') =>
            {
                (
                    "this line looks like a count",
                    "a script needs no count of its operations: delete the line, or write `keypad N` to count key sequences",
                )
            }
            tokens
                if tokens.iter().all(is_grid_part)
                    && tokens.iter().filter(|token| is_cell(token)).count() > 1 =>
            {
                (
                    "this line looks like a row of a board",
                    "put the rows between `init [` and `]`; for an empty board, write its size as in `init 4x4`",
                )
            }
            _ => return None,
        };
        let error = Diagnostic::new(Code::StrayLine, message);
        Some(error.at(&self.whole, "not a statement").with_help(help))
    }

    fn misspelt_keyword(&self) -> Option<Diagnostic> {
        let word = self.first.as_str();
        closest(word, keywords::statements())
            .filter(|_| !word.ends_with(':') || self.tokens.len() == 1)?;
        Some(mistake::unknown_word(&self.first, "statement", &keywords::statements()))
    }

    fn bad_swipes(&self) -> Option<Diagnostic> {
        let word = self.first.as_str();
        let is_swipe =
            |letter: char| u8::try_from(letter).ok().and_then(Direction::from_letter).is_some();
        let is_code = |letter: char| letter.is_ascii_digit() || "WASDwasd".contains(letter);
        let (length, swipes) =
            (word.chars().count(), word.chars().filter(|&letter| is_swipe(letter)).count());
        let is_one_case = !word.contains(char::is_lowercase) || !word.contains(char::is_uppercase);
        let is_coded = word.chars().all(is_code);
        let is_repeated = swipes == 1
            && word
                .chars()
                .all(|sign| is_swipe(sign) || sign.is_ascii_digit() || "*xX".contains(sign));
        let is_letter = length == 1 && word.contains(char::is_alphabetic);
        if !(is_letter || is_one_case && (is_coded || 2 * swipes >= length || is_repeated)) {
            return None;
        }
        let (offset, wrong) = word.char_indices().find(|&(_, letter)| !is_swipe(letter))?;
        let help = match wrong {
            'P' | 'p' => "put a space on each side of `P`".to_owned(),
            '0'..='9' if self.is_first && self.whole.as_str().len() == 1 => {
                format!("{SWIPES} ({NO_CODES}); if this line is a count, delete it")
            }
            _ if swipes > 0 && !is_coded && word.contains(|sign: char| sign.is_ascii_digit()) => {
                format!("{SWIPES}; there is no repeat count, so three are `LLL`")
            }
            _ if is_coded => format!("{SWIPES} ({NO_CODES})"),
            _ => SWIPES.to_owned(),
        };
        let error = Diagnostic::new(Code::NotASwipe, format!("`{wrong}` is not a swipe"));
        Some(
            error
                .at(&self.first.part(offset, wrong.len_utf8()), "not L, R, U or D")
                .with_help(help),
        )
    }

    fn title(&self) -> Option<Diagnostic> {
        let text = self.whole.as_str();
        let is_prose = text.starts_with(char::is_alphabetic)
            && (self.tokens.len() > 1
                || text.ends_with(':')
                || text.contains(char::is_uppercase) && text.contains(char::is_lowercase));
        let is_ruled = ["==", "--", "**", "~~"].iter().any(|rule| text.starts_with(rule));
        (self.is_first && (is_prose || is_ruled)).then(|| {
            Diagnostic::new(Code::StrayLine, "this line looks like a title")
                .at(&self.whole, "not a statement")
                .with_help("make it a comment with `#`, or start a case with `test \"name\"`")
        })
    }
}

/// A word of the language that cannot start a statement, or a `P` that touches its row.
fn misplaced_word(span: &Span) -> Option<Diagnostic> {
    let word = span.as_str();
    let help = match word.strip_prefix(['P', 'p']) {
        Some(row) if row.starts_with(|first: char| first.is_ascii_digit()) => {
            format!("put a space after `P`: {}", quoted(&format!("P {row}")))
        }
        _ if let Some((_, advice)) =
            OTHER_WORDS.iter().find(|(words, _)| is_among(word, words)) =>
        {
            (*advice).to_owned()
        }
        _ if is_among(word, &keywords::queries()) => format!("to show it, write `print {word}`"),
        _ if is_among(word, &keywords::after("keypad")) => format!("did you mean `keypad {word}`?"),
        _ => return None,
    };
    let error = Diagnostic::new(Code::UnknownWord, format!("{} is not a statement", span.quoted()));
    Some(error.at(span, "no statement starts with this").with_help(help))
}
