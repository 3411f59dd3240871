//! Where the keys are.

use std::fmt;
use std::iter;
use std::sync::Arc;

use crate::board::one_line_grid;

pub(crate) const MAX_KEYS: usize = KeySet::BITS as usize;

/// A set of keys, as one bit for each. A key's *index* is its place in reading order, from 0.
pub(crate) type KeySet = u64;

/// The set of the keys with these indices.
pub(super) fn key_set(indices: impl Iterator<Item = usize>) -> KeySet {
    indices.fold(0, |set, index| set | 1 << index)
}

/// The indices of a set's keys, from the lowest.
pub(super) fn keys_in(mut set: KeySet) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros() as usize;
        set ^= 1 << lowest;
        Some(lowest)
    })
}

/// A rectangle of distinct keys and holes, with 1 to [`MAX_KEYS`] keys.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    columns: usize,
    /// The name of each key, or `None` for a hole, in reading order.
    places: Arc<[Option<char>]>,
}

/// A key with its row and column, which count from 0.
#[derive(Clone, Copy)]
pub(crate) struct PlacedKey {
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

    /// The layout of these places in rows of three, where `.` is a hole.
    fn three_wide(places: &str) -> Self {
        let places = places
            .chars()
            .map(|name| if name == '.' { None } else { Some(name) });
        Self::new(3, places.collect())
    }

    /// The same layout with a key in every hole, unless that would make too many keys.
    #[cfg(feature = "cli")]
    pub fn without_holes(&self) -> Option<Self> {
        if self.places.len() > MAX_KEYS {
            return None;
        }
        // No script can name a control character as a key, so these clash with none.
        let mut spare_names = ('\0'..).filter(|name| name.is_control());
        let mut places = self.places.to_vec();
        for place in &mut places {
            if place.is_none() {
                *place = spare_names.next();
            }
        }
        Some(Self::new(self.columns, places))
    }

    /// Whether a key is written without quotes.
    pub fn is_plain_key(name: char) -> bool {
        name.is_alphabetic() || name.is_ascii_digit() || name == '*'
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Option<char>]> {
        self.places.chunks(self.columns)
    }

    pub fn keys(&self) -> impl Iterator<Item = PlacedKey> {
        self.places.iter().enumerate().filter_map(|(index, &name)| {
            Some(PlacedKey {
                name: name?,
                row: index / self.columns,
                column: index % self.columns,
            })
        })
    }

    pub fn all_keys(&self) -> KeySet {
        KeySet::MAX >> (MAX_KEYS - self.keys().count())
    }

    /// The index of the key with this name, in either case.
    pub fn find(&self, name: char) -> Option<usize> {
        self.keys()
            .position(|key| key.name.eq_ignore_ascii_case(&name))
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells: Vec<_> = self.places.iter().copied().map(written).collect();
        f.write_str(&one_line_grid(self.columns, &cells))
    }
}

/// A key or a hole as a grid writes it.
fn written(place: Option<char>) -> String {
    match place {
        None => ".".to_owned(),
        Some(name) if Layout::is_plain_key(name) => name.to_string(),
        Some(name @ ('"' | '\\')) => format!("\"\\{name}\""),
        Some(name) => format!("\"{name}\""),
    }
}
