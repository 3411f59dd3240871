//! The values of the queries that breakpoints look at. A slow one is computed once for each state.

use std::collections::VecDeque;
use std::rc::Rc;

use foldhash::HashMap;

use super::steps::CHECKPOINT_STEPS;
use super::{Observer, check_interrupt};
use crate::board::Board;
use crate::keypad::Keypad;
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::{Machine, Value};
use crate::language::syntax::Query;

/// Enough to go back and forth over several checkpoints. The largest boards then take 32 MB.
const MAX_SEARCHES: usize = 8 * CHECKPOINT_STEPS;
const MAX_COUNTS: usize = 64;

/// A cell off the board has no value, and neither has a count from a missing key.
pub(crate) type QueryValue = Option<Rc<Value>>;

#[derive(Default)]
pub(super) struct QueryCache {
    /// `best N`, by `N` and the board.
    searches: HashMap<(u64, Board), QueryValue>,
    /// By the breakpoint's number and the keypad, the newest first.
    counts: VecDeque<(usize, Keypad, QueryValue)>,
}

impl QueryCache {
    /// The value of the query of breakpoint `number`. Fails if a count or a search cannot finish.
    pub fn value(
        &mut self,
        number: usize,
        query: &Query,
        machine: &Machine,
        observer: &mut dyn Observer,
    ) -> Result<QueryValue, Diagnostic> {
        match *query {
            Query::Best(swipes) => {
                let key = (swipes, machine.board().clone());
                if let Some(value) = self.searches.get(&key) {
                    return Ok(value.clone());
                }
                check_interrupt(observer)?;
                let value = evaluate(query, machine, observer)?;
                if self.searches.len() == MAX_SEARCHES {
                    self.searches.clear();
                }
                self.searches.insert(key, value.clone());
                Ok(value)
            }
            Query::Count(_) => {
                let keypad = machine.keypad();
                let known =
                    self.counts.iter().find(|known| (known.0, &known.1) == (number, keypad));
                if let Some((.., value)) = known {
                    return Ok(value.clone());
                }
                let value = evaluate(query, machine, observer)?;
                self.counts.truncate(MAX_COUNTS - 1);
                self.counts.push_front((number, keypad.clone(), value.clone()));
                Ok(value)
            }
            _ => evaluate(query, machine, observer),
        }
    }
}

fn evaluate(
    query: &Query,
    machine: &Machine,
    observer: &mut dyn Observer,
) -> Result<QueryValue, Diagnostic> {
    let Ok(question) = machine.question(query) else { return Ok(None) };
    let value = machine.answer(&question, &mut |fraction| observer.progress(fraction))?;
    Ok(Some(Rc::new(value)))
}
