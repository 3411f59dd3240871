//! Running the setter's own solution, which gives the answers under `--reference`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::format_key::FormatKey;
use super::settings::Settings;
use crate::cli::files::FilesInUse;
use crate::cli::process::Solution;
use crate::judge::diagnosis::{Attempt, End};
use crate::judge::format::Reference;
use crate::judge::template::end_line;
use crate::judge::tokens;
use crate::language::diagnostic::wording::quoted;
use crate::language::diagnostic::{Code, Diagnostic};

/// An estimate of how long an answer is. Output far beyond it counts as endless.
const ANSWER_BYTES_PER_INPUT_BYTE: usize = 4;

/// The signs with which a shell redirects or connects commands.
const SHELL_OPERATORS: [char; 5] = ['<', '>', '|', '&', ';'];

/// The command of `--reference`.
struct ReferenceCommand {
    written: String,
    words: Vec<OsString>,
    /// The folder of the format file that names it, unless that is the current one.
    folder: Option<PathBuf>,
    timeout: Duration,
    /// Made on first use, because from then on Ctrl-C no longer ends this process at once.
    solution: OnceLock<Solution>,
}

/// The reference that the settings name. The files that it names are added to `in_use`.
pub(super) fn prepare(
    settings: &Settings,
    in_use: &mut FilesInUse,
) -> Result<Option<Reference>, Diagnostic> {
    let Some(written) = &settings.reference else {
        return Ok(None);
    };
    let words =
        split_command(written).map_err(|error| settings.locate(FormatKey::Reference, error))?;
    let folder = match settings.places.get(&FormatKey::Reference) {
        Some(place) if place.folder != Path::new("") => Some(place.folder.clone()),
        _ => None,
    };
    in_use.add_command_in(folder.as_deref().unwrap_or(Path::new(".")), &words);
    let command = ReferenceCommand {
        written: written.clone(),
        words,
        folder,
        timeout: settings.timeout(),
        solution: OnceLock::new(),
    };
    Ok(Some(Arc::new(move |input| command.answer(input))))
}

/// Splits a command into words as a shell would, and refuses what only a shell could do.
fn split_command(command: &str) -> Result<Vec<OsString>, Diagnostic> {
    let Some(words) = shlex::split(command) else {
        let message = "`--reference` has a quote that is not closed, or a `\\` at its end";
        return Err(Diagnostic::new(Code::Usage, message));
    };
    if words.is_empty() {
        let message = "`--reference` names no command";
        return Err(Diagnostic::new(Code::Usage, message));
    }
    if let Some(operator) = unquoted_operator(command) {
        let message =
            format!("`--reference` runs without a shell, so its `{operator}` would have no effect");
        let in_shell = shlex::try_quote(command).unwrap_or_default();
        let as_arguments = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
        let help = format!(
            "for a redirection or a pipe, write `sh -c {in_shell}`; \
             to pass the `{operator}` to the program, write `{as_arguments}`"
        );
        return Err(Diagnostic::new(Code::Usage, message).with_help(help));
    }
    Ok(words.into_iter().map(OsString::from).collect())
}

/// The first sign that a shell would take for an operator, such as the `>` of `2>/dev/null`.
fn unquoted_operator(command: &str) -> Option<char> {
    let mut open_quote = None;
    let mut starts_word = true;
    let mut characters = command.chars();
    while let Some(character) = characters.next() {
        match (open_quote, character) {
            // A backslash hides the next character, except within single quotes.
            (None | Some('"'), '\\') => {
                characters.next();
            }
            (Some(quote), _) if character == quote => open_quote = None,
            (None, '\'' | '"') => open_quote = Some(character),
            // A comment lasts to the end of its line.
            (None, '#') if starts_word => {
                let comment = characters.as_str();
                let (_, later_lines) = comment.split_once('\n')?;
                characters = later_lines.chars();
                continue;
            }
            (None, _) if SHELL_OPERATORS.contains(&character) => return Some(character),
            _ => {}
        }
        starts_word = character.is_ascii_whitespace();
    }
    None
}

impl ReferenceCommand {
    /// What the command prints for an input, with LF line ends and a final one.
    fn answer(&self, input: &[u8]) -> Result<String, Diagnostic> {
        let solution = self
            .solution
            .get_or_init(|| Solution::new(self.words.clone(), self.timeout, self.folder.clone()));
        let attempt = solution
            .run(input, ANSWER_BYTES_PER_INPUT_BYTE * input.len())
            .map_err(|error| self.with_help_on_starting(error))?;
        if let Some(fault) = attempt.end.fault() {
            return Err(self.failure(&fault, &attempt, input));
        }
        let Ok(answer) = String::from_utf8(tokens::without_bom(&attempt.output)) else {
            return Err(self.failure("printed something that is not UTF-8", &attempt, input));
        };
        if answer.trim().is_empty() {
            return Err(self.failure("printed nothing", &attempt, input));
        }
        Ok(end_line(answer).replace("\r\n", "\n"))
    }

    /// Suggests `./` for a program that lies beside the format file, since a bare name is looked
    /// for only on the `PATH`.
    fn with_help_on_starting(&self, error: Diagnostic) -> Diagnostic {
        let program = Path::new(&self.words[0]);
        if let Some(folder) = &self.folder
            && error.is(Code::CannotStart)
            && program.components().count() == 1
            && folder.join(program).is_file()
        {
            let name = program.display();
            return error.with_help(format!(
                "for a file beside the format file, write `./{name}`"
            ));
        }
        error
    }

    fn failure(&self, fault: &str, attempt: &Attempt, input: &[u8]) -> Diagnostic {
        let message = format!("the reference {} {fault}", quoted(&self.written));
        let mut error =
            Diagnostic::new(Code::ReferenceFailed, message).listing("input", &tokens::shown(input));
        if !attempt.errors.is_empty() {
            error = error.listing("standard error", &attempt.errors);
        }
        if matches!(attempt.end, End::TimedOut { .. }) {
            error = error.with_help("if it needs more time, raise `--timeout`");
        }
        error
    }
}
