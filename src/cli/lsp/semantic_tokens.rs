//! Semantic tokens: highlighting by the language's own grammar.

use std::ops::Range;

use gen_lsp_types::{self as lsp, SemanticToken, SemanticTokens};

use super::document::Document;
use super::text::Text;
use crate::language::analysis::{self, Highlight};

/// Each kind that has a colour, with the protocol's name for it.
const LEGEND: [(Highlight, &str); 7] = [
    (Highlight::Operation, "function"),
    (Highlight::Keyword, "keyword"),
    (Highlight::Name, "enumMember"),
    (Highlight::Number, "number"),
    (Highlight::String, "string"),
    (Highlight::Comment, "comment"),
    (Highlight::Operator, "operator"),
];

pub(super) fn options() -> lsp::SemanticTokensOptions {
    let token_types = LEGEND.map(|(_, name)| name.to_owned()).to_vec();
    lsp::SemanticTokensOptions {
        legend: lsp::SemanticTokensLegend { token_types, token_modifiers: Vec::new() },
        range: Some(true.into()),
        full: Some(true.into()),
        ..Default::default()
    }
}

pub(super) fn all(document: &Document, _: &lsp::SemanticTokensParams) -> Option<SemanticTokens> {
    (!document.is_retired()).then(|| tokens(&document.text, 0..u32::MAX))
}

pub(super) fn within(
    document: &Document,
    params: &lsp::SemanticTokensRangeParams,
) -> Option<SemanticTokens> {
    let lines = params.range.start.line..params.range.end.line.saturating_add(1);
    (!document.is_retired()).then(|| tokens(&document.text, lines))
}

fn tokens(text: &Text, lines: Range<u32>) -> SemanticTokens {
    let (content, start) = (text.as_str(), text.context_start(lines.start));
    let (first, end) = (text.line(lines.start as usize).start, text.line(lines.end as usize).start);
    let mut data = Vec::new();
    // Each token is placed relative to the one before it.
    let mut previous = 0;
    for token in analysis::highlights(&content[start..end.max(start)]) {
        let range = start + token.range.start..start + token.range.end;
        let token_type = (0..).zip(LEGEND).find(|(_, (kind, _))| *kind == token.kind);
        let Some((token_type, _)) = token_type.filter(|_| range.start >= first) else { continue };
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
    SemanticTokens { result_id: None, data }
}
