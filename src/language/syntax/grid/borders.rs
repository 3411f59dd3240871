//! Telling the rows of a grid from its borders, and from the blank lines that pad its frame.

use std::ops::Range;

use super::assumption::Assumption;
use super::cell::Trust;
use super::text::{GridText, is_bar, words};
use crate::language::syntax::grammar::{self, Rule};

/// If at least this many lines are blank and written by turns, the blank ones may be padding. With
/// fewer, the pattern is likely chance.
const MIN_ALTERNATING_LINES: usize = 5;

/// The bars at the two ends of a framed line.
const OUTER_BARS: usize = 2;

/// How to take the lines of a table that hold nothing but bars, such as `|    |    |`.
enum BlankLines {
    AreRows,
    ArePadding,
    MayBePadding,
}

/// One choice of the parts of a text that are rows.
pub(super) struct RowChoice {
    pub rows: Vec<Range<usize>>,
    pub trust: Trust,
    /// What the choice takes for granted, if it is not the only one.
    pub assumption: Option<Assumption>,
}

/// A row, a border, or a line of `dashes` that may be either. Rows that a sign such as `/`
/// separates count as lines of their own.
#[derive(Clone)]
pub(super) struct GridLine<'a> {
    /// `border`, `dashes`, or one of the rules for a row, such as `line_row`.
    pub rule: Rule,
    pub range: Range<usize>,
    pub text: &'a str,
}

impl GridLine<'_> {
    fn is_border(&self) -> bool {
        self.rule == Rule::border
    }

    fn has_words(&self) -> bool {
        words(self.text).next().is_some()
    }

    fn bar_count(&self) -> usize {
        self.text.matches(is_bar).count()
    }

    fn is_only_bars(&self) -> bool {
        self.rule == Rule::line_row && self.text.contains(is_bar) && !self.has_words()
    }

    /// Whether it starts with a bar, and has several cells.
    fn is_framed_row(&self) -> bool {
        self.text.trim_start().starts_with(is_bar) && words(self.text).count() > 1
    }

    /// Whether it is drawn without a space, as `|---|---|` is.
    fn is_solid(&self) -> bool {
        !self.text.trim().contains(' ')
    }

    /// Whether it leaves a cell blank between two bars.
    fn has_blank_cell(&self) -> bool {
        let mut fields = self.text.split(is_bar);
        // What is outside the outer bars is no cell.
        fields.next();
        fields.next_back();
        fields.any(|field| field.trim().is_empty())
    }

    fn spells_out_empty_cell(&self, text: &GridText) -> bool {
        words(self.text).any(|word| text.holds.is_empty_cell(word))
    }
}

/// The lines that a rule for rows finds in the body of a text, without those of only spaces.
pub(super) fn lines<'a>(rule: Rule, text: &'a GridText, body: &Range<usize>) -> Vec<GridLine<'a>> {
    let Some(parts) = grammar::parts(rule, &text.plain[body.clone()]) else {
        return Vec::new();
    };
    let mut lines = Vec::new();
    for part in parts {
        let is_line = match part.as_rule() {
            // A line of only tabs may be a row of blank cells.
            Rule::line_row => part.as_str().contains('\t') || !part.as_str().trim().is_empty(),
            Rule::slash | Rule::bar | Rule::open | Rule::close | Rule::EOI => false,
            _ => true,
        };
        if is_line {
            let span = part.as_span();
            lines.push(GridLine {
                rule: part.as_rule(),
                range: body.start + span.start()..body.start + span.end(),
                text: part.as_str(),
            });
        }
    }
    lines
}

/// Each way to choose the rows among the lines that a rule finds.
pub(super) fn row_choices(rule: Rule, text: &GridText, body: &Range<usize>) -> Vec<RowChoice> {
    let mut lines = lines(rule, text, body);
    let is_drawn = lines
        .iter()
        .any(|line| matches!(line.rule, Rule::border | Rule::dashes));
    if is_drawn {
        // Only in a spreadsheet is a line of tabs a row.
        lines.retain(|line| !line.text.trim().is_empty());
    }

    match BlankLines::among(&lines, text) {
        BlankLines::AreRows => choices_among(&lines, text),
        BlankLines::ArePadding => {
            lines.retain(|line| !line.is_only_bars());
            choices_among(&lines, text)
        }
        BlankLines::MayBePadding => {
            let mut choices = choices_among(&lines, text);
            lines.retain(|line| !line.is_only_bars());
            for unpadded in choices_among(&lines, text) {
                choices.push(RowChoice::guess(Assumption::Padding, unpadded.rows));
            }
            choices
        }
    }
}

