//! Errors, warnings and failed `expect`s, as the protocol has them.

use std::io;

use gen_lsp_types::{self as lsp, DiagnosticSeverity as Severity};
use lsp_server::Notification;

use super::document::{Document, DocumentResults};
use super::output::send;
use crate::board::Board;
use crate::language::diagnostic::wording::{joined, shortened};
use crate::language::diagnostic::{Code, Diagnostic, Label, visible};

/// A longer board loses its middle in a message.
const MAX_BOARD_CHARACTERS: usize = 200;

/// Sends the diagnostics that are known so far, unless the version is outdated.
pub(super) fn publish(document: &Document) {
    let Some(results) = document.results() else {
        return;
    };
    let mut diagnostics = Vec::new();
    for diagnostic in results.evaluation.diagnostics() {
        diagnostics.push(convert(document, &results, diagnostic));
    }
    drop(results);
    diagnostics.sort_by_key(|diagnostic| {
        let start = diagnostic.range.start;
        (start.line, start.character)
    });
    // Without this lock, a newer version could publish between the check and the write, and its
    // diagnostics would be replaced by these.
    let _output = io::stdout().lock();
    if !document.is_outdated() {
        notify(document, diagnostics);
    }
}

pub(super) fn clear(document: &Document) {
    notify(document, Vec::new());
}

fn notify(document: &Document, diagnostics: Vec<lsp::Diagnostic>) {
    let method = "textDocument/publishDiagnostics".to_owned();
    let params = lsp::PublishDiagnosticsParams {
        uri: document.uri.clone(),
        version: Some(document.version),
        diagnostics,
    };
    send(Notification::new(method, params));
}

pub(super) fn convert(
    document: &Document,
    results: &DocumentResults,
    diagnostic: &Diagnostic,
) -> lsp::Diagnostic {
    let range = diagnostic.span().map(|span| document.text.span_range(span));
    let severity = if diagnostic.is(Code::MoreErrors) {
        Severity::Information
    } else if diagnostic.is_warning() {
        Severity::Warning
    } else {
        Severity::Error
    };
    let other_labels = diagnostic.details().labels.iter().skip(1);
    let related = other_labels.map(|label| related_information(document, label));
    lsp::Diagnostic {
        range: range.unwrap_or_default(),
        severity: Some(severity),
        code: Some(diagnostic.code().to_owned().into()),
        source: Some("ops".to_owned()),
        message: message(results, diagnostic).into(),
        related_information: Some(related.collect()),
        ..Default::default()
    }
}

fn related_information(document: &Document, label: &Label) -> lsp::DiagnosticRelatedInformation {
    lsp::DiagnosticRelatedInformation {
        location: lsp::Location {
            uri: document.uri.clone(),
            range: document.text.span_range(&label.span),
        },
        message: visible(&label.text).into_owned(),
    }
}

/// The headline, and under it what a terminal's report would show around the script's lines.
fn message(results: &DocumentResults, diagnostic: &Diagnostic) -> String {
    let details = diagnostic.details();
    let mut lines = vec![details.message.clone()];
    // The label of a failed `expect` only points, which the editor's underline does already.
    if !details.code.is_difference()
        && let Some(label) = details.labels.first()
    {
        lines.push(label.text.clone());
    }
    if let Some(board) = actual_board(diagnostic) {
        let grid = shortened(&board.one_line_grid(), MAX_BOARD_CHARACTERS);
        lines.push(format!("actual: {grid}"));
    }
    for note in &details.notes {
        lines.push(format!("note: {note}"));
    }
    if let Some(help) = help(results, diagnostic) {
        lines.push(format!("help: {help}"));
    }
    lines.retain(|line| !line.is_empty());
    joined(lines.iter().map(|line| visible(line)), "\n")
}

/// The actual board of a failed `expect board`, whose panels end with the expected and the actual one.
fn actual_board(diagnostic: &Diagnostic) -> Option<&Board> {
    match &diagnostic.details().panels[..] {
        [.., _expected, actual] if diagnostic.is(Code::ExpectFailed) => Some(&actual.board),
        _ => None,
    }
}

/// The diagnostic's own help, or else the bug that would explain it, or else its first fix.
fn help<'a>(results: &'a DocumentResults, diagnostic: &'a Diagnostic) -> Option<&'a str> {
    if diagnostic.details().help.is_none()
        && let Some(span) = diagnostic.span()
        && let Some(explanation) = results.explanations.get(&span.position())
    {
        return Some(explanation);
    }
    diagnostic.help()
}
