//! Arrows as swipes. Among letters, `→` may just as well mean "then", so a line cannot mix them.

use std::sync::Arc;

use super::error::Habit;
use super::grammar::{self, Rule};
use super::keywords;
use crate::language::diagnostic::{Diagnostic, Span};

/// The verdict on the last line that had an arrow. A line of many arrows is so scanned only once.
#[derive(Default)]
pub(super) struct ArrowLine {
    line: Option<Span>,
    is_mixed: bool,
}

impl ArrowLine {
    /// Refuses an arrow on a line that has letters too.
    pub fn check(&mut self, arrow: &Span) -> Result<(), Diagnostic> {
        if !self.contains(arrow) {
            let line = arrow.with_range(arrow.chunk.line_around(arrow.range.start));
            self.is_mixed = is_mixed(&line);
            self.line = Some(line);
        }
        if self.is_mixed {
            let help = "write all the swipes of a line as letters, or all as arrows";
            return Err(Habit::MixedArrows.at(arrow).with_help(help));
        }
        Ok(())
    }

    fn contains(&self, arrow: &Span) -> bool {
        self.line.as_ref().is_some_and(|line| {
            Arc::ptr_eq(&line.chunk, &arrow.chunk) && line.range.contains(&arrow.range.start)
        })
    }
}

/// Whether an arrow on the line may mean "then": the line has a swipe in letters, or its only
/// arrows are a `→` between each two `P`s, as in `P 1 1 2 → P 1 2 4`.
fn is_mixed(line: &Span) -> bool {
    if !line.as_str().bytes().any(|byte| byte.is_ascii_alphabetic()) {
        return false;
    }
    let statements = keywords::statements();
    let mut puts = 0;
    let mut arrows = 0;
    let mut may_be_separators = true;
    // In `keypad 2 from D`, the `D` is no swipe.
    let mut is_in_command = false;
    let mut offset = line.range.start;
    while offset < line.range.end {
        let token = grammar::token(&line.chunk, offset);
        offset = token.end();
        if token.is(Rule::stop) {
            is_in_command = false;
        }
        if is_in_command || !token.is(Rule::word) {
            continue;
        }
        for word in token.as_str().split(keywords::is_arrow) {
            if keywords::is_swipes(word) {
                return true;
            } else if word.eq_ignore_ascii_case("P") {
                puts += 1;
            } else if keywords::is_among(word, &statements) {
                is_in_command = true;
            }
        }
        for arrow in token.as_str().matches(keywords::is_arrow) {
            arrows += 1;
            let follows_one_put = arrows == puts;
            if arrow != "→" || !follows_one_put {
                may_be_separators = false;
            }
        }
    }
    may_be_separators && puts == arrows + 1
}
