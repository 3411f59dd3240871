//! What the editor says that it can do.

use gen_lsp_types::{MarkupContent, MarkupKind};
use serde_json::Value as Json;

#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a capability")]
pub(super) struct Editor {
    /// Whether it counts along a line in UTF-8, and not in UTF-16.
    pub counts_bytes: bool,
    /// Whether it can be told to ask for inlay hints again.
    pub refreshes_hints: bool,
    /// Whether a code action may hold edits. Otherwise it could only name a command.
    pub applies_actions: bool,
    pub nests_symbols: bool,
    pub hovers_in_markdown: bool,
    pub documents_in_markdown: bool,
}

impl Editor {
    /// Only a few of the many capabilities matter, so the rest need not even be valid.
    pub fn with(capabilities: &Json) -> Self {
        let features = &capabilities["textDocument"];
        let completion = &features["completion"]["completionItem"];
        let encodings = capabilities["general"]["positionEncodings"].as_array();
        Self {
            counts_bytes: encodings.is_some_and(|all| all.contains(&"utf-8".into())),
            refreshes_hints: capabilities["workspace"]["inlayHint"]["refreshSupport"] == true,
            applies_actions: features["codeAction"]["codeActionLiteralSupport"].is_object(),
            nests_symbols: features["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            // The editor lists the format that it prefers first.
            hovers_in_markdown: features["hover"]["contentFormat"][0] == "markdown",
            documents_in_markdown: completion["documentationFormat"][0] == "markdown",
        }
    }
}

pub(super) fn markup(value: String, is_markdown: bool) -> MarkupContent {
    let kind = if is_markdown {
        MarkupKind::Markdown
    } else {
        MarkupKind::PlainText
    };
    MarkupContent { kind, value }
}
