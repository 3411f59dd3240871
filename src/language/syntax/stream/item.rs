//! What a source is read as.

use std::sync::Arc;

use super::operations::Operations;
use crate::language::diagnostic::Diagnostic;
use crate::language::syntax::statement::{Part, Statement};

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Operations(Arc<Operations>),
    Command(Statement),
    /// With the part of the script's state that the broken statement was to set.
    Error(Diagnostic, Option<Part>),
}

/// A source of items. It goes on after an error, with the next statement.
pub(crate) trait Items {
    /// `before_read` runs before anything that may wait on another program.
    fn next_item(&mut self, before_read: &mut dyn FnMut()) -> Option<Item>;
}
