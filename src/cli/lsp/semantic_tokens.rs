//! Semantic tokens: highlighting by the language's own grammar.

use std::ops::Range;

use gen_lsp_types::{self as lsp, SemanticToken, SemanticTokens};

use super::document::Document;
use crate::language::analysis::{self, Highlight};

/// Each kind that has a colour, with the protocol's name for it.
pub(super) const LEGEND: [(Highlight, &str); 7] = [
    (Highlight::Operation, "function"),
    (Highlight::Keyword, "keyword"),
    (Highlight::Name, "enumMember"),
    (Highlight::Number, "number"),
    (Highlight::String, "string"),
    (Highlight::Comment, "comment"),
    (Highlight::Operator, "operator"),
];

/// How many lines are highlighted between two looks at whether an edit has outdated them.
const BLOCK_LINES: u32 = 2000;

pub(super) fn all(document: &Document, _: &lsp::SemanticTokensParams) -> Option<SemanticTokens> {
    tokens(document, 0..u32::MAX)
}

pub(super) fn within(
    document: &Document,
    params: &lsp::SemanticTokensRangeParams,
) -> Option<SemanticTokens> {
    tokens(
        document,
        params.range.start.line..params.range.end.line.saturating_add(1),
    )
}

fn tokens(document: &Document, lines: Range<u32>) -> Option<SemanticTokens> {
    let (text, content) = (&document.text, document.text.as_str());
    let offset = |line: u32| text.line(line as usize).start;
    let mut data = Vec::new();
    // Each token is placed relative to the one before it.
    let mut previous = 0;
    let blocks = lines.clone().step_by(BLOCK_LINES as usize);
    for first in blocks.take_while(|&first| offset(first) < content.len()) {
        if document.is_retired() {
            return None;
        }
        let start = text.context_start(first);
        let end = offset(lines.end.min(first.saturating_add(BLOCK_LINES)));
        for token in analysis::highlights(&content[start..end.max(start)]) {
            let range = start + token.range.start..start + token.range.end;
            let token_type = (0..).zip(LEGEND).find(|(_, (kind, _))| *kind == token.kind);
            let Some((token_type, _)) = token_type.filter(|_| range.start >= offset(first)) else {
                continue;
            };
            let mut gap = content[previous..range.start].split('\n');
            let delta_start = text.width(gap.next_back().unwrap_or_default());
            data.push(SemanticToken {
                delta_line: gap.map(|_| 1).sum(),
                delta_start,
                length: text.width(&content[range.clone()]),
                token_type,
                token_modifiers_bitset: 0,
            });
            previous = range.start;
        }
    }
    Some(SemanticTokens {
        result_id: None,
        data,
    })
}
