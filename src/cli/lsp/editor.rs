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
    pub hover: Markup,
    pub documentation: Markup,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Markup {
    #[default]
    Plain,
    Markdown,
}

impl Editor {
    /// Only a few of the many capabilities matter, so the rest need not even be valid.
    pub fn with(capabilities: &Json) -> Self {
        let features = &capabilities["textDocument"];
        let encodings = capabilities["general"]["positionEncodings"].as_array();
        Self {
            counts_bytes: encodings.is_some_and(|all| all.contains(&"utf-8".into())),
            refreshes_hints: capabilities["workspace"]["inlayHint"]["refreshSupport"] == true,
            applies_actions: features["codeAction"]["codeActionLiteralSupport"].is_object(),
            nests_symbols: features["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            hover: Markup::among(&features["hover"]["contentFormat"]),
            documentation: Markup::among(
                &features["completion"]["completionItem"]["documentationFormat"],
            ),
        }
    }
}

impl Markup {
    /// The editor lists the format that it prefers first.
    fn among(formats: &Json) -> Self {
        if formats[0] == "markdown" { Self::Markdown } else { Self::Plain }
    }

    /// Text whose spaces and line ends must be kept.
    pub fn block(self, text: &str) -> String {
        match self {
            Self::Plain => text.to_owned(),
            Self::Markdown => format!("```text\n{text}\n```"),
        }
    }

    pub fn content(self, value: String) -> MarkupContent {
        let kind = match self {
            Self::Plain => MarkupKind::PlainText,
            Self::Markdown => MarkupKind::Markdown,
        };
        MarkupContent { kind, value }
    }
}
