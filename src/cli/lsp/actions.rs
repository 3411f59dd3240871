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

pub(super) const FILL_IN_ALL: Kind = Kind::Custom(Cow::Borrowed("source.fillInAll"));

/// A selection of many lines gets no more fixes than this, and no more values.
const MAX_ACTIONS: usize = 50;

pub(super) fn at(document: &Document, params: &lsp::CodeActionParams) -> Option<Vec<CodeAction>> {
    let findings = document.findings()?;
    let selection = Selection { document, findings: &findings, range: params.range };
    let (fixes, values) = (selection.fixes(), selection.values());

    // An editor asks on every move of the cursor, to show a light bulb. An action on the whole
    // script then appears only beside one of its kind, and only if it is cheap to work out.
    let context = &params.context;
    let is_invoked = context.trigger_kind != Some(lsp::CodeActionTriggerKind::Automatic);
    let is_asked_for = |kind: &Kind| {
        let is_within =
            |asked: &Kind| format!("{}.", name(kind)).starts_with(&format!("{}.", name(asked)));
        context.only.as_ref().map(|kinds| kinds.iter().any(is_within))
    };
    let takes_quick_fixes = is_asked_for(&Kind::QuickFix).unwrap_or(true);
    let kind_for_all = |own: Kind, in_all: usize, here: &[CodeAction]| {
        let here = here.iter().filter(|action| action.is_preferred == Some(true)).count();
        let is_cheap = findings.evaluation.is_complete();
        let is_useful = if here > 0 { in_all > 1 && (is_invoked || is_cheap) } else { is_invoked };
        match is_asked_for(&own) {
            _ if in_all == 0 => None,
            Some(true) => Some(own),
            _ => (takes_quick_fixes && is_useful).then_some(Kind::QuickFix),
        }
    };
    let evaluation = &findings.evaluation;
    let fixable = evaluation.diagnostics().filter_map(Diagnostic::certain_fix).count();
    let blanks = evaluation.values.iter().filter(|value| value.is_blank());
    let fix_all = kind_for_all(Kind::SourceFixAll, fixable, &fixes);
    let fill_in_all = kind_for_all(FILL_IN_ALL, blanks.clone().count(), &values).map(|kind| {
        let edits = blanks.flat_map(Evaluated::edits).map(|edit| document.text.edit(&edit));
        action(document, "fill in all blanks", kind, edits.collect())
    });
    drop(findings);

    let fix_all = fix_all.map(|kind| {
        let fixed = fix::apply(document.text.as_str().as_bytes());
        let edit = document.text.edit_into(&String::from_utf8_lossy(&fixed.bytes));
        action(document, "fix all errors that have a certain fix", kind, vec![edit])
    });
    let single = fixes.into_iter().chain(values).filter(|_| takes_quick_fixes);
    Some(single.chain(fix_all).chain(fill_in_all).collect())
}

/// The lines that the editor asks about. The cursor may be anywhere on the line of a mistake.
struct Selection<'a> {
    document: &'a Document,
    findings: &'a Findings,
    range: lsp::Range,
}

impl Selection<'_> {
    fn fixes(&self) -> Vec<CodeAction> {
        let here = self.findings.evaluation.diagnostics();
        let here =
            here.filter(|diagnostic| diagnostic.span().is_some_and(|span| self.touches(span)));
        let fixes = here.flat_map(|diagnostic| {
            diagnostic.details().fixes.iter().map(move |fix| {
                let edits = fix.edits.iter().map(|edit| Edit::new(&edit.span, edit.text.clone()));
                self.quick_fix(&fix.title, edits, Some(diagnostic), fix.is_certain)
            })
        });
        fixes.take(MAX_ACTIONS).collect()
    }

    fn values(&self) -> Vec<CodeAction> {
        let evaluation = &self.findings.evaluation;
        let here = evaluation.values.iter().filter(|value| self.touches(&value.statement.span));
        let actions = here.filter_map(|evaluated| {
            let edits = Some(evaluated.edits()).filter(|edits| !edits.is_empty())?;
            let verb = if evaluated.is_blank() { "fill in" } else { "accept the actual value" };
            let title = format!("{verb} {}", shortened(&evaluated.values[0].on_one_line(), 60));
            let statement = self.document.text.span_range(&evaluated.statement.span);
            let is_its_own = |span: &Span| self.document.text.span_range(span).end == statement.end;
            let failure = evaluation.failures().iter().find(|it| it.span().is_some_and(is_its_own));
            Some(self.quick_fix(&title, edits.into_iter(), failure, evaluated.is_blank()))
        });
        actions.take(MAX_ACTIONS).collect()
    }

    fn touches(&self, span: &Span) -> bool {
        let last_line = span.chunk.position(span.range.end).line;
        span.line() - 1 <= self.range.end.line as usize
            && self.range.start.line as usize <= last_line - 1
    }

    fn quick_fix(
        &self,
        title: &str,
        edits: impl Iterator<Item = Edit>,
        diagnostic: Option<&Diagnostic>,
        is_preferred: bool,
    ) -> CodeAction {
        let Self { document, findings, .. } = self;
        let edits = edits.map(|edit| document.text.edit(&edit)).collect();
        CodeAction {
            diagnostics: diagnostic.map(|it| vec![diagnostics::convert(document, findings, it)]),
            is_preferred: Some(is_preferred),
            ..action(document, title, Kind::QuickFix, edits)
        }
    }
}

fn action(document: &Document, title: &str, kind: Kind, edits: Vec<TextEdit>) -> CodeAction {
    let mut title = visible(title).into_owned();
    if let Some(first) = title.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    let changes = Some(HashMap::from([(document.uri.clone(), edits)]));
    let edit = Some(lsp::WorkspaceEdit { changes, ..Default::default() });
    CodeAction { title, kind: Some(kind), edit, ..Default::default() }
}

fn name(kind: &Kind) -> String {
    kind.clone().into()
}
