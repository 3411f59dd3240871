//! Reading a solution's outputs past a fault in how it prints them, so that its other bugs show.

use crate::judge::case::{Case, Replay};
use crate::judge::format::Format;
use crate::judge::stress::attempt::End;
use crate::judge::stress::explanation::Explanation;
use crate::judge::stress::matching::{Matching, is_number, numbers};
use crate::judge::stress::printed::Printed;
use crate::judge::stress::run::Trial;
use crate::judge::stress::verdict::Verdict;
use crate::judge::suite::tokens;
use crate::judge::template::Template;
use crate::language::diagnostic::wording::counted;

pub(super) struct Reader {
    /// The fault that it reads past, if any.
    pub finding: Option<Explanation>,
    /// The template that the outputs follow.
    pub answer: Template,
    matching: Matching,
    mend: Box<dyn Fn(&mut Trial)>,
}

/// A case of the board, and what the solution printed for it.
pub(super) struct Sample {
    pub replay: Replay,
    /// How the run ended, if nothing can be read from it.
    pub outcome: Result<Printed, Verdict>,
    pub verdict: Verdict,
}

impl Reader {
    /// The first of the readers under which the most outputs are right.
    pub fn fitting(format: &Format, matching: Matching, trials: &[Trial]) -> Self {
        /// The first trials are cases, and the last are small enough to be right despite a bug.
        const AT_EACH_END: usize = 100;
        let (first, others) = trials.split_at(trials.len().min(AT_EACH_END));
        let trials = || first.iter().chain(others.iter().rev().take(AT_EACH_END));

        let plain = Self {
            finding: None,
            answer: format.answer.clone(),
            matching,
            mend: Box::new(|_| {}),
        };
        let mut readers = vec![plain.byte_order_mark()];
        readers.extend(
            trials()
                .find_map(|it| plain.wrong_text(it))
                .filter(|_| format.tiles.is_none()),
        );
        if trials().any(|trial| trial.verdict == Verdict::WrongShape) {
            readers.push(plain.unspaced());
            readers.extend((0..=4).map(|count| plain.extra_output(count)));
            readers.extend([".", "-", "_", "*", "x"].map(|mark| plain.empty_mark(mark)));
            if format.has_standard_rule() {
                readers.extend(["board", "sum", "max", "score"].map(|name| plain.only(name)));
            }
        }
        if trials().all(|trial| trial.verdict == Verdict::Crash) {
            readers.extend(
                first
                    .first()
                    .map(|trial| plain.bad_exit(trial.attempt.end.clone())),
            );
        }
        let wrong = |reader: &Self| {
            trials()
                .filter(|trial| !reader.read(trial).is_right())
                .count()
        };
        [plain]
            .into_iter()
            .chain(readers)
            .min_by_key(wrong)
            .expect("there is the plain one")
    }

    /// The trial as it would be without the fault.
    pub fn read(&self, trial: &Trial) -> Trial {
        let mut trial = trial.clone();
        (self.mend)(&mut trial);
        Trial {
            verdict: trial.attempt.verdict(&trial.answer, self.matching),
            ..trial
        }
    }

    /// A trial whose numbers are too large to read is left out.
    pub fn samples(&self, trials: &[Trial]) -> Vec<Sample> {
        let sample = |Trial {
                          case,
                          attempt,
                          verdict,
                          ..
                      }| {
            let Case::Board(replay) = case else {
                return None;
            };
            let outcome = if verdict.has_shape() {
                Ok(Printed::read(&self.answer, &replay.start, &attempt.output)?)
            } else {
                Err(verdict)
            };
            Some(Sample {
                replay,
                outcome,
                verdict,
            })
        };
        trials
            .iter()
            .map(|trial| self.read(trial))
            .filter_map(sample)
            .collect()
    }

    fn past(&self, fault: Explanation, mend: impl Fn(&mut Trial) + 'static) -> Self {
        Self {
            finding: Some(fault),
            answer: self.answer.clone(),
            mend: Box::new(mend),
            ..*self
        }
    }

    fn byte_order_mark(&self) -> Self {
        let claim = "The output starts with a byte-order mark, which a judge takes for part of it";
        let fault = Explanation::new("byte-order-mark", claim, "Print UTF-8 without the mark.");
        self.past(fault, |it| {
            it.attempt.output = tokens::without_bom(&it.attempt.output)
        })
    }

