//! The REPL without its terminal. A [`Session`] runs statements and commands on a timeline, which
//! can go forward and back. All input and output goes through a [`Host`].
//!
//! `entry` reads a line as statements or as a `command`. `session` runs it on the `timeline`, and
//! `view` makes the text that is shown afterwards.

mod arguments;
mod breakpoints;
mod command;
pub(crate) mod completion;
mod entry;
mod file_argument;
mod help;
mod highlighting;
mod host;
mod listing;
mod loading;
mod place;
mod play;
mod saved_files;
mod saving;
mod script;
mod script_edit;
mod session;
mod solved_swipes;
mod step_list;
mod timeline;
mod typed_line;
mod view;

pub(crate) use entry::{EntryReader, is_unfinished};
pub(crate) use highlighting::highlight;
pub(crate) use host::Host;
pub(crate) use play::{Play, PlayKey};
pub(crate) use session::Session;
