//! Everything that is drawn for a person or a program. It only builds text, which `cli` prints.

mod board;
pub(crate) mod diagnosis;
pub(crate) mod game;
pub(crate) mod grade;
mod human;
pub(crate) mod json;
mod junit;
mod panels;
pub(crate) mod results;
mod style;
pub(crate) mod svg;

pub(crate) use crate::language::diagnostic::Excerpt;
pub(crate) use board::draw_board;
pub(crate) use human::human;
pub(crate) use junit::{is_junit, junit};
pub(crate) use panels::draw as draw_panels;
pub(crate) use style::{OutputStyle, palette};

use crate::language::diagnostic::visible;
use crate::language::diagnostic::wording::shortened;
use crate::language::machine::{Machine, Question, Value};
use crate::language::syntax::Query;
use crate::language::syntax::Statement;

/// A step that is longer than this is cut short.
const MAX_STEP_WIDTH: usize = 60;

/// A printed value: plain for a program, aligned and labelled on a terminal.
pub(crate) fn value(question: &Question, value: &Value, style: OutputStyle) -> String {
    match (question, value) {
        (_, Value::Board(board)) if style.is_terminal => draw_board(board, &[], style),
        (_, Value::Board(board)) if style.has_color => board::plain_in_color(board, style),
        (Question::Game(Query::Sum), _) if style.is_terminal => {
            format!("{} {value}", style.paint(palette::FAINT, "sum"))
        }
        _ => value.to_string(),
    }
}

/// A step for `--trace`: its line, its text, and the board after it.
pub(crate) fn trace(statement: &Statement, machine: &Machine, style: OutputStyle) -> String {
    let place = format!("{}:{}:", visible(statement.span.file()), statement.line());
    let place = style.paint(palette::FAINT, place);
    let text = style.paint(palette::STRONG, step_text(statement));
    format!(
        "{place} {text}\n{}",
        draw_board(machine.board(), &[], style)
    )
}

/// A step as it is written, on one short line.
pub(crate) fn step_text(statement: &Statement) -> String {
    let written = statement.span.as_str();
    // A grid over several lines is shown in its one-line form.
    let text = if written.contains('\n') {
        statement.to_string()
    } else {
        written.to_owned()
    };
    let text = shortened(&text, MAX_STEP_WIDTH);
    visible(&text.replace('\t', " ")).into_owned()
}
