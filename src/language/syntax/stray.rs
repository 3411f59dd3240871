//! Which error it is when text starts no statement.

use super::error::{Advice, SwipeAdvice, SyntaxError};
use super::grammar::{self, Node, Rule};
use super::keywords::{self, is_among};
use super::mistake;
use crate::board::Direction;
use crate::language::diagnostic::wording::closest;
use crate::language::diagnostic::{Diagnostic, Span};

pub(super) fn diagnose(first: &Node) -> Diagnostic {
    let line = Line::new(first);
    mistake::malformed(first)
        .or_else(|| line.numbers())
        .or_else(|| line.misplaced_word())
        .or_else(|| line.misspelt_keyword())
        .or_else(|| line.bad_swipes())
        .or_else(|| line.is_title().then(|| SyntaxError::TitleLine.at(&line.whole)))
        .unwrap_or_else(|| {
            let is_word = first.is(Rule::word);
            (if is_word { SyntaxError::UnknownStart } else { SyntaxError::UnexpectedStart })
                .at(&line.first)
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
        // A lone digit may be a code for a swipe.
        let is_count = matches!(self.tokens.as_slice(), [count] if count.is(Rule::number))
            && self.is_first
            && word.len() > 1
            && !word.starts_with('0');
        let is_row = self.tokens.iter().all(is_grid_part)
            && self.tokens.iter().filter(|token| is_cell(token)).count() > 1;
        let error =
            is_count.then_some(SyntaxError::CountLine).or(is_row.then_some(SyntaxError::RowLine));
        error.map(|error| error.at(&self.whole))
    }

    /// A word that is known, here or in other languages, but starts no statement.
    fn misplaced_word(&self) -> Option<Diagnostic> {
        let word = self.first.as_str();
        let is = |words: &[&str]| is_among(word, words);
        let starts_number = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
        let advice = match word.strip_prefix(['P', 'p']) {
            Some(row) if starts_number(row) => Advice::SpaceAfterP,
            _ if is(&["put", "place", "set"]) => Advice::OtherName("P"),
            _ if is(&["swipe", "move", "slide", "shift"]) => Advice::OtherName("left"),
            _ if is(&["assert", "check"]) => Advice::OtherName("expect"),
            _ if is(&["show", "display", "echo"]) => Advice::OtherName("print"),
            _ if is(&["undo", "repeat", "for", "while", "if"]) => Advice::ControlFlow,
            // These queries are everyday words, which start many a title.
            _ if is(&["moves", "tiles", "best"]) && self.is_title() => return None,
            _ if is(&keywords::queries()) => Advice::Query,
            _ if is(&keywords::after("keypad")) => Advice::KeypadWord,
            _ => return None,
        };
        Some(SyntaxError::Misplaced(advice).at(&self.first))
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
        let advice = match wrong {
            'P' | 'p' => SwipeAdvice::SpaceAroundP,
            '0'..='9' if self.is_first && self.whole.as_str().len() == 1 => {
                SwipeAdvice::CodeOrCount
            }
            _ if is_coded => SwipeAdvice::Code,
            _ if swipes > 0 && word.contains(|sign: char| sign.is_ascii_digit()) => {
                SwipeAdvice::Repeat
            }
            _ => SwipeAdvice::Letters,
        };
        Some(SyntaxError::NotASwipe(advice).at(&self.first.part(offset, wrong.len_utf8())))
    }

    fn is_title(&self) -> bool {
        let text = self.whole.as_str();
        let is_prose = text.starts_with(char::is_alphabetic)
            && (self.tokens.len() > 1
                || text.ends_with(':')
                || text.contains(char::is_uppercase) && text.contains(char::is_lowercase));
        let is_ruled = ["==", "--", "**", "~~"].iter().any(|rule| text.starts_with(rule));
        self.is_first && (is_prose || is_ruled)
    }
}
