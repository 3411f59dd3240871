//! An input for a program, with its answer.

use crate::judge::case::Case;
use crate::judge::diagnosis::{Attempt, Matching};
use crate::judge::format::Format;
use crate::judge::generate::Plan;
use crate::judge::tokens;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::counted;
use crate::language::source::Source;

#[derive(Clone)]
pub(crate) struct TestInput {
    /// What a report calls it, such as `case 5` or `data/3.in`.
    pub name: String,
    /// The cases that the text holds. There are none if the format cannot read it.
    pub cases: Vec<Case>,
    pub text: Vec<u8>,
    pub answer: Vec<u8>,
    /// The cases before they were padded, and repeated to fill the smallest batch, if they were.
    pub(super) own_cases: Option<Vec<Case>>,
}

impl TestInput {
    /// The plan's input with this index, counted from 0.
    pub fn generated(plan: &Plan, index: usize) -> Result<Self, Diagnostic> {
        let name = format!("case {}", index + 1);
        Self::of_cases(&plan.format, name, plan.batch(index)?)
    }

    /// The input that holds these cases, which are repeated if a batch must have more.
    pub fn of_cases(
        format: &Format,
        name: impl Into<String>,
        cases: Vec<Case>,
    ) -> Result<Self, Diagnostic> {
        let cases = filled_batch(format, cases);
        Ok(Self {
            name: name.into(),
            text: format.write_input(&cases).into(),
            answer: format.write_answer(&cases)?.into(),
            cases,
            own_cases: None,
        })
    }

    /// The same for cases that may be too short for the format. They are sent with padding, which
    /// reports leave out.
    pub fn padded(
        format: &Format,
        name: impl Into<String>,
        cases: Vec<Case>,
    ) -> Result<Self, Diagnostic> {
        let padded = cases
            .iter()
            .map(|case| with_padding(format, case).unwrap_or_else(|| case.clone()));
        let input = Self::of_cases(format, name, padded.collect())?;
        Ok(Self {
            own_cases: Some(cases),
            ..input
        })
    }

    /// The input for a case of a script, which the format must be able to express.
    pub fn of_case(
        format: &Format,
        name: impl Into<String>,
        case: &Case,
    ) -> Result<Self, Diagnostic> {
        let own = format.unpadded().express(case);
        Self::padded(format, name, vec![own.unwrap_or_else(|_| case.clone())])
    }

    /// A file, which is sent as it is. If the format cannot read it, or gives another answer, the
    /// file is of some other problem, and so cannot be shrunk.
    pub fn of_file(
        format: &Format,
        name: impl Into<String>,
        text: Vec<u8>,
        answer: Vec<u8>,
    ) -> Self {
        let name = name.into();
        let source = Source::from_bytes(&name, text.clone());
        let mut cases = format.read_input(source).unwrap_or_default();
        if format.has_standard_rule() {
            let own_answer = format.write_answer(&cases);
            if !own_answer.is_ok_and(|text| tokens::agree(&text, &answer)) {
                cases.clear();
            }
        }
        Self {
            name,
            cases,
            text,
            answer,
            own_cases: None,
        }
    }

    /// An input that cannot be read counts as one case.
    pub fn case_count(&self) -> usize {
        self.cases.len().max(1)
    }

    /// The report on an attempt at this input, unless that is right.
    pub(super) fn report(
        &self,
        format: &Format,
        attempt: &Attempt,
        matching: &Matching,
    ) -> Option<Diagnostic> {
        let Some(own_cases) = &self.own_cases else {
            return attempt.failure(&self.text, &self.answer, matching);
        };
        let shown = format.write_input(&filled_batch(format, own_cases.clone()));
        let report = attempt.failure(shown.as_bytes(), &self.answer, matching)?;
        let mut pairs = own_cases.iter().zip(&self.cases);
        match pairs.find_map(|(own, sent)| note_on_padding(own, sent)) {
            Some(note) => Some(report.with_note(note)),
            None => Some(report),
        }
    }
}

/// The case at the format's least length, unless the format has no padding.
pub(super) fn with_padding(format: &Format, case: &Case) -> Option<Case> {
    match case {
        Case::Board(replay) => format.padded(replay).map(Case::Board),
        Case::Keypad(..) => Some(case.clone()),
    }
}

/// The cases, over and over until there are as many as an input must hold.
fn filled_batch(format: &Format, cases: Vec<Case>) -> Vec<Case> {
    let least = format.batch.as_ref().map_or(1, |batch| *batch.start());
    if cases.len() >= least {
        return cases;
    }
    cases.into_iter().cycle().take(least).collect()
}

fn note_on_padding(own: &Case, sent: &Case) -> Option<String> {
    let (Case::Board(own), Case::Board(sent)) = (own, sent) else {
        return None;
    };
    match sent.operations.len().saturating_sub(own.operations.len()) {
        0 => None,
        padding => Some(format!(
            "as padding, the command first got `{}` {}, which should change nothing",
            sent.operations[0],
            counted(padding, "time")
        )),
    }
}
