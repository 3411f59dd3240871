//! One report for each mistake, however many statements it breaks.

use std::collections::BTreeMap;

use super::item::Item;
use crate::language::diagnostic::{Position, Span};
use crate::language::source;
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::parser::Broken;
use crate::language::syntax::repair;

/// The search for a cause may read a whole line, so it is made for only this many errors of each.
const MAX_REPAIRS_IN_LINE: usize = 64;

#[derive(Default)]
pub(super) struct Reporter {
    /// Where further errors would only repeat an earlier one: the end of each place, by its start.
    covered: BTreeMap<Position, Position>,
    /// The line of the last broken statement, and how many that line has had.
    errors_in_line: Option<(usize, usize)>,
}

impl Reporter {
    /// The error of a broken statement, unless an earlier one has explained it.
    pub fn report(&mut self, broken: Broken, cursor: &mut Cursor) -> Option<Item> {
        if cursor.is_binary(&broken.start) {
            cursor.abandon();
            return Some(Item::Error(source::not_text(&broken.start), None));
        }
        let (line, last) = (broken.start.line(), self.errors_in_line);
        let errors = 1 + last
            .filter(|&(last, _)| last == line)
            .map_or(0, |(_, errors)| errors);
        self.errors_in_line = Some((line, errors));
        let follows_error =
            last.is_some_and(|(last, _)| last + 1 == line) && !cursor.never_abandons;
        if self.is_covered(&broken) || follows_error && repair::is_cut_off_row(&broken.start) {
            return None;
        }
        if errors > MAX_REPAIRS_IN_LINE {
            return Some(Item::Error(broken.error, broken.part));
        }
        let cause = repair::classify(broken);
        for span in &cause.covered {
            let end = self
                .covered
                .entry(span.position())
                .or_insert(Position::START);
            *end = span.end_position().max(*end);
        }
        Some(Item::Error(cause.error, cause.part))
    }

    /// Whether no earlier error can change the report of one at `here` or after it.
    pub fn is_idle(&self, here: &Span) -> bool {
        self.errors_in_line
            .is_none_or(|(line, _)| line + 1 < here.line())
            && self
                .covered
                .values()
                .rev()
                .all(|end| *end <= here.position())
    }

    fn is_covered(&mut self, broken: &Broken) -> bool {
        let Some(at) = broken.error.span().map(Span::position) else {
            return false;
        };
        while let Some(place) = self
            .covered
            .first_entry()
            .filter(|place| *place.get() <= at)
        {
            place.remove();
        }
        self.covered
            .first_key_value()
            .is_some_and(|(&start, _)| start <= at)
    }
}
