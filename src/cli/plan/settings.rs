//! The options of a problem as they were given, on the command line or in a format file.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::format_key::FormatKey;
use super::values;
use crate::board::{Direction, Tile};
use crate::cli::process::seconds;
use crate::judge::format::{Size, Style};
use crate::judge::template::Template;
use crate::language::diagnostic::{Code, Diagnostic, Span};

const DEFAULT_CASES: usize = 100;
const DEFAULT_SEED: u64 = 1;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);

/// A list that is the one value of its option. clap would take a plain `Vec` for several values.
type List<T> = Vec<T>;

/// Each option that was given, with its value. One that was left out is `None`.
#[derive(Args, Clone, Default)]
#[group(skip)]
pub(super) struct Settings {
    /// Which puzzle the cases are for [default: board]
    #[arg(long, value_name = "board|keypad", hide_possible_values = true)]
    pub puzzle: Option<PuzzleKind>,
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
    ///
    /// With --mod, the default level is 1..1000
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
    /// How long a solution may take for one input [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// The words that a cell may hold besides 0, from the simplest, as in 1..9,X; needs --reference
    #[arg(long, value_name = "WORD,...", value_parser = values::tiles, hide_short_help = true)]
    pub tiles: Option<List<String>>,
    /// The largest tile in an input [default for generating: 1024]
    #[arg(long, value_name = "V", value_parser = values::tile, hide_short_help = true)]
    pub max_tile: Option<Tile>,
    /// Whether a {board} may be empty [default: true, unless the answer has {best N}]
    #[arg(long, value_name = "CHOICE", hide_short_help = true)]
    pub empty_board: Option<EmptyBoard>,
    /// Statements that set another start board, layout or rule
    #[arg(long, value_name = "CODE", hide_short_help = true)]
    pub setup: Option<String>,
    /// How to choose the operations [default: mixed]
    #[arg(long, hide_short_help = true)]
    pub style: Option<Style>,
    /// The only directions to swipe in, as in LU; with one, an input needs no {ops} [default: LRUD]
    #[arg(long, value_name = "LETTERS", value_parser = values::swipes, hide_short_help = true)]
    pub swipes: Option<List<Direction>>,
    /// How an input spells the four swipes [default: L,R,U,D]
    #[arg(long, value_name = "L,R,U,D", value_parser = values::spellings, hide_short_help = true)]
    pub spell: Option<[String; 4]>,
    /// What stands between operations; '' writes LURD [default: \n]
    #[arg(long, value_name = "TEXT", value_parser = values::unescaped, hide_short_help = true)]
    pub join: Option<String>,
    /// Give keypad answers modulo M
    #[arg(long = "mod", value_name = "M", value_parser = values::modulus, hide_short_help = true)]
    pub modulus: Option<u64>,

    // Any format file may have these three, but only `gen` and `stress` have them as options.
    #[arg(skip)]
    pub cases: Option<usize>,
    #[arg(skip)]
    pub seed: Option<u64>,
    #[arg(skip)]
    pub until: Option<String>,

    /// Whether a built-in format is among the sources of the settings.
    #[arg(skip)]
    pub builds_on_built_in: bool,
    /// Where a file of the user's has each value.
    #[arg(skip)]
    pub places: BTreeMap<FormatKey, PlaceInFile>,
}

