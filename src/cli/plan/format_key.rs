//! The names of a problem's options, which are also the keys of a format file.

use std::fmt;

use clap::ValueEnum;

/// An option. Its name is that of the variant, written as in `max-tile`.
///
/// Users keep format files, so a key never changes its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub(super) enum FormatKey {
    Format,
    Cases,
    Seed,
    Until,
    Puzzle,
    Input,
    Answer,
    Batch,
    Length,
    Size,
    Reference,
    Timeout,
    Tiles,
    MaxTile,
    EmptyBoard,
    Setup,
    Style,
    Swipes,
    Spell,
    Join,
    Mod,
}

impl FormatKey {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied()
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|key| key.name() == name)
    }

    pub fn name(self) -> String {
        let value = self.to_possible_value().expect("no key is skipped");
        value.get_name().to_owned()
    }

    /// Whether the value is a number, and not text that may happen to look like one.
    pub fn takes_number(self) -> bool {
        use FormatKey::{Batch, Cases, Length, MaxTile, Mod, Seed, Timeout};
        [Cases, Seed, Batch, Length, Timeout, MaxTile, Mod].contains(&self)
    }

    /// Whether the value is a list with commas, which a format file may write as an array.
    pub fn takes_list(self) -> bool {
        matches!(self, Self::Tiles | Self::Spell)
    }
}

/// The option as it is typed, such as `--max-tile`.
impl fmt::Display for FormatKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--{}", self.name())
    }
}
