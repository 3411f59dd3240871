//! The lines that a report shows for a fix.
//!
//! A fix within lines shows them as they will be. One that adds or removes lines shows both the
//! old and the new ones, as a diff does.

use std::ops::Range;
use std::sync::Arc;

use super::chunk::SourceChunk;
use super::excerpt::Excerpt;
use super::fix::{Fix, Replacement};
use super::span::Span;

/// A report shows about this many lines of one fix at most.
const MAX_LINES_SHOWN: usize = 8;
/// Of more removed lines than this, only the first and the last are shown.
const MAX_REMOVED_SHOWN: usize = 4;
/// A marked place takes about this many characters of a clipped line.
const CHARACTERS_PER_MARK: usize = 4;

/// One line of a fix, ready to be shown.
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only `report` draws it")
)]
pub(crate) struct DiffLine {
    pub kind: DiffKind,
    /// Its number after the fix, or before the fix if it is removed.
    pub number: usize,
    pub text: String,
    /// The parts of `text` that the fix writes.
    pub new_parts: Vec<Range<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DiffKind {
    /// A line that stays, with any corrections in it.
    Kept,
    Added,
    Removed,
    /// It stands for lines that are not shown, and has no number and no text.
    Gap,
}

impl DiffKind {
    /// What stands between the number of a line and its text.
    pub fn sign(self) -> char {
        match self {
            Self::Kept => '│',
            Self::Added => '+',
            Self::Removed => '-',
            Self::Gap => '⋮',
        }
    }
}

impl DiffLine {
    const GAP: Self = Self {
        kind: DiffKind::Gap,
        number: 0,
        text: String::new(),
        new_parts: Vec::new(),
    };
}

/// The first lines that a fix changes, each clipped to about `width` characters.
pub(crate) fn diff(fix: &Fix, width: usize) -> Vec<DiffLine> {
    let mut shown = Vec::new();
    let mut lines_added = 0;
    let mut lines_removed = 0;
    for edits in fix.edits.chunk_by(share_a_line) {
        if shown.len() >= MAX_LINES_SHOWN {
            shown.push(DiffLine::GAP);
            break;
        }
        let first_line = edits[0].span.line();
        let old = Passage::before(edits, first_line);
        let new = Passage::after(edits, first_line + lines_added - lines_removed);
        lines_added += new.lines.len();
        lines_removed += old.lines.len();
        if old.lines.len() == new.lines.len() {
            shown.extend(corrected_lines(&old, &new, width));
        } else {
            shown.extend(removed_and_added_lines(&old, &new, width));
        }
    }
    shown
}

/// Whether `next` starts on the line on which `edit` ends.
fn share_a_line(edit: &Replacement, next: &Replacement) -> bool {
    edit.span.chunk.starts_with_same_line(&next.span.chunk)
        && edit.span.end_position().line == next.span.line()
}

fn corrected_lines(old: &Passage, new: &Passage, width: usize) -> Vec<DiffLine> {
    let changed: Vec<usize> = (0..new.lines.len())
        .filter(|&index| old.text(index) != new.text(index))
        .collect();
    new.show_first(&changed, DiffKind::Kept, width)
}

fn removed_and_added_lines(old: &Passage, new: &Passage, width: usize) -> Vec<DiffLine> {
    // Lines that are the same at the end or at the start of both are no part of the change.
    let mut removed = 0..old.lines.len();
    let mut added = 0..new.lines.len();
    while !removed.is_empty()
        && !added.is_empty()
        && old.text(removed.end - 1) == new.text(added.end - 1)
    {
        removed.end -= 1;
        added.end -= 1;
    }
    while !removed.is_empty()
        && !added.is_empty()
        && old.text(removed.start) == new.text(added.start)
    {
        removed.start += 1;
        added.start += 1;
    }

    let mut shown = Vec::new();
    if removed.len() > MAX_REMOVED_SHOWN {
        shown.push(old.show(removed.start, DiffKind::Removed, width));
        shown.push(DiffLine::GAP);
        shown.push(old.show(removed.end - 1, DiffKind::Removed, width));
    } else {
        for index in removed.clone() {
            shown.push(old.show(index, DiffKind::Removed, width));
        }
    }
    let indices: Vec<usize> = added.clone().collect();
    shown.extend(new.show_first(&indices, DiffKind::Added, width));
    // The line below an insertion shows where the new lines go.
    if removed.is_empty() && added.end < new.lines.len() && !new.text(added.end).is_empty() {
        shown.push(new.show(added.end, DiffKind::Kept, width));
    }
    shown
}

/// The whole lines that some edits touch, either before those edits or after them.
struct Passage {
    chunk: Arc<SourceChunk>,
    /// Each without its line end.
    lines: Vec<Range<usize>>,
    /// What the edits replace, or what they have written.
    marks: Vec<Range<usize>>,
}

impl Passage {
    fn before(edits: &[Replacement], first_line: usize) -> Self {
        Self::new(edits, first_line, |edit| edit.span.as_str())
    }

