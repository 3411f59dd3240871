//! A source as a stream of items. This is where the parser is cached, and operations are batched.

mod cache;
mod halves;
mod item;
mod item_stream;
mod read_ahead;
mod reporter;
mod short_statements;
#[cfg(test)]
mod tests;

pub(crate) use halves::Halves;
pub(crate) use item::{Item, Operations};
pub(crate) use item_stream::ItemStream;
pub use item_stream::parse;
pub(crate) use read_ahead::items;
