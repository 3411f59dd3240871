//! Reading format files, which hold options as TOML, and may build on one another.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::built_in::BuiltIn;
use super::format_key::FormatKey;
use super::settings::{PlaceInFile, Settings};
use super::values;
use crate::cli::files::{self, FilesInUse};
use crate::language::diagnostic::wording::{closest, joined, quoted};
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::source::{Source, not_text};

const MAX_FILE_BYTES: usize = 1 << 20;

/// Options of `ops gen` that look as if they could be keys.
const COMMAND_LINE_ONLY: [&str; 3] = ["out", "name", "force"];

/// What `--format`, or the key `format`, names.
enum NamedFormat {
    BuiltIn(BuiltIn),
    File(PathBuf),
}

/// The content of one format file.
pub(super) struct FormatFile {
    pub settings: Settings,
    /// The format that it builds on.
    base: Option<Base>,
}

/// The format that a file builds on, and the place where its key `format` names that.
struct Base {
    format: NamedFormat,
    span: Span,
}

/// The settings that `--format` names. Each file that is read is added to `in_use`.
pub(super) fn load(name: &str, in_use: &mut FilesInUse) -> Result<Settings, Diagnostic> {
    match NamedFormat::named(name, Path::new("")) {
        Some(NamedFormat::BuiltIn(format)) => Ok(read_built_in(format)),
        Some(NamedFormat::File(path)) => {
            in_use.add(&path);
            let file = FormatFile::read(Source::open(&path)?, parent_or_empty(&path))?;
            file.with_bases(&path, in_use)
        }
        None => {
            let message = format!("{} is neither a built-in format nor a file", quoted(name));
            Err(Diagnostic::new(Code::Usage, message).with_help(BuiltIn::advice_on(name)))
        }
    }
}

pub(super) fn read_built_in(format: BuiltIn) -> Settings {
    let source = Source::from_bytes(format.name, format.text);
    let file = FormatFile::read(source, Path::new("")).expect("the built-in formats are valid");
    let mut settings = file.settings;
    settings.builds_on_built_in = true;
    // A report should not point into a file that the user cannot edit.
    settings.places.clear();
    settings
}

impl NamedFormat {
    /// A built-in name means that format, whatever files are in the `folder`.
    fn named(name: &str, folder: &Path) -> Option<Self> {
        if let Some(format) = BuiltIn::named(name) {
            return Some(Self::BuiltIn(format));
        }
        let path = folder.join(name);
        let looks_like_path = name.contains(['.', '/', '\\']);
        if looks_like_path || path.is_file() {
            Some(Self::File(path))
        } else {
            None
        }
    }
}

impl FormatFile {
    /// Reads a file that lies in `folder`, where the paths in it start.
    pub fn read(source: Source, folder: &Path) -> Result<Self, Diagnostic> {
        let text = Arc::new(source.read_up_to(MAX_FILE_BYTES)?);
        let start = Span::new(&text, 0..0);
        if text.content().contains('\0') {
            return Err(not_text(&start));
        }
        let table = DeTable::parse(text.content()).map_err(|error| not_toml(&error, &start))?;
        // In the order of the file, so that its first mistake is the one reported.
        let mut entries: Vec<_> = table.get_ref().iter().collect();
        entries.sort_by_key(|(name, _)| name.span().start);

        let mut file = Self {
            settings: Settings::default(),
            base: None,
        };
        for (name, value) in entries {
            let Some(key) = FormatKey::named(name.get_ref()) else {
                return Err(unknown_key(name.get_ref(), &start.with_range(name.span())));
            };
            let place = PlaceInFile {
                span: start.with_range(value.span()),
                folder: folder.to_owned(),
            };
            if let Err(advice) = file.set(key, value, &place) {
                let message = format!("invalid value for `{}`: {advice}", key.name());
                return Err(bad_format(message).at(&place.span, "this value"));
            }
        }
        Ok(file)
    }

    /// The settings of this file at `path`, over those of each format that it builds on in turn.
    pub fn with_bases(self, path: &Path, in_use: &mut FilesInUse) -> Result<Settings, Diagnostic> {
        let mut settings = self.settings;
        let mut next_base = self.base;
        let mut chain = vec![path.to_owned()];
        while let Some(Base { format, span }) = next_base {
            let path = match format {
                NamedFormat::BuiltIn(format) => return Ok(settings.over(read_built_in(format))),
                NamedFormat::File(path) => path,
            };
            if let Some(first) = chain.iter().position(|seen| files::is_same(seen, &path)) {
                return Err(cycle_error(&chain[first..], &span));
            }
            in_use.add(&path);
            let source = Source::open(&path).map_err(|error| error.at(&span, "named here"))?;
            let file = Self::read(source, parent_or_empty(&path))?;
            settings = settings.over(file.settings);
            next_base = file.base;
            chain.push(path);
        }
        Ok(settings)
    }

