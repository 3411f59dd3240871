//! The cases and the grids of a script.

use std::ops::Range;

use crate::language::diagnostic::{Position, Span};
use crate::language::source::Source;
use crate::language::syntax::{
    Command, Expected, Item, ItemStream, Part, Start, Statement, string_literal,
};

pub(crate) struct Section {
    pub kind: SectionKind,
    pub name: String,
    /// The statement that it starts with.
    pub heading: Range<Position>,
    /// The end of its last statement.
    pub end: Position,
    /// The grids of a case.
    pub children: Vec<Section>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SectionKind {
    Case,
    Grid,
}

/// The grids of the set-up, and then the cases.
pub(crate) fn outline(source: Source) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    for item in ItemStream::new(source) {
        let section = if let Item::Command(statement) = &item {
            section(statement)
        } else {
            None
        };
        let case = sections
            .last_mut()
            .filter(|last| last.kind == SectionKind::Case);
        match case {
            Some(case)
                if section
                    .as_ref()
                    .is_none_or(|new| new.kind == SectionKind::Grid) =>
            {
                case.end =
                    last_span(&item).map_or(case.end, |span| span.end_position().max(case.end));
                case.children.extend(section);
            }
            _ => sections.extend(section),
        }
    }
    sections
}

fn section(statement: &Statement) -> Option<Section> {
    let span = &statement.span;
    let (kind, name) = match statement.command()? {
        Command::Test(name) if name.trim().is_empty() => (SectionKind::Case, string_literal(name)),
        Command::Test(name) => (SectionKind::Case, name.clone()),
        Command::Init(Start::Grid(board)) => {
            (SectionKind::Grid, format!("init {}", board.size_label()))
        }
        Command::Layout(_) if statement.grid().is_some() => {
            (SectionKind::Grid, "keypad layout".to_owned())
        }
        Command::Expect(expectation) => match &expectation.condition.value {
            Expected::Board(board) => (
                SectionKind::Grid,
                format!("expect board {}", board.size_label()),
            ),
            Expected::Blank | Expected::Number(_) => return None,
        },
        _ => return None,
    };
    let end = span.end_position();
    Some(Section {
        kind,
        name,
        heading: span.position()..end,
        end,
        children: Vec::new(),
    })
}

/// The set-up and then each case, as the items that decide whether it passes: none that only
/// prints, no blank, and none after an error.
pub(crate) fn checked_cases(source: Source) -> impl Iterator<Item = Vec<Item>> {
    let starts_case = |item: &Item| match item {
        Item::Command(statement) => statement.test_name().is_some(),
        Item::Error(_, part) => *part == Some(Part::Case),
        Item::Operations(_) => false,
    };
    let mut items = ItemStream::new(source).peekable();
    let mut is_set_up = true;
    std::iter::from_fn(move || {
        if !std::mem::take(&mut is_set_up) {
            items.next()?;
        }
        let mut case = std::iter::from_fn(|| items.next_if(|item| !starts_case(item)));
        let sound = case
            .by_ref()
            .take_while(|item| !matches!(item, Item::Error(error, _) if !error.is_warning()));
        let checked = sound.filter(decides_case).collect();
        case.for_each(drop);
        Some(checked)
    })
}

fn decides_case(item: &Item) -> bool {
    let Item::Command(statement) = item else {
        return matches!(item, Item::Operations(_));
    };
    match statement.command() {
        Some(Command::Expect(it)) => !matches!(it.condition.value, Expected::Blank),
        Some(Command::PrintAll | Command::PrintKeypad | Command::Print(_) | Command::List(_)) => {
            false
        }
        _ => true,
    }
}

fn last_span(item: &Item) -> Option<&Span> {
    match item {
        Item::Operations(operations) => Some(operations.last_span()),
        Item::Command(statement) => Some(&statement.span),
        Item::Error(error, _) => error.span(),
    }
}
