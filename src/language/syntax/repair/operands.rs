//! The values in a broken statement: numbers, sizes, swipes, keys, names and grids.
//!
//! Each function matches the very next tokens, and gives the match with that value added.

use super::partial_match::Match;
use super::tokens::{LooseStatement, LooseToken, TokenKind};
use super::vocabulary::{self, EMPTY_CELLS, SQUARE_BRACKETS};
use crate::keypad::MAX_KEYS;
use crate::language::syntax::command::string_literal;
use crate::language::syntax::error::Habit;
use crate::language::syntax::grid::{CellKind, Grid};
use crate::language::syntax::keywords::{self, Operand};

/// What stands for a grid in a corrected text, since the grid itself stays as it is written. It
/// parses both as a board and as a layout.
pub(super) const GRID_STAND_IN: &str = "[2 /]";

/// The digits between two thousands commas.
const GROUP_DIGITS: usize = 3;
/// The groups of digits in the largest number that a statement takes.
const MAX_GROUPS: usize = 13;
const PUZZLE_BOARD_ROWS: u64 = 4;

/// Every way in which the next tokens are this operand.
pub(super) fn value(operand: Operand, statement: &LooseStatement, start: &Match) -> Vec<Match> {
    let rest = &statement.tokens[start.next..];
    match (operand, rest.first()) {
        (Operand::Expected, Some(blank)) if blank.is("?") => vec![start.taking(blank, "?")],
        // A grid may be on the lines below, and so needs no token.
        (Operand::Grid, _) => Vec::from_iter(grid(statement, start)),
        (Operand::Expected, _) if start.has_keyword("board") => {
            Vec::from_iter(grid(statement, start))
        }
        (Operand::Keys, Some(_)) => keys(rest, start),
        (Operand::TestName, Some(_)) => Vec::from_iter(test_name(rest, start)),
        (Operand::Size, Some(size)) if size.kind == TokenKind::Size => {
            vec![normalised(size, Habit::SpacedSize, start)]
        }
        (Operand::Size, _) | (_, None) => Vec::new(),
        (Operand::Tile | Operand::Expected, Some(empty)) if empty.is_any(EMPTY_CELLS) => {
            vec![in_digits(empty, 0, start)]
        }
        (_, Some(_)) => numbers(rest, start),
    }
}

/// A number too large to be a row of the puzzle board.
pub(super) fn large_tile(statement: &LooseStatement, start: &Match) -> Option<Match> {
    let token = statement.tokens.get(start.next)?;
    if token.text.parse::<u64>().ok()? <= PUZZLE_BOARD_ROWS {
        return None;
    }
    Some(start.taking(token, &token.text))
}

/// A direction's name, an arrow, or letters such as `LLUR`.
pub(super) fn swipes(statement: &LooseStatement, start: &Match) -> Option<Match> {
    let token = statement.tokens.get(start.next)?;
    if let Some(direction) = token.text.parse().ok().and_then(keywords::arrow_direction) {
        let found = start.taking(token, direction.letter());
        return Some(
            found
                .changing(Habit::MixedArrows, &token.span)
                .certain_if(false),
        );
    }
    if !keywords::is_swipes(&token.text) {
        return None;
    }
    let text = match keywords::named_direction(&token.text) {
        Some(direction) => direction.name().to_owned(),
        None => token.text.to_uppercase(),
    };
    let found = start.taking(token, text);
    if token.kind == TokenKind::Quoted {
        return Some(found.changing(Habit::Quoted, &token.span));
    }
    Some(found)
}

/// Takes a number or a size, which is a change unless it was written as a script writes it.
fn normalised(token: &LooseToken, habit: Habit, start: &Match) -> Match {
    let found = start.taking(token, &token.text);
    let written = token.span.as_str();
    if token.kind == TokenKind::Quoted {
        return found.changing(Habit::Quoted, &token.span);
    }
    if token.text.eq_ignore_ascii_case(written) {
        return found;
    }
    // In `P 1 1 2L`, the `L` may be a swipe and not the suffix of a long integer.
    let may_be_swipe = start.has_keyword("P") && written.ends_with(['L', 'l']);
    found.changing(habit, &token.span).certain_if(!may_be_swipe)
}

