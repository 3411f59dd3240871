//! The steps that the state does not allow, the searches that cannot finish, and their wording.

use super::Machine;
use super::from_zero::shifting_every_cell;
use crate::board::search::{MAX_MEGABYTES, SearchError};
use crate::board::{Cell, Operation, OperationError, Tile};
use crate::keypad::Layout;
use crate::language::diagnostic::wording::{counted, joined, shortened};
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span, ascii_look_alike};
use crate::language::syntax::{self, Count, Keys, MAX_EXACT_LEVEL, Place};

/// The most keys that `keypad list` prints.
pub(super) const MAX_LISTED_KEYS: u64 = 10_000_000;

const WRONG_EARLIER: &str = "in a recorded game, this line or one shortly before it is wrong";

pub(super) fn list_too_long(count: &Count, span: &Span) -> Diagnostic {
    let modulus = if count.level > MAX_EXACT_LEVEL {
        " mod 1e9+7"
    } else {
        ""
    };
    Diagnostic::new(
        Code::Limit,
        format!("this list has more than {MAX_LISTED_KEYS} keys in all"),
    )
    .at(span, "too long to print")
    .with_help(format!(
        "count the sequences instead: `keypad {count}{modulus}`"
    ))
}

impl Machine {
    /// The report for an operation that the present state does not allow.
    pub(super) fn refusal(
        &self,
        error: OperationError,
        operation: Operation,
        span: &Span,
    ) -> Diagnostic {
        let Operation::Put(cell, tile) = operation else {
            return self.bad_swipe(error, span);
        };
        if error != OperationError::CellTaken {
            return syntax::place_of(span).map_or_else(
                |error| error,
                |place| self.put_off_board(&place, tile, span),
            );
        }
        let (row, column, held) = (
            cell.row(),
            cell.column(),
            self.board().get(cell).map_or(0, Tile::value),
        );
        Diagnostic::new(
            Code::CellTaken,
            format!("row {row}, column {column} already holds {held}"),
        )
        .at(span, "not an empty cell")
        .with_help(WRONG_EARLIER)
        .showing("the board", self.board(), &[cell])
    }

    fn bad_swipe(&self, error: OperationError, span: &Span) -> Diagnostic {
        let board = self.board();
        if error == OperationError::IdleSwipe {
            return Diagnostic::new(Code::IdleSwipe, "this swipe moves nothing")
                .at(span, "not a legal move")
                .with_help(WRONG_EARLIER)
                .showing("the board", board, &[]);
        }
        let largest: Vec<_> = board
            .cells()
            .filter(|&(_, tile)| tile == Tile::MAX)
            .map(|(cell, _)| cell)
            .collect();
        Diagnostic::new(
            Code::TileOverflow,
            "this swipe would make a tile larger than 2^63",
        )
        .at(span, "two tiles of 2^63 meet")
        .showing("the board", board, &largest)
    }

    /// A `P` whose numbers fit the board if the value is read first is likely meant that way.
    fn put_off_board(&self, place: &Place, tile: Tile, span: &Span) -> Diagnostic {
        let error = self.off_board(place);
        let cell = Cell::new(
            place.cell.column(),
            tile.value().try_into().unwrap_or(usize::MAX),
        );
        let value = place.spans[0]
            .as_str()
            .parse()
            .ok()
            .filter(|&value| value > 1)
            .and_then(Tile::new);
        let (Some(value), Some(_)) = (value, self.board().get(cell)) else {
            return error;
        };
        let corrected = Operation::Put(cell, value).to_string();
        let advice = format!("if {value} is the value, write it last");
        error
            .with_help("a `P` takes the row, then the column, then the value")
            .with_fix(Fix::possible(advice).replace(span, corrected))
    }

    pub(super) fn off_board(&self, place: &Place) -> Diagnostic {
        let board = self.board();
        let (rows, columns, size) = (board.rows(), board.columns(), board.size_label());
        let (row, column) = (place.cell.row(), place.cell.column());
        let (axis, length, written) = if (1..=rows).contains(&row) {
            ("column", columns, &place.spans[1])
        } else {
            ("row", rows, &place.spans[0])
        };
        let message = format!(
            "{axis} {} is off the {size} board",
            shortened(written.as_str(), 20)
        );
        let error = Diagnostic::new(Code::OffBoard, message)
            .at(written, format!("the {axis}s are 1 to {length}"))
            .maybe_at(
                self.state.init.as_ref(),
                &format!("this made the board {size}"),
            );
        if row == 0 || column == 0 {
            let help = "cells count from 1 in every `P` and `cell`, so the top left one is `1 1`";
            return error.with_help(help).with_fixes(shifting_every_cell(place));
        }
        if !self.has_had_init() {
            return error.with_help(format!(
                "cells count from 1; a script starts on the {size} puzzle board, and `init 5x5` makes a larger one"
            ));
        }
        let swap = Fix::possible("swap the row and the column")
            .replace(&place.spans[0], column.to_string())
            .replace(&place.spans[1], row.to_string());
        let fix = board.get(Cell::new(column, row)).map(|_| swap);
        error
            .with_help("cells count from 1, and the row comes first")
            .with_fixes(fix)
    }

    pub(super) fn unknown_key(&self, name: char, keys: &Keys) -> Diagnostic {
        let in_single_quotes = keys
            .span
            .as_str()
            .strip_prefix('\'')
            .and_then(|rest| rest.strip_suffix('\''));
        if let Some(names) = in_single_quotes.filter(|names| name == '\'' && !names.is_empty()) {
            let string = syntax::string_literal(names);
            return Diagnostic::new(Code::UnknownKey, "a string needs double quotes")
                .at(&keys.span, "these quotes would be keys")
                .with_fix(Fix::rewrite(&keys.span, &string).certain_if(true));
        }
        let layout = self.keypad().layout();
        let has_all = |other: &&str| {
            Layout::named(other)
                .is_some_and(|other| keys.names.chars().all(|name| other.find(name).is_some()))
        };
        let plain = ascii_look_alike(name).filter(|&plain| layout.find(plain).is_some());
        let hint = match (plain, Layout::NAMES.into_iter().find(has_all)) {
            (Some(plain), _) => {
                format!(
                    "; this is U+{:04X}, not the plain `{plain}`",
                    u32::from(name)
                )
            }
            (_, Some(other)) => format!("; `keypad layout {other}` has `{name}`"),
            _ => String::new(),
        };
        let written = keys.span.as_str().find(name).filter(|_| name != '"');
        let span = written.map_or(keys.span.clone(), |at| keys.span.part(at, name.len_utf8()));
        Diagnostic::new(Code::UnknownKey, format!("the keypad has no key `{name}`"))
            .at(&span, "no such key")
            .maybe_at(self.state.layout.as_ref(), "this set the layout")
            .with_help(format!(
                "the keys are {}{hint}",
                joined(self.keypad().keys(), " ")
            ))
    }
}

impl From<SearchError> for Diagnostic {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::TileOverflow => Self::new(
                Code::TileOverflow,
                "a swipe in this search would make a tile larger than 2^63",
            ),
            SearchError::Limit { boards, swipes } => Self::new(
                Code::Limit,
                format!("this search needs more than {MAX_MEGABYTES} MB of memory"),
            )
            .with_note(format!(
                "it stopped at {}, after it had tried every list of up to {}",
                counted(boards, "board"),
                counted(swipes, "swipe")
            ))
            .with_help("allow fewer swipes, or start from a board with fewer tiles"),
            SearchError::Interrupted => Self::new(Code::Interrupted, "the search was interrupted"),
        }
    }
}
