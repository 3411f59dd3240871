//! `ops test -- COMMAND`: judging a solution on input files, or on the cases of a suite.

use super::file::SuiteFile;
use crate::cli::files;
use crate::cli::process::Solution;
use crate::judge::case::Case;
use crate::judge::diagnosis::Matching;
use crate::judge::format::Format;
use crate::judge::suite::{CaseResult, Input, Inputs, Recording, tokens};
use crate::language::diagnostic::wording::{counted, quoted};
use crate::language::diagnostic::{Code, Diagnostic};

pub(super) struct Judge<'a> {
    pub solution: Solution,
    /// How the cases of a suite are written.
    pub format: &'a Format,
    pub matching: Matching,
}

impl Judge<'_> {
    /// Gives the command a file's bytes, and compares its output with the answer file or, if there
    /// is none, with that of the reference.
    pub fn input_file(&self, file: &SuiteFile) -> Result<CaseResult, Diagnostic> {
        let (name, input) = (file.name(), files::read(&file.path)?);
        let read = file
            .format
            .map(|format| Input::read(&name, &input, format))
            .transpose()?;
        let answer = match (file.read_answer()?, read) {
            (None, Some(read)) if !self.format.has_standard_rule() => read.right_answer()?.into(),
            (written, _) => tokens::without_bom(&written.unwrap_or_default()),
        };
        if tokens::split(&answer).next().is_none() {
            return Ok(CaseResult::of_file(&name).skipped(file.no_answer()));
        }
        let attempt = self.solution.run(&input, answer.len())?;
        let result = CaseResult::of_file(&name);
        Ok(match attempt.failure(&input, &answer, &self.matching) {
            Some(report) => result.failed(report.in_file(&name)),
            None => result,
        })
    }

    /// Judges the command on a case that has run, unless the case itself is wrong.
    pub fn case(&self, result: CaseResult, recording: &Recording) -> CaseResult {
        if result.has_failed() {
            return result;
        }
        let result = CaseResult {
            name: result.name,
            ..CaseResult::of_file(&result.file)
        };
        let mut inputs = Inputs::of(recording);
        let (file, span) = (result.file.clone(), inputs.span.take());
        let placed = |it: Diagnostic| it.maybe_at(span.as_ref(), "this case").in_file(&file);
        let cases = if inputs.is_empty() {
            Err("it neither uses the board nor counts".to_owned())
        } else {
            inputs
                .cases(self.format)
                .map_err(|reason| reason.to_string())
        };
        match cases.map(|mut cases| cases.try_for_each(|case| self.send(&case))) {
            Ok(Ok(())) => result,
            Ok(Err(report)) => result.failed(placed(report)),
            Err(reason) => {
                let case = result
                    .name
                    .as_ref()
                    .map(|name| format!("case {}", quoted(name)));
                let message = format!("{} is skipped: {reason}", case.as_ref().unwrap_or(&file));
                result.skipped(placed(Diagnostic::new(Code::CaseSkipped, message)))
            }
        }
    }

    /// Fails unless the command gets it right. The report leaves any padding out.
    fn send(&self, case: &Case) -> Result<(), Diagnostic> {
        // Only a game that is cut at a checkpoint can be outside the format here.
        let Ok(sent) = self.format.express(case) else {
            return Ok(());
        };
        let batch = self.format.smallest_batch(&sent);
        let (input, answer) = (
            self.format.write_input(&batch),
            self.format.write_answer(&batch)?,
        );
        let attempt = self.solution.run(input.as_bytes(), answer.len())?;
        let own = self
            .format
            .unpadded()
            .express(case)
            .unwrap_or_else(|_| sent.clone());
        let shown = self.format.write_input(&self.format.smallest_batch(&own));
        let Some(report) = attempt.failure(shown.as_bytes(), answer.as_bytes(), &self.matching)
        else {
            return Ok(());
        };
        Err(match (sent, own) {
            (Case::Board(sent), Case::Board(own)) if sent != own => report.with_note(format!(
                "as padding, the command first got `{}` {}, which does not change the answer",
                sent.operations[0],
                counted(sent.operations.len() - own.operations.len(), "time")
            )),
            _ => report,
        })
    }
}
