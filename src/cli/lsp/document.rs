//! One version of an open document.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use gen_lsp_types::Uri;

use super::editor::Editor;
use super::text::Text;
use crate::language::analysis::Evaluation;
use crate::language::diagnostic::Position;
use crate::language::source::Source;

pub(super) struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: Text,
    pub editor: Editor,
    is_retired: AtomicBool,
    /// Set when the first diagnostics are published, or when the version is retired.
    findings: OnceLock<Mutex<Findings>>,
}

/// What is known of a document so far. Slow results are added as they come.
#[derive(Default)]
pub(super) struct Findings {
    pub evaluation: Evaluation,
    /// For a failed `expect`, by its position, the bug that would explain it.
    pub explanations: BTreeMap<Position, String>,
}

impl Document {
    pub fn new(uri: Uri, version: i32, text: &str, editor: Editor) -> Self {
        let text = Text::new(text, editor.counts_bytes);
        let (is_retired, findings) = Default::default();
        Self {
            uri,
            version,
            text,
            editor,
            is_retired,
            findings,
        }
    }

    pub fn source(&self) -> Source {
        let name = self.uri.0.rsplit('/').next().unwrap_or_default();
        Source::from_bytes(name, self.text.as_str())
    }

    /// A newer version has come, or the document was closed, so work on this one can stop.
    pub fn retire(&self) {
        self.is_retired.store(true, Ordering::SeqCst);
        self.findings.get_or_init(Mutex::default);
    }

    pub fn is_retired(&self) -> bool {
        self.is_retired.load(Ordering::SeqCst)
    }

    pub fn set_findings(&self, findings: Findings) {
        self.findings.get_or_init(|| Mutex::new(findings));
    }

    /// Waits for the first findings. Gives `None` if the version was retired.
    pub fn findings(&self) -> Option<MutexGuard<'_, Findings>> {
        let findings = self
            .findings
            .wait()
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        (!self.is_retired()).then_some(findings)
    }
}
