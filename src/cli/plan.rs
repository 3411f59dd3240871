//! The options that describe a problem and its cases, which `gen`, `stress` and `test` share.
//!
//! The options of a format file and those of the command line are merged as text, and only then
//! parsed. So both have the same names and values.

mod check;
mod file;
mod format;
mod given;
mod reference;
mod settings;
#[cfg(test)]
mod tests;
mod values;

use std::path::Path;

use clap::{ArgMatches, Args, Command, CommandFactory, FromArgMatches};

use super::files::FilesInUse;
use crate::judge::generate::Plan;
use crate::judge::template::Template;
use crate::language::diagnostic::Diagnostic;
use crate::language::source::Source;
use file::BUILT_IN;
pub(super) use file::built_in_text;
use given::Given;
use settings::Settings;
pub(super) use values::{number, positive, range};

const ONLY_FOR_GENERATING: [&str; 3] = ["cases", "seed", "until"];

/// The options of a subcommand that makes cases.
pub(super) type Arguments = Options<true>;
/// The options of one that only needs to know what inputs and answers look like.
pub(super) type Problem = Options<false>;

pub(super) struct Options<const GENERATES: bool> {
    format: Option<String>,
    pub answer: Option<Template>,
    typed: Given,
}

impl<const GENERATES: bool> Options<GENERATES> {
    pub fn plan(&self) -> Result<Plan, Diagnostic> {
        self.read_plan(&mut FilesInUse::default())
    }

    /// The plan that the options describe. The format file and the files that the reference names
    /// are added to `in_use`.
    pub fn read_plan(&self, in_use: &mut FilesInUse) -> Result<Plan, Diagnostic> {
        if let Some(name) = &self.format {
            in_use.add(Path::new(name));
        }
        let base = self
            .format
            .as_deref()
            .map(file::load)
            .transpose()?
            .unwrap_or_default();
        let mut given = self.typed.clone().over(base);
        if !GENERATES {
            given.remove("until");
        }
        let file = given.place("reference").and(self.format.as_deref());
        format::plan(&given, reference::of(&given, file.map(Path::new), in_use)?)
    }

    /// The `--answer` of the command line.
    pub fn answer(&self) -> Option<&Template> {
        self.answer.as_ref()
    }

    /// Whether the options say that a `.in` file is an input, and not a script.
    pub fn names_input(&self) -> bool {
        let options = ["input", "batch", "join", "tiles", "reference"];
        self.format.is_some() || self.typed.first_of(&options).is_some()
    }

    /// Whether an option was given that means nothing for a script.
    pub fn describes_cases(&self) -> bool {
        self.typed
            .names()
            .any(|name| !["answer", "timeout"].contains(&name))
    }

    /// Whether the options ask for inputs of a form other than the default.
    pub fn has_own_input(&self) -> bool {
        self.format
            .as_ref()
            .is_some_and(|name| name != BUILT_IN[0].0)
            || self
                .typed
                .first_of(&["input", "batch", "join", "spell"])
                .is_some()
    }
}

/// The names of the built-in formats that read an input.
pub(super) fn fitting_formats(input: &Path) -> Vec<&'static str> {
    let fits = |name: &&str| {
        let plan = file::load(name).and_then(|given| format::plan(&given, None));
        plan.and_then(|plan| plan.format.read_input(Source::open(input)?))
            .is_ok()
    };
    BUILT_IN
        .map(|(name, _)| name)
        .into_iter()
        .filter(fits)
        .collect()
}

impl<const GENERATES: bool> Args for Options<GENERATES> {
    fn augment_args(command: Command) -> Command {
        let all = Settings::command();
        let options = all.get_arguments().cloned();
        let own =
            options.filter(|it| GENERATES || !ONLY_FOR_GENERATING.contains(&it.get_id().as_str()));
        command.args(own).mut_arg("format", file::describe_built_in)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const GENERATES: bool> FromArgMatches for Options<GENERATES> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut typed = Given::typed(matches);
        Ok(Self {
            format: typed.remove("format"),
            answer: matches.get_one("answer").cloned(),
            typed,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|options| *self = options)
    }
}
