//! The results of counts and searches, so that neither an edit nor a step back repeats them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use crate::board::Board;
use crate::keypad::{Layout, Rule};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::{Machine, Question, Value};
use crate::progress::{Progress, unwatched};

const MAX_BYTES: usize = 64 << 20;

/// Roughly what an entry takes besides its digits and its board.
const ENTRY_BYTES: usize = 512;

#[derive(Default)]
pub(crate) struct ValueCache(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    /// By the question as it is written, and the part of the state that it is about.
    values: HashMap<(String, Subject), Arc<Value>>,
    bytes: usize,
}

#[derive(PartialEq, Eq, Hash)]
enum Subject {
    Board(Board),
    Keypad(Layout, Rule),
}

impl ValueCache {
    /// The answer to a question. A slow one that is new ends as interrupted if `progress` breaks
    /// before it starts.
    pub fn answer(
        &self,
        machine: &Machine,
        question: &Question,
        progress: Progress,
    ) -> Result<Arc<Value>, Diagnostic> {
        let (board, keypad) = (machine.board(), machine.keypad());
        let subject = match question {
            Question::Count(..) => Subject::Keypad(keypad.layout().clone(), keypad.rule()),
            Question::Game(query) if query.is_slow() => Subject::Board(board.clone()),
            Question::Game(_) | Question::Keypad | Question::List(..) => {
                return machine.answer(question, &mut unwatched).map(Arc::new);
            }
        };
        let key = (question.to_string(), subject);
        if let Some(value) = self.lock().values.get(&key) {
            return Ok(Arc::clone(value));
        }
        if progress(0.0).is_break() {
            return Err(Diagnostic::new(Code::Interrupted, "interrupted"));
        }
        let value = Arc::new(machine.answer(question, progress)?);
        let bytes = ENTRY_BYTES + value.to_string().len() + board.rows() * board.columns();
        let mut entries = self.lock();
        if entries.bytes + bytes > MAX_BYTES {
            *entries = Entries::default();
        }
        entries.bytes += bytes;
        entries.values.insert(key, Arc::clone(&value));
        Ok(value)
    }

    fn lock(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
