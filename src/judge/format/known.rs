//! The formats of well-known problems, which `--format` names.

use super::LETTERS;
use crate::board::Direction;
use crate::judge::generate::{Settings, Size, Style};
use crate::language::diagnostic::wording::joined;

/// The options that one name stands for.
#[derive(Debug)]
pub(crate) struct KnownFormat {
    pub name: &'static str,
    pub description: &'static str,
    input: &'static str,
    answer: &'static str,
    spellings: [&'static str; 4],
    swipes: &'static [Direction],
    style: Style,
    length: u64,
    size: Option<Size>,
}

const DEFAULT: KnownFormat = KnownFormat {
    name: "4096-ii",
    description: "1,000 operations on the puzzle board",
    input: "{ops}",
    answer: r"{board}\n{sum}",
    spellings: LETTERS,
    swipes: &Direction::ALL,
    style: Style::Mixed,
    length: 1000,
    size: None,
};

const ONE_SWIPE: KnownFormat =
    KnownFormat { answer: "{board}", style: Style::Swipes, length: 1, ..DEFAULT };

const SEARCH: KnownFormat = KnownFormat {
    input: r"{rows}\n{board}",
    length: 0,
    size: Some(Size::Squares(1..=20)),
    ..DEFAULT
};

/// The first is the default.
pub(crate) static KNOWN_FORMATS: [KnownFormat; 6] = [
    DEFAULT,
    KnownFormat {
        name: "kattis",
        description: "Kattis: 2048",
        input: r"{board}\n{ops}",
        spellings: ["0", "2", "1", "3"],
        ..ONE_SWIPE
    },
    KnownFormat {
        name: "kickstart",
        description: "Kick Start: Super 2048",
        input: r"1\n{rows} {ops}\n{board}",
        answer: r"Case #1:\n{board}",
        spellings: ["left", "right", "up", "down"],
        ..ONE_SWIPE
    },
    KnownFormat {
        name: "line",
        description: "One row, swiped left",
        input: "{board}",
        swipes: &[Direction::Left],
        size: Some(Size::Fixed(1, 4)),
        ..ONE_SWIPE
    },
    KnownFormat {
        name: "boj-12100",
        description: "Baekjoon 12100: 2048 (Easy)",
        answer: "{best 5}",
        ..SEARCH
    },
    KnownFormat {
        name: "boj-12094",
        description: "Baekjoon 12094: 2048 (Hard)",
        answer: "{best 10}",
        ..SEARCH
    },
];

impl KnownFormat {
    pub fn named(name: &str) -> Option<&'static Self> {
        KNOWN_FORMATS.iter().find(|format| format.name.eq_ignore_ascii_case(name))
    }

    /// The options that it stands for, as they are typed in a shell.
    pub fn options(&self) -> String {
        let letters = joined(self.swipes.iter().map(|direction| direction.letter()), "");
        let options = [
            Some(format!("--input '{}' --answer '{}'", self.input, self.answer)),
            (self.spellings != LETTERS).then(|| format!("--spell {}", self.spellings.join(","))),
            (self.swipes != Direction::ALL).then(|| format!("--swipes {letters}")),
            (self.style != Style::Mixed).then(|| format!("--style {}", self.style.name())),
            Some(format!("--length {}", self.length)),
            self.size.as_ref().map(|size| format!("--size {size}")),
        ];
        joined(options.into_iter().flatten(), " ")
    }

    /// Fills in the settings that were left out.
    pub fn complete(&self, settings: &mut Settings) {
        let template = |text: &str| text.parse().expect("a known format's templates are valid");
        settings.input.get_or_insert_with(|| template(self.input));
        settings.answer.get_or_insert_with(|| template(self.answer));
        settings.spellings.get_or_insert_with(|| self.spellings.map(String::from));
        settings.swipes.get_or_insert_with(|| self.swipes.to_vec());
        settings.style.get_or_insert(self.style);
        settings.length.get_or_insert(self.length..=self.length);
        settings.size = settings.size.take().or_else(|| self.size.clone());
    }
}
