//! Text with fields such as `{board}` in it, which describes an input or an answer.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::board::Game;
use crate::board::search::{self, SearchError};
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::{quoted, suggestion};
use crate::language::syntax::Query;
use crate::progress::unwatched;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Operations,
    /// The number of operations.
    Count,
    Rows,
    Columns,
    Board,
    Sum,
    Max,
    Score,
    Tiles,
    Moves,
    /// With the most swipes that the search may make.
    Best(u64),
    /// Whether the last swipe moved anything.
    Changed,
    /// The case's number in its input, counted from 1.
    Index,
    Level,
    /// The key that a sequence starts on.
    From,
    /// The number of key sequences.
    Total,
}

/// Every field, with `{best 5}` standing for any number of swipes.
const FIELDS: [Field; 16] = [
    Field::Operations,
    Field::Count,
    Field::Rows,
    Field::Columns,
    Field::Board,
    Field::Sum,
    Field::Max,
    Field::Score,
    Field::Tiles,
    Field::Moves,
    Field::Best(5),
    Field::Changed,
    Field::Index,
    Field::Level,
    Field::From,
    Field::Total,
];

const ESCAPES: [(&str, char); 5] =
    [("\\n", '\n'), ("\\t", '\t'), ("\\\\", '\\'), ("{{", '{'), ("}}", '}')];

/// It displays as it is written on the command line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Template(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Text(String),
    Field(Field),
}

#[derive(Debug)]
pub(crate) enum TemplateError {
    UnknownField(String),
    UnknownEscape,
    BadDepth,
}

impl Template {
    pub fn pieces(&self) -> &[Piece] {
        &self.0
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Field(field) => Some(*field),
            Piece::Text(_) => None,
        })
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields().any(|own| own == field)
    }

    pub fn queries(&self) -> impl Iterator<Item = Query> {
        self.fields().filter_map(Field::query)
    }

    pub fn has_board(&self) -> bool {
        self.fields().any(Field::is_board)
    }

    /// The text with its fields filled in, and a final line end.
    pub fn fill(&self, value: impl Fn(Field) -> Option<String>) -> String {
        let Ok(text) = self
            .try_fill(|field| Ok::<_, std::convert::Infallible>(value(field).unwrap_or_default()));
        text
    }

    /// The text with its fields filled in, and a final line end.
    pub fn try_fill<E>(&self, value: impl Fn(Field) -> Result<String, E>) -> Result<String, E> {
        let mut text = String::new();
        for piece in &self.0 {
            match piece {
                Piece::Text(literal) => text.push_str(literal),
                // A list of operations may be tens of megabytes, so it is not copied.
                Piece::Field(field) if text.is_empty() => text = value(*field)?,
                Piece::Field(field) => text.push_str(&value(*field)?),
            }
        }
        Ok(if text.ends_with('\n') { text } else { text + "\n" })
    }

    /// The text for the state of a game.
    pub fn render(&self, game: &Game) -> Result<String, Diagnostic> {
        Ok(self.try_fill(|field| field.value(game).map(Option::unwrap_or_default))?)
    }
}

impl Field {
    /// [`Self::value`], with `None` for a search that cannot finish too.
    pub fn of(self, game: &Game) -> Option<String> {
        self.value(game).ok()?
    }

    /// Its value, if a game has one for it.
    pub fn value(self, game: &Game) -> Result<Option<String>, SearchError> {
        let board = &game.board;
        Ok(Some(match self {
            Self::Rows => board.rows().to_string(),
            Self::Columns => board.columns().to_string(),
            Self::Board => board.to_string(),
            Self::Sum => board.sum().to_string(),
            Self::Max => board.max().to_string(),
            Self::Score => game.score.to_string(),
            Self::Tiles => board.tile_count().to_string(),
            Self::Moves => game.move_count().to_string(),
            Self::Best(depth) => search::best(board, depth, &mut unwatched)?.to_string(),
            _ => return Ok(None),
        }))
    }

