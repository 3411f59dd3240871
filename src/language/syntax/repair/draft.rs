//! A statement as it was typed, in the tokens of `grammar/loose.pest`, and the lines around it.

use super::words;
use crate::language::diagnostic::Span;
use crate::language::syntax::grammar::{self, Rule};
use crate::language::syntax::parser::Broken;

/// A longer line keeps the parser's report, since each rule may read all of it.
const MAX_LINE_BYTES: usize = 16 << 10;

pub(super) struct Draft {
    /// From the first token through the last.
    pub span: Span,
    /// Up to the `;`, the comment or the line end.
    pub tokens: Vec<Token>,
    /// The `//` or the like at which the tokens end.
    pub comment: Option<Span>,
    /// Without its line end.
    pub line: Span,
}

#[derive(Clone)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
    /// A name in lower case, a number or a size as the language writes it, or what a string holds.
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    Size,
    Quoted,
    Sign,
}

impl Draft {
    /// The broken statement, with the operations that it is joined to.
    pub fn of_broken(broken: &Broken) -> Option<Self> {
        let error = broken.error.span()?;
        let line = short_line(&broken.start)?;
        if error.range.start > line.range.end {
            // After a grid of several lines, only a foreign comment can be put right.
            let rest = Self::at(&broken.start.with_range(error.range.start..error.range.start))?;
            return (rest.tokens.is_empty() && !broken.is_in_grid).then_some(rest);
        }
        let before = &line.as_str()[..broken.start.range.start - line.range.start];
        let joined =
            if broken.is_joined { before.rsplit(';').next().unwrap_or(before) } else { "" };
        let rest = &line.as_str()[before.len() - joined.len()..];
        let code = rest.trim_start_matches(|sign: char| sign == ';' || sign.is_whitespace());
        Some(Self::read(line.clone(), line.range.end - code.len(), true))
    }

    /// The statement that starts where `start` does.
    pub fn at(start: &Span) -> Option<Self> {
        Some(Self::read(short_line(start)?, start.range.start, true))
    }

    /// The same, but through any `;`.
    pub fn through_semicolons(&self) -> Self {
        Self::read(self.line.clone(), self.span.range.start, false)
    }

    fn read(line: Span, start: usize, stops_at_semicolon: bool) -> Self {
        let (mut tokens, mut comment) = (Vec::<Token>::new(), None);
        let (mut offset, mut depth) = (start, 0_usize);
        while offset < line.range.end {
            let node = grammar::parse(Rule::loose_token, &line.chunk, offset).children().required();
            let (span, written) = (line.with_range(node.start()..node.end()), node.as_str());
            offset = node.end();
            let (kind, text) = match node.rule() {
                Rule::line_end => break,
                Rule::foreign_comment => {
                    comment = Some(span);
                    break;
                }
                Rule::loose_sign if written == ";" && depth == 0 && stops_at_semicolon => break,
                Rule::loose_name => {
                    tokens.extend(names(&span));
                    continue;
                }
                Rule::loose_size => {
                    let sides: Vec<_> = node.children().map(|side| side.as_str()).collect();
                    (Kind::Size, sides.join("x"))
                }
                Rule::loose_number => (Kind::Number, numeral(written)),
                Rule::loose_string => (Kind::Quoted, unquoted(written).to_owned()),
                _ => (Kind::Sign, written.to_owned()),
            };
            depth += usize::from(matches!(written, "(" | "[" | "{"));
            depth = depth.saturating_sub(usize::from(matches!(written, ")" | "]" | "}")));
            tokens.push(Token { kind, span, text });
        }
        let span = span_of(&tokens).unwrap_or_else(|| line.with_range(start..start));
        Self { span, tokens, comment, line }
    }

    /// Whether nothing stands before it on its line.
    pub fn is_first(&self) -> bool {
        self.line.as_str()[..self.span.range.start - self.line.range.start].trim().is_empty()
    }

    /// From its start to the end of its line, without trailing spaces.
    pub fn rest_of_line(&self) -> Span {
        let end = self.line.range.start + self.line.as_str().trim_end().len();
        self.span.with_range(self.span.range.start..end.max(self.span.range.start))
    }

    pub fn starts_with(&self, words: &str) -> bool {
        self.tokens.first().is_some_and(|first| first.is(words))
    }

