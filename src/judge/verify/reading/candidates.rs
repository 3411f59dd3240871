//! The readings that are worth trying on a sample of a game's text.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::layout::{BoardLayout, rows_in_sequence};
use super::rows::{ReadLine, RowFormat};
use super::slots::{Addressing, LineSlots};
use super::token::{LineTokenKind, TextToken};
use crate::board::MAX_SIDE;
use crate::judge::verify::size::BoardSize;

/// The most lines from one row of a board to the next, in a log.
const MAX_LOG_STRIDE: usize = 6;
/// The same on a screen, where a game may spread three rows over all 60 lines.
const MAX_SCREEN_STRIDE: usize = 20;

/// A candidate, and whether it is *strained*: whether it leaves out numbers or takes them for
/// something else. Part of a board may make legal moves by chance, so a strained reading has to
/// fit clearly better than a plain one.
pub(super) struct Candidate<T> {
    pub value: T,
    pub is_strained: bool,
}

/// The ways to count slots, with those first under which the most lines are alike.
pub(super) fn addressings(lines: &[&[TextToken]]) -> Vec<Addressing> {
    const MAX_TRIED: usize = 6;
    let mut addressings = vec![Addressing::Order { empty_mark: None }];
    let mut separators = BTreeSet::new();
    for token in repeated_tokens(lines) {
        let empty_mark = Some(token.to_owned());
        addressings.push(Addressing::Order { empty_mark });
        separators.extend(token.chars().next().filter(|sign| !sign.is_alphanumeric()));
    }
    addressings.extend(separators.into_iter().map(Addressing::Separator));
    addressings.sort_by_cached_key(|addressing| {
        let slots: Vec<_> = lines.iter().map(|line| addressing.slots(line)).collect();
        Reverse(slot_counts(&slots).into_values().max())
    });
    addressings.truncate(MAX_TRIED);
    addressings
}

/// The words and signs that most often stand twice on a line with a number. Each may mark an empty
/// cell, or separate two cells.
fn repeated_tokens<'a>(lines: &[&[TextToken<'a>]]) -> Vec<&'a str> {
    const MAX_TOKENS: usize = 8;
    let mut counts = BTreeMap::new();
    for line in lines {
        if !line.iter().any(|token| token.tile().is_some()) {
            continue;
        }
        let mut seen = BTreeSet::new();
        for token in *line {
            let may_be_mark = match token.kind {
                LineTokenKind::Number(_) => false,
                LineTokenKind::OddNumber => token.text == "-1",
                LineTokenKind::Word | LineTokenKind::Signs => true,
            };
            if may_be_mark && !seen.insert(token.text) {
                *counts.entry(token.text).or_insert(0) += 1;
            }
        }
    }
    commonest(counts, MAX_TOKENS)
}

/// How many lines have each number of slots, of the lines that may hold a row.
fn slot_counts<'a>(lines: impl IntoIterator<Item = &'a LineSlots<'a>>) -> BTreeMap<usize, usize> {
    let mut counts = BTreeMap::new();
    for line in lines {
        if line.slots.len() >= 2 && has_tile_or_zero(line) {
            *counts.entry(line.slots.len()).or_insert(0) += 1;
        }
    }
    counts
}

fn has_tile_or_zero(line: &LineSlots) -> bool {
    let mut slots = line.slots.iter();
    slots.any(|slot| slot.is_number() && slot.may_be_cell())
}

/// The keys with the highest counts, from the highest.
fn commonest<T>(counts: BTreeMap<T, usize>, most: usize) -> Vec<T> {
    let mut entries: Vec<_> = counts.into_iter().collect();
    entries.sort_by_key(|&(_, count)| Reverse(count));
    entries.into_iter().take(most).map(|(key, _)| key).collect()
}

/// What one slot holds in all the lines that have the same number of slots.
#[derive(Clone, Copy, Default)]
struct SlotUse {
    /// Whether it has held a number, other than one that may belong to a word beside it.
    has_number: bool,
    has_one: bool,
    /// Whether it has held something that no cell may, as the label of a row does.
    has_other: bool,
}

fn slot_uses(all_lines: &[&LineSlots], slot_count: usize) -> Vec<SlotUse> {
    let mut lines = all_lines.to_vec();
    lines.retain(|line| line.slots.len() == slot_count && has_tile_or_zero(line));
    let mut uses = vec![SlotUse::default(); slot_count];
    for (index, used) in uses.iter_mut().enumerate() {
        if is_fixed_label(&lines, index) {
            used.has_other = true;
            continue;
        }
        for line in &lines {
            let slot = line.slots[index];
            let is_next_to_word = (index == 0 && line.has_word_before)
                || (index == slot_count - 1 && line.gap_to_word_after.is_some());
            used.has_number |= slot.is_number() && !is_next_to_word;
            used.has_one |= slot.number() == Some(1);
            used.has_other |= !slot.may_be_cell();
        }
    }
    uses
}

