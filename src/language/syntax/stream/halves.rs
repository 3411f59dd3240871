//! Parsing the two halves of a text at the same time, for an editor that waits for all of it.
//!
//! The middle may be inside a grid, so the second half's items are a guess. They are used only if
//! the first half's parser comes to rest at the place where they start.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::item::Item;
use super::item_stream::ItemStream;
use crate::language::diagnostic::SourceChunk;
use crate::language::source::Source;

/// For less text than this, a thread costs more than it saves.
const MIN_BYTES: usize = 16 << 10;
/// How many items after the middle may be passed over for a place to start.
const MAX_SKIPPED: usize = 32;
/// These bound the work and the memory that are wasted if the reader stops early.
const MAX_ITEMS: usize = 1 << 15;
const MAX_ERRORS: usize = 50;

/// The same items as an [`ItemStream`] gives.
pub(crate) struct Halves {
    ready: VecDeque<Item>,
    stream: ItemStream,
    second: Option<SecondHalf>,
}

struct SecondHalf {
    start: usize,
    /// It gives its items, and the stream that goes on after them.
    thread: JoinHandle<(VecDeque<Item>, ItemStream)>,
}

impl Halves {
    pub fn new(source: Source) -> Self {
        let empty = source.empty_text();
        match source.read_all().map(Arc::new) {
            Ok(text) if text.content().len() < MIN_BYTES => Self::split_at(&text, None),
            Ok(text) => Self::split_at(&text, Some(text.content().len() / 2)),
            Err(error) => Self {
                ready: [Item::Error(error, None)].into(),
                ..Self::split_at(&Arc::new(empty), None)
            },
        }
    }

    pub(super) fn split_at(text: &Arc<SourceChunk>, middle: Option<usize>) -> Self {
        let second = middle.and_then(|middle| SecondHalf::start(text, middle));
        Self {
            ready: VecDeque::new(),
            stream: ItemStream::within(text, 0),
            second,
        }
    }
}

impl Iterator for Halves {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        let here = self.stream.resting_offset();
        if let Some(second) = self.second.take_if(|second| Some(second.start) == here)
            && let Ok(parsed) = second.thread.join()
        {
            (self.ready, self.stream) = parsed;
        }
        self.ready.pop_front().or_else(|| self.stream.next())
    }
}

impl SecondHalf {
    fn start(text: &Arc<SourceChunk>, middle: usize) -> Option<Self> {
        let line = text.line_around(text.content().floor_char_boundary(middle));
        let mut stream = ItemStream::within(text, line.start);
        // A command ends a batch of operations wherever the parser started.
        let start = (0..MAX_SKIPPED).find_map(|_| match stream.next()? {
            Item::Command(_) => stream.resting_offset(),
            _ => None,
        })?;
        let parse = move || {
            let (mut items, mut errors) = (VecDeque::new(), 0);
            while items.len() < MAX_ITEMS
                && errors < MAX_ERRORS
                && let Some(item) = stream.next()
            {
                errors += usize::from(matches!(item, Item::Error(..)));
                items.push_back(item);
            }
            (items, stream)
        };
        Some(Self {
            start,
            thread: thread::Builder::new().spawn(parse).ok()?,
        })
    }
}
