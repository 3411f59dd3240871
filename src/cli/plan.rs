//! The options that `ops gen` and `ops stress` share.

use std::ops::RangeInclusive;

use clap::{Args, ValueEnum};

use crate::board::{MAX_SIDE, Tile};
use crate::judge::generate::{BoardPlan, Format, Plan, Puzzle, Style};
use crate::judge::template::{Field, Template};
use crate::language::diagnostic::wording::quoted;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::Machine;
use crate::language::run::Run;
use crate::language::source::Source;
use crate::language::syntax::{self, MAX_EXACT_LEVEL, MAX_WITH_MODULUS};

const MAX_OPERATIONS: u64 = 10_000_000;

#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Cases")]
pub(super) struct Arguments {
    /// Which puzzle the cases are for
    #[arg(long, value_enum, default_value_t = Kind::Board)]
    puzzle: Kind,
    /// How many cases to make
    #[arg(long, value_name = "N", default_value = "100", value_parser = positive)]
    cases: usize,
    /// The same seed gives the same cases
    #[arg(long, value_name = "S", default_value = "1", value_parser = number)]
    seed: u64,
    /// The number of operations [default: 1000], or the level [default: 1..40]
    #[arg(long, value_name = "N|A..B", value_parser = range)]
    length: Option<RangeInclusive<u64>>,
    /// How to choose the operations [default: mixed]
    #[arg(long, value_enum)]
    style: Option<Style>,
    /// The board's rows and columns; it starts empty
    #[arg(long, value_name = "RxC", value_parser = size)]
    size: Option<(usize, usize)>,
    /// The largest tile in an input [default: 1024]
    #[arg(long, value_name = "V", value_parser = tile)]
    max_tile: Option<Tile>,
    /// Statements that set another start board, layout or rule
    #[arg(long, value_name = "CODE")]
    setup: Option<String>,
    /// Give keypad answers modulo M
    #[arg(long = "mod", value_name = "M", value_parser = modulus)]
    modulus: Option<u64>,
    /// The form of an input, with \n {ops} {count} {rows} {cols} {board} {level} [default: {ops} or {level}]
    #[arg(long, value_name = "TEMPLATE", help_heading = "Formats")]
    input: Option<Template>,
    /// The form of an answer, also with {sum} {max} {score} {total} [default: {board}\n{sum} or {total}]
    #[arg(long, value_name = "TEMPLATE", help_heading = "Formats")]
    answer: Option<Template>,
    /// How an input spells the four swipes
    #[arg(long, value_name = "L,R,U,D", value_parser = spellings, help_heading = "Formats")]
    spell: Option<[String; 4]>,
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Board,
    Keypad,
}

impl Arguments {
    /// Whether the inputs have a form other than the default.
    pub fn has_own_format(&self) -> bool {
        self.input.is_some() || self.spell.is_some()
    }

    /// Whether an input is a script that prints its answer.
    pub fn makes_scripts(&self) -> bool {
        let has_own_start = self.size.is_some() || self.setup.is_some();
        self.puzzle == Kind::Board && !has_own_start && !self.has_own_format()
    }

    pub fn plan(self) -> Result<Plan, Diagnostic> {
        self.refuse_other_puzzle()?;
        let machine = self.set_up()?;
        let (puzzle, input, answer, length, lengths) = match self.puzzle {
            Kind::Board => {
                let style = self.style.unwrap_or(Style::Mixed);
                let max_tile = self.max_tile.unwrap_or(Tile::with_bits(11));
                let puzzle =
                    Puzzle::Board(BoardPlan { start: machine.board().clone(), style, max_tile });
                (puzzle, Field::Operations, r"{board}\n{sum}", 1000..=1000, 0..=MAX_OPERATIONS)
            }
            Kind::Keypad => {
                let puzzle =
                    Puzzle::Keypad { keypad: machine.keypad().clone(), modulus: self.modulus };
                let highest =
                    if self.modulus.is_some() { MAX_WITH_MODULUS } else { MAX_EXACT_LEVEL };
                (puzzle, Field::Level, "{total}", 1..=40, 1..=highest)
            }
        };
        let length = self.length.unwrap_or(length);
        if !lengths.contains(length.start()) || !lengths.contains(length.end()) {
            let error = Diagnostic::new(
                Code::Limit,
                format!("`--length` is from {} to {} here", lengths.start(), lengths.end()),
            );
            return Err(if *lengths.end() == MAX_EXACT_LEVEL {
                error.with_help("with `--mod`, levels go up to 2^63")
            } else {
                error
            });
        }
        let default = |text: &str| text.parse().expect("the default is a template");
        let format = Format {
            input: self.input.unwrap_or_else(|| default(&input.to_string())),
            answer: self.answer.unwrap_or_else(|| default(answer)),
            spellings: self.spell.unwrap_or_else(|| ["L", "R", "U", "D"].map(String::from)),
        };
        if !format.input.has(input) && *length.end() > 0 {
            return Err(usage(format!(
                "`--input` lacks `{input}`, so no solution could find the answer"
            )));
        }
        if format.input.has(Field::Total) {
            return Err(usage("`{total}` is the answer, and has no place in `--input`"));
        }
        if !format.answer.fields().any(|field| field.is_query() || field == Field::Total) {
            return Err(usage("`--answer` holds no result")
                .with_help("add `{board}`, `{sum}`, `{max}`, `{score}` or `{total}`"));
        }
        let plan = Plan { puzzle, cases: self.cases, seed: self.seed, length, format };
        if self.style == Some(Style::Swipes) && machine.board().max() == 0 && !plan.varies_start() {
            let error = usage("swipes on an empty board would test nothing");
            return Err(
                error.with_help("put `{board}` in `--input`, or give a start board with `--setup`")
            );
        }
        Ok(plan)
    }

