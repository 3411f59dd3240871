//! Faults in how a program prints its answer, and how to read past each of them.

use std::borrow::Cow;

use super::attempt::{End, Verdict};
use super::matching::Matching;
use super::observation::{Observation, spaced};
use crate::judge::case::Case;
use crate::judge::format::Format;
use crate::judge::template::Template;
use crate::judge::tokens;

/// Faults are tried on so many observations from each end of the list. The first are the cases,
/// and the last are small enough to be right despite another bug.
const AT_EACH_END: usize = 50;
const MAX_NUMBERS_AFTER: usize = 4;
const EMPTY_MARKS: [&str; 5] = [".", "-", "_", "*", "x"];
const LONE_FIELDS: [&str; 4] = ["board", "sum", "max", "score"];
/// A fault that ignores numbers could fit by chance, so it must make one output in so many right.
const LEAST_SHARE: usize = 10;

#[derive(Clone)]
pub(crate) enum PrintingFault {
    ByteOrderMark,
    /// The answer is printed, but then the program ends in this way.
    BadExit(End),
    /// A word that is no value differs, as `#1:` does from `#2:`.
    WrongWord {
        expected: String,
        actual: String,
    },
    /// The words around the values are left out, such as this one.
    MissingWords {
        example: String,
    },
    /// There are other words around the values, such as this one.
    ExtraWords {
        example: String,
    },
    /// There are more numbers than the answer has, of which so many come after it.
    ExtraNumbers {
        after: usize,
    },
    /// Values run together, as under `printf("%4d")`.
    Unspaced,
    /// This mark stands for an empty cell.
    EmptyMark(&'static str),
    /// One field stands in place of the whole answer.
    OnlyField(&'static str),
}

/// How well some outputs can be read. The fields compare in their order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Readability {
    right: usize,
    answered: usize,
}

impl PrintingFault {
    /// The fault without which the most outputs are right, if there is one.
    pub(super) fn find(
        format: &Format,
        matching: &Matching,
        observations: &[Observation],
    ) -> Option<Self> {
        let (first, others) = observations.split_at(observations.len().min(AT_EACH_END));
        let last = &others[others.len().saturating_sub(AT_EACH_END)..];
        let sample = [first, last].concat();

        let plain = Readability::of(&sample, matching);
        let mut best = plain;
        let mut found = None;
        for fault in candidates(format, matching, &sample) {
            let mended = Readability::of(&fault.mend_all(format, matching, &sample), matching);
            if mended > best && fault.is_credible(plain, mended, sample.len()) {
                best = mended;
                found = Some(fault);
            }
        }
        found
    }

    /// The observations as they would be without the fault.
    pub(super) fn mend_all(
        &self,
        format: &Format,
        matching: &Matching,
        observations: &[Observation],
    ) -> Vec<Observation> {
        let format = self.printed_format(format);
        let mut mended = observations.to_vec();
        for observation in &mut mended {
            self.mend(&format, matching, observation);
        }
        mended
    }

    /// The format that the mended outputs follow.
    pub(super) fn printed_format<'a>(&self, format: &'a Format) -> Cow<'a, Format> {
        let Self::OnlyField(name) = self else {
            return Cow::Borrowed(format);
        };
        let mut format = format.clone();
        format.answer = format!("{{{name}}}").parse().expect("it is a field");
        Cow::Owned(format)
    }

    /// A program that only sometimes prints too much has a bug in its rows, and not in its printing.
    fn is_credible(&self, plain: Readability, mended: Readability, outputs: usize) -> bool {
        match self {
            Self::ExtraNumbers { .. } | Self::OnlyField(_) | Self::BadExit(_) => {
                let is_always_there = plain.answered == 0 && mended.right * LEAST_SHARE >= outputs;
                is_always_there || mended.right == outputs
            }
            _ => true,
        }
    }

    fn mend(&self, format: &Format, matching: &Matching, observation: &mut Observation) {
        let Observation {
            cases,
            answer,
            attempt,
        } = observation;
        let output = &attempt.output;
        let mended = match self {
            Self::ByteOrderMark => Some(tokens::without_bom(output)),
            Self::BadExit(end) => {
                if attempt.end == *end {
                    attempt.end = End::Finished;
                }
                None
            }
            Self::WrongWord { .. } => with_right_words(answer, output, matching),
            Self::MissingWords { .. } => {
                let bare = tokens::split(answer).filter(|word| matching.is_value(word));
                let printed: Vec<_> = tokens::split(output).collect();
                with_values(answer, &bare.collect::<Vec<_>>(), &printed)
            }
            Self::ExtraWords { .. } => {
                with_values(answer, &matching.values(answer), &matching.values(output))
            }
            Self::ExtraNumbers { after } => {
                let expected = matching.values(answer);
                let mut printed = matching.values(output);
                printed.truncate(printed.len().saturating_sub(*after));
                printed.drain(..printed.len().saturating_sub(expected.len()));
                with_values(answer, &expected, &printed)
            }
            Self::Unspaced => with_right_spaces(answer, output),
            Self::EmptyMark(mark) => Some(with_zeros(output, mark)),
            Self::OnlyField(_) => {
                *answer = render_each(&format.answer, cases);
                None
            }
        };
        if let Some(mended) = mended {
            attempt.output = mended;
        }
    }
}

