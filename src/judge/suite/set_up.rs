//! The statements before a file's first `test`, as they end under each bug.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ptr;

use super::options::Options;
use super::recorder::Recorder;
use crate::judge::bugs::Form;
use crate::language::syntax::Item;

/// It runs once under each bug, however many cases follow it.
pub(super) struct SetUp<'a> {
    items: &'a [Item],
    options: Options<'a>,
    ends: RefCell<HashMap<Option<*const Form>, Recorder<'a>>>,
}

impl<'a> SetUp<'a> {
    pub fn new(items: &'a [Item], options: Options<'a>) -> Self {
        Self { items, options, ends: RefCell::default() }
    }

    /// The state after the set-up and then a case, under a bug or the right rule.
    pub fn then(&self, case: &[Item], form: Option<&'static Form>) -> Recorder<'a> {
        let run = || Recorder::new(self.options, 0).under(form).after(self.items);
        let mut ends = self.ends.borrow_mut();
        ends.entry(form.map(ptr::from_ref)).or_insert_with(run).clone().after(case)
    }
}
