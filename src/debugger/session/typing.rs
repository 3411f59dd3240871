//! Steps that are not the script's: typed statements, `:play` and `:solve`.

use super::Session;
use crate::debugger::command::Move;
use crate::debugger::solution::Solution;
use crate::debugger::{Play, view};
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::{counted, quoted, shortened};
use crate::language::solve::{self, SearchResult};
use crate::language::syntax::{Command, Condition, Item};
use crate::report::step_text;

impl Session<'_> {
    /// Runs a line of statements. [`Self::show_typed_change`] draws the result.
    pub(super) fn enter(&mut self, items: Vec<Item>) -> Result<(), Diagnostic> {
        let sets_board = items.iter().any(|item| match item {
            Item::Command(statement) => {
                matches!(
                    statement.command(),
                    Some(Command::Init(_) | Command::Test(_))
                )
            }
            Item::Operations(_) | Item::Error(..) => true,
        });
        let before = self.timeline.now().clone();
        let outcome = self.timeline.enter(items, self.host);
        if self.timeline.position() > before.position {
            // An empty line must not undo the step, and a solution no longer solves anything.
            (self.repeat, self.solution) = (None, None);
            self.undrawn.get_or_insert((before, false)).1 |= sets_board;
        }
        outcome
    }

    pub(super) fn show_typed_change(&mut self) -> Result<(), Diagnostic> {
        let Some((before, sets_board)) = self.undrawn.take() else {
            return Ok(());
        };
        let (machine, style) = (self.timeline.machine(), self.host.style());
        if sets_board {
            self.host
                .show(&view::change(&before, &self.timeline, style))?;
        }
        if !sets_board || machine.keypad() != before.machine.keypad() {
            self.host.show(&view::keypad(machine, style))?;
        }
        self.show_inserted(self.timeline.position() - before.position)
    }

    pub(super) fn play(&mut self) -> Result<(), Diagnostic> {
        let start = self.timeline.position();
        self.host.play(&mut Play::new(&mut self.timeline))?;
        (self.repeat, self.solution) = (None, None);
        self.show_state(None)?;
        let steps = self.timeline.position() - start;
        self.info(&format!(
            "played {}; `:save FILE` writes the game",
            counted(steps, "step")
        ))?;
        self.show_inserted(steps)
    }

    pub(super) fn solve(&mut self, condition: &Condition) -> Result<(), Diagnostic> {
        let progress = &mut |fraction| self.host.progress(fraction);
        let swipes = match solve::solve(self.timeline.machine(), condition, None, progress)? {
            SearchResult::Solved(swipes) => swipes,
            SearchResult::Impossible(proof) => return Err(proof.into()),
        };
        self.host.print_line(&solve::as_script(&swipes))?;
        let condition = shortened(&condition.to_string(), 60);
        if swipes.is_empty() {
            (self.repeat, self.solution) = (None, None);
            return self.info(&format!("{condition} is already true"));
        }
        self.solution = Some(Solution::new(self.timeline.position(), &swipes, condition));
        self.repeat = Some(Move::Step(1));
        let count = counted(swipes.len(), "swipe");
        self.info(&format!(
            "{count}; Enter takes the next, and `:continue` takes all"
        ))
    }

    pub(super) fn show_dropped(&mut self, count: usize) -> Result<(), Diagnostic> {
        if count == 0 {
            return Ok(());
        }
        self.info(&format!("dropped {}", counted(count, "typed step")))
    }

    /// In the middle of a script, `l` or `up` may have been meant as a debugger's command.
    fn show_inserted(&mut self, count: usize) -> Result<(), Diagnostic> {
        let (next, last) = (self.timeline.next_in_script(), self.timeline.last_step());
        let (Some(next), Some(last), 1..) = (next, last, count) else {
            return Ok(());
        };
        let line = next.line();
        self.warn(&if count == 1 {
            format!(
                "inserted {} at line {line}; `:undo` drops it",
                quoted(&step_text(&last))
            )
        } else {
            format!("inserted {count} steps at line {line}; `:undo {count}` drops them")
        })
    }
}
