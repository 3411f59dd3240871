//! The values of options, as they are typed. An error is a clause that says what to write.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::board::{Direction, MAX_SIDE, Tile};
use crate::judge::case::to_usize;
use crate::judge::format::Size;
use crate::judge::template::{Piece, Template};
use crate::language::diagnostic::wording::{quoted, suggestion};
use crate::language::syntax::{self, MAX_WITH_MODULUS, keywords};

const MAX_BATCH: u64 = 100_000;
/// The words of `--tiles` stand for the tiles 2 to 2^56. Those up to 2^63 are left for merges.
const MAX_TILE_WORDS: usize = 56;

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

/// `5..9`, which includes both ends, or one number.
pub(in crate::cli) fn range(text: &str) -> Result<RangeInclusive<u64>, String> {
    // `5-9` and `5:9` are how other tools write a range.
    if let Some((first, _)) = text.split_once(['-', ':'])
        && first.parse::<u64>().is_ok()
    {
        return Err("write a range as in 5..9".to_owned());
    }
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let range = number(first)?..=number(last)?;
    if range.is_empty() {
        return Err("the smaller number must come first".to_owned());
    }
    Ok(range)
}

/// A range of how many `things` there are, from 1 to `most`.
fn count_range(text: &str, most: u64, things: &str) -> Result<RangeInclusive<usize>, String> {
    let range = range(text)?;
    if *range.start() == 0 {
        return Err("it must be at least 1".to_owned());
    }
    if *range.end() > most {
        return Err(format!("there can be at most {most} {things}"));
    }
    Ok(to_usize(*range.start())..=to_usize(*range.end()))
}

pub(super) fn batch(text: &str) -> Result<RangeInclusive<usize>, String> {
    count_range(text, MAX_BATCH, "cases in an input")
}

pub(super) fn size(text: &str) -> Result<Size, String> {
    if let Some((rows, columns)) = text.split_once(['x', 'X']) {
        Ok(Size::rectangles(sides(rows)?, sides(columns)?))
    } else if text.contains("..") {
        Ok(Size::squares(sides(text)?))
    } else {
        Err("write it as in 4x4, 1..20 or 1x1..8".to_owned())
    }
}

fn sides(text: &str) -> Result<RangeInclusive<usize>, String> {
    count_range(text, MAX_SIDE as u64, "rows and columns")
}

pub(super) fn modulus(text: &str) -> Result<u64, String> {
    match number(text)? {
        modulus @ 1..=MAX_WITH_MODULUS => Ok(modulus),
        _ => Err("it must be from 1 to 2^63".to_owned()),
    }
}

pub(super) fn tile(text: &str) -> Result<Tile, String> {
    match Tile::new(number(text)?) {
        Some(tile) if !tile.is_empty() => Ok(tile),
        _ => Err("a tile must be a power of two".to_owned()),
    }
}

/// The variant of an enum with this name.
pub(super) fn choice<T: ValueEnum>(text: &str) -> Result<T, String> {
    if let Ok(value) = T::from_str(text, false) {
        return Ok(value);
    }
    let variants = T::value_variants().iter();
    let choices: Vec<_> = variants.filter_map(T::to_possible_value).collect();
    let names: Vec<_> = choices.iter().map(PossibleValue::get_name).collect();
    Err(suggestion(text, &names))
}

/// Text in which the escapes of a template, such as `\n`, are replaced by what they stand for.
pub(super) fn unescaped(text: &str) -> Result<String, String> {
    match text.parse::<Template>()?.pieces() {
        [] => Ok(String::new()),
        [Piece::Text(text)] => Ok(text.clone()),
        _ => Err("it cannot hold a field".to_owned()),
    }
}

