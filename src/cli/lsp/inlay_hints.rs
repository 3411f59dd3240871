//! Inlay hints: the value of each `print`, count and blank, after its statement.

use gen_lsp_types::{self as lsp, InlayHint};

use super::document::Document;
use crate::language::analysis::Evaluated;
use crate::language::diagnostic::visible;
use crate::language::diagnostic::wording::{joined, shortened};
use crate::language::machine::Value;

/// VS Code cuts off a line's hints after 43 characters.
const MAX_CHARACTERS: usize = 40;

pub(super) fn within(document: &Document, params: &lsp::InlayHintParams) -> Option<Vec<InlayHint>> {
    let findings = document.findings()?;
    let lines = params.range.start.line as usize + 1..=params.range.end.line as usize + 1;
    let is_shown = |evaluated: &&Evaluated| {
        let span = &evaluated.statement.span;
        (evaluated.is_blank() || evaluated.expectation().is_none())
            && lines.contains(&span.chunk.position(span.range.end).line)
    };
    let shown = findings.evaluation.values.iter().filter(is_shown);
    let mut hints: Vec<_> = shown.map(|evaluated| hint(document, evaluated)).collect();
    hints.sort_by_key(|hint| (hint.position.line, hint.position.character));
    Some(hints)
}

fn hint(document: &Document, evaluated: &Evaluated) -> InlayHint {
    let label = joined(evaluated.values.iter().map(summary), ", sum ");
    let edits: Vec<_> = evaluated
        .edits()
        .iter()
        .map(|edit| document.text.edit(edit))
        .collect();
    InlayHint {
        position: document.text.span_range(&evaluated.statement.span).end,
        label: visible(&label).into_owned().into(),
        // A double click on the hint fills in the blank.
        text_edits: (!edits.is_empty()).then_some(edits),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        tooltip: None,
        data: None,
    }
}

/// A value on one short line.
fn summary(value: &Value) -> String {
    match value {
        Value::Board(_) => shortened(&value.on_one_line(), 2 * MAX_CHARACTERS),
        Value::Keypad(keypad) => {
            format!(
                "{} {}",
                shortened(&keypad.layout().to_string(), MAX_CHARACTERS),
                keypad.rule()
            )
        }
        Value::Number(number) => match number.to_string() {
            digits if digits.len() <= MAX_CHARACTERS => digits,
            digits => {
                format!(
                    "{} ({} digits)",
                    shortened(&digits, MAX_CHARACTERS / 2),
                    digits.len()
                )
            }
        },
        Value::Sequences(sequences) => {
            let mut text = joined(sequences.clone().take(MAX_CHARACTERS), " ");
            if let Some((cut, _)) = text.char_indices().nth(MAX_CHARACTERS) {
                text.replace_range(text[..cut].rfind(' ').map_or(cut, |space| space + 1).., "…");
            }
            if text.is_empty() {
                "(none)".to_owned()
            } else {
                text
            }
        }
    }
}
