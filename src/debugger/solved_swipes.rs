//! The swipes that `:solve` found, while they can be stepped through.

use std::sync::Arc;

use super::breakpoints::{Breakpoints, Hit};
use super::timeline::Timeline;
use super::{listing, view};
use crate::board::{Direction, Operation};
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Diagnostic, SourceChunk};
use crate::language::machine::Sink;
use crate::language::solve;
use crate::language::syntax::{Item, Statement};
use crate::report::OutputStyle;

/// Swipes that `:step` takes before it goes on with the script. Each becomes a typed step.
pub(super) struct SolvedSwipes {
    /// The position that the search started from.
    pub start: usize,
    swipes: Vec<Statement>,
    condition: String,
}

impl SolvedSwipes {
    pub fn new(start: usize, directions: &[Direction], condition: String) -> Self {
        let line = solve::as_script(directions) + "\n";
        let text = Arc::new(SourceChunk::new("<solution>".into(), 1, line));
        let mut swipes = Vec::new();
        for (index, &direction) in directions.iter().enumerate() {
            // Each swipe is written as a letter and a space.
            let offset = index * "L ".len();
            let swipe = Operation::Swipe(direction);
            swipes.push(Statement::operation_at(swipe, &text, offset));
        }
        Self {
            start,
            swipes,
            condition,
        }
    }

    /// The swipe to take next, unless the timeline is past them all.
    pub fn next(&self, timeline: &Timeline) -> Option<&Statement> {
        self.swipes.get(timeline.position() - self.start)
    }

    /// Whether the timeline stands just after the last swipe.
    pub fn is_just_finished(&self, timeline: &Timeline) -> bool {
        timeline.position() == self.start + self.swipes.len()
    }

    /// Takes `count` swipes, or as many as are left.
    pub fn step(&self, count: usize, timeline: &mut Timeline) -> Result<(), Diagnostic> {
        let taken = timeline.position() - self.start;
        for swipe in self.swipes.iter().skip(taken).take(count) {
            timeline.insert(&Item::Command(swipe.clone()))?;
        }
        Ok(())
    }

    /// Takes swipes until one hits a breakpoint on a query, and returns the hits there.
    pub fn run_forward(
        &self,
        timeline: &mut Timeline,
        breakpoints: &Breakpoints,
        sink: &mut dyn Sink,
    ) -> Result<Vec<Hit>, Diagnostic> {
        let mut hits = Vec::new();
        while hits.is_empty() && self.next(timeline).is_some() {
            let mut before = timeline.now().clone();
            self.step(1, timeline)?;
            let end = timeline.position();
            hits = breakpoints.next_changes(timeline.steps(), &mut before, end, sink)?;
        }
        Ok(hits)
    }

    /// Says where the timeline stands among the swipes, unless it has gone on into the script.
    pub fn describe_position(&self, timeline: &Timeline, style: OutputStyle) -> Option<String> {
        let taken = timeline.position() - self.start;
        let count = self.swipes.len();
        if let Some(next) = self.swipes.get(taken) {
            let heading = format!("solution: before swipe {} of {count}", taken + 1);
            let line = listing::script_line("", &next.span, style);
            Some(view::heading(&heading, style) + &line)
        } else if self.is_just_finished(timeline) {
            let swipes = counted(count, "swipe");
            let heading = format!("solved: {} after {swipes}", self.condition);
            Some(view::heading(&heading, style))
        } else {
            None
        }
    }
}
