//! Code actions: the edits of `ops check --fix` and `ops test --update`, one at a time or all at once.

use std::borrow::Cow;
use std::collections::HashMap;

use gen_lsp_types::{self as lsp, CodeAction, CodeActionKind as Kind, TextEdit};

use super::diagnostics;
use super::document::{Document, DocumentResults};
use super::document_text::script_lines;
use crate::language::analysis::{EvaluatedStatement, Evaluation};
use crate::language::diagnostic::wording::shortened;
use crate::language::diagnostic::{Diagnostic, Fix, Span, visible};
use crate::language::fix;
use crate::language::source::Edit;

const FILL_IN_ALL: Kind = Kind::Custom(Cow::Borrowed("source.fillInAll"));
pub(super) const KINDS: [Kind; 3] = [Kind::QuickFix, Kind::SourceFixAll, FILL_IN_ALL];

/// A selection gets at most this many actions that fix an error, and this many that write a value.
const MAX_ACTIONS: usize = 50;

/// A longer value loses its middle in an action's title.
const MAX_VALUE_CHARACTERS: usize = 60;

pub(super) fn at(document: &Document, params: &lsp::CodeActionParams) -> Option<Vec<CodeAction>> {
    if !document.editor.applies_actions {
        return Some(Vec::new());
    }
    let results = document.results()?;
    let evaluation = &results.evaluation;
    let request = ActionRequest {
        context: &params.context,
        has_too_many_errors: evaluation.has_too_many_errors(),
    };
    let fixes = selected_fixes(document, &results, params.range);
    let values = selected_values(document, &results, params.range);

    let certain_fixes = evaluation.diagnostics().filter_map(Diagnostic::certain_fix);
    let fix_all_kind = request.whole_script_kind(Kind::SourceFixAll, certain_fixes.count(), &fixes);
    let fill_in_all_action = request
        .whole_script_kind(FILL_IN_ALL, known_blanks(evaluation).count(), &values)
        .map(|kind| fill_in_all(document, evaluation, kind));
    // Fixing everything may take a while, and other requests need the lock on the results.
    drop(results);

    let mut actions = Vec::new();
    if request.takes_quick_fixes() {
        actions.extend(fixes);
        actions.extend(values);
    }
    if let Some(kind) = fix_all_kind {
        actions.push(fix_all(document, kind));
    }
    actions.extend(fill_in_all_action);
    Some(actions)
}

/// Decides which actions the editor is offered.
struct ActionRequest<'a> {
    context: &'a lsp::CodeActionContext,
    /// With that many errors, working out "fix all" on every move of the cursor would be too slow.
    has_too_many_errors: bool,
}

impl ActionRequest<'_> {
    /// The kind under which to offer an action on the whole script, if it is to be offered. That
    /// action would change `places` places, and `selected` are the single actions on the selection.
    fn whole_script_kind(
        &self,
        kind: Kind,
        places: usize,
        selected: &[CodeAction],
    ) -> Option<Kind> {
        if places == 0 {
            return None;
        }
        if self.asks_for(&kind) {
            return Some(kind);
        }
        if self.takes_quick_fixes() && self.belongs_with_quick_fixes(places, selected) {
            return Some(Kind::QuickFix);
        }
        None
    }

    /// Whether to list an action on the whole script beside the single actions on the selection.
    fn belongs_with_quick_fixes(&self, places: usize, selected: &[CodeAction]) -> bool {
        let is_asked_by_user =
            self.context.trigger_kind != Some(lsp::CodeActionTriggerKind::Automatic);
        // The preferred actions are the certain fixes and the blanks, which it would apply too.
        let changes_selection = selected
            .iter()
            .any(|action| action.is_preferred == Some(true));
        if !changes_selection {
            // An editor also asks by itself, to show a light bulb, which must not be on every line.
            return is_asked_by_user;
        }
        // With one place, it would only repeat the single action.
        places > 1 && (is_asked_by_user || !self.has_too_many_errors)
    }

    fn takes_quick_fixes(&self) -> bool {
        self.context.only.is_none() || self.asks_for(&Kind::QuickFix)
    }

    /// Whether the editor names this kind, or one above it, as `source` is above `source.fixAll`.
    fn asks_for(&self, kind: &Kind) -> bool {
        let mut named = self.context.only.iter().flatten();
        named.any(|named| dotted_path(kind).starts_with(&dotted_path(named)))
    }
}

fn dotted_path(kind: &Kind) -> String {
    String::from(kind.clone()) + "."
}

