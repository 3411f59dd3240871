//! The fix for a script that counts its rows and columns from 0.

use crate::board::Operation;
use crate::language::diagnostic::Fix;
use crate::language::syntax::{self, Action, Item, ItemStream, Place, Query, Statement};

/// A longer script may go on beyond the text in hand, where the fix would not reach.
const MAX_BYTES: usize = 32 << 10;

/// Adds 1 to the numbers of every cell that the script names, since one that was left would be valid
/// and wrong. Only the first cell with a 0 gets the fix.
pub(super) fn shifting_every_cell(zero: &Place) -> Option<Fix> {
    let text = &zero.spans[0].chunk;
    if text.content().len() > MAX_BYTES || text.is_cut_short || text.position(0).line > 1 {
        return None;
    }
    let statements = ItemStream::within(text, 0).flat_map(Item::into_statements);
    let mut fix = Fix::possible("if the script counts from 0, add 1 to every row and column");
    for Place { cell, spans } in statements.filter_map(|statement| place(&statement)) {
        let has_zero = cell.row() == 0 || cell.column() == 0;
        if has_zero && spans[0].range.start < zero.spans[0].range.start {
            return None;
        }
        for span in spans {
            let number = syntax::lone_number(span.as_str()).ok()?.to_u64()?;
            fix = fix.replace(&span, number.checked_add(1)?.to_string());
        }
    }
    (!fix.edits.is_empty()).then_some(fix)
}

fn place(statement: &Statement) -> Option<Place> {
    match (&statement.action, statement.query()) {
        (Action::Operation(Operation::Put(..)), _) => syntax::place_of(&statement.span).ok(),
        (_, Some(Query::Cell(place))) => Some(place.clone()),
        _ => None,
    }
}