impl Readability {
    fn of(observations: &[Observation], matching: &Matching) -> Self {
        let mut readability = Self::default();
        for observation in observations {
            let verdict = observation.verdict(matching);
            readability.right += usize::from(verdict == Verdict::Right);
            readability.answered += usize::from(verdict.is_answer());
        }
        readability
    }
}

/// The faults that are worth trying on these outputs. Of two that fit, the earlier is taken.
fn candidates(format: &Format, matching: &Matching, sample: &[Observation]) -> Vec<PrintingFault> {
    let with_verdict = |verdict| sample.iter().find(|one| one.verdict(matching) == verdict);
    let mut faults = Vec::new();
    if sample.iter().any(|one| one.attempt.has_byte_order_mark()) {
        faults.push(PrintingFault::ByteOrderMark);
    }
    if let Some(crashed) = with_verdict(Verdict::Crash) {
        faults.push(PrintingFault::BadExit(crashed.attempt.end.clone()));
    }
    faults.extend(sample.iter().find_map(|one| wrong_word(one, matching)));

    let Some(misshapen) = with_verdict(Verdict::WrongShape) else {
        return faults;
    };
    let output = &misshapen.attempt.output;
    faults.push(PrintingFault::Unspaced);
    faults.extend(EMPTY_MARKS.map(PrintingFault::EmptyMark));
    if let Some(example) = word_only_in(output, &misshapen.answer, matching) {
        faults.push(PrintingFault::ExtraWords { example });
    } else if let Some(example) = word_only_in(&misshapen.answer, output, matching) {
        faults.push(PrintingFault::MissingWords { example });
    }
    faults.extend((0..=MAX_NUMBERS_AFTER).map(|after| PrintingFault::ExtraNumbers { after }));
    let has_boards = sample
        .iter()
        .all(|one| matches!(one.cases[..], [Case::Board(_), ..]));
    if has_boards && format.has_standard_rule() {
        faults.extend(LONE_FIELDS.map(PrintingFault::OnlyField));
    }
    faults
}

/// The first word that differs in an output whose values are all right.
fn wrong_word(observation: &Observation, matching: &Matching) -> Option<PrintingFault> {
    let answer = &observation.answer;
    let output = &observation.attempt.output;
    if observation.verdict(matching) != Verdict::WrongAnswer {
        return None;
    }
    let (expected, actual) = tokens::split(answer)
        .zip(tokens::split(output))
        .find(|(expected, actual)| expected != actual && !matching.is_value(expected))?;
    // A wrong `true` or `false` beside a wrong board is only a consequence of the wrong swipe.
    let is_truth_value = [expected, actual]
        .iter()
        .all(|word| matches!(*word, b"true" | b"false"));
    if is_truth_value && matching.values(answer) != matching.values(output) {
        return None;
    }
    Some(PrintingFault::WrongWord {
        expected: tokens::shown(expected),
        actual: tokens::shown(actual),
    })
}

/// The first word of a text that is no value, and that the other text lacks.
fn word_only_in(text: &[u8], other: &[u8], matching: &Matching) -> Option<String> {
    let other_words: Vec<_> = tokens::split(other)
        .filter(|word| !matching.is_value(word))
        .collect();
    tokens::split(text)
        .find(|word| !matching.is_value(word) && !other_words.contains(word))
        .map(tokens::shown)
}

/// The output, with the answer's word wherever that has no value.
fn with_right_words(answer: &[u8], output: &[u8], matching: &Matching) -> Option<Vec<u8>> {
    let expected: Vec<_> = tokens::split(answer).collect();
    let mut words: Vec<_> = tokens::split(output).collect();
    if words.len() != expected.len() {
        return None;
    }
    for (word, right) in words.iter_mut().zip(expected) {
        if !matching.is_value(right) {
            *word = right;
        }
    }
    Some(spaced(words))
}

/// The answer, with the printed values in place of the `expected` ones, which are slices of it.
fn with_values(answer: &[u8], expected: &[&[u8]], printed: &[&[u8]]) -> Option<Vec<u8>> {
    if expected.len() != printed.len() || expected.is_empty() {
        return None;
    }
    let mut text = Vec::new();
    let mut copied = 0;
    for (old, new) in expected.iter().zip(printed) {
        let start = old.as_ptr().addr() - answer.as_ptr().addr();
        text.extend(&answer[copied..start]);
        text.extend(*new);
        copied = start + old.len();
    }
    text.extend(&answer[copied..]);
    Some(text)
}

/// The answer, if the output differs from it only in its spaces.
fn with_right_spaces(answer: &[u8], output: &[u8]) -> Option<Vec<u8>> {
    let characters = |text| tokens::split(text).flatten();
    if characters(answer).eq(characters(output)) {
        Some(answer.to_vec())
    } else {
        None
    }
}

fn with_zeros(output: &[u8], empty_mark: &str) -> Vec<u8> {
    spaced(tokens::split(output).map(|word| {
        if word == empty_mark.as_bytes() {
            b"0"
        } else {
            word
        }
    }))
}

fn render_each(template: &Template, cases: &[Case]) -> Vec<u8> {
    let mut text = String::new();
    for case in cases {
        if let Case::Board(replay) = case {
            text += &template.render(&replay.end()).unwrap_or_default();
        }
    }
    text.into()
}
