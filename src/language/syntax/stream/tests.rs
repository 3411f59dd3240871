//! The caches and the batches must give just what the plain parser does.

use std::fmt::Display;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;

use super::item_stream::swipes;
use super::reporter::Reporter;
use super::*;
use crate::language::diagnostic::SourceChunk;
use crate::language::syntax::parser::{Parsed, Parser, Written};
use crate::language::syntax::statement::Statement;

const COMMON_STATEMENTS: &[&str] = &["L", "r", "P 1 2 4", "P 1 2 1", "UD", "left"];

/// Statements that start like the common ones or run into them, commands, and mistakes.
const RARE_STATEMENTS: &[&str] = &[
    "",
    " L",
    "P 1 2 4 8",
    "P 1 2 1e3",
    "p(1,2) 4",
    "P 1 2",
    "x3",
    "3",
    "←",
    "→",
    "e3",
    "print",
    "init 2x2",
    "test \"#\"",
    "L\0",
    "é",
    "x",
    "{",
    "@",
];

const ENDINGS: &[&str] = &[
    " ", " ", " ", "\n", "\n", "\r\n", ";", "; ", ", ", "", " # a b\n", "#\n", " \n",
];

fn describe(step: impl Display, range: &std::ops::Range<usize>) -> String {
    format!("{step} at {range:?}")
}

fn describe_statement(statement: &Statement) -> String {
    describe(statement, &statement.span.range)
}

fn describe_operations(written: Written, text: &str) -> Vec<String> {
    if let Some(operation) = written.operation {
        return vec![describe(operation, &written.range)];
    }
    swipes(&text[written.range.clone()])
        .zip(written.range)
        .map(|(swipe, offset)| describe(swipe, &(offset..offset + 1)))
        .collect()
}

/// Each step and error of a text, by the parser without a cache.
fn plain_steps(text: &Arc<SourceChunk>) -> Vec<String> {
    let mut parser = Parser::within(text, 0);
    let mut reporter = Reporter::default();
    let mut steps = Vec::new();
    while parser.advance(&mut || {}).unwrap() {
        match parser.statement(&mut || {}) {
            Ok(Parsed::Operations(written)) => {
                steps.extend(describe_operations(written, text.content()));
            }
            Ok(Parsed::Command(statement)) => steps.push(describe_statement(&statement)),
            Err(broken) => steps.extend(steps_of(reporter.report(broken, &mut parser.cursor))),
        }
    }
    steps
}

/// Each step and error of some items.
fn steps_of(items: impl IntoIterator<Item = Item>) -> Vec<String> {
    let mut steps = Vec::new();
    for item in items {
        match item {
            Item::Operations(operations) => {
                for statement in operations.statements() {
                    steps.push(describe_statement(&statement));
                }
                let last = operations.list().last().unwrap();
                let last = describe(last, &operations.last_span().range);
                assert_eq!(steps.last(), Some(&last));
            }
            Item::Command(statement) => steps.push(describe_statement(&statement)),
            Item::Error(error, _) => steps.push(error.to_string()),
        }
    }
    steps
}

/// A long word of swipes, which may end in something else.
fn long_word() -> impl Strategy<Value = String> {
    let end = select(&["", "x", "eft", "←"][..]);
    (60..200_usize, end).prop_map(|(length, end)| "L".repeat(length) + end)
}

fn statement_with_ending() -> impl Strategy<Value = String> {
    let statement = prop_oneof![
        20 => select(COMMON_STATEMENTS).prop_map(String::from),
        3 => select(RARE_STATEMENTS).prop_map(String::from),
        1 => long_word(),
    ];
    (statement, select(ENDINGS)).prop_map(|(statement, ending)| statement + ending)
}

proptest! {
    #![proptest_config(crate::testing::seeded(48))]

    #[test]
    fn the_stream_gives_what_the_plain_parser_does(
        statements in prop::collection::vec(statement_with_ending(), 0..400),
    ) {
        // The last line makes the text long enough for the table of short statements.
        let text = format!("{}\n#{}\n", statements.concat(), "-".repeat(16 << 10));
        let text = Arc::new(SourceChunk::new("a.ops".into(), 1, text));
        prop_assert_eq!(steps_of(ItemStream::within(&text, 0)), plain_steps(&text));
    }
}
