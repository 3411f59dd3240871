//! Text that is no statement, or only a part of one: rows, counts, titles and remarks.

use std::sync::Arc;

use super::cause::{Cause, commenting_out};
use super::confirm::confirm;
use super::typed::{Kind, Token, Typed, code_before};
use super::words::{self, ASSIGNMENTS, DECLARATIONS};
use crate::board::{Board, Direction};
use crate::language::diagnostic::{Diagnostic, Fix, Span};
use crate::language::syntax::command::Command;
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::error::Habit;
use crate::language::syntax::grammar;
use crate::language::syntax::grid::{self, Holds, is_row};
use crate::language::syntax::keywords::{self, is_among};
use crate::language::syntax::statement::Part;

/// A board on its own, or after a name as in `board = [[2, 0], [4, 8]]`.
pub(super) fn board(typed: &Typed) -> Option<Cause> {
    let (span, tokens) = (&typed.span, &typed.tokens);
    let is_board =
        |token: &Token| token.is(&["board"]) || words::is_other_name(&token.text, "board");
    let is_statement = |token: &Token| {
        keywords::starts_statement(&token.text) || words::statement_meant(&token.text).is_some()
    };
    let is_rows = typed.span.starts_line()
        && is_row(&span.chunk.content()[span.range.start..])
        && tokens.len() > 1
        && !span.as_str().starts_with("\"\"\"");
    let ends_name =
        |token: &Token| token.is(ASSIGNMENTS) || token.is(&[":"]) && is_board(&tokens[0]);
    let name = match tokens.iter().position(ends_name) {
        _ if is_rows => &[],
        _ if is_statement(tokens.first()?) && !tokens[0].is(DECLARATIONS) => return None,
        Some(sign) => &tokens[..=sign],
        None => tokens.get(..1).filter(|name| is_board(&name[0]))?,
    };
    let name_span = name
        .last()
        .map_or(span.part(0, 0), |last| span.through(&last.span));
    let mut cursor = Cursor::within(Arc::clone(&span.chunk), name_span.range.end);
    let grid = grid::scan(&mut cursor, Holds::Tiles, &mut || {})
        .ok()
        .flatten();
    let is_grid = |grid: &grid::Grid| {
        grid.span().as_str().contains(['[', '{'])
            || grid.board().is_ok_and(|board| board.rows() > 1)
    };
    if !is_rows && !grid.as_ref().is_some_and(is_grid) {
        return None;
    }
    let error = if is_rows {
        Habit::Rows.at(span)
    } else {
        Habit::Assignment.at(&name_span)
    };
    let is_plain =
        |token: &Token| is_board(token) || token.is(DECLARATIONS) || token.kind == Kind::Sign;
    let is_start = name.iter().all(is_plain) && starts_case(span);
    let fixes = grid
        .iter()
        .flat_map(|grid| statement_fixes(&name_span, grid, is_start));
    let cause = Cause::from(error.with_fixes(fixes)).setting(Some(Part::Board));
    Some(cause.covering([span.through(&cursor.here())]))
}

/// Whether a line is a row of a grid from which a broken line has cut it off.
pub(crate) fn is_cut_off_row(start: &Span) -> bool {
    let leads_to_row = |line: &str| {
        let mut words = line.split(|sign: char| !sign.is_alphabetic());
        words.any(|word| is_among(word, &["init", "board", "layout"]))
            || is_row(&format!("{line}\n"))
    };
    start.starts_line() && is_row(start.after()) && code_before(start).take(2).any(leads_to_row)
}

/// After operations, a board may be a new start or the expected result.
fn statement_fixes(name: &Span, grid: &grid::Grid, is_start: bool) -> Vec<Fix> {
    let board = grid.board();
    if board
        .as_ref()
        .is_err_and(|error| error.certain_fix().is_none())
        && name.range.is_empty()
    {
        return Vec::new();
    }
    let gap = match name.range.is_empty() {
        true if grid.span().as_str().contains('\n') => "\n",
        false if name.after().starts_with(char::is_whitespace) => "",
        _ => " ",
    };
    // The rows keep their indent, since a tab there may be a blank cell.
    let indent = name
        .indent()
        .filter(|_| name.range.is_empty())
        .map_or(0, str::len);
    let place = name.with_range(name.range.start - indent..name.range.end - indent);
    let fix =
        |title: &str, head: &str| Fix::possible(title).replace(&place, format!("{head}{gap}"));
    if is_start && (!name.range.is_empty() || board.as_ref().is_ok_and(is_plainly_a_board)) {
        return vec![fix("start from this board", "init").certain_if(true)];
    }
    vec![
        fix("start from this board", "init"),
        fix("check the board against it", "expect board ="),
    ]
}

/// One row may be a puzzle's input of another kind, and a first row may be the size of the rest.
fn is_plainly_a_board(board: &Board) -> bool {
    let size = [board.rows() - 1, board.columns()].map(|side| Some(side as u64));
    board.rows() > 1 && !(board.columns() == 2 && [board.cell(1, 1), board.cell(1, 2)] == size)
}

fn starts_case(span: &Span) -> bool {
    let Some(line) = code_before(span).next() else {
        return span.chunk.position(0).line == 1;
    };
    line.ends_with('"') && matches!(last_command(line), Some(Command::Test(_)))
}

