//! Format files, which hold options as TOML. Users keep them, so a key never changes its meaning.

use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use clap::builder::PossibleValue;
use clap::{Arg, CommandFactory, Parser};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::given::Given;
use super::settings::Settings;
use crate::language::diagnostic::wording::{closest, joined, quoted, suggestion};
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::source::{Source, not_text};

const MAX_FILE_BYTES: usize = 1 << 20;

/// The name and the text of each built-in format. The first is the default.
pub(super) const BUILT_IN: [(&str, &str); 6] = [
    ("4096-ii", include_str!("../../../formats/4096-ii.toml")),
    ("kattis", include_str!("../../../formats/kattis.toml")),
    ("kickstart", include_str!("../../../formats/kickstart.toml")),
    ("line", include_str!("../../../formats/line.toml")),
    ("boj-12100", include_str!("../../../formats/boj-12100.toml")),
    ("boj-12094", include_str!("../../../formats/boj-12094.toml")),
];

/// The text of the built-in format with this name, or else advice on the name.
pub(in crate::cli) fn built_in_text(name: &str) -> Result<&'static str, String> {
    let found = BUILT_IN
        .iter()
        .find(|(own, _)| own.eq_ignore_ascii_case(name));
    found
        .map(|&(_, text)| text)
        .ok_or_else(|| suggestion(name, &BUILT_IN.map(|(name, _)| name)))
}

/// Adds the comment that opens each built-in format to the long help of an option.
pub(super) fn describe_built_in(option: Arg) -> Arg {
    let summary = option
        .get_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    let lines = BUILT_IN.map(|(name, text)| {
        format!(
            "{name}:{}",
            text.lines()
                .next()
                .unwrap_or_default()
                .trim_start_matches('#')
        )
    });
    option.long_help(format!("{summary}\n{}", lines.join("\n")))
}

/// The options of `--format`. A built-in name means that format, whatever files are in the folder.
pub(super) fn load(name: &str) -> Result<Given, Diagnostic> {
    built_in(name).or_else(|advice| {
        if Path::new(name).is_file() || name.contains(['.', '/', '\\']) {
            return read(Source::open(Path::new(name))?, true);
        }
        let message = format!("{} is neither a built-in format nor a file", quoted(name));
        Err(Diagnostic::new(Code::Usage, message).with_help(advice))
    })
}

fn built_in(name: &str) -> Result<Given, String> {
    let source = Source::from_bytes(name, built_in_text(name)?);
    let mut given = read(source, false).expect("the built-in formats are valid");
    given.insert("format", name.to_owned(), None);
    Ok(given)
}

/// Later reports point into the file only if it `is_editable`.
pub(super) fn read(source: Source, is_editable: bool) -> Result<Given, Diagnostic> {
    let chunk = Arc::new(source.read_up_to(MAX_FILE_BYTES)?);
    let file = Span::new(&chunk, 0..0);
    if chunk.content().contains('\0') {
        return Err(not_text(&file));
    }
    let table = DeTable::parse(chunk.content()).map_err(|error| {
        bad(format!(
            "the format file is not valid TOML: {}",
            error.message()
        ))
        .at(&file.with_range(error.span().unwrap_or_default()), "here")
        .with_help(r#"write an option on each line, with text in quotes: size = "4x4""#)
    })?;
    let mut entries: Vec<_> = table.get_ref().iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    let (mut own, mut base) = (Given::default(), Given::default());
    for (key, value) in entries {
        let (name, span) = (key.get_ref(), file.with_range(value.span()));
        let option = option_named(name, &file.with_range(key.span()))?;
        let invalid =
            |advice| bad(format!("invalid value for `{name}`: {advice}")).at(&span, "this value");
        let text = typed(&option, value, &file).map_err(invalid)?;
        if name == "format" {
            base = built_in(&text)
                .map_err(|advice| invalid(format!("it is not built in; {advice}")))?;
        } else {
            try_value(&option, name, &text).map_err(invalid)?;
            own.insert(name, text, is_editable.then_some(span));
        }
    }
    Ok(own.over(base))
}

fn bad(message: String) -> Diagnostic {
    Diagnostic::new(Code::BadFormat, message)
}

fn option_named(key: &str, span: &Span) -> Result<Arg, Diagnostic> {
    let all = Settings::command();
    if let Some(option) = all
        .get_arguments()
        .find(|option| option.get_long() == Some(key))
    {
        return Ok(option.clone());
    }
    let names = || all.get_arguments().filter_map(Arg::get_long);
    let help = match closest(key.trim_start_matches('-'), names()) {
        _ if ["out", "name", "force"].contains(&key) => {
            format!("give `--{key}` on the command line, since it is no part of the problem")
        }
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the keys are {}", joined(names(), ", ")),
    };
    Err(bad(format!("unknown key {}", quoted(key)))
        .at(span, "not a key")
        .with_help(help))
}

/// A value as it would be typed on the command line.
fn typed(option: &Arg, value: &Spanned<DeValue>, file: &Span) -> Result<String, String> {
    let written = file.with_range(value.span());
    let is_list = option
        .get_value_names()
        .is_some_and(|names| names[0].contains(','));
    match value.get_ref() {
        // The line ends of a string that spans lines are those that the editor chose.
        DeValue::String(text) if written.as_str().contains('\n') => Ok(text.replace("\r\n", "\n")),
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(_) | DeValue::Float(_) | DeValue::Boolean(_) => {
            Ok(written.as_str().into())
        }
        DeValue::Array(items) if is_list => {
            let items = items.iter().map(|item| typed(option, item, file));
            Ok(items.collect::<Result<Vec<_>, _>>()?.join(","))
        }
        _ => Err("write it as on the command line, in quotes".to_owned()),
    }
}

/// Gives advice, unless clap accepts the value.
fn try_value(option: &Arg, name: &str, text: &str) -> Result<(), String> {
    let Err(error) = Settings::try_parse_from([format!("--{name}={text}")]) else {
        return Ok(());
    };
    let choices: Vec<_> = option
        .get_value_parser()
        .possible_values()
        .into_iter()
        .flatten()
        .collect();
    let choices: Vec<_> = choices.iter().map(PossibleValue::get_name).collect();
    Err(error
        .source()
        .map_or_else(|| suggestion(text, &choices), ToString::to_string))
}
