//! Splitting a line of a game's text into numbers, words and signs.

use crate::board::Tile;

const TAB_WIDTH: usize = 8;
/// The largest board fits on a line of this length, so a longer line is passed over.
const MAX_LINE_BYTES: usize = 1 << 16;

pub(crate) type TokenLine<'a> = Vec<TextToken<'a>>;

#[derive(Clone, Copy)]
pub(crate) struct TextToken<'a> {
    pub text: &'a str,
    pub kind: LineTokenKind,
    /// The column of its first character, from 0.
    pub start: usize,
    /// The column after its last character.
    pub end: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineTokenKind {
    /// A whole number, which may be written `0016`, `16.` or `16.0`.
    Number(u64),
    /// Any other number, such as `2.5` or `-4`.
    OddNumber,
    /// Letters, perhaps with digits, as in `2nd`. A time such as `12:00` is a word too.
    Word,
    /// A tab, or one sign that may be repeated, such as `|` or `----`.
    Signs,
}

impl TextToken<'_> {
    pub fn is_number(&self) -> bool {
        matches!(
            self.kind,
            LineTokenKind::Number(_) | LineTokenKind::OddNumber
        )
    }

    pub fn is_word(&self) -> bool {
        self.kind == LineTokenKind::Word
    }

    /// Whether it is a number or a word.
    pub fn is_value(&self) -> bool {
        self.kind != LineTokenKind::Signs
    }

    /// The tile with this value. A 0 gives the empty tile.
    pub fn tile(&self) -> Option<Tile> {
        match self.kind {
            LineTokenKind::Number(value) => Tile::new(value).filter(|&tile| tile < Tile::MAX),
            _ => None,
        }
    }

    /// Whether it has a column in common with the columns from `start` to before `end`.
    pub fn overlaps(&self, start: usize, end: usize) -> bool {
        self.start < end && start < self.end
    }
}

pub(crate) fn tokenize_lines(text: &str) -> Vec<TokenLine<'_>> {
    text.lines().map(tokenize).collect()
}

fn tokenize(line: &str) -> TokenLine<'_> {
    /// Room for a framed row of a usual board.
    const USUAL_TOKENS: usize = 12;
    if line.len() > MAX_LINE_BYTES {
        return TokenLine::new();
    }
    let mut tokens = TokenLine::with_capacity(line.len().min(USUAL_TOKENS));
    let mut rest = line;
    let mut column = 0;
    while let Some(first) = rest.chars().next() {
        if first != '\t' && first.is_whitespace() {
            rest = &rest[first.len_utf8()..];
            column += 1;
            continue;
        }
        let touches_value = tokens
            .last()
            .is_some_and(|last| last.end == column && last.is_value());
        let (text, kind) = if first.is_alphanumeric() || (is_negative(rest) && !touches_value) {
            let text = leading_value(rest);
            (text, kind_of_value(text))
        } else {
            (leading_signs(rest, first), LineTokenKind::Signs)
        };
        let end = match first {
            '\t' => (column / TAB_WIDTH + 1) * TAB_WIDTH,
            _ => column + text.chars().count(),
        };
        tokens.push(TextToken {
            text,
            kind,
            start: column,
            end,
        });
        rest = &rest[text.len()..];
        column = end;
    }
    tokens
}

fn is_negative(text: &str) -> bool {
    matches!(text.as_bytes(), [b'-', b'0'..=b'9', ..])
}

fn leading_signs(text: &str, sign: char) -> &str {
    let length = match sign {
        '\t' => 1,
        _ => text.len() - text.trim_start_matches(sign).len(),
    };
    &text[..length]
}

/// The number or word that a text starts with, with the signs inside `2.0`, `2.`, `2.0e+00` and `12:00`.
fn leading_value(text: &str) -> &str {
    let bytes = text.as_bytes();
    for (index, character) in text.char_indices().skip(1) {
        if character.is_alphanumeric() {
            continue;
        }
        let is_inside = match (&bytes[..index], character, bytes.get(index + 1)) {
            ([.., b'0'..=b'9'], '.', next) => next != Some(&b'.'),
            ([.., b'0'..=b'9'], ':', Some(next))
            | ([.., b'0'..=b'9' | b'.', b'e'], '+' | '-', Some(next)) => next.is_ascii_digit(),
            _ => false,
        };
        if !is_inside {
            return &text[..index];
        }
    }
    text
}

fn kind_of_value(text: &str) -> LineTokenKind {
    if !text.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
        return LineTokenKind::Word;
    }
    if let Ok(value) = text.parse() {
        return LineTokenKind::Number(value);
    }
    let Ok(float) = text.parse::<f64>() else {
        return LineTokenKind::Word;
    };
    let is_whole = float.fract() == 0.0 && text.contains('.');
    if is_whole && let Ok(value) = float.to_string().parse() {
        return LineTokenKind::Number(value);
    }
    LineTokenKind::OddNumber
}

/// Whether a word stands close before or after a token, with at most signs between them.
pub(super) fn is_in_phrase(line: &[TextToken], index: usize) -> bool {
    const MAX_DISTANCE: usize = 3;
    let token = &line[index];
    let before = line[..index].iter().rfind(|other| other.is_value());
    let after = line[index + 1..].iter().find(|other| other.is_value());
    before.is_some_and(|word| word.is_word() && token.start - word.end <= MAX_DISTANCE)
        || after.is_some_and(|word| word.is_word() && word.start - token.end <= MAX_DISTANCE)
}
