//! A file of a suite, which is a script or an input in some format.

use std::ops::ControlFlow;
use std::time::Instant;

use super::answer::Answer;
use super::error::SuiteError;
use super::options::Options;
use super::recorder::Recorder;
use super::result::{CaseResult, Listener};
use super::{formatted, script};
use crate::judge::format::Format;
use crate::language::diagnostic::Diagnostic;
use crate::language::source::Source;

pub(crate) struct TestFile<'a> {
    pub name: String,
    pub open: Box<dyn Fn() -> Result<Source, Diagnostic> + 'a>,
    pub answer: Option<Answer>,
    /// The problem whose input it is. Without one, it is a script.
    pub format: Option<&'a Format>,
}

impl TestFile<'_> {
    pub fn run(&self, options: Options, listener: Listener) -> ControlFlow<()> {
        let mut started = Instant::now();
        let mut timed = |result| {
            let flow = listener(CaseResult { time: started.elapsed(), ..result });
            started = Instant::now();
            flow
        };
        let (name, answer) = (&self.name, self.answer.as_ref());
        let flow = match self.format {
            None => script::run(name, &self.open, answer, options, &mut timed),
            Some(_) if !options.picks(name, None) => Ok(ControlFlow::Continue(())),
            Some(format) => (self.open)()
                .and_then(|source| formatted::run(source, format, answer, options))
                .map(&mut timed),
        };
        flow.unwrap_or_else(|error| timed(CaseResult::of_file(name).failed(error.in_file(name))))
    }

    /// The names of its cases, where `None` is the whole file.
    pub fn case_names(&self) -> Result<Vec<Option<String>>, Diagnostic> {
        let mut names = Vec::new();
        if self.format.is_none() {
            names.extend(script::case_names((self.open)()?).map(Some));
        }
        if names.is_empty() || self.answer.is_some() {
            names.push(None);
        }
        Ok(names)
    }

    /// What its answer file should hold.
    pub fn right_answer(&self, options: Options) -> Result<String, Diagnostic> {
        const MAX_BYTES: usize = 128 << 20;
        if let Some(format) = self.format {
            return format.write_answer(&format.read_input((self.open)()?)?);
        }
        let limit = if options.template.is_some() { 0 } else { MAX_BYTES + 1 };
        let mut recorder = Recorder::new(options, limit);
        recorder.feed_all((self.open)()?);
        let output = recorder.finish()?;
        if output.len() > MAX_BYTES {
            return Err(SuiteError::OutputTooLong { file: &self.name, max_bytes: MAX_BYTES }.into());
        }
        Ok(output)
    }
}