    fn refuse_other_puzzle(&self) -> Result<(), Diagnostic> {
        let is_keypad = self.puzzle == Kind::Keypad;
        let options = [
            ("--mod", self.modulus.is_some(), true),
            ("--style", self.style.is_some(), false),
            ("--size", self.size.is_some(), false),
            ("--max-tile", self.max_tile.is_some(), false),
            ("--spell", self.spell.is_some(), false),
        ];
        let options = options.into_iter().filter(|&(_, is_given, _)| is_given);
        let fields = self.input.iter().chain(&self.answer).flat_map(Template::fields);
        let stranger = options
            .map(|(name, _, is_about_keypad)| (name.to_owned(), is_about_keypad))
            .chain(fields.map(|field| (field.to_string(), field.is_about_keypad())))
            .find(|&(_, is_about_keypad)| is_about_keypad != is_keypad);
        let other = if is_keypad { "board" } else { "keypad" };
        stranger
            .map_or(Ok(()), |(name, _)| Err(usage(format!("`{name}` is for `--puzzle {other}`"))))
    }

    fn set_up(&self) -> Result<Machine, Diagnostic> {
        let mut run = Run::default();
        let size = self.size.map(|(rows, columns)| format!("{rows}x{columns}"));
        let sources = [
            ("<--size>", size.as_ref().map(|size| format!("init {size}"))),
            ("<--setup>", self.setup.clone()),
        ];
        for (name, code) in sources {
            run.source(Source::from_bytes(name, code.unwrap_or_default()), &mut Vec::new())?;
        }
        match size.filter(|size| *size != run.machine.board().size()) {
            Some(size) => Err(usage(format!(
                "`--setup` makes the board {}, but `--size` is {size}",
                run.machine.board().size()
            ))),
            None => Ok(run.machine),
        }
    }
}

pub(super) fn usage(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Usage, message)
}

/// A number as a script writes it.
fn number(text: &str) -> Result<u64, String> {
    let number = syntax::lone_number(text).map_err(|error| error.message().to_owned())?;
    number.to_u64().ok_or_else(|| format!("{} is too large", quoted(text)))
}

pub(super) fn positive(text: &str) -> Result<usize, String> {
    number(text)?
        .try_into()
        .ok()
        .filter(|&count| count > 0)
        .ok_or_else(|| "it is at least 1".to_owned())
}

fn modulus(text: &str) -> Result<u64, String> {
    Some(number(text)?)
        .filter(|modulus| (1..=MAX_WITH_MODULUS).contains(modulus))
        .ok_or_else(|| "it is from 1 to 2^63".to_owned())
}

pub(super) fn range(text: &str) -> Result<RangeInclusive<u64>, String> {
    if text.split_once(['-', ':']).is_some_and(|(first, _)| first.parse::<u64>().is_ok()) {
        return Err("write a range as in 5..9".to_owned());
    }
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    Some(number(first)?..=number(last)?)
        .filter(|range| !range.is_empty())
        .ok_or_else(|| "the smaller number comes first".to_owned())
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let (rows, columns) = text.split_once(['x', 'X']).ok_or("write it as in 4x4")?;
    let size = (positive(rows)?, positive(columns)?);
    if size.0.max(size.1) > MAX_SIDE {
        Err(format!("a board has at most {MAX_SIDE} rows and columns"))
    } else {
        Ok(size)
    }
}

fn tile(text: &str) -> Result<Tile, String> {
    Tile::new(number(text)?)
        .filter(|tile| !tile.is_empty())
        .ok_or_else(|| "a tile is a power of two".to_owned())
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
