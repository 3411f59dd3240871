//! Boards that are drawn with `#`, which a script would take for comments:
//!
//! ```text
//! #########
//! # 8 # 2 #
//! # 0 # 2 #
//! #########
//! ```
//!
//! Such a board never runs, but it must not be passed over in silence either.

use super::assumption::Assumption;
use super::cell::CellKind;
use super::meaning::{self, GridMeaning};
use super::scanned_grid::ScannedGrid;
use super::{fixes, scanner};
use crate::board::Board;
use crate::language::diagnostic::{Diagnostic, Fix, Span};
use crate::language::syntax::error::GridError;
use crate::language::syntax::grammar::{self, Rule};

/// How much text is searched for a frame.
const MAX_BYTES_SEARCHED: usize = 32 << 10;

/// The lines of such a board.
pub(super) struct HashFrame {
    pub span: Span,
}

enum HashLine {
    /// `#########` or `#---#---#`
    Border,
    /// `# 8 # 2 #`, with the number of cells that are written in it.
    Row { cells: usize },
}

impl HashLine {
    fn of(line: &str) -> Option<Self> {
        if line.len() > MAX_BYTES_SEARCHED {
            return None;
        }
        let mut cells = 0;
        for part in grammar::parts(Rule::hash_frame_line, line.trim_end())? {
            match part.as_rule() {
                Rule::hash_border => return Some(Self::Border),
                Rule::cell if CellKind::Tiles.resembles_cell(part.as_str()) => cells += 1,
                Rule::cell => return None,
                _ => {}
            }
        }
        // With its only `#` at the start, as in `# 2 0`, a row has been commented out.
        if !line.trim_start().trim_start_matches('#').contains('#') {
            return None;
        }
        Some(Self::Row { cells })
    }
}

impl HashFrame {
    /// The first frame among the comments below a statement, whose words end at `end`.
    pub fn below(end: &Span) -> Option<Self> {
        let mut lines = end.after().split_inclusive('\n');
        let rest_of_line = lines.next()?;
        if !is_blank_or_comment(rest_of_line.trim_start_matches(';')) {
            return None;
        }
        let mut offset = end.range.end + rest_of_line.len();
        // All the lines from `start` up to `offset` look like those of a frame.
        let mut start = offset;
        for line in lines {
            if !is_blank_or_comment(line) || offset - end.range.end > MAX_BYTES_SEARCHED {
                break;
            }
            if HashLine::of(line).is_none() {
                if let Some(frame) = Self::of_lines(&end.with_range(start..offset)) {
                    return Some(frame);
                }
                start = offset + line.len();
            }
            offset += line.len();
        }
        Self::of_lines(&end.with_range(start..offset))
    }

    /// The frame that some lines are, unless they hold as little as the banner `### 2048 ###` does.
    fn of_lines(lines: &Span) -> Option<Self> {
        let mut rows = 0;
        let mut written_cells = 0;
        let mut has_inner_hash = false;
        for line in lines.as_str().lines() {
            if let HashLine::Row { cells } = HashLine::of(line)? {
                rows += 1;
                written_cells += cells;
                has_inner_hash |= line.trim().trim_matches('#').contains('#');
            }
        }
        let is_table = rows > 1 && has_inner_hash;
        if written_cells == 0 || (written_cells == 1 && !is_table) {
            return None;
        }
        let text = lines.as_str();
        let indent = text.len() - text.trim_start().len();
        Some(Self {
            span: lines.part(indent, text.trim().len()),
        })
    }

    /// The error, with a fix for each board that the frame may show.
    pub fn report(&self) -> Diagnostic {
        let meanings = self.meanings();
        let mut error = GridError::HashFrame.at(&self.span);
        for meaning in &meanings {
            let mut condition = Assumption::HashesAreFrame.claim().to_owned();
            if meanings.len() > 1 {
                condition = format!("{condition} and {}", fixes::condition(meaning, &meanings));
            }
            let fix = Fix::rewrite(&self.span, &meaning.one_line());
            error = error.with_fix(fix.assuming(&condition));
        }
        error
    }

    /// The same after `init`, which would start from the puzzle board if the frame were comments.
    pub fn report_after_init(&self) -> Diagnostic {
        let indent = self.span.indent().unwrap_or_default();
        let puzzle = format!("{}\n{indent}", Board::puzzle().one_line_grid());
        let as_comments = Fix::possible("write out the puzzle board")
            .replace(&self.span.part(0, 0), puzzle)
            .assuming(Assumption::HashesStartComments.claim());
        self.report().with_fix(as_comments)
    }

    /// What the board means when it is drawn with bars instead.
    fn meanings(&self) -> Vec<GridMeaning> {
        let mut redrawn = format!("\n{}", self.span.indent().unwrap_or_default());
        for line in self.span.as_str().lines() {
            match HashLine::of(line) {
                Some(HashLine::Border) => redrawn += "===",
                _ => redrawn += &line.replace('#', "|"),
            }
            redrawn.push('\n');
        }
        match scanner::scan_text(&redrawn, CellKind::Tiles) {
            Some(grid) => meaning::of_text(&grid.text()),
            None => Vec::new(),
        }
    }
}

/// The report on a board of one column whose comments are more cells, as in `8 # 2` above `0 # 2`.
pub(super) fn separator_report(grid: &ScannedGrid, column: &GridMeaning) -> Option<Diagnostic> {
    let is_bare_column = column.columns == 1 && column.rows() > 1 && !grid.has(Rule::open);
    if grid.holds != CellKind::Tiles || !is_bare_column {
        return None;
    }
    // The grid's span ends before the comment on its last line, so that is added here.
    let span = grid.span();
    let last_comment = span.after().lines().next()?.trim_end();
    let lines = span.part(0, span.range.len() + last_comment.len());
    let mut written_cells = 0;
    for line in lines.as_str().lines() {
        if let HashLine::Row { cells } = HashLine::of(line)? {
            written_cells += cells;
        }
    }
    // Each row has one cell before its `#`, so any further cell is in a comment.
    if written_cells <= column.rows() {
        return None;
    }
    let as_comments = fixes::conditional(grid, column, Assumption::HashesStartComments.claim());
    Some(HashFrame { span: lines }.report().with_fix(as_comments))
}

fn is_blank_or_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with('#')
}