impl BlankLines {
    fn among(lines: &[GridLine], text: &GridText) -> Self {
        if !lines.iter().any(GridLine::is_only_bars) {
            return Self::AreRows;
        }
        // Borders between all the rows leave no doubt which lines are rows.
        let sections = sections(lines, |line| line.rule != Rule::line_row);
        if one_row_per_section(&sections).is_some() {
            return Self::AreRows;
        }
        let rows = sections.concat();
        let (blank, written): (Vec<&GridLine>, Vec<&GridLine>) =
            rows.iter().partition(|line| line.is_only_bars());
        let Some(first) = written.first() else {
            return Self::AreRows;
        };
        // `|   |   |` beside `| 2 | 4 |`
        let have_all_bars = blank
            .iter()
            .all(|line| line.bar_count() == first.bar_count());
        // `|     |` beside `| 2 4 |`
        let have_only_outer_bars = blank.iter().all(|line| line.bar_count() == OUTER_BARS)
            && written.iter().all(|line| line.is_framed_row());
        let fit_frame = have_all_bars || have_only_outer_bars;
        if !fit_frame || written.iter().any(|line| line.has_blank_cell()) {
            return Self::AreRows;
        }

        // A grid that spells out its empty cells would spell out an empty row too.
        let spells_out_empty = written.iter().any(|line| line.spells_out_empty_cell(text));
        let alternate = rows.len() >= MIN_ALTERNATING_LINES
            && rows
                .array_windows()
                .all(|[one, next]| one.is_only_bars() != next.is_only_bars());
        if spells_out_empty && have_only_outer_bars {
            Self::ArePadding
        } else if spells_out_empty || have_only_outer_bars || alternate {
            Self::MayBePadding
        } else {
            Self::AreRows
        }
    }
}

/// The choices among some lines. There are two if a line such as `| -- | -- |` may be a border as
/// well as a row of empty cells.
fn choices_among(lines: &[GridLine], text: &GridText) -> Vec<RowChoice> {
    let mut as_cells = rows_between_borders(lines);
    let unclear: Vec<usize> = (0..lines.len())
        .filter(|&index| may_be_border(lines, index))
        .collect();
    let Some(&first_unclear) = unclear.first() else {
        return vec![as_cells];
    };
    let mut with_borders = lines.to_vec();
    for &index in &unclear {
        with_borders[index].rule = Rule::border;
    }
    let mut as_borders = rows_between_borders(&with_borders);

    // A grid writes its empty cells in one way, so the other rows show what the dashes are.
    let other_rows: Vec<&GridLine> = lines
        .iter()
        .filter(|line| as_borders.includes(line))
        .collect();
    let dashes = words(lines[first_unclear].text).next();
    let have_same_dashes = other_rows
        .iter()
        .any(|row| words(row.text).any(|word| Some(word) == dashes));
    let have_empty_cell = other_rows
        .iter()
        .any(|row| row.has_blank_cell() || row.spells_out_empty_cell(text));
    // Right below the first row, even the same dashes may be Markdown's delimiter.
    if have_same_dashes && !is_markdown_delimiter(lines, first_unclear) {
        return vec![as_cells];
    }
    let look_like_borders = have_empty_cell || are_drawn_as_borders(lines, &unclear);
    if !have_same_dashes && look_like_borders && as_borders.trust == Trust::Valid {
        return vec![as_borders];
    }

    as_cells.assumption = Some(Assumption::DashesAreCells);
    as_borders.assumption = Some(Assumption::DashesAreBorder);
    vec![as_cells, as_borders]
}

impl RowChoice {
    fn valid(rows: Vec<Range<usize>>) -> Self {
        Self {
            rows,
            trust: Trust::Valid,
            assumption: None,
        }
    }

