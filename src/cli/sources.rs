//! Files, standard input and `-e` code, in command-line order.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser};

use crate::language::diagnostic::Diagnostic;
use crate::language::source::Source;
use crate::language::syntax::keywords;

/// What a report calls standard input.
pub(crate) const STDIN_NAME: &str = "<stdin>";

/// The arguments that name what to run, in order.
#[derive(Clone, Default)]
pub(crate) struct Sources(pub Vec<Input>);

/// One such argument, which has not been opened yet.
#[derive(Clone)]
pub(crate) enum Input {
    /// `-` is standard input.
    File(PathBuf),
    /// The text of a `-e`.
    Code {
        text: OsString,
        /// 1 for the first `-e`, 2 for the second, and so on.
        ordinal: usize,
    },
}

impl Sources {
    pub fn or_standard_input(self) -> Vec<Input> {
        if self.0.is_empty() {
            vec![Input::File("-".into())]
        } else {
            self.0
        }
    }
}

impl Input {
    pub fn open(&self) -> Result<Source, Diagnostic> {
        let (name, text) = match self {
            Self::File(path) => return open(path),
            Self::Code { text, ordinal: 1 } => ("<-e>".to_owned(), text),
            Self::Code { text, ordinal } => (format!("<-e {ordinal}>"), text),
        };
        Ok(Source::from_bytes(&name, text.as_encoded_bytes()))
    }
}

/// Opens a script. `-` is standard input.
pub(crate) fn open(path: &Path) -> Result<Source, Diagnostic> {
    if path == "-" {
        return Ok(open_standard_input());
    }
    if path.is_dir() {
        let error = Diagnostic::io("read", path.display(), &io::ErrorKind::IsADirectory.into());
        return Err(error.with_help("`ops check` and `ops test` take folders"));
    }
    match Source::open(path) {
        Err(error) if path.to_str().is_some_and(looks_like_code) => {
            Err(error.with_help("to run code, put it in quotes after `-e`"))
        }
        outcome => outcome,
    }
}

fn open_standard_input() -> Source {
    // With `< moves.ops`, standard input is a regular file. Opening it as one lets the reader learn
    // its size, and that no read will have to wait.
    #[cfg(unix)]
    if let Ok(handle) = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned() {
        return Source::from_file(STDIN_NAME, handle.into());
    }
    Source::new(STDIN_NAME, io::stdin())
}

/// Whether an argument that names no file is a statement or its keyword, as in `ops keypad 5`.
fn looks_like_code(text: &str) -> bool {
    !text.is_empty()
        && (keywords::is_among(text, &keywords::statements()) || crate::parse(text).is_ok())
}

// These are written by hand, since a derived `Args` would lose the order of files and `-e`.
impl Args for Sources {
    fn augment_args(command: Command) -> Command {
        let files = Arg::new("files")
            .value_name("SOURCE")
            .value_parser(value_parser!(PathBuf))
            .value_hint(ValueHint::FilePath)
            .action(ArgAction::Append)
            .help("A script file, or `-` for standard input");
        let code = Arg::new("code")
            .short('e')
            .value_name("CODE")
            .value_parser(value_parser!(OsString))
            .action(ArgAction::Append)
            .help("Code to run, in its place among the files");
        command.arg(files).arg(code)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Sources {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut inputs_by_place = BTreeMap::new();
        for (place, path) in values_with_places(matches, "files") {
            inputs_by_place.insert(place, Input::File(path));
        }
        for (index, (place, text)) in values_with_places(matches, "code").enumerate() {
            let ordinal = index + 1;
            inputs_by_place.insert(place, Input::Code { text, ordinal });
        }
        Ok(Self(inputs_by_place.into_values().collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// The values of an argument, each with its place on the command line.
fn values_with_places<T: Clone + Send + Sync + 'static>(
    matches: &ArgMatches,
    id: &str,
) -> impl Iterator<Item = (usize, T)> {
    let places = matches.indices_of(id).into_iter().flatten();
    let values = matches.get_many(id).into_iter().flatten().cloned();
    places.zip(values)
}