    /// If a word of this trial that is no number differs, as `#1:` does from `#2:`.
    fn wrong_text(&self, trial: &Trial) -> Option<Self> {
        let mut pairs = tokens::split(&trial.answer).zip(tokens::split(&trial.attempt.output));
        let is_wrong = |&(expected, actual): &_| expected != actual && !is_number(expected);
        let (expected, actual) = pairs.find(is_wrong).filter(|_| trial.verdict.has_shape())?;
        let (expected, actual) = (tokens::shown(expected), tokens::shown(actual));
        let advice = match &expected[..] {
            "true" | "false" => {
                "Print `true` if the swipe moved or merged any tile, and `false` if not."
            }
            _ => "Copy the text exactly, with its letter case, and number the cases from 1.",
        };
        let fault = Explanation::new("wrong-text", "The text around the numbers is wrong", advice);
        Some(self.past(
            fault.with_example(format!("`{actual}` should be `{expected}`")),
            |it| {
                let mut answer = tokens::split(&it.answer);
                let mended = |word| {
                    answer
                        .next()
                        .filter(|right| !is_number(right))
                        .unwrap_or(word)
                };
                it.attempt.output = spaced(tokens::split(&it.attempt.output).map(mended));
            },
        ))
    }

    /// Text around the numbers, and `count` more numbers after them, as in `Done in 3 ms`.
    fn extra_output(&self, count: usize) -> Self {
        let (claim, advice) = match count {
            0 => (
                "more than the answer, such as a prompt, a label or brackets".to_owned(),
                "Print only the answer, or pass `--loose` to compare only the last numbers.",
            ),
            _ => (
                format!("{} after the answer", counted(count, "more number")),
                "Print nothing after the answer. Even `--loose` would take those numbers for its end.",
            ),
        };
        let fault = Explanation::new(
            "extra-output",
            format!("The program prints {claim}"),
            advice,
        );
        let reader = self.past(fault, move |it| {
            it.attempt.output = spaced(
                numbers(&it.attempt.output)
                    .into_iter()
                    .rev()
                    .skip(count)
                    .rev(),
            );
        });
        Self {
            matching: Matching::Loose,
            ..reader
        }
    }

    fn unspaced(&self) -> Self {
        let advice =
            "Print a space between any two values. A fixed width is too narrow for a large one.";
        let fault = Explanation::new(
            "wrong-shape",
            "Some values are printed with no space between them",
            advice,
        );
        self.past(fault, |it| {
            if tokens::split(&it.attempt.output)
                .flatten()
                .eq(tokens::split(&it.answer).flatten())
            {
                it.attempt.output.clone_from(&it.answer);
            }
        })
    }

    fn empty_mark(&self, mark: &'static str) -> Self {
        let claim = format!("The program prints `{mark}` for an empty cell");
        let reader = self.past(
            Explanation::new("wrong-text", claim, "Print 0 for an empty cell."),
            move |it| {
                let mended = |word| {
                    if word == mark.as_bytes() {
                        &b"0"[..]
                    } else {
                        word
                    }
                };
                it.attempt.output = spaced(tokens::split(&it.attempt.output).map(mended));
            },
        );
        Self {
            matching: Matching::Loose,
            ..reader
        }
    }

    /// One field in place of the whole answer.
    fn only(&self, field: &str) -> Self {
        let answer: Template = format!("{{{field}}}").parse().expect("it is a field");
        let advice = format!(
            "Print all of the answer or, if the problem asks only for this, pass `--answer '{answer}'`."
        );
        let fault = Explanation::new(
            "wrong-shape",
            format!("The program prints only the {field}"),
            advice,
        );
        let own = answer.clone();
        let reader = self.past(fault, move |it| {
            if let Case::Board(replay) = &it.case {
                it.answer = own.render(&replay.end()).unwrap_or_default().into();
            }
        });
        Self {
            answer,
            matching: Matching::Exact,
            ..reader
        }
    }

    fn bad_exit(&self, end: End) -> Self {
        let claim = format!(
            "The program printed its answer, but then {}",
            end.fault().unwrap_or_default()
        );
        let advice = "End with the exit status 0, as `return 0` in `main` does.";
        self.past(Explanation::new("crash", claim, advice), move |it| {
            if it.attempt.end == end {
                it.attempt.end = End::Finished;
            }
        })
    }
}

fn spaced<'a>(words: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    words.collect::<Vec<_>>().join(&b' ')
}
