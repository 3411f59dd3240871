//! Completion: the words that fit at the cursor.

use gen_lsp_types::{self as lsp, CompletionItem, CompletionItemKind as Kind};

use super::document::Document;
use super::editor::markup;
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
    let (text, position) = (
        &document.text,
        params.text_document_position_params.position,
    );
    let cursor = text.offset(position);
    let start = text.context_start(position.line).min(cursor);
    let found = analysis::completions(&text.as_str()[start..cursor], &[]);
    let range = text.range(start + found.start..cursor);

    let is_markdown = document.editor.documents_in_markdown;
    let item = |word: &str| {
        let help = Some(hover::help(word)).filter(|help| !help.is_empty());
        let kind = match help {
            Some(_) => Kind::Keyword,
            None if word.starts_with(char::is_alphabetic) => Kind::EnumMember,
            None => Kind::Operator,
        };
        CompletionItem {
            label: word.to_owned(),
            kind: Some(kind),
            documentation: help.map(|help| markup(help, is_markdown).into()),
            text_edit: Some(
                lsp::TextEdit {
                    range,
                    new_text: word.to_owned(),
                }
                .into(),
            ),
            ..Default::default()
        }
    };
    Some(found.words.into_iter().map(item).collect())
}
