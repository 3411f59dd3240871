//! A source as a stream of items. This is where the parser is cached, and operations are batched.

mod cache;
mod halves;
mod item;
mod item_stream;
mod operations;
mod read_ahead;
mod reporter;
mod short_statements;
#[cfg(test)]
mod tests;

pub(crate) use halves::Halves;
pub(crate) use item::Item;
pub(crate) use item_stream::ItemStream;
pub use item_stream::parse;
pub(crate) use operations::Operations;
pub(crate) use read_ahead::items;
