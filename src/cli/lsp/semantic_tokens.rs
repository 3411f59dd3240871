//! Semantic tokens: highlighting by the language's own grammar.

use std::ops::Range;

use gen_lsp_types::{self as lsp, SemanticToken, SemanticTokens};

use super::document::Document;
use super::document_text::{DocumentText, saturating_u32};
use crate::language::analysis::{self, Highlight};

/// Each kind that has a colour, with the protocol's name for it. A token's type is its index here.
pub(super) const LEGEND: [(Highlight, &str); 7] = [
    (Highlight::Operation, "function"),
    (Highlight::Keyword, "keyword"),
    (Highlight::Name, "enumMember"),
    (Highlight::Number, "number"),
    (Highlight::String, "string"),
    (Highlight::Comment, "comment"),
    (Highlight::Operator, "operator"),
];

/// How many lines are highlighted between two checks of whether an edit has outdated them.
const BLOCK_LINES: u32 = 2000;

pub(super) fn all(document: &Document, _: &lsp::SemanticTokensParams) -> Option<SemanticTokens> {
    tokens(document, 0..u32::MAX)
}

pub(super) fn within(
    document: &Document,
    params: &lsp::SemanticTokensRangeParams,
) -> Option<SemanticTokens> {
    let lsp::Range { start, end } = params.range;
    tokens(document, start.line..end.line.saturating_add(1))
}

fn tokens(document: &Document, lines: Range<u32>) -> Option<SemanticTokens> {
    let text = &document.text;
    let mut encoder = TokenEncoder {
        text,
        previous_start: 0,
        tokens: Vec::new(),
    };
    for first in lines.clone().step_by(BLOCK_LINES as usize) {
        if text.line_start(first) == text.as_str().len() {
            break;
        }
        if document.is_outdated() {
            return None;
        }
        encoder.add_lines(first..lines.end.min(first.saturating_add(BLOCK_LINES)));
    }
    Some(SemanticTokens {
        result_id: None,
        data: encoder.tokens,
    })
}

/// Builds the protocol's list of tokens, in which each is placed relative to the one before it.
struct TokenEncoder<'a> {
    text: &'a DocumentText,
    /// The offset of the last token.
    previous_start: usize,
    tokens: Vec<SemanticToken>,
}

impl TokenEncoder<'_> {
    fn add_lines(&mut self, lines: Range<u32>) {
        // Reading starts some lines earlier, since these may be in the middle of a grid.
        let context = self.text.context_start(lines.start);
        let start = self.text.line_start(lines.start);
        let end = self.text.line_start(lines.end).max(context);
        for token in analysis::highlights(&self.text.as_str()[context..end]) {
            let offsets = context + token.range.start..context + token.range.end;
            if offsets.start >= start {
                self.add(token.kind, offsets);
            }
        }
    }

    fn add(&mut self, kind: Highlight, offsets: Range<usize>) {
        let Some(token_type) = LEGEND.iter().position(|&(known, _)| known == kind) else {
            return;
        };
        let content = self.text.as_str();
        let gap = &content[self.previous_start..offsets.start];
        let gap_on_last_line = gap.rsplit('\n').next().unwrap_or_default();
        self.previous_start = offsets.start;
        self.tokens.push(SemanticToken {
            delta_line: saturating_u32(gap.matches('\n').count()),
            delta_start: self.text.width(gap_on_last_line),
            length: self.text.width(&content[offsets]),
            token_type: saturating_u32(token_type),
            token_modifiers_bitset: 0,
        });
    }
}