/// Whether a slot holds the same number, and not 0, on each of many lines.
fn is_fixed_label(lines: &[&LineSlots], index: usize) -> bool {
    const FEWEST_LINES: usize = 8;
    let mut numbers = lines.iter().map(|line| line.slots[index].number());
    match numbers.next() {
        Some(first @ Some(1..)) => {
            lines.len() >= FEWEST_LINES && numbers.all(|number| number == first)
        }
        _ => false,
    }
}

/// The ways to take a row from the slots of a line.
pub(super) fn row_formats(
    addressing: &Addressing,
    lines: &[&LineSlots],
) -> Vec<Candidate<RowFormat>> {
    const MAX_SLOT_COUNTS: usize = 3;
    let mut formats = Vec::new();
    for slot_count in commonest(slot_counts(lines.iter().copied()), MAX_SLOT_COUNTS) {
        let uses = slot_uses(lines, slot_count);
        let whole_line = RowFormat {
            addressing: addressing.clone(),
            slot_count,
            first: 0,
            step: 1,
            cell_count: slot_count,
            has_exponents: false,
        };
        for format in trimmed_formats(&whole_line, &uses) {
            let leaves_out_number = left_out(&format).any(|slot| uses[slot].has_number);
            if format.addresses().any(|slot| uses[slot].has_one) {
                formats.push(strained(RowFormat {
                    has_exponents: true,
                    ..format.clone()
                }));
            }
            formats.push(Candidate {
                value: format,
                is_strained: leaves_out_number,
            });
        }
        formats.extend(partial_formats(&whole_line).into_iter().map(strained));
    }
    formats.retain(|format| format.value.cell_count >= 2);
    formats
}

fn strained<T>(value: T) -> Candidate<T> {
    Candidate {
        value,
        is_strained: true,
    }
}

fn left_out(format: &RowFormat) -> impl Iterator<Item = usize> {
    let taken: BTreeSet<usize> = format.addresses().collect();
    (0..format.slot_count).filter(move |slot| !taken.contains(slot))
}

/// The formats that leave out only slots which are no cells: those outside a frame, those inside
/// doubled bars, and labels. A column that merely stays empty is a part of the board.
fn trimmed_formats(whole_line: &RowFormat, uses: &[SlotUse]) -> Vec<RowFormat> {
    const MAX_TRIMMED: usize = 2;
    let slot_count = whole_line.slot_count;
    let has_separator = matches!(whole_line.addressing, Addressing::Separator(_));
    let mut formats = Vec::new();
    for step in [1, 2] {
        for first in 0..=MAX_TRIMMED {
            for trimmed_at_end in 0..=MAX_TRIMMED {
                let slots = slot_count.saturating_sub(first + trimmed_at_end);
                let format = RowFormat {
                    first,
                    step,
                    cell_count: slots.div_ceil(step),
                    ..whole_line.clone()
                };
                let is_possible = left_out(&format).all(|slot| {
                    let is_outside_frame = slot == 0 || slot == slot_count - 1;
                    let is_inside_bars = step == 2 && !uses[slot].has_number;
                    (has_separator && (is_outside_frame || is_inside_bars))
                        || (step == 1 && uses[slot].has_other)
                });
                if is_possible && !formats.contains(&format) {
                    formats.push(format);
                }
            }
        }
    }
    formats
}

/// The formats for lines that hold more than a row: a number of a text, or a second board.
fn partial_formats(whole_line: &RowFormat) -> Vec<RowFormat> {
    const NARROWEST_HALF: usize = 3;
    let slot_count = whole_line.slot_count;
    let mut formats = Vec::new();
    // Two framed boards have a slot before them, one between them and one after them.
    let frame_slots = match whole_line.addressing {
        Addressing::Order { .. } => 0,
        Addressing::Separator(_) => 1,
    };
    let half = slot_count.saturating_sub(3 * frame_slots) / 2;
    if half >= NARROWEST_HALF && 2 * half + 3 * frame_slots == slot_count {
        for first in [frame_slots, half + 2 * frame_slots] {
            formats.push(RowFormat {
                first,
                cell_count: half,
                ..whole_line.clone()
            });
        }
    }
    if let Addressing::Order { .. } = whole_line.addressing {
        formats.push(RowFormat {
            slot_count: slot_count - 1,
            cell_count: slot_count - 1,
            ..whole_line.clone()
        });
    }
    formats
}

