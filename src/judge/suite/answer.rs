//! Holding a script to an answer file.

use std::sync::Arc;

use super::recorder::Recorder;
use super::{Options, Outcome, TestFile, tokens};
use crate::judge::template::Template;
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::machine::Machine;
use crate::language::run::Run;
use crate::language::source::Source;
use crate::language::syntax::ItemStream;

/// The forms that a differing answer is tried against.
const COMMON_TEMPLATES: [&str; 7] = [
    "{sum}",
    "{max}",
    "{score}",
    "{board}",
    r"{board}\n{sum}",
    r"{board}\n{max}",
    r"{board}\n{score}",
];

pub(crate) struct Answer(Arc<SourceChunk>);

impl Answer {
    pub fn read(source: Source) -> Result<Self, Diagnostic> {
        source.read_all().map(|text| Self(Arc::new(text)))
    }

    pub fn text(&self) -> &str {
        self.0.content()
    }

    pub fn is_blank(&self) -> bool {
        self.text().trim().is_empty()
    }

    /// The report, if the output is not this answer.
    pub fn compare(&self, output: &str) -> Option<Diagnostic> {
        let difference = tokens::first_difference(self.text(), output)?;
        if self.is_blank() {
            let error = Diagnostic::new(Code::ExpectBlank, format!("{} is empty", self.0.file()));
            return Some(error.in_file(self.0.file()).with_help("`ops test --update` fills it in"));
        }
        let end = self.text().trim_end().len();
        let token = difference.expected.unwrap_or(&self.text().as_bytes()[end..end]);
        let start = token.as_ptr().addr() - self.text().as_ptr().addr();
        let span = Span::new(&self.0, start..start + token.len());
        Some(
            Diagnostic::new(Code::AnswerDiffers, difference.describe())
                .at(&span, "the first difference"),
        )
    }
}

/// What a file gives to compare with its answer, unless it has an error.
pub(crate) fn output_of(file: &TestFile, options: Options) -> Option<String> {
    let (mut run, mut recorder) = (Run::default(), Recorder::new(options, true));
    ItemStream::new((file.open)().ok()?).for_each(|item| recorder.feed(&mut run, item));
    run.finish(&mut recorder).ok().filter(|_| !recorder.has_error)?;
    Some(result(options.template, &run.machine, &recorder.printed))
}

/// Ends the run of a whole file.
pub(super) fn judge(
    file: &TestFile,
    answer: &Answer,
    options: Options,
    run: &Run,
    recorder: &mut Recorder,
) -> Outcome {
    let mut other_form = None;
    if !recorder.has_error && run.finish(recorder).is_ok() {
        let output = result(options.template, &run.machine, &recorder.printed);
        if let Some(report) = answer.compare(&output) {
            other_form = matching_form(answer, &run.machine, &recorder.printed)
                .filter(|_| !answer.is_blank());
            recorder.fail(other_form.iter().fold(report, Diagnostic::with_help));
        }
    }
    let Some(mut failure) = recorder.failure(&file.name) else {
        let has_checked = recorder.checks > 0 || !answer.is_blank();
        return if has_checked {
            Outcome::Passed
        } else {
            Outcome::checks_nothing(&file.name, None, None)
        };
    };
    if let (Some(items), None, None, false) =
        (recorder.items(), other_form, options.bug, recorder.has_error)
    {
        let agrees = |(machine, printed): (Machine, String)| {
            tokens::agree(answer.text(), &result(options.template, &machine, &printed))
        };
        failure.suspect(&recorder.usage, |form| recorder.replay(form, items).is_some_and(agrees));
    }
    Outcome::Failed(failure)
}

fn result(template: Option<&Template>, machine: &Machine, printed: &str) -> String {
    template.map_or_else(
        || printed.to_owned(),
        |template| template.fill(|field| field.of(machine.game())),
    )
}

/// Help, if the answer is right in another form.
fn matching_form(answer: &Answer, machine: &Machine, printed: &str) -> Option<String> {
    if tokens::agree(answer.text(), printed) {
        return Some("the answer matches the script's output: leave out `--answer`".to_owned());
    }
    let matches = |text: &&str| {
        tokens::agree(answer.text(), &result(text.parse().ok().as_ref(), machine, printed))
    };
    let template = COMMON_TEMPLATES.into_iter().find(matches)?;
    Some(format!("the answer matches another form: `--answer '{template}'`"))
}
