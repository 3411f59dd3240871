//! A stretch of operations, and the way back from each to its place in the script.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;

use super::line_cache;
use super::statement_cache::StatementCache;
use crate::board::Operation;
use crate::language::diagnostic::Span;
use crate::language::syntax::grammar::{self, Rule};
use crate::language::syntax::{Action, Statement, lower};

/// Operations that follow one another in a script; at least one.
#[derive(Debug)]
pub(crate) struct Operations {
    list: Vec<Operation>,
    /// The text that they come from.
    origin: Span,
    /// Whether that is a part of one long word, and not whole statements.
    is_part_of_word: bool,
    last_span: OnceLock<Span>,
}

/// Where the steps of one statement are, relative to the offset that it was parsed from.
#[derive(Clone)]
struct Shape {
    range: Range<usize>,
    is_spelled: bool,
    /// Absent when the statement ends its line.
    next: Option<usize>,
}

impl Operations {
    pub(super) fn of_statements(list: Vec<Operation>, origin: Span) -> Self {
        Self { list, origin, is_part_of_word: false, last_span: OnceLock::new() }
    }

    pub(super) fn of_letters(list: Vec<Operation>, origin: Span) -> Self {
        Self { is_part_of_word: true, ..Self::of_statements(list, origin) }
    }

    pub fn list(&self) -> &[Operation] {
        &self.list
    }

    pub fn statements(&self) -> impl Iterator<Item = Statement> {
        self.list.iter().zip(self.ranges()).map(|(&operation, range)| Statement {
            action: Action::Operation(operation),
            span: self.origin.with_range(range),
        })
    }

    pub fn span(&self, index: usize) -> Span {
        let range = self.ranges().nth(index).expect("each operation has a span");
        self.origin.with_range(range)
    }

    pub fn last_span(&self) -> &Span {
        self.last_span.get_or_init(|| {
            let mut end = self.origin.range.end;
            let mut lines = self.origin.as_str().split_inclusive('\n').rev().map(|line| {
                end -= line.len();
                end..end + line.len()
            });
            let range = lines.find_map(|line| self.ranges_within(line).last());
            self.origin.with_range(range.expect("there is at least one operation"))
        })
    }

    /// The span of each operation.
    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.ranges_within(self.origin.range.clone())
    }

    fn ranges_within(&self, part: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let steps = |(range, is_spelled): (Range<usize>, bool)| {
            let letters = if is_spelled { range.clone() } else { 0..0 };
            letters
                .map(|start| Range { start, end: start + 1 })
                .chain((!is_spelled).then_some(range))
        };
        let (word, statements) = if self.is_part_of_word { (part, 0..0) } else { (0..0, part) };
        std::iter::once((word, true)).chain(self.parse_again(statements)).flat_map(steps)
    }

    /// The span of each statement in a part, and whether it is spelled in letters.
    fn parse_again(&self, part: Range<usize>) -> impl Iterator<Item = (Range<usize>, bool)> {
        let bytes = self.origin.chunk.content().as_bytes();
        let (mut lines, mut phrases) = (HashMap::new(), StatementCache::default());
        let mut offset = part.start;
        std::iter::from_fn(move || {
            let start = Some(offset).filter(|&offset| offset < part.end)?;
            let rest = &bytes[start..];
            let shape = match (phrases.recall(rest), line_cache::key(rest)) {
                (Some((shape, _)), _) => shape,
                (_, Some(key)) if lines.contains_key(key) => Shape::clone(&lines[key]),
                (_, key) => {
                    let shape = self.shape(start);
                    match shape.next {
                        Some(length) => phrases.remember(rest, length, shape.clone()),
                        None => lines.extend(key.map(|key| (key, shape.clone()))),
                    }
                    shape
                }
            };
            offset += shape.next.or_else(|| Some(memchr::memchr(b'\n', rest)? + 1))?;
            Some((start + shape.range.start..start + shape.range.end, shape.is_spelled))
        })
    }

    fn shape(&self, start: usize) -> Shape {
        let text = &self.origin.chunk;
        let whole = grammar::parse(Rule::statement, text, start);
        let (range, is_spelled) = match whole.children().next() {
            Some(node) => (
                node.span().range,
                !node.is(Rule::put) && lower::named_direction(node.as_str()).is_none(),
            ),
            None => (whole.end()..whole.end(), true),
        };
        let ending = grammar::parse(Rule::ending, text, range.end);
        Shape {
            range: range.start - start..range.end - start,
            is_spelled,
            next: (!ending.as_str().ends_with('\n')).then(|| ending.end() - start),
        }
    }
}
