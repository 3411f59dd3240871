//! One case as text: its part of an input, its part of an answer, or a `test` of a script.

use std::fmt::Write;

use super::spelling::Spelling;
use crate::board::Game;
use crate::judge::bugs::WrongRule;
use crate::judge::case::{Case, Replay};
use crate::judge::template::{Field, Piece, Template, end_line};
use crate::keypad::Keypad;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::syntax::{Count, Query, string_literal};
use crate::progress::unwatched;

/// A case at its place in an input, which fills in the fields of a template.
pub(super) struct CaseWriter<'a> {
    pub case: &'a Case,
    /// The case's number in its input, counted from 1.
    pub number: usize,
    pub spelling: Spelling<'a>,
}

impl CaseWriter<'_> {
    pub fn input(&self, template: &Template) -> String {
        let pieces = template.pieces().iter();
        end_line(pieces.map(|piece| self.input_piece(piece)).collect())
    }

    /// What a piece of a template stands for in an input.
    pub fn input_piece(&self, piece: &Piece) -> String {
        match (piece, self.case) {
            (Piece::Text(text), _) => text.clone(),
            (Piece::Field(Field::Index), _) => self.number.to_string(),
            (_, Case::Board(replay)) => self.board_piece(piece, replay),
            (_, Case::Keypad(_, count)) => keypad_piece(piece, count),
        }
    }

    /// The answer by a wrong rule, or by the standard one if there is none.
    pub fn answer(
        &self,
        template: &Template,
        rule: Option<&dyn WrongRule>,
    ) -> Result<String, Diagnostic> {
        match self.case {
            Case::Board(replay) => {
                let Some(end) = replay.play(rule) else {
                    let message = "a tile grows past 2^63";
                    return Err(Diagnostic::new(Code::TileOverflow, message));
                };
                template.fill(|piece| match piece {
                    Piece::Query(_) => piece.text(&end, rule),
                    Piece::Field(Field::Changed) => Ok(replay.last_swipe_moves(rule).to_string()),
                    _ => Ok(self.input_piece(piece)),
                })
            }
            Case::Keypad(keypad, count) => template.fill(|piece| match piece {
                Piece::Field(Field::Total) => Ok(total(keypad, count, rule)),
                _ => Ok(self.input_piece(piece)),
            }),
        }
    }

    fn board_piece(&self, piece: &Piece, replay: &Replay) -> String {
        match piece {
            Piece::Field(Field::Operations) => self.spelling.operations(&replay.operations),
            Piece::Field(Field::Count) => replay.operations.len().to_string(),
            Piece::Query(Query::Board) => self.spelling.board(&replay.start),
            // Fields such as `{rows}` and `{sum}` describe the start board.
            _ => {
                let at_start = Game::new(replay.start.clone());
                piece.text(&at_start, None).unwrap_or_default()
            }
        }
    }
}

/// The text of `{from}` or of `{level}`, which are the two fields of a keypad's input.
fn keypad_piece(piece: &Piece, count: &Count) -> String {
    match (piece, &count.from) {
        (Piece::Field(Field::From), Some(keys)) => keys.names.clone(),
        _ => count.level.to_string(),
    }
}

/// A `test` that stands alone, and expects the value of each query in the `answer` template.
pub(super) fn test(case: &Case, name: &str, answer: &Template) -> Result<String, Diagnostic> {
    let mut text = format!("test {}\n{}", string_literal(name), case.set_up());
    match case {
        Case::Board(replay) => {
            let end = replay.end();
            for query in queries_to_expect(answer) {
                let value = match query.number(&end.board, end.score, &mut unwatched)? {
                    Some(number) => number.to_string(),
                    // Only `board` is not a number.
                    None => end.board.aligned_grid(""),
                };
                let _ = writeln!(text, "expect {query} = {value}");
            }
        }
        Case::Keypad(keypad, count) => {
            let total = total(keypad, count, None);
            let _ = writeln!(text, "expect keypad {count} = {total}");
        }
    }
    Ok(text)
}

fn queries_to_expect(answer: &Template) -> Vec<Query> {
    let mut queries: Vec<_> = answer.queries().collect();
    // A script cannot ask whether a swipe moved anything, but the board shows it.
    if answer.has(Field::Changed) && !answer.has_board() {
        queries.push(Query::Board);
    }
    queries
}

/// The number of key sequences, by the wrong rule if that is about counting.
fn total(keypad: &Keypad, count: &Count, rule: Option<&dyn WrongRule>) -> String {
    if let Some(rule) = rule
        && let Some(wrong_total) = rule.count(keypad, count, &mut unwatched)
    {
        return wrong_total.to_string();
    }
    count
        .value_on(keypad, &mut unwatched)
        .expect("a case starts only on keys that its keypad has")
        .to_string()
}
