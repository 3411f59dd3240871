//! Format files, which hold options as TOML. Users keep them, so a key never changes its meaning.

use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::options::{OPTIONS, ProblemOption};
use super::settings::Settings;
use crate::language::diagnostic::wording::{closest, joined, quoted, suggestion};
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::source::{Source, not_text};

const MAX_FILE_BYTES: usize = 1 << 20;

/// The name and the text of each built-in format. The first is the default.
pub(crate) const BUILT_IN: [(&str, &str); 6] = [
    ("4096-ii", include_str!("../../../formats/4096-ii.toml")),
    ("kattis", include_str!("../../../formats/kattis.toml")),
    ("kickstart", include_str!("../../../formats/kickstart.toml")),
    ("line", include_str!("../../../formats/line.toml")),
    ("boj-12100", include_str!("../../../formats/boj-12100.toml")),
    ("boj-12094", include_str!("../../../formats/boj-12094.toml")),
];

/// The text of the built-in format with this name, or else advice on the name.
pub(crate) fn built_in(name: &str) -> Result<&'static str, String> {
    let found = BUILT_IN.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
    found.map(|&(_, text)| text).ok_or_else(|| suggestion(name, &BUILT_IN.map(|(name, _)| name)))
}

/// The names of the built-in formats that read an input.
pub(crate) fn fitting_formats(open: impl Fn() -> Result<Source, Diagnostic>) -> Vec<&'static str> {
    let fits = |name: &&str| {
        let plan = Settings::built_in(name).ok().and_then(|settings| settings.plan().ok());
        plan.is_some_and(|plan| open().and_then(|input| plan.format.read_input(input)).is_ok())
    };
    BUILT_IN.map(|(name, _)| name).into_iter().filter(fits).collect()
}

impl Settings {
    /// The settings of the built-in format with this name, or else advice on the name.
    pub fn built_in(name: &str) -> Result<Self, String> {
        let source = Source::from_bytes(name, built_in(name)?);
        let settings = Self::read(source).expect("the built-in formats are valid");
        // No report can ask for a change in a file that is built in.
        Ok(Self { places: Vec::new(), ..settings })
    }

    pub fn read(source: Source) -> Result<Self, Diagnostic> {
        let chunk = Arc::new(source.read_up_to(MAX_FILE_BYTES)?);
        let file = Span::new(&chunk, 0..0);
        if chunk.content().contains('\0') {
            return Err(not_text(&file));
        }
        let table = DeTable::parse(chunk.content()).map_err(|error| {
            bad(format!("the format file is not valid TOML: {}", error.message()))
                .at(&file.with_range(error.span().unwrap_or_default()), "here")
                .with_help(r#"write an option on each line, with text in quotes: size = "4x4""#)
        })?;
        let table = table.into_inner();
        let keys = table.keys().map(|key| (key.get_ref(), file.with_range(key.span())));
        let mut keys: Vec<_> = keys.collect();
        keys.sort_by_key(|(_, span)| span.range.start);
        keys.iter().try_for_each(|(key, span)| check_key(key, span))?;

        let mut settings = Self::default();
        if let Some(value) = table.get("format") {
            let name = value.get_ref().as_str().unwrap_or_default();
            settings = Self::built_in(name).map_err(|advice| {
                bad("a format file can only build on a built-in format")
                    .at(&file.with_range(value.span()), "not built in")
                    .with_help(advice)
            })?;
        }
        for option in OPTIONS {
            let Some(value) = table.get(option.name) else { continue };
            let span = file.with_range(value.span());
            let text = typed(option, value, &file);
            text.and_then(|text| (option.set)(&mut settings, &text)).map_err(|advice| {
                bad(format!("invalid value for `{}`: {advice}", option.name))
                    .at(&span, "this value")
            })?;
            settings.places.push((option.name, span));
        }
        Ok(settings)
    }
}

fn bad(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadFormat, message)
}

fn check_key(key: &str, span: &Span) -> Result<(), Diagnostic> {
    let names = || OPTIONS.iter().map(|option| option.name).chain(["format"]);
    if names().any(|name| name == key) {
        return Ok(());
    }
    let help = match closest(key.trim_start_matches('-'), names()) {
        _ if ["out", "name", "force"].contains(&key) => {
            format!("give `--{key}` on the command line, since it is no part of the problem")
        }
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the keys are {}", joined(names(), ", ")),
    };
    Err(bad(format!("unknown key {}", quoted(key))).at(span, "not a key").with_help(help))
}

/// A value as it would be typed on the command line.
fn typed(option: &ProblemOption, value: &Spanned<DeValue>, file: &Span) -> Result<String, String> {
    let written = file.with_range(value.span());
    match value.get_ref() {
        // The line ends of a string that spans lines are those that the editor chose.
        DeValue::String(text) if written.as_str().contains('\n') => Ok(text.replace("\r\n", "\n")),
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(_) | DeValue::Float(_) | DeValue::Boolean(_) => {
            Ok(written.as_str().into())
        }
        DeValue::Array(items) if option.value_name.contains(',') => {
            let items: Result<Vec<_>, _> =
                items.iter().map(|item| typed(option, item, file)).collect();
            Ok(items?.join(","))
        }
        _ => Err("write it as on the command line, in quotes".to_owned()),
    }
}
