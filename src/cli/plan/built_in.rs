//! The formats that come with `ops`. Each is a format file in `formats/`.

use crate::language::diagnostic::wording::suggestion;

#[derive(Clone, Copy)]
pub(super) struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
}

impl BuiltIn {
    pub const DEFAULT: Self = Self::new("4096-ii", include_str!("../../../formats/4096-ii.toml"));

    pub const ALL: [Self; 6] = [
        Self::DEFAULT,
        Self::new("kattis", include_str!("../../../formats/kattis.toml")),
        Self::new("kickstart", include_str!("../../../formats/kickstart.toml")),
        Self::new("line", include_str!("../../../formats/line.toml")),
        Self::new("boj-12100", include_str!("../../../formats/boj-12100.toml")),
        Self::new("boj-12094", include_str!("../../../formats/boj-12094.toml")),
    ];

    const fn new(name: &'static str, text: &'static str) -> Self {
        Self { name, text }
    }

    /// The format with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|format| format.name.eq_ignore_ascii_case(name))
    }

    /// What to write in place of a name that no built-in format has.
    pub fn advice_on(name: &str) -> String {
        suggestion(name, &Self::ALL.map(|format| format.name))
    }

    /// The comment on the first line of the file.
    pub fn summary(self) -> &'static str {
        let first_line = self.text.lines().next().unwrap_or_default();
        first_line.trim_start_matches('#').trim()
    }
}
