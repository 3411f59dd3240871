//! The options that describe a problem and its cases, which `gen`, `stress` and `test` share.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::board::{Direction, MAX_SIDE, Tile};
use crate::judge::format::{KNOWN_FORMATS, KnownFormat};
use crate::judge::generate::{Plan, PuzzleKind, Settings, Size, Style};
use crate::judge::template::Template;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::quoted;
use crate::language::syntax::{self, MAX_WITH_MODULUS};

/// Which cases to generate.
#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Cases")]
pub(super) struct Arguments {
    /// How many cases to make [default: 100]
    #[arg(long, value_name = "N", value_parser = positive)]
    cases: Option<usize>,
    /// The same seed gives the same cases [default: 1]
    #[arg(long, value_name = "S", value_parser = number)]
    seed: Option<u64>,
    /// Make every case end with this true, as in 'moves = 0' or 'max >= 2048'
    #[arg(long, value_name = "CONDITION")]
    until: Option<String>,
    #[command(flatten)]
    pub problem: Problem,
}

/// What a solution's inputs and answers look like.
#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Cases")]
pub(super) struct Problem {
    /// Which puzzle the cases are for
    #[arg(long, value_enum, default_value_t)]
    puzzle: PuzzleKind,
    /// The number of operations [default: 1000], or the level [default: 1..40]
    #[arg(long, value_name = "N|A..B", value_parser = range)]
    length: Option<RangeInclusive<u64>>,
    /// How to choose the operations [default: mixed]
    #[arg(long, value_enum)]
    style: Option<Style>,
    /// The rows and columns of a board that starts empty, or the sides of square ones
    #[arg(long, value_name = "RxC|A..B", value_parser = size)]
    size: Option<Size>,
    /// The largest tile in an input [default: 1024]
    #[arg(long, value_name = "V", value_parser = tile)]
    max_tile: Option<Tile>,
    /// Statements that set another start board, layout or rule
    #[arg(long, value_name = "CODE")]
    setup: Option<String>,
    /// Give keypad answers modulo M
    #[arg(long = "mod", value_name = "M", value_parser = modulus)]
    modulus: Option<u64>,
    /// The options of a known problem, which other options override [default: 4096-ii]
    #[arg(long, value_name = "NAME", value_parser = known_format(), ignore_case = true, help_heading = "Formats")]
    format: Option<&'static KnownFormat>,
    /// The form of an input, with \n {ops} {count} {rows} {cols} {board} {level}
    #[arg(long, value_name = "TEMPLATE", help_heading = "Formats")]
    input: Option<Template>,
    /// The form of an answer, also with {sum} {max} {score} {tiles} {moves} {best N} {total}
    #[arg(long, value_name = "TEMPLATE", help_heading = "Formats")]
    pub answer: Option<Template>,
    /// How an input spells the four swipes
    #[arg(long, value_name = "L,R,U,D", value_parser = spellings, help_heading = "Formats")]
    spell: Option<[String; 4]>,
    /// The only directions to swipe in, as in LU; with one, an input needs no {ops}
    #[arg(long, value_name = "LETTERS", value_parser = swipes, help_heading = "Formats")]
    swipes: Option<Swipes>,
}

/// One value to clap, which would take a `Vec` for several.
#[derive(Clone)]
struct Swipes(Vec<Direction>);

impl Arguments {
    pub fn plan(&self) -> Result<Plan, Diagnostic> {
        Settings {
            cases: self.cases,
            seed: self.seed,
            until: self.until.clone(),
            ..self.problem.settings()
        }
        .plan()
    }
}

impl Problem {
    pub fn plan(&self) -> Result<Plan, Diagnostic> {
        self.settings().plan()
    }

    /// Whether a `--format` or an `--input` was given.
    pub fn names_input(&self) -> bool {
        self.format.is_some() || self.input.is_some()
    }

    /// Whether an option was given that means nothing for a script.
    pub fn describes_cases(&self) -> bool {
        matches!(self.puzzle, PuzzleKind::Keypad)
            || self.length.is_some()
            || self.style.is_some()
            || self.size.is_some()
            || self.max_tile.is_some()
            || self.setup.is_some()
            || self.modulus.is_some()
            || self.spell.is_some()
            || self.swipes.is_some()
    }

    /// Whether the options ask for inputs of a form other than the default.
    pub fn has_own_input(&self) -> bool {
        let is_other = |format: &KnownFormat| format.name != KNOWN_FORMATS[0].name;
        self.input.is_some() || self.spell.is_some() || self.format.is_some_and(is_other)
    }

