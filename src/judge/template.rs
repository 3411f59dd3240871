//! Other people's formats: text with fields such as `{board}` in it.

use std::fmt;
use std::str::FromStr;

use crate::board::Game;
use crate::language::diagnostic::wording::{quoted, suggestion};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Operations,
    Count,
    Rows,
    Columns,
    Board,
    Sum,
    Max,
    Score,
    Level,
    Total,
}

const NAMES: [(&str, Field); 10] = [
    ("{ops}", Field::Operations),
    ("{count}", Field::Count),
    ("{rows}", Field::Rows),
    ("{cols}", Field::Columns),
    ("{board}", Field::Board),
    ("{sum}", Field::Sum),
    ("{max}", Field::Max),
    ("{score}", Field::Score),
    ("{level}", Field::Level),
    ("{total}", Field::Total),
];

const ESCAPES: [(&str, char); 5] =
    [("\\n", '\n'), ("\\t", '\t'), ("\\\\", '\\'), ("{{", '{'), ("}}", '}')];

#[derive(Clone, Debug)]
pub(crate) struct Template(Vec<Piece>);

#[derive(Clone, Copy, Debug)]
enum Piece {
    Literal(char),
    Field(Field),
}

impl Template {
    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.0
            .iter()
            .filter_map(|&piece| if let Piece::Field(field) = piece { Some(field) } else { None })
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields().any(|own| own == field)
    }

    /// The text with its fields filled in, and a final line end.
    pub fn fill(&self, value: impl Fn(Field) -> Option<String>) -> String {
        let mut text = String::new();
        for &piece in &self.0 {
            match piece {
                Piece::Literal(character) => text.push(character),
                Piece::Field(field) => text.extend(value(field)),
            }
        }
        if text.ends_with('\n') { text } else { text + "\n" }
    }
}

impl Field {
    /// Its value, if a game has one for it.
    pub fn of(self, Game { board, score }: &Game) -> Option<String> {
        Some(match self {
            Self::Rows => board.rows().to_string(),
            Self::Columns => board.columns().to_string(),
            Self::Board => board.to_string(),
            Self::Sum => board.sum().to_string(),
            Self::Max => board.max().to_string(),
            Self::Score => score.to_string(),
            Self::Operations | Self::Count | Self::Level | Self::Total => return None,
        })
    }

    pub fn is_about_keypad(self) -> bool {
        matches!(self, Self::Level | Self::Total)
    }

    /// Whether a script can ask for it, by the field's own name.
    pub fn is_query(self) -> bool {
        matches!(self, Self::Board | Self::Sum | Self::Max | Self::Score)
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(mut rest: &str) -> Result<Self, String> {
        let fields = NAMES.map(|(name, field)| (name, Piece::Field(field)));
        let escapes = ESCAPES.map(|(escape, character)| (escape, Piece::Literal(character)));
        let mut pieces = Vec::new();
        while let Some(first) = rest.chars().next() {
            let known =
                escapes.iter().chain(&fields).find(|(written, _)| rest.starts_with(written));
            let (length, piece) = match (known, first) {
                (Some(&(written, piece)), _) => (written.len(), piece),
                (None, '{') => {
                    let written = rest.split_inclusive('}').next().unwrap_or(rest);
                    let advice = suggestion(written, &NAMES.map(|(name, _)| name));
                    return Err(format!("unknown field {}; {advice}", quoted(written)));
                }
                (None, '\\') => {
                    return Err("unknown escape; write `\\n`, `\\t` or `\\\\`".to_owned());
                }
                (None, _) => (first.len_utf8(), Piece::Literal(first)),
            };
            pieces.push(piece);
            rest = &rest[length..];
        }
        Ok(Self(pieces))
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}
