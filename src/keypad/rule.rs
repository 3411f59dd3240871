//! Which key may follow which.

use std::fmt;

/// A kind of step from one key to the next. Each can be taken backward too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hop {
    Stay,
    Adjacent,
    Diagonal,
    King,
    Knight,
    Rook,
    Bishop,
    Queen,
}

impl Hop {
    pub const ALL: [Self; 8] = [
        Self::Stay,
        Self::Adjacent,
        Self::Diagonal,
        Self::King,
        Self::Knight,
        Self::Rook,
        Self::Bishop,
        Self::Queen,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Stay => "stay",
            Self::Adjacent => "adjacent",
            Self::Diagonal => "diagonal",
            Self::King => "king",
            Self::Knight => "knight",
            Self::Rook => "rook",
            Self::Bishop => "bishop",
            Self::Queen => "queen",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|hop| hop.name().eq_ignore_ascii_case(name))
    }

    /// The hop's bit in a [`Rule`].
    fn bit(self) -> u8 {
        1 << self as u8
    }

    /// Whether the hop reaches a key that is this many rows and columns away.
    fn reaches(self, rows: usize, columns: usize) -> bool {
        let near = rows.min(columns);
        let far = rows.max(columns);
        match self {
            Self::Stay => far == 0,
            Self::Adjacent => near == 0 && far == 1,
            Self::Diagonal => near == 1 && far == 1,
            Self::King => far == 1,
            Self::Knight => near == 1 && far == 2,
            Self::Rook => far > 0 && near == 0,
            Self::Bishop => far > 0 && near == far,
            Self::Queen => far > 0 && (near == 0 || near == far),
        }
    }
}

/// The hops that a sequence may take, as one bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rule(u8);

impl Rule {
    pub fn hops(self) -> impl Iterator<Item = Hop> {
        Hop::ALL
            .into_iter()
            .filter(move |hop| self.0 & hop.bit() != 0)
    }

    pub fn reaches(self, rows: usize, columns: usize) -> bool {
        self.hops().any(|hop| hop.reaches(rows, columns))
    }
}

impl FromIterator<Hop> for Rule {
    fn from_iter<I: IntoIterator<Item = Hop>>(hops: I) -> Self {
        Self(hops.into_iter().fold(0, |set, hop| set | hop.bit()))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.hops().map(Hop::name).collect();
        f.write_str(&names.join(" "))
    }
}
