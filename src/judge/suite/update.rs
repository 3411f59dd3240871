//! Filling in expectations and answers, with every other byte left as it is.

use std::ops::ControlFlow;

use super::answer::AnswerFile;
use super::options::{CaseHeading, SuiteOptions};
use super::script::headings;
use crate::judge::tokens;
use crate::language::analysis;
use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{Diagnostic, Position, Span};
use crate::language::machine::{Machine, Sink, Value};
use crate::language::run::Run;
use crate::language::source::{Edit, Source, splice};
use crate::language::syntax::{Expectation, Expected, ItemStream};

/// The new content of a file, and what is different in it.
pub(crate) struct UpdatedFile {
    pub bytes: Vec<u8>,
    pub changes: Vec<ChangedValue>,
}

/// It is shown as in `merges.ops:9: score: ? -> 12`.
pub(crate) struct ChangedValue {
    pub line: usize,
    /// The query, or the word `answer`.
    pub subject: String,
    pub old: String,
    pub new: String,
}

/// The script with its blanks filled in, and with `force` its failing values too.
///
/// # Errors
///
/// The first error in the script, or in what it would become.
pub(crate) fn script(
    file: &str,
    bytes: &[u8],
    options: SuiteOptions,
    force: bool,
) -> Result<UpdatedFile, Diagnostic> {
    check_for_errors(file, bytes)?;

    // The set-up belongs to every case, so it is filled in if any case is.
    let is_set_up_picked = options.picks_file(file)
        || headings(Source::from_bytes(file, bytes)).any(|case| options.picks_case(file, &case));
    let mut filler = Filler {
        options,
        force,
        is_picked: is_set_up_picked,
        edits: Vec::new(),
        changes: Vec::new(),
    };
    let mut run = Run::default();
    for item in ItemStream::new(Source::from_bytes(file, bytes)) {
        if let Some(heading) = CaseHeading::of(&item) {
            filler.is_picked = options.picks_case(file, &heading);
        }
        run.item(&item, &mut filler)?;
    }

    let bytes = splice(bytes, &filler.edits);
    // A count with very many digits could make its line too long to be read again.
    if !filler.edits.is_empty() {
        check_for_errors(file, &bytes)?;
    }
    Ok(UpdatedFile {
        bytes,
        changes: filler.changes,
    })
}

/// The answer file with `right` in place of its text, unless the two agree already. `bytes` is the
/// file as it is stored, whose encoding and line ends are kept.
pub(crate) fn answer(bytes: &[u8], old: &AnswerFile, right: &str) -> Option<UpdatedFile> {
    if tokens::agree(old.text(), right) {
        return None;
    }
    let past_the_end = Position {
        line: usize::MAX,
        column: 1,
    };
    let edit = Edit {
        range: Position::START..past_the_end,
        replacement: right.to_owned(),
    };
    let old_text = if old.is_blank() { "?" } else { old.text() };
    let change = ChangedValue {
        line: 1,
        subject: "answer".to_owned(),
        old: on_one_line(old_text),
        new: on_one_line(right),
    };
    Some(UpdatedFile {
        bytes: splice(bytes, &[edit]),
        changes: vec![change],
    })
}

fn check_for_errors(file: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
    let mut reports = analysis::errors(Source::from_bytes(file, bytes), Machine::new());
    match reports.find(|report| !report.is_warning()) {
        Some(error) => Err(error),
        None => Ok(()),
    }
}

fn on_one_line(text: &str) -> String {
    joined(text.trim().lines(), " / ")
}

/// The sink that collects the edits which make a run's expectations hold.
struct Filler<'a> {
    options: SuiteOptions<'a>,
    force: bool,
    /// Whether the options pick the part of the script that is running.
    is_picked: bool,
    edits: Vec<Edit>,
    changes: Vec<ChangedValue>,
}

impl Sink for Filler<'_> {
    fn wants_values(&self) -> bool {
        false
    }

    fn wants_check(&self, expectation: &Expectation) -> bool {
        let is_blank = matches!(expectation.condition.value, Expected::Blank);
        self.is_picked && (is_blank || self.force) && analysis::may_fill_in(expectation)
    }

    fn answered(&mut self, expectation: &Expectation, span: &Span, actual: &Value) {
        let edits = analysis::fill_in(expectation, span, actual);
        if edits.is_empty() {
            return;
        }
        self.edits.extend(edits);
        let condition = &expectation.condition;
        self.changes.push(ChangedValue {
            line: span.line(),
            subject: condition.query.to_string(),
            old: condition.value.to_string(),
            new: actual.on_one_line(),
        });
    }

    /// A failed `expect` is no error here, as the run after the update reports it.
    fn checked(&mut self, _: Option<Diagnostic>) -> Result<(), Diagnostic> {
        Ok(())
    }

    fn progress(&mut self, fraction: f64) -> ControlFlow<()> {
        self.options.progress(fraction)
    }
}
