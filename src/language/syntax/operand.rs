//! The parts of a statement: tiles, cells, counts, queries and strings.

use super::command::{
    Comparison, Count, Keys, MAX_EXACT_LEVEL, MAX_WITH_MODULUS, Place, Query, string_literal,
};
use super::error::{self, Habit, NumberError, SyntaxError, TextError};
use super::grammar::{self, Children, Node, Rule};
use super::number::Number;
use super::{keywords, numeral};
use crate::board::{Cell, Tile};
use crate::language::diagnostic::wording::one_of;
use crate::language::diagnostic::{
    Diagnostic, Fix, SourceChunk, Span, ascii_look_alike, is_invisible,
};

/// A number, where `what` names it and `usage` shows the statement that needs it.
pub(super) fn number(node: &Node, what: &str, usage: &str) -> Result<Number, Diagnostic> {
    if node.is(Rule::missing) {
        return Err(error::expected_number(&node.token(), what, usage));
    }
    numeral::value(node.as_str()).map_err(|error| error.at(&node.span()))
}

/// A number on its own, such as an argument on the command line.
pub(crate) fn lone_number(text: &str) -> Result<Number, Diagnostic> {
    let text = SourceChunk::alone("", text);
    let token = grammar::token(&text, 0);
    if !token.is(Rule::number) {
        return Err(error::expected_number(&token, "a number", ""));
    }
    let next = grammar::token(&text, token.end());
    if next.start() + 1 < text.content().len() {
        return Err(SyntaxError::Surplus("number").at(&next.span()));
    }
    number(&token, "", "")
}

pub(super) fn tile(node: &Node, usage: &str) -> Result<Tile, Diagnostic> {
    if node.is(Rule::missing) {
        return Err(error::expected_number(&node.token(), "the value", usage));
    }
    numeral::tile(node.as_str()).map_err(|error| error.at(&node.span()))
}

/// The comparison written after `query`.
pub(super) fn comparison(node: &Node, query: &Query) -> Result<Comparison, Diagnostic> {
    let Some(comparison) = Comparison::from_sign(node.as_str()) else {
        let help = format!("write {}", one_of(Comparison::ALL.map(Comparison::sign)));
        return Err(error::expected(&node.token(), "the comparison", &help));
    };
    if node.span().after().starts_with(['<', '=', '>']) {
        return Err(Habit::Comparison.at(&node.span().part(0, node.as_str().len() + 1)));
    }
    let is_ordering = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
    if matches!(query, Query::Board) && is_ordering {
        return Err(SyntaxError::OrderedBoards.at(&node.span()));
    }
    Ok(comparison)
}

pub(super) fn place(node: &Node, usage: &str) -> Result<Place, Diagnostic> {
    let mut parts = node.children();
    let (row, column) = (parts.required(), parts.required());
    let cell = Cell::new(
        number(&row, "the row", usage)?.saturating_usize(),
        number(&column, "the column", usage)?.saturating_usize(),
    );
    if let Some(missing) = parts.next() {
        return Err(error::expected(&missing.token(), "the `)`", usage));
    }
    let spans = [row.span(), column.span()];
    Ok(Place { cell, spans })
}

/// Where a `P` has its row and column. An operation keeps no spans, so this parses it again.
pub(crate) fn place_of(put: &Span) -> Result<Place, Diagnostic> {
    let put = grammar::parse(Rule::statement, &put.chunk, put.range.start)
        .children()
        .required();
    place(&put.arguments().required(), "")
}

pub(super) fn query(node: &Node) -> Result<Query, Diagnostic> {
    let mut parts = node.children();
    let keyword = parts.required();
    Ok(match keyword.rule() {
        Rule::BOARD => Query::Board,
        Rule::SUM => Query::Sum,
        Rule::MAX => Query::Max,
        Rule::SCORE => Query::Score,
        Rule::TILES => Query::Tiles,
        Rule::MOVES => Query::Moves,
        Rule::BEST => {
            let swipes = number(
                &parts.required(),
                "the number of swipes",
                "write it as in `best 5`",
            )?;
            // No search goes on for that long, so a larger number means the same.
            Query::Best(swipes.to_u64().unwrap_or(u64::MAX))
        }
        Rule::CELL => Query::Cell(place(&parts.required(), "write `cell ROW COLUMN`")?),
        Rule::KEYPAD => Query::Count(count(parts.required().children())?),
        _ => {
            return Err(error::expected_word(
                &keyword.token(),
                "a query",
                &keywords::queries(),
            ));
        }
    })
}

