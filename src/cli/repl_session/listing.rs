//! `:list`.

use super::{Session, view};
use crate::debugger::timeline::Stop;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::report::palette;

/// How many lines are shown on each side of the position.
const REACH: usize = 5;

impl Session<'_> {
    pub(super) fn list(&mut self) -> Result<(), Diagnostic> {
        self.require_script()?;
        let (script, style) = (self.timeline.script(), self.console.stderr_style);
        let next = script.span(self.timeline.script_steps());
        let stopped_line = |(_, stop): (usize, &Stop)| match *stop {
            Stop::Line(line) => Some(script.span(script.first_step_from(line))?.line()),
            _ => None,
        };
        let stopped: Vec<_> = self.stops.iter().filter_map(stopped_line).collect();
        let lines = lines_around(&next.clone().unwrap_or_else(|| script.end()));
        let digits = lines.last().map_or(0, |last| last.line().to_string().len());

        let mut text = String::new();
        for start in &lines {
            let line = start.line();
            let next = next.as_ref().filter(|next| next.line() == line);
            let stop = style.paint(palette::BAD, if stopped.contains(&line) { '*' } else { ' ' });
            let arrow = style.paint(palette::ACCENT, if next.is_some() { '>' } else { ' ' });
            let gutter = format!("{stop}{arrow} {line:>digits$}");
            text += &view::script_line(&gutter, next.unwrap_or(start), next.is_some(), style);
        }
        if next.is_none() {
            text += &style.paint(palette::ACCENT, " >");
            text += " the end\n";
        }
        self.show(&text)?;
        if self.stops.iter().next().is_some() { self.list_stops() } else { Ok(()) }
    }
}

/// The start of each line near a span.
fn lines_around(span: &Span) -> Vec<Span> {
    let (text, length) = (&span.chunk, span.chunk.content().len());
    let start_of = |offset: usize| text.content()[..offset].rfind('\n').map_or(0, |end| end + 1);
    let previous = |&start: &usize| Some(start_of(start.checked_sub(1)?));
    let following = |&start: &usize| Some(start + text.content()[start..].find('\n')? + 1);
    let earlier: Vec<_> =
        std::iter::successors(Some(start_of(span.range.start)), previous).take(REACH + 1).collect();
    let starts = std::iter::successors(earlier.last().copied(), following);
    let starts = starts.take(earlier.len() + REACH).filter(|&start| start < length);
    starts.map(|start| span.with_range(start..start)).collect()
}
