//! Grids, in the forms in which people type and paste them.
//!
//! `scanner` finds where a grid ends. `forms` reads its text in every form that the grammar has, and
//! `meaning` makes a board or a layout of each reading. If they agree, the grid runs. Otherwise
//! `surroundings` and `cause` say what is wrong, and offer each meaning as a fix.

mod aligned;
mod borders;
mod cause;
mod content;
mod forms;
mod headers;
mod line;
mod meaning;
mod reading;
mod rewrite;
mod scanned;
mod scanner;
mod sheet;
mod surroundings;
#[cfg(test)]
mod tests;
mod usage;

pub(super) use content::Holds;
pub(super) use line::is_row;
pub(crate) use line::{Piece, PieceKind, pieces};
pub(crate) use rewrite::rewrite;
pub(super) use scanned::Grid;
pub(super) use scanner::scan;
pub(crate) use usage::{boards, flat_grid_warning};
