//! `:break`, `:watch` and `:delete`, and the words for a stop that was reached.

use super::Session;
use crate::debugger::timeline::{Hit, Stop};
use crate::language::diagnostic::wording::{counted, quoted, shortened};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::Value;
use crate::report::{draw_board, step_text};

impl Session<'_> {
    pub(super) fn add_stop(&mut self, stop: Stop) -> Result<(), Diagnostic> {
        let stop =
            if let Stop::Line(line) = stop { Stop::Line(self.line_with_step(line)?) } else { stop };
        // A later `init` or layout may give the query a value, so this is no error.
        let trouble = stop.query().and_then(|query| self.timeline.machine().question(query).err());
        let text = describe(&stop);
        let number = self.stops.add(stop);
        self.note(&format!("stop {number}: {text}"))?;
        trouble.map_or(Ok(()), |error| self.say(&format!("no value for now: {}", error.message())))
    }

    pub(super) fn list_stops(&mut self) -> Result<(), Diagnostic> {
        let line = |(number, stop)| format!("stop {number}: {}", describe(stop));
        let lines: Vec<_> = self.stops.iter().map(line).collect();
        if lines.is_empty() {
            return self.note("there are no stops");
        }
        lines.iter().try_for_each(|line| self.note(line))
    }

    pub(super) fn delete(&mut self, number: Option<usize>) -> Result<(), Diagnostic> {
        let Some(number) = number else {
            let count = self.stops.clear();
            return self.note(&format!("removed {}", counted(count, "stop")));
        };
        let stop = self.stops.remove(number).ok_or_else(|| {
            Diagnostic::new(Code::Usage, format!("there is no stop {number}"))
                .with_help("`:break` lists the stops with their numbers")
        })?;
        self.note(&format!("removed stop {number}: {}", describe(&stop)))
    }

    /// A board does not fit in a sentence, so its old value goes above the new one.
    pub(super) fn show_board_before(&mut self, hits: &[Hit]) -> Result<(), Diagnostic> {
        for hit in hits {
            if let Hit::Change { before, .. } = hit
                && let Some(Value::Board(board)) = before.as_deref()
            {
                self.note("before")?;
                self.show(&draw_board(board, &[], self.console.stderr_style))?;
                return self.note("after");
            }
        }
        Ok(())
    }

    pub(super) fn tell_of_hit(&mut self, hit: &Hit) -> Result<(), Diagnostic> {
        let step = match self.timeline.last_step() {
            Some((step, true)) => format!("the typed {}", quoted(&step_text(&step))),
            Some((step, false)) => format!("{} on line {}", quoted(&step_text(&step)), step.line()),
            None => String::new(),
        };
        let (number, before, after) = match hit {
            Hit::FailedExpect => return self.say(&format!("stopped: {step} failed")),
            Hit::Line(number) => {
                let place = self.stops.get(*number).map(describe).unwrap_or_default();
                return self.say(&format!("stop {number}: {place}"));
            }
            Hit::Change { number, before, after } => (number, before.as_deref(), after.as_deref()),
        };
        if let Some(Value::Board(_)) = before {
            return self.say(&format!("stop {number}: {step} changed the board"));
        }
        let query = self.stops.get(*number).and_then(Stop::query).map(ToString::to_string);
        let [before, after] = [before, after].map(|value| {
            value.map_or("no value".to_owned(), |value| shortened(&value.on_one_line(), 44))
        });
        let query = query.unwrap_or_default();
        self.say(&format!("stop {number}: {step} changed {query} from {before} to {after}"))
    }

    /// The line itself, or the next one that has a step.
    fn line_with_step(&self, line: usize) -> Result<usize, Diagnostic> {
        self.require_script()?;
        let script = self.timeline.script();
        let step = script.statement(script.first_step_from(line)).ok_or_else(|| {
            let help = match script.error().and_then(Diagnostic::line) {
                Some(error) => format!("the steps end at the error on line {error}"),
                None => "`:continue` stops at the end by itself".to_owned(),
            };
            let message = format!("{} has no step on line {line} or after it", script.name());
            Diagnostic::new(Code::Usage, message).with_help(help)
        })?;
        Ok(step.line())
    }
}

fn describe(stop: &Stop) -> String {
    shortened(&stop.to_string(), 100)
}
