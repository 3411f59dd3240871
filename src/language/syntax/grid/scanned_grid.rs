//! A grid whose end has been found: its place in the script, and its tokens.

use std::ops::Range;

use super::cell::CellKind;
use super::text::{GridText, overwrite};
use super::token::GridToken;
use crate::language::diagnostic::Span;
use crate::language::syntax::grammar::Rule;

/// The letter that stands for a quoted cell or the key `#`, so that the forms see a plain word.
const STAND_IN: &str = "k";

#[derive(Clone)]
pub(super) struct ScannedGrid {
    /// The grid with the spaces before it, since a tab there may be a blank cell. It starts right
    /// after the statement's last word.
    pub extent: Span,
    pub holds: CellKind,
    /// The tokens, with offsets that count from the start of `extent`.
    pub tokens: Vec<GridToken>,
    /// The first token of a row that follows a blank line or a comment, outside brackets.
    pub row_after_gap: Option<GridToken>,
    /// The line below a layout, if it could be a row of keys as well as operations.
    pub operations_below: Option<Span>,
}

impl ScannedGrid {
    /// The grid from its first row through its last.
    pub fn span(&self) -> Span {
        // Skip the line ends, comments and indent before the first row.
        let mut first = self.tokens[0];
        for &next in &self.tokens[1..] {
            // A tab at the end of a line is a row of blank cells.
            let is_indent = first.is(Rule::tab) && !next.is(Rule::line_break);
            if !first.ends_line() && !is_indent {
                break;
            }
            first = next;
        }
        self.span_of(first.start..self.extent.range.len())
    }

    /// The place in the script of a token or a cell.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        self.extent.part(range.start, range.len())
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.tokens.iter().any(|token| token.is(rule))
    }

    /// The place of the first token of a kind.
    pub fn first(&self, rule: Rule) -> Option<Span> {
        self.all(rule).next()
    }

    /// The places of all the tokens of a kind.
    pub fn all(&self, rule: Rule) -> impl Iterator<Item = Span> {
        self.tokens
            .iter()
            .filter(move |token| token.is(rule))
            .map(|token| self.span_of(token.range()))
    }

    /// Whether all of it is on the line of its statement.
    pub fn is_inline(&self) -> bool {
        !self.extent.starts_line() && !self.extent.as_str().contains('\n')
    }

    /// Whether it is one word or number, without any brackets or separators.
    pub fn is_one_token(&self) -> bool {
        let written = self.tokens.iter().filter(|token| !token.ends_line());
        written.count() == 1
    }

    /// Its text, prepared for the forms.
    pub fn text(&self) -> GridText<'_> {
        let written = self.extent.as_str();
        let mut plain = written.to_owned();
        for &token in &self.tokens {
            make_plain(&mut plain, token);
        }
        GridText {
            written,
            plain,
            holds: self.holds,
        }
    }

    /// Its text as it would be if a comment such as `# 0 *` were keys, of which the first is `#`.
    pub fn text_with_comment_as_keys(&self, comment: GridToken) -> GridText<'_> {
        let mut text = self.text();
        let after_hash = comment.start + 1;
        // Bring back the comment, which has been blanked.
        text.plain
            .replace_range(comment.range(), comment.text(text.written));
        overwrite(&mut text.plain, comment.start..after_hash, STAND_IN);
        for token in GridToken::in_line(&text.written[..comment.end], after_hash) {
            make_plain(&mut text.plain, token);
        }
        text
    }
}

/// Blanks a comment or code, and makes a quoted cell a plain word, so that the forms need not know
/// of these.
fn make_plain(plain: &mut String, token: GridToken) {
    match token.rule {
        Rule::comment => {
            // The tabs that indent a comment must not become a row of blank cells.
            let before = plain[..token.start].trim_end_matches([' ', '\t']);
            let start = if before.ends_with(['\n', '[', '{', '(']) {
                before.len()
            } else {
                token.start
            };
            overwrite(plain, start..token.end, " ");
        }
        Rule::wrapper => {
            // The brace of `{"board": [...]}` only surrounds the grid, as a call's parenthesis does.
            if token.text(plain).starts_with('"')
                && let Some(before) = plain[..token.start].trim_end().strip_suffix('{')
            {
                let brace = before.len();
                overwrite(plain, brace..brace + 1, "(");
            }
            overwrite(plain, token.range(), " ");
        }
        Rule::grid_comment => overwrite(plain, token.range(), " "),
        Rule::string | Rule::quoted => overwrite(plain, token.range(), STAND_IN),
        _ => {}
    }
}
