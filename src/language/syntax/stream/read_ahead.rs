//! Parsing a large file on a second thread, while the first runs what is already parsed.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::{thread, vec};

use super::item::Item;
use super::item_stream::ItemStream;
use crate::language::source::Source;

/// Items go to the other thread in groups, since sending costs more than a short statement does. A
/// group is sent once it is as much work as this many operations.
const GROUP_WEIGHT: usize = 1 << 14;

/// Each item counts as this many operations, in addition to any that it holds.
const ITEM_WEIGHT: usize = 64;

/// How many groups may wait to be run. This bounds the memory.
const MAX_WAITING_GROUPS: usize = 2;

/// The items of a source, and the thread on which they are parsed.
pub(crate) enum SourceItems {
    OnThisThread(Box<ItemStream>),
    OnSecondThread {
        groups: Receiver<Vec<Item>>,
        /// What is left of the last group.
        group: vec::IntoIter<Item>,
    },
}

/// The items of a source, by the quickest way that still answers a pipe line by line.
pub(crate) fn items(source: Source) -> SourceItems {
    if source.is_large_file() {
        let (group_sender, groups) = sync_channel(MAX_WAITING_GROUPS);
        // The thread gets the source only once it runs, so that none is lost if it cannot start.
        let (source_sender, source_receiver) = sync_channel(1);
        let spawned = thread::Builder::new().spawn(move || {
            if let Ok(source) = source_receiver.recv() {
                send_items(source, group_sender);
            }
        });
        if spawned.is_ok() {
            source_sender.send(source).expect("the thread waits for it");
            let group = vec::IntoIter::default();
            return SourceItems::OnSecondThread { groups, group };
        }
    }
    SourceItems::OnThisThread(Box::new(ItemStream::new(source)))
}

impl SourceItems {
    /// The next item. `before_read` runs before anything that may wait on another program.
    pub fn next_item(&mut self, before_read: &mut dyn FnMut()) -> Option<Item> {
        match self {
            Self::OnThisThread(stream) => stream.next_item(before_read),
            Self::OnSecondThread { groups, group } => {
                if group.as_slice().is_empty() {
                    *group = groups.recv().ok()?.into_iter();
                }
                group.next()
            }
        }
    }
}

/// The work of the second thread. It ends with the source, or when the first thread stops listening.
fn send_items(source: Source, channel: SyncSender<Vec<Item>>) {
    let mut stream = ItemStream::new(source);
    let mut sender = GroupSender {
        channel,
        group: Vec::new(),
        weight: 0,
        is_connected: true,
    };
    // An item keeps its text in memory, so a group is sent before more text is read.
    while sender.is_connected
        && let Some(item) = stream.next_item(&mut || sender.send_group())
    {
        sender.add(item);
    }
    sender.send_group();
}

/// Collects items, and sends them to the first thread a group at a time.
struct GroupSender {
    channel: SyncSender<Vec<Item>>,
    group: Vec<Item>,
    /// How much work `group` is, counted in operations.
    weight: usize,
    /// Whether the first thread still listens.
    is_connected: bool,
}

impl GroupSender {
    fn add(&mut self, item: Item) {
        self.weight += ITEM_WEIGHT;
        if let Item::Operations(operations) = &item {
            self.weight += operations.list().len();
        }
        self.group.push(item);
        if self.weight >= GROUP_WEIGHT {
            self.send_group();
        }
    }

    fn send_group(&mut self) {
        if self.group.is_empty() {
            return;
        }
        self.weight = 0;
        self.is_connected = self.channel.send(std::mem::take(&mut self.group)).is_ok();
    }
}
