//! Cases as text: the input and the answer for a solution, or a `test` of a script.

use std::fmt::Write;

use super::definition::Format;
use crate::board::{Board, Game, Operation, Tile};
use crate::judge::case::{Case, Replay, to_usize};
use crate::judge::template::{Field, Template};
use crate::keypad::Keypad;
use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::WrongRule;
use crate::language::syntax::{Count, Query, string_literal};
use crate::progress::unwatched;

impl Format {
    /// The input that holds these cases. Without a batch, there is one.
    pub fn write_input(&self, cases: &[Case]) -> String {
        let count = self.batch.as_ref().map(|_| format!("{}\n", cases.len()));
        let texts = (1..).zip(cases).map(|(index, case)| {
            self.input.fill(|field| match (field.query(), case) {
                (Some(Query::Board), Case::Board(replay)) => Some(self.spell_board(&replay.start)),
                (Some(_), Case::Board(replay)) => field.of(&Game::new(replay.start.clone())),
                _ => self.given(field, case, index),
            })
        });
        count.into_iter().chain(texts).collect()
    }

    /// The answer to an input, from the reference if there is one.
    pub fn write_answer(&self, cases: &[Case]) -> Result<String, Diagnostic> {
        match &self.reference {
            Some(reference) => reference.answer(self.write_input(cases).as_bytes()),
            None => Ok(self.answers(cases)?.concat()),
        }
    }

    /// Each case's part of the answer, by the standard rule. Only a search can fail.
    pub fn answers(&self, cases: &[Case]) -> Result<Vec<String>, Diagnostic> {
        let answer = |(index, case): (usize, &Case)| match case {
            Case::Board(replay) => {
                let end = replay.end();
                self.answer.try_fill(|field| {
                    let value = match field {
                        Field::Changed => Some(replay.last_swipe_moves(None).to_string()),
                        _ => field.value(&end)?.or_else(|| self.given(field, case, index)),
                    };
                    Ok(value.unwrap_or_default())
                })
            }
            Case::Keypad(keypad, count) => Ok(self.answer.fill(|field| {
                self.given(field, case, index).or_else(|| Some(total(keypad, count)))
            })),
        };
        (1..).zip(cases).map(answer).collect()
    }

    /// What a solution with a wrong rule prints, unless an operation or a search cannot be done.
    pub fn answer_under(&self, cases: &[Case], rule: &dyn WrongRule) -> Option<String> {
        let answer = |(index, case): (usize, &Case)| match case {
            Case::Board(replay) => {
                let end = replay.play(Some(rule))?;
                fill_all(&self.answer, |field| {
                    self.given(field, case, index).or_else(|| under(rule, field, replay, &end))
                })
            }
            Case::Keypad(keypad, count) => {
                let wrong = rule.count(keypad, count, &mut unwatched);
                let total = wrong.or_else(|| count.on(keypad, &mut unwatched))?;
                fill_all(&self.answer, |field| {
                    self.given(field, case, index).or_else(|| Some(total.to_string()))
                })
            }
        };
        (1..).zip(cases).map(answer).collect()
    }

    /// A case that can be played, as a `test` that stands alone and expects what the answer holds.
    pub fn test(&self, case: &Case, name: &str) -> Result<String, Diagnostic> {
        if !self.has_standard_rule() {
            let message = "a script has the standard rule, which `--reference` replaces";
            return Err(Diagnostic::new(Code::Usage, message)
                .with_help("keep cases as `.in` and `.ans` files, as `ops gen --out DIR` does"));
        }
        let mut text = format!("test {}\n{}", string_literal(name), case.set_up());
        match case {
            Case::Board(replay) => {
                let end = replay.end();
                // A script cannot ask whether a swipe moved anything, but the board shows it.
                let needs_board = self.answer.has(Field::Changed) && !self.answer.has_board();
                for query in
                    needs_board.then_some(Query::Board).into_iter().chain(self.answer.queries())
                {
                    let value = query.number(&end.board, end.score, &mut unwatched)?;
                    let value = value.map_or_else(|| end.board.aligned_grid(""), |n| n.to_string());
                    let _ = writeln!(text, "expect {query} = {value}");
                }
            }
            Case::Keypad(keypad, count) => {
                let _ = writeln!(text, "expect keypad {count} = {}", total(keypad, count));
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

    /// The value of a field that says what was asked, and so is the same under every rule.
    fn given(&self, field: Field, case: &Case, index: usize) -> Option<String> {
        Some(match (field, case) {
            (Field::Index, _) => index.to_string(),
            (Field::Operations, Case::Board(replay)) => self.spell_operations(&replay.operations),
            (Field::Count, Case::Board(replay)) => replay.operations.len().to_string(),
            (Field::Rows, Case::Board(replay)) => replay.start.rows().to_string(),
            (Field::Columns, Case::Board(replay)) => replay.start.columns().to_string(),
            (Field::Level, Case::Keypad(_, count)) => count.level.to_string(),
            (Field::From, Case::Keypad(_, count)) => count.from.as_ref()?.names.clone(),
            _ => return None,
        })
    }

    fn spell_operations(&self, operations: &[Operation]) -> String {
        let mut text = String::new();
        for operation in operations {
            if !text.is_empty() {
                text.push_str(&self.join);
            }
            match *operation {
                Operation::Swipe(direction) => text.push_str(&self.spellings[direction as usize]),
                Operation::Put(cell, tile) => {
                    let _ = write!(
                        text,
                        "P {} {} {}",
                        cell.row(),
                        cell.column(),
                        self.spell_tile(tile)
                    );
                }
            }
        }
        text
    }
}

/// The value of a result, at the end of a game that was played under a wrong rule.
fn under(rule: &dyn WrongRule, field: Field, replay: &Replay, end: &Game) -> Option<String> {
    if let Some(Query::Best(depth)) = field.query() {
        Some(rule.best(&end.board, depth)?.to_string())
    } else if let Some(Query::Moves) = field.query() {
        Some(rule.move_count(&end.board).to_string())
    } else if let Field::Changed = field {
        Some(replay.last_swipe_moves(Some(rule)).to_string())
    } else {
        field.of(end)
    }
}

fn fill_all(template: &Template, value: impl Fn(Field) -> Option<String>) -> Option<String> {
    template.try_fill(|field| value(field).ok_or(())).ok()
}

fn total(keypad: &Keypad, count: &Count) -> String {
    let total = count.on(keypad, &mut unwatched);
    total.expect("a case starts only on keys that its keypad has").to_string()
}
