//! A source as a stream of items: commands, errors, and batches of operations.
//!
//! `item_stream` makes the items. It parses through `cache` and `short_statements`, which spare the
//! parser the statements that it has seen before, and it has `reporter` explain each broken one.
//! For a large file, `read_ahead` runs all of that on a second thread.

mod cache;
mod item;
mod item_stream;
mod read_ahead;
mod reporter;
mod short_statements;
#[cfg(test)]
mod tests;

pub(crate) use item::{Item, Operations};
pub(crate) use item_stream::ItemStream;
pub use item_stream::parse;
pub(crate) use read_ahead::items;