    pub fn has(&self, words: &str) -> bool {
        self.tokens.iter().any(|token| token.is(words))
    }

    /// The later lines that hold more than a comment, without their indentation.
    pub fn lines_below(&self) -> impl Iterator<Item = Span> + use<> {
        let next = |line: &Span| {
            let start = line.range.end + line.after().find('\n')? + 1;
            (start < line.chunk.content().len())
                .then(|| line.with_range(line.chunk.line_around(start)))
        };
        std::iter::successors(next(&self.line), next).filter_map(|line| code_of(&line))
    }

    /// The same for the earlier lines, nearest first.
    pub fn lines_above(&self) -> impl Iterator<Item = Span> + use<> {
        let previous = |line: &Span| {
            let text = line.before().strip_suffix('\n')?;
            let end = text.strip_suffix('\r').unwrap_or(text).len();
            Some(line.with_range(line.chunk.line_around(end)))
        };
        std::iter::successors(previous(&self.line), previous).filter_map(|line| code_of(&line))
    }

    pub fn below(&self) -> Option<Self> {
        Self::at(&self.lines_below().next()?)
    }

    pub fn above(&self) -> Option<Self> {
        Self::at(&self.lines_above().next()?)
    }
}

impl Token {
    /// Whether it is a name or a sign among `words`, which spaces separate.
    pub fn is(&self, words: &str) -> bool {
        matches!(self.kind, Kind::Name | Kind::Sign)
            && words.split(' ').any(|word| word == self.text)
    }

    pub fn touches(&self, next: &Self) -> bool {
        self.span.range.end == next.span.range.start
    }

    /// Its value, if it is a number in plain digits.
    pub fn count(&self) -> Option<usize> {
        self.text.parse().ok().filter(|_| self.kind == Kind::Number)
    }
}

pub(super) fn span_of(tokens: &[Token]) -> Option<Span> {
    Some(tokens.first()?.span.through(&tokens.last()?.span))
}

/// The whole line of a span, with its line end.
pub(super) fn whole_line(span: &Span) -> Span {
    let line = span.with_range(span.chunk.line_around(span.range.start));
    line.with_range(
        line.range.start..line.range.end + line.after().find('\n').map_or(0, |at| at + 1),
    )
}

/// A text without its first and last character.
pub(super) fn unquoted(text: &str) -> &str {
    let mut characters = text.chars();
    characters.next();
    characters.next_back();
    characters.as_str()
}

fn short_line(within: &Span) -> Option<Span> {
    let (before, after) = within.chunk.content().as_bytes().split_at(within.range.start);
    let reach = &before[before.len().saturating_sub(MAX_LINE_BYTES)..];
    memchr::memrchr(b'\n', reach).or((reach.len() == before.len()).then_some(0))?;
    memchr::memchr(b'\n', &after[..after.len().min(MAX_LINE_BYTES)])?;
    Some(within.with_range(within.chunk.line_around(within.range.start)))
}

fn code_of(line: &Span) -> Option<Span> {
    let code = line.as_str().trim_start();
    let indent = line.range.len() - code.len();
    (!code.is_empty() && !code.starts_with('#')).then(|| line.part(indent, code.trim_end().len()))
}

/// One name, or the two that are run together in `printsum`.
fn names(span: &Span) -> impl Iterator<Item = Token> {
    let length = span.range.len();
    let split_point = words::split_point(&span.as_str().to_ascii_lowercase()).unwrap_or(length);
    let parts = [span.part(0, split_point), span.part(split_point, length - split_point)];
    let parts = parts.into_iter().filter(|part| !part.range.is_empty());
    parts.map(|span| Token { kind: Kind::Name, text: span.as_str().to_ascii_lowercase(), span })
}

/// A number in the language's notation, as far as it has one.
fn numeral(written: &str) -> String {
    let text: String = written.split_whitespace().collect();
    let text = text.replace("**", "^").replace("e+", "e").replace("E+", "E");
    match (text.split_once("<<"), text.split_once('.')) {
        (Some(("1", bits)), _) if bits.parse::<u8>().is_ok() => format!("2^{bits}"),
        // Three zeros may be a group of thousands.
        (_, Some((whole, "0" | "00"))) if !whole.is_empty() => whole.to_owned(),
        _ => text,
    }
}
