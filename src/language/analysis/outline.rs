//! Where the cases and the grids of a script are.

use std::ops::Range;

use crate::language::diagnostic::{Position, Span};
use crate::language::source::Source;
use crate::language::syntax::{
    Command, Expected, Item, ItemStream, Start, Statement, string_literal,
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

impl Section {
    fn new(kind: SectionKind, name: String, statement: &Statement) -> Self {
        let end = statement.span.end_position();
        Self {
            kind,
            name,
            heading: statement.span.position()..end,
            end,
            children: Vec::new(),
        }
    }
}

/// The grids of the set-up, and then the cases.
pub(crate) fn outline(source: Source) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut open_case: Option<Section> = None;
    for item in ItemStream::new(source) {
        if let Some(case) = case_section(&item) {
            sections.extend(open_case.replace(case));
        } else if let Some(case) = &mut open_case {
            if let Some(span) = last_span(&item) {
                case.end = case.end.max(span.end_position());
            }
            case.children.extend(grid_section(&item));
        } else {
            sections.extend(grid_section(&item));
        }
    }
    sections.extend(open_case);
    sections
}

fn case_section(item: &Item) -> Option<Section> {
    let Item::Command(statement) = item else {
        return None;
    };
    let name = statement.test_name()?;
    // An editor refuses a symbol whose name is blank, so such a name keeps its quotes.
    let name = if name.trim().is_empty() {
        string_literal(name)
    } else {
        name.to_owned()
    };
    Some(Section::new(SectionKind::Case, name, statement))
}

fn grid_section(item: &Item) -> Option<Section> {
    let Item::Command(statement) = item else {
        return None;
    };
    let name = match statement.command()? {
        Command::Init(Start::Grid(board)) => format!("init {}", board.size_label()),
        Command::Layout(_) if statement.grid().is_some() => "keypad layout".to_owned(),
        Command::Expect(expectation) => match &expectation.condition.value {
            Expected::Board(board) => format!("expect board {}", board.size_label()),
            Expected::Blank | Expected::Number(_) => return None,
        },
        _ => return None,
    };
    Some(Section::new(SectionKind::Grid, name, statement))
}

fn last_span(item: &Item) -> Option<&Span> {
    match item {
        Item::Operations(operations) => Some(operations.last_span()),
        Item::Command(statement) => Some(&statement.span),
        Item::Error(error, _) => error.span(),
    }
}
