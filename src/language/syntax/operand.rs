//! The parts of a statement: tiles, cells, counts, queries and strings.

use super::command::{
    Comparison, Count, Keys, MAX_EXACT_LEVEL, MAX_WITH_MODULUS, Place, Query, string_literal,
};
use super::error::{self, NumberError, SyntaxError, TextError};
use super::grammar::{self, Children, Node, Rule};
use super::number::Number;
use super::{keywords, numeral};
use crate::board::{Cell, Tile};
#[cfg(feature = "cli")]
use crate::language::diagnostic::SourceChunk;
use crate::language::diagnostic::wording::{closest, one_of};
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span, ascii_look_alike, is_invisible};

const BEST_USAGE: &str = "write it as in `best 5`";
const CELL_USAGE: &str = "write `cell ROW COLUMN`, as in `cell 1 2`";
const COUNT_USAGE: &str = "write `keypad N` to count the sequences of N keys";
const KEYS_USAGE: &str = "name the keys in one word or string: `from AB`, `from \"*#\"`";
const MODULUS_USAGE: &str = "write it as in `mod 1e9+7`";

/// A number, where `what` names it and `usage` shows the statement that needs it.
pub(super) fn number(node: &Node, what: &str, usage: &str) -> Result<Number, Diagnostic> {
    if node.is(Rule::missing) {
        return Err(error::expected_number(&node.token(), what, usage));
    }
    numeral::value(node.as_str()).map_err(|error| error.at(&node.span()))
}

/// A number on its own, such as an argument on the command line.
#[cfg(feature = "cli")]
pub(crate) fn lone_number(text: &str) -> Result<Number, Diagnostic> {
    let text = SourceChunk::alone("", text);
    let token = grammar::token(&text, 0);
    if !token.is(Rule::number) {
        return Err(error::expected_number(&token, "a number", ""));
    }
    let next = grammar::token(&text, token.end());
    let final_line_end = text.content().len() - 1;
    if next.start() < final_line_end {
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
        let signs = node.span().part(0, node.as_str().len() + 1);
        return Err(SyntaxError::NotAComparison.at(&signs));
    }
    let is_ordering = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
    if matches!(query, Query::Board) && is_ordering {
        return Err(SyntaxError::OrderedBoards.at(&node.span()));
    }
    Ok(comparison)
}

pub(super) fn place(node: &Node, usage: &str) -> Result<Place, Diagnostic> {
    let mut parts = node.children();
    let row = parts.required();
    let column = parts.required();
    let cell = Cell::new(
        coordinate(&row, "the row", usage)?,
        coordinate(&column, "the column", usage)?,
    );
    if let Some(missing) = parts.next() {
        return Err(error::expected(&missing.token(), "the `)`", usage));
    }
    Ok(Place {
        cell,
        row_span: row.span(),
        column_span: column.span(),
    })
}

/// A row or a column. A bad number here is likely both of them in one word, as in `1.2` or `1x2`.
fn coordinate(node: &Node, what: &str, usage: &str) -> Result<usize, Diagnostic> {
    match number(node, what, usage) {
        Ok(number) => Ok(number.saturating_usize()),
        Err(error) if error.is(Code::BadNumber) => Err(error.with_help(usage)),
        Err(error) => Err(error),
    }
}

/// Where a `P` has its row and column. An operation keeps no spans, so this parses it again.
pub(crate) fn place_of(put: &Span) -> Result<Place, Diagnostic> {
    let put = grammar::parse(Rule::statement, &put.chunk, put.range.start).first_child();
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
            let swipes = number(&parts.required(), "the number of swipes", BEST_USAGE)?;
            // No search goes on for that long, so a larger number means the same.
            Query::Best(swipes.to_u64().unwrap_or(u64::MAX))
        }
        Rule::CELL => Query::Cell(place(&parts.required(), CELL_USAGE)?),
        Rule::KEYPAD => Query::Count(count(parts.required().children())?),
        _ => return Err(no_query(&keyword.token())),
    })
}

fn no_query(found: &Node) -> Diagnostic {
    let near = closest(found.as_str(), keywords::queries());
    let help = match near.and_then(keywords::query_form) {
        Some(near) => format!("did you mean `{near}`?"),
        None => keywords::query_usage(),
    };
    error::expected(found, "a query", &help)
}

