//! Files, standard input and `-e` code, in command-line order.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser};

use crate::language::diagnostic::Diagnostic;
use crate::language::source::Source;
use crate::language::syntax::keywords;

#[derive(Clone, Default)]
pub(crate) struct Sources(pub Vec<Input>);

#[derive(Clone)]
pub(crate) enum Input {
    /// `-` is standard input.
    File(PathBuf),
    Code {
        text: OsString,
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

pub(crate) fn open(path: &Path) -> Result<Source, Diagnostic> {
    const NAME: &str = "<stdin>";
    if path != "-" && path.is_dir() {
        let error = Diagnostic::io("read", path.display(), &io::ErrorKind::IsADirectory.into());
        return Err(error.with_help("`ops check` and `ops test` take folders"));
    } else if path != "-" {
        return Source::open(path).map_err(|error| offer_code(path, error));
    }
    // As a file, redirected input can tell that it is large and never waits.
    #[cfg(unix)]
    if let Ok(handle) = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned() {
        return Ok(Source::from_file(NAME, handle.into()));
    }
    Ok(Source::new(NAME, io::stdin()))
}

fn offer_code(path: &Path, error: Diagnostic) -> Diagnostic {
    let is_code = |text: &str| {
        !text.is_empty()
            && (keywords::is_among(text, &keywords::statements()) || crate::parse(text).is_ok())
    };
    if path.to_str().is_some_and(is_code) {
        error.with_help("to run code, put it in quotes after `-e`")
    } else {
        error
    }
}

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
        let places = |id| matches.indices_of(id).into_iter().flatten();
        let files = matches
            .get_many("files")
            .into_iter()
            .flatten()
            .cloned()
            .map(Input::File);
        let code = matches
            .get_many("code")
            .into_iter()
            .flatten()
            .cloned()
            .zip(1..);
        let code = code.map(|(text, ordinal)| Input::Code { text, ordinal });
        let mut inputs: Vec<_> = places("files")
            .zip(files)
            .chain(places("code").zip(code))
            .collect();
        inputs.sort_by_key(|&(place, _)| place);
        Ok(Self(inputs.into_iter().map(|(_, input)| input).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|sources| *self = sources)
    }
}
