//! The text that the REPL shows: messages, boards, and where the timeline stands and why.

use anstyle::Style;

use super::breakpoints::{Breakpoint, Hit};
use super::listing;
use super::step_list::StepKind;
use super::timeline::{Snapshot, Timeline};
use crate::board::{Board, Tile};
use crate::language::diagnostic::wording::{counted, joined, quoted, shortened};
use crate::language::diagnostic::{Position, visible};
use crate::language::machine::{Machine, Value};
use crate::report::{OutputStyle, draw_board, palette, step_text};

/// The cells that changed are marked after at most this many steps. Later, nearly all have changed.
const MAX_STEPS_WITH_MARKS: usize = 4;

/// The merges are listed after at most this many steps.
const MAX_STEPS_WITH_MERGES: usize = 100;

/// A longer description of a breakpoint loses its middle.
const MAX_BREAKPOINT_CHARACTERS: usize = 100;

/// A longer value loses its middle in the message of a hit.
const MAX_VALUE_CHARACTERS: usize = 44;

/// A message on lines of its own. It may quote a script, so control characters are made visible.
pub(super) fn message(text: &str, color: Style, style: OutputStyle) -> String {
    let width = if style.is_terminal {
        style.width
    } else {
        usize::MAX
    };
    let options = textwrap::Options::new(width).subsequent_indent("  ");
    textwrap::wrap(&visible(text), options)
        .iter()
        .map(|line| style.paint(color, line) + "\n")
        .collect()
}

pub(super) fn heading(text: &str, style: OutputStyle) -> String {
    message(text, palette::STRONG, style)
}

/// Each line of a text as a message without colour.
pub(super) fn plain_lines(text: &str, style: OutputStyle) -> String {
    text.lines()
        .map(|line| message(line, Style::new(), style))
        .collect()
}

/// The state after a move from `start` that ended at these hits.
pub(super) fn after_move(
    start: &Snapshot,
    timeline: &Timeline,
    hits: &[Hit],
    style: OutputStyle,
) -> String {
    // When a value stopped the move, the last step is what matters, since it changed that value.
    let since = if hits.iter().any(|hit| matches!(hit, Hit::Change { .. })) {
        &timeline.snapshot_at(timeline.position() - 1)
    } else {
        start
    };
    let mut text = String::new();
    // A board does not fit in a sentence, so its old value goes above the new one.
    if hits.iter().any(Hit::is_board_change) {
        text += &message("before", palette::FAINT, style);
        text += &draw_board(since.machine.board(), &[], style);
        text += &message("after", palette::FAINT, style);
    }
    text += &board_since(since, timeline, style);
    if timeline.machine().keypad() != start.machine.keypad() {
        text += &keypad(timeline.machine(), style);
    }
    text
}

/// The board, the keypad or both, after the steps that were typed since `start`.
pub(super) fn after_typing(start: &Snapshot, timeline: &Timeline, style: OutputStyle) -> String {
    let machine = timeline.machine();
    let mut kinds = timeline.kinds_since(start.position);
    if kinds.all(|kind| kind == StepKind::KeypadChange) {
        return keypad(machine, style);
    }
    let mut text = board_since(start, timeline, style);
    if machine.keypad() != start.machine.keypad() {
        text += &keypad(machine, style);
    }
    text
}

/// The board, with what has happened to it since a snapshot, which may be earlier or later.
fn board_since(since: &Snapshot, timeline: &Timeline, style: OutputStyle) -> String {
    let distance = since.position.abs_diff(timeline.position());
    let mut kinds = timeline.kinds_since(since.position);
    let before = if distance > MAX_STEPS_WITH_MARKS || kinds.any(StepKind::replaces_board) {
        None
    } else {
        Some(since.machine.board())
    };
    let merges = if distance > MAX_STEPS_WITH_MERGES {
        Vec::new()
    } else {
        timeline.merges_since(since)
    };
    board(timeline.machine(), before, &merges, style)
}

/// The board with the cells marked that differ from `before`, and then the score.
pub(super) fn board(
    machine: &Machine,
    before: Option<&Board>,
    merges: &[Tile],
    style: OutputStyle,
) -> String {
    let board = machine.board();
    let marked = match before {
        Some(before) if before.rows() == board.rows() && before.columns() == board.columns() => {
            board.differences(before)
        }
        _ => Vec::new(),
    };
    draw_board(board, &marked, style) + &score(machine, merges, style)
}