    fn guess(assumption: Assumption, rows: Vec<Range<usize>>) -> Self {
        Self {
            rows,
            trust: Trust::Possible,
            assumption: Some(assumption),
        }
    }

    fn includes(&self, line: &GridLine) -> bool {
        self.rows
            .binary_search_by_key(&line.range.start, |row| row.start)
            .is_ok()
    }
}

/// Whether a line is the delimiter of a Markdown table: the `|---|---|` right below its header.
pub(super) fn is_markdown_delimiter(lines: &[GridLine], index: usize) -> bool {
    let GridLine { rule, text, .. } = lines[index];
    let is_below_header = index == 1 && lines[0].rule == Rule::line_row;
    is_below_header
        && matches!(rule, Rule::dashes | Rule::border)
        && text.contains(is_bar)
        && text.contains('-')
        && !text.contains('+')
}

/// Whether a line of dashes may be a border. Single dashes, as in `| - | - |`, are cells unless they
/// stand where Markdown has its delimiter.
fn may_be_border(lines: &[GridLine], index: usize) -> bool {
    let line = &lines[index];
    let is_underline = line.text.contains('_') && line.is_solid();
    line.rule == Rule::dashes
        && (line.text.contains("--") || is_underline || is_markdown_delimiter(lines, index))
}

/// Whether the unclear lines are drawn as only borders are: with long dashes, and in one of the
/// usual places.
fn are_drawn_as_borders(lines: &[GridLine], unclear: &[usize]) -> bool {
    let are_long = unclear.iter().all(|&index| {
        let text = lines[index].text;
        text.contains("---") || text.contains("___")
    });
    if !are_long {
        return false;
    }
    match *unclear {
        [only] => is_markdown_delimiter(lines, only) || is_middle_of_frame(lines, only),
        // One is above the rows, and one below them.
        [0, last] if last + 1 == lines.len() => true,
        // They are solid lines with rows between them.
        _ => {
            let are_apart = unclear.array_windows().all(|[one, next]| one + 1 < *next);
            are_apart && unclear.iter().all(|&index| lines[index].is_solid())
        }
    }
}

/// Whether a line is solid, and stands between the two rows of a grid that has a frame.
fn is_middle_of_frame(lines: &[GridLine], index: usize) -> bool {
    let [top, _, middle, _, bottom] = lines else {
        return false;
    };
    middle.range == lines[index].range && middle.is_solid() && top.is_border() && bottom.is_border()
}

/// The rows among lines. Borders may stand around the rows, below the first, or between all of
/// them. Rows that borders divide in any other way may be two grids.
fn rows_between_borders(lines: &[GridLine]) -> RowChoice {
    let sections = sections(lines, GridLine::is_border);
    if let Some(rows) = one_row_per_section(&sections) {
        return RowChoice::valid(rows);
    }
    let rows = sections
        .iter()
        .copied()
        .flatten()
        .map(|line| line.range.clone())
        .collect();
    match sections[..] {
        [] | [_] => RowChoice::valid(rows),
        [header, _] if header.len() == 1 => RowChoice::valid(rows),
        _ => RowChoice::guess(Assumption::BordersInsideGrid, rows),
    }
}

/// The groups of lines between borders.
fn sections<'a>(
    lines: &'a [GridLine<'a>],
    is_border: impl Fn(&GridLine<'a>) -> bool,
) -> Vec<&'a [GridLine<'a>]> {
    let sections = lines.split(is_border);
    sections.filter(|section| !section.is_empty()).collect()
}

/// The rows of a table that has a border between all of them. Its cells may be several lines tall,
/// if all are equally tall and only one of those lines is written on.
fn one_row_per_section(sections: &[&[GridLine]]) -> Option<Vec<Range<usize>>> {
    if sections.len() < 2 {
        return None;
    }
    let mut rows = Vec::new();
    for section in sections {
        let mut written = section.iter().filter(|line| line.has_words());
        let row = written.next().unwrap_or(&section[0]);
        if written.next().is_some() || section.len() != sections[0].len() {
            return None;
        }
        rows.push(row.range.clone());
    }
    Some(rows)
}
