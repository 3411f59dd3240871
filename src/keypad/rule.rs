//! Which key may follow which.

use std::fmt;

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

    /// Whether it reaches a key that is so many rows and columns away.
    fn reaches(self, rows: usize, columns: usize) -> bool {
        let (near, far) = (rows.min(columns), rows.max(columns));
        match self {
            Self::Stay => far == 0,
            Self::Adjacent => (near, far) == (0, 1),
            Self::Diagonal => (near, far) == (1, 1),
            Self::King => far == 1,
            Self::Knight => (near, far) == (1, 2),
            Self::Rook => far > 0 && near == 0,
            Self::Bishop => far > 0 && near == far,
            Self::Queen => far > 0 && (near == 0 || near == far),
        }
    }
}

/// A set of hops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rule(u8);

impl Rule {
    pub fn hops(self) -> impl Iterator<Item = Hop> {
        Hop::ALL
            .into_iter()
            .filter(move |&hop| self.0 >> hop as u8 & 1 == 1)
    }

    pub fn reaches(self, rows: usize, columns: usize) -> bool {
        self.hops().any(|hop| hop.reaches(rows, columns))
    }
}

impl FromIterator<Hop> for Rule {
    fn from_iter<I: IntoIterator<Item = Hop>>(hops: I) -> Self {
        Self(hops.into_iter().fold(0, |set, hop| set | 1 << hop as u8))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.hops().map(Hop::name).collect::<Vec<_>>().join(" "))
    }
}
