//! The swipes that `:solve` found.

use std::sync::Arc;

use super::view;
use crate::board::{Direction, Operation};
use crate::language::diagnostic::SourceChunk;
use crate::language::diagnostic::wording::counted;
use crate::language::solve;
use crate::language::syntax::Statement;
use crate::report::{OutputStyle, palette};

/// Swipes that `:step` takes before it goes on with the script. Each becomes a typed step.
pub(super) struct Solution {
    /// The position that it was found from.
    pub start: usize,
    swipes: Vec<Statement>,
    condition: String,
}

impl Solution {
    pub fn new(start: usize, directions: &[Direction], condition: String) -> Self {
        let line = solve::as_script(directions) + "\n";
        let text = Arc::new(SourceChunk::new("<solution>".into(), 1, line));
        let offsets = (0..).step_by("L ".len());
        let swipe = |(&to, offset)| Statement::operation_at(Operation::Swipe(to), &text, offset);
        Self {
            start,
            swipes: directions.iter().zip(offsets).map(swipe).collect(),
            condition,
        }
    }

    /// The swipe to take from a position, unless it is past them.
    pub fn swipe_at(&self, position: usize) -> Option<&Statement> {
        self.swipes.get(position - self.start)
    }

    /// Where a position is among the swipes, unless it is past them.
    pub fn position(&self, position: usize, style: OutputStyle) -> Option<String> {
        let (done, count) = (position - self.start, self.swipes.len());
        let heading = |text: String| view::message(&text, palette::STRONG, style);
        let Some(next) = self.swipes.get(done) else {
            let text = format!(
                "solved: {} after {}",
                self.condition,
                counted(count, "swipe")
            );
            return (done == count).then(|| heading(text));
        };
        let line = view::script_line("", &next.span, style);
        Some(heading(format!("solution: before swipe {} of {count}", done + 1)) + &line)
    }
}
