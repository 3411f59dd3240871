//! The pest parser, and a view of its results in terms of spans.

use std::sync::Arc;

use pest::Parser as _;
use pest::iterators::{Pair, Pairs};

use crate::language::diagnostic::{SourceChunk, Span};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/ops.pest"]
#[grammar = "../grammar/grid.pest"]
#[grammar = "../grammar/loose.pest"]
struct Grammar;

/// A match of one rule.
#[derive(Clone)]
pub(super) struct Node<'a> {
    chunk: &'a Arc<SourceChunk>,
    /// Where in the text the parse began.
    base: usize,
    pair: Pair<'a, Rule>,
}

/// The matches inside a [`Node`].
#[derive(Clone)]
pub(super) struct Children<'a> {
    chunk: &'a Arc<SourceChunk>,
    base: usize,
    pairs: Pairs<'a, Rule>,
}

/// Matches one of the rules that cannot fail, at an offset before the text's last line end.
pub(super) fn parse(rule: Rule, chunk: &Arc<SourceChunk>, base: usize) -> Node<'_> {
    let pairs = Grammar::parse(rule, &chunk.content()[base..]).expect("the rule has a catch-all");
    Children { chunk, base, pairs }.required()
}

/// The same, for a text that stands alone.
pub(super) fn parse_text(rule: Rule, text: &str) -> Pair<'_, Rule> {
    let mut pairs = Grammar::parse(rule, text).expect("the rule has a catch-all");
    pairs.next().expect("the rule is not silent")
}

/// The matches inside a rule, or none if the text does not fit and so the rule gave `missing`.
pub(super) fn parts(rule: Rule, text: &str) -> Option<Pairs<'_, Rule>> {
    let parts = parse_text(rule, text).into_inner();
    match parts.peek() {
        Some(first) if first.as_rule() == Rule::missing => None,
        _ => Some(parts),
    }
}

/// The token that starts at an offset, or after spaces there.
pub(super) fn token(chunk: &Arc<SourceChunk>, offset: usize) -> Node<'_> {
    parse(Rule::token, chunk, offset).first_child()
}

impl<'a> Node<'a> {
    pub fn rule(&self) -> Rule {
        self.pair.as_rule()
    }

    pub fn is(&self, rule: Rule) -> bool {
        self.rule() == rule
    }

    pub fn chunk(&self) -> &'a Arc<SourceChunk> {
        self.chunk
    }

    pub fn as_str(&self) -> &'a str {
        self.pair.as_str()
    }

    pub fn start(&self) -> usize {
        self.base + self.pair.as_span().start()
    }

    pub fn end(&self) -> usize {
        self.base + self.pair.as_span().end()
    }

    /// Its place, without the spaces that pest skipped in search of an optional part.
    pub fn span(&self) -> Span {
        let length = self.as_str().trim_end().len();
        Span::new(self.chunk, self.start()..self.start() + length)
    }

    /// The token that stands where this starts.
    pub fn token(&self) -> Node<'a> {
        token(self.chunk, self.start())
    }

    pub fn children(&self) -> Children<'a> {
        Children {
            chunk: self.chunk,
            base: self.base,
            pairs: self.pair.clone().into_inner(),
        }
    }

    /// The first match inside it, which the grammar guarantees.
    pub fn first_child(&self) -> Node<'a> {
        self.children().required()
    }

    /// The matches after the keyword that this starts with.
    pub fn arguments(&self) -> Children<'a> {
        let mut children = self.children();
        children.next();
        children
    }
}

impl<'a> Children<'a> {
    /// The next match, which the grammar guarantees.
    pub fn required(&mut self) -> Node<'a> {
        self.next().expect("the grammar has a match here")
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        Some(Node {
            chunk: self.chunk,
            base: self.base,
            pair: self.pairs.next()?,
        })
    }
}
