//! Arrows as swipes. Among letters, `→` may just as well mean "then", so a line cannot mix them.

use std::sync::Arc;

use super::error::Habit;
use super::grammar::{self, Rule};
use super::keywords::{self, arrow_direction};
use crate::board::Direction;
use crate::language::diagnostic::{Diagnostic, Span};

/// The last line that had an arrow, so that a line of many is looked at once.
#[derive(Default)]
pub(super) struct ArrowLine {
    line: Option<Span>,
    is_mixed: bool,
}

impl ArrowLine {
    /// Refuses an arrow on a line that has letters too.
    pub fn check(&mut self, arrow: &Span) -> Result<(), Diagnostic> {
        let has_arrow = |line: &Span| {
            Arc::ptr_eq(&line.chunk, &arrow.chunk) && line.range.contains(&arrow.range.start)
        };
        if !self.line.as_ref().is_some_and(has_arrow) {
            let line = arrow.with_range(arrow.chunk.line_around(arrow.range.start));
            *self = Self {
                is_mixed: is_mixed(&line),
                line: Some(line),
            };
        }
        let help = "write all the swipes of a line as letters, or all as arrows";
        if self.is_mixed {
            Err(Habit::MixedArrows.at(arrow).with_help(help))
        } else {
            Ok(())
        }
    }
}

/// Whether the line has a swipe in letters, or its only arrows are a `→` between each two `P`s.
fn is_mixed(line: &Span) -> bool {
    if !line.as_str().bytes().any(|byte| byte.is_ascii_alphabetic()) {
        return false;
    }
    let statements = keywords::statements();
    let (mut offset, mut is_in_command) = (line.range.start, false);
    let (mut puts, mut arrows, mut could_be_separators) = (0, 0, true);
    while offset < line.range.end {
        let token = grammar::token(&line.chunk, offset);
        offset = token.end();
        is_in_command &= !token.is(Rule::stop);
        if is_in_command || !token.is(Rule::word) {
            continue;
        }
        for word in token.as_str().split(|sign| arrow_direction(sign).is_some()) {
            if keywords::is_swipes(word) {
                return true;
            }
            puts += usize::from(word.eq_ignore_ascii_case("P"));
            is_in_command |= keywords::is_among(word, &statements);
        }
        for arrow in token.as_str().chars().filter_map(arrow_direction) {
            arrows += 1;
            could_be_separators &= arrow == Direction::Right && arrows == puts;
        }
    }
    could_be_separators && puts == arrows + 1
}