/// A count that can be computed: a very long one needs a modulus.
pub(super) fn count(mut parts: Children) -> Result<Count, Diagnostic> {
    let count = count_of_any_level(parts.clone(), COUNT_USAGE)?;
    if count.modulus.is_none() && count.level > MAX_EXACT_LEVEL {
        return Err(NumberError::TooManyKeys.at(&parts.required().span()));
    }
    Ok(count)
}

/// The level and the `from` and `mod` after it, without the limit on an exact count.
pub(super) fn count_of_any_level(mut parts: Children, usage: &str) -> Result<Count, Diagnostic> {
    let mut count = Count {
        level: positive(&parts.required(), "the number of keys", usage)?,
        from: None,
        modulus: None,
    };
    for part in parts {
        let argument = part.arguments().required();
        if part.is(Rule::from) {
            count.from = Some(keys(&argument)?);
        } else {
            count.modulus = Some(positive(&argument, "the modulus", MODULUS_USAGE)?);
        }
    }
    Ok(count)
}

/// A number from 1 to 2^63.
fn positive(node: &Node, what: &str, usage: &str) -> Result<u64, Diagnostic> {
    match number(node, what, usage)?.to_u64() {
        Some(value @ 1..=MAX_WITH_MODULUS) => Ok(value),
        Some(0) => Err(NumberError::Zero(what).at(&node.span()).with_help(usage)),
        _ => Err(NumberError::TooLarge(what).at(&node.span())),
    }
}

/// The word or the string after `from`.
fn keys(node: &Node) -> Result<Keys, Diagnostic> {
    let mut parts = node.children();
    let written = parts.required();
    let span = written.span();
    if written.is(Rule::word)
        && let Some(error) = odd_key(&span)
    {
        return Err(error);
    }
    if let Some(comment) = parts.next() {
        return Err(unquoted_hash(&span, &comment.span()));
    }
    let names = match written.rule() {
        Rule::string => string(&span)?,
        Rule::word => written.as_str().to_owned(),
        _ => {
            return Err(error::expected(
                &written.token(),
                "the list of keys",
                KEYS_USAGE,
            ));
        }
    };
    if names.is_empty() {
        return Err(SyntaxError::NoKeys.at(&span).with_help(KEYS_USAGE));
    }
    Ok(Keys { names, span })
}

/// The error of an invisible character, a broken byte or a curly quote among the keys. Other
/// look-alikes pass, since a layout may have Cyrillic keys.
fn odd_key(word: &Span) -> Option<Diagnostic> {
    let (offset, odd) = word.as_str().char_indices().find(|&(_, key)| {
        is_invisible(key)
            || key == char::REPLACEMENT_CHARACTER
            || ascii_look_alike(key) == Some('"')
    })?;
    error::odd_character(&word.part(offset, odd.len_utf8()))
}

/// A comment that touches the keys, as in `from *#`.
fn unquoted_hash(keys: &Span, comment: &Span) -> Diagnostic {
    let hash = comment.part(0, 1);
    let names = keys.through(&hash);
    let fix = Fix::rewrite(&names, &string_literal(names.as_str()));
    TextError::UnquotedHash
        .at(&hash)
        .with_fix(fix.certain_if(comment.as_str() == "#"))
}

/// What a string literal holds.
pub(super) fn string(literal: &Span) -> Result<String, Diagnostic> {
    let inside = literal.part(1, literal.range.len() - 2);
    let mut characters = inside.as_str().char_indices();
    let mut string = String::new();
    while let Some((offset, character)) = characters.next() {
        if character == char::REPLACEMENT_CHARACTER {
            return Err(TextError::NotUtf8.at(&inside.part(offset, character.len_utf8())));
        }
        if character != '\\' {
            string.push(character);
            continue;
        }
        let (_, escaped) = characters
            .next()
            .expect("a string cannot end in one backslash");
        if !matches!(escaped, '"' | '\\') {
            let escape = inside.part(offset, 1 + escaped.len_utf8());
            return Err(TextError::UnknownEscape.at(&escape));
        }
        string.push(escaped);
    }
    Ok(string)
}