    /// What is written between its braces.
    pub fn name(self) -> String {
        let name = match self {
            Self::Operations => "ops",
            Self::Count => "count",
            Self::Rows => "rows",
            Self::Columns => "cols",
            Self::Board => "board",
            Self::Sum => "sum",
            Self::Max => "max",
            Self::Score => "score",
            Self::Tiles => "tiles",
            Self::Moves => "moves",
            Self::Best(depth) => return format!("best {depth}"),
            Self::Changed => "changed",
            Self::Index => "index",
            Self::Level => "level",
            Self::From => "from",
            Self::Total => "total",
        };
        name.to_owned()
    }

    pub fn is_board(self) -> bool {
        matches!(self.query(), Some(Query::Board))
    }

    pub fn is_about_keypad(self) -> bool {
        matches!(self, Self::Level | Self::From | Self::Total)
    }

    /// Whether a script can ask for it, by the field's own name.
    pub fn is_query(self) -> bool {
        self.query().is_some()
    }

    pub fn query(self) -> Option<Query> {
        Some(match self {
            Self::Board => Query::Board,
            Self::Sum => Query::Sum,
            Self::Max => Query::Max,
            Self::Score => Query::Score,
            Self::Tiles => Query::Tiles,
            Self::Moves => Query::Moves,
            Self::Best(depth) => Query::Best(depth),
            _ => return None,
        })
    }

    /// Parses a field with its braces.
    fn parse(written: &str) -> Result<Self, TemplateError> {
        if let Some(depth) = written.strip_prefix("{best").and_then(|rest| rest.strip_suffix('}')) {
            return depth.trim().parse().map(Self::Best).map_err(|_| TemplateError::BadDepth);
        }
        let known = FIELDS.into_iter().find(|field| field.to_string() == written);
        known.ok_or_else(|| TemplateError::UnknownField(written.to_owned()))
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text).map_err(|error| error.to_string())
    }
}

impl Template {
    fn parse(mut rest: &str) -> Result<Self, TemplateError> {
        let mut pieces = Vec::new();
        while let Some(first) = rest.chars().next() {
            let escape = ESCAPES.into_iter().find(|(escape, _)| rest.starts_with(escape));
            let (length, character) = match (escape, first) {
                (Some((escape, character)), _) => (escape.len(), character),
                (None, '{') => {
                    let written = rest.split_inclusive('}').next().unwrap_or(rest);
                    pieces.push(Piece::Field(Field::parse(written)?));
                    rest = &rest[written.len()..];
                    continue;
                }
                (None, '\\') => return Err(TemplateError::UnknownEscape),
                (None, _) => (first.len_utf8(), first),
            };
            match pieces.last_mut() {
                Some(Piece::Text(text)) => text.push(character),
                _ => pieces.push(Piece::Text(character.into())),
            }
            rest = &rest[length..];
        }
        Ok(Self(pieces))
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| match piece {
            Piece::Field(field) => field.fmt(f),
            Piece::Text(text) => text.chars().try_for_each(|character| {
                match ESCAPES.into_iter().find(|&(_, escaped)| escaped == character) {
                    Some((escape, _)) => f.write_str(escape),
                    None => f.write_char(character),
                }
            }),
        })
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", self.name())
    }
}

impl fmt::Display for TemplateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownField(written) => {
                let names = FIELDS.map(|field| field.to_string());
                let advice = suggestion(written, &names.each_ref().map(String::as_str));
                write!(f, "unknown field {}; {advice}", quoted(written))
            }
            Self::UnknownEscape => f.write_str("unknown escape; write `\\n`, `\\t` or `\\\\`"),
            Self::BadDepth => f.write_str("`best` needs a number of swipes, as in `{best 5}`"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::syntax::keywords;

    #[test]
    fn every_query_about_the_whole_board_is_a_field() {
        let fields = FIELDS.into_iter().filter(|field| field.is_query()).map(Field::name);
        let mut fields: Vec<_> = fields.map(|name| name.replace(" 5", "")).collect();
        let mut queries = keywords::queries();
        queries.retain(|query| !["cell", "keypad"].contains(query));
        fields.sort();
        queries.sort_unstable();
        assert_eq!(fields, queries);
    }
}
