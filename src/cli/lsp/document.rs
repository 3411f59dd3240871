//! One version of an open document. An edit makes a new version, and *outdates* the one before.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use gen_lsp_types::Uri;

use super::capabilities::EditorCapabilities;
use super::document_text::DocumentText;
use crate::language::analysis::Evaluation;
use crate::language::diagnostic::Position;
use crate::language::source::Source;

pub(super) struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: DocumentText,
    pub editor: EditorCapabilities,
    is_outdated: AtomicBool,
    /// This is set when the first diagnostics are published, or when the version is outdated.
    results: OnceLock<Mutex<DocumentResults>>,
}

/// What is known of a document so far. Slow results are added as they come.
#[derive(Default)]
pub(super) struct DocumentResults {
    pub evaluation: Evaluation,
    /// For a failed `expect`, by its position, the bug that would explain it.
    pub explanations: BTreeMap<Position, String>,
}

impl Document {
    pub fn new(uri: Uri, version: i32, text: &str, editor: EditorCapabilities) -> Self {
        Self {
            uri,
            version,
            text: DocumentText::new(text, editor.encoding),
            editor,
            is_outdated: AtomicBool::new(false),
            results: OnceLock::new(),
        }
    }

    pub fn source(&self) -> Source {
        let file_name = self.uri.0.rsplit('/').next().unwrap_or_default();
        Source::from_bytes(file_name, self.text.as_str())
    }

    /// Stops the work on this version, because a newer one has come or the document was closed.
    pub fn mark_outdated(&self) {
        self.is_outdated.store(true, Ordering::SeqCst);
        // This wakes the requests that are waiting for results.
        self.set_first_results(DocumentResults::default());
    }

    pub fn is_outdated(&self) -> bool {
        self.is_outdated.load(Ordering::SeqCst)
    }

    /// Only the first call has an effect.
    pub fn set_first_results(&self, results: DocumentResults) {
        let _ = self.results.set(Mutex::new(results));
    }

    /// Waits for the first results, and locks them. It is `None` if the version is outdated.
    pub fn results(&self) -> Option<MutexGuard<'_, DocumentResults>> {
        let results = self.results.wait().lock();
        if self.is_outdated() {
            return None;
        }
        Some(results.unwrap_or_else(PoisonError::into_inner))
    }
}
