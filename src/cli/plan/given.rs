//! The options that were given, as text, and where a format file has them.

use std::collections::BTreeMap;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, CommandFactory, Parser};

use super::settings::Settings;
use crate::language::diagnostic::{Code, Diagnostic, Span};

/// By the option's long name. Every value is one that clap accepts.
#[derive(Clone, Default)]
pub(super) struct Given(BTreeMap<String, (String, Option<Span>)>);

impl Given {
    /// The options of a command line.
    pub fn typed(matches: &ArgMatches) -> Self {
        let entry = |option: &Arg| {
            let id = option.get_id().as_str();
            let text = matches.try_get_raw(id).ok()??.next()?.to_str()?;
            let is_typed = matches.value_source(id) == Some(ValueSource::CommandLine);
            is_typed.then_some((option.get_long()?.to_owned(), (text.to_owned(), None)))
        };
        Self(
            Settings::command()
                .get_arguments()
                .filter_map(entry)
                .collect(),
        )
    }

    /// These options, and those of `base` that they do not replace.
    pub fn over(self, mut base: Self) -> Self {
        for (option, replaced) in [("setup", "size"), ("tiles", "max-tile")] {
            if self.0.contains_key(option) {
                base.remove(replaced);
            }
        }
        base.0.extend(self.0);
        base
    }

    pub fn settings(&self) -> Settings {
        let words = self
            .0
            .iter()
            .map(|(name, (text, _))| format!("--{name}={text}"));
        Settings::try_parse_from(words).expect("clap has accepted each value")
    }

    pub fn insert(&mut self, option: &str, text: String, place: Option<Span>) {
        self.0.insert(option.to_owned(), (text, place));
    }

    pub fn remove(&mut self, option: &str) -> Option<String> {
        self.0.remove(option).map(|(text, _)| text)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn first_of<'a>(&self, options: &[&'a str]) -> Option<&'a str> {
        options
            .iter()
            .copied()
            .find(|&option| self.0.contains_key(option))
    }

    pub fn place(&self, option: &str) -> Option<&Span> {
        self.0.get(option)?.1.as_ref()
    }

    /// Adds to an error about an option the line on which a format file has it.
    pub fn placed(&self, option: &str, error: Diagnostic) -> Diagnostic {
        let Some(span) = self.place(option) else {
            return error;
        };
        match error.span() {
            None => error.at(span, format!("`--{option}`")),
            Some(_) => error.with_note(format!("`{option}` is at {}:{}", span.file(), span.line())),
        }
    }

    /// An error about the way that an option is used.
    pub fn refuse(&self, option: &str, message: impl Into<String>) -> Diagnostic {
        self.placed(option, Diagnostic::new(Code::Usage, message))
    }
}
