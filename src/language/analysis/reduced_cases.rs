//! A script's cases, reduced to the items that decide whether each passes.

use super::evaluation::is_blank;
use crate::language::source::Source;
use crate::language::syntax::{Command, Item, ItemStream, Part};

/// Yields the set-up and then each case. It leaves out the `test` itself, what only prints, each
/// `= ?`, and all that follows an error.
pub(crate) struct ReducedCases {
    items: ItemStream,
    has_ended: bool,
}

impl ReducedCases {
    pub fn new(source: Source) -> Self {
        Self {
            items: ItemStream::new(source),
            has_ended: false,
        }
    }
}

impl Iterator for ReducedCases {
    type Item = Vec<Item>;

    fn next(&mut self) -> Option<Vec<Item>> {
        if self.has_ended {
            return None;
        }
        let mut case = Vec::new();
        let mut has_error = false;
        for item in &mut self.items {
            if starts_case(&item) {
                return Some(case);
            }
            if let Item::Error(error, _) = &item {
                has_error |= !error.is_warning();
            }
            if !has_error && decides_case(&item) {
                case.push(item);
            }
        }
        self.has_ended = true;
        Some(case)
    }
}

/// Even a broken `test` ends the case before it.
fn starts_case(item: &Item) -> bool {
    match item {
        Item::Operations(_) => false,
        Item::Command(statement) => statement.test_name().is_some(),
        Item::Error(_, part) => *part == Some(Part::Case),
    }
}

fn decides_case(item: &Item) -> bool {
    let statement = match item {
        Item::Operations(_) => return true,
        Item::Command(statement) => statement,
        Item::Error(..) => return false,
    };
    let only_prints = matches!(
        statement.command(),
        Some(Command::PrintAll | Command::PrintKeypad | Command::Print(_) | Command::List(_))
    );
    !only_prints && !is_blank(statement)
}
