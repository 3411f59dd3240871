//! The colours of the line that is being typed.

use anstyle::Style;

use super::command::{CommandKind, CommandSpec};
use crate::language::analysis::{self, Highlight};
use crate::language::diagnostic::is_invisible;
use crate::report::{OutputStyle, palette};

/// The text in colour. It keeps its width, since the editor places the cursor by the plain text.
pub(crate) fn highlight(text: &str, style: OutputStyle) -> String {
    let mut painted = String::new();
    let mut painted_end = 0;
    let mut starts_line = true;
    let mut is_in_file_name = false;
    for token in analysis::highlights(text) {
        let word = &text[token.range.clone()];
        let mut color = color_of(token.kind);
        if starts_line && let Some(spec) = CommandSpec::started_by(word) {
            color = palette::STRONG;
            is_in_file_name = matches!(spec.kind, CommandKind::Load | CommandKind::Save);
        } else if is_in_file_name {
            color = Style::new();
        }
        painted += &printable(&text[painted_end..token.range.start]);
        painted += &style.paint(color, printable(word));
        painted_end = token.range.end;
        starts_line = word.ends_with('\n');
        if starts_line {
            is_in_file_name = false;
        }
    }
    painted + &printable(&text[painted_end..])
}

fn color_of(kind: Highlight) -> Style {
    match kind {
        Highlight::Operation => palette::GOOD,
        Highlight::Keyword | Highlight::Name => palette::ACCENT,
        Highlight::Number | Highlight::String => palette::CAUTION,
        Highlight::Comment => palette::FAINT,
        Highlight::Operator | Highlight::Stop | Highlight::Plain => Style::new(),
    }
}

/// The text with a replacement character for each one that could control the terminal.
fn printable(text: &str) -> String {
    text.replace(
        |character| is_invisible(character) && character != '\n' && character != '\t',
        "\u{FFFD}",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_is_not_coloured_as_statements() {
        let style = OutputStyle {
            has_color: true,
            ..OutputStyle::PLAIN
        };
        let load = style.paint(palette::STRONG, ":load");
        let left = style.paint(palette::GOOD, "L");
        assert_eq!(
            highlight(":load L 2\nL", style),
            format!("{load} L 2\n{left}")
        );
    }
}
