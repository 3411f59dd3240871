//! The caches and the batches must give just what the plain parser does.

use proptest::prelude::*;

use std::sync::Arc;

use super::item_stream::swipes;
use super::reporter::Reporter;
use super::*;
use crate::language::diagnostic::{SourceChunk, Span};
use crate::language::syntax::parser::{Parsed, Parser, Written};

fn described(what: impl std::fmt::Display, span: &Span) -> String {
    format!("{what} at {:?}", span.range)
}

fn plain(chunk: &Arc<SourceChunk>) -> Vec<String> {
    let (mut parser, mut steps) = (Parser::within(chunk, 0), Vec::new());
    let mut reporter = Reporter::default();
    while parser.advance(&mut || {}).unwrap() {
        match parser.statement(&mut || {}) {
            Ok(Parsed::Operations(Written {
                range,
                operation: Some(operation),
            })) => {
                steps.push(described(operation, &Span::new(chunk, range)));
            }
            Ok(Parsed::Operations(Written {
                range,
                operation: None,
            })) => {
                let letters = swipes(&chunk.content()[range.clone()]).zip(range);
                steps.extend(
                    letters.map(|(swipe, at)| described(swipe, &Span::new(chunk, at..at + 1))),
                );
            }
            Ok(Parsed::Command(statement)) => steps.push(described(&statement, &statement.span)),
            Err(broken) => {
                steps.extend(streamed(
                    reporter.report(broken, &mut parser.cursor).into_iter(),
                ));
            }
        }
    }
    steps
}

fn streamed(items: impl Iterator<Item = Item>) -> Vec<String> {
    let mut steps = Vec::new();
    for item in items {
        match item {
            Item::Operations(operations) => {
                steps.extend(
                    operations
                        .statements()
                        .map(|step| described(&step, &step.span)),
                );
                let last = described(operations.list().last().unwrap(), operations.last_span());
                assert_eq!(steps.last(), Some(&last));
            }
            Item::Command(statement) => steps.push(described(&statement, &statement.span)),
            Item::Error(error, _) => steps.push(error.to_string()),
        }
    }
    steps
}

fn piece() -> impl Strategy<Value = String> {
    let common = prop::sample::select(&["L", "r", "P 1 2 4", "P 1 2 1", "UD", "left"][..]);
    let rare = prop::sample::select(
        &[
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
        ][..],
    );
    let long = (
        60..200_usize,
        prop::sample::select(&["", "x", "eft", "←"][..]),
    )
        .prop_map(|(length, end)| "L".repeat(length) + end);
    let statement = prop_oneof![20 => common.prop_map(String::from), 3 => rare.prop_map(String::from), 1 => long];
    let ending = prop::sample::select(
        &[
            " ", " ", " ", "\n", "\n", "\r\n", ";", "; ", ", ", "", " # a b\n", "#\n", " \n",
        ][..],
    );
    (statement, ending).prop_map(|(statement, ending)| statement + ending)
}

/// Statements of several lines, and mistakes whose report covers later lines.
fn lines() -> impl Strategy<Value = String> {
    let lines = [
        "init [\n2 0\n0 2\n]\n",
        "init\n2 0\n0 2\n",
        "init [\n2 0\n",
        "keypad layout [\nL R\nU D\n]\n",
        "expect sum = 4\n",
        "test \"a\" {\nprint\nprint\n}\n",
        "```\nprint\nprint\n```\n",
        "/*\nprint\nprint sum\n*/\n",
    ];
    prop::sample::select(lines.to_vec()).prop_map(String::from)
}

proptest! {
    #![proptest_config(crate::testing::seeded(48))]

    #[test]
    fn the_stream_gives_what_the_plain_parser_does(pieces in prop::collection::vec(piece(), 0..400)) {
        // The last line makes the text long enough for the table of short statements.
        let text = format!("{}\n#{}\n", pieces.concat(), "-".repeat(16 << 10));
        let chunk = Arc::new(SourceChunk::new("a.ops".into(), 1, text));
        prop_assert_eq!(streamed(ItemStream::within(&chunk, 0)), plain(&chunk));
    }

    #[test]
    fn two_halves_give_what_the_plain_parser_does(
        pieces in prop::collection::vec(prop_oneof![piece(), lines()], 0..30),
    ) {
        let chunk = Arc::new(SourceChunk::new("a.ops".into(), 1, pieces.concat() + "\n"));
        let whole = plain(&chunk);
        for (end, _) in chunk.content().match_indices('\n') {
            prop_assert_eq!(&streamed(Halves::split_at(&chunk, Some(end))), &whole);
        }
    }
}
