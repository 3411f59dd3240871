//! Symbols and folding ranges: the cases and the grids.

use gen_lsp_types::{self as lsp, DocumentSymbol, FoldingRange, SymbolKind};

use super::document::Document;
use super::text::Text;
use crate::language::analysis::{self, Section, SectionKind};
use crate::language::diagnostic::visible;

pub(super) fn symbols(
    document: &Document,
    _: &lsp::DocumentSymbolParams,
) -> Option<lsp::DocumentSymbolResponse> {
    let symbols: Vec<_> = sections(document)?.iter().map(|it| symbol(&document.text, it)).collect();
    if document.editor.nests_symbols {
        return Some(symbols.into());
    }
    let flat = symbols.iter().flat_map(|parent| {
        let children = parent.children.iter().flatten();
        let children = children.map(|child| flat_symbol(document, child, Some(parent)));
        std::iter::once(flat_symbol(document, parent, None)).chain(children)
    });
    Some(flat.collect::<Vec<_>>().into())
}

pub(super) fn folds(document: &Document, _: &lsp::FoldingRangeParams) -> Option<Vec<FoldingRange>> {
    let sections = sections(document)?;
    let all = sections.iter().flat_map(|section| std::iter::once(section).chain(&section.children));
    let ranges = all.map(|section| whole(&document.text, section));
    let fold = |lsp::Range { start, end }| FoldingRange {
        start_line: start.line,
        end_line: end.line,
        ..Default::default()
    };
    Some(ranges.filter(|range| range.start.line < range.end.line).map(fold).collect())
}

fn sections(document: &Document) -> Option<Vec<Section>> {
    (!document.is_retired()).then(|| analysis::outline(document.source()))
}

#[expect(deprecated, reason = "the field `deprecated` must be given a value")]
fn symbol(text: &Text, section: &Section) -> DocumentSymbol {
    DocumentSymbol {
        name: visible(&section.name).into_owned(),
        kind: match section.kind {
            SectionKind::Case => SymbolKind::Function,
            SectionKind::Grid => SymbolKind::Array,
        },
        range: whole(text, section),
        selection_range: text.script_range(section.heading.clone()),
        children: Some(section.children.iter().map(|child| symbol(text, child)).collect()),
        detail: None,
        tags: None,
        deprecated: None,
    }
}

#[expect(deprecated, reason = "the field `deprecated` must be given a value")]
fn flat_symbol(
    document: &Document,
    symbol: &DocumentSymbol,
    parent: Option<&DocumentSymbol>,
) -> lsp::SymbolInformation {
    let base_symbol_information = lsp::BaseSymbolInformation {
        name: symbol.name.clone(),
        kind: symbol.kind,
        tags: None,
        container_name: parent.map(|parent| parent.name.clone()),
    };
    let location = lsp::Location { uri: document.uri.clone(), range: symbol.range };
    lsp::SymbolInformation { base_symbol_information, location, deprecated: None }
}

fn whole(text: &Text, section: &Section) -> lsp::Range {
    text.script_range(section.heading.start..section.end)
}
