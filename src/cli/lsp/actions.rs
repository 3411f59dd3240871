//! Code actions: the edits of `ops check --fix` and `ops test --update`, one at a time or all at once.

use std::borrow::Cow;
use std::collections::HashMap;

use gen_lsp_types::{self as lsp, CodeAction, CodeActionKind as Kind, TextEdit};

use super::diagnostics;
use super::document::{Document, Findings};
use crate::language::analysis::Evaluated;
use crate::language::diagnostic::wording::shortened;
use crate::language::diagnostic::{Diagnostic, Span, visible};
use crate::language::fix;
use crate::language::source::Edit;

const FILL_IN_ALL: Kind = Kind::Custom(Cow::Borrowed("source.fillInAll"));
pub(super) const KINDS: [Kind; 3] = [Kind::QuickFix, Kind::SourceFixAll, FILL_IN_ALL];

/// A selection of many lines gets no more fixes than this, and no more values.
const MAX_ACTIONS: usize = 50;

pub(super) fn at(document: &Document, params: &lsp::CodeActionParams) -> Option<Vec<CodeAction>> {
    if !document.editor.applies_actions {
        return Some(Vec::new());
    }
    let findings = document.findings()?;
    let evaluation = &findings.evaluation;
    let fixes = fixes(document, &findings, params.range);
    let values = values(document, &findings, params.range);
    let wishes = Wishes {
        context: &params.context,
        is_small: !evaluation.has_too_many_errors(),
    };

    let blanks = || evaluation.values.iter().filter(|value| value.is_blank());
    let fill_in_all = wishes
        .kind_for_all(FILL_IN_ALL, blanks().count(), &values)
        .map(|kind| {
            let edits = blanks()
                .flat_map(Evaluated::edits)
                .map(|edit| document.text.edit(&edit));
            let title = match blanks().count() {
                known if known == evaluation.blanks => "fill in all blanks".to_owned(),
                known => {
                    format!(
                        "fill in {known} of {} blanks; the rest are not known",
                        evaluation.blanks
                    )
                }
            };
            action(document, &title, kind, edits.collect())
        });
    let fixable = evaluation
        .diagnostics()
        .filter_map(Diagnostic::certain_fix)
        .count();
    let fix_all = wishes.kind_for_all(Kind::SourceFixAll, fixable, &fixes);
    let mut actions: Vec<_> = fixes.into_iter().chain(values).collect();
    actions.retain(|_| wishes.takes_quick_fixes());

    // Fixing everything may take a while, and other requests need the findings.
    drop(findings);
    actions.extend(fix_all.map(|kind| {
        let corrected = fix::apply(document.text.as_str().as_bytes()).bytes;
        let edit = document
            .text
            .edit_into(&String::from_utf8_lossy(&corrected));
        action(
            document,
            "fix all errors that have a certain fix",
            kind,
            vec![edit],
        )
    }));
    actions.extend(fill_in_all);
    Some(actions)
}

/// Which actions the editor wants.
struct Wishes<'a> {
    context: &'a lsp::CodeActionContext,
    /// Whether the script has few enough mistakes to correct them all on every move of the cursor.
    is_small: bool,
}

impl Wishes<'_> {
    /// The kind under which to offer an action on the whole script, if it is to be offered. The
    /// script has `total` places for it, and `single` are the actions on the selected lines.
    fn kind_for_all(&self, own: Kind, total: usize, single: &[CodeAction]) -> Option<Kind> {
        // An editor asks by itself to decide on a light bulb, which should not shine on every line.
        let is_invoked = self.context.trigger_kind != Some(lsp::CodeActionTriggerKind::Automatic);
        let is_useful = if single
            .iter()
            .any(|action| action.is_preferred == Some(true))
        {
            total > 1 && (is_invoked || self.is_small)
        } else {
            is_invoked
        };
        match total {
            0 => None,
            _ if self.names(&own) => Some(own),
            _ => (is_useful && self.takes_quick_fixes()).then_some(Kind::QuickFix),
        }
    }

    fn takes_quick_fixes(&self) -> bool {
        self.context.only.is_none() || self.names(&Kind::QuickFix)
    }

    /// Whether the editor asks for this kind, or for one above it as `source` is above `source.fixAll`.
    fn names(&self, kind: &Kind) -> bool {
        let path = |kind: &Kind| String::from(kind.clone()) + ".";
        self.context
            .only
            .iter()
            .flatten()
            .any(|asked| path(kind).starts_with(&path(asked)))
    }
}

/// The fixes for the errors on the selected lines.
fn fixes(document: &Document, findings: &Findings, selection: lsp::Range) -> Vec<CodeAction> {
    let is_selected = |error: &&Diagnostic| error.span().is_some_and(|it| touches(selection, it));
    let fixes = findings
        .evaluation
        .diagnostics()
        .filter(is_selected)
        .flat_map(|error| {
            error.details().fixes.iter().map(move |fix| {
                let edits = fix
                    .edits
                    .iter()
                    .map(|edit| Edit::new(&edit.span, edit.text.clone()));
                let edits = edits.map(|edit| document.text.edit(&edit)).collect();
                CodeAction {
                    diagnostics: Some(vec![diagnostics::convert(document, findings, error)]),
                    is_preferred: Some(fix.is_certain),
                    ..action(document, &fix.title, Kind::QuickFix, edits)
                }
            })
        });
    fixes.take(MAX_ACTIONS).collect()
}

/// The actual value for each blank or failed `expect` on the selected lines.
fn values(document: &Document, findings: &Findings, selection: lsp::Range) -> Vec<CodeAction> {
    let (text, evaluation) = (&document.text, &findings.evaluation);
    let here = evaluation
        .values
        .iter()
        .filter(|value| touches(selection, &value.statement.span));
    let actions = here.filter_map(|evaluated| {
        let edits: Vec<_> = evaluated
            .edits()
            .iter()
            .map(|edit| text.edit(edit))
            .collect();
        edits.first()?;
        let verb = if evaluated.is_blank() {
            "fill in"
        } else {
            "accept the actual value"
        };
        let title = format!(
            "{verb} {}",
            shortened(&evaluated.values[0].on_one_line(), 60)
        );
        let end = text.span_range(&evaluated.statement.span).end;
        let is_its_own = |span: &Span| text.span_range(span).end == end;
        let failure = evaluation
            .failures()
            .iter()
            .find(|it| it.span().is_some_and(is_its_own));
        Some(CodeAction {
            diagnostics: failure.map(|it| vec![diagnostics::convert(document, findings, it)]),
            is_preferred: Some(evaluated.is_blank()),
            ..action(document, &title, Kind::QuickFix, edits)
        })
    });
    actions.take(MAX_ACTIONS).collect()
}

/// The cursor may be anywhere on the line of a mistake.
fn touches(selection: lsp::Range, span: &Span) -> bool {
    let last_line = span.chunk.position(span.range.end).line;
    span.line() - 1 <= selection.end.line as usize && (selection.start.line as usize) < last_line
}

fn action(document: &Document, title: &str, kind: Kind, edits: Vec<TextEdit>) -> CodeAction {
    let mut title = visible(title).into_owned();
    if let Some(first) = title.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    let changes = Some(HashMap::from([(document.uri.clone(), edits)]));
    let edit = Some(lsp::WorkspaceEdit {
        changes,
        ..Default::default()
    });
    CodeAction {
        title,
        kind: Some(kind),
        edit,
        ..Default::default()
    }
}
