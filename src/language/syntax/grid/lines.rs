//! Grouping a grid's pieces into rows, by its brackets, slashes, line ends and borders.

use super::error::{Ambiguity, Blank, GridError, Misplaced};
use super::piece::{Piece, cells_in};
use super::{Ending, Grid, Row};
use crate::language::syntax::grammar::{self, Rule};
use crate::language::syntax::mistake;

/// The rows as they are written, each with the separators in it.
#[derive(Default)]
pub(super) struct Lines {
    pub rows: Vec<Row>,
    /// Whether each row has brackets of its own.
    pub are_lists: bool,
    /// For each border, the number of rows before it.
    pub borders: Vec<usize>,
}

impl Grid {
    pub(super) fn lines(&self) -> Result<Lines, GridError> {
        if let Ending::Unclosed(next) = self.ending {
            return Err(self.unclosed(next));
        }
        self.reject_foreign_pieces()?;
        let pieces = self.matched_brackets()?;
        let (body, is_enclosed) = match enclosed(&pieces) {
            Some(body) => (body, true),
            None => (&pieces[..], false),
        };
        if body.iter().any(|piece| piece.is(Rule::open)) {
            return self.lists(body, is_enclosed);
        }
        Ok(join_tall_rows(self.with_underscore_borders(self.split_lines(body))))
    }

    fn unclosed(&self, next: Option<Piece>) -> GridError {
        let first = self.pieces.iter().find(|piece| piece.is(Rule::open));
        let opening = first.map_or(self.span.clone(), |&piece| self.span_of(piece));
        let read =
            self.span_at(opening.range.end..self.span.chunk.line_around(self.span.range.end).end);
        let closer = closer_of(opening.as_str());
        let hides_bracket =
            |line: &str| line.split_once('#').is_some_and(|(_, comment)| comment.contains(closer));
        GridError::Unclosed {
            is_in_comment: read.as_str().lines().any(hides_bracket),
            next_statement: next.map(|next| self.span_of(next)),
            holds: self.holds,
            opening,
        }
    }

    /// Reports the first piece that no grid can have.
    fn reject_foreign_pieces(&self) -> Result<(), GridError> {
        let Some((index, &piece)) = self.pieces.iter().enumerate().find(|&(index, piece)| {
            self.is_wrapping(index)
                || matches!(
                    piece.rule,
                    Rule::hash_key | Rule::open_string | Rule::grid_comment | Rule::cell_mark
                )
        }) else {
            return Ok(());
        };
        let span = self.span_of(piece);
        Err(match piece.rule {
            Rule::hash_key => GridError::UnquotedHash(span),
            Rule::open_string => {
                let token = grammar::token(&span.chunk, piece.start);
                mistake::missing(&token, "a cell").into()
            }
            Rule::grid_comment => GridError::ForeignComment(span.part(0, 2)),
            _ if self.is_wrapping(index) => GridError::Wrapped(span),
            _ => GridError::Misplaced(span, Misplaced::Mark),
        })
    }

    /// Whether a piece only wraps or labels what follows, so that deleting it keeps the meaning.
    pub(super) fn is_wrapping(&self, index: usize) -> bool {
        let (piece, next) = (self.pieces[index], self.pieces.get(index + 1));
        match piece.rule {
            Rule::wrapper => true,
            Rule::row_label => next.is_some_and(|next| next.is_cell() || next.is(Rule::open)),
            Rule::cell_mark if self.text(piece) == ">" => self.span_of(piece).indent().is_some(),
            Rule::cell_mark => index == 0 && self.text(piece) == "=",
            // An item of a list in YAML or Markdown.
            Rule::cell_empty => {
                matches!(self.text(piece), "-" | "*")
                    && next.is_some_and(|next| next.is(Rule::open))
                    && self.span_of(piece).indent().is_some()
                    && !self.pieces[0].is(Rule::open)
            }
            _ => false,
        }
    }

    /// The pieces without the pairs that only surround other brackets, as in `([2, 0])`.
    fn matched_brackets(&self) -> Result<Vec<Piece>, GridError> {
        let mut kept: Vec<Piece> = Vec::new();
        let mut openers = Vec::new();
        // Where in `kept` the pair that closed last opens.
        let mut last_pair = None;
        for &piece in &self.pieces {
            if piece.is(Rule::open) {
                openers.push(kept.len());
            } else if piece.is(Rule::close) {
                let follows_grid = kept.first().is_some_and(|first| first.is(Rule::open));
                let what = if follows_grid { Misplaced::SpareBracket } else { Misplaced::Bracket };
                let stray = || GridError::Misplaced(self.span_of(piece), what);
                let index = openers.pop().ok_or_else(stray)?;
                let opening = self.text(kept[index]);
                if closer_of(opening) != self.text(piece) {
                    let (opening, closing) = (self.span_of(kept[index]), self.span_of(piece));
                    return Err(GridError::Mismatched { opening, closing });
                }
                let is_spacing = |pieces: &[Piece]| {
                    pieces.iter().all(|piece| matches!(piece.rule, Rule::line_break | Rule::tabs))
                };
                if let Some((first, last)) = last_pair.replace((index, kept.len()))
                    && first > index
                    && only_surrounds(opening, self.text(kept[first]))
                    && is_spacing(&kept[index + 1..first])
                    && is_spacing(&kept[last + 1..])
                {
                    kept.truncate(last + 1);
                    kept.drain(index..first);
                    last_pair = Some((index, kept.len() - 1));
                    continue;
                }
            }
            kept.push(piece);
        }
        Ok(kept)
    }

