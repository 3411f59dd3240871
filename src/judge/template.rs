//! Text with fields such as `{board}` in it, which describes an input or an answer.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::board::Game;
use crate::judge::bugs::WrongRule;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::{quoted, suggestion};
use crate::language::syntax::{Query, argument, keywords};
use crate::progress::unwatched;

/// The form of a case or of an answer, such as `{rows}\n{board}`. It displays as it is written on
/// the command line.
#[derive(Clone, Debug)]
pub(crate) struct Template(Vec<Piece>);

/// A part of a template.
#[derive(Clone, Debug)]
pub(crate) enum Piece {
    /// Literal text, without its escapes.
    Text(String),
    /// A query about the whole board, such as `{sum}` or `{best 5}`.
    Query(Query),
    Field(Field),
}

/// A value in braces that is not a query of the language, such as `{ops}` or `{rows}`.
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
    /// The number of keys in a sequence.
    Level,
    /// The key that a sequence starts on.
    From,
    /// The number of key sequences.
    Total,
}

/// The escapes of a template, each with the character that it stands for.
const ESCAPES: [(&str, char); 5] = [
    ("\\n", '\n'),
    ("\\t", '\t'),
    ("\\\\", '\\'),
    ("{{", '{'),
    ("}}", '}'),
];

/// These queries would depend on a size or a keypad that a template does not know.
const QUERIES_LEFT_OUT: [&str; 2] = ["cell", "keypad"];

impl Template {
    pub fn pieces(&self) -> &[Piece] {
        &self.0
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Field(field) => Some(*field),
            Piece::Text(_) | Piece::Query(_) => None,
        })
    }

    pub fn queries(&self) -> impl Iterator<Item = Query> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Query(query) => Some(query.clone()),
            Piece::Text(_) | Piece::Field(_) => None,
        })
    }

    pub fn has(&self, field: Field) -> bool {
        self.0.iter().any(|piece| piece.is_field(field))
    }

    pub fn has_board(&self) -> bool {
        self.queries().any(|query| matches!(query, Query::Board))
    }

    /// Joins the texts that `text_of` gives for the pieces, and ends the last line.
    pub fn fill<E>(&self, text_of: impl Fn(&Piece) -> Result<String, E>) -> Result<String, E> {
        let mut text = String::new();
        for piece in &self.0 {
            text += &text_of(piece)?;
        }
        Ok(end_line(text))
    }

    /// The text for the state of a game.
    pub fn render(&self, game: &Game) -> Result<String, Diagnostic> {
        self.fill(|piece| piece.text(game, None))
    }

    fn push_character(&mut self, character: char) {
        match self.0.last_mut() {
            Some(Piece::Text(text)) => text.push(character),
            _ => self.0.push(Piece::Text(character.into())),
        }
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut template = Self(Vec::new());
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let escape = ESCAPES.iter().find(|(escape, _)| rest.starts_with(escape));
            if let Some(&(escape, character)) = escape {
                template.push_character(character);
                rest = &rest[escape.len()..];
            } else if first == '{' {
                let written = rest.split_inclusive('}').next().unwrap_or(rest);
                template.0.push(Piece::parse(written)?);
                rest = &rest[written.len()..];
            } else if first == '\\' {
                return Err(r"unknown escape; write `\n`, `\t` or `\\`".to_owned());
            } else {
                template.push_character(first);
                rest = &rest[first.len_utf8()..];
            }
        }
        Ok(template)
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for piece in &self.0 {
            piece.fmt(f)?;
        }
        Ok(())
    }
}

impl Piece {
    pub fn is_field(&self, field: Field) -> bool {
        matches!(self, Self::Field(own) if *own == field)
    }

    /// What the piece stands for in a game. It is empty for a field such as `{ops}`, which the
    /// state of a game does not tell.
    pub fn text(&self, game: &Game, rule: Option<&dyn WrongRule>) -> Result<String, Diagnostic> {
        match self {
            Self::Text(text) => Ok(text.clone()),
            Self::Query(query) => query_text(query, game, rule),
            Self::Field(Field::Rows) => Ok(game.board.rows().to_string()),
            Self::Field(Field::Columns) => Ok(game.board.columns().to_string()),
            Self::Field(_) => Ok(String::new()),
        }
    }

    /// Parses a field or a query, with its braces.
    fn parse(written: &str) -> Result<Self, String> {
        if let Some(field) = Field::ALL.into_iter().find(|field| field.name() == written) {
            return Ok(Self::Field(field));
        }
        let inside = written[1..].strip_suffix('}').unwrap_or_default();
        let keyword = inside.split(' ').next().unwrap_or_default();
        if !query_keywords().contains(&keyword) {
            return Err(unknown_field(written));
        }
        // The parser starts at this empty span, and reads the text that follows it.
        let start_of_query = argument::before("<template>", inside);
        match argument::query(&start_of_query) {
            Ok(query) => Ok(Self::Query(query)),
            Err(error) => Err(format!("in `{written}`, {}", error.message())),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Query(query) => write!(f, "{{{query}}}"),
            Self::Field(field) => field.fmt(f),
            Self::Text(text) => write_escaped(f, text),
        }
    }
}

impl Field {
    const ALL: [Self; 9] = [
        Self::Operations,
        Self::Count,
        Self::Rows,
        Self::Columns,
        Self::Changed,
        Self::Index,
        Self::Level,
        Self::From,
        Self::Total,
    ];

    /// The field as a template writes it.
    fn name(self) -> &'static str {
        match self {
            Self::Operations => "{ops}",
            Self::Count => "{count}",
            Self::Rows => "{rows}",
            Self::Columns => "{cols}",
            Self::Changed => "{changed}",
            Self::Index => "{index}",
            Self::Level => "{level}",
            Self::From => "{from}",
            Self::Total => "{total}",
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Adds a final line end to a text that has none.
pub(crate) fn end_line(mut text: String) -> String {
    if !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

/// The value of a query as text. If `rule` imitates a bug in this query, it gives the value.
fn query_text(
    query: &Query,
    game: &Game,
    rule: Option<&dyn WrongRule>,
) -> Result<String, Diagnostic> {
    let value = match rule.and_then(|rule| rule.value(query, &game.board)) {
        Some(wrong_value) => Some(wrong_value),
        None => query.value(game, &mut unwatched)?,
    };
    match value {
        Some(value) => Ok(value.to_string().trim_end().to_owned()),
        None => Ok(String::new()),
    }
}

/// The first word of each query that a template may hold.
fn query_keywords() -> Vec<&'static str> {
    let mut names = keywords::queries();
    names.retain(|name| !QUERIES_LEFT_OUT.contains(name));
    names
}

fn unknown_field(written: &str) -> String {
    let mut known = Vec::new();
    for keyword in query_keywords() {
        known.push(format!("{{{keyword}}}"));
    }
    known.extend(Field::ALL.map(|field| field.to_string()));
    let known: Vec<_> = known.iter().map(String::as_str).collect();
    let advice = suggestion(written, &known);
    format!("unknown field {}; {advice}", quoted(written))
}

fn write_escaped(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    for character in text.chars() {
        match ESCAPES.iter().find(|(_, escaped)| *escaped == character) {
            Some((escape, _)) => f.write_str(escape)?,
            None => f.write_char(character)?,
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_displays_as_it_was_written() {
        let text = format!(
            r"{{{{a}}}}\n{{board}} {{best 5}}\t{}",
            Field::ALL.map(Field::name).concat()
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
