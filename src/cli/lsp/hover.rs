//! Hover: the help on a keyword, and the board or the keypad at a step.

use std::collections::HashSet;
use std::ops::Range;

use gen_lsp_types as lsp;

use super::capabilities::Markup;
use super::document::Document;
use super::document_text::DocumentText;
use crate::keypad::Keypad;
use crate::language::analysis::{self, Highlight, StepStates};
use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{BoardPanel, visible};
use crate::language::machine::Machine;
use crate::language::syntax::{Part, keywords};
use crate::report::{self, OutputStyle};

/// How many bytes on each side of the cursor are read to find the token under it.
const REACH_BYTES: usize = 4096;

pub(super) fn at(document: &Document, params: &lsp::HoverParams) -> Option<lsp::Hover> {
    let text = &document.text;
    let markup = document.editor.hover_markup;
    let position = params.text_document_position_params.position;
    let script_position = text.script_position(text.offset(position));

    let mut paragraphs = Vec::new();
    let mut range = None;
    if let Some(step) = analysis::step_at(document.source(), script_position) {
        paragraphs.push(describe_state(&step, markup));
        range = Some(text.span_range(&step.statement.span));
    }
    if let Some(word) = keyword_at(text, position)
        && let Some(help) = keyword_help(&text.as_str()[word.clone()])
    {
        paragraphs.push(help);
        range = Some(text.range(word));
    }
    if paragraphs.is_empty() {
        return None;
    }
    Some(lsp::Hover {
        contents: markup.content(paragraphs.join("\n\n")).into(),
        range,
    })
}

/// The offsets of the keyword or the operation at a position.
fn keyword_at(text: &DocumentText, position: lsp::Position) -> Option<Range<usize>> {
    let content = text.as_str();
    let cursor = text.offset(position);
    let start = content.floor_char_boundary(cursor.saturating_sub(REACH_BYTES));
    let start = start.max(text.context_start(position.line));
    let end = content.floor_char_boundary(cursor + REACH_BYTES);
    let token = analysis::highlights(&content[start..end])
        .into_iter()
        .find(|token| token.range.contains(&cursor.saturating_sub(start)))?;
    match token.kind {
        Highlight::Keyword | Highlight::Operation => {
            Some(start + token.range.start..start + token.range.end)
        }
        _ => None,
    }
}

/// Each way to write a keyword, with what that does. It is `None` for any other word.
pub(super) fn keyword_help(word: &str) -> Option<String> {
    let mut lines = Vec::new();
    // A count is both a statement and a query, but is listed once.
    let mut listed = HashSet::new();
    for form in keywords::forms_with(word) {
        if listed.insert(form.to_string()) {
            lines.push(format!("- `{form}`: {}", form.help));
        }
    }
    if lines.is_empty() {
        return None;
    }
    Some(lines.join("\n"))
}

fn describe_state(step: &StepStates, markup: Markup) -> String {
    if let Some(line) = step.error_line {
        return format!("The state here is unknown, because of the error on line {line}.");
    }
    match analysis::subject(&step.statement) {
        Part::Keypad => markup.code_block(&describe_keypad(step.after.keypad())),
        Part::Board | Part::Case => markup.code_block(&describe_boards(step)),
    }
}

/// The boards before and after an operation, or the board after another step, and then the score.
fn describe_boards(step: &StepStates) -> String {
    let mut score = format!("score {}", step.after.score());
    let panels = if step.statement.command().is_some() {
        vec![panel("the board", &step.after)]
    } else {
        let gain = step.after.score().saturating_sub(step.before.score());
        if gain > 0 {
            score = format!("{score} (+{gain})");
        }
        let after = format!("after {}", step.statement);
        vec![panel("before", &step.before), panel(&after, &step.after)]
    };
    let boards = textwrap::dedent(&report::draw_panels(&panels, OutputStyle::PLAIN));
    format!("{boards}\n{score}")
}

fn panel(caption: &str, machine: &Machine) -> BoardPanel {
    BoardPanel {
        caption: caption.to_owned(),
        board: machine.board().clone(),
        marked: Vec::new(),
    }
}

/// The layout and the rule, and then the keys that may follow each key.
fn describe_keypad(keypad: &Keypad) -> String {
    let mut lines = Vec::new();
    for row in keypad.layout().rows() {
        lines.push(joined(row.iter().map(|key| key.unwrap_or('.')), " "));
    }
    lines.push(String::new());
    lines.push(format!("rule {}", keypad.rule()));
    for key in keypad.keys() {
        let next = joined(keypad.keys_after(key).unwrap_or_default(), " ");
        let next = if next.is_empty() { "(none)" } else { &next };
        lines.push(format!("{key} → {next}"));
    }
    joined(lines.iter().map(|line| visible(line)), "\n")
}