    /// Takes in one entry. An error says what to write.
    fn set(
        &mut self,
        key: FormatKey,
        value: &Spanned<DeValue>,
        place: &PlaceInFile,
    ) -> Result<(), String> {
        let text = option_text(key, value, &place.span)?;
        if key != FormatKey::Format {
            self.settings.places.insert(key, place.clone());
            return self.settings.set(key, &text);
        }
        let Some(format) = NamedFormat::named(&text, &place.folder) else {
            let advice = BuiltIn::advice_on(&text);
            return Err(format!(
                "it is neither a built-in format nor a file; {advice}"
            ));
        };
        let span = place.span.clone();
        self.base = Some(Base { format, span });
        Ok(())
    }
}

/// A TOML value as it would be typed on the command line. `file` is any span of its file.
fn option_text(key: FormatKey, value: &Spanned<DeValue>, file: &Span) -> Result<String, String> {
    let span = file.with_range(value.span());
    let written = span.as_str();
    match value.get_ref() {
        // The line ends of a string that spans lines are only those that the editor chose.
        DeValue::String(text) if written.contains('\n') => Ok(text.replace("\r\n", "\n")),
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(integer) if key.takes_number() => {
            match i128::from_str_radix(integer.as_str(), integer.radix()) {
                Ok(number) => Ok(number.to_string()),
                Err(_) => Err(format!("{} is too large", quoted(written))),
            }
        }
        // A float that only TOML can write, such as `+1e3`, is rewritten as a plain number. One
        // that a script can write too, such as `1e18`, is kept as it is, so that it is not rounded.
        DeValue::Float(float) if key.takes_number() && values::number(written).is_err() => {
            match float.as_str().parse::<f64>() {
                Ok(number) => Ok(number.to_string()),
                Err(_) => Ok(written.to_owned()),
            }
        }
        DeValue::Integer(_) | DeValue::Float(_) | DeValue::Boolean(_) => Ok(written.to_owned()),
        DeValue::Array(items) if key.takes_list() => {
            let mut words = Vec::new();
            for item in items {
                words.push(option_text(key, item, file)?);
            }
            Ok(words.join(","))
        }
        _ => Err("write it as on the command line, in quotes".to_owned()),
    }
}

/// The folder of a file, which is empty for the current one.
fn parent_or_empty(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

fn bad_format(message: String) -> Diagnostic {
    Diagnostic::new(Code::BadFormat, message)
}

fn not_toml(error: &toml::de::Error, file: &Span) -> Diagnostic {
    let message = format!("the format file is not valid TOML: {}", error.message());
    let span = file.with_range(error.span().unwrap_or_default());
    bad_format(message)
        .at(&span, "here")
        .with_help(r#"write an option on each line, with text in quotes: size = "4x4""#)
}

fn unknown_key(name: &str, span: &Span) -> Diagnostic {
    let keys: Vec<_> = FormatKey::all().map(FormatKey::name).collect();
    let meant = closest(
        name.trim_start_matches('-'),
        keys.iter().map(String::as_str),
    );
    let help = if COMMAND_LINE_ONLY.contains(&name) {
        format!("give `--{name}` on the command line, since it is no part of the problem")
    } else if let Some(meant) = meant {
        format!("did you mean `{meant}`?")
    } else {
        format!("the keys are {}", joined(&keys, ", "))
    };
    bad_format(format!("unknown key {}", quoted(name)))
        .at(span, "not a key")
        .with_help(help)
}

/// The error for `files` of which each builds on the next, and the last, at `span`, on the first.
fn cycle_error(files: &[PathBuf], span: &Span) -> Diagnostic {
    let first = files[0].display();
    let mut message = format!("{first} builds on itself");
    if files.len() > 1 {
        let others = joined(files[1..].iter().map(|path| path.display()), " and ");
        message = format!("{message}, through {others}");
    }
    bad_format(message)
        .at(span, format!("this leads back to {first}"))
        .with_help("remove this `format`, or name a built-in format in it")
}
