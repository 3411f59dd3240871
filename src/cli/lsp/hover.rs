//! Hover: the help on a keyword, and the board or the keypad at a step.

use std::ops::Range;

use gen_lsp_types as lsp;

use super::document::Document;
use super::editor::markup;
use crate::keypad::Keypad;
use crate::language::analysis::{self, Highlight, Step};
use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{BoardPanel, visible};
use crate::language::machine::Machine;
use crate::language::syntax::{Part, keywords};
use crate::report::{self, OutputStyle};

pub(super) fn at(document: &Document, params: &lsp::HoverParams) -> Option<lsp::Hover> {
    let (text, position) = (
        &document.text,
        params.text_document_position_params.position,
    );
    let offset = text.offset(position);
    let step = analysis::step_at(document.source(), text.script_position(offset));
    let keyword = keyword_at(document, position);

    let is_markdown = document.editor.hovers_in_markdown;
    let help = keyword.clone().map(|word| help(&text.as_str()[word]));
    let state = step.as_ref().map(|step| state(step, is_markdown));
    let range = keyword.map(|word| text.range(word));
    let range = range.or_else(|| Some(text.span_range(&step?.statement.span)))?;
    let value = joined(state.into_iter().chain(help), "\n\n");
    Some(lsp::Hover {
        contents: markup(value, is_markdown).into(),
        range: Some(range),
    })
}

fn keyword_at(document: &Document, position: lsp::Position) -> Option<Range<usize>> {
    const REACH: usize = 4096;
    let (text, offset) = (document.text.as_str(), document.text.offset(position));
    let nearby = text.floor_char_boundary(offset.saturating_sub(REACH));
    let start = document.text.context_start(position.line).max(nearby);
    let tokens = analysis::highlights(&text[start..text.floor_char_boundary(offset + REACH)]);
    let token = tokens
        .into_iter()
        .find(|token| token.range.contains(&(offset.saturating_sub(start))))?;
    let word = start + token.range.start..start + token.range.end;
    let is_keyword = matches!(token.kind, Highlight::Keyword | Highlight::Operation)
        && keywords::forms_with(&text[word.clone()]).next().is_some();
    is_keyword.then_some(word)
}

/// Each way to write the keyword, with what that does.
pub(super) fn help(keyword: &str) -> String {
    let mut forms: Vec<_> = keywords::forms_with(keyword).collect();
    let mut seen = std::collections::HashSet::new();
    forms.retain(|form| seen.insert(form.to_string()));
    joined(
        forms
            .iter()
            .map(|form| format!("- `{form}`: {}", form.help)),
        "\n",
    )
}

fn state(step: &Step, is_markdown: bool) -> String {
    let block = |text: String| {
        if is_markdown {
            format!("```text\n{text}\n```")
        } else {
            text
        }
    };
    let [before, after] = match &step.states {
        Ok(states) => states,
        Err(line) => {
            return format!("The state here is unknown, because of the error on line {line}.");
        }
    };
    if analysis::subject(&step.statement) == Part::Keypad {
        return block(keypad(after.keypad()));
    }
    let panel = |caption: String, machine: &Machine| BoardPanel {
        caption,
        board: machine.board().clone(),
        marked: Vec::new(),
    };
    let panels = match step.statement.command() {
        Some(_) => vec![panel("the board".to_owned(), after)],
        None => vec![
            panel("before".to_owned(), before),
            panel(format!("after {}", step.statement), after),
        ],
    };
    let gain = after.score().saturating_sub(before.score());
    let is_merge = gain > 0 && step.statement.command().is_none();
    let gain = if is_merge {
        format!(" (+{gain})")
    } else {
        String::new()
    };
    let boards = textwrap::dedent(&report::draw_panels(&panels, OutputStyle::PLAIN));
    block(format!("{boards}\nscore {}{gain}", after.score()))
}

/// The layout and the rule, and then the keys that may follow each key.
fn keypad(keypad: &Keypad) -> String {
    let rows = keypad
        .layout()
        .rows()
        .map(|row| joined(row.iter().map(|key| key.unwrap_or('.')), " "));
    let hops = keypad.keys().map(|key| {
        let next = joined(keypad.keys_after(key).unwrap_or_default(), " ");
        format!("{key} → {}", if next.is_empty() { "(none)" } else { &next })
    });
    let rule = [String::new(), format!("rule {}", keypad.rule())];
    joined(
        rows.chain(rule)
            .chain(hops)
            .map(|line| visible(&line).into_owned()),
        "\n",
    )
}