    fn settings(&self) -> Settings {
        Settings {
            puzzle: self.puzzle,
            format: self.format,
            length: self.length.clone(),
            style: self.style,
            size: self.size.clone(),
            max_tile: self.max_tile,
            setup: self.setup.clone(),
            modulus: self.modulus,
            input: self.input.clone(),
            answer: self.answer.clone(),
            spellings: self.spell.clone(),
            swipes: self.swipes.clone().map(|swipes| swipes.0),
            ..Settings::default()
        }
    }
}

impl ValueEnum for PuzzleKind {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Board, Self::Keypad]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl ValueEnum for Style {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(match self {
            Self::Mixed => "The other styles in turn",
            Self::Random => "Any swipe, and a P onto any cell",
            Self::Game => "Legal play, and `random` once the game is over",
            Self::Swipes => "No P",
            Self::Tricky => "Aimed at the known bugs",
        }))
    }
}

fn known_format() -> impl TypedValueParser<Value = &'static KnownFormat> {
    let values = KNOWN_FORMATS.iter().map(|format| {
        PossibleValue::new(format.name).help(format!(
            "{}: {}",
            format.description,
            format.options()
        ))
    });
    PossibleValuesParser::new(values)
        .try_map(|name| KnownFormat::named(&name).ok_or("unknown format"))
}

/// A number as a script writes it.
fn number(text: &str) -> Result<u64, String> {
    let number = syntax::lone_number(text).map_err(|error| error.message().to_owned())?;
    number.to_u64().ok_or_else(|| format!("{} is too large", quoted(text)))
}

pub(super) fn positive(text: &str) -> Result<usize, String> {
    let count = number(text)?.try_into().ok().filter(|&count| count > 0);
    count.ok_or_else(|| "it must be at least 1".to_owned())
}

fn modulus(text: &str) -> Result<u64, String> {
    Some(number(text)?)
        .filter(|modulus| (1..=MAX_WITH_MODULUS).contains(modulus))
        .ok_or_else(|| "it must be from 1 to 2^63".to_owned())
}

pub(super) fn range(text: &str) -> Result<RangeInclusive<u64>, String> {
    if text.split_once(['-', ':']).is_some_and(|(first, _)| first.parse::<u64>().is_ok()) {
        return Err("write a range as in 5..9".to_owned());
    }
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    Some(number(first)?..=number(last)?)
        .filter(|range| !range.is_empty())
        .ok_or_else(|| "the smaller number must come first".to_owned())
}

fn size(text: &str) -> Result<Size, String> {
    let side = |text: &str| match positive(text)? {
        side @ ..=MAX_SIDE => Ok(side),
        _ => Err(format!("a board has at most {MAX_SIDE} rows and columns")),
    };
    if let Some((rows, columns)) = text.split_once(['x', 'X']) {
        return Ok(Size::Fixed(side(rows)?, side(columns)?));
    }
    let (first, last) = text.split_once("..").ok_or("write it as in 4x4, or 1..20 for squares")?;
    Some(side(first)?..=side(last)?)
        .filter(|sides| !sides.is_empty())
        .map(Size::Squares)
        .ok_or_else(|| "the smaller number must come first".to_owned())
}

fn tile(text: &str) -> Result<Tile, String> {
    Tile::new(number(text)?)
        .filter(|tile| !tile.is_empty())
        .ok_or_else(|| "a tile must be a power of two".to_owned())
}

fn spellings(text: &str) -> Result<[String; 4], String> {
    let words: Vec<_> = text.split(',').map(|word| word.trim().to_owned()).collect();
    let is_distinct =
        |(index, word): (usize, &String)| !word.is_empty() && !words[..index].contains(word);
    let words = words.iter().enumerate().all(is_distinct).then(|| words.clone().try_into().ok());
    words.flatten().ok_or_else(|| {
        "write four different words, for left, right, up and down, as in 0,2,1,3".to_owned()
    })
}

fn swipes(text: &str) -> Result<Swipes, &'static str> {
    let in_word = |word: &str| match Direction::ALL
        .into_iter()
        .find(|swipe| swipe.name().eq_ignore_ascii_case(word))
    {
        Some(direction) => vec![Some(direction)],
        None => word.bytes().map(Direction::from_letter).collect(),
    };
    let given: Option<Vec<_>> = text.split([',', ' ']).flat_map(in_word).collect();
    let given = given.filter(|given| !given.is_empty());
    let given = given.ok_or("write some of the letters L, R, U and D, as in LU")?;
    Ok(Swipes(Direction::ALL.into_iter().filter(|swipe| given.contains(swipe)).collect()))
}
