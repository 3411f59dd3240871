//! One way in which some tokens fit the start of a pattern, with each change that this takes.

use super::tokens::{LooseToken, TokenKind};
use crate::language::diagnostic::Span;
use crate::language::diagnostic::wording::joined;
use crate::language::syntax::error::Habit;

/// The tokens that fit a pattern so far. Each step makes a longer copy, since the matcher may try
/// several steps from one match.
#[derive(Clone, Default)]
pub(super) struct Match {
    /// The index of the first token that is left.
    pub next: usize,
    /// What each element of the pattern has matched.
    pub words: Vec<MatchedWord>,
    pub changes: Vec<Correction>,
    /// The grid that it has matched, which a fix leaves as it is written.
    pub grid: Option<Span>,
}

#[derive(Clone)]
pub(super) struct MatchedWord {
    /// As a script writes it.
    pub text: String,
    pub span: Span,
}

/// One difference between what was typed and what a script writes.
#[derive(Clone)]
pub(super) struct Correction {
    pub habit: Habit,
    pub span: Span,
    pub is_certain: bool,
}

impl Correction {
    /// Whether it only drops something that adds nothing.
    pub fn is_removal(&self) -> bool {
        matches!(
            self.habit,
            Habit::ExtraWord | Habit::ExtraSign | Habit::Parentheses | Habit::Separator
        )
    }
}

impl Match {
    /// The match that has taken nothing, and starts at the token with this index.
    pub fn at(next: usize) -> Self {
        Self {
            next,
            ..Self::default()
        }
    }

    /// Takes the next token, which a script writes as `text`.
    pub fn taking(&self, token: &LooseToken, text: impl Into<String>) -> Self {
        let longer = self.taking_until(self.next + 1, text, &token.span);
        if let Some(last) = self.words.last()
            && run_together(&last.span, &token.span)
        {
            return longer.changing(Habit::RunTogether, &last.span.through(&token.span));
        }
        longer
    }

    /// Takes all the tokens before the index `next` as one word.
    pub fn taking_until(&self, next: usize, text: impl Into<String>, span: &Span) -> Self {
        let mut longer = self.clone();
        longer.next = next;
        longer.words.push(MatchedWord {
            text: text.into(),
            span: span.clone(),
        });
        longer
    }

    /// Passes over the next token.
    pub fn dropping(&self, token: &LooseToken, habit: Habit) -> Self {
        let mut longer = self.clone();
        longer.next += 1;
        longer.changing(habit, &token.span)
    }

    /// Passes over the next token, which adds nothing.
    pub fn dropping_extra(&self, token: &LooseToken) -> Self {
        let habit = if token.is("(") {
            Habit::Parentheses
        } else if token.kind == TokenKind::Sign {
            Habit::ExtraSign
        } else {
            Habit::ExtraWord
        };
        self.dropping(token, habit)
    }

    /// Notes a change, which is certain unless [`Self::certain_if`] follows.
    pub fn changing(mut self, habit: Habit, span: &Span) -> Self {
        self.changes.push(Correction {
            habit,
            span: span.clone(),
            is_certain: true,
        });
        self
    }

    /// Says whether the last change is certain.
    pub fn certain_if(mut self, is_certain: bool) -> Self {
        if let Some(last) = self.changes.last_mut() {
            last.is_certain = is_certain;
        }
        self
    }

    /// Turns an index from 0 into one from 1.
    pub fn add_one_to_last_word(&mut self) {
        if let Some(word) = self.words.last_mut()
            && let Ok(index) = word.text.parse::<u32>()
        {
            word.text = (u64::from(index) + 1).to_string();
        }
    }

    pub fn has_keyword(&self, keyword: &str) -> bool {
        self.words.iter().any(|word| word.text == keyword)
    }

    pub fn has_change(&self, habit: Habit) -> bool {
        self.count_changes(habit) > 0
    }

    pub fn count_changes(&self, habit: Habit) -> usize {
        self.changes
            .iter()
            .filter(|change| change.habit == habit)
            .count()
    }

    pub fn has_misspelling(&self) -> bool {
        self.changes
            .iter()
            .any(|change| matches!(change.habit, Habit::Misspelt(_)))
    }

    /// Its words as a script writes them.
    pub fn text(&self) -> String {
        joined(self.words.iter().map(|word| &word.text), " ")
    }

    /// Joins its words from the index `first` on into one: `cell`, `1` and `2` become `cell 1 2`.
    pub fn merging(mut self, first: usize) -> Self {
        let merged = self.words.split_off(first);
        self.words.push(MatchedWord {
            text: joined(merged.iter().map(|word| &word.text), " "),
            span: merged[0].span.through(&merged[merged.len() - 1].span),
        });
        self
    }
}

/// Whether two words have no space between them, as in `P1`.
fn run_together(first: &Span, second: &Span) -> bool {
    first.range.end == second.range.start
        && first
            .through(second)
            .as_str()
            .chars()
            .all(char::is_alphanumeric)
}
