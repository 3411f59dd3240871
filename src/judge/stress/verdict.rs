//! What to call the result of one input.

use crate::language::diagnostic::Code;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Right,
    WrongAnswer,
    WrongShape,
    Crash,
    Timeout,
    EndlessOutput,
}

/// How a verdict other than `Right` is reported.
pub(super) struct Words {
    pub code: Code,
    pub finding: &'static str,
    /// What the program does, as a verb phrase.
    pub behaviour: &'static str,
}

impl Verdict {
    pub fn name(self) -> String {
        if self == Self::Right {
            "right".to_owned()
        } else {
            self.words().finding.replace('-', " ")
        }
    }

    /// Whether the output can be read as an answer, right or wrong.
    pub(super) fn has_shape(self) -> bool {
        matches!(self, Self::Right | Self::WrongAnswer)
    }

    pub(super) fn words(self) -> Words {
        let (code, finding, behaviour) = match self {
            Self::Right | Self::WrongAnswer => {
                (Code::WrongAnswer, "wrong-answer", "gives a wrong answer")
            }
            Self::WrongShape => (
                Code::WrongShape,
                "wrong-shape",
                "prints output of the wrong shape",
            ),
            Self::Crash => (Code::Crash, "crash", "crashes"),
            Self::Timeout => (Code::Timeout, "timeout", "runs out of time"),
            Self::EndlessOutput => (Code::EndlessOutput, "endless-output", "prints without end"),
        };
        Words {
            code,
            finding,
            behaviour,
        }
    }
}
