//! What the REPL shows, as text.

use anstyle::Style;
use textwrap::core::display_width as width;

use super::timeline::{Breakpoint, Hit, Snapshot, Timeline};
use crate::board::{Board, Tile};
use crate::language::diagnostic::wording::{counted, joined, quoted, shortened};
use crate::language::diagnostic::{Position, Span, visible};
use crate::language::machine::{Machine, Value};
use crate::report::{Excerpt, OutputStyle, draw_board, palette, step_text};

/// After more steps than this, nearly every cell would be marked.
const MAX_STEPS_WITH_MARKS: usize = 4;

/// After more steps than this, a list of every merge would say nothing.
const MAX_STEPS_WITH_MERGES: usize = 100;

/// How many lines `:list` shows on each side of the position.
const CONTEXT_LINES: usize = 5;

/// A message on lines of its own. It may quote a script.
pub(super) fn message(text: &str, color: Style, style: OutputStyle) -> String {
    let room = if style.is_terminal {
        style.width
    } else {
        usize::MAX
    };
    let text = visible(text);
    let lines = textwrap::wrap(&text, textwrap::Options::new(room).subsequent_indent("  "));
    lines
        .iter()
        .map(|line| style.paint(color, line) + "\n")
        .collect()
}

/// The state after a move from `start`, which ended at these hits.
pub(super) fn stop(
    start: &Snapshot,
    timeline: &Timeline,
    hits: &[Hit],
    style: OutputStyle,
) -> String {
    // When a value stopped the move, the step that changed it is what matters.
    let is_watched = hits.iter().any(|hit| matches!(hit, Hit::Change { .. }));
    let previous = is_watched.then(|| timeline.snapshot_at(timeline.position() - 1));
    let since = previous.as_ref().unwrap_or(start);
    let mut text = change(since, timeline, style);
    // A board does not fit in a sentence, so its old value goes above the new one.
    if hits.iter().any(Hit::is_of_board) {
        let [before, after] = ["before", "after"].map(|it| message(it, palette::FAINT, style));
        text = [
            before,
            draw_board(since.machine.board(), &[], style),
            after,
            text,
        ]
        .concat();
    }
    if timeline.machine().keypad() != start.machine.keypad() {
        text += &keypad(timeline.machine(), style);
    }
    text
}

/// The board, with what has happened to it since a snapshot, in either direction.
pub(super) fn change(since: &Snapshot, timeline: &Timeline, style: OutputStyle) -> String {
    let steps = since.position.abs_diff(timeline.position());
    let before = (steps <= MAX_STEPS_WITH_MARKS).then(|| since.machine.board());
    let merges = (steps <= MAX_STEPS_WITH_MERGES).then(|| timeline.merges_since(since));
    board(
        timeline.machine(),
        before,
        &merges.unwrap_or_default(),
        style,
    )
}

/// The board with the cells marked that differ from `before`, and then the score.
pub(super) fn board(
    machine: &Machine,
    before: Option<&Board>,
    merges: &[Tile],
    style: OutputStyle,
) -> String {
    let board = machine.board();
    let before = before.filter(|before| before.size_label() == board.size_label());
    let marked = before.map_or_else(Vec::new, |before| board.differences(before));
    draw_board(board, &marked, style) + &score(machine, merges, style)
}

/// `score 16; merged 2+2 twice, 4+4`, given a tile of each pair.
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
    message(
        &format!("score {}{lead}{pairs}", machine.score()),
        palette::FAINT,
        style,
    )
}

pub(super) fn keypad(machine: &Machine, style: OutputStyle) -> String {
    machine
        .keypad()
        .to_string()
        .lines()
        .map(|line| message(line, Style::new(), style))
        .collect()
}

pub(super) fn breakpoint(number: usize, breakpoint: &Breakpoint) -> String {
    let place = match breakpoint {
        Breakpoint::Line(line) => format!("before line {line}"),
        Breakpoint::When(condition) => format!("when {condition}"),
        Breakpoint::Watch(query) => format!("when {query} changes"),
    };
    format!("breakpoint {number}: {}", shortened(&place, 100))
}

