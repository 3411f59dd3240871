//! Warnings about work that a later statement throws away before anything has used it.

use std::sync::Arc;

use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::{Command, Item, Operations, Statement};

/// What has been set since the last statement that read it.
#[derive(Default)]
pub(super) struct Unused {
    /// The first operations that have a `P`.
    placing: Option<Arc<Operations>>,
    rule: Option<Span>,
    layout: Option<Span>,
}

impl Unused {
    pub fn warning(&mut self, item: &Item) -> Option<Diagnostic> {
        match item {
            Item::Operations(operations) if self.placing.is_none() => {
                let has_put = operations.list().iter().any(|operation| operation.is_put());
                self.placing = has_put.then(|| Arc::clone(operations));
            }
            Item::Operations(_) => {}
            Item::Command(statement) => return self.command(statement),
            // The broken statement may have been meant to use anything.
            Item::Error(..) => *self = Self::default(),
        }
        None
    }

    fn command(&mut self, statement: &Statement) -> Option<Diagnostic> {
        let span = statement.span.clone();
        match statement.command()? {
            Command::Init(_) => {
                let operations = self.placing.take()?;
                let put = operations
                    .list()
                    .iter()
                    .position(|operation| operation.is_put())?;
                let help = "`init` replaces the whole board, so put it first";
                return Some(thrown_away("`P`", &operations.span(put), &span).with_help(help));
            }
            Command::Rule(_) => {
                let help = "rules do not add up; name all the hops in one, as in `keypad rule stay knight`";
                let unused = self.rule.replace(span.clone())?;
                return Some(thrown_away("rule", &unused, &span).with_help(help));
            }
            Command::Layout(_) => {
                return Some(thrown_away(
                    "layout",
                    &self.layout.replace(span.clone())?,
                    &span,
                ));
            }
            // Another case may use the set-up.
            Command::Test(_) => *self = Self::default(),
            Command::PrintKeypad | Command::List(_) => (self.rule, self.layout) = (None, None),
            Command::Print(_) | Command::Expect(_) if statement.count().is_some() => {
                (self.rule, self.layout) = (None, None);
            }
            Command::PrintAll | Command::Print(_) | Command::Expect(_) => self.placing = None,
        }
        None
    }
}

fn thrown_away(what: &str, unused: &Span, replacing: &Span) -> Diagnostic {
    Diagnostic::new(
        Code::Unused,
        format!("this {what} is thrown away before it is used"),
    )
    .at(unused, "nothing reads what it sets")
    .at(replacing, "this replaces it")
}
