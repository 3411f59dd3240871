//! The paths on the command line, each of which may choose one case, as in `suite.ops:9` or
//! `suite.ops: three in a row`.

use std::path::{Path, PathBuf};

use crate::cli::files;
use crate::judge::suite::script;
use crate::language::diagnostic::wording::{counted, quoted};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Source;

#[derive(Default)]
pub(super) struct Selection {
    /// Every path, without its line.
    pub paths: Vec<PathBuf>,
    /// The files and folders that are to be run whole.
    whole: Vec<PathBuf>,
    cases: Vec<ChosenCase>,
}

struct ChosenCase {
    file: PathBuf,
    /// The line of its `test` statement.
    line: usize,
}

impl Selection {
    pub fn parse(arguments: &[PathBuf]) -> Result<Self, Diagnostic> {
        let mut selection = Self::default();
        for argument in arguments {
            let Some((file, place)) = split_after_file(argument) else {
                selection.paths.push(argument.clone());
                selection.whole.push(argument.clone());
                continue;
            };
            selection.paths.push(file.clone());
            let start = match line_of(place) {
                Some(line) => start_of_case_at(&file, line)?,
                None => Some(start_of_case_named(&file, place)?),
            };
            match start {
                Some(line) => selection.cases.push(ChosenCase { file, line }),
                None => selection.whole.push(file),
            }
        }
        Ok(selection)
    }

    pub fn is_named(&self, path: &Path) -> bool {
        self.paths.iter().any(|named| named == path)
    }

    /// The lines on which a file's chosen cases start. There are none if it is to be run whole.
    pub fn case_lines(&self, file: &Path) -> Vec<usize> {
        if self.cases.is_empty() || self.whole.iter().any(|whole| is_within(file, whole)) {
            return Vec::new();
        }
        let in_file = self
            .cases
            .iter()
            .filter(|case| files::is_same(&case.file, file));
        in_file.map(|case| case.line).collect()
    }
}

/// Splits an argument at the colon that follows a file's name. A file that really has the whole
/// argument as its name is not split.
fn split_after_file(argument: &Path) -> Option<(PathBuf, &str)> {
    if argument.exists() {
        return None;
    }
    let text = argument.to_str()?;
    for (colon, _) in text.rmatch_indices(':') {
        let file = Path::new(&text[..colon]);
        if file.is_file() {
            return Some((file.to_owned(), &text[colon + 1..]));
        }
    }
    None
}

/// The line in `LINE`, or in `LINE:COLUMN` as a report has it.
fn line_of(place: &str) -> Option<usize> {
    let (line, column) = place.split_once(':').unwrap_or((place, "1"));
    column.parse::<usize>().ok()?;
    line.parse().ok()
}

/// The line of the `test` with this name, which may have a space before it, as `--list` prints it.
fn start_of_case_named(file: &Path, name: &str) -> Result<usize, Diagnostic> {
    let name = name.trim();
    for heading in script::headings(Source::open(file)?) {
        if heading.name.trim() == name {
            return Ok(heading.span.line());
        }
    }
    let message = format!("{} has no case named {}", file.display(), quoted(name));
    let help = "`--list` lists the cases, and `--filter` takes a part of a name";
    Err(Diagnostic::new(Code::Usage, message).with_help(help))
}

/// The line on which the case that holds `line` starts. It is `None` for a line of the set-up, and in
/// a file without a `test`: the whole file is then run.
fn start_of_case_at(file: &Path, line: usize) -> Result<Option<usize>, Diagnostic> {
    let line_count = Source::open(file)?.read_all()?.content().lines().count();
    if !(1..=line_count).contains(&line) {
        let message = format!("{} has no line {line}", file.display());
        let help = format!("it has {}, counted from 1", counted(line_count, "line"));
        return Err(Diagnostic::new(Code::Usage, message).with_help(help));
    }
    let starts = script::headings(Source::open(file)?).map(|heading| heading.span.line());
    Ok(starts.take_while(|&start| start <= line).last())
}

/// Whether a file is this path, or is below it.
fn is_within(file: &Path, path: &Path) -> bool {
    match (file.canonicalize(), path.canonicalize()) {
        (Ok(file), Ok(path)) => file.starts_with(path),
        _ => false,
    }
}
