//! The slots of a line: the places in it that may be cells.

use super::token::{LineTokenKind, TextToken};

/// How the slots of a line are counted.
#[derive(Clone, PartialEq)]
pub(crate) enum Addressing {
    /// Each number is a slot, and so is each `empty_mark`, as in `[0, 2, 0, 4]` or `. 2 . 4`.
    Order { empty_mark: Option<String> },
    /// Each field between two of this sign is a slot, as are the two ends of the line. So
    /// `|  | 2 |` has four slots.
    Separator(char),
}

#[derive(Clone, Copy)]
pub(super) enum RowSlot<'a> {
    Empty,
    Number(&'a TextToken<'a>),
    /// A field that cannot be a cell: it holds words, several numbers or a ruled line.
    Text,
}

#[derive(Default)]
pub(super) struct LineSlots<'a> {
    pub slots: Vec<RowSlot<'a>>,
    pub has_word_before: bool,
    /// How many columns lie between the last slot and a word after it, if there is one.
    pub gap_to_word_after: Option<usize>,
}

impl Addressing {
    pub(super) fn slots<'a>(&self, line: &'a [TextToken<'a>]) -> LineSlots<'a> {
        match self {
            Self::Order { empty_mark } => longest_run(line, empty_mark.as_deref()),
            Self::Separator(separator) => separated(line, *separator),
        }
    }
}

impl RowSlot<'_> {
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    /// The whole number that it holds.
    pub fn number(&self) -> Option<u64> {
        match self {
            Self::Number(TextToken {
                kind: LineTokenKind::Number(value),
                ..
            }) => Some(*value),
            _ => None,
        }
    }

    /// Whether it is empty, or holds 0 or a tile.
    pub fn may_be_cell(&self) -> bool {
        match self {
            Self::Empty => true,
            Self::Number(token) => token.tile().is_some(),
            Self::Text => false,
        }
    }
}

impl LineSlots<'_> {
    pub fn has_words(&self) -> bool {
        self.has_word_before || self.gap_to_word_after.is_some()
    }
}

/// The longest run of numbers and empty marks that no word interrupts.
fn longest_run<'a>(line: &'a [TextToken<'a>], empty_mark: Option<&str>) -> LineSlots<'a> {
    let mut longest = LineSlots::default();
    let mut run = LineSlots::default();
    let mut end_of_run = 0;
    for token in line {
        if Some(token.text) == empty_mark {
            run.slots.push(RowSlot::Empty);
            end_of_run = token.end;
        } else if token.is_number() {
            run.slots.push(RowSlot::Number(token));
            end_of_run = token.end;
        } else if token.is_word() {
            run.gap_to_word_after = Some(token.start - end_of_run);
            if run.slots.len() > longest.slots.len() {
                longest = run;
            }
            run = LineSlots {
                has_word_before: true,
                ..LineSlots::default()
            };
        }
    }
    if run.slots.len() > longest.slots.len() {
        run
    } else {
        longest
    }
}

fn separated<'a>(line: &'a [TextToken<'a>], separator: char) -> LineSlots<'a> {
    let mut found = LineSlots::default();
    let mut start_of_field = 0;
    for (index, token) in line.iter().enumerate() {
        if token.is_value() || !token.text.starts_with(separator) {
            continue;
        }
        let field = &line[start_of_field..index];
        if found.slots.is_empty() {
            found.has_word_before = field.iter().any(TextToken::is_word);
            found.slots.push(edge_slot(field.iter().rev()));
        } else {
            found.slots.push(inner_slot(field));
        }
        // There is an empty field inside `||`.
        for _ in token.text.chars().skip(1) {
            found.slots.push(RowSlot::Empty);
        }
        start_of_field = index + 1;
    }
    if !found.slots.is_empty() {
        let field = &line[start_of_field..];
        let first_word = field.iter().find(|token| token.is_word());
        let end_of_separator = line[start_of_field - 1].end;
        found.gap_to_word_after = first_word.map(|word| word.start - end_of_separator);
        found.slots.push(edge_slot(field.iter()));
    }
    found
}

/// The slot at one end of a line, whose tokens are given from the separator outward. What lies
/// beyond a word does not count, as in `Move: 2 | 4`.
fn edge_slot<'a>(mut tokens: impl Iterator<Item = &'a TextToken<'a>>) -> RowSlot<'a> {
    match tokens.find(|token| token.is_value()) {
        Some(token) if token.is_number() => RowSlot::Number(token),
        _ => RowSlot::Empty,
    }
}

fn inner_slot<'a>(field: &'a [TextToken<'a>]) -> RowSlot<'a> {
    let mut values = field.iter().filter(|token| token.is_value());
    match (values.next(), values.next()) {
        (Some(token), None) if token.is_number() => RowSlot::Number(token),
        (None, _) if !field.iter().any(is_ruled_line) => RowSlot::Empty,
        _ => RowSlot::Text,
    }
}

/// Whether a token is a part of a frame, such as `--`. Two quotes are an empty string.
fn is_ruled_line(token: &TextToken) -> bool {
    token.text.chars().count() > 1 && !token.text.starts_with(['\'', '"'])
}
