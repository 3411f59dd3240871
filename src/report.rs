//! Everything that is drawn for a person or a program. It builds text, and writes none.

mod board;
mod exhibits;
mod human;
pub(crate) mod json;
mod junit;
mod look;
pub(crate) mod results;
mod snippet;
pub(crate) mod svg;

pub(crate) use board::draw_board;
pub(crate) use human::human;
pub(crate) use junit::junit;
pub(crate) use look::{Look, style};
pub(crate) use results::grades;
pub(crate) use snippet::Excerpt;

use crate::language::diagnostic::visible;
use crate::language::diagnostic::wording::shortened;
use crate::language::machine::{Machine, Question, Value};
use crate::language::syntax::Statement;

/// A printed value: plain for a program, aligned and labelled on a terminal.
pub(crate) fn value(question: &Question, value: &Value, look: Look) -> String {
    match (question, value) {
        (_, Value::Board(board)) if look.is_terminal => draw_board(board, &[], look),
        (_, Value::Board(board)) if look.has_color => board::plain_in_color(board, look),
        (Question::Sum, _) if look.is_terminal => {
            format!("{} {value}", look.paint(style::FAINT, "sum"))
        }
        _ => value.to_string(),
    }
}

/// A step for `--trace`: its line, its text, and the board after it.
pub(crate) fn trace(statement: &Statement, machine: &Machine, look: Look) -> String {
    let place = format!("{}:{}:", visible(statement.site.file()), statement.line());
    let (place, text) =
        (look.paint(style::FAINT, place), look.paint(style::STRONG, step_text(statement)));
    format!("{place} {text}\n{}", draw_board(machine.board(), &[], look))
}

/// A step as it is written, on one short line.
pub(crate) fn step_text(statement: &Statement) -> String {
    let written = statement.site.as_str();
    let text = if written.contains('\n') {
        shortened(&statement.to_string(), 60)
    } else {
        shortened(written, 60)
    };
    visible(&text.replace('\t', " ")).into_owned()
}
