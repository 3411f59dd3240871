//! What the editor says that it can do.

use gen_lsp_types::{MarkupContent, MarkupKind};
use serde_json::Value as Json;

#[derive(Clone, Copy, Default)]
pub(super) struct EditorCapabilities {
    pub encoding: PositionEncoding,
    /// Whether it can be told to ask for inlay hints again.
    pub refreshes_hints: bool,
    /// Whether a code action may hold edits. Otherwise it could only name a command.
    pub applies_actions: bool,
    /// Whether a symbol may hold other symbols.
    pub nests_symbols: bool,
    pub hover_markup: Markup,
    pub completion_markup: Markup,
}

/// The units in which the editor counts along a line.
#[derive(Clone, Copy, Default)]
pub(super) enum PositionEncoding {
    Utf8,
    #[default]
    Utf16,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Markup {
    Markdown,
    #[default]
    PlainText,
}

impl EditorCapabilities {
    /// Only a few of the many capabilities matter, so the rest need not even be valid.
    pub fn read(capabilities: &Json) -> Self {
        let features = &capabilities["textDocument"];
        let completion = &features["completion"]["completionItem"];
        let encoding = match capabilities["general"]["positionEncodings"].as_array() {
            Some(names) if names.contains(&"utf-8".into()) => PositionEncoding::Utf8,
            _ => PositionEncoding::Utf16,
        };
        Self {
            encoding,
            refreshes_hints: capabilities["workspace"]["inlayHint"]["refreshSupport"] == true,
            applies_actions: features["codeAction"]["codeActionLiteralSupport"].is_object(),
            nests_symbols: features["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            hover_markup: Markup::preferred_of(&features["hover"]["contentFormat"]),
            completion_markup: Markup::preferred_of(&completion["documentationFormat"]),
        }
    }
}

impl PositionEncoding {
    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16 => "utf-16",
        }
    }
}

impl Markup {
    /// The editor lists the format that it prefers first.
    fn preferred_of(formats: &Json) -> Self {
        if formats[0] == "markdown" {
            Self::Markdown
        } else {
            Self::PlainText
        }
    }

    pub fn content(self, value: String) -> MarkupContent {
        let kind = match self {
            Self::Markdown => MarkupKind::Markdown,
            Self::PlainText => MarkupKind::PlainText,
        };
        MarkupContent { kind, value }
    }

    /// Text that keeps its lines and its columns.
    pub fn code_block(self, text: &str) -> String {
        match self {
            Self::Markdown => format!("```text\n{text}\n```"),
            Self::PlainText => text.to_owned(),
        }
    }
}
