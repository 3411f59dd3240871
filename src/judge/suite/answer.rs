//! Answer files, and comparing a script with one.

use std::sync::Arc;

use super::recorder::{OutputPrefix, Recorder};
use super::{Options, Outcome, SuiteError, TestFile, suspects, tokens};
use crate::judge::template::Template;
use crate::language::diagnostic::{Diagnostic, SourceChunk, Span};
use crate::language::machine::Machine;
use crate::language::run::Run;
use crate::language::source::Source;

pub(super) const MAX_WRITTEN_BYTES: usize = 128 << 20;

/// The templates that a differing answer is tried against.
const COMMON_TEMPLATES: [&str; 7] = [
    "{sum}",
    "{max}",
    "{score}",
    "{board}",
    r"{board}\n{sum}",
    r"{board}\n{max}",
    r"{board}\n{score}",
];

/// An answer file as text. As in a script, any Unicode space in it counts as a space.
pub(crate) struct Answer(Arc<SourceChunk>);

impl Answer {
    pub fn read(source: Source) -> Result<Self, Diagnostic> {
        let chunk = source.read_all()?;
        let text = with_ascii_spaces(chunk.content());
        Ok(Self(Arc::new(SourceChunk::new(chunk.file().into(), 1, text))))
    }

    pub fn text(&self) -> &str {
        self.0.content()
    }

    pub fn is_blank(&self) -> bool {
        self.text().trim().is_empty()
    }

    pub(super) fn matches(&self, output: &str) -> bool {
        tokens::agree(self.text(), &with_ascii_spaces(output))
    }

    /// The report, if the output is not this answer.
    pub(super) fn compare(&self, output: &str) -> Option<Diagnostic> {
        let output = with_ascii_spaces(output);
        let difference = tokens::first_difference(self.text(), &output)?;
        if self.is_blank() {
            return Some(SuiteError::EmptyAnswer(self.0.file()).into());
        }
        let end = self.text().trim_end().len();
        let token = difference.expected.unwrap_or(&self.text().as_bytes()[end..end]);
        let start = token.as_ptr().addr() - self.text().as_ptr().addr();
        let span = Span::new(&self.0, start..start + token.len());
        Some(SuiteError::AnswerDiffers(difference, span).into())
    }

    /// How much of a script's output is enough to compare. A script puts one byte between two
    /// tokens, so output that is more than twice as long as the answer has differed by then.
    pub(super) fn output_limit(&self) -> usize {
        2 * self.text().len() + OutputPrefix::SHOWN_BYTES
    }
}

fn with_ascii_spaces(text: &str) -> String {
    text.replace(|character: char| !character.is_ascii() && character.is_whitespace(), " ")
}

/// What a script's answer file should hold, unless the script has an error.
pub(super) fn of_script(file: &TestFile, options: Options) -> Result<Option<String>, Diagnostic> {
    let limit = if options.template.is_some() { 0 } else { MAX_WRITTEN_BYTES + 1 };
    let (mut run, mut recorder) = (Run::default(), Recorder::new(options, limit));
    recorder.feed_all(&mut run, (file.open)()?);
    if recorder.has_error || run.finish(&mut recorder).is_err() {
        return Ok(None);
    }
    match options.template {
        Some(template) => Ok(template.render(run.machine.game()).ok()),
        None if recorder.printed.is_full() => Err(SuiteError::OutputTooLong(&file.name).into()),
        None => Ok(Some(recorder.printed.text)),
    }
}

/// The outcome of a whole script that has run, and has an answer file.
pub(super) fn outcome(
    file: &str,
    answer: &Answer,
    options: Options,
    run: &Run,
    recorder: &mut Recorder,
) -> Outcome {
    let mut other_form = None;
    if !recorder.has_error && run.finish(recorder).is_ok() {
        let printed = &recorder.printed.text;
        match output(options.template, &run.machine, printed).map(|output| answer.compare(&output))
        {
            Ok(None) => {}
            Ok(Some(report)) => {
                other_form = matching_form(answer, &run.machine, printed);
                recorder.fail(other_form.iter().fold(report, Diagnostic::with_help));
            }
            Err(error) => recorder.fail(error.in_file(file)),
        }
    }
    let Some(mut failure) = recorder.failure(file) else {
        let has_checked = recorder.checks > 0 || !answer.is_blank();
        return if has_checked { Outcome::Passed } else { Outcome::checks_nothing(file) };
    };
    if let Some(items) = recorder.items().filter(|_| other_form.is_none()) {
        failure.blame(suspects::among(options, |form| {
            let (mut run, mut printed) =
                (Run::new(Machine::new().under(form)), OutputPrefix::new(answer.output_limit()));
            recorder.usage.involves(form.subject())
                && suspects::passes(&mut run, items, &mut printed, &mut |done| {
                    options.progress(done)
                })
                && run.finish(&mut printed).is_ok()
                && output(options.template, &run.machine, &printed.text)
                    .is_ok_and(|output| answer.matches(&output))
        }));
    }
    Outcome::Failed(failure)
}

fn output(
    template: Option<&Template>,
    machine: &Machine,
    printed: &str,
) -> Result<String, Diagnostic> {
    template.map_or_else(|| Ok(printed.to_owned()), |template| template.render(machine.game()))
}

/// Help, if the answer is right in another form.
fn matching_form(answer: &Answer, machine: &Machine, printed: &str) -> Option<String> {
    if answer.is_blank() {
        return None;
    }
    if answer.matches(printed) {
        return Some("the answer matches the script's output: leave out `--answer`".to_owned());
    }
    let matches = |text: &&str| {
        output(text.parse().ok().as_ref(), machine, printed)
            .is_ok_and(|output| answer.matches(&output))
    };
    let template = COMMON_TEMPLATES.into_iter().find(matches)?;
    Some(format!("the answer matches another form: `--answer '{template}'`"))
}
