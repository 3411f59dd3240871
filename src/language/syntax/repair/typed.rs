//! A broken statement as tokens, split as other languages and prose would split it.

use super::words;
use crate::language::diagnostic::{SourceChunk, Span};
use crate::language::syntax::grammar::{self, Node, Rule};
use crate::language::syntax::keywords::{self, is_among};

/// A longer statement keeps the parser's report.
const MAX_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    Size,
    /// A string in any quotes.
    Quoted,
    Sign,
}

#[derive(Clone)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
    /// A name in lower case, a number or a size as a script writes it, or what a string holds.
    pub text: String,
}

pub(super) struct Typed {
    pub tokens: Vec<Token>,
    /// From its first token through its last. It is empty at the marker if there is none.
    pub span: Span,
    /// Another language's comment marker, if that is what ends it.
    pub marker: Option<Span>,
}

impl Token {
    pub fn is(&self, words: &[&str]) -> bool {
        self.kind != Kind::Quoted && is_among(&self.text, words)
    }

    pub fn touches(&self, next: &Self) -> bool {
        self.span.range.end == next.span.range.start
    }

    /// Whether it is a word that the language lacks. A single letter may be a key.
    pub fn is_free_text(&self) -> bool {
        let is_word =
            self.kind == Kind::Name && self.text.len() > 1 && !keywords::is_known(&self.text);
        is_word || self.text.contains(char::REPLACEMENT_CHARACTER)
    }
}

impl Typed {
    /// The statement that starts at an empty span.
    pub fn at(start: &Span) -> Option<Self> {
        // One token may be as long as its line.
        let ahead = &start.after().as_bytes()[..start.after().len().min(MAX_BYTES)];
        memchr::memchr2(b'\n', b';', ahead)?;
        let (mut tokens, mut offset) = (Vec::<Token>::new(), start.range.start);
        let end = loop {
            let node = grammar::parse(Rule::loose_token, &start.chunk, offset)
                .children()
                .required();
            if node.is(Rule::loose_end) || node.is(Rule::comment_marker) {
                break node;
            }
            offset = Some(node.end()).filter(|end| end - start.range.start < MAX_BYTES)?;
            push(&mut tokens, &node);
        };
        let ends = tokens.first().zip(tokens.last());
        let span = ends.map_or(end.span().part(0, 0), |(first, last)| {
            first.span.through(&last.span)
        });
        Some(Self {
            tokens,
            span,
            marker: end.is(Rule::comment_marker).then(|| end.span()),
        })
    }

    pub fn of_text(text: &str) -> Option<Self> {
        Self::at(&Span::new(&SourceChunk::alone("", text), 0..0))
    }

    /// Its tokens from a place on.
    pub fn tokens_from(&self, place: &Span) -> &[Token] {
        &self.tokens[self
            .tokens
            .partition_point(|it| it.span.range.start < place.range.start)..]
    }

    /// From a place in it to its end.
    pub fn rest_from(&self, place: &Span) -> Span {
        place.with_range(place.range.start..self.span.range.end.max(place.range.start))
    }
}

/// The lines below a span, each without its line end.
pub(super) fn lines_below(span: &Span) -> impl Iterator<Item = Span> {
    let next = |last: &Span| {
        let start = last.range.end + last.after().find('\n')? + 1;
        (start < last.chunk.content().len()).then(|| last.with_range(last.chunk.line_around(start)))
    };
    std::iter::successors(next(span), next)
}

/// The lines that hold code before a span, from the nearest. The first may be a part of its own line.
pub(super) fn code_before(span: &Span) -> impl Iterator<Item = &str> {
    const MAX_LINES: usize = 200;
    let before = span.before();
    let near = &before[before.floor_char_boundary(before.len().saturating_sub(MAX_BYTES))..];
    let lines = near.rsplit('\n').take(MAX_LINES).map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn push(tokens: &mut Vec<Token>, node: &Node) {
    let (span, written) = (node.span(), node.as_str());
    let (kind, text) = match node.rule() {
        Rule::loose_name => (Kind::Name, written.to_lowercase()),
        Rule::loose_number => (Kind::Number, numeral(node.children().required().as_str())),
        Rule::loose_size => (
            Kind::Size,
            node.children()
                .map(|side| side.as_str())
                .collect::<Vec<_>>()
                .join("x"),
        ),
        Rule::loose_string => {
            let mut inside = written.chars();
            inside.next();
            inside.next_back();
            (Kind::Quoted, inside.as_str().to_owned())
        }
        _ => (Kind::Sign, written.to_owned()),
    };
    match words::split_point(&text).filter(|_| kind == Kind::Name && written.is_ascii()) {
        Some(at) => tokens.extend([(0, at), (at, text.len())].map(|(start, end)| Token {
            kind,
            span: span.part(start, end - start),
            text: text[start..end].to_owned(),
        })),
        None => tokens.push(Token { kind, span, text }),
    }
}

/// `10^9+7` for `10**9 + 7`, `2^10` for `1 << 10`, and `2` for `2.0`.
fn numeral(formula: &str) -> String {
    let text = formula.replace(char::is_whitespace, "").replace("**", "^");
    let text = text.replace("e+", "e").replace("E+", "e");
    let whole = text
        .strip_suffix(".0")
        .or_else(|| text.strip_suffix(".00"))
        .unwrap_or(&text);
    match text.strip_prefix("1<<") {
        Some(shift) if shift.bytes().all(|digit| digit.is_ascii_digit()) => format!("2^{shift}"),
        _ => whole.replace(".0e", "e"),
    }
}
