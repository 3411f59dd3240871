//! The parts of what the REPL shows, as text.

use anstyle::Style;
use textwrap::core::display_width as width;

use super::timeline::{Snapshot, Timeline};
use crate::board::{Board, Tile};
use crate::language::diagnostic::wording::{counted, joined};
use crate::language::diagnostic::{Position, Span, visible};
use crate::language::machine::Machine;
use crate::report::{Excerpt, OutputStyle, draw_board, palette};

/// After more steps than this, nearly every cell would be marked.
const MAX_STEPS_WITH_MARKS: usize = 4;

/// After more steps than this, a list of every merge would say nothing.
const MAX_STEPS_WITH_MERGES: usize = 100;

/// What has happened to the board.
#[derive(Default)]
pub(super) struct Change {
    /// The cells that differ from this board are marked.
    pub before: Option<Board>,
    /// A tile of each pair.
    pub merges: Vec<Tile>,
}

impl Change {
    /// What a move from a snapshot to the present did, in either direction.
    pub fn since(before: &Snapshot, timeline: &Timeline) -> Self {
        let steps = before.position.abs_diff(timeline.position());
        Self {
            before: (steps <= MAX_STEPS_WITH_MARKS).then(|| before.machine.board().clone()),
            merges: if steps <= MAX_STEPS_WITH_MERGES {
                timeline.merges_since(before)
            } else {
                Vec::new()
            },
        }
    }
}

/// A message on lines of its own. It may quote a script.
pub(super) fn message(text: &str, color: Style, style: OutputStyle) -> String {
    let room = if style.is_terminal { style.width } else { usize::MAX };
    let text = visible(text);
    let lines = textwrap::wrap(&text, textwrap::Options::new(room).subsequent_indent("  "));
    lines.iter().map(|line| style.paint(color, line) + "\n").collect()
}

/// The board with its changed cells marked, then the merges and the score.
pub(super) fn board(machine: &Machine, change: &Change, style: OutputStyle) -> String {
    let board = machine.board();
    let before = change.before.as_ref().filter(|before| before.size() == board.size());
    let marked = before.map_or_else(Vec::new, |before| board.differences(before));
    draw_board(board, &marked, style) + &score(machine, &change.merges, style)
}

/// `score 16; merged 2+2 twice, 4+4`.
pub(super) fn score(machine: &Machine, merges: &[Tile], style: OutputStyle) -> String {
    let mut merges = merges.to_vec();
    merges.sort_unstable();
    let name = |alike: &[Tile]| match alike.len() {
        1 => format!("{0}+{0}", alike[0]),
        2 => format!("{0}+{0} twice", alike[0]),
        times => format!("{0}+{0} {times} times", alike[0]),
    };
    let pairs = joined(merges.chunk_by(Tile::eq).map(name), ", ");
    let lead = if pairs.is_empty() { "" } else { "; merged " };
    message(&format!("score {}{lead}{pairs}", machine.score()), palette::FAINT, style)
}

pub(super) fn keypad(machine: &Machine, style: OutputStyle) -> String {
    machine.keypad().to_string().lines().map(|line| message(line, Style::new(), style)).collect()
}

/// Where the script stands, with its next step underlined.
pub(super) fn position(timeline: &Timeline, style: OutputStyle) -> String {
    let (script, done) = (timeline.script(), timeline.script_steps());
    let (name, steps) = (script.name(), script.len());
    let Some(span) = script.span(done) else {
        let text = format!("{name}: at the end, after {}", counted(steps, "step"));
        return message(&text, palette::STRONG, style);
    };
    let Position { line, column } = span.position();
    let next =
        if done < steps { format!("step {} of {steps}", done + 1) } else { "an error".into() };
    let heading =
        message(&format!("{name}:{line}:{column}: before {next}"), palette::STRONG, style);
    heading + &script_line(&format!(" {line}"), &span, true, style)
}

/// The line that a span starts on, after a gutter and cut to the terminal's width.
pub(super) fn script_line(
    gutter: &str,
    span: &Span,
    is_underlined: bool,
    style: OutputStyle,
) -> String {
    let room = style.width.saturating_sub(width(gutter) + 3).max(8);
    // More than fits on each side, since the cut below goes by columns and favours what follows.
    let Excerpt { text, ranges } = Excerpt::new(&[span], 4 * room);
    let (before, rest) = text.trim_end().split_at(ranges[0].start.min(text.trim_end().len()));
    let before = cut(before.chars().rev(), room.saturating_sub(width(rest)).max(room / 3));
    let before: String = before.chars().rev().collect();
    let rest = cut(rest.chars(), room - width(&before));

    let bar = style.paint(palette::FAINT, "│");
    let line = format!("{gutter} {bar} {before}{rest}").trim_end().to_owned() + "\n";
    if !is_underlined {
        return line;
    }
    let length = width(&text[ranges[0].clone()]).min(width(&rest)).max(1);
    let underline = style.paint(palette::ACCENT, "─".repeat(length));
    let (margin, indent) = (" ".repeat(width(gutter)), " ".repeat(width(&before)));
    format!("{line}{margin} {} {indent}{underline}\n", style.paint(palette::FAINT, "·"))
}

/// The characters, with a `…` in place of the last ones if they take more columns than there are.
fn cut(characters: impl Iterator<Item = char>, columns: usize) -> String {
    let mut text: String = characters.collect();
    if width(&text) > columns {
        while width(&text) >= columns && text.pop().is_some() {}
        text.push('…');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::diagnostic::SourceChunk;

    #[test]
    fn a_long_line_fills_the_width_around_its_step() {
        let line = format!("{}P 1 2 4{} # 漢字\x1b\n", "L ".repeat(30), " U".repeat(30));
        let text = SourceChunk::new("".into(), 1, line).into();
        let style = OutputStyle { width: 24, ..OutputStyle::PLAIN };
        let shown = |range| script_line("1", &Span::new(&text, range), true, style);
        assert_eq!(shown(0..1), "1 │ L L L L L L L L L L…\n  · ─\n");
        assert_eq!(shown(60..67), "1 │ … L L P 1 2 4 U U U…\n  ·       ───────\n");
        assert_eq!(shown(126..127), "1 │ … U U U # 漢字<U+00…\n  ·       ─\n");
    }
}