pub(super) fn count(mut parts: Children) -> Result<Count, Diagnostic> {
    let usage = "write `keypad N` to count the sequences of N keys";
    let count = count_of_any_level(parts.clone(), usage)?;
    if count.modulus.is_none() && count.level > MAX_EXACT_LEVEL {
        return Err(NumberError::TooManyKeys.at(&parts.required().span()));
    }
    Ok(count)
}

pub(super) fn count_of_any_level(mut parts: Children, usage: &str) -> Result<Count, Diagnostic> {
    let level = positive(&parts.required(), "the number of keys", usage)?;
    let mut count = Count {
        level,
        from: None,
        modulus: None,
    };
    for part in parts {
        let argument = part.arguments().required();
        if part.is(Rule::from) {
            count.from = Some(keys(&argument)?);
        } else {
            count.modulus = Some(positive(
                &argument,
                "the modulus",
                "write it as in `mod 1e9+7`",
            )?);
        }
    }
    Ok(count)
}

fn positive(node: &Node, what: &str, usage: &str) -> Result<u64, Diagnostic> {
    match number(node, what, usage)?.to_u64() {
        Some(value @ 1..=MAX_WITH_MODULUS) => Ok(value),
        Some(0) => Err(NumberError::Zero(what).at(&node.span()).with_help(usage)),
        _ => Err(NumberError::TooLarge(what).at(&node.span())),
    }
}

fn keys(node: &Node) -> Result<Keys, Diagnostic> {
    const USAGE: &str = "name the keys in one word or string: `from AB`, `from \"*#\"`";
    let mut parts = node.children();
    let written = parts.required();
    let span = written.span();
    // Any other sign may be the name of a key.
    let is_odd = |sign: char| {
        is_invisible(sign)
            || sign == char::REPLACEMENT_CHARACTER
            || ascii_look_alike(sign) == Some('"')
    };
    let odd = written
        .as_str()
        .char_indices()
        .find(|&(_, sign)| written.is(Rule::word) && is_odd(sign));
    if let Some(error) =
        odd.and_then(|(at, sign)| error::odd_character(&span.part(at, sign.len_utf8())))
    {
        return Err(error);
    }
    if let Some(comment) = parts.next() {
        let hash = comment.span().part(0, 1);
        let names = span.through(&hash);
        let fix = Fix::rewrite(&names, &string_literal(names.as_str()));
        let is_alone = comment.as_str().trim_end() == "#";
        return Err(TextError::UnquotedHash
            .at(&hash)
            .with_fix(fix.certain_if(is_alone)));
    }
    let names = match written.rule() {
        Rule::string => string(&span)?,
        Rule::word => written.as_str().to_owned(),
        _ => return Err(error::expected(&written.token(), "the list of keys", USAGE)),
    };
    if names.is_empty() {
        return Err(SyntaxError::NoKeys.at(&span).with_help(USAGE));
    }
    Ok(Keys { names, span })
}

/// What a string literal holds.
pub(super) fn string(span: &Span) -> Result<String, Diagnostic> {
    let literal = span.as_str();
    let mut characters = literal[..literal.len() - 1].char_indices().skip(1);
    let mut string = String::new();
    while let Some((offset, character)) = characters.next() {
        string.push(match character {
            char::REPLACEMENT_CHARACTER => return Err(TextError::NotUtf8.at(&span.part(offset, 3))),
            '\\' => match characters.next().map_or('\\', |(_, escaped)| escaped) {
                escaped @ ('"' | '\\') => escaped,
                other => {
                    let escape = span.part(offset, 1 + other.len_utf8());
                    return Err(TextError::UnknownEscape.at(&escape));
                }
            },
            plain => plain,
        });
    }
    Ok(string)
}
