//! Running the setter's own solution, which gives the answers under `--reference`.

use std::path::Path;
use std::sync::Arc;

use super::given::Given;
use crate::cli::files::FilesInUse;
use crate::cli::process::Solution;
use crate::judge::format::Reference;
use crate::judge::stress::{Attempt, End};
use crate::judge::suite::tokens;
use crate::language::diagnostic::wording::quoted;
use crate::language::diagnostic::{Code, Diagnostic};

/// An answer is taken to be at most this many times as long as its input, plus a constant.
const GROWTH: usize = 4;
const SHELL_OPERATORS: [&str; 6] = ["|", "<", ">", "&&", "||", ";"];

/// The reference that the options name. If a format file names it, it runs in that file's folder.
pub(super) fn of(
    given: &Given,
    file: Option<&Path>,
    in_use: &mut FilesInUse,
) -> Result<Option<Reference>, Diagnostic> {
    let settings = given.settings();
    let Some(command) = settings.reference else {
        return Ok(None);
    };
    let refuse = |message| Err(given.refuse("reference", message));
    let Some(words) = shlex::split(&command) else {
        return refuse("`--reference` has a quote that is not closed, or a `\\` at its end");
    };
    // An operator that was quoted is an argument.
    let is_operator = |word: &String| {
        SHELL_OPERATORS.contains(&word.as_str()) && command.contains(&format!(" {word} "))
    };
    if words.iter().any(is_operator) {
        return refuse("`--reference` runs without a shell; for a pipe, write `sh -c '...'`");
    }
    let Some(program) = words.first() else {
        return refuse("`--reference` names no command");
    };
    let folder = file
        .and_then(Path::parent)
        .filter(|folder| !folder.as_os_str().is_empty());
    let is_local = !program.contains('/') && folder.is_some_and(|it| it.join(program).is_file());
    let help = is_local.then(|| format!("for a file beside the format file, write `./{program}`"));
    let words: Vec<_> = words.into_iter().map(Into::into).collect();
    in_use.add_command_in(folder.unwrap_or(Path::new(".")), &words);
    let solution = Solution::new(words, settings.timeout, folder.map(Path::to_owned));
    Ok(Some(Arc::new(move |input| {
        let attempt = solution
            .run(input, GROWTH * input.len())
            .map_err(|error| match &help {
                Some(help) if error.is(Code::CannotStart) => error.with_help(help),
                _ => error,
            })?;
        answer(&attempt, &command, input)
    })))
}

fn answer(attempt: &Attempt, command: &str, input: &[u8]) -> Result<String, Diagnostic> {
    let fault = match (
        attempt.end.fault(),
        String::from_utf8(tokens::without_bom(&attempt.output)),
    ) {
        (Some(fault), _) => fault,
        (None, Err(_)) => "printed something that is not UTF-8".to_owned(),
        (None, Ok(answer)) if answer.trim().is_empty() => "printed nothing".to_owned(),
        (None, Ok(answer)) if answer.ends_with('\n') => return Ok(answer),
        (None, Ok(answer)) => return Ok(answer + "\n"),
    };
    let message = format!("the reference {} {fault}", quoted(command));
    let mut error =
        Diagnostic::new(Code::ReferenceFailed, message).listing("input", &tokens::shown(input));
    if !attempt.errors.is_empty() {
        error = error.listing("standard error", &attempt.errors);
    }
    let is_slow = matches!(attempt.end, End::TimedOut { .. });
    Err(if is_slow {
        error.with_help("if it needs more time, raise `--timeout`")
    } else {
        error
    })
}
