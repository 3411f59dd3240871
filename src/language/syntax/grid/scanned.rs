//! The text of a grid, with its tokens.

use std::ops::Range;

use super::content::Holds;
use super::line::Token;
use super::reading::{GridText, overwrite};
use crate::language::diagnostic::Span;
use crate::language::syntax::grammar::Rule;

/// A grid whose end has been found, but which has not been read yet.
pub(crate) struct Grid {
    /// From the end of the statement's last word, since a tab there may be a blank cell.
    pub text: Span,
    pub holds: Holds,
    /// Their offsets count from the start of `text`.
    pub(super) tokens: Vec<Token>,
    /// The first cell of a row that follows a blank line or a comment, outside brackets.
    pub(super) after_gap: Option<Token>,
    /// The line after a layout, if that is both keys and operations.
    pub operations_below: Option<Span>,
}

impl Grid {
    /// From the first row through the last.
    pub fn span(&self) -> Span {
        let is_before = |pair: &[Token]| {
            pair[0].ends_line() || pair[0].is(Rule::tab) && !pair[1].is(Rule::line_break)
        };
        let first = self.tokens[self
            .tokens
            .windows(2)
            .take_while(|pair| is_before(pair))
            .count()];
        self.part(first.start..self.text.range.len())
    }

    pub fn part(&self, range: Range<usize>) -> Span {
        self.text.part(range.start, range.len())
    }

    pub(super) fn has_any(&self, rules: &[Rule]) -> bool {
        self.tokens.iter().any(|token| rules.contains(&token.rule))
    }

    pub(super) fn find(&self, rule: Rule) -> Option<Span> {
        self.all(rule).next()
    }

    pub(super) fn all(&self, rule: Rule) -> impl Iterator<Item = Span> {
        self.tokens
            .iter()
            .filter(move |token| token.is(rule))
            .map(|token| self.part(token.range()))
    }

    /// Whether it is all on the line of its statement.
    pub fn is_inline(&self) -> bool {
        !self.text.starts_line() && !self.text.as_str().contains('\n')
    }

    pub(super) fn to_read(&self) -> GridText<'_> {
        let written = self.text.as_str();
        let mut plain = written.to_owned();
        self.tokens
            .iter()
            .for_each(|&token| simplify(&mut plain, token));
        GridText {
            written,
            plain,
            holds: self.holds,
        }
    }

    /// The same, with the `#` of a comment taken for a key.
    pub(super) fn to_read_with_hash_key(&self, comment: Token) -> GridText<'_> {
        let mut text = self.to_read();
        text.plain
            .replace_range(comment.range(), comment.text(text.written));
        overwrite(&mut text.plain, comment.start..comment.start + 1, "k");
        let keys = Token::in_line(&text.written[..comment.end], comment.start + 1);
        keys.for_each(|token| simplify(&mut text.plain, token));
        text
    }
}

/// Leaves the forms nothing to know about comments, code or quotes.
fn simplify(plain: &mut String, token: Token) {
    if token.is(Rule::wrapper) && plain[token.range()].starts_with('"') {
        // The braces of a JSON object only surround the grid, as a call's parentheses do.
        if let Some(before) = plain[..token.start].trim_end().strip_suffix('{') {
            overwrite(plain, before.len()..before.len() + 1, "(");
        }
    }
    let code = plain[..token.start].trim_end_matches([' ', '\t']);
    match token.rule {
        // Tabs before a comment are no row of blank cells.
        Rule::comment if code.ends_with(['\n', '[', '{', '(']) => {
            overwrite(plain, code.len()..token.end, " ");
        }
        Rule::comment | Rule::grid_comment | Rule::wrapper => overwrite(plain, token.range(), " "),
        Rule::string | Rule::quoted => overwrite(plain, token.range(), "k"),
        _ => {}
    }
}
