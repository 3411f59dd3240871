//! What pest made of statements in the middle of a line, for lines that hold many operations.

use std::collections::HashMap;

const LONGEST_KEY: usize = 40;
const MAX_PHRASES: usize = 1 << 15;

/// By their text through the first letter of the next statement, which is as far as pest looks.
pub(super) struct StatementCache<T>(HashMap<Box<[u8]>, (T, usize)>);

impl<T> Default for StatementCache<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Clone> StatementCache<T> {
    /// `text` starts with a statement that is `length` long, with its ending.
    pub fn remember(&mut self, text: &[u8], length: usize, meaning: T) {
        if self.0.len() == MAX_PHRASES {
            self.0.clear();
        }
        if let Some(key) = key(text).filter(|key| length < key.len()) {
            self.0.insert(key.into(), (meaning, length));
        }
    }

    /// The meaning and the length of the statement that `text` starts with.
    pub fn recall(&self, text: &[u8]) -> Option<(T, usize)> {
        self.0.get(key(text)?).cloned()
    }
}

/// Through the first letter of the second word, if the line has one.
fn key(text: &[u8]) -> Option<&[u8]> {
    let mut words = 0;
    let mut is_in_word = false;
    let mut code = text.iter().take(LONGEST_KEY).take_while(|byte| !matches!(byte, b'\n' | b'#'));
    let end = code.position(|byte| {
        words += u8::from(byte.is_ascii_alphabetic() && !is_in_word);
        is_in_word = byte.is_ascii_alphabetic();
        words == 2
    })?;
    Some(&text[..=end])
}