/// Directions by their letters or names, as in `LU` or `left,up`. They come out in the usual order.
pub(super) fn swipes(text: &str) -> Result<Vec<Direction>, String> {
    const ADVICE: &str = "write some of the letters L, R, U and D, as in LU";
    let mut given = Vec::new();
    for word in text.split([',', ' ']) {
        if let Some(direction) = keywords::named_direction(word) {
            given.push(direction);
            continue;
        }
        for letter in word.bytes() {
            given.push(Direction::from_letter(letter).ok_or(ADVICE)?);
        }
    }
    if given.is_empty() {
        return Err(ADVICE.to_owned());
    }
    let mut swipes = Direction::ALL.to_vec();
    swipes.retain(|swipe| given.contains(swipe));
    Ok(swipes)
}

pub(super) fn spellings(text: &str) -> Result<[String; 4], String> {
    let words = words_between_commas(text)?;
    check_all_differ(&words)?;
    let advice = "write four different words, for left, right, up and down, as in 0,2,1,3";
    words.try_into().map_err(|_| advice.to_owned())
}

/// Words and ranges of them, as in `1..9,X`.
pub(super) fn tiles(text: &str) -> Result<Vec<String>, String> {
    let mut words = Vec::new();
    for item in words_between_commas(text)? {
        if item.contains(char::is_whitespace) {
            return Err("write commas between the words, as in 1,2,3,X".to_owned());
        }
        words.extend(expand_range(&item)?);
        if words.len() > MAX_TILE_WORDS {
            return Err(format!("write at most {MAX_TILE_WORDS} words"));
        }
    }
    if words.iter().any(|word| word == "0") {
        return Err("leave out `0`, which is always the empty cell".to_owned());
    }
    check_all_differ(&words)?;
    Ok(words)
}

/// The words of a range such as `1..9` or `A..F`. Any other item is one word, as `X` and `..` are.
fn expand_range(item: &str) -> Result<Vec<String>, String> {
    let has_letter_or_digit = item.contains(char::is_alphanumeric);
    let (first, last) = match item.split_once("..") {
        Some(ends) if has_letter_or_digit => ends,
        _ => return Ok(vec![item.to_owned()]),
    };
    let words: Vec<_> = if let Some(numbers) = whole_numbers(first, last) {
        // One word too many is enough for the error, and `1..1000000000000` would fill the memory.
        let numbers = numbers.take(MAX_TILE_WORDS + 1);
        numbers.map(|number| number.to_string()).collect()
    } else if let Some(letters) = letters(first, last) {
        letters.map(String::from).collect()
    } else {
        let item = quoted(item);
        return Err(format!("{item} is no range; write one as in 1..9 or A..F"));
    };
    if words.is_empty() {
        return Err(format!(
            "in {}, the smaller end must come first",
            quoted(item)
        ));
    }
    Ok(words)
}

/// The range between two numbers that are written plainly, and not as `01` or `+1`.
fn whole_numbers(first: &str, last: &str) -> Option<RangeInclusive<i64>> {
    let range: RangeInclusive<i64> = first.parse().ok()?..=last.parse().ok()?;
    let is_plain = range.start().to_string() == first && range.end().to_string() == last;
    is_plain.then_some(range)
}

/// The range between two letters of the same case.
fn letters(first: &str, last: &str) -> Option<RangeInclusive<char>> {
    let ends: [char; 2] = [first.parse().ok()?, last.parse().ok()?];
    let have_same_case =
        ends.iter().all(char::is_ascii_lowercase) || ends.iter().all(char::is_ascii_uppercase);
    have_same_case.then_some(ends[0]..=ends[1])
}

fn words_between_commas(text: &str) -> Result<Vec<String>, String> {
    let words: Vec<_> = text.split(',').map(|word| word.trim().to_owned()).collect();
    if words.iter().any(String::is_empty) {
        return Err("a word is missing beside a comma".to_owned());
    }
    Ok(words)
}

fn check_all_differ(words: &[String]) -> Result<(), String> {
    for (index, word) in words.iter().enumerate() {
        if words[..index].contains(word) {
            return Err(format!("{} comes twice", quoted(word)));
        }
    }
    Ok(())
}
