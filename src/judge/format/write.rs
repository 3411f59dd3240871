//! Cases as text: the input and the answer for a solution, or a `test` of a script.

use std::convert::Infallible;
use std::fmt::Write;

use super::definition::Format;
use crate::board::{Board, Game, Operation, Tile};
use crate::judge::bugs::WrongRule;
use crate::judge::case::{Case, to_usize};
use crate::judge::template::{Field, Piece};
use crate::keypad::Keypad;
use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::syntax::{Count, Query, string_literal};
use crate::progress::unwatched;

impl Format {
    /// The input that holds these cases. Without a batch, there is one.
    pub fn write_input(&self, cases: &[Case]) -> String {
        let count = self.batch.as_ref().map(|_| format!("{}\n", cases.len()));
        let texts = (1..).zip(cases).flat_map(|(index, case)| {
            self.input
                .fill(|piece| Ok::<_, Infallible>(self.given(piece, case, index)))
        });
        count.into_iter().chain(texts).collect()
    }

    /// The answer to an input, from the reference if there is one.
    pub fn write_answer(&self, cases: &[Case]) -> Result<String, Diagnostic> {
        match &self.reference {
            Some(reference) => reference(self.write_input(cases).as_bytes()),
            None => Ok(self.answers(cases)?.concat()),
        }
    }

    /// Each case's part of the answer, by the standard rule.
    pub fn answers(&self, cases: &[Case]) -> Result<Vec<String>, Diagnostic> {
        (1..)
            .zip(cases)
            .map(|(index, case)| self.answer_to(case, index, None))
            .collect()
    }

    /// What a solution with a wrong rule prints, unless an operation or a search cannot be done.
    pub fn answer_under(&self, cases: &[Case], rule: &dyn WrongRule) -> Option<String> {
        (1..)
            .zip(cases)
            .map(|(index, case)| self.answer_to(case, index, Some(rule)).ok())
            .collect()
    }

    /// A case as a `test` that stands alone, and expects what the standard rule answers.
    pub fn test(&self, case: &Case, name: &str) -> Result<String, Diagnostic> {
        let mut text = format!("test {}\n{}", string_literal(name), case.set_up());
        match case {
            Case::Board(replay) => {
                let end = replay.end();
                // A script cannot ask whether a swipe moved anything, but the board shows it.
                let needs_board = self.answer.has(Field::Changed) && !self.answer.has_board();
                for query in self
                    .answer
                    .queries()
                    .chain(needs_board.then_some(Query::Board))
                {
                    let value = query.number(&end.board, end.score, &mut unwatched)?;
                    let value = value.map_or_else(|| end.board.aligned_grid(""), |n| n.to_string());
                    let _ = writeln!(text, "expect {query} = {value}");
                }
            }
            Case::Keypad(keypad, count) => {
                let _ = writeln!(
                    text,
                    "expect keypad {count} = {}",
                    total(keypad, count, None)
                );
            }
        }
        Ok(text)
    }

    pub fn spell_tile(&self, tile: Tile) -> String {
        let index = to_usize(tile.bits().into()).checked_sub(2);
        let word = index.and_then(|index| self.tiles.as_ref()?.get(index));
        word.cloned().unwrap_or_else(|| tile.to_string())
    }

    pub fn spell_board(&self, board: &Board) -> String {
        let row = |tiles: &[Tile]| joined(tiles.iter().map(|&tile| self.spell_tile(tile)), " ");
        joined(board.tile_rows().map(row), "\n")
    }

    /// What a piece stands for in an input, where `index` is the case's number.
    pub(super) fn given(&self, piece: &Piece, case: &Case, index: usize) -> String {
        match (piece, case) {
            (Piece::Field(Field::Index), _) => index.to_string(),
            (Piece::Field(Field::Operations), Case::Board(it)) => self.spell(&it.operations),
            (Piece::Field(Field::Count), Case::Board(it)) => it.operations.len().to_string(),
            (Piece::Query(Query::Board), Case::Board(it)) => self.spell_board(&it.start),
            (Piece::Text(text), _) => text.clone(),
            (_, Case::Board(it)) => piece
                .text(&Game::new(it.start.clone()), None)
                .unwrap_or_default(),
            (
                Piece::Field(Field::From),
                Case::Keypad(
                    _,
                    Count {
                        from: Some(keys), ..
                    },
                ),
            ) => keys.names.clone(),
            (_, Case::Keypad(_, count)) => count.level.to_string(),
        }
    }

    fn answer_to(
        &self,
        case: &Case,
        index: usize,
        rule: Option<&dyn WrongRule>,
    ) -> Result<String, Diagnostic> {
        match case {
            Case::Board(replay) => {
                let overflow = || Diagnostic::new(Code::TileOverflow, "a tile grows past 2^63");
                let end = replay.play(rule).ok_or_else(overflow)?;
                self.answer.fill(|piece| match piece {
                    Piece::Query(_) => piece.text(&end, rule),
                    Piece::Field(Field::Changed) => Ok(replay.last_swipe_moves(rule).to_string()),
                    _ => Ok(self.given(piece, case, index)),
                })
            }
            Case::Keypad(keypad, count) => self.answer.fill(|piece| match piece {
                Piece::Field(Field::Total) => Ok(total(keypad, count, rule)),
                _ => Ok(self.given(piece, case, index)),
            }),
        }
    }

    fn spell(&self, operations: &[Operation]) -> String {
        let mut text = String::new();
        for operation in operations {
            if !text.is_empty() {
                text.push_str(&self.join);
            }
            match *operation {
                Operation::Swipe(direction) => text.push_str(&self.spellings[direction as usize]),
                Operation::Put(cell, tile) => {
                    let tile = self.spell_tile(tile);
                    let _ = write!(text, "P {} {} {tile}", cell.row(), cell.column());
                }
            }
        }
        text
    }
}

fn total(keypad: &Keypad, count: &Count, rule: Option<&dyn WrongRule>) -> String {
    let wrong = rule.and_then(|rule| rule.count(keypad, count, &mut unwatched));
    let total = wrong.or_else(|| count.on(keypad, &mut unwatched));
    total
        .expect("a case starts only on keys that its keypad has")
        .to_string()
}