/// Takes a word for a number. It may be a part of a sentence, so this is never certain.
fn in_digits(word: &LooseToken, number: usize, start: &Match) -> Match {
    start
        .taking(word, number.to_string())
        .changing(Habit::Notation, &word.span)
        .certain_if(false)
}

/// One number, and the same with each further group of three digits, as in `1,000,000`.
fn numbers(rest: &[LooseToken], start: &Match) -> Vec<Match> {
    let first = &rest[0];
    match first.kind {
        TokenKind::Number => {}
        TokenKind::Quoted if first.text.parse::<u64>().is_ok() => {}
        TokenKind::Name => {
            let number = vocabulary::spelled_number(&first.text);
            return Vec::from_iter(number.map(|number| in_digits(first, number, start)));
        }
        _ => return Vec::new(),
    }
    let mut matches = vec![normalised(first, Habit::Notation, start)];
    if first.text.len() > GROUP_DIGITS {
        return matches;
    }

    let mut digits = first.text.clone();
    let mut last = 0;
    while matches.len() < MAX_GROUPS {
        let has_comma = rest.get(last + 1).is_some_and(|comma| comma.is(","));
        let next = if has_comma { last + 2 } else { last + 1 };
        let Some(group) = rest
            .get(next)
            .filter(|group| is_group_after(&rest[last], group))
        else {
            break;
        };
        digits += &group.text;
        last = next;
        // In `keypad(10,997)` and `keypad 10 997`, the second number may be another argument.
        let is_certain =
            group.text.starts_with('0') || (has_comma && !group.span.after().starts_with(')'));
        let span = first.span.through(&group.span);
        let found = start.taking_until(start.next + last + 1, &digits, &span);
        matches.push(
            found
                .changing(Habit::ThousandsComma, &span)
                .certain_if(is_certain),
        );
    }
    matches
}

/// Whether `group` has three digits, and only one character stands between it and `number`.
fn is_group_after(number: &LooseToken, group: &LooseToken) -> bool {
    let between = number.span.end().through(&group.span.start());
    group.kind == TokenKind::Number
        && group.text.bytes().take_while(u8::is_ascii_digit).count() == GROUP_DIGITS
        && between.as_str().chars().count() == 1
}

/// One string or word, and each longer list of single keys, as in `A, B and C`.
fn keys(rest: &[LooseToken], start: &Match) -> Vec<Match> {
    let mut matches = Vec::new();
    let mut names = String::new();
    let mut with_changes = start.clone();
    let mut has_only_single_keys = true;
    // Each key may have a comma after it.
    for (index, token) in rest.iter().enumerate().take(2 * MAX_KEYS) {
        let is_separator = index > 0 && token.is_any(&[",", "and", "or"]);
        if is_separator || token.is_any(SQUARE_BRACKETS) {
            continue;
        }
        let Some(name) = key_names(token, start) else {
            break;
        };
        has_only_single_keys &= name.chars().count() == 1;
        let is_apart = !names.is_empty() && !continues_word(&rest[index - 1], token);
        // In `from=A n=10`, the `n` is no key.
        let changes_case = name.contains(char::is_lowercase) && names.contains(char::is_uppercase);
        if is_apart && (changes_case || !has_only_single_keys) {
            break;
        }
        if is_apart {
            // In `from A L`, the last key may be a swipe.
            with_changes = with_changes
                .changing(Habit::ListedKeys, &token.span)
                .certain_if(!keywords::is_swipes(&token.text));
        } else if token.kind == TokenKind::Quoted && token.span.as_str() != string_literal(name) {
            with_changes = with_changes.changing(Habit::OtherQuotes, &token.span);
        }
        names += name;
        let text = if names.chars().all(char::is_alphanumeric) {
            names.clone()
        } else {
            string_literal(&names)
        };
        let span = rest[0].span.through(&token.span);
        matches.push(with_changes.taking_until(start.next + index + 1, text, &span));
    }
    matches
}

