//! Choosing the files of a suite.

use std::path::{Path, PathBuf};

use super::error::TestError;
use super::file::SuiteFile;
use super::tally::Tally;
use crate::cli::paths;
use crate::cli::plan::fitting_formats;
use crate::judge::format::Format;
use crate::judge::suite::{Options, Purpose};
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::counted;
use crate::language::source::Source;
use crate::language::syntax::{Item, ItemStream};

/// The files to run. With a `format`, `.in` files are its inputs, and otherwise they are scripts.
pub(super) fn find<'a>(
    named: &[PathBuf],
    format: Option<&'a Format>,
    options: Options,
    tally: &mut Tally,
) -> Result<Vec<SuiteFile<'a>>, Diagnostic> {
    let has_command = options.purpose == Purpose::Judge;
    let mut found = Vec::new();
    for path in paths::files(named, if has_command { &["in"] } else { &["ops", "in"] }) {
        match path.map(|path| SuiteFile::new(path, format)) {
            Ok(file) if is_left_out(&file, named) => {}
            Ok(file) if !file.has_cases(has_command) && !options.picks(&file.name(), None) => {}
            Ok(file) => found.push(file),
            Err(error) => tally.report(error)?,
        }
    }
    if has_command {
        note_left_out_suites(named, tally)?;
    } else if format.is_none() {
        let is_no_script = |file: &mut SuiteFile| {
            file.is_input() && options.picks(&file.name(), None) && first_error(file).is_some()
        };
        let others: Vec<_> = found.extract_if(.., is_no_script).collect();
        if let Some(error) = others.first().and_then(first_error) {
            let (count, formats) = (others.len(), common_formats(&others));
            tally.report(TestError::NotScripts { count, error, formats }.into())?;
        }
    }
    Ok(found)
}

/// The built-in formats that fit the inputs. One with a mistake fits none, and is passed over.
fn common_formats(inputs: &[SuiteFile]) -> Vec<&'static str> {
    let fitting = inputs.iter().take(20).map(|file| fitting_formats(&file.path));
    let common = fitting.filter(|names| !names.is_empty()).reduce(|mut common, names| {
        common.retain(|name| names.contains(name));
        common
    });
    common.unwrap_or_default()
}

/// Whether a `.in` file in a folder is something else, such as `Makefile.in`, or is among the
/// inputs that a Kattis package keeps to test its validators.
fn is_left_out(file: &SuiteFile, named: &[PathBuf]) -> bool {
    if !file.is_input() || named.contains(&file.path) {
        return false;
    }
    let is_invalid = |folder: &Path| {
        folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"invalid_"))
    };
    let mut folders =
        file.path.ancestors().skip(1).take_while(|&it| !named.iter().any(|own| own == it));
    folders.any(is_invalid) || (file.answer.is_none() && !looks_like_input(file))
}

/// A numbered file or one of numbers counts even if it does not read, so that its mistake is reported.
fn looks_like_input(file: &SuiteFile) -> bool {
    let stem = file.path.file_stem().unwrap_or_default().as_encoded_bytes();
    let Ok(mut source) = Source::open(&file.path) else {
        return true;
    };
    let start = source.next_lines(&mut || {}).ok().flatten();
    stem.last().is_some_and(u8::is_ascii_digit)
        || start.is_some_and(|it| {
            it.content().trim_start().starts_with(|sign: char| sign.is_ascii_digit())
        })
        || matches!(first_item(&file.path), Some(Item::Command(_) | Item::Operations(_)))
        || file.format.is_some_and(|format| {
            Source::open(&file.path).and_then(|it| format.read_input(it)).is_ok()
        })
}

/// The error in a file's first statement.
fn first_error(file: &SuiteFile) -> Option<Diagnostic> {
    if let Item::Error(error, _) = first_item(&file.path)? { Some(error) } else { None }
}

/// A pipe is not looked into, since it can be read only once.
fn first_item(path: &Path) -> Option<Item> {
    ItemStream::new(path.is_file().then(|| Source::open(path))?.ok()?).next()
}

/// A command is judged on a `.ops` file only if that is named, which a pass must not hide.
fn note_left_out_suites(named: &[PathBuf], tally: &mut Tally) -> Result<(), Diagnostic> {
    let scripts = paths::files(named, &["ops"]).into_iter().flatten();
    let left_out: Vec<_> = scripts.filter(|path| !named.contains(path)).collect();
    let Some(first) = left_out.first() else {
        return Ok(());
    };
    tally.console.note(&format!(
        "the command is not judged on {}, such as {}; name a file to use its cases",
        counted(left_out.len(), "`.ops` file"),
        first.display()
    ))
}
