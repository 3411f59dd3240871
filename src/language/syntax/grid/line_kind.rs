//! Whether a line outside brackets is a row of a grid. A row with a mistake in it still is one, so
//! that the mistake is reported as the grid's, and a statement never is.

use std::sync::Arc;

use super::piece::Piece;
use super::{Holds, cells};
use crate::language::diagnostic::SourceChunk;
use crate::language::diagnostic::wording::closest;
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::keywords::{self, is_among};

/// The start of a line is enough to tell, however long the line is.
const MAX_PIECES: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineKind {
    /// Nothing, or a comment.
    Empty,
    /// Only tabs, commas or semicolons: the last of them.
    Separators(Rule),
    Border,
    /// A row in brackets.
    List,
    Row,
    /// A row after a word, such as `B 0 4`.
    Labelled,
    /// Words that may be the header of the rows below.
    Words,
    Other,
}

/// Whether the cursor's line can be the first of a board.
pub(super) fn starts_grid(cursor: &Cursor) -> bool {
    !matches!(of(&cursor.chunk, cursor.offset, Holds::Tiles), LineKind::Empty | LineKind::Other)
}

/// What the line is from `offset` on.
pub(super) fn of(chunk: &Arc<SourceChunk>, offset: usize, holds: Holds) -> LineKind {
    let text = |piece: Piece| piece.text(chunk);
    let next = |piece: &Piece| (!piece.ends_line()).then(|| Piece::at(chunk, piece.end, false));
    let pieces = std::iter::successors(Some(Piece::at(chunk, offset, true)), next);
    let is_plain = |piece: &Piece| !piece.is(Rule::cell_word);
    let mut line: Vec<Piece> = Vec::new();
    for piece in pieces.take(MAX_PIECES).take_while(|piece| !piece.ends_line()) {
        match piece.rule {
            Rule::border => return LineKind::Border,
            // A line that is quoted from a message.
            Rule::cell_mark if line.is_empty() && text(piece) == ">" => {}
            Rule::bar if line.iter().all(|earlier| earlier.is(Rule::tabs)) => return LineKind::Row,
            Rule::cell_word if is_statement(piece, &line, chunk, holds) => {
                // `4 8; L` and `4 8 L` end in a statement, but `1. L` is one.
                let cells = line.iter().filter(|earlier| earlier.is_cell()).count();
                let is_ended = line.last().is_some_and(|last| last.is(Rule::grid_semicolon));
                if cells < if is_ended { 1 } else { 2 } || !line.iter().all(is_plain) {
                    return LineKind::Other;
                }
                break;
            }
            _ => line.push(piece),
        }
    }
    let Some(&first) = line.iter().find(|piece| !piece.is_separator()) else {
        let signs = line.iter().rfind(|piece| !piece.is(Rule::tabs));
        return signs
            .or(line.last())
            .map_or(LineKind::Empty, |last| LineKind::Separators(last.rule));
    };
    let is_value = |piece: Piece| match holds {
        Holds::Tiles => cells::resembles_tile(piece, text(piece)),
        Holds::Keys => !piece.is(Rule::cell_word) || text(piece).chars().count() == 1,
    };
    let cells = || line.iter().filter(|piece| piece.is_cell());
    let values = cells().filter(|&&piece| is_value(piece)).count();
    let words = cells().count() - values;
    match first.rule {
        Rule::open | Rule::wrapper if values > words || words == 0 => LineKind::List,
        _ if !first.is_cell() => LineKind::Other,
        _ if holds == Holds::Keys
            && (words > 0 || are_operations(cells().map(|&cell| text(cell)))) =>
        {
            LineKind::Other
        }
        _ if is_value(first) && values >= words => LineKind::Row,
        Rule::row_label if values > words => LineKind::Labelled,
        _ if text(first).len() == 1 && values > words => LineKind::Labelled,
        _ if words > 1
            && line.iter().all(|piece| piece.is_cell() || piece.is_separator())
            && closest(text(first), keywords::statements()).is_none() =>
        {
            LineKind::Words
        }
        _ => LineKind::Other,
    }
}

/// Whether a word at the start of a line is the start of a statement, or of a REPL's command.
pub(super) fn starts_statement(word: &str, holds: Holds) -> bool {
    let is_command =
        word.strip_prefix(':').is_some_and(|name| name.starts_with(char::is_alphabetic));
    is_command
        || holds == Holds::Tiles && is_operation(word)
        || word.len() > 1 && is_among(word, &keywords::statements())
}

/// Whether a word shows its line to hold a statement. A `D` may also be the label of a row, or of
/// the column after `C`.
fn is_statement(word: Piece, before: &[Piece], chunk: &Arc<SourceChunk>, holds: Holds) -> bool {
    let is_label = word.text(chunk).eq_ignore_ascii_case("D")
        && match before.iter().rfind(|piece| piece.is_cell()) {
            Some(previous) => previous.text(chunk).eq_ignore_ascii_case("C"),
            None => before.iter().all(|piece| piece.is(Rule::tabs)),
        };
    starts_statement(word.text(chunk), holds) && !is_label
}

fn is_operation(word: &str) -> bool {
    word.chars().all(|letter| "LRUDPlrudp←→↑↓".contains(letter))
}

/// Whether keys such as `L R` or `P 1 1 2` are better taken for operations.
fn are_operations<'a>(keys: impl Iterator<Item = &'a str>) -> bool {
    let mut numbers_due = 0;
    keys.into_iter().all(|key| {
        if numbers_due > 0 {
            numbers_due -= 1;
            return key.starts_with(|sign: char| sign.is_ascii_digit());
        }
        numbers_due = if key.eq_ignore_ascii_case("P") { 3 } else { 0 };
        is_operation(key)
    })
}
