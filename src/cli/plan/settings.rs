//! The options that describe a problem, which are also the keys of a format file.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::PossibleValue;
use clap::{Parser, ValueEnum, ValueHint};

use super::values;
use crate::board::{Direction, Tile};
use crate::cli::process::seconds;
use crate::judge::format::{Size, Style};
use crate::judge::template::Template;

/// One value to clap, which would take a `Vec` for several.
type List<T> = Vec<T>;

#[derive(Parser)]
#[command(no_binary_name = true, next_help_heading = "Problem")]
pub(super) struct Settings {
    /// A built-in format or a TOML file, which other options override
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    format: Option<String>,
    /// How many inputs to make
    #[arg(long, value_name = "N", value_parser = values::positive, default_value = "100")]
    pub cases: usize,
    /// The same seed gives the same cases
    #[arg(long, value_name = "S", value_parser = values::number, default_value = "1")]
    pub seed: u64,
    /// Make every case end with this true, as in 'max >= 2048'
    #[arg(long, value_name = "CONDITION")]
    pub until: Option<String>,
    /// Which puzzle the cases are for
    #[arg(
        long,
        value_name = "board|keypad",
        default_value = "board",
        hide_possible_values = true
    )]
    pub puzzle: PuzzleKind,
    /// The form of a case, as in '{rows} {cols}\n{board}\n{ops}'
    ///
    /// Fields: {ops} {count} {rows} {cols} {board} {index}; for the keypad, {level} {from}
    #[arg(long, value_name = "TEMPLATE")]
    pub input: Option<Template>,
    /// The form of its answer, as in '{board}\n{score}'
    ///
    /// More fields: {sum} {max} {score} {tiles} {moves} {best N} {changed} {total}
    #[arg(long, value_name = "TEMPLATE")]
    pub answer: Option<Template>,
    /// Put this many cases in an input, after their number
    #[arg(long, value_name = "N|A..B", value_parser = values::batch)]
    pub batch: Option<RangeInclusive<usize>>,
    /// The operations [default: 1000], or the level [default: 1..40]
    #[arg(long, value_name = "N|A..B", value_parser = values::range)]
    pub length: Option<RangeInclusive<u64>>,
    /// The size of the board, as in 4x4, 1..20 or 1x1..8
    ///
    /// With A..B boards are square, unless the input has both {rows} and {cols}
    #[arg(long, value_name = "RxC|A..B", value_parser = values::size)]
    pub size: Option<Size>,
    /// Take each answer from this solution of your own
    #[arg(long, value_name = "COMMAND")]
    pub reference: Option<String>,
    /// How long a solution may take for one input
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "2")]
    pub timeout: Duration,
    /// The words that a cell may hold besides 0, from the simplest; needs --reference
    #[arg(long, value_name = "WORD,...", value_parser = values::tiles, hide_short_help = true)]
    pub tiles: Option<List<String>>,
    /// The largest tile in an input [default: 1024]
    #[arg(long, value_name = "V", value_parser = values::tile, hide_short_help = true)]
    pub max_tile: Option<Tile>,
    /// Whether a {board} may be empty [default: true, unless the answer has {best N}]
    #[arg(long, value_name = "BOOL", hide_short_help = true)]
    pub empty_board: Option<bool>,
    /// Statements that set another start board, layout or rule
    #[arg(long, value_name = "CODE", hide_short_help = true)]
    pub setup: Option<String>,
    /// How to choose the operations [default: mixed]
    #[arg(long, hide_short_help = true)]
    pub style: Option<Style>,
    /// The only directions to swipe in, as in LU; with one, an input needs no {ops}
    #[arg(long, value_name = "LETTERS", value_parser = values::swipes)]
    #[arg(default_value = "LRUD", hide_short_help = true)]
    pub swipes: List<Direction>,
    /// How an input spells the four swipes
    #[arg(long, value_name = "L,R,U,D", value_parser = values::spellings)]
    #[arg(default_value = "L,R,U,D", hide_short_help = true)]
    pub spell: [String; 4],
    /// What stands between operations; '' writes LURD
    #[arg(long, value_name = "TEXT", value_parser = values::text)]
    #[arg(default_value = r"\n", hide_short_help = true)]
    pub join: String,
    /// Give keypad answers modulo M
    #[arg(long = "mod", value_name = "M", value_parser = values::modulus, hide_short_help = true)]
    pub modulus: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum PuzzleKind {
    Board,
    Keypad,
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
