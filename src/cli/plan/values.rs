//! The values of options, as they are typed. An error is a clause that says what to write.

use std::ops::RangeInclusive;

use crate::board::{Direction, MAX_SIDE, Tile};
use crate::judge::case::to_usize;
use crate::judge::format::Size;
use crate::judge::template::{Piece, Template};
use crate::language::diagnostic::wording::quoted;
use crate::language::syntax::{self, MAX_WITH_MODULUS, keywords};

const MAX_BATCH: u64 = 100_000;
/// Each word stands for a tile, and the largest tiles are kept free for merges.
const MAX_WORDS: usize = 56;

/// A number as a script writes it.
pub(in crate::cli) fn number(text: &str) -> Result<u64, String> {
    let number = syntax::lone_number(text).map_err(|error| error.message().to_owned())?;
    number
        .to_u64()
        .ok_or_else(|| format!("{} is too large", quoted(text)))
}

pub(in crate::cli) fn positive(text: &str) -> Result<usize, String> {
    match number(text)? {
        0 => Err("it must be at least 1".to_owned()),
        count => Ok(to_usize(count)),
    }
}

pub(in crate::cli) fn range(text: &str) -> Result<RangeInclusive<u64>, String> {
    if text
        .split_once(['-', ':'])
        .is_some_and(|(first, _)| first.parse::<u64>().is_ok())
    {
        return Err("write a range as in 5..9".to_owned());
    }
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let range = number(first)?..=number(last)?;
    if range.is_empty() {
        Err("the smaller number must come first".to_owned())
    } else {
        Ok(range)
    }
}

/// A range of how many things there are.
fn counts(text: &str, most: u64, things: &str) -> Result<RangeInclusive<usize>, String> {
    match range(text)?.into_inner() {
        (0, _) => Err("it must be at least 1".to_owned()),
        (_, last) if last > most => Err(format!("there can be at most {most} {things}")),
        (first, last) => Ok(to_usize(first)..=to_usize(last)),
    }
}

pub(super) fn batch(text: &str) -> Result<RangeInclusive<usize>, String> {
    counts(text, MAX_BATCH, "cases in an input")
}

pub(super) fn size(text: &str) -> Result<Size, String> {
    let sides = |text| counts(text, MAX_SIDE as u64, "rows and columns");
    match text.split_once(['x', 'X']) {
        Some((rows, columns)) => Ok(Size::rectangles(sides(rows)?, sides(columns)?)),
        None if text.contains("..") => sides(text).map(Size::squares),
        None => Err("write it as in 4x4, 1..20 or 1x1..8".to_owned()),
    }
}

pub(super) fn modulus(text: &str) -> Result<u64, String> {
    match number(text)? {
        modulus @ 1..=MAX_WITH_MODULUS => Ok(modulus),
        _ => Err("it must be from 1 to 2^63".to_owned()),
    }
}

pub(super) fn tile(text: &str) -> Result<Tile, String> {
    let tile = Tile::new(number(text)?).filter(|tile| !tile.is_empty());
    tile.ok_or_else(|| "a tile must be a power of two".to_owned())
}

/// Text with the escapes of a template.
pub(super) fn text(text: &str) -> Result<String, String> {
    match text.parse::<Template>()?.pieces() {
        [] => Ok(String::new()),
        [Piece::Text(text)] => Ok(text.clone()),
        _ => Err("it cannot hold a field".to_owned()),
    }
}

/// The words between commas.
fn different_words(text: &str) -> Result<Vec<String>, String> {
    let words: Vec<_> = text.split(',').map(|word| word.trim().to_owned()).collect();
    match words
        .iter()
        .enumerate()
        .find(|&(at, word)| word.is_empty() || words[..at].contains(word))
    {
        Some((_, word)) if word.is_empty() => Err("a word is missing beside a comma".to_owned()),
        Some((_, word)) => Err(format!("{} comes twice", quoted(word))),
        None => Ok(words),
    }
}

pub(super) fn spellings(text: &str) -> Result<[String; 4], String> {
    let advice = "write four different words, for left, right, up and down, as in 0,2,1,3";
    different_words(text)?
        .try_into()
        .map_err(|_| advice.to_owned())
}

pub(super) fn tiles(text: &str) -> Result<Vec<String>, String> {
    let words = different_words(text)?;
    if words.concat().contains(char::is_whitespace) {
        Err("write commas between the words, as in 1,2,3,X".to_owned())
    } else if words.iter().any(|word| word == "0") {
        Err("leave out `0`, which is always the empty cell".to_owned())
    } else if words.len() > MAX_WORDS {
        Err(format!("write at most {MAX_WORDS} words"))
    } else {
        Ok(words)
    }
}

pub(super) fn swipes(text: &str) -> Result<Vec<Direction>, String> {
    let in_word = |word: &str| match keywords::named_direction(word) {
        Some(direction) => vec![Some(direction)],
        None => word.bytes().map(Direction::from_letter).collect(),
    };
    let given: Option<Vec<_>> = text.split([',', ' ']).flat_map(in_word).collect();
    let given = given.filter(|given| !given.is_empty());
    let given = given.ok_or("write some of the letters L, R, U and D, as in LU")?;
    Ok(Direction::ALL
        .into_iter()
        .filter(|swipe| given.contains(swipe))
        .collect())
}
