//! What an output stream can show, and the colours that reports use.

use std::fmt::Display;

use anstyle::Style;

#[derive(Clone, Copy, Debug)]
pub(crate) struct OutputStyle {
    pub is_terminal: bool,
    pub has_color: bool,
    pub width: usize,
}

impl OutputStyle {
    /// For a file or a pipe. The width is fixed, so that the output is the same everywhere.
    pub const PLAIN: Self = Self {
        is_terminal: false,
        has_color: false,
        width: 100,
    };

    pub fn paint(self, color: Style, text: impl Display) -> String {
        if self.has_color {
            format!("{color}{text}{color:#}")
        } else {
            text.to_string()
        }
    }
}

pub(crate) mod palette {
    use anstyle::{AnsiColor, Style};

    pub const STRONG: Style = Style::new().bold();
    pub const FAINT: Style = Style::new().dimmed();
    pub const GOOD: Style = AnsiColor::Green.on_default();
    pub const BAD: Style = AnsiColor::Red.on_default().bold();
    pub const ACCENT: Style = AnsiColor::Cyan.on_default();
    pub const CAUTION: Style = AnsiColor::Magenta.on_default();
}
