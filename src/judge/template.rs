//! Text with fields such as `{board}` in it, which describes an input or an answer.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::board::Game;
use crate::judge::bugs::WrongRule;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::{quoted, suggestion};
use crate::language::syntax::{Query, argument, keywords};
use crate::progress::unwatched;

/// It displays as it is written on the command line.
#[derive(Clone, Debug)]
pub(crate) struct Template(Vec<Piece>);

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Text(String),
    /// A query about the whole board, such as `{sum}` or `{best 5}`.
    Query(Query),
    Field(Field),
}

/// What a template may hold, but a script cannot ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Operations,
    /// The number of operations.
    Count,
    Rows,
    Columns,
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

const FIELDS: [(Field, &str); 9] = [
    (Field::Operations, "{ops}"),
    (Field::Count, "{count}"),
    (Field::Rows, "{rows}"),
    (Field::Columns, "{cols}"),
    (Field::Changed, "{changed}"),
    (Field::Index, "{index}"),
    (Field::Level, "{level}"),
    (Field::From, "{from}"),
    (Field::Total, "{total}"),
];

const ESCAPES: [(&str, char); 5] = [
    ("\\n", '\n'),
    ("\\t", '\t'),
    ("\\\\", '\\'),
    ("{{", '{'),
    ("}}", '}'),
];

impl Template {
    pub fn pieces(&self) -> &[Piece] {
        &self.0
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> {
        let field = |piece: &_| {
            if let Piece::Field(field) = *piece {
                Some(field)
            } else {
                None
            }
        };
        self.0.iter().filter_map(field)
    }

    pub fn queries(&self) -> impl Iterator<Item = Query> {
        let query = |piece: &_| {
            if let Piece::Query(it) = piece {
                Some(it.clone())
            } else {
                None
            }
        };
        self.0.iter().filter_map(query)
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields().any(|own| own == field)
    }

    pub fn has_board(&self) -> bool {
        self.queries().any(|query| matches!(query, Query::Board))
    }

    /// The text of each piece, and a final line end.
    pub fn fill<E>(&self, text: impl Fn(&Piece) -> Result<String, E>) -> Result<String, E> {
        let text = self.0.iter().map(text).collect::<Result<String, E>>()?;
        Ok(if text.ends_with('\n') {
            text
        } else {
            text + "\n"
        })
    }

    /// The text for the state of a game.
    pub fn render(&self, game: &Game) -> Result<String, Diagnostic> {
        self.fill(|piece| piece.text(game, None))
    }
}

impl Piece {
    /// What it stands for in a game. It is empty if the game alone does not tell.
    pub fn text(&self, game: &Game, rule: Option<&dyn WrongRule>) -> Result<String, Diagnostic> {
        Ok(match self {
            Self::Text(text) => text.clone(),
            Self::Query(query) => {
                let value = match rule.and_then(|rule| rule.value(query, &game.board)) {
                    Some(wrong) => Some(wrong),
                    None => query.value(game, &mut unwatched)?,
                };
                value
                    .map(|value| value.to_string().trim_end().to_owned())
                    .unwrap_or_default()
            }
            Self::Field(Field::Rows) => game.board.rows().to_string(),
            Self::Field(Field::Columns) => game.board.columns().to_string(),
            Self::Field(_) => String::new(),
        })
    }

    /// Parses a field or a query, with its braces.
    fn parse(written: &str) -> Result<Self, String> {
        if let Some(&(field, _)) = FIELDS.iter().find(|(_, name)| *name == written) {
            return Ok(Self::Field(field));
        }
        let mut queries = keywords::queries();
        // These two would depend on a size or a keypad that a template does not know.
        queries.retain(|name| !["cell", "keypad"].contains(name));
        let text = written[1..].strip_suffix('}').unwrap_or_default();
        if text
            .split(' ')
            .next()
            .is_some_and(|name| queries.contains(&name))
        {
            let query = argument::query(&argument::before("<template>", text));
            return query
                .map(Self::Query)
                .map_err(|it| format!("in `{written}`, {}", it.message()));
        }
        let queries: Vec<_> = queries.iter().map(|name| format!("{{{name}}}")).collect();
        let fields = FIELDS.map(|(_, name)| name);
        let names: Vec<_> = queries.iter().map(String::as_str).chain(fields).collect();
        Err(format!(
            "unknown field {}; {}",
            quoted(written),
            suggestion(written, &names)
        ))
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(mut rest: &str) -> Result<Self, String> {
        let mut pieces = Vec::new();
        while let Some(first) = rest.chars().next() {
            let escape = ESCAPES
                .into_iter()
                .find(|(escape, _)| rest.starts_with(escape));
            let (length, character) = match (escape, first) {
                (Some((escape, character)), _) => (escape.len(), character),
                (None, '{') => {
                    let written = rest.split_inclusive('}').next().unwrap_or(rest);
                    pieces.push(Piece::parse(written)?);
                    rest = &rest[written.len()..];
                    continue;
                }
                (None, '\\') => return Err(r"unknown escape; write `\n`, `\t` or `\\`".to_owned()),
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
        self.0.iter().try_for_each(|piece| piece.fmt(f))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Query(query) => write!(f, "{{{query}}}"),
            Self::Field(field) => field.fmt(f),
            Self::Text(text) => text.chars().try_for_each(|character| {
                match ESCAPES
                    .into_iter()
                    .find(|&(_, escaped)| escaped == character)
                {
                    Some((escape, _)) => f.write_str(escape),
                    None => f.write_char(character),
                }
            }),
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(FIELDS[*self as usize].1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_displays_as_it_was_written() {
        let text = format!(
            r"{{{{a}}}}\n{{board}} {{best 5}}\t{}",
            FIELDS.map(|it| it.1).concat()
        );
        assert_eq!(text.parse::<Template>().unwrap().to_string(), text);
    }

    #[test]
    fn a_wrong_field_is_named() {
        let mistakes = [
            ("{bord}", "unknown field `{bord}`; did you mean `{board}`?"),
            ("{sum", "unknown field `{sum`; did you mean `{sum}`?"),
            (
                "{cell 1 1}",
                "unknown field `{cell 1 1}`; write `{board}`, `{sum}`,",
            ),
            ("{best}", "in `{best}`, the number of swipes is missing"),
        ];
        for (text, start) in mistakes {
            let error = text.parse::<Template>().unwrap_err();
            assert!(error.starts_with(start), "{error}");
        }
    }
}
