//! The paths on the command line, each of which may choose one case by its line, as in `suite.ops:9`.

use std::path::{Path, PathBuf};

use crate::cli::files;
use crate::judge::suite::script;
use crate::language::diagnostic::wording::counted;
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
            let Some((file, line)) = file_and_line(argument) else {
                selection.paths.push(argument.clone());
                selection.whole.push(argument.clone());
                continue;
            };
            selection.paths.push(file.clone());
            match start_of_case_at(&file, line)? {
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

/// Splits `FILE:LINE`, or `FILE:LINE:COLUMN` as a report has it. A file that really has such a name
/// is not split.
fn file_and_line(argument: &Path) -> Option<(PathBuf, usize)> {
    if argument.exists() {
        return None;
    }
    let (file, number) = argument.to_str()?.rsplit_once(':')?;
    let line = number.parse().ok()?;
    let file = Path::new(file);
    if file.is_file() {
        return Some((file.to_owned(), line));
    }
    file_and_line(file)
}

/// The line of the last `test` that is not below `line`. There is none in a set-up, which belongs to
/// every case, or in a file that is one case.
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
