//! Telling the rows of a grid from its borders.

use std::ops::Range;

use super::content::{Content, Trust};
use super::reading::{GridText, is_bar, words};
use crate::language::syntax::grammar::{self, Rule};

/// One way to divide a text into rows.
pub(super) struct RowSet {
    pub rows: Vec<Range<usize>>,
    pub trust: Trust,
    /// What it takes for granted, if there are other ways.
    pub assumption: Option<&'static str>,
}

/// A row, a border, or a line of dashes that may be either.
pub(super) struct Line<'a> {
    pub rule: Rule,
    pub range: Range<usize>,
    pub text: &'a str,
}

/// What a rule finds in a part of the text, without the lines that hold only spaces.
pub(super) fn lines<'a>(rule: Rule, plain: &'a str, body: &Range<usize>) -> Vec<Line<'a>> {
    let parts = grammar::parts(rule, &plain[body.clone()])
        .into_iter()
        .flatten();
    let lines = parts.map(|part| {
        let range = body.start + part.as_span().start()..body.start + part.as_span().end();
        Line {
            rule: part.as_rule(),
            range,
            text: part.as_str(),
        }
    });
    let is_line = |line: &Line| match line.rule {
        Rule::line_row => line
            .text
            .contains(|sign: char| sign == '\t' || !sign.is_whitespace()),
        Rule::slash | Rule::bar | Rule::open | Rule::close | Rule::EOI => false,
        _ => true,
    };
    lines.filter(is_line).collect()
}

pub(super) fn row_sets(rule: Rule, text: &GridText, body: &Range<usize>) -> Vec<RowSet> {
    let mut lines = lines(rule, &text.plain, body);
    if lines
        .iter()
        .any(|line| matches!(line.rule, Rule::border | Rule::dashes))
    {
        lines.retain(|line| !line.text.trim().is_empty());
    }
    let unclear: Vec<usize> = (0..lines.len())
        .filter(|&index| may_be_border(&lines, index))
        .collect();
    let as_rows = without_borders(&lines, &[]);
    if unclear.is_empty() {
        return vec![as_rows];
    }
    let as_borders = without_borders(&lines, &unclear);

    // A grid writes its empty cells in one way.
    let marks = words(lines[unclear[0]].text).take(1);
    let rows = as_borders.rows.iter().map(|row| &text.plain[row.clone()]);
    let uses_same_mark = rows
        .clone()
        .flat_map(words)
        .any(|word| marks.clone().any(|mark| mark == word));
    let has_empty_cell = rows.clone().any(|row| has_empty_cell(row, text));
    if uses_same_mark && !is_markdown_rule(&lines, unclear[0]) {
        return vec![as_rows];
    }
    let are_borders = has_empty_cell || are_ruled(&lines, &unclear);
    if !uses_same_mark && as_borders.trust == Trust::Valid && are_borders {
        return vec![as_borders];
    }
    vec![
        RowSet {
            assumption: Some("the dashes are empty cells"),
            ..as_rows
        },
        RowSet {
            assumption: Some("the dashes are a border"),
            ..as_borders
        },
    ]
}

/// Whether a line stands where Markdown has the rule below a table's header.
pub(super) fn is_markdown_rule(lines: &[Line], index: usize) -> bool {
    let Line { rule, text, .. } = lines[index];
    let is_drawn_so = text.contains(is_bar) && text.contains('-') && !text.contains('+');
    let is_below_header = index == 1 && lines[0].rule == Rule::line_row;
    matches!(rule, Rule::dashes | Rule::border) && is_drawn_so && is_below_header
}

fn may_be_border(lines: &[Line], index: usize) -> bool {
    let Line { rule, text, .. } = lines[index];
    let is_underline = text.contains('_') && !text.trim().contains(' ');
    rule == Rule::dashes && (text.contains("--") || is_underline || is_markdown_rule(lines, index))
}

/// Whether lines are drawn as only borders are: as Markdown's rule, around the rows, or solid and
/// between them.
fn are_ruled(lines: &[Line], unclear: &[usize]) -> bool {
    let texts = || unclear.iter().map(|&index| lines[index].text.trim());
    let are_long = texts().all(|text| text.contains("---") || text.contains("___"));
    let are_apart = unclear.array_windows().all(|[one, next]| one + 1 < *next);
    match *unclear {
        [only] => are_long && is_markdown_rule(lines, only),
        [0, last] if last + 1 == lines.len() => are_long,
        _ => are_long && are_apart && texts().all(|text| !text.contains(' ')),
    }
}

fn has_empty_cell(row: &str, text: &GridText) -> bool {
    let mut fields = row.trim().split(is_bar);
    // What is outside the outer bars is no cell.
    fields.next();
    fields.next_back();
    fields.any(|field| field.trim().is_empty())
        || words(row).any(|word| matches!(text.holds.content(word), Some((Content::Empty, _))))
}

/// Borders may stand around the rows, below the first, or between all. Rows that they set apart in
/// any other way may be two grids.
fn without_borders(lines: &[Line], more_borders: &[usize]) -> RowSet {
    let indices: Vec<usize> = (0..lines.len()).collect();
    let is_border = |index: &usize| {
        lines[*index].rule == Rule::border || more_borders.binary_search(index).is_ok()
    };
    let groups: Vec<&[usize]> = indices
        .split(is_border)
        .filter(|group| !group.is_empty())
        .collect();
    let range = |index: &usize| lines[*index].range.clone();

    // A table's cells may be several lines tall.
    let is_written = |index: &&usize| words(lines[**index].text).next().is_some();
    let is_one_row = |group: &&[usize]| {
        group.len() == groups[0].len() && group.iter().filter(is_written).count() <= 1
    };
    if groups.len() > 1 && groups.iter().all(is_one_row) {
        let rows = groups
            .iter()
            .map(|group| range(group.iter().find(is_written).unwrap_or(&group[0])));
        return RowSet {
            rows: rows.collect(),
            trust: Trust::Valid,
            assumption: None,
        };
    }
    let rows = groups.concat().iter().map(range).collect();
    if matches!(groups[..], [] | [_] | [[_], _]) {
        return RowSet {
            rows,
            trust: Trust::Valid,
            assumption: None,
        };
    }
    RowSet {
        rows,
        trust: Trust::Possible,
        assumption: Some("the borders are inside one grid"),
    }
}
