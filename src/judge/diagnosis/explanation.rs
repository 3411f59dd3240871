//! A finding as a person or another program gets it.

use serde::Serialize;

use super::printed::PrintedNumber;

#[derive(Clone, Default, Serialize)]
pub(crate) struct Explanation {
    pub name: &'static str,
    /// The claim and the examples, as one sentence.
    pub message: String,
    /// What to look at. It is empty if nothing is known that would help.
    pub advice: String,
    /// What is wrong, as a sentence without its full stop.
    #[serde(skip)]
    pub claim: String,
    #[serde(skip)]
    pub examples: Vec<String>,
    /// The letters of the wrong directions. That of the first example is the first.
    pub swipes: Vec<char>,
    /// The first example's row or column in reading order, with its right and its printed result.
    pub line: Option<Vec<PrintedNumber>>,
    pub expected: Option<Vec<PrintedNumber>>,
    pub actual: Option<Vec<PrintedNumber>>,
    /// The rows or columns to which the fault keeps, counted from 1.
    pub only_in: Option<Vec<usize>>,
}

impl Explanation {
    pub fn new(name: &'static str, claim: impl Into<String>, advice: impl Into<String>) -> Self {
        let claim = claim.into();
        Self {
            name,
            message: format!("{claim}."),
            advice: advice.into(),
            claim,
            ..Self::default()
        }
    }

    pub fn with_example(self, example: String) -> Self {
        self.with_examples([example])
    }

    pub fn with_examples(mut self, examples: impl IntoIterator<Item = String>) -> Self {
        self.examples.extend(examples);
        if !self.examples.is_empty() {
            self.message = format!("{}: {}.", self.claim, self.examples.join("; "));
        }
        self
    }
}
