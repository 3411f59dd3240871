//! `:list`.

use super::Session;
use crate::debugger::timeline::Breakpoint;
use crate::debugger::view;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::report::palette;

/// How many lines are shown on each side of the position.
const CONTEXT_LINES: usize = 5;

impl Session<'_> {
    pub(super) fn list(&mut self) -> Result<(), Diagnostic> {
        self.require_script()?;
        let (script, style) = (self.timeline.script(), self.host.stderr_style());
        let next = script.span(self.timeline.script_steps());
        let breakpoint_line = |(_, breakpoint): (usize, &Breakpoint)| match *breakpoint {
            Breakpoint::Line(line) => Some(script.span(script.first_step_from(line))?.line()),
            _ => None,
        };
        let marked: Vec<_> = self.breakpoints.iter().filter_map(breakpoint_line).collect();
        let lines = lines_around(&next.clone().unwrap_or_else(|| script.end()));
        let digits = lines.last().map_or(0, |last| last.line().to_string().len());

        let mut text = String::new();
        for start in &lines {
            let line = start.line();
            let next = next.as_ref().filter(|next| next.line() == line);
            let star = style.paint(palette::BAD, if marked.contains(&line) { '*' } else { ' ' });
            let arrow = style.paint(palette::ACCENT, if next.is_some() { '>' } else { ' ' });
            let gutter = format!("{star}{arrow} {line:>digits$}");
            text += &view::script_line(&gutter, next.unwrap_or(start), next.is_some(), style);
        }
        if next.is_none() {
            text += &style.paint(palette::ACCENT, " >");
            text += " the end\n";
        }
        self.host.eprint(&text)?;
        if self.breakpoints.iter().next().is_some() { self.list_breakpoints() } else { Ok(()) }
    }
}

/// The start of each line near a span.
fn lines_around(span: &Span) -> Vec<Span> {
    let (text, length) = (&span.chunk, span.chunk.content().len());
    let start_of = |offset: usize| text.content()[..offset].rfind('\n').map_or(0, |end| end + 1);
    let previous = |&start: &usize| Some(start_of(start.checked_sub(1)?));
    let following = |&start: &usize| Some(start + text.content()[start..].find('\n')? + 1);
    let earlier: Vec<_> = std::iter::successors(Some(start_of(span.range.start)), previous)
        .take(CONTEXT_LINES + 1)
        .collect();
    let starts = std::iter::successors(earlier.last().copied(), following);
    let starts = starts.take(earlier.len() + CONTEXT_LINES).filter(|&start| start < length);
    starts.map(|start| span.with_range(start..start)).collect()
}
