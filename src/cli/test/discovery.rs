//! Finding the files of a suite, and listing their cases.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::file::SuiteFile;
use super::reporter::SuiteReporter;
use super::selection::Selection;
use crate::cli::paths;
use crate::cli::plan::fitting_formats;
use crate::judge::format::Format;
use crate::judge::suite::{Purpose, SuiteOptions, case_title, script};
use crate::language::diagnostic::wording::{counted, one_of};
use crate::language::diagnostic::{Code, Diagnostic, visible};
use crate::language::source::Source;
use crate::language::syntax::{Item, ItemStream};

/// How many inputs are read by each built-in format, to suggest the one that fits.
const INPUTS_TO_TRY: usize = 20;

/// The files to run. With a `format`, `.in` files are its inputs, and otherwise they are scripts.
pub(super) fn find<'a>(
    selection: &Selection,
    format: Option<&'a Format>,
    options: SuiteOptions,
    reporter: &mut SuiteReporter,
) -> Result<Vec<SuiteFile<'a>>, Diagnostic> {
    let has_command = options.purpose == Purpose::JudgeCommand;
    let extensions: &[&str] = if has_command { &["in"] } else { &["ops", "in"] };
    let mut found = Vec::new();
    let mut unlike_inputs = Vec::new();
    for path in paths::files(&selection.paths, extensions) {
        let mut file = match path {
            Ok(path) => SuiteFile::new(path, format),
            Err(error) => {
                reporter.add_error(error)?;
                continue;
            }
        };
        if is_for_validators(&file, &selection.paths) {
            continue;
        }
        if !selection.is_named(&file.path) && is_not_an_input(&file) {
            if !has_template_name(&file.path) {
                unlike_inputs.push(file.path);
            }
        } else if file.has_cases(options.purpose) || options.picks_file(&file.name()) {
            // A filter that misses a script's path may still match one of its cases.
            file.case_lines = selection.case_lines(&file.path);
            found.push(file);
        }
    }

    let reason = "which has no answer and does not start like an input";
    note_left_out(&unlike_inputs, reason, reporter)?;
    if has_command {
        note_unnamed_scripts(selection, reporter)?;
    } else if format.is_none() {
        remove_inputs_that_need_a_format(&mut found, options, reporter)?;
    }
    Ok(found)
}

/// Prints the titles of the cases, for `--list`.
pub(super) fn list(
    found: &[SuiteFile],
    options: SuiteOptions,
    reporter: &mut SuiteReporter,
) -> Result<(), Diagnostic> {
    for file in found {
        match titles(file, file.narrow(options)) {
            Ok(titles) => {
                for title in titles {
                    reporter.print(&format!("{}\n", visible(&title)))?;
                }
            }
            Err(error) => reporter.add_error(error)?,
        }
    }
    Ok(())
}

fn titles(file: &SuiteFile, options: SuiteOptions) -> Result<Vec<String>, Diagnostic> {
    let name = file.name();
    let source = Source::open(&file.path)?;
    let mut headings = Vec::new();
    if file.has_cases(options.purpose) {
        headings.extend(script::headings(source));
    }
    let mut titles = Vec::new();
    for heading in &headings {
        if options.picks_case(&name, heading) {
            titles.push(case_title(&name, Some(&heading.name)));
        }
    }
    let is_a_case_itself = headings.is_empty() || file.answer.is_some();
    if is_a_case_itself && options.picks_file(&name) {
        titles.push(name);
    }
    Ok(titles)
}

/// Whether it is in an `invalid_*` folder below a named one. A Kattis package keeps such inputs to
/// test its validators.
pub(super) fn is_for_validators(file: &SuiteFile, named: &[PathBuf]) -> bool {
    let below_named = file
        .path
        .ancestors()
        .take_while(|&path| !named.iter().any(|root| root == path));
    let mut folder_names = below_named.skip(1).filter_map(Path::file_name);
    file.is_input() && folder_names.any(|name| name.as_encoded_bytes().starts_with(b"invalid_"))
}

/// Whether a `.in` file is something else, such as `requirements.in`. If its name ends in a digit or its
/// text starts with one, it is an input even if it cannot be read, so that its mistake is reported.
fn is_not_an_input(file: &SuiteFile) -> bool {
    let is_numbered = stem(&file.path).ends_with(|last: char| last.is_ascii_digit());
    file.is_input()
        && !is_numbered
        && file.answer.is_none()
        && file.misnamed_answer().is_none()
        && !starts_like_input(file)
}