    /// Rows that each have their own brackets.
    fn lists(&self, body: &[Piece], is_enclosed: bool) -> Result<Lines, GridError> {
        let misplaced = |piece, what| Err(GridError::Misplaced(self.span_of(piece), what));
        let mut lists: Vec<Row> = Vec::new();
        // The number of lists on each line that has any.
        let mut lists_per_line = vec![0];
        let (mut is_inside, mut may_take_comma) = (false, false);
        for &piece in body {
            match (piece.rule, lists.last_mut().filter(|_| is_inside)) {
                (Rule::open, Some(_)) => return misplaced(piece, Misplaced::ThirdBracket),
                (Rule::slash, Some(_)) => return misplaced(piece, Misplaced::SlashInList),
                (Rule::close, _) => (is_inside, may_take_comma) = (false, true),
                (Rule::line_break, Some(_)) => {}
                (_, Some(list)) => list.push(piece),
                (Rule::open, None) => {
                    lists.push(Vec::new());
                    lists_per_line.last_mut().into_iter().for_each(|count| *count += 1);
                    is_inside = true;
                }
                (Rule::line_break, None) => lists_per_line.push(0),
                (Rule::comma, None) if !std::mem::take(&mut may_take_comma) => {
                    return Err(GridError::Blank(
                        self.span_of(piece),
                        Blank::Separator,
                        self.holds,
                    ));
                }
                _ if piece.is_cell() && is_enclosed => {
                    return misplaced(piece, Misplaced::CellOutsideList);
                }
                _ if piece.is_cell() => {
                    let bracket = body.iter().find(|piece| piece.is(Rule::open));
                    return misplaced(*bracket.unwrap_or(&piece), Misplaced::Bracket);
                }
                _ => {}
            }
        }
        lists_per_line.retain(|&count| count > 0);
        let rows: Vec<_> = lists.iter().map(|list| without_frame(list)).collect();
        if is_enclosed || lists_per_line.iter().all(|&count| count == 1) {
            return Ok(Lines { rows, are_lists: true, borders: Vec::new() });
        }
        self.lists_side_by_side(body, rows, &lists_per_line)
    }

    /// Several lists on a line, with no brackets around them all: `[2 0], [4 8]`, or one pair for
    /// each cell, as in `[ 2][  ]`.
    fn lists_side_by_side(
        &self,
        body: &[Piece],
        lists: Vec<Row>,
        lists_per_line: &[usize],
    ) -> Result<Lines, GridError> {
        let closers = body.iter().filter(|piece| piece.is(Rule::close));
        let as_cell = |(list, closer): (&Row, &Piece)| match cells_in(list)[..] {
            [] => Some(Piece::blank(closer.start)),
            [cell] => Some(cell),
            _ => None,
        };
        let cells: Option<Row> = lists.iter().zip(closers).map(as_cell).collect();
        let rows = match (cells, lists_per_line) {
            (Some(cells), [_]) => return Err(self.row_or_column(cells)),
            (Some(cells), _) => {
                let mut cells = cells.into_iter();
                lists_per_line.iter().map(|&count| cells.by_ref().take(count).collect()).collect()
            }
            (None, [_]) => lists,
            (None, _) => {
                let rows: Vec<_> = lists.iter().map(|list| cells_in(list)).collect();
                let readings = vec![self.reading("make each list a row of one grid", &rows)];
                return Err(GridError::Ambiguous(self.span.clone(), Ambiguity::TwoGrids, readings));
            }
        };
        Ok(Lines { rows, are_lists: true, borders: Vec::new() })
    }