/// The ways to make boards of rows with `width` cells, of the size `wanted` if that is given.
pub(super) fn layouts(
    pages: &[Vec<ReadLine>],
    width: usize,
    wanted: Option<BoardSize>,
    is_screen: bool,
) -> Vec<Candidate<BoardLayout>> {
    let all_rows = pages.iter().flatten().filter(|line| line.is_row()).count();
    let mut layouts: Vec<Candidate<BoardLayout>> = Vec::new();
    let max_stride = if is_screen {
        MAX_SCREEN_STRIDE
    } else {
        MAX_LOG_STRIDE
    };
    for stride in 1..=max_stride {
        let lengths = sequence_lengths(pages, stride);
        for &length in &lengths {
            let group = length.max(lengths[0]);
            // Rows that follow each other without a break are usually one board. They may be several
            // boards of an unusual size only if most rows of the sample are in that one group.
            let may_be_split = 2 * group * stride > all_rows;
            for layout in layouts_of_sequence(length, width, stride, is_screen) {
                let size = layout.size;
                let is_usual_size = wanted.is_some() || (size.is_square() && !size.is_tiny());
                let is_oddly_split = layout.period() < group && !is_usual_size;
                if wanted.is_none_or(|wanted| wanted == size) && (may_be_split || !is_oddly_split) {
                    layouts.push(Candidate {
                        value: layout,
                        is_strained: is_oddly_split || layout.period() > layout.height,
                    });
                }
            }
        }
    }
    layouts.sort_by_key(|layout| (layout.value, layout.is_strained));
    layouts.dedup_by_key(|layout| layout.value);
    layouts
}

/// The commonest numbers of rows that follow each other `stride` lines apart.
fn sequence_lengths(pages: &[Vec<ReadLine>], stride: usize) -> Vec<usize> {
    const MAX_LENGTHS: usize = 2;
    let mut rows_by_length = BTreeMap::new();
    for lines in pages {
        for first in 0..lines.len() {
            // A sequence is counted once, from its first row.
            let is_continuation = first >= stride
                && rows_in_sequence(lines, first - stride, stride, 3)
                    > rows_in_sequence(lines, first, stride, 2);
            if is_continuation {
                continue;
            }
            let length = rows_in_sequence(lines, first, stride, usize::MAX);
            let mut rows = lines[first..].iter().step_by(stride).take(length);
            let is_board = match length {
                0 => false,
                1 => stride == 1 && lines[first].has_tile(),
                // With a longer stride, rows without a tile may be the blank lines of tall cells.
                _ => stride == 1 || rows.any(ReadLine::has_tile),
            };
            if is_board {
                *rows_by_length.entry(length).or_insert(0) += length;
            }
        }
    }
    commonest(rows_by_length, MAX_LENGTHS)
}

/// What a sequence of `length` rows may be: one board, or several with nothing between them.
fn layouts_of_sequence(
    length: usize,
    width: usize,
    stride: usize,
    is_bottom_up: bool,
) -> Vec<BoardLayout> {
    /// A sequence of this length may have been cut off by the end of the sample.
    const LONG: usize = 40;
    let least_height = if stride == 1 { 1 } else { 2 };
    let mut layouts = Vec::new();
    for (rows_before, rows_after) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let margin = rows_before + rows_after;
        for height in least_height..=length.saturating_sub(margin).min(MAX_SIDE) {
            let is_whole = height + margin == length;
            let is_square = height == width;
            let is_repeated = margin <= 1
                && height <= 3 * width
                && (length.is_multiple_of(height + margin) || length >= LONG);
            if !(is_whole || is_square || is_repeated) {
                continue;
            }
            layouts.extend(sizes(height, width).into_iter().map(|size| BoardLayout {
                size,
                height,
                stride,
                rows_before,
                rows_after,
                is_bottom_up,
            }));
        }
    }
    layouts
}

/// The sizes of a board with `height` lines of `width` cells. One line may hold all its rows.
fn sizes(height: usize, width: usize) -> Vec<BoardSize> {
    let cells = height * width;
    let mut sizes = Vec::new();
    for columns in 2..=width.min(MAX_SIDE) {
        let rows = cells / columns;
        let is_possible = columns == width || (height == 1 && cells.is_multiple_of(columns));
        if is_possible && rows <= MAX_SIDE {
            sizes.push(BoardSize { rows, columns });
        }
    }
    sizes
}