/// Whether two tokens are parts of one word, as `A` and `1` are in `A1`.
fn continues_word(previous: &LooseToken, token: &LooseToken) -> bool {
    previous.kind != TokenKind::Sign && previous.touches(token)
}

/// The keys that a token names, unless it is more likely something else.
fn key_names<'a>(token: &'a LooseToken, start: &Match) -> Option<&'a str> {
    let written = token.span.as_str();
    let is_keys = match token.kind {
        TokenKind::Quoted => return Some(&token.text),
        TokenKind::Number => true,
        TokenKind::Size | TokenKind::Sign => token.is("*"),
        TokenKind::Name => {
            // `D` and `LR` are swipes too, but `up` and `list` are only words.
            let is_letters = token.is("P") || keywords::is_swipe_letters(written);
            // Without `from`, a word in lower case is English: `keypad 6 to 7`.
            let is_english = written.len() > 1
                && written.contains(char::is_lowercase)
                && !start.has_keyword("from");
            (is_letters || !keywords::is_known(written)) && !is_english
        }
    };
    if is_keys { Some(written) } else { None }
}

/// A string in any quotes, or else all the text that is left.
fn test_name(rest: &[LooseToken], start: &Match) -> Option<Match> {
    let first = &rest[0];
    if first.kind == TokenKind::Quoted {
        let written = first.span.as_str();
        if written.starts_with('"') && written.ends_with('"') {
            return Some(start.taking(first, written));
        }
        let found = start.taking(first, string_literal(&first.text));
        return Some(found.changing(Habit::OtherQuotes, &first.span));
    }
    if first.kind == TokenKind::Sign {
        return None;
    }
    let words = match rest {
        [words @ .., colon] if colon.is(":") => words,
        words => words,
    };
    let span = first.span.through(&words.last()?.span);
    if span.as_str().contains(['"', '{']) {
        return None;
    }
    // `Test the merge` may be a title, and `test sum = 88` a check.
    let is_plain = words
        .iter()
        .all(|word| word.kind != TokenKind::Sign || word.is_any(&[",", "-", "."]));
    let is_certain = is_plain && start.words[0].span.as_str() == "test";
    let found = start.taking_until(
        start.next + rest.len(),
        string_literal(span.as_str()),
        &span,
    );
    Some(
        found
            .changing(Habit::UnquotedName, &span)
            .certain_if(is_certain),
    )
}

/// Square brackets, braces or several rows, at the next token or on the lines below.
fn grid(statement: &LooseStatement, start: &Match) -> Option<Match> {
    let holds = if start.has_keyword("keypad") || start.has_keyword("layout") {
        CellKind::Keys
    } else {
        CellKind::Tiles
    };
    let place = match statement.tokens.get(start.next) {
        Some(next) => next.span.start(),
        None => statement.span.end(),
    };
    let grid = Grid::at(&place, holds)?;
    let span = grid.span();
    let is_below = span.range.start > statement.span.range.end;
    if !is_plainly_a_grid(&grid, holds, is_below) {
        return None;
    }
    let mut found = start.taking_until(statement.index_at(span.range.end), GRID_STAND_IN, &span);
    found.grid = Some(span);
    Some(found)
}

/// Whether a grid is meant as one. A few numbers on the statement's own line scan as a grid too, but
/// are more likely its arguments.
fn is_plainly_a_grid(grid: &Grid, holds: CellKind, is_below: bool) -> bool {
    let span = grid.span();
    let text = span.as_str();
    // `keypad [3]` is more likely a count.
    let is_one_number = text.trim_matches(['[', ']']).parse::<u64>().is_ok();
    if text.starts_with(['[', '{']) && !is_one_number {
        return true;
    }
    let rows = match holds {
        CellKind::Tiles => grid.board().map(|board| board.rows()),
        CellKind::Keys => grid.layout().map(|layout| layout.rows().count()),
    };
    match rows {
        Ok(rows) => rows > 1 || is_below,
        Err(error) => text.contains(['[', '{']) && error.certain_fix().is_some(),
    }
}
