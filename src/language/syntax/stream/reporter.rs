//! One report for each mistake, however many statements it breaks.

use std::collections::BTreeMap;

use super::item::Item;
use crate::language::diagnostic::{Position, Span};
use crate::language::source;
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::parser::Broken;
use crate::language::syntax::repair;

/// How many errors of one line go to [`repair::classify`], which may read the whole line each time to
/// find the cause. Later errors are reported as the parser gave them.
const MAX_REPAIRS_IN_LINE: usize = 64;

#[derive(Default)]
pub(super) struct Reporter {
    /// The stretches of the script that earlier reports have explained, as a map from start to
    /// end. An error in one of them would only repeat that report.
    explained: BTreeMap<Position, Position>,
    /// The line of the last broken statement.
    last_line: Option<usize>,
    /// How many statements of that line were broken.
    errors_in_line: usize,
}

impl Reporter {
    /// The error of a broken statement, unless an earlier one has explained it.
    pub fn report(&mut self, broken: Broken, cursor: &mut Cursor) -> Option<Item> {
        if cursor.is_binary(&broken.start) {
            cursor.abandon();
            return Some(Item::Error(source::not_text(&broken.start), None));
        }
        let line = broken.start.line();
        let is_below_error = self.last_line == Some(line - 1);
        self.count_error(line);
        if self.is_explained(&broken) {
            return None;
        }
        // A broken statement may leave the rows of its grid behind. They get no reports of their own.
        if is_below_error && repair::is_cut_off_row(&broken.start) {
            return None;
        }
        if self.errors_in_line > MAX_REPAIRS_IN_LINE {
            return Some(Item::Error(broken.error, broken.part));
        }
        let cause = repair::classify(&broken);
        for span in &cause.covered {
            self.mark_explained(span);
        }
        Some(Item::Error(cause.error, cause.part))
    }

    fn count_error(&mut self, line: usize) {
        if self.last_line != Some(line) {
            self.last_line = Some(line);
            self.errors_in_line = 0;
        }
        self.errors_in_line += 1;
    }

    fn mark_explained(&mut self, span: &Span) {
        let end = span.end_position();
        let known_end = self.explained.entry(span.position()).or_insert(end);
        *known_end = end.max(*known_end);
    }

    /// Whether an earlier report covers this error. The stretches before it are forgotten.
    fn is_explained(&mut self, broken: &Broken) -> bool {
        let Some(position) = broken.error.span().map(Span::position) else {
            return false;
        };
        while let Some(stretch) = self.explained.first_entry() {
            let start = *stretch.key();
            let end = *stretch.get();
            if position < end {
                return start <= position;
            }
            // Errors come in order, so no later one can be in this stretch.
            stretch.remove();
        }
        false
    }
}
