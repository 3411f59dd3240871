//! Choosing the files of a suite.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::file::SuiteFile;
use super::tally::Tally;
use crate::cli::paths;
use crate::cli::plan::fitting_formats;
use crate::judge::format::Format;
use crate::judge::suite::{self, Options, Purpose, script};
use crate::language::diagnostic::wording::{counted, one_of};
use crate::language::diagnostic::{Code, Diagnostic, visible};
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
    let (mut found, mut doubtful) = (Vec::new(), Vec::new());
    for path in paths::files(named, if has_command { &["in"] } else { &["ops", "in"] }) {
        match path.map(|path| SuiteFile::new(path, format)) {
            Ok(file) if is_invalid_input(&file, named) => {}
            Ok(file) if !named.contains(&file.path) && is_no_input(&file) => {
                doubtful.extend(Some(file.path).filter(|path| !has_template_name(path)));
            }
            Ok(file) if !file.has_cases(has_command) && !options.picks(&file.name(), None) => {}
            Ok(file) => found.push(file),
            Err(error) => tally.report(error)?,
        }
    }
    note_left_out(
        &doubtful,
        "which has no answer and does not start like an input",
        tally,
    )?;
    if has_command {
        let scripts = paths::files(named, &["ops"]).into_iter().flatten();
        let unnamed: Vec<_> = scripts.filter(|path| !named.contains(path)).collect();
        note_left_out(
            &unnamed,
            "on whose cases a command is judged only if it is named",
            tally,
        )?;
    } else if format.is_none() {
        let is_no_script = |file: &mut SuiteFile| {
            file.is_input() && options.picks(&file.name(), None) && first_error(file).is_some()
        };
        let others: Vec<_> = found.extract_if(.., is_no_script).collect();
        if let Some(error) = others.first().and_then(first_error) {
            tally.report(not_scripts(&others, &error))?;
        }
    }
    Ok(found)
}

/// One report for all the inputs, with the `error` of the first and the built-in formats that fit.
fn not_scripts(inputs: &[SuiteFile], error: &Diagnostic) -> Diagnostic {
    let message = match inputs {
        [only] => format!("{} is not a script, and no format is given", only.name()),
        _ => format!(
            "{} `.in` files are not scripts, and no format is given",
            inputs.len()
        ),
    };
    // An input with a mistake fits no format, and is passed over.
    let fitting = inputs
        .iter()
        .take(20)
        .map(|file| fitting_formats(&file.path));
    let common = fitting
        .filter(|names| !names.is_empty())
        .reduce(|mut common, names| {
            common.retain(|name| names.contains(name));
            common
        });
    let help = match &common.unwrap_or_default()[..] {
        [] => "no built-in format fits; describe the input, as in \
               `--puzzle keypad --input '{level}'`, or in a format file"
            .to_owned(),
        names => format!(
            "add {}",
            one_of(names.iter().map(|name| format!("--format {name}")))
        ),
    };
    Diagnostic::new(Code::Usage, message)
        .maybe_at(error.span(), error.message())
        .with_help(help)
}

/// Whether it is among the inputs that a Kattis package keeps to test its validators.
fn is_invalid_input(file: &SuiteFile, named: &[PathBuf]) -> bool {
    let below_named = file
        .path
        .ancestors()
        .take_while(|&it| !named.iter().any(|own| own == it));
    let mut folders = below_named.skip(1).filter_map(Path::file_name);
    file.is_input() && folders.any(|name| name.as_encoded_bytes().starts_with(b"invalid_"))
}

/// Whether a `.in` file is something else. One that is numbered or starts with a number is an
/// input even if it does not read, so that its mistake is reported.
fn is_no_input(file: &SuiteFile) -> bool {
    let open = || Source::open(&file.path);
    let is_digit = |sign: char| sign.is_ascii_digit();
    let is_numbered = stem(&file.path).ends_with(is_digit);
    let starts_like_input = || {
        let Ok(start) = open().and_then(|mut it| it.next_lines(&mut || {})) else {
            return true;
        };
        start.is_some_and(|it| it.content().trim_start().starts_with(is_digit))
            || matches!(
                first_item(&file.path),
                Some(Item::Command(_) | Item::Operations(_))
            )
            || file
                .format
                .is_some_and(|format| open().and_then(|it| format.read_input(it)).is_ok())
    };
    let has_answer = || file.answer.is_some() || file.misnamed_answer().is_some();
    file.is_input() && !is_numbered && !has_answer() && !starts_like_input()
}

/// As `Makefile.in` and `config.h.in` have.
fn has_template_name(path: &Path) -> bool {
    stem(path).starts_with(char::is_uppercase) || stem(path).contains('.')
}

fn stem(path: &Path) -> &str {
    path.file_stem().and_then(OsStr::to_str).unwrap_or_default()
}

/// The error in a file's first statement.
fn first_error(file: &SuiteFile) -> Option<Diagnostic> {
    if let Item::Error(error, _) = first_item(&file.path)? {
        Some(error)
    } else {
        None
    }
}

/// A pipe is not looked into, since it can be read only once.
fn first_item(path: &Path) -> Option<Item> {
    ItemStream::new(path.is_file().then(|| Source::open(path))?.ok()?).next()
}

/// A pass must not hide a file that may have been meant to run.
fn note_left_out(files: &[PathBuf], kind: &str, tally: &mut Tally) -> Result<(), Diagnostic> {
    let Some(first) = files.first() else {
        return Ok(());
    };
    let (count, first) = (counted(files.len(), "file"), first.display());
    tally
        .console
        .note(&format!("left out {count}, such as {first}, {kind}"))
}

/// Prints the titles of a file's cases, for `--list`.
pub(super) fn list(
    file: &SuiteFile,
    options: Options,
    tally: &mut Tally,
) -> Result<(), Diagnostic> {
    let (path, mut names) = (file.name(), Vec::new());
    match Source::open(&file.path) {
        Err(error) => return tally.report(error),
        Ok(source) if file.has_cases(options.purpose == Purpose::Judge) => {
            names.extend(script::case_names(source).map(Some));
        }
        Ok(_) => {}
    }
    if names.is_empty() || file.answer.is_some() {
        names.push(None);
    }
    let mut picked = names
        .iter()
        .map(Option::as_deref)
        .filter(|&name| options.picks(&path, name));
    picked.try_for_each(|name| tally.print(&format!("{}\n", visible(&suite::title(&path, name)))))
}
