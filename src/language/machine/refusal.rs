//! The reports for steps that the state does not allow, and for searches that cannot finish.

use super::off_board;
use super::state::State;
use crate::board::search::{MAX_MEGABYTES, SearchError};
use crate::board::{Board, Cell, Operation, OperationError, Tile};
use crate::keypad::{Layout, MAX_KEYS};
use crate::language::diagnostic::wording::{counted, joined};
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span, ascii_look_alike};
use crate::language::syntax::{self, Count, Keys, MAX_EXACT_LEVEL};

/// The most keys that `keypad list` prints.
pub(super) const MAX_LISTED_KEYS: u64 = 10_000_000;

const WRONG_EARLIER: &str = "in a recorded game, this line or one shortly before it is wrong";

/// The report for the operation at `span`, which the board has refused.
pub(super) fn operation(
    state: &State,
    error: OperationError,
    operation: Operation,
    span: &Span,
) -> Diagnostic {
    let board = state.board();
    match operation {
        Operation::Put(cell, _) if error == OperationError::CellTaken => {
            cell_taken(board, cell, span)
        }
        Operation::Put(_, tile) => off_board::put(state, tile, span),
        Operation::Swipe(_) if error == OperationError::IdleSwipe => idle_swipe(board, span),
        Operation::Swipe(_) => tile_overflow(board, span),
    }
}

fn cell_taken(board: &Board, cell: Cell, span: &Span) -> Diagnostic {
    let held = board.get(cell).map_or(0, Tile::value);
    let message = format!(
        "row {}, column {} already holds {held}",
        cell.row(),
        cell.column()
    );
    Diagnostic::new(Code::CellTaken, message)
        .at(span, "the game puts a new tile only on an empty cell")
        .with_help(WRONG_EARLIER)
        .showing("the board", board, &[cell])
}

fn idle_swipe(board: &Board, span: &Span) -> Diagnostic {
    Diagnostic::new(Code::IdleSwipe, "this swipe moves nothing")
        .at(span, "not a legal move")
        .with_help(WRONG_EARLIER)
        .showing("the board", board, &[])
}

fn tile_overflow(board: &Board, span: &Span) -> Diagnostic {
    let largest: Vec<Cell> = board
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

pub(super) fn list_too_long(count: &Count, span: &Span) -> Diagnostic {
    let modulus = if count.level > MAX_EXACT_LEVEL {
        " mod 1e9+7"
    } else {
        ""
    };
    let message = format!("this list has more than {MAX_LISTED_KEYS} keys in all");
    Diagnostic::new(Code::Limit, message)
        .at(span, "too long to print")
        .with_help(format!(
            "count the sequences instead: `keypad {count}{modulus}`"
        ))
}

/// The report for `name`, which is one of `keys` and is not on the keypad.
pub(super) fn unknown_key(state: &State, name: char, keys: &Keys) -> Diagnostic {
    if name == '\''
        && let Some(error) = single_quotes(&keys.span)
    {
        return error;
    }
    // A `"` is found first as the quote that opens the string.
    let span = match keys.span.as_str().find(name) {
        Some(offset) if name != '"' => keys.span.part(offset, name.len_utf8()),
        _ => keys.span.clone(),
    };
    let label = format!("the keys are {}", joined(state.keypad.keys(), " "));
    let error = Diagnostic::new(Code::UnknownKey, format!("the keypad has no key `{name}`"))
        .at(&span, label)
        .maybe_at(state.layout.as_ref(), "this set the layout")
        .with_fixes(key_fixes(state.keypad.layout(), name, keys));
    match key_help(state.keypad.layout(), name, keys) {
        Some(help) => error.with_help(help),
        None => error,
    }
}

/// `from 'AB'`, whose quotes the parser has taken for keys.
fn single_quotes(keys: &Span) -> Option<Diagnostic> {
    let names = keys.as_str().strip_prefix('\'')?.strip_suffix('\'')?;
    if names.is_empty() {
        return None;
    }
    let fix = Fix::rewrite(keys, &syntax::string_literal(names)).certain_if(true);
    let error = Diagnostic::new(Code::UnknownKey, "a string needs double quotes");
    Some(error.at(keys, "these quotes would be keys").with_fix(fix))
}

/// The readings of a sign between keys: `A-C` may be `ABC` or `AC`, and `A+C` is `AC`.
fn key_fixes(layout: &Layout, sign: char, keys: &Keys) -> Vec<Fix> {
    let groups: Vec<&str> = keys.names.split(sign).collect();
    if sign.is_alphanumeric() || groups.contains(&"") {
        return Vec::new();
    }
    let mut readings = Vec::new();
    if sign == '-'
        && let Some(names) = with_ranges_filled(&groups)
    {
        readings.push((names, "it is a range of keys".to_owned()));
    }
    readings.push((groups.concat(), format!("`{sign}` only separates keys")));
    // `A-B` is `AB` either way.
    readings.dedup_by(|(one, _), (other, _)| one == other);

    let mut fixes = Vec::new();
    for (names, assumption) in readings {
        let are_plain_keys = names
            .chars()
            .all(|name| name.is_alphanumeric() && layout.find(name).is_some());
        if are_plain_keys {
            fixes.push(Fix::rewrite(&keys.span, &names).assuming(&assumption));
        }
    }
    fixes
}

/// The groups with all the characters between them: `ABCGHI` for the groups of `A-CG-I`.
fn with_ranges_filled(groups: &[&str]) -> Option<String> {
    let mut names = groups[0].to_owned();
    for group in &groups[1..] {
        let from = names.pop()?;
        let to = group.chars().next()?;
        if from >= to {
            return None;
        }
        names.extend((from..to).take(MAX_KEYS));
        names += group;
    }
    Some(names)
}

/// What the unknown key `name` may have been meant as.
fn key_help(layout: &Layout, name: char, keys: &Keys) -> Option<String> {
    if let Some(plain) = ascii_look_alike(name)
        && layout.find(plain).is_some()
    {
        return Some(format!(
            "this is U+{:04X}, not the plain `{plain}`",
            u32::from(name)
        ));
    }
    for other_name in Layout::NAMES {
        let other = Layout::named(other_name)?;
        if keys.names.chars().all(|key| other.find(key).is_some()) {
            return Some(format!(
                "write `keypad layout {other_name}` first, which has `{name}`"
            ));
        }
    }
    if keys.names.chars().count() > 1 && !name.is_alphanumeric() {
        return Some("name each key, with nothing between them, as in `from ABC`".to_owned());
    }
    None
}

impl From<SearchError> for Diagnostic {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::TileOverflow => Self::new(
                Code::TileOverflow,
                "a swipe in this search would make a tile larger than 2^63",
            ),
            SearchError::Limit { boards, swipes } => {
                let message = format!("this search needs more than {MAX_MEGABYTES} MB of memory");
                let note = format!(
                    "it stopped at {}, after it had tried every list of up to {}",
                    counted(boards, "board"),
                    counted(swipes, "swipe")
                );
                Self::new(Code::Limit, message)
                    .with_note(note)
                    .with_help("allow fewer swipes, or start from a board with fewer tiles")
            }
            SearchError::Interrupted => Self::new(Code::Interrupted, "the search was interrupted"),
        }
    }
}
