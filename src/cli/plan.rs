//! The options that describe a problem and its cases, which `gen`, `stress`, `test` and `draw` share.
//!
//! The command line and each format file give [`Settings`]. These are merged, completed by the
//! `defaults`, checked, and made into a [`Plan`].

mod built_in;
mod check;
mod defaults;
mod format_file;
mod format_key;
mod reference;
mod settings;
#[cfg(test)]
mod tests;
mod values;

use std::path::Path;

use clap::{Args, ValueHint};

use super::files::FilesInUse;
use crate::judge::generate::Plan;
use crate::judge::template::Template;
use crate::language::diagnostic::Diagnostic;
use crate::language::source::Source;
use built_in::BuiltIn;
use format_key::FormatKey;
use settings::Settings;
pub(super) use values::{number, positive, range};

const FORMAT_HELP: &str = "A built-in format or a TOML file, which other options override";

/// The options of a subcommand that needs to know what inputs and answers look like.
#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Problem")]
pub(super) struct Problem {
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    #[arg(help = FORMAT_HELP, long_help = long_format_help())]
    format: Option<String>,
    // The options of the command line, which override those of the format.
    #[command(flatten)]
    typed: Settings,
}

/// The options of a subcommand that also makes cases.
#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Problem")]
pub(super) struct Arguments {
    #[command(flatten)]
    pub problem: Problem,
    /// How many inputs to make [default: 100]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    cases: Option<usize>,
    /// The same seed gives the same cases [default: 1]
    #[arg(long, value_name = "S", value_parser = values::number)]
    seed: Option<u64>,
    /// Make every case end with this true, as in 'max >= 2048'
    #[arg(long, value_name = "CONDITION")]
    until: Option<String>,
}

impl Problem {
    /// The plan that the options describe. The format files, and the files that the reference
    /// names, are added to `in_use`.
    pub fn read_plan(&self, in_use: &mut FilesInUse) -> Result<Plan, Diagnostic> {
        let mut settings = self.typed.clone().over(self.read_format(in_use)?);
        // An `until` in a format file matters only to making cases, so it is not checked here.
        settings.until = None;
        checked_plan(&settings, in_use)
    }

    /// The `--answer` of the command line.
    pub fn answer(&self) -> Option<&Template> {
        self.typed.answer.as_ref()
    }

    /// Whether the options say that a `.in` file is an input, and not a script.
    pub fn names_input(&self) -> bool {
        let keys = [
            FormatKey::Input,
            FormatKey::Batch,
            FormatKey::Join,
            FormatKey::Tiles,
            FormatKey::Reference,
        ];
        self.format.is_some() || self.typed.first_given(&keys).is_some()
    }

    /// Whether an option was given that means nothing for a script.
    pub fn describes_cases(&self) -> bool {
        FormatKey::all().any(|key| {
            self.typed.has(key) && !matches!(key, FormatKey::Answer | FormatKey::Timeout)
        })
    }

    /// Whether the options ask for inputs of a form other than the default. Unlike
    /// [`Self::names_input`], this is false for `--format 4096-ii`, and for `--reference` alone.
    pub fn has_own_input(&self) -> bool {
        let has_own_format = self
            .format
            .as_ref()
            .is_some_and(|name| name != BuiltIn::DEFAULT.name);
        let keys = [
            FormatKey::Input,
            FormatKey::Batch,
            FormatKey::Join,
            FormatKey::Spell,
        ];
        has_own_format || self.typed.first_given(&keys).is_some()
    }

    fn read_format(&self, in_use: &mut FilesInUse) -> Result<Settings, Diagnostic> {
        match &self.format {
            Some(name) => format_file::load(name, in_use),
            None => Ok(Settings::default()),
        }
    }
}

impl Arguments {
    /// As [`Problem::read_plan`], for a plan whose cases are to be made.
    pub fn read_plan(&self, in_use: &mut FilesInUse) -> Result<Plan, Diagnostic> {
        let typed = Settings {
            cases: self.cases,
            seed: self.seed,
            until: self.until.clone(),
            ..self.problem.typed.clone()
        };
        let settings = typed.over(self.problem.read_format(in_use)?);
        plan_for_generating(&settings, in_use)
    }
}

/// The text of the built-in format with this name, or else advice on the name.
pub(super) fn built_in_text(name: &str) -> Result<&'static str, String> {
    match BuiltIn::named(name) {
        Some(format) => Ok(format.text),
        None => Err(BuiltIn::advice_on(name)),
    }
}

/// The names of the built-in formats by which this file is a valid input.
pub(super) fn fitting_formats(input: &Path) -> Vec<&'static str> {
    let mut names = Vec::new();
    for format in BuiltIn::ALL {
        if check_is_valid_input(format, input).is_ok() {
            names.push(format.name);
        }
    }
    names
}

fn check_is_valid_input(format: BuiltIn, input: &Path) -> Result<(), Diagnostic> {
    let settings = format_file::read_built_in(format);
    let plan = checked_plan(&settings, &mut FilesInUse::default())?;
    plan.format.read_input(Source::open(input)?)?;
    Ok(())
}

/// Completes the settings with the defaults, and checks that they fit together.
fn checked_plan(settings: &Settings, in_use: &mut FilesInUse) -> Result<Plan, Diagnostic> {
    let reference = reference::prepare(settings, in_use)?;
    check::settings(settings)?;
    let format = defaults::format(settings, reference)?;
    check::format(settings, &format)?;
    Ok(Plan::new(
        format,
        settings.cases(),
        settings.seed(),
        settings.timeout(),
    ))
}

/// The plan, with the two things that matter only to making cases: their size, and `--until`.
fn plan_for_generating(settings: &Settings, in_use: &mut FilesInUse) -> Result<Plan, Diagnostic> {
    let plan = checked_plan(settings, in_use)?;
    check::input_size(settings, &plan.format)?;
    match &settings.until {
        Some(condition) => plan
            .until(condition)
            .map_err(|error| settings.locate(FormatKey::Until, error)),
        None => Ok(plan),
    }
}

/// The long help of `--format`, which lists the built-in formats.
fn long_format_help() -> String {
    let mut lines = vec![FORMAT_HELP.to_owned()];
    for format in BuiltIn::ALL {
        lines.push(format!("{}: {}", format.name, format.summary()));
    }
    lines.join("\n")
}