    fn split_lines(&self, body: &[Piece]) -> Lines {
        let mut lines = Lines::default();
        let mut row: Row = Vec::new();
        for (index, &piece) in body.iter().enumerate() {
            let is_slash = |piece: Option<&Piece>| piece.is_some_and(|piece| piece.is(Rule::slash));
            match piece.rule {
                Rule::line_break | Rule::slash | Rule::border => {
                    lines.rows.extend((!row.is_empty()).then(|| std::mem::take(&mut row)));
                    lines.borders.extend(piece.is(Rule::border).then_some(lines.rows.len()));
                }
                // Tabs around a `/` only set it off.
                Rule::tabs if is_slash(body[..index].last()) => {}
                Rule::tabs
                    if is_slash(body.get(index + 1))
                        && (row.is_empty() || self.tab_count(&[piece]) == 1) => {}
                _ => row.push(piece),
            }
        }
        lines.rows.extend((!row.is_empty()).then_some(row));
        if lines.borders.is_empty()
            && matches!(&lines.rows[..], [first, second, ..] if self.is_tight_rule(second, first))
        {
            lines.rows.remove(1);
            lines.borders.push(1);
        }
        lines
    }

    /// `|___|___|` is a border, not a row of empty cells, if one closes every row of a table whose
    /// cells have no underscores, and the table is not square with them.
    fn with_underscore_borders(&self, lines: Lines) -> Lines {
        let is_border = |row: &Row| {
            let text = self.row_span(row);
            text.as_str().contains("___|") && text.as_str().chars().all(|sign| "_|".contains(sign))
        };
        let Some(height) = lines.rows.iter().position(is_border).filter(|&height| height > 0)
        else {
            return lines;
        };
        let bands = || lines.rows.chunks(height + 1);
        let is_closed = |band: &[Row]| {
            band.get(height).is_some_and(is_border)
                && band[..height].iter().all(|row| !self.row_span(row).as_str().contains('_'))
        };
        let columns = cells_in(&lines.rows[height]).len();
        let has_top = lines.borders == [0];
        if !bands().all(is_closed) || !has_top && (bands().len() < 2 || lines.rows.len() == columns)
        {
            return lines;
        }
        Lines {
            rows: bands().flat_map(|band| band[..height].to_vec()).collect(),
            borders: (0..=bands().len()).map(|band| band * height).collect(),
            are_lists: false,
        }
    }

    /// `|-|-|` is a Markdown rule, not a row of empty cells, if the row above it has spaces.
    fn is_tight_rule(&self, row: &[Piece], above: &[Piece]) -> bool {
        let text = self.row_span(row);
        text.as_str().contains("-|")
            && text.as_str().chars().all(|sign| sign == '-' || sign == '|')
            && self.row_span(above).as_str().contains(' ')
    }
}

pub(super) fn closer_of(opener: &str) -> &'static str {
    match opener {
        "{" => "}",
        "(" => ")",
        _ => "]",
    }
}

/// Whether a pair that holds nothing but one other pair is a call's or an object's, not a grid's.
pub(super) fn only_surrounds(outer: &str, inner: &str) -> bool {
    outer != "[" && outer != inner
}

/// A list without its indent, and without the bars of `[|2; 0|]`.
fn without_frame(pieces: &[Piece]) -> Row {
    match pieces {
        [first, inner @ .., last]
            if first.is(Rule::bar)
                && last.is(Rule::bar)
                && inner.iter().any(|piece| piece.is(Rule::grid_semicolon)) =>
        {
            inner.to_vec()
        }
        [tabs, rest @ ..] if tabs.is(Rule::tabs) => rest.to_vec(),
        _ => pieces.to_vec(),
    }
}

/// What is inside the brackets, if one pair encloses the whole grid.
fn enclosed(pieces: &[Piece]) -> Option<&[Piece]> {
    let is_edge = |piece: &Piece| {
        matches!(piece.rule, Rule::tabs | Rule::comma | Rule::line_break | Rule::border)
    };
    let first = pieces.iter().position(|piece| !is_edge(piece))?;
    let last = pieces.iter().rposition(|piece| !is_edge(piece))?;
    let mut depth = 0;
    let closes_at = pieces[first..].iter().position(|piece| {
        depth += i32::from(piece.is(Rule::open)) - i32::from(piece.is(Rule::close));
        depth == 0
    })?;
    (first < last && first + closes_at == last).then(|| &pieces[first + 1..last])
}

/// A table whose cells are several lines tall has its values on one of those lines.
fn join_tall_rows(lines: Lines) -> Lines {
    let bands = || lines.borders.array_windows().map(|&[top, bottom]| &lines.rows[top..bottom]);
    let has_cells = |row: &&Row| row.iter().any(|piece| piece.is_cell());
    let is_tall = lines.borders.len() > 2
        && lines.borders.first() == Some(&0)
        && lines.borders.last() == Some(&lines.rows.len())
        && lines.borders[1] > 1
        && bands().all(|band| {
            band.len() == lines.borders[1] && band.iter().filter(has_cells).count() <= 1
        });
    if !is_tall {
        return lines;
    }
    let rows: Vec<_> =
        bands().map(|band| band.iter().find(has_cells).unwrap_or(&band[0]).clone()).collect();
    Lines { borders: (0..=rows.len()).collect(), rows, are_lists: false }
}