/// `score 16; merged 2+2 twice, 4+4`, given a tile of each pair that merged.
pub(super) fn score(machine: &Machine, merges: &[Tile], style: OutputStyle) -> String {
    let mut text = format!("score {}", machine.score());
    if !merges.is_empty() {
        let mut merges = merges.to_vec();
        merges.sort_unstable();
        text += "; merged ";
        text += &joined(merges.chunk_by(Tile::eq).map(equal_merges), ", ");
    }
    message(&text, palette::FAINT, style)
}

/// `2+2 twice`, given a tile of each pair. The tiles are equal, and there is at least one.
fn equal_merges(tiles: &[Tile]) -> String {
    let tile = tiles[0];
    match tiles.len() {
        1 => format!("{tile}+{tile}"),
        2 => format!("{tile}+{tile} twice"),
        count => format!("{tile}+{tile} {count} times"),
    }
}

fn keypad(machine: &Machine, style: OutputStyle) -> String {
    plain_lines(&machine.keypad().to_string(), style)
}

/// `breakpoint 2: when score changes`.
pub(super) fn breakpoint(number: usize, breakpoint: &Breakpoint) -> String {
    let description = match breakpoint {
        Breakpoint::At(place) => place.to_string(),
        Breakpoint::When(condition) => format!("when {condition}"),
        Breakpoint::Watch(query) => format!("when {query} changes"),
    };
    let description = shortened(&description, MAX_BREAKPOINT_CHARACTERS);
    format!("breakpoint {number}: {description}")
}

/// Why the timeline has stopped where it is.
pub(super) fn hit(hit: &Hit, timeline: &Timeline) -> String {
    let step = last_step(timeline);
    match hit {
        Hit::FailedExpect => format!("stopped: {step} failed"),
        Hit::Place { number, place } => format!("breakpoint {number}: {place}"),
        Hit::Change { number, .. } if hit.is_board_change() => {
            format!("breakpoint {number}: {step} changed the board")
        }
        Hit::Change {
            number,
            query,
            before,
            after,
        } => {
            let before = short_value(before.as_deref());
            let after = short_value(after.as_deref());
            format!("breakpoint {number}: {step} changed {query} from {before} to {after}")
        }
    }
}

/// "`L` on line 5", or "the typed `L`".
fn last_step(timeline: &Timeline) -> String {
    let Some(step) = timeline.last_step() else {
        return String::new();
    };
    let text = quoted(&step_text(&step));
    if timeline.last_step_is_typed() {
        format!("the typed {text}")
    } else {
        format!("{text} on line {}", step.line())
    }
}

fn short_value(value: Option<&Value>) -> String {
    match value {
        Some(value) => shortened(&value.on_one_line(), MAX_VALUE_CHARACTERS),
        None => "no value".to_owned(),
    }
}

/// The warning that the last `count` steps were typed into the middle of the script, if they were.
/// There, `l` or `up` may have been meant as a debugger's command.
pub(super) fn inserted_steps(count: usize, timeline: &Timeline) -> Option<String> {
    let line = timeline.next_in_script()?.line();
    match count {
        0 => None,
        1 => {
            let step = quoted(&step_text(&timeline.last_step()?));
            Some(format!("inserted {step} at line {line}; `:undo` drops it"))
        }
        _ => Some(format!(
            "inserted {count} steps at line {line}; `:undo {count}` drops them"
        )),
    }
}

/// Where the script stands, with its next step underlined.
pub(super) fn position(timeline: &Timeline, style: OutputStyle) -> String {
    let name = timeline.script().name();
    let total = timeline.script().steps.len();
    let Some(span) = timeline.next_in_script() else {
        let steps = counted(total, "step");
        return heading(&format!("{name}: at the end, after {steps}"), style);
    };
    let taken = timeline.script_steps_taken();
    let next = if taken < total {
        format!("step {} of {total}", taken + 1)
    } else {
        "an error".to_owned()
    };
    let Position { line, column } = span.position();
    heading(&format!("{name}:{line}:{column}: before {next}"), style)
        + &listing::script_line(&format!(" {line}"), &span, style)
}