fn last_command(line: &str) -> Option<Command> {
    confirm(line)?.last_command
}

/// `expect 138`, which is likely about what was printed just before.
pub(super) fn value_without_query(typed: &Typed) -> Option<Cause> {
    const HELP: &str =
        "say what to check, as in `expect sum = 88`, `expect max = 32` or `expect score = 0`";
    let ([keyword, value] | [keyword, _, value]) = &typed.tokens[..] else {
        return None;
    };
    let is_check = keyword.is(&["expect"]) || words::is_other_name(&keyword.text, "expect");
    let has_other_word = typed.tokens.len() == 3 && !typed.tokens[1].is(&["=", "==", ":"]);
    if !is_check || value.kind != Kind::Number || has_other_word {
        return None;
    }
    let error = Habit::LeftOut("the query").at(&value.span);
    if let Some(Command::Print(query)) = code_before(&typed.span).next().and_then(last_command)
        && let statement = format!("expect {query} = {}", value.text)
        && confirm(&statement).is_some()
    {
        return Some(error.with_fix(Fix::rewrite(&typed.span, &statement)).into());
    }
    Some(error.with_help(HELP).into())
}

/// The parser stopped at a word such as `N`, which the manual has in place of a value.
pub(super) fn placeholder(typed: &Typed, stop: &Span) -> Option<Cause> {
    let slots = keywords::forms_with(&typed.tokens.first()?.text).flat_map(|form| form.slots);
    let mut names = slots.map(ToString::to_string);
    let is_named = |name: String| {
        name.split([' ', '[', ']'])
            .any(|word| word == stop.as_str() && !keywords::is_known(word))
    };
    (!stop.range.is_empty() && names.any(is_named)).then(|| Habit::Placeholder.at(stop).into())
}

/// The parser stopped at a word that starts no statement.
pub(super) fn first_word(typed: &Typed, stop: &Span) -> Option<Cause> {
    let (first, others) = typed.tokens_from(stop).split_first()?;
    let (word, text) = (first.span.as_str(), typed.rest_from(stop));
    let as_comment = typed.span.starts_line().then(|| commenting_out(&text));
    let is_capitalised = word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
    let is_sentence =
        others.iter().any(Token::is_free_text) && (is_capitalised || others.len() > 3);
    let is_count =
        first.kind == Kind::Number && others.is_empty() && word.len() > 1 && !word.starts_with('0');
    let meant = words::statement_meant(&first.text).filter(|_| !is_sentence);
    let error = if let Some((keyword, habit)) = meant {
        habit.at(&first.span).with_help(keywords::usage(keyword))
    } else if is_count {
        Habit::CountLine.at(&first.span).with_fixes(as_comment)
    } else if let Some(error) = wrong_swipe(stop).filter(|_| !is_sentence) {
        error
    } else if stop.starts_line() && (!others.is_empty() || is_capitalised) {
        Habit::Prose
            .at(&text)
            .with_help(keywords::statement_starts())
            .with_fixes(as_comment)
    } else {
        return None;
    };
    Some(error.into())
}

/// The first wrong letter of a word that is mostly swipes, or is all digits or WASD.
pub(super) fn wrong_swipe(start: &Span) -> Option<Diagnostic> {
    let token = grammar::token(&start.chunk, start.range.start);
    let word = token.as_str();
    let is_swipe = |letter: char| {
        u8::try_from(letter)
            .ok()
            .and_then(Direction::from_letter)
            .is_some()
    };
    let is_code = word
        .chars()
        .all(|letter| letter.is_ascii_digit() || "WASDwasd".contains(letter));
    let is_one_case = !word.contains(char::is_lowercase) || !word.contains(char::is_uppercase);
    let length = word.chars().count();
    let is_letter = length == 1 && word.contains(char::is_alphabetic);
    let is_mostly_swipes = 2 * word.chars().filter(|&letter| is_swipe(letter)).count() >= length;
    let (at, wrong) = word.char_indices().find(|&(_, letter)| !is_swipe(letter))?;
    let is_near = is_letter || is_one_case && (is_code || is_mostly_swipes);
    (is_near && !keywords::is_known(word))
        .then(|| Habit::NotASwipe.at(&token.span().part(at, wrong.len_utf8())))
}

/// Text after a complete statement.
pub(super) fn remark(typed: &Typed, stop: &Span) -> Option<Cause> {
    let code = stop.with_range(typed.span.range.start..stop.range.start);
    let rest = typed.rest_from(stop);
    let words = typed.tokens_from(stop);
    let is_word = |token: &Token| {
        matches!(token.kind, Kind::Name | Kind::Quoted) && !token.is(&["from", "mod"])
    };
    let is_text = words.len() > 1 && words.iter().any(is_word);
    // After a keyword alone, the text is more likely its argument.
    let is_bare = is_among(code.as_str().trim(), &["print", "init"]);
    confirm(code.as_str()).filter(|_| is_text && !is_bare && !code.range.is_empty())?;
    let error = Habit::Remark
        .at(&rest)
        .with_help(keywords::usage(&typed.tokens.first()?.text));
    Some(error.with_fix(commenting_out(&rest)).into())
}