/// Why the timeline has stopped where it is.
pub(super) fn hit(hit: &Hit, timeline: &Timeline) -> String {
    let step = timeline.last_step().map_or_else(String::new, |step| {
        let (text, is_typed) = (quoted(&step_text(&step)), timeline.last_step_is_typed());
        if is_typed {
            format!("the typed {text}")
        } else {
            format!("{text} on line {}", step.line())
        }
    });
    let shown = |value: Option<&Value>| {
        value.map_or("no value".to_owned(), |value| {
            shortened(&value.on_one_line(), 44)
        })
    };
    match hit {
        Hit::FailedExpect => format!("stopped: {step} failed"),
        Hit::Line { number, line } => breakpoint(*number, &Breakpoint::Line(*line)),
        Hit::Change { number, .. } if hit.is_of_board() => {
            format!("breakpoint {number}: {step} changed the board")
        }
        Hit::Change {
            number,
            query,
            before,
            after,
        } => {
            let (before, after) = (shown(before.as_deref()), shown(after.as_deref()));
            format!("breakpoint {number}: {step} changed {query} from {before} to {after}")
        }
    }
}

/// Where the script stands, with its next step underlined.
pub(super) fn position(timeline: &Timeline, style: OutputStyle) -> String {
    let (script, done) = (timeline.script(), timeline.script_steps());
    let (name, steps) = (script.name(), script.len());
    let Some(span) = timeline.next_in_script() else {
        let text = format!("{name}: at the end, after {}", counted(steps, "step"));
        return message(&text, palette::STRONG, style);
    };
    let Position { line, column } = span.position();
    let next = if done < steps {
        format!("step {} of {steps}", done + 1)
    } else {
        "an error".into()
    };
    let heading = format!("{name}:{line}:{column}: before {next}");
    message(&heading, palette::STRONG, style) + &script_line(&format!(" {line}"), &span, style)
}

/// The lines around the position, with a star on those that are `marked`.
pub(super) fn listing(timeline: &Timeline, marked: &[usize], style: OutputStyle) -> String {
    let next = timeline.next_in_script();
    let lines = lines_around(&next.clone().unwrap_or_else(|| timeline.script().end()));
    let digits = lines.last().map_or(0, |last| last.line().to_string().len());
    let listed = |start: &Span| {
        let line = start.line();
        let next = next.as_ref().filter(|next| next.line() == line);
        let star = style.paint(palette::BAD, if marked.contains(&line) { '*' } else { ' ' });
        let arrow = style.paint(palette::ACCENT, if next.is_some() { '>' } else { ' ' });
        script_line(
            &format!("{star}{arrow} {line:>digits$}"),
            next.unwrap_or(start),
            style,
        )
    };
    let end = next
        .is_none()
        .then(|| style.paint(palette::ACCENT, " >") + " the end\n");
    lines.iter().map(listed).chain(end).collect()
}

/// The start of each line near a span.
fn lines_around(span: &Span) -> Vec<Span> {
    let text = span.chunk.content();
    let line_end = text[..span.range.start]
        .rmatch_indices('\n')
        .nth(CONTEXT_LINES);
    let first = line_end.map_or(0, |(at, _)| at + 1);
    let later = text[first..]
        .match_indices('\n')
        .map(|(at, _)| first + at + 1);
    let starts = [first]
        .into_iter()
        .chain(later)
        .filter(|&start| start < text.len());
    let starts = starts.map(|start| span.with_range(start..start));
    starts
        .take_while(|start| start.line() <= span.line() + CONTEXT_LINES)
        .collect()
}

/// A gutter and the line that a span starts on, cut to the terminal's width, with the span underlined.
pub(super) fn script_line(gutter: &str, span: &Span, style: OutputStyle) -> String {
    let room = style.width.saturating_sub(width(gutter) + 4);
    let Excerpt { text, ranges } = Excerpt::new(&[span], room);
    let [bar, dot] = ["│", "·"].map(|sign| style.paint(palette::FAINT, sign));
    let line = format!("{gutter} {bar} {text}").trim_end().to_owned() + "\n";
    if span.range.is_empty() {
        return line;
    }
    let [margin, indent] = [gutter, &text[..ranges[0].start]].map(|it| " ".repeat(width(it)));
    let underline = "─".repeat(width(&text[ranges[0].clone()]).max(1));
    format!(
        "{line}{margin} {dot} {indent}{}\n",
        style.paint(palette::ACCENT, underline)
    )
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
            let underlined = line
                .chars()
                .zip(below.chars())
                .filter(|&(_, sign)| sign == '─');
            assert_eq!(underlined.map(|(sign, _)| sign).collect::<String>(), step);
            assert!(width(line) <= 60 && line.contains('…'), "{line}");
        }
    }
}
