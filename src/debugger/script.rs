//! A script held in memory: its steps, and where its cases start.

use std::sync::Arc;

use super::step_list::StepList;
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::syntax::Item;

/// The steps of a script, up to its first syntax error.
pub(super) struct Script {
    pub steps: StepList,
    pub cases: Vec<ScriptCase>,
    /// The syntax error that follows the last step.
    pub error: Option<Diagnostic>,
}

pub(super) struct ScriptCase {
    pub name: String,
    /// The index of the step that follows the case's `test`.
    pub first_step: usize,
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
                    self.cases.push(ScriptCase {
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

    /// The empty span at the end of the text.
    pub fn end(&self) -> Span {
        let length = self.steps.text().content().len();
        Span::new(self.steps.text(), length..length)
    }
}

pub(super) fn out_of_memory(name: &str) -> Diagnostic {
    too_large(name, "the REPL can hold within this process's memory limit")
}

pub(super) fn too_large(name: &str, limit: &str) -> Diagnostic {
    Diagnostic::new(Code::Limit, format!("{name} is larger than {limit}"))
        .in_file(name)
        .with_help("`ops run` takes a script of any length")
}
