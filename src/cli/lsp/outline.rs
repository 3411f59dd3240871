//! Symbols and folding ranges: the cases and the grids.

use gen_lsp_types::{self as lsp, SymbolKind};
use serde_json::{Value as Json, json};

use super::document::Document;
use crate::language::analysis::{self, Section, SectionKind};
use crate::language::diagnostic::visible;

pub(super) fn symbols(document: &Document, _: &lsp::DocumentSymbolParams) -> Option<Vec<Json>> {
    let mut symbols = Vec::new();
    for section in sections(document)? {
        if document.editor.nests_symbols {
            symbols.push(nested_symbol(document, &section));
            continue;
        }
        symbols.push(flat_symbol(document, &section, ""));
        for child in &section.children {
            symbols.push(flat_symbol(document, child, &section.name));
        }
    }
    Some(symbols)
}

pub(super) fn folds(document: &Document, _: &lsp::FoldingRangeParams) -> Option<Vec<Json>> {
    let mut folds = Vec::new();
    for section in sections(document)? {
        folds.extend(fold(document, &section));
        for child in &section.children {
            folds.extend(fold(document, child));
        }
    }
    Some(folds)
}

fn sections(document: &Document) -> Option<Vec<Section>> {
    if document.is_outdated() {
        return None;
    }
    Some(analysis::outline(document.source()))
}

/// A section on one line has nothing to fold.
fn fold(document: &Document, section: &Section) -> Option<Json> {
    let lsp::Range { start, end } = whole_range(document, section);
    if start.line == end.line {
        return None;
    }
    Some(json!({ "startLine": start.line, "endLine": end.line }))
}

fn nested_symbol(document: &Document, section: &Section) -> Json {
    let children: Vec<Json> = section
        .children
        .iter()
        .map(|child| nested_symbol(document, child))
        .collect();
    json!({
        "name": visible(&section.name),
        "kind": symbol_kind(section),
        "range": whole_range(document, section),
        "selectionRange": document.text.script_range(section.heading.clone()),
        "children": children,
    })
}

fn flat_symbol(document: &Document, section: &Section, parent_name: &str) -> Json {
    json!({
        "name": visible(&section.name),
        "kind": symbol_kind(section),
        "location": { "uri": document.uri, "range": whole_range(document, section) },
        "containerName": visible(parent_name),
    })
}

fn symbol_kind(section: &Section) -> SymbolKind {
    match section.kind {
        SectionKind::Case => SymbolKind::Function,
        SectionKind::Grid => SymbolKind::Array,
    }
}

fn whole_range(document: &Document, section: &Section) -> lsp::Range {
    let start = section.heading.start;
    document.text.script_range(start..section.end)
}
