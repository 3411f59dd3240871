//! The results of counts and searches, kept so that neither an edit nor a step back repeats them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use crate::board::Board;
use crate::keypad::{Layout, Rule};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::{Machine, Question, Value};
use crate::progress::{Progress, unwatched};

/// A cache that would grow beyond this is emptied.
const MAX_BYTES: usize = 64 << 20;

/// Roughly what an entry takes besides its digits and its board.
const ENTRY_BYTES: usize = 512;

#[derive(Default)]
pub(crate) struct ValueCache(Mutex<CachedValues>);

#[derive(Default)]
struct CachedValues {
    values: HashMap<SlowQuestion, Arc<Value>>,
    bytes: usize,
}

/// A query as it is written, with the part of the state that decides its value.
#[derive(PartialEq, Eq, Hash)]
enum SlowQuestion {
    Search {
        query: String,
        board: Board,
    },
    Count {
        query: String,
        layout: Layout,
        rule: Rule,
    },
}

impl SlowQuestion {
    /// It is `None` for a question that is as quick to answer as to look up.
    fn of(question: &Question, machine: &Machine) -> Option<Self> {
        match question {
            Question::Count(..) => {
                let keypad = machine.keypad();
                Some(Self::Count {
                    query: question.to_string(),
                    layout: keypad.layout().clone(),
                    rule: keypad.rule(),
                })
            }
            Question::Game(query) if query.is_slow() => Some(Self::Search {
                query: question.to_string(),
                board: machine.board().clone(),
            }),
            Question::Game(_) | Question::Keypad | Question::List(..) => None,
        }
    }
}

impl ValueCache {
    /// The answer to a question. `progress` is asked before any slow work starts, so one that
    /// always breaks gets just the answers that are quick or cached.
    pub fn answer(
        &self,
        machine: &Machine,
        question: &Question,
        progress: Progress,
    ) -> Result<Arc<Value>, Diagnostic> {
        let Some(key) = SlowQuestion::of(question, machine) else {
            return machine.answer(question, &mut unwatched).map(Arc::new);
        };
        if let Some(value) = self.lock().values.get(&key) {
            return Ok(Arc::clone(value));
        }
        if progress(0.0).is_break() {
            return Err(Diagnostic::new(Code::Interrupted, "interrupted"));
        }
        let value = Arc::new(machine.answer(question, progress)?);
        self.keep(key, &value, machine);
        Ok(value)
    }

    fn keep(&self, key: SlowQuestion, value: &Arc<Value>, machine: &Machine) {
        let cells = machine.board().rows() * machine.board().columns();
        let bytes = ENTRY_BYTES + value.to_string().len() + cells;
        let mut cached = self.lock();
        if cached.bytes + bytes > MAX_BYTES {
            *cached = CachedValues::default();
        }
        cached.bytes += bytes;
        cached.values.insert(key, Arc::clone(value));
    }

    fn lock(&self) -> MutexGuard<'_, CachedValues> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
