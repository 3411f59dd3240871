//! Filling in expectations and answers, with every other byte left as it is.

use std::ops::ControlFlow;

use super::answer::Answer;
use super::options::Options;
use super::script::{case_names, heading};
use super::tokens;
use crate::language::analysis;
use crate::language::diagnostic::{Diagnostic, Position, Span};
use crate::language::machine::{Machine, Sink, Value};
use crate::language::run::Run;
use crate::language::source::{Edit, Source, splice};
use crate::language::syntax::{Expectation, Expected, ItemStream};

pub(crate) struct Update {
    pub bytes: Vec<u8>,
    pub changes: Vec<Change>,
}

pub(crate) struct Change {
    pub line: usize,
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
    options: Options,
    force: bool,
) -> Result<Update, Diagnostic> {
    let check = |bytes: &[u8]| {
        analysis::errors(Source::from_bytes(file, bytes), Machine::new())
            .find(|error| !error.is_warning())
            .map_or(Ok(()), Err)
    };
    check(bytes)?;

    // The set-up belongs to every case.
    let mut names = case_names(Source::from_bytes(file, bytes));
    let is_picked = options.picks(file, None) || names.any(|name| options.picks(file, Some(&name)));
    let mut filler = Filler {
        options,
        force,
        is_picked,
        edits: Vec::new(),
        changes: Vec::new(),
    };
    let mut run = Run::default();
    for item in ItemStream::new(Source::from_bytes(file, bytes)) {
        if let Some((name, _)) = heading(&item) {
            filler.is_picked = options.picks(file, Some(&name));
        }
        run.item(&item, &mut filler)?;
    }
    let Filler { edits, changes, .. } = filler;
    let bytes = splice(bytes, &edits);
    // Long counts could push a line past its limit.
    if !edits.is_empty() {
        check(&bytes)?;
    }
    Ok(Update { bytes, changes })
}

/// The answer file holding `output`, unless it agrees already.
pub(crate) fn answer(bytes: &[u8], old: &Answer, output: &str) -> Option<Update> {
    if tokens::agree(old.text(), output) {
        return None;
    }
    let everything = Position::START..Position {
        line: usize::MAX,
        column: 1,
    };
    let bytes = splice(
        bytes,
        &[Edit {
            range: everything,
            replacement: output.to_owned(),
        }],
    );
    let on_one_line = |text: &str| text.trim().lines().collect::<Vec<_>>().join(" / ");
    let old = if old.is_blank() {
        "?".to_owned()
    } else {
        on_one_line(old.text())
    };
    let change = Change {
        line: 1,
        subject: "answer".to_owned(),
        old,
        new: on_one_line(output),
    };
    Some(Update {
        bytes,
        changes: vec![change],
    })
}

/// Collects the edits that make a run's expectations hold.
struct Filler<'a> {
    options: Options<'a>,
    force: bool,
    is_picked: bool,
    edits: Vec<Edit>,
    changes: Vec<Change>,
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
        self.changes.push(Change {
            line: span.line(),
            subject: condition.query.to_string(),
            old: condition.value.to_string(),
            new: actual.on_one_line(),
        });
    }

    fn checked(&mut self, _: Option<Diagnostic>) -> Result<(), Diagnostic> {
        Ok(())
    }

    fn progress(&mut self, fraction: f64) -> ControlFlow<()> {
        self.options.progress(fraction)
    }
}
