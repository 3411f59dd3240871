//! The REPL without its terminal: a [`Session`] runs statements and commands on a timeline, which
//! can go forward and back. All input and output goes through a [`Host`].

mod arguments;
mod command;
pub(crate) mod completion;
mod entry;
mod help;
mod host;
mod play;
mod session;
mod solution;
mod timeline;
mod view;

pub(crate) use entry::{Entries, is_unfinished};
pub(crate) use host::Host;
pub(crate) use play::{Key, Play};
pub(crate) use session::Session;
