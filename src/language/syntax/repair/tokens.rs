//! A broken statement as tokens, split as other languages and prose would split it.

use super::vocabulary;
use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{SourceChunk, Span};
use crate::language::syntax::grammar::{self, Node, Rule};
use crate::language::syntax::grid::is_row;
use crate::language::syntax::keywords::{self, is_among};

/// A longer statement keeps the parser's report.
const MAX_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TokenKind {
    Name,
    Number,
    /// `4x4`, or `4 by 4`.
    Size,
    /// A string in any quotes.
    Quoted,
    Sign,
}

/// A token by the rules of `grammar/loose.pest`.
#[derive(Clone)]
pub(super) struct LooseToken {
    pub kind: TokenKind,
    pub span: Span,
    /// The token as a script would write it: `left` for `Left`, `10^9` for `10**9`. For a string, it
    /// is what stands between the quotes.
    pub text: String,
}

impl LooseToken {
    fn new(node: &Node) -> Self {
        let written = node.as_str();
        let (kind, text) = match node.rule() {
            Rule::loose_name => (TokenKind::Name, written.to_lowercase()),
            Rule::loose_number => (TokenKind::Number, numeral(node.first_child().as_str())),
            Rule::loose_size => {
                let sides = node.children().map(|side| side.as_str());
                (TokenKind::Size, joined(sides, "x"))
            }
            Rule::loose_string => (TokenKind::Quoted, without_quotes(written).to_owned()),
            _ => (TokenKind::Sign, written.replace(' ', "")),
        };
        Self {
            kind,
            span: node.span(),
            text,
        }
    }

    /// The two tokens of a name such as `printsum`.
    fn halves(&self) -> Option<[Self; 2]> {
        if self.kind != TokenKind::Name || !self.span.as_str().is_ascii() {
            return None;
        }
        let middle = vocabulary::split_point(&self.text)?;
        Some([0..middle, middle..self.text.len()].map(|range| Self {
            kind: TokenKind::Name,
            span: self.span.part(range.start, range.len()),
            text: self.text[range].to_owned(),
        }))
    }

    /// Whether it is this word or sign, in any letter case and not in quotes.
    pub fn is(&self, word: &str) -> bool {
        self.is_any(&[word])
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        self.kind != TokenKind::Quoted && is_among(&self.text, words)
    }

    /// Whether it is this word of the language, or what that word is called elsewhere.
    pub fn means(&self, keyword: &str) -> bool {
        self.is(keyword)
            || self.kind != TokenKind::Quoted && vocabulary::is_other_name(&self.text, keyword)
    }

    pub fn touches(&self, next: &Self) -> bool {
        self.span.range.end == next.span.range.start
    }

    /// Whether it is a word that the language lacks. A single letter may be a key.
    pub fn is_free_text(&self) -> bool {
        let is_word = self.kind == TokenKind::Name && self.text.len() > 1;
        (is_word && !keywords::is_known(&self.text))
            || self.text.contains(char::REPLACEMENT_CHARACTER)
    }
}

/// The tokens of a broken statement, up to its `;`, its comment or its line end.
pub(super) struct LooseStatement {
    pub tokens: Vec<LooseToken>,
    /// From its first token through its last. Without tokens, it is empty.
    pub span: Span,
    /// Another language's comment marker, if that is what ends it.
    pub comment_marker: Option<Span>,
}

impl LooseStatement {
    /// The statement that starts at an empty span, unless it is too long.
    pub fn at(start: &Span) -> Option<Self> {
        // One token may be as long as its line, so the end is looked for before any is read.
        let ahead = start.after().as_bytes();
        memchr::memchr2(b'\n', b';', &ahead[..ahead.len().min(MAX_BYTES)])?;

        let mut tokens = Vec::new();
        let mut offset = start.range.start;
        while offset - start.range.start < MAX_BYTES {
            let node = grammar::parse(Rule::loose_token, &start.chunk, offset).first_child();
            if node.is(Rule::loose_end) || node.is(Rule::comment_marker) {
                return Some(Self::ending_at(&node, tokens));
            }
            let token = LooseToken::new(&node);
            match token.halves() {
                Some(halves) => tokens.extend(halves),
                None => tokens.push(token),
            }
            offset = node.end();
        }
        None
    }