fn starts_like_input(file: &SuiteFile) -> bool {
    let first_lines = Source::open(&file.path).and_then(|mut source| source.next_lines(&mut || {}));
    let starts_with_number = match first_lines {
        Ok(Some(lines)) => lines
            .content()
            .trim_start()
            .starts_with(|first: char| first.is_ascii_digit()),
        Ok(None) => false,
        // Running it will report the error.
        Err(_) => return true,
    };
    if starts_with_number {
        return true;
    }
    if let Some(Item::Command(_) | Item::Operations(_)) = first_item(&file.path) {
        return true;
    }
    file.format.is_some_and(|format| {
        Source::open(&file.path).is_ok_and(|source| format.read_input(source).is_ok())
    })
}

/// Whether it is named like a template of a build system, such as `Makefile.in` or `config.h.in`.
fn has_template_name(path: &Path) -> bool {
    stem(path).starts_with(char::is_uppercase) || stem(path).contains('.')
}

fn stem(path: &Path) -> &str {
    path.file_stem().and_then(OsStr::to_str).unwrap_or_default()
}

/// The first item of a file, read as a script. A pipe has none, since it can be read only once.
fn first_item(path: &Path) -> Option<Item> {
    if !path.is_file() {
        return None;
    }
    ItemStream::new(Source::open(path).ok()?).next()
}

/// Takes out the `.in` files whose first statement is broken, and gives one report for them all.
fn remove_inputs_that_need_a_format(
    found: &mut Vec<SuiteFile>,
    options: SuiteOptions,
    reporter: &mut SuiteReporter,
) -> Result<(), Diagnostic> {
    let mut inputs = Vec::new();
    let mut first_error = None;
    for file in std::mem::take(found) {
        if file.is_input()
            && options.picks_file(&file.name())
            && let Some(Item::Error(error, _)) = first_item(&file.path)
        {
            first_error.get_or_insert(error);
            inputs.push(file.path);
        } else {
            found.push(file);
        }
    }
    let Some(error) = first_error else {
        return Ok(());
    };
    let subject = match inputs.as_slice() {
        [only] => format!("{} is not a script", only.display()),
        _ => format!("{} `.in` files are not scripts", inputs.len()),
    };
    let report = Diagnostic::new(Code::Usage, format!("{subject}, and no format is given"))
        .maybe_at(error.span(), error.message())
        .with_help(advice_on_format(&inputs));
    reporter.add_error(report)
}

/// Suggests the built-in formats that can read all the inputs.
fn advice_on_format(inputs: &[PathBuf]) -> String {
    let mut common: Option<Vec<&str>> = None;
    for input in inputs.iter().take(INPUTS_TO_TRY) {
        let fitting = fitting_formats(input);
        // An input with a mistake fits no format, and is passed over.
        if fitting.is_empty() {
            continue;
        }
        match &mut common {
            Some(common) => common.retain(|name| fitting.contains(name)),
            None => common = Some(fitting),
        }
    }
    let names = common.unwrap_or_default();
    if names.is_empty() {
        return "no built-in format fits; describe the input, as in \
                `--puzzle keypad --input '{level}'`, or in a format file"
            .to_owned();
    }
    let options = names.iter().map(|name| format!("--format {name}"));
    format!("add {}", one_of(options))
}

fn note_unnamed_scripts(
    selection: &Selection,
    reporter: &mut SuiteReporter,
) -> Result<(), Diagnostic> {
    let scripts = paths::files(&selection.paths, &["ops"])
        .into_iter()
        .flatten();
    let unnamed: Vec<_> = scripts.filter(|path| !selection.is_named(path)).collect();
    let reason = "since a script goes to a command only if you name it";
    note_left_out(&unnamed, reason, reporter)
}

/// Says that files were not run, since the user may believe that a pass covers them.
fn note_left_out(
    files: &[PathBuf],
    reason: &str,
    reporter: &mut SuiteReporter,
) -> Result<(), Diagnostic> {
    let Some(first) = files.first() else {
        return Ok(());
    };
    let count = counted(files.len(), "file");
    let note = format!("left out {count}, such as {}, {reason}", first.display());
    reporter.console.note(&note)
}
