//! Symbols and folding ranges: the cases and the grids.

use gen_lsp_types::{self as lsp, DocumentSymbol, FoldingRange, SymbolKind};

use super::document::Document;
use super::text::Text;
use crate::language::analysis::{self, Section, SectionKind};
use crate::language::diagnostic::visible;

pub(super) fn symbols(
    document: &Document,
    _: &lsp::DocumentSymbolParams,
) -> Option<Vec<DocumentSymbol>> {
    Some(sections(document)?.iter().map(|section| symbol(&document.text, section)).collect())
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

fn whole(text: &Text, section: &Section) -> lsp::Range {
    text.script_range(section.heading.start..section.end)
}
