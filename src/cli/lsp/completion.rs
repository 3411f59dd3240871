//! Completion: the words that fit at the cursor.

use gen_lsp_types::{self as lsp, CompletionItem, CompletionItemKind as Kind};

use super::document::Document;
use super::hover;
use crate::language::analysis;

#[expect(
    clippy::unnecessary_wraps,
    reason = "every request's handler has this shape"
)]
pub(super) fn at(
    document: &Document,
    params: &lsp::CompletionParams,
) -> Option<Vec<CompletionItem>> {
    let text = &document.text;
    let position = params.text_document_position_params.position;
    let cursor = text.offset(position);
    let start = text.context_start(position.line).min(cursor);
    let found = analysis::completions(&text.as_str()[start..cursor], &[]);
    let typed = text.range(start + found.start..cursor);
    let items = found.words.iter().map(|word| item(document, word, typed));
    Some(items.collect())
}

/// The item that writes `word` in place of what is `typed` of it.
fn item(document: &Document, word: &str, typed: lsp::Range) -> CompletionItem {
    let help = hover::keyword_help(word);
    let kind = if help.is_some() {
        Kind::Keyword
    } else if word.starts_with(char::is_alphabetic) {
        // It is a hop, or the name of a layout.
        Kind::EnumMember
    } else {
        Kind::Operator
    };
    let edit = lsp::TextEdit {
        range: typed,
        new_text: word.to_owned(),
    };
    CompletionItem {
        label: word.to_owned(),
        kind: Some(kind),
        documentation: help.map(|help| document.editor.completion_markup.content(help).into()),
        text_edit: Some(edit.into()),
        ..Default::default()
    }
}