/// The place of a value in a format file.
#[derive(Clone)]
pub(super) struct PlaceInFile {
    pub span: Span,
    /// The folder of the file. It is empty for the current one.
    pub folder: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum PuzzleKind {
    Board,
    Keypad,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum EmptyBoard {
    /// Some generated boards are empty
    #[value(name = "true")]
    Allowed,
    /// An input with an empty board is an error
    #[value(name = "false")]
    Refused,
    /// No generated board is empty, but one of your own may be
    Tolerated,
}

impl Settings {
    pub fn is_keypad(&self) -> bool {
        self.puzzle == Some(PuzzleKind::Keypad)
    }

    pub fn cases(&self) -> usize {
        self.cases.unwrap_or(DEFAULT_CASES)
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }

    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }

    /// Whether an option was given. `--format` counts only if it leads to a built-in format. For a
    /// file of the user's, the options in it count instead.
    pub fn has(&self, key: FormatKey) -> bool {
        match key {
            FormatKey::Format => self.builds_on_built_in,
            FormatKey::Cases => self.cases.is_some(),
            FormatKey::Seed => self.seed.is_some(),
            FormatKey::Until => self.until.is_some(),
            FormatKey::Puzzle => self.puzzle.is_some(),
            FormatKey::Input => self.input.is_some(),
            FormatKey::Answer => self.answer.is_some(),
            FormatKey::Batch => self.batch.is_some(),
            FormatKey::Length => self.length.is_some(),
            FormatKey::Size => self.size.is_some(),
            FormatKey::Reference => self.reference.is_some(),
            FormatKey::Timeout => self.timeout.is_some(),
            FormatKey::Tiles => self.tiles.is_some(),
            FormatKey::MaxTile => self.max_tile.is_some(),
            FormatKey::EmptyBoard => self.empty_board.is_some(),
            FormatKey::Setup => self.setup.is_some(),
            FormatKey::Style => self.style.is_some(),
            FormatKey::Swipes => self.swipes.is_some(),
            FormatKey::Spell => self.spell.is_some(),
            FormatKey::Join => self.join.is_some(),
            FormatKey::Mod => self.modulus.is_some(),
        }
    }

    pub fn first_given(&self, keys: &[FormatKey]) -> Option<FormatKey> {
        keys.iter().copied().find(|&key| self.has(key))
    }

    /// Sets an option from its text in a format file. An error says what to write.
    pub fn set(&mut self, key: FormatKey, text: &str) -> Result<(), String> {
        match key {
            FormatKey::Format => unreachable!("`format` gives other settings, and is none itself"),
            FormatKey::Cases => self.cases = Some(values::positive(text)?),
            FormatKey::Seed => self.seed = Some(values::number(text)?),
            FormatKey::Until => self.until = Some(text.to_owned()),
            FormatKey::Puzzle => self.puzzle = Some(values::choice(text)?),
            FormatKey::Input => self.input = Some(text.parse()?),
            FormatKey::Answer => self.answer = Some(text.parse()?),
            FormatKey::Batch => self.batch = Some(values::batch(text)?),
            FormatKey::Length => self.length = Some(values::range(text)?),
            FormatKey::Size => self.size = Some(values::size(text)?),
            FormatKey::Reference => self.reference = Some(text.to_owned()),
            FormatKey::Timeout => self.timeout = Some(seconds(text)?),
            FormatKey::Tiles => self.tiles = Some(values::tiles(text)?),
            FormatKey::MaxTile => self.max_tile = Some(values::tile(text)?),
            FormatKey::EmptyBoard => self.empty_board = Some(values::choice(text)?),
            FormatKey::Setup => self.setup = Some(text.to_owned()),
            FormatKey::Style => self.style = Some(values::choice(text)?),
            FormatKey::Swipes => self.swipes = Some(values::swipes(text)?),
            FormatKey::Spell => self.spell = Some(values::spellings(text)?),
            FormatKey::Join => self.join = Some(values::unescaped(text)?),
            FormatKey::Mod => self.modulus = Some(values::modulus(text)?),
        }
        Ok(())
    }

    /// These settings, and those of `base` that they do not replace.
    pub fn over(mut self, mut base: Self) -> Self {
        // `--setup` also replaces the base's size, and `--tiles` the base's largest tile.
        if self.setup.is_some() {
            base.size = None;
        }
        if self.tiles.is_some() {
            base.max_tile = None;
        }
        for (&key, place) in &base.places {
            if base.has(key) && !self.has(key) {
                self.places.insert(key, place.clone());
            }
        }
        Self {
            puzzle: self.puzzle.or(base.puzzle),
            input: self.input.or(base.input),
            answer: self.answer.or(base.answer),
            batch: self.batch.or(base.batch),
            length: self.length.or(base.length),
            size: self.size.or(base.size),
            reference: self.reference.or(base.reference),
            timeout: self.timeout.or(base.timeout),
            tiles: self.tiles.or(base.tiles),
            max_tile: self.max_tile.or(base.max_tile),
            empty_board: self.empty_board.or(base.empty_board),
            setup: self.setup.or(base.setup),
            style: self.style.or(base.style),
            swipes: self.swipes.or(base.swipes),
            spell: self.spell.or(base.spell),
            join: self.join.or(base.join),
            modulus: self.modulus.or(base.modulus),
            cases: self.cases.or(base.cases),
            seed: self.seed.or(base.seed),
            until: self.until.or(base.until),
            builds_on_built_in: self.builds_on_built_in || base.builds_on_built_in,
            places: self.places,
        }
    }

    /// Adds to an error about an option the place where a format file has that option.
    pub fn locate(&self, key: FormatKey, error: Diagnostic) -> Diagnostic {
        let Some(PlaceInFile { span, .. }) = self.places.get(&key) else {
            return error;
        };
        if error.span().is_none() {
            return error.at(span, format!("`{key}`"));
        }
        let note = format!("`{}` is at {}:{}", key.name(), span.file(), span.line());
        error.with_note(note)
    }

    /// An error about the way that an option is used.
    pub fn usage_error(&self, key: FormatKey, message: impl Into<String>) -> Diagnostic {
        self.locate(key, Diagnostic::new(Code::Usage, message))
    }

    /// An error about an option whose value is too large or too small.
    pub fn limit_error(&self, key: FormatKey, message: impl Into<String>) -> Diagnostic {
        self.locate(key, Diagnostic::new(Code::Limit, message))
    }
}

impl ValueEnum for Style {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = match self {
            Self::Mixed => "The other styles in turn",
            Self::Random => "Any swipe, and a P onto any cell",
            Self::Game => "Legal play, and `random` once the game is over",
            Self::Swipes => "No P",
            Self::Tricky => "Aimed at the known bugs",
        };
        Some(PossibleValue::new(self.name()).help(help))
    }
}
