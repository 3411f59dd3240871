//! Inlay hints: the value of each `print`, count and blank, after its statement.

use gen_lsp_types::{self as lsp, InlayHint};

use super::document::Document;
use super::document_text::script_lines;
use crate::keypad::Sequences;
use crate::language::analysis::EvaluatedStatement;
use crate::language::diagnostic::visible;
use crate::language::diagnostic::wording::{joined, shortened};
use crate::language::machine::Value;

/// VS Code cuts off a line's hints after 43 characters.
const MAX_CHARACTERS: usize = 40;

/// A board gets more room, since even a 4x4 one seldom fits in less.
const MAX_BOARD_CHARACTERS: usize = 80;

pub(super) fn within(document: &Document, params: &lsp::InlayHintParams) -> Option<Vec<InlayHint>> {
    let results = document.results()?;
    let lines = script_lines(params.range);
    let mut hints = Vec::new();
    for evaluated in &results.evaluation.statements {
        let statement = &evaluated.statement;
        // The actual value of a failed `expect` is in its diagnostic.
        if statement.expectation().is_some() && !evaluated.is_blank() {
            continue;
        }
        if lines.contains(&statement.span.end_position().line) {
            hints.push(hint(document, evaluated));
        }
    }
    hints.sort_by_key(|hint| (hint.position.line, hint.position.character));
    Some(hints)
}

fn hint(document: &Document, evaluated: &EvaluatedStatement) -> InlayHint {
    // Only a bare `print` has two values, and the second is the sum.
    let label = joined(evaluated.values.iter().map(summary), ", sum ");
    let edits = document.text.edits(evaluated.edits());
    InlayHint {
        position: document.text.span_range(&evaluated.statement.span).end,
        label: visible(&label).into_owned().into(),
        // A double click on the hint fills in the blank.
        text_edits: if edits.is_empty() { None } else { Some(edits) },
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
        Value::Board(_) => shortened(&value.on_one_line(), MAX_BOARD_CHARACTERS),
        Value::Keypad(keypad) => {
            let layout = shortened(&keypad.layout().to_string(), MAX_CHARACTERS);
            format!("{layout} {}", keypad.rule())
        }
        Value::Number(number) => number_summary(number.to_string()),
        Value::Sequences(sequences) => first_sequences(sequences.clone()),
    }
}

fn number_summary(digits: String) -> String {
    if digits.len() <= MAX_CHARACTERS {
        return digits;
    }
    let ends = shortened(&digits, MAX_CHARACTERS / 2);
    format!("{ends} ({} digits)", digits.len())
}

/// As many whole sequences as fit, or the start of the first if even that does not.
fn first_sequences(sequences: Sequences) -> String {
    // Each sequence has at least one key, so no more than this many can fit.
    let text = joined(sequences.take(MAX_CHARACTERS), " ");
    if text.is_empty() {
        return "(none)".to_owned();
    }
    let Some((limit, _)) = text.char_indices().nth(MAX_CHARACTERS) else {
        return text;
    };
    match text[..limit].rsplit_once(' ') {
        Some((whole_sequences, _)) => format!("{whole_sequences} …"),
        None => format!("{}…", &text[..limit]),
    }
}
