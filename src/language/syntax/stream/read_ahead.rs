//! Parsing a large file on a second thread, while the first runs what is already parsed.

use std::cell::{Cell, RefCell};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

use super::item::{Item, Items};
use super::item_stream::ItemStream;
use crate::language::source::Source;

/// Items cross in groups, since a hand-over costs more than a short statement does.
const GROUP_WEIGHT: usize = 1 << 14;
const COMMAND_WEIGHT: usize = 64;
const GROUPS_IN_FLIGHT: usize = 2;

/// The items of a source, by the quickest way that still answers a pipe line by line.
pub(crate) fn items(source: Source) -> Box<dyn Items> {
    if !source.is_large_file() {
        return Box::new(ItemStream::new(source));
    }
    let (sender, groups) = sync_channel(GROUPS_IN_FLIGHT);
    let (hand_over, handed) = sync_channel(1);
    // The source follows the thread, so that it is still here if no thread can be had.
    let read = move || {
        handed
            .recv()
            .map(|source| send_all(ItemStream::new(source), &sender))
    };
    if thread::Builder::new().spawn(read).is_err() {
        return Box::new(ItemStream::new(source));
    }
    hand_over.send(source).expect("the thread waits for it");
    let group = Vec::new().into_iter();
    Box::new(ReadAhead { groups, group })
}

fn send_all(mut parser: ItemStream, sender: &SyncSender<Vec<Item>>) {
    let group = RefCell::new(Vec::new());
    let (weight, is_wanted) = (Cell::new(0), Cell::new(true));
    let send = || {
        if weight.take() > 0 {
            is_wanted.set(sender.send(group.take()).is_ok());
        }
    };
    // An item keeps its text alive, so a group does not wait for the next read.
    while is_wanted.get()
        && let Some(item) = parser.next_item(&mut || send())
    {
        let operations = if let Item::Operations(operations) = &item {
            operations.list().len()
        } else {
            0
        };
        weight.set(weight.get() + COMMAND_WEIGHT + operations);
        group.borrow_mut().push(item);
        if weight.get() >= GROUP_WEIGHT {
            send();
        }
    }
    send();
}

struct ReadAhead {
    groups: Receiver<Vec<Item>>,
    group: std::vec::IntoIter<Item>,
}

impl Items for ReadAhead {
    fn next_item(&mut self, _: &mut dyn FnMut()) -> Option<Item> {
        self.group.next().or_else(|| {
            self.group = self.groups.recv().ok()?.into_iter();
            self.group.next()
        })
    }
}
