//! Reports for steps that the state does not allow.

use super::Machine;
use crate::board::{Cell, Operation, OperationError, Tile};
use crate::keypad::Layout;
use crate::language::diagnostic::wording::{joined, shortened};
use crate::language::diagnostic::{Code, Diagnostic, Span, ascii_look_alike};
use crate::language::syntax::{self, Keys, Place};

const WRONG_EARLIER: &str = "in a recorded game, this line or one shortly before it is wrong";

impl Machine {
    pub(super) fn explain(
        &self,
        fault: OperationError,
        operation: Operation,
        span: &Span,
    ) -> Diagnostic {
        let board = self.board();
        let (error, marked) = match fault {
            OperationError::OffBoard => {
                return syntax::place_of(span)
                    .map_or_else(|error| error, |place| self.off_board(&place));
            }
            OperationError::TileOverflow => {
                let largest = board.cells().filter(|&(_, tile)| tile == Tile::MAX);
                let error = Diagnostic::new(
                    Code::TileOverflow,
                    "this swipe would make a tile larger than 2^63",
                );
                (error.at(span, "two tiles of 2^63 meet"), largest.map(|(cell, _)| cell).collect())
            }
            OperationError::CellTaken => {
                let Operation::Put(cell, _) = operation else {
                    unreachable!("only a `P` has a cell")
                };
                let (row, column, held) =
                    (cell.row(), cell.column(), board.get(cell).map_or(0, Tile::value));
                let error = Diagnostic::new(
                    Code::CellTaken,
                    format!("row {row}, column {column} already holds {held}"),
                );
                (error.at(span, "not an empty cell").with_help(WRONG_EARLIER), vec![cell])
            }
            OperationError::IdleSwipe => {
                let error = Diagnostic::new(Code::IdleSwipe, "this swipe moves nothing");
                (error.at(span, "not a legal move").with_help(WRONG_EARLIER), Vec::<Cell>::new())
            }
        };
        error.showing("the board", board, &marked)
    }

    pub(super) fn off_board(&self, place: &Place) -> Diagnostic {
        let board = self.board();
        let (rows, columns, size) = (board.rows(), board.columns(), board.size());
        let (row, column) = (place.cell.row(), place.cell.column());
        let (axis, length, written) = if (1..=rows).contains(&row) {
            ("column", columns, &place.spans[1])
        } else {
            ("row", rows, &place.spans[0])
        };
        let help = if row == 0 || column == 0 {
            "cells count from 1, so the top left one is `1 1`".to_owned()
        } else if row <= columns && column <= rows {
            format!("cells count from 1, and the row comes first: did you mean `{column} {row}`?")
        } else if self.has_had_init() {
            "cells count from 1, and the row comes first".to_owned()
        } else {
            format!(
                "cells count from 1; a script starts on the {size} puzzle board, and `init 5x5` makes a larger one"
            )
        };
        let number = shortened(written.as_str(), 20);
        Diagnostic::new(Code::OffBoard, format!("{axis} {number} is off the {size} board"))
            .at(written, format!("the {axis}s are 1 to {length}"))
            .maybe_at(self.state.init.as_ref(), &format!("this made the board {size}"))
            .with_help(help)
    }

    pub(super) fn unknown_key(&self, name: char, keys: &Keys) -> Diagnostic {
        let layout = self.keypad().layout();
        let has_all = |other: &&str| {
            Layout::named(other)
                .is_some_and(|other| keys.names.chars().all(|name| other.find(name).is_some()))
        };
        let twin = ascii_look_alike(name).filter(|&twin| layout.find(twin).is_some());
        let advice = match (twin, Layout::NAMES.into_iter().find(has_all)) {
            (Some(twin), _) => {
                format!("; this is U+{:04X}, not the plain `{twin}`", u32::from(name))
            }
            (_, Some(other)) => format!("; `keypad layout {other}` has `{name}`"),
            _ => String::new(),
        };
        let written = keys.span.as_str().find(name).filter(|_| name != '"');
        let span = written.map_or(keys.span.clone(), |at| keys.span.part(at, name.len_utf8()));
        Diagnostic::new(Code::UnknownKey, format!("the keypad has no key `{name}`"))
            .at(&span, "no such key")
            .maybe_at(self.state.layout.as_ref(), "this set the layout")
            .with_help(format!("the keys are {}{advice}", joined(self.keypad().keys(), " ")))
    }
}
