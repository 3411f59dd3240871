//! A case as text: the input and the answer for a solution, or a `test` of a script.

mod express;
mod input_error;
mod known;
mod read;
mod scanner;
#[cfg(test)]
mod tests;

use std::fmt::Write;

pub(crate) use express::Inexpressible;
pub(crate) use known::{KNOWN_FORMATS, KnownFormat};

use crate::board::{Board, Direction, Game, Operation};
use crate::judge::generate::{Case, Replay};
use crate::judge::template::{Field, Piece, Template};
use crate::keypad::Keypad;
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::WrongRule;
use crate::language::syntax::{Count, Number, string_literal};
use crate::progress::unwatched;

/// The swipes as a script spells them.
pub(crate) const LETTERS: [&str; 4] = ["L", "R", "U", "D"];

#[derive(Clone, Debug)]
pub(crate) struct Format {
    pub input: Template,
    pub answer: Template,
    /// How an input spells `L`, `R`, `U` and `D`.
    pub spellings: [String; 4],
    /// The swipes that an input may hold, in the order `L`, `R`, `U`, `D`.
    pub swipes: Vec<Direction>,
}

impl Format {
    /// Whether an input is a bare list of operations, written as in a script.
    pub fn is_default_input(&self) -> bool {
        self.input.pieces() == [Piece::Field(Field::Operations)] && self.spellings == LETTERS
    }

    /// The `N` of the answer's `{best N}`, if it has one.
    pub fn search_depth(&self) -> Option<u64> {
        self.answer
            .fields()
            .find_map(|field| if let Field::Best(depth) = field { Some(depth) } else { None })
    }

    pub fn input(&self, case: &Case) -> String {
        match case {
            Case::Board(replay) => {
                let start = Game::new(replay.start.clone());
                self.input
                    .fill(|field| self.operations_field(field, replay).or_else(|| field.of(&start)))
            }
            Case::Keypad(_, count) => self.input.fill(|_| Some(count.level.to_string())),
        }
    }

    /// The answer to a case that can be played. Only a search can fail.
    pub fn right_answer(&self, case: &Case) -> Result<String, Diagnostic> {
        Ok(match case {
            Case::Board(replay) => {
                let end = replay.end();
                self.answer.try_fill(|field| {
                    let value = field.value(&end)?.or_else(|| self.operations_field(field, replay));
                    Ok::<_, Diagnostic>(value.unwrap_or_default())
                })?
            }
            Case::Keypad(keypad, count) => self.keypad_answer(count, &total(keypad, count)),
        })
    }

    /// The answer under the correct rules or a wrong one, unless an operation cannot be done.
    pub fn answer(&self, case: &Case, rule: Option<&dyn WrongRule>) -> Option<String> {
        match (case, rule) {
            (Case::Board(replay), _) => {
                let end = replay.play(rule)?;
                let value = |field| match (field, rule) {
                    (Field::Best(depth), Some(rule)) => {
                        Some(rule.best(&end.board, depth)?.to_string())
                    }
                    (Field::Moves, Some(rule)) => Some(rule.move_count(&end.board).to_string()),
                    _ => self.operations_field(field, replay).or_else(|| field.of(&end)),
                };
                self.answer.try_fill(|field| value(field).ok_or(())).ok()
            }
            (Case::Keypad(keypad, count), _) => {
                let wrong = rule.and_then(|rule| rule.count(keypad, count, &mut unwatched));
                let total = wrong.or_else(|| count.on(keypad, &mut unwatched))?;
                Some(self.keypad_answer(count, &total))
            }
        }
    }

    /// A case that can be played, as a `test` that stands alone and expects what the answer holds.
    pub fn test(&self, case: &Case, name: &str) -> Result<String, Diagnostic> {
        let mut text = format!("test {}\n", string_literal(name));
        match case {
            Case::Board(replay) => {
                text += &case.statements();
                let end = replay.end();
                for field in self.answer.fields().filter(|field| field.is_query()) {
                    let value = match field {
                        Field::Board => end.board.aligned_grid(""),
                        _ => field.value(&end)?.unwrap_or_default(),
                    };
                    let _ = writeln!(text, "expect {} = {value}", field.name());
                }
            }
            Case::Keypad(keypad, count) => {
                let (set_up, total) = (keypad_statements(keypad), total(keypad, count));
                let _ = writeln!(text, "{set_up}expect keypad {count} = {total}");
            }
        }
        Ok(text)
    }

    fn keypad_answer(&self, count: &Count, total: &Number) -> String {
        self.answer.fill(|field| {
            Some(if field == Field::Total { total.to_string() } else { count.level.to_string() })
        })
    }

    /// The value of `{ops}` or `{count}`.
    fn operations_field(&self, field: Field, replay: &Replay) -> Option<String> {
        match field {
            Field::Operations => {
                let mut text = lines(&replay.operations, &self.spellings);
                text.pop();
                Some(text)
            }
            Field::Count => Some(replay.operations.len().to_string()),
            _ => None,
        }
    }
}

impl Case {
    /// The statements that play the case, or that print its count.
    pub fn statements(&self) -> String {
        match self {
            Self::Board(Replay { start, operations }) => {
                let init = match start.max() {
                    0 => format!("init {}\n", start.size()),
                    _ if *start == Board::puzzle() => "init\n".to_owned(),
                    _ => format!("init {}\n", start.aligned_grid("")),
                };
                init + &lines(operations, &LETTERS)
            }
            Self::Keypad(keypad, count) => format!("{}keypad {count}\n", keypad_statements(keypad)),
        }
    }
}

fn keypad_statements(keypad: &Keypad) -> String {
    if *keypad == Keypad::remote() { String::new() } else { format!("{keypad}\n") }
}

fn total(keypad: &Keypad, count: &Count) -> Number {
    count.on(keypad, &mut unwatched).expect("a case starts only on keys that its keypad has")
}

/// The operations, each with a line end.
fn lines(operations: &[Operation], spellings: &[impl AsRef<str>; 4]) -> String {
    let mut text = String::new();
    for operation in operations {
        match *operation {
            Operation::Swipe(direction) => text.push_str(spellings[direction as usize].as_ref()),
            Operation::Put(..) => drop(write!(text, "{operation}")),
        }
        text.push('\n');
    }
    text
}
