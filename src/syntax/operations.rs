//! A stretch of operations, and the way back from each to its place in the script.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;

use super::grammar::{self, Rule};
use super::{Action, Statement, head, line_memory};
use crate::board::{Direction, Operation};
use crate::diagnostic::Site;

/// Operations that follow one another in a script; at least one.
#[derive(Debug)]
pub(crate) struct Operations {
    list: Vec<Operation>,
    /// Either the letters that spell them, or an empty site from which they can be parsed again.
    origin: Site,
    last_site: OnceLock<Site>,
}

/// Where the steps of one statement are, relative to the offset that it was parsed from.
#[derive(Clone)]
struct Shape {
    span: Range<usize>,
    is_spelled: bool,
    /// Absent when the statement ends its line.
    next: Option<usize>,
}

impl Operations {
    pub(super) fn new(list: Vec<Operation>, origin: Site) -> Self {
        let last_site = OnceLock::new();
        Self { list, origin, last_site }
    }

    pub fn list(&self) -> &[Operation] {
        &self.list
    }

    pub fn statements(&self) -> impl Iterator<Item = Statement> {
        self.list.iter().zip(self.spans()).map(|(&operation, span)| Statement {
            action: Action::Operation(operation),
            site: self.origin.with_span(span),
        })
    }

    pub fn site(&self, index: usize) -> Site {
        let span = self.spans().nth(index).expect("each operation has a span");
        self.origin.with_span(span)
    }

    pub fn last_site(&self) -> &Site {
        self.last_site.get_or_init(|| self.site(self.list.len() - 1))
    }

    /// The span of each operation.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        let bytes = self.origin.text.content().as_bytes();
        let steps = move |(span, is_spelled): (Range<usize>, bool)| {
            let letters = if is_spelled { span.clone() } else { 0..0 };
            let letters = letters.filter(move |&at| Direction::from_letter(bytes[at]).is_some());
            letters
                .map(|start| Range { start, end: start + 1 })
                .chain((!is_spelled).then_some(span))
        };
        let spelled = (!self.origin.span.is_empty()).then(|| (self.origin.span.clone(), true));
        spelled.into_iter().chain(self.parse_again()).flat_map(steps).take(self.list.len())
    }

    /// The span of each statement from the origin on, and whether it is spelled in letters.
    fn parse_again(&self) -> impl Iterator<Item = (Range<usize>, bool)> {
        let bytes = self.origin.text.content().as_bytes();
        let mut shapes = HashMap::new();
        let mut offset = self.origin.span.start;
        std::iter::from_fn(move || {
            let start = offset;
            let shape = match line_memory::key(&bytes[start..]) {
                Some(key) => shapes.entry(key).or_insert_with(|| self.shape(start)).clone(),
                None => self.shape(start),
            };
            offset += shape.next.or_else(|| Some(memchr::memchr(b'\n', &bytes[start..])? + 1))?;
            Some((start + shape.span.start..start + shape.span.end, shape.is_spelled))
        })
    }

    fn shape(&self, start: usize) -> Shape {
        let text = &self.origin.text;
        let whole = grammar::parse(Rule::statement, text, start);
        let (span, is_spelled) = match whole.children().next() {
            Some(node) => (
                node.site().span,
                !node.is(Rule::put) && head::named_direction(node.as_str()).is_none(),
            ),
            None => (whole.end()..whole.end(), true),
        };
        let ending = grammar::parse(Rule::ending, text, span.end);
        Shape {
            span: span.start - start..span.end - start,
            is_spelled,
            next: (!ending.as_str().ends_with('\n')).then(|| ending.end() - start),
        }
    }
}
