//! Any text as the grammar's tokens, each judged alone. `analysis::highlights` judges them in place.

use std::ops::Range;
use std::sync::Arc;

use super::grammar::{self, Rule};
use super::keywords::{self, is_among};
use super::lower;
use crate::language::diagnostic::SourceChunk;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    /// Swipes, or a `P`.
    Operation,
    Keyword,
    Word,
    Number,
    String,
    Mark,
    /// A `;`, or a line end with any comment before it.
    Stop,
}

pub(crate) fn tokens(typed: &str) -> Vec<(Token, Range<usize>)> {
    let text = Arc::new(SourceChunk::new("".into(), 1, format!("{typed}\n")));
    let mut tokens = Vec::new();
    let mut offset = 0;
    while offset < typed.len() {
        let node = grammar::token(&text, offset);
        let token = match node.rule() {
            Rule::stop => Token::Stop,
            Rule::number => Token::Number,
            Rule::string | Rule::open_string => Token::String,
            Rule::word => word(node.as_str()),
            _ => Token::Mark,
        };
        offset = node.end();
        if node.start() < typed.len() {
            tokens.push((token, node.start()..offset.min(typed.len())));
        }
    }
    tokens
}

fn word(word: &str) -> Token {
    if lower::is_swipes(word) || is_among(word, &["P"]) {
        Token::Operation
    } else if keywords::forms_with(word).next().is_some() {
        Token::Keyword
    } else {
        Token::Word
    }
}
