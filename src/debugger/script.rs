//! A script held in memory, and the places in it that `:goto` and `:break` can name.

use std::fmt;
use std::sync::Arc;

use super::step_list::StepList;
use crate::language::diagnostic::wording::{closest, quoted};
use crate::language::diagnostic::{Code, Diagnostic, Fix, SourceChunk, Span};
use crate::language::syntax::{Item, string_literal};

/// The steps of a script, up to its first syntax error.
pub(super) struct Script {
    pub steps: StepList,
    cases: Vec<CaseStart>,
    /// The syntax error that follows the last step.
    pub error: Option<Diagnostic>,
}

struct CaseStart {
    name: String,
    /// The index of the step that follows the case's `test`.
    first_step: usize,
}

/// A place between two steps of a script.
#[derive(Clone)]
pub(super) enum ScriptPlace {
    /// Just before the first step on this line or after it.
    Line(usize),
    /// Just after a `test`. The span is the case's name as it was typed, with or without quotes.
    Case(Span),
}

impl Script {
    /// A script with no steps yet. Its items are added with [`Self::push`].
    pub fn new(text: Arc<SourceChunk>) -> Self {
        Self {
            steps: StepList::new(text),
            cases: Vec::new(),
            error: None,
        }
    }

    pub fn empty() -> Self {
        Self::new(Arc::new(SourceChunk::new("".into(), 1, String::new())))
    }

    /// Adds the next item of the text. Nothing after a syntax error can be reached, so it is ignored.
    pub fn push(&mut self, item: &Item) -> Result<(), Diagnostic> {
        if self.error.is_some() {
            return Ok(());
        }
        if self.steps.push(item).is_err() {
            return Err(out_of_memory(self.name()));
        }
        match item {
            Item::Operations(_) => {}
            Item::Command(statement) => {
                if let Some(name) = statement.test_name() {
                    self.cases.push(CaseStart {
                        name: name.to_owned(),
                        first_step: self.steps.len(),
                    });
                }
            }
            Item::Error(error, _) => self.error = Some(error.clone()),
        }
        Ok(())
    }

    pub fn name(&self) -> &str {
        self.steps.text().file()
    }

    pub fn case_names(&self) -> impl Iterator<Item = &str> {
        self.cases.iter().map(|case| case.name.as_str())
    }

    /// The empty span at the end of the text.
    pub fn end(&self) -> Span {
        let length = self.steps.text().content().len();
        Span::new(self.steps.text(), length..length)
    }

    /// How many steps come before a place. It fails if the script has no such case.
    pub fn steps_before(&self, place: &ScriptPlace) -> Result<usize, Diagnostic> {
        let typed = match place {
            ScriptPlace::Line(line) => return Ok(self.steps.count_before_line(*line)),
            ScriptPlace::Case(typed) => typed,
        };
        for case in &self.cases {
            if typed.as_str() == case.name || typed.as_str() == string_literal(&case.name) {
                return Ok(case.first_step);
            }
        }
        Err(self.unknown_case(typed))
    }

    /// The line of the step that follows a place. It fails if no step does.
    pub fn line_after(&self, place: &ScriptPlace) -> Result<usize, Diagnostic> {
        if let Some(step) = self.steps.statement(self.steps_before(place)?) {
            return Ok(step.line());
        }
        let name = self.name();
        let message = match place {
            ScriptPlace::Line(line) => format!("{name} has no step on line {line} or after it"),
            ScriptPlace::Case(typed) => {
                format!("{name} has no step in case {}", quoted_case(typed))
            }
        };
        let help = self.help_on_error();
        let help = help.unwrap_or_else(|| "`:continue` stops at the end by itself".to_owned());
        Err(Diagnostic::new(Code::Usage, message).with_help(help))
    }

    fn unknown_case(&self, typed: &Span) -> Diagnostic {
        let message = format!("{} has no case named {}", self.name(), quoted_case(typed));
        let error = Diagnostic::new(Code::Usage, message)
            .at(typed, "expected a line number or the name of a case");
        if let Some(help) = self.help_on_error() {
            return error.with_help(help);
        }
        if self.cases.is_empty() {
            return error.with_help("the script has no `test` statement, so write a line number");
        }
        match closest(without_quotes(typed), self.case_names()) {
            Some(meant) => error.with_fix(Fix::rewrite(typed, &string_literal(meant))),
            None => error.with_help("Tab completes the name of a case"),
        }
    }

    /// Explains that a syntax error keeps the rest of the script out of reach, if one does.
    fn help_on_error(&self) -> Option<String> {
        let line = self.error.as_ref()?.line()?;
        Some(format!("the steps end at the error on line {line}"))
    }
}

impl fmt::Display for ScriptPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "before line {line}"),
            Self::Case(typed) => write!(f, "at the start of case {}", quoted_case(typed)),
        }
    }
}

/// A case's name for a message, the same whether or not it was typed in quotes.
fn quoted_case(typed: &Span) -> String {
    quoted(without_quotes(typed))
}

fn without_quotes(typed: &Span) -> &str {
    let text = typed.as_str();
    let inside = text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside.unwrap_or(text)
}

pub(super) fn out_of_memory(name: &str) -> Diagnostic {
    too_large(name, "the REPL can hold within this process's memory limit")
}

pub(super) fn too_large(name: &str, limit: &str) -> Diagnostic {
    Diagnostic::new(Code::Limit, format!("{name} is larger than {limit}"))
        .in_file(name)
        .with_help("`ops run` takes a script of any length")
}