    fn ending_at(end: &Node, tokens: Vec<LooseToken>) -> Self {
        let span = match (tokens.first(), tokens.last()) {
            (Some(first), Some(last)) => first.span.through(&last.span),
            _ => end.span().start(),
        };
        let comment_marker = match end.rule() {
            Rule::comment_marker => Some(end.span()),
            _ => None,
        };
        Self {
            tokens,
            span,
            comment_marker,
        }
    }

    pub fn of_text(text: &str) -> Option<Self> {
        Self::at(&Span::new(&SourceChunk::alone("", text), 0..0))
    }

    pub fn has_any(&self, words: &[&str]) -> bool {
        self.tokens.iter().any(|token| token.is_any(words))
    }

    /// The index of the first token that starts at an offset or after it.
    pub fn index_at(&self, offset: usize) -> usize {
        self.tokens
            .partition_point(|token| token.span.range.start < offset)
    }

    /// Its tokens from a place on.
    pub fn tokens_from(&self, place: &Span) -> &[LooseToken] {
        &self.tokens[self.index_at(place.range.start)..]
    }

    /// From its start to a place in it.
    pub fn text_before(&self, place: &Span) -> Span {
        place.with_range(self.span.range.start.min(place.range.start)..place.range.start)
    }

    /// From a place in it to its end.
    pub fn text_from(&self, place: &Span) -> Span {
        place.with_range(place.range.start..self.span.range.end.max(place.range.start))
    }
}

/// Whether a text starts as a sentence or a title does, and not as code or as `SHOUTING`.
pub(super) fn is_capitalised(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase)
}

/// The lines below a span, each without its line end.
pub(super) fn lines_below(span: &Span) -> impl Iterator<Item = Span> {
    std::iter::successors(line_below(span), line_below)
}

fn line_below(span: &Span) -> Option<Span> {
    let start = span.range.end + span.after().find('\n')? + 1;
    if start == span.chunk.content().len() {
        return None;
    }
    Some(span.with_range(span.chunk.line_around(start)))
}

/// A line with its line end.
pub(super) fn whole_line(span: &Span) -> Span {
    let line = span.with_range(span.chunk.line_around(span.range.start));
    let line_end = line.after().find('\n').map_or(0, |offset| offset + 1);
    line.part(0, line.range.len() + line_end)
}

/// The lines that hold code before a span, from the nearest. The first may be a part of its own line.
pub(super) fn code_before(span: &Span) -> impl Iterator<Item = &str> {
    const MAX_LINES: usize = 200;
    let before = span.before();
    let near = &before[before.floor_char_boundary(before.len().saturating_sub(MAX_BYTES))..];
    near.rsplit('\n')
        .take(MAX_LINES)
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// Whether a line without its line end, as [`code_before`] gives it, is a row of a grid.
pub(super) fn is_row_line(line: &str) -> bool {
    is_row(&format!("{line}\n"))
}

fn without_quotes(string: &str) -> &str {
    let mut characters = string.chars();
    characters.next();
    characters.next_back();
    characters.as_str()
}

/// `10^9+7` for `10**9 + 7`, `2^10` for `1 << 10`, and `2` for `2.0`.
fn numeral(formula: &str) -> String {
    let text = formula
        .replace(char::is_whitespace, "")
        .replace("**", "^")
        .replace("e+", "e")
        .replace("E+", "e");
    if let Some(shift) = text.strip_prefix("1<<")
        && shift.bytes().all(|digit| digit.is_ascii_digit())
    {
        return format!("2^{shift}");
    }
    let whole = text.strip_suffix(".0").or(text.strip_suffix(".00"));
    whole.unwrap_or(&text).replace(".0e", "e")
}
