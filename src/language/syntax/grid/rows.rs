//! The shape of a grid: which of its cells make a row.

use super::{Grid, Holds, is_cell};
use crate::board::MAX_SIDE;
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::grammar::{self, Node, Rule};

impl Grid {
    pub fn is_bracketed(&self) -> bool {
        self.span.as_str().starts_with('[')
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.pieces.iter().any(|piece| piece.rule == rule)
    }

    /// The cells of each row that has any.
    pub fn rows(&self) -> Result<Vec<Vec<Node<'_>>>, Diagnostic> {
        let has_inner_brackets = self.has_inner_brackets();
        let row_depth = usize::from(self.is_bracketed()) + usize::from(has_inner_brackets);
        let mut rows = vec![Vec::new()];
        let (mut depth, mut may_take_comma) = (0, false);
        for piece in &self.pieces {
            let span = self.span.with_range(piece.range.clone());
            match piece.rule {
                Rule::two_tabs => return Err(self.blank(&span, "two tabs leave a cell blank")),
                Rule::comma if !may_take_comma => {
                    return Err(self.blank(&span, "no cell before this comma"));
                }
                Rule::hash_key => return Err(super::unquoted_hash(&span)),
                Rule::open | Rule::close if !self.is_bracketed() => {
                    return Err(misshapen(
                        &span,
                        "this bracket has no place here",
                        "put one pair of brackets around the whole grid",
                    ));
                }
                Rule::open if depth == 2 => {
                    return Err(misshapen(
                        &span,
                        "brackets go two deep at most",
                        "write one pair for the grid, and one for each row",
                    ));
                }
                Rule::slash if has_inner_brackets && depth == row_depth => {
                    return Err(misshapen(
                        &span,
                        "a `/` inside the brackets of a row",
                        MARK_ROWS_ONE_WAY,
                    ));
                }
                Rule::line_break if has_inner_brackets => continue,
                Rule::open => depth += 1,
                Rule::close => depth -= 1,
                Rule::mark => return Err(not_a_cell(&span)),
                rule if is_cell(rule) && depth != row_depth => {
                    return Err(misshapen(
                        &span,
                        "this cell is outside the brackets of every row",
                        MARK_ROWS_ONE_WAY,
                    ));
                }
                _ => {}
            }
            match (piece.rule, rows.last_mut()) {
                (Rule::comma, _) => {}
                (rule, Some(row)) if is_cell(rule) => {
                    row.push(grammar::token(&self.span.chunk, span.range.start));
                }
                _ => rows.push(Vec::new()),
            }
            may_take_comma = is_cell(piece.rule) || piece.rule == Rule::close;
        }
        rows.retain(|row| !row.is_empty());
        match shifted_by_tab(&rows) {
            Some(tab) => Err(self.blank(&tab, "this tab leaves the first cell blank")),
            None => Ok(rows),
        }
    }

    /// The number of columns, if the rows make a rectangle within the limits.
    pub fn columns(&self, rows: &[Vec<Node>]) -> Result<usize, Diagnostic> {
        let Some(first) = rows.first() else {
            let help = match self.holds {
                Holds::Tiles => "for an empty board, write its size as in `init 4x4`, or its zeros",
                Holds::Keys => "a layout has at least one key",
            };
            return Err(misshapen(&self.span, "this grid has no cells", help));
        };
        if let Some(other) = rows.iter().find(|row| row.len() != first.len()) {
            let has_comment =
                |row: &[Node]| row_span(row).after().trim_start_matches(' ').starts_with('#');
            let help = if self.holds == Holds::Keys && (has_comment(first) || has_comment(other)) {
                "a `#` starts a comment; as a key it needs quotes: `\"#\"`".to_owned()
            } else {
                format!("make them equally long; {}", self.how_to_write_nothing())
            };
            let [own, due] = [other, first].map(|row| counted(row.len(), "cell"));
            return Err(Diagnostic::new(
                Code::RaggedGrid,
                format!("a row has {own}, but the first has {due}"),
            )
            .at(&row_span(other), format!("this row has {own}"))
            .at(&row_span(first), format!("the first row has {due}"))
            .with_help(help));
        }
        let too_many = |span: Span, what| {
            let message = format!("a grid has at most {MAX_SIDE} {what}");
            Err(Diagnostic::new(Code::Limit, message).at(&span, "the first one too many"))
        };
        if let Some(row) = rows.get(MAX_SIDE) {
            return too_many(row_span(row), "rows");
        }
        if let Some(cell) = first.get(MAX_SIDE) {
            return too_many(cell.span(), "columns");
        }
        let is_flat_square = rows.len() == 1 && first.len() == 16 && !self.has_inner_brackets();
        Ok(if is_flat_square { 4 } else { first.len() })
    }

    fn has_inner_brackets(&self) -> bool {
        self.is_bracketed() && self.pieces[1..].iter().any(|piece| piece.rule == Rule::open)
    }

    fn how_to_write_nothing(&self) -> &'static str {
        match self.holds {
            Holds::Tiles => "write `0` for an empty cell",
            Holds::Keys => "write `.` where there is no key",
        }
    }

    fn blank(&self, span: &Span, label: &str) -> Diagnostic {
        Diagnostic::new(Code::BlankCell, "a cell of this grid is left blank")
            .at(span, label)
            .with_help(self.how_to_write_nothing())
    }
}

const MARK_ROWS_ONE_WAY: &str = "mark the rows one way: `[[2 0] [4 8]]` or `[2 0 / 4 8]`";

fn misshapen(span: &Span, message: &str, help: &str) -> Diagnostic {
    Diagnostic::new(Code::BadGrid, message).at(span, "here").with_help(help)
}

fn not_a_cell(span: &Span) -> Diagnostic {
    let help = match span.as_str() {
        ";" => "part the rows with `/` or a line end",
        "//" => "one `/` parts the rows, and comments start with `#`",
        "(" | ")" => "mark the rows with square brackets",
        _ => "spaces or commas part the cells; as a key, this sign needs quotes",
    };
    misshapen(span, &format!("{} has no place in a grid", span.quoted()), help)
}

/// A tab before a row that is no indent, as another row of a spreadsheet has its blank at the end.
fn shifted_by_tab(rows: &[Vec<Node>]) -> Option<Span> {
    let indent = |row: &Span| row.before().bytes().rev().take_while(|&byte| byte == b'\t').count();
    let spans = || rows.iter().map(|row| row_span(row));
    let ends_blank = |row: &Span| {
        row.as_str().contains('\t')
            && ["\t\n", "\t\r"].iter().any(|end| row.after().starts_with(end))
    };
    let least = indent(&spans().find(ends_blank)?);
    let shifted = spans().find(|row| indent(row) > least)?;
    Some(shifted.with_range(shifted.range.start - 1..shifted.range.start))
}

fn row_span(row: &[Node]) -> Span {
    row[0].span().through(&row[row.len() - 1].span())
}
