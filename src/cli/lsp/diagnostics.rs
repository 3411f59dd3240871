//! Errors, warnings and failed `expect`s, as the protocol has them.

use std::io;

use gen_lsp_types::{self as lsp, DiagnosticSeverity as Severity};
use lsp_server::Notification;

use super::document::{Document, Findings};
use super::output::send;
use crate::language::diagnostic::wording::{joined, shortened};
use crate::language::diagnostic::{Code, Diagnostic, visible};

const MAX_BOARD_CHARACTERS: usize = 200;

pub(super) fn publish(document: &Document) {
    let Some(findings) = document.findings() else {
        return;
    };
    let all = findings.evaluation.diagnostics();
    let mut diagnostics: Vec<_> = all.map(|one| convert(document, &findings, one)).collect();
    drop(findings);
    diagnostics.sort_by_key(|one| (one.range.start.line, one.range.start.character));
    // While this is held, no newer version can publish, only to be overwritten by this one.
    let _output = io::stdout().lock();
    if !document.is_retired() {
        notify(document, diagnostics);
    }
}

pub(super) fn clear(document: &Document) {
    notify(document, Vec::new());
}

fn notify(document: &Document, diagnostics: Vec<lsp::Diagnostic>) {
    let (uri, version) = (document.uri.clone(), Some(document.version));
    let params = lsp::PublishDiagnosticsParams {
        uri,
        version,
        diagnostics,
    };
    send(Notification::new(
        "textDocument/publishDiagnostics".to_owned(),
        params,
    ));
}

pub(super) fn convert(
    document: &Document,
    findings: &Findings,
    diagnostic: &Diagnostic,
) -> lsp::Diagnostic {
    let details = diagnostic.details();
    let related = details
        .labels
        .iter()
        .skip(1)
        .map(|label| lsp::DiagnosticRelatedInformation {
            location: lsp::Location {
                uri: document.uri.clone(),
                range: document.text.span_range(&label.span),
            },
            message: visible(&label.text).into_owned(),
        });
    let severity = match details.code {
        Code::MoreErrors => Severity::Information,
        _ if diagnostic.is_warning() => Severity::Warning,
        _ => Severity::Error,
    };
    lsp::Diagnostic {
        range: diagnostic
            .span()
            .map(|span| document.text.span_range(span))
            .unwrap_or_default(),
        severity: Some(severity),
        code: Some(diagnostic.code().to_owned().into()),
        source: Some("ops".to_owned()),
        message: message(findings, diagnostic).into(),
        related_information: Some(related.collect()),
        ..Default::default()
    }
}

/// The headline, and under it what a terminal's report would show around the script's lines.
fn message(findings: &Findings, diagnostic: &Diagnostic) -> String {
    let details = diagnostic.details();
    let mut lines = vec![details.message.clone()];
    // The label of a failed `expect` only points, which the editor's underline does already.
    if !details.code.is_difference() {
        lines.extend(details.labels.first().map(|label| label.text.clone()));
    }
    lines.extend(
        details
            .panels
            .iter()
            .filter(|panel| panel.caption == "actual")
            .map(|panel| {
                format!(
                    "actual: {}",
                    shortened(&panel.board.one_line_grid(), MAX_BOARD_CHARACTERS)
                )
            }),
    );
    lines.extend(details.notes.iter().map(|note| format!("note: {note}")));
    let bug = diagnostic
        .span()
        .and_then(|span| findings.explanations.get(&span.position()));
    let help = details
        .help
        .as_ref()
        .or(bug)
        .or(details.fixes.first().map(|fix| &fix.title));
    lines.extend(help.map(|help| format!("help: {help}")));
    joined(
        lines
            .iter()
            .filter(|line| !line.is_empty())
            .map(|line| visible(line)),
        "\n",
    )
}