    fn after(edits: &[Replacement], first_line: usize) -> Self {
        Self::new(edits, first_line, |edit| &edit.text)
    }

    /// The lines of the edits, with `text_of` each edit in its place.
    fn new(edits: &[Replacement], first_line: usize, text_of: fn(&Replacement) -> &str) -> Self {
        // A chunk grows while a grid is read, so only that of the last edit is sure to hold them all.
        let source = &edits[edits.len() - 1].span.chunk;
        let mut text = String::new();
        let mut marks = Vec::new();
        let mut copied = source.line_around(edits[0].span.range.start).start;
        for edit in edits {
            text += &source.content()[copied..edit.span.range.start.max(copied)];
            let start = text.len();
            text += text_of(edit);
            marks.push(start..text.len());
            copied = edit.span.range.end;
        }
        text += &source.content()[copied..source.line_around(copied).end];
        text.push('\n');

        let mut lines = Vec::new();
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            lines.push(start..start + line.trim_end_matches(['\r', '\n']).len());
            start += line.len();
        }
        Self {
            chunk: Arc::new(SourceChunk::new(source.file().into(), first_line, text)),
            lines,
            marks,
        }
    }

    fn text(&self, index: usize) -> &str {
        &self.chunk.content()[self.lines[index].clone()]
    }

    /// As many of these lines as a report has room for.
    fn show_first(&self, indices: &[usize], kind: DiffKind, width: usize) -> Vec<DiffLine> {
        let mut shown = Vec::new();
        for &index in indices.iter().take(MAX_LINES_SHOWN) {
            shown.push(self.show(index, kind, width));
        }
        if indices.len() > MAX_LINES_SHOWN {
            shown.push(DiffLine::GAP);
        }
        shown
    }

    fn show(&self, index: usize, kind: DiffKind, width: usize) -> DiffLine {
        let line = &self.lines[index];
        // More marks than fit on the line would defeat the clipping.
        let mut spans: Vec<Span> = self
            .marks
            .iter()
            .filter(|mark| mark.start <= line.end && mark.end >= line.start)
            .take(width / CHARACTERS_PER_MARK + 1)
            .map(|mark| mark.start.max(line.start)..mark.end.min(line.end))
            .map(|range| Span::new(&self.chunk, range))
            .collect();
        if spans.is_empty() {
            spans.push(Span::new(&self.chunk, line.start..line.start));
        }
        let Excerpt { text, ranges } = Excerpt::new(&Vec::from_iter(&spans), width);
        DiffLine {
            kind,
            number: spans[0].line(),
            text,
            new_parts: if kind == DiffKind::Removed {
                Vec::new()
            } else {
                ranges
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, edits: &[(Range<usize>, &str)]) -> Vec<String> {
        let chunk = Arc::new(SourceChunk::new("a.ops".into(), 1, text.to_owned()));
        let mut fix = Fix::certain("");
        for (range, new) in edits {
            fix = fix.replace(&Span::new(&chunk, range.clone()), *new);
        }
        diff(&fix, 40)
            .iter()
            .map(|line| format!("{} {} {}", line.number, line.kind.sign(), line.text))
            .map(|line| line.trim_end().to_owned())
            .collect()
    }

    #[test]
    fn a_fix_within_lines_shows_only_the_corrected_ones() {
        assert_eq!(
            shown("L\nprint(sum)\r\nR\n", &[(7..8, " "), (11..12, "")]),
            ["2 │ print sum"]
        );
        assert_eq!(shown("a\tb\n", &[(0..1, "P")]), ["1 │ P    b"]);
    }

    #[test]
    fn an_added_line_is_shown_above_the_line_that_it_pushes_down() {
        assert_eq!(
            shown("2 2\n0 4\n", &[(0..0, "init\n")]),
            ["1 + init", "2 │ 2 2"]
        );
    }

    #[test]
    fn removed_lines_keep_their_old_numbers() {
        assert_eq!(
            shown("~~~\nL\nR\n~~~\n", &[(0..4, ""), (8..12, "")]),
            ["1 - ~~~", "4 - ~~~"]
        );
    }

    #[test]
    fn a_line_that_becomes_two_is_removed_and_added() {
        assert_eq!(
            shown("print a, b\n", &[(7..9, "\nprint ")]),
            ["1 - print a, b", "1 + print a", "2 + print b"]
        );
    }

    #[test]
    fn the_middle_of_many_removed_lines_is_left_out() {
        assert_eq!(
            shown("init\n2\n4\n8\n2\n", &[(4..12, " 4x1")]),
            ["1 - init", "0 ⋮", "5 - 2", "1 + init 4x1"]
        );
    }
}
