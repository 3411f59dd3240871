//! The options that describe a problem and its cases, which `gen`, `stress` and `test` share.

mod reference;

use std::path::Path;
use std::time::Duration;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, ValueHint};

use crate::judge::generate::{BUILT_IN, OPTIONS, Plan, ProblemOption, Settings, Shown};
pub(super) use crate::judge::generate::{positive, range};
use crate::judge::template::Template;
use crate::language::diagnostic::wording::{joined, quoted};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Source;

/// The options of a subcommand that makes cases.
pub(super) type Arguments = Options<true>;
/// The options of one that only needs to know what inputs and answers look like.
pub(super) type Problem = Options<false>;

pub(super) struct Options<const GENERATES: bool> {
    format: Option<String>,
    /// The options that were typed, in the order in which they are set.
    typed: Vec<(&'static ProblemOption, String)>,
    pub answer: Option<Template>,
}

impl<const GENERATES: bool> Options<GENERATES> {
    /// The plan, given the value of `--timeout`.
    pub fn plan(&self, timeout: Option<Duration>) -> Result<Plan, Diagnostic> {
        let mut settings = self.format.as_deref().map(load).transpose()?.unwrap_or_default();
        let own_puzzle = settings.puzzle.unwrap_or_default();
        for (option, text) in &self.typed {
            (option.set)(&mut settings, text).expect("clap has tried the value");
            settings.places.retain(|(name, _)| *name != option.name);
        }
        if self.format.is_some() && settings.puzzle.unwrap_or_default() != own_puzzle {
            let message = format!("this `--format` is for `--puzzle {}`", own_puzzle.name());
            return Err(Diagnostic::new(Code::Usage, message));
        }
        settings.timeout = timeout.or(settings.timeout);
        if !GENERATES {
            settings.until = None;
        }
        let file = settings.place("reference").and(self.format.as_deref());
        let reference = reference::of(&settings, file.map(Path::new))?;
        settings.plan_with(reference)
    }

    /// Whether the options say that a `.in` file is an input, and not a script.
    pub fn names_input(&self) -> bool {
        self.format.is_some() || self.has_any(&["input", "batch", "join", "tiles", "reference"])
    }

    /// Whether an option was given that means nothing for a script.
    pub fn describes_cases(&self) -> bool {
        self.typed.iter().any(|(option, _)| option.name != "answer")
    }

    /// Whether the options ask for inputs of a form other than the default.
    pub fn has_own_input(&self) -> bool {
        self.format.as_ref().is_some_and(|name| name != BUILT_IN[0].0)
            || self.has_any(&["input", "batch", "join", "spell"])
    }

    /// The value of `--format`.
    pub fn format(&self) -> Option<&str> {
        self.format.as_deref()
    }

    fn has_any(&self, names: &[&str]) -> bool {
        self.typed.iter().any(|(option, _)| names.contains(&option.name))
    }

    fn options() -> impl Iterator<Item = &'static ProblemOption> {
        OPTIONS.iter().filter(|option| match option.shown {
            Shown::ForGenerating => GENERATES,
            Shown::Always | Shown::InLongHelp => true,
            Shown::Elsewhere => false,
        })
    }
}

/// A built-in name always means the built-in format, whatever files are in the folder.
fn load(name: &str) -> Result<Settings, Diagnostic> {
    let path = Path::new(name);
    match Settings::built_in(name) {
        Ok(settings) => Ok(settings),
        Err(advice) if !path.is_file() && !name.contains(['.', '/', '\\']) => {
            let message = format!("{} is neither a built-in format nor a file", quoted(name));
            Err(Diagnostic::new(Code::Usage, message).with_help(advice))
        }
        Err(_) => Settings::read(Source::open(path)?),
    }
}

impl<const GENERATES: bool> Args for Options<GENERATES> {
    fn augment_args(command: Command) -> Command {
        let summary = "A built-in format or a TOML file, which other options override";
        let describe = |(name, text): (&str, &str)| {
            format!("{name}:{}", text.lines().next().unwrap_or_default().trim_start_matches('#'))
        };
        let format = Arg::new("format")
            .long("format")
            .value_name("NAME|FILE")
            .value_hint(ValueHint::FilePath)
            .help(summary)
            .long_help(format!("{summary}\n{}", joined(BUILT_IN.map(describe), "\n")));
        let others = Self::options().map(|option| {
            let is_valid =
                |text: &str| (option.set)(&mut Settings::default(), text).map(|()| text.to_owned());
            Arg::new(option.name)
                .long(option.name)
                .value_name(option.value_name)
                .value_parser(is_valid)
                .help(option.help.lines().next().unwrap_or_default())
                .long_help(option.help)
                .hide_short_help(option.shown == Shown::InLongHelp)
        });
        command
            .args([format].into_iter().chain(others).map(|option| option.help_heading("Problem")))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const GENERATES: bool> FromArgMatches for Options<GENERATES> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let text = |name| matches.get_one::<String>(name).cloned();
        Ok(Self {
            format: text("format"),
            typed: Self::options()
                .filter_map(|option| Some((option, text(option.name)?)))
                .collect(),
            answer: text("answer").and_then(|text| text.parse().ok()),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|options| *self = options)
    }
}
