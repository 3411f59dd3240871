//! The places that `:goto` and `:break` can name, and finding them among a timeline's steps.

use std::fmt;

use super::script::Script;
use super::timeline::StepSequence;
use crate::language::diagnostic::wording::{closest, quoted};
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};
use crate::language::syntax::string_literal;

/// A place between two steps.
#[derive(Clone)]
pub(super) enum NamedPlace {
    /// Just before the script's first step on this line or after it.
    Line(usize),
    /// Just after a `test`, in the script or typed. The span is the case's name as the command has
    /// it, with or without quotes.
    Case(Span),
}

/// Where a place was found.
enum FoundPlace {
    /// Before the script's step with this index, which may be one past the last.
    InScript { index: usize },
    /// Just after a typed `test`.
    Typed { position: usize },
}

impl NamedPlace {
    /// The place's position on the timeline. It fails if there is no such case.
    pub fn position(&self, steps: &StepSequence) -> Result<usize, Diagnostic> {
        Ok(match self.find(steps)? {
            FoundPlace::InScript { index } => steps.position_of(index),
            FoundPlace::Typed { position } => position,
        })
    }

    /// Where a breakpoint on this place is hit, if anywhere. Its case may be gone after `:undo` or
    /// `:reload`, and the end of the script is no place to stop.
    pub fn breakpoint_position(&self, steps: &StepSequence) -> Option<usize> {
        match self.find(steps).ok()? {
            FoundPlace::InScript { index } if index == steps.script().steps.len() => None,
            FoundPlace::InScript { index } => Some(steps.position_of(index)),
            FoundPlace::Typed { position } => Some(position),
        }
    }

    /// The script's line before which a breakpoint on this place stops, or `None` for a typed case.
    /// It fails if the breakpoint would never be hit.
    pub fn breakpoint_line(&self, steps: &StepSequence) -> Result<Option<usize>, Diagnostic> {
        let FoundPlace::InScript { index } = self.find(steps)? else {
            return Ok(None);
        };
        match steps.script().steps.statement(index) {
            Some(step) => Ok(Some(step.line())),
            None => Err(self.no_step_after(steps.script())),
        }
    }

    /// If several cases have the name, it means the script's, or else the one that was typed last.
    fn find(&self, steps: &StepSequence) -> Result<FoundPlace, Diagnostic> {
        let script = steps.script();
        let written = match self {
            Self::Line(line) => {
                let index = script.steps.count_before_line(*line);
                return Ok(FoundPlace::InScript { index });
            }
            Self::Case(written) => written,
        };
        for case in &script.cases {
            if spells(written, &case.name) {
                let index = case.first_step;
                return Ok(FoundPlace::InScript { index });
            }
        }
        for case in steps.typed_cases().iter().rev() {
            if spells(written, &case.name) {
                let position = case.position;
                return Ok(FoundPlace::Typed { position });
            }
        }
        Err(unknown_case(written, steps))
    }

    fn no_step_after(&self, script: &Script) -> Diagnostic {
        let name = script.name();
        let message = match self {
            Self::Line(line) => format!("{name} has no step on line {line} or after it"),
            Self::Case(written) => format!("{name} has no step in case {}", quoted_case(written)),
        };
        let help = syntax_error_help(script)
            .unwrap_or_else(|| "`:continue` stops at the end by itself".to_owned());
        Diagnostic::new(Code::Usage, message).with_help(help)
    }
}

impl fmt::Display for NamedPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "before line {line}"),
            Self::Case(written) => write!(f, "at the start of case {}", quoted_case(written)),
        }
    }
}

/// Whether an argument is this name, with or without quotes.
fn spells(written: &Span, name: &str) -> bool {
    written.as_str() == name || written.as_str() == string_literal(name)
}

fn unknown_case(written: &Span, steps: &StepSequence) -> Diagnostic {
    let script = steps.script();
    let case = quoted_case(written);
    let message = if steps.typed_cases().is_empty() {
        format!("{} has no case named {case}", script.name())
    } else {
        format!("there is no case named {case}")
    };
    let error = Diagnostic::new(Code::Usage, message)
        .at(written, "expected a line number or the name of a case");
    if let Some(help) = syntax_error_help(script) {
        return error.with_help(help);
    }
    let names = steps.case_names();
    if names.is_empty() {
        return error.with_help("the script has no `test` statement, so write a line number");
    }
    let start = without_quotes(written).to_lowercase();
    let mut completions = names.clone();
    completions.retain(|name| name.to_lowercase().starts_with(&start));
    if completions.len() > 1 {
        let count = completions.len();
        return error.with_help(format!("{count} names start like this, and Tab lists them"));
    }
    match closest(without_quotes(written), names.iter().map(String::as_str)) {
        Some(meant) => error.with_fix(Fix::rewrite(written, &string_literal(meant))),
        None => error.with_help("Tab completes the name of a case"),
    }
}

/// Explains that a syntax error keeps the rest of the script out of reach, if one does.
fn syntax_error_help(script: &Script) -> Option<String> {
    let line = script.error.as_ref()?.line()?;
    Some(format!("the steps end at the error on line {line}"))
}

/// A case's name for a message, the same whether or not it was written in quotes.
fn quoted_case(written: &Span) -> String {
    quoted(without_quotes(written))
}

fn without_quotes(written: &Span) -> &str {
    let text = written.as_str();
    let inside = text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside.unwrap_or(text)
}
