//! A case as text: the input and the answer for a solution, or a `test` of a script.

use super::{Case, Replay};
use crate::board::{Board, Game, Operation};
use crate::judge::template::{Field, Template};
use crate::keypad::Keypad;
use crate::language::diagnostic::wording::joined;
use crate::language::machine::WrongRule;
use crate::language::syntax::string_literal;
use crate::progress::unwatched;

pub(crate) struct Format {
    pub input: Template,
    pub answer: Template,
    /// Of `L`, `R`, `U` and `D`.
    pub spellings: [String; 4],
}

impl Format {
    pub fn input(&self, case: &Case) -> String {
        match case {
            Case::Board(replay) => {
                let start = Game::new(replay.start.clone());
                self.input.fill(|field| self.board_field(field, replay, &start))
            }
            Case::Keypad(_, count) => self.input.fill(|_| Some(count.level.to_string())),
        }
    }

    /// The answer under the right rules or a wrong one, unless an operation cannot be done.
    pub fn answer(&self, case: &Case, rule: Option<&dyn WrongRule>) -> Option<String> {
        Some(match case {
            Case::Board(replay) => {
                let end = replay.play(rule)?;
                self.answer.fill(|field| self.board_field(field, replay, &end))
            }
            Case::Keypad(keypad, count) => {
                let total = rule
                    .and_then(|rule| rule.count(keypad, count, &mut unwatched))
                    .or_else(|| count.on(keypad, &mut unwatched))?;
                self.answer.fill(|field| {
                    Some(if field == Field::Total {
                        total.to_string()
                    } else {
                        count.level.to_string()
                    })
                })
            }
        })
    }

    /// The case as a `test` that stands alone, and expects what the answer holds.
    pub fn script(&self, case: &Case, name: &str) -> Option<String> {
        let mut lines = vec![format!("test {}", string_literal(name))];
        match case {
            Case::Board(replay) => {
                let (start, end) = (&replay.start, replay.play(None)?);
                lines.push(match start.max() {
                    0 => format!("init {}", start.size()),
                    _ if *start == Board::puzzle() => "init".to_owned(),
                    _ => format!("init {}", start.aligned_grid("")),
                });
                lines.extend(replay.operations.iter().map(Operation::to_string));
                for field in self.answer.fields().filter(|field| field.is_query()) {
                    let value = if field == Field::Board {
                        end.board.aligned_grid("")
                    } else {
                        field.of(&end)?
                    };
                    lines.push(format!(
                        "expect {} = {value}",
                        field.to_string().trim_matches(['{', '}'])
                    ));
                }
            }
            Case::Keypad(keypad, count) => {
                lines.extend((*keypad != Keypad::remote()).then(|| keypad.to_string()));
                lines
                    .push(format!("expect keypad {count} = {}", count.on(keypad, &mut unwatched)?));
            }
        }
        Some(lines.join("\n") + "\n")
    }

    fn board_field(&self, field: Field, replay: &Replay, game: &Game) -> Option<String> {
        let spelled = |operation: &Operation| match *operation {
            Operation::Swipe(direction) => self.spellings[direction as usize].clone(),
            Operation::Put(..) => operation.to_string(),
        };
        match field {
            Field::Operations => Some(joined(replay.operations.iter().map(spelled), "\n")),
            Field::Count => Some(replay.operations.len().to_string()),
            _ => field.of(game),
        }
    }
}
