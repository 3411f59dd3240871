//! `ops test -- COMMAND`: a solution on an input and an answer of any format.

use std::time::Instant;

use super::found::Found;
use crate::cli::files;
use crate::cli::process::Solution;
use crate::diagnostic::{Code, Diagnostic};
use crate::suite::{CaseResult, Outcome};

/// Fails only where no other case could run either.
pub(super) fn judge(file: &Found, solution: &Solution) -> Result<CaseResult, Diagnostic> {
    let (name, started) = (file.name(), Instant::now());
    let outcome = match files::read(&file.path).and_then(|input| Ok((input, file.read_answer()?))) {
        Ok((input, Some(answer))) if !answer.is_blank() => {
            let attempt = solution.run(&input, answer.text().len())?;
            let report = attempt.report(Some(&String::from_utf8_lossy(&input)), answer.text());
            report.map_or(Outcome::Passed, |report| Outcome::failed(report.in_file(&name)))
        }
        Ok(_) => {
            let warning = Diagnostic::new(Code::ChecksNothing, format!("{name} has no answer"));
            Outcome::Skipped(
                warning.in_file(&name).with_help("put it in a `.ans` file of the same name"),
            )
        }
        Err(error) => Outcome::failed(error),
    };
    Ok(CaseResult::of_file(&name, outcome, started.elapsed()))
}
