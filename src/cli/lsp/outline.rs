//! Symbols and folding ranges: the cases and the grids.

use gen_lsp_types::{self as lsp, SymbolKind};
use serde_json::{Value as Json, json};

use super::document::Document;
use crate::language::analysis::{self, Section, SectionKind};
use crate::language::diagnostic::visible;

pub(super) fn symbols(document: &Document, _: &lsp::DocumentSymbolParams) -> Option<Vec<Json>> {
    let sections = sections(document)?;
    if document.editor.nests_symbols {
        return Some(
            sections
                .iter()
                .map(|section| nested(document, section))
                .collect(),
        );
    }
    let flat = |(section, parent): (&Section, Option<&Section>)| {
        let mut symbol = symbol(section);
        symbol["location"] = json!({ "uri": document.uri, "range": whole(document, section) });
        symbol["containerName"] = json!(parent.map(|it| visible(&it.name)).unwrap_or_default());
        symbol
    };
    Some(with_parents(&sections).map(flat).collect())
}

pub(super) fn folds(document: &Document, _: &lsp::FoldingRangeParams) -> Option<Vec<Json>> {
    let sections = sections(document)?;
    let ranges = with_parents(&sections).map(|(section, _)| whole(document, section));
    let fold = |lsp::Range { start, end }| json!({ "startLine": start.line, "endLine": end.line });
    Some(
        ranges
            .filter(|range| range.start.line < range.end.line)
            .map(fold)
            .collect(),
    )
}

fn sections(document: &Document) -> Option<Vec<Section>> {
    (!document.is_retired()).then(|| analysis::outline(document.source()))
}

/// Every section in the order of the text, with the one that holds it.
fn with_parents(sections: &[Section]) -> impl Iterator<Item = (&Section, Option<&Section>)> {
    sections.iter().flat_map(|parent| {
        let children = parent
            .children
            .iter()
            .map(move |child| (child, Some(parent)));
        std::iter::once((parent, None)).chain(children)
    })
}

fn nested(document: &Document, section: &Section) -> Json {
    let mut symbol = symbol(section);
    symbol["range"] = json!(whole(document, section));
    symbol["selectionRange"] = json!(document.text.script_range(section.heading.clone()));
    symbol["children"] = section
        .children
        .iter()
        .map(|child| nested(document, child))
        .collect();
    symbol
}

fn symbol(section: &Section) -> Json {
    let kind = match section.kind {
        SectionKind::Case => SymbolKind::Function,
        SectionKind::Grid => SymbolKind::Array,
    };
    json!({ "name": visible(&section.name), "kind": kind })
}

fn whole(document: &Document, section: &Section) -> lsp::Range {
    document
        .text
        .script_range(section.heading.start..section.end)
}
