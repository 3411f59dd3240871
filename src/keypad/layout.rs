//! Where the keys are.

use std::fmt;
use std::iter::successors;
use std::sync::Arc;

use crate::board::one_line_grid;

pub(crate) const MAX_KEYS: usize = KeySet::BITS as usize;

/// One bit for each key, in reading order.
pub(crate) type KeySet = u64;

/// The places of a set's keys.
pub(super) fn keys_in(set: KeySet) -> impl Iterator<Item = usize> {
    successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

/// A rectangle of distinct keys and holes, with 1 to [`MAX_KEYS`] keys.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    columns: usize,
    places: Arc<[Option<char>]>,
}

#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub name: char,
    pub row: usize,
    pub column: usize,
}

impl Layout {
    pub const NAMES: [&str; 2] = ["remote", "phone"];

    pub fn new(columns: usize, places: Vec<Option<char>>) -> Self {
        assert!((1..=MAX_KEYS).contains(&places.iter().flatten().count()));
        let places = places.into();
        Self { columns, places }
    }

    pub fn remote() -> Self {
        Self::three_wide("ABCDEFGHI.J.")
    }

    pub fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "remote" => Some(Self::remote()),
            "phone" => Some(Self::three_wide("123456789.0.")),
            _ => None,
        }
    }

    fn three_wide(places: &str) -> Self {
        Self::new(
            3,
            places
                .chars()
                .map(|name| (name != '.').then_some(name))
                .collect(),
        )
    }

    /// The same with a key in every hole, if that makes no more than a layout can have.
    pub fn without_holes(&self) -> Option<Self> {
        // No script can name a control character as a key.
        let mut spare_names = ('\0'..).filter(|name| name.is_control());
        let places = self
            .places
            .iter()
            .map(|place| place.or_else(|| spare_names.next()));
        (self.places.len() <= MAX_KEYS).then(|| Self::new(self.columns, places.collect()))
    }

    /// Whether a key is written without quotes.
    pub fn is_plain_key(name: char) -> bool {
        name.is_alphabetic() || name.is_ascii_digit() || name == '*'
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Option<char>]> {
        self.places.chunks(self.columns)
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.places.iter().enumerate().filter_map(|(index, &name)| {
            let (row, column) = (index / self.columns, index % self.columns);
            Some(Key {
                name: name?,
                row,
                column,
            })
        })
    }

    pub fn all_keys(&self) -> KeySet {
        KeySet::MAX >> (MAX_KEYS - self.keys().count())
    }

    /// A key's place in reading order.
    pub fn find(&self, name: char) -> Option<usize> {
        self.keys()
            .position(|key| key.name.eq_ignore_ascii_case(&name))
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |place: &Option<char>| match *place {
            None => ".".to_owned(),
            Some(name) if Self::is_plain_key(name) => name.to_string(),
            Some(name @ ('"' | '\\')) => format!("\"\\{name}\""),
            Some(name) => format!("\"{name}\""),
        };
        let cells: Vec<_> = self.places.iter().map(written).collect();
        f.write_str(&one_line_grid(self.columns, &cells))
    }
}
