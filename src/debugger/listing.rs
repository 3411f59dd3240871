//! Lines of the script as the REPL shows them, with the next step underlined.

use textwrap::core::display_width;

use super::breakpoints::Breakpoints;
use super::timeline::Timeline;
use crate::language::diagnostic::Span;
use crate::report::{Excerpt, OutputStyle, palette};

/// How many lines `:list` shows on each side of the position.
const CONTEXT_LINES: usize = 5;

/// The columns of a line that its text cannot use: ` │ `, and the terminal's last column.
const FRAME_WIDTH: usize = 4;

/// The lines around the position, with `>` on the next step's line and `*` on each breakpoint's.
pub(super) fn around_position(
    timeline: &Timeline,
    breakpoints: &Breakpoints,
    style: OutputStyle,
) -> String {
    let script = timeline.script();
    let starred_lines: Vec<usize> = breakpoints
        .places()
        .filter_map(|(_, place)| place.breakpoint_line(timeline.steps()).unwrap_or(None))
        .collect();
    let next = timeline.next_in_script();
    let line_starts = line_starts_around(&next.clone().unwrap_or_else(|| script.end()));
    let last_line = line_starts.last().map_or(0, Span::line);
    let digits = last_line.to_string().len();

    let mut text = String::new();
    for start in &line_starts {
        let line = start.line();
        let step = next.as_ref().filter(|step| step.line() == line);
        let star = if starred_lines.contains(&line) {
            '*'
        } else {
            ' '
        };
        let arrow = if step.is_some() { '>' } else { ' ' };
        let gutter = format!(
            "{}{} {line:>digits$}",
            style.paint(palette::BAD, star),
            style.paint(palette::ACCENT, arrow)
        );
        text += &script_line(&gutter, step.unwrap_or(start), style);
    }
    if next.is_none() {
        text += &style.paint(palette::ACCENT, " >");
        text += " the end\n";
    }
    text
}

/// The empty span at the start of each line near a span.
fn line_starts_around(span: &Span) -> Vec<Span> {
    let text = span.chunk.content();
    let mut offset = match span.before().rmatch_indices('\n').nth(CONTEXT_LINES) {
        Some((line_end, _)) => line_end + 1,
        None => 0,
    };
    let mut starts = Vec::new();
    for line in text[offset..].split_inclusive('\n') {
        let start = span.with_range(offset..offset);
        if start.line() > span.line() + CONTEXT_LINES {
            break;
        }
        starts.push(start);
        offset += line.len();
    }
    starts
}

/// A gutter and the line that a span starts on, cut to the terminal's width. The span is underlined
/// unless it is empty.
pub(super) fn script_line(gutter: &str, span: &Span, style: OutputStyle) -> String {
    let gutter_width = display_width(gutter);
    let room = style.width.saturating_sub(gutter_width + FRAME_WIDTH);
    let Excerpt { text, ranges } = Excerpt::new(&[span], room);
    let bar = style.paint(palette::FAINT, "│");
    let line = format!("{gutter} {bar} {text}");
    let line = line.trim_end();
    if span.range.is_empty() {
        return format!("{line}\n");
    }

    let step = ranges[0].clone();
    let margin = " ".repeat(gutter_width);
    let dot = style.paint(palette::FAINT, "·");
    let indent = " ".repeat(display_width(&text[..step.start]));
    let underline = "─".repeat(display_width(&text[step]).max(1));
    let underline = style.paint(palette::ACCENT, underline);
    format!("{line}\n{margin} {dot} {indent}{underline}\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::diagnostic::SourceChunk;

    #[test]
    fn a_long_line_is_cut_to_the_width_around_its_step() {
        let line = format!("{}P 1 2 4{}\n", "L ".repeat(60), " U".repeat(60));
        let text = SourceChunk::new("".into(), 1, line).into();
        let style = OutputStyle {
            width: 60,
            ..OutputStyle::PLAIN
        };
        for (range, step) in [(0..1, "L"), (120..127, "P 1 2 4"), (246..247, "U")] {
            let shown = script_line("1", &Span::new(&text, range), style);
            let (line, below) = shown.split_once('\n').unwrap();
            let mut underlined = String::new();
            for (character, mark) in line.chars().zip(below.chars()) {
                if mark == '─' {
                    underlined.push(character);
                }
            }
            assert_eq!(underlined, step);
            assert!(display_width(line) <= 60 && line.contains('…'), "{line}");
        }
    }
}