fn fix_all(document: &Document, kind: Kind) -> CodeAction {
    let fixed = fix::apply(document.text.as_str().as_bytes()).bytes;
    let edit = document.text.edit_into(&String::from_utf8_lossy(&fixed));
    let title = "fix all errors that have a certain fix";
    action(document, title, kind, vec![edit])
}

fn fill_in_all(document: &Document, evaluation: &Evaluation, kind: Kind) -> CodeAction {
    let known = known_blanks(evaluation).count();
    let total = evaluation.blank_count;
    let title = if known == total {
        "fill in all blanks".to_owned()
    } else {
        format!("fill in {known} of {total} blanks; the rest are not known")
    };
    let edits = known_blanks(evaluation).flat_map(EvaluatedStatement::edits);
    action(document, &title, kind, document.text.edits(edits))
}

/// Each `= ?` whose value has been computed.
fn known_blanks(evaluation: &Evaluation) -> impl Iterator<Item = &EvaluatedStatement> {
    evaluation
        .statements
        .iter()
        .filter(|evaluated| evaluated.is_blank())
}

/// An action for each fix of the errors on the selected lines.
fn selected_fixes(
    document: &Document,
    results: &DocumentResults,
    selection: lsp::Range,
) -> Vec<CodeAction> {
    let mut actions = Vec::new();
    for error in results.evaluation.diagnostics() {
        if !error
            .span()
            .is_some_and(|span| is_selected(span, selection))
        {
            continue;
        }
        for fix in error.fixes() {
            if actions.len() == MAX_ACTIONS {
                return actions;
            }
            actions.push(CodeAction {
                diagnostics: Some(vec![diagnostics::convert(document, results, error)]),
                is_preferred: Some(fix.is_certain),
                ..action(
                    document,
                    &fix.title,
                    Kind::QuickFix,
                    edits_of(document, fix),
                )
            });
        }
    }
    actions
}

fn edits_of(document: &Document, fix: &Fix) -> Vec<TextEdit> {
    let edits = fix.edits.iter();
    let edits = edits.map(|edit| Edit::new(&edit.span, edit.text.clone()));
    document.text.edits(edits)
}

/// An action that writes the actual value, for each blank or failed `expect` on the selected lines.
fn selected_values(
    document: &Document,
    results: &DocumentResults,
    selection: lsp::Range,
) -> Vec<CodeAction> {
    results
        .evaluation
        .statements
        .iter()
        .filter(|evaluated| is_selected(&evaluated.statement.span, selection))
        .filter_map(|evaluated| write_value(document, results, evaluated))
        .take(MAX_ACTIONS)
        .collect()
}

/// There is no action for a statement that only prints, or that compares with `<` or `>`.
fn write_value(
    document: &Document,
    results: &DocumentResults,
    evaluated: &EvaluatedStatement,
) -> Option<CodeAction> {
    let edits = document.text.edits(evaluated.edits());
    if edits.is_empty() {
        return None;
    }
    let value = shortened(&evaluated.values[0].on_one_line(), MAX_VALUE_CHARACTERS);
    let title = if evaluated.is_blank() {
        format!("fill in {value}")
    } else {
        format!("accept the actual value {value}")
    };
    // A failure points at the whole statement or at its `?`, so both end at the same place.
    let end = evaluated.statement.span.end_position();
    let mut failures = results.evaluation.failures().iter();
    let failure = failures.find(|failure| failure.span().map(Span::end_position) == Some(end));
    Some(CodeAction {
        diagnostics: failure.map(|failure| vec![diagnostics::convert(document, results, failure)]),
        is_preferred: Some(evaluated.is_blank()),
        ..action(document, &title, Kind::QuickFix, edits)
    })
}

/// Whether a span shares a line with the selection. The cursor may be anywhere on a mistake's line.
fn is_selected(span: &Span, selection: lsp::Range) -> bool {
    let selected = script_lines(selection);
    span.line() <= *selected.end() && *selected.start() <= span.end_position().line
}

/// An action on this document. Its title starts with a capital, as in an editor's other menus.
fn action(document: &Document, title: &str, kind: Kind, edits: Vec<TextEdit>) -> CodeAction {
    let mut title = visible(title).into_owned();
    if let Some(first) = title.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    let edit = lsp::WorkspaceEdit {
        changes: Some(HashMap::from([(document.uri.clone(), edits)])),
        ..Default::default()
    };
    CodeAction {
        title,
        kind: Some(kind),
        edit: Some(edit),
        ..Default::default()
    }
}
