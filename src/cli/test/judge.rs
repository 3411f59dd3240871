//! `ops test -- COMMAND`: a solution on an input and an answer of any format.

use std::time::Instant;

use super::found::Found;
use crate::cli::files;
use crate::cli::process::Solution;
use crate::judge::suite::{CaseResult, Outcome};
use crate::language::diagnostic::{Code, Diagnostic};

/// Fails only where no other case could run either.
pub(super) fn judge(file: &Found, solution: &Solution) -> Result<CaseResult, Diagnostic> {
    let (name, started) = (file.name(), Instant::now());
    let outcome = match files::read(&file.path).and_then(|input| Ok((input, file.read_answer()?))) {
        Ok((input, Some(answer))) if !answer.is_blank() => {
            let attempt = solution.run(&input, answer.text().len())?;
            let report = attempt.report(&String::from_utf8_lossy(&input), answer.text());
            report.map_or(Outcome::Passed, |report| Outcome::failed(report.in_file(&name)))
        }
        Ok(_) => {
            let help = if file.is_input() {
                "write it in a `.ans` file of the same name"
            } else {
                "a command is judged on `.in` files with their answers, as `ops gen --out` writes them"
            };
            let warning = Diagnostic::new(
                Code::ChecksNothing,
                format!("{name} has no answer file, or an empty one"),
            );
            Outcome::Skipped(warning.in_file(&name).with_help(help))
        }
        Err(error) => Outcome::failed(error),
    };
    Ok(CaseResult::of_file(&name, outcome, started.elapsed()))
}
