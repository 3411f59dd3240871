//! Matching tokens against the slots of a form, and noting each change that this takes.

use super::typed::{Kind, Token};
use super::words::{self, ASSIGNMENTS, OBJECTS, PUNCTUATION, SQUARE_BRACKETS, UNCERTAIN_NAMES};
use crate::keypad::{Hop, Layout};
use crate::language::diagnostic::Span;
use crate::language::diagnostic::wording::joined;
use crate::language::syntax::command::Comparison;
use crate::language::syntax::error::Habit;
use crate::language::syntax::keywords::{self, QUERIES, Slot};

/// One way in which some tokens fill the first slots of a form.
#[derive(Clone, Default)]
pub(super) struct Match {
    /// The index of the first token that is left.
    pub next: usize,
    /// What each slot holds.
    pub words: Vec<Word>,
    pub changes: Vec<Change>,
    /// A grid stays as it is written.
    pub grid: Option<Span>,
}

#[derive(Clone)]
pub(super) struct Word {
    /// As a script writes it.
    pub text: String,
    pub span: Span,
}

#[derive(Clone)]
pub(super) struct Change {
    pub habit: Habit,
    pub span: Span,
    pub is_certain: bool,
}

impl Match {
    pub fn taking(&self, token: &Token, text: impl Into<String>) -> Self {
        let longer = self.with_word(self.next + 1, text, &token.span);
        let is_word = |span: &Span| span.as_str().chars().all(char::is_alphanumeric);
        let touches = |last: &Span| last.range.end == token.span.range.start;
        match self.words.last().map(|last| &last.span) {
            Some(last) if touches(last) && is_word(last) && is_word(&token.span) => {
                longer.changing(Habit::RunTogether, &last.through(&token.span), true)
            }
            _ => longer,
        }
    }

    /// Takes all the tokens before `next` as one word.
    pub fn with_word(&self, next: usize, text: impl Into<String>, span: &Span) -> Self {
        let mut longer = Self {
            next,
            ..self.clone()
        };
        longer.words.push(Word {
            text: text.into(),
            span: span.clone(),
        });
        longer
    }

    pub fn dropping(&self, token: &Token, habit: Habit, is_certain: bool) -> Self {
        Self {
            next: self.next + 1,
            ..self.clone()
        }
        .changing(habit, &token.span, is_certain)
    }

    pub fn changing(mut self, habit: Habit, span: &Span, is_certain: bool) -> Self {
        self.changes.push(Change {
            habit,
            span: span.clone(),
            is_certain,
        });
        self
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own.text == word)
    }

    pub fn has_change(&self, habit: Habit) -> bool {
        self.changes.iter().any(|change| change.habit == habit)
    }

    /// Makes one word of those from an index on.
    pub fn merging(mut self, first: usize, between: &str) -> Self {
        let merged = self.words.split_off(first);
        let span = merged[0].span.through(&merged[merged.len() - 1].span);
        self.words.push(Word {
            text: joined(merged.iter().map(|word| &word.text), between),
            span,
        });
        self
    }
}

/// Fills a slot for a value that the user chooses, such as `ROW`.
pub(super) type Arguments<'a> = &'a dyn Fn(&'static str, &Match) -> Vec<Match>;

pub(super) struct Matcher<'a> {
    pub tokens: &'a [Token],
    pub arguments: Arguments<'a>,
}

impl Matcher<'_> {
    /// Every way in which the next tokens fill all the slots.
    pub fn form(&self, slots: &[Slot], start: &Match) -> Vec<Match> {
        let required = slots
            .iter()
            .take_while(|slot| !matches!(slot, Slot::Optional(..)))
            .count();
        let fill = |matches: Vec<Match>, &slot| {
            matches
                .iter()
                .flat_map(|so_far| self.slot(slot, so_far))
                .collect()
        };
        let matches = slots[..required].iter().fold(vec![start.clone()], fill);
        matches
            .into_iter()
            .flat_map(|so_far| self.options(&slots[required..], so_far))
            .collect()
    }

    /// Any of the optional parts, in any order.
    fn options(&self, options: &[Slot], start: Match) -> Vec<Match> {
        let mut matches = Vec::new();
        for (index, &option) in options.iter().enumerate() {
            let Slot::Optional(keyword, argument) = option else {
                continue;
            };
            let others = [&options[..index], &options[index + 1..]].concat();
            let first = [Slot::Keyword(keyword), Slot::Argument(argument)];
            matches.extend(self.form(&[&first, &others[..]].concat(), &start));
        }
        matches.push(start);
        matches
    }

    /// The next token fills the slot, or a later one does after what adds nothing.
    fn slot(&self, slot: Slot, start: &Match) -> Vec<Match> {
        const MAX_DROPPED: usize = 6;
        let starts =
            std::iter::successors(Some(start.clone()), |so_far| self.drop_before(slot, so_far));
        starts
            .take(MAX_DROPPED + 1)
            .flat_map(|so_far| self.fill(slot, &so_far))
            .collect()
    }

    fn drop_before(&self, slot: Slot, start: &Match) -> Option<Match> {
        let (token, next) = (
            self.tokens.get(start.next)?,
            self.tokens.get(start.next + 1),
        );
        let is_inside = !start.words.is_empty();
        let is_object =
            token.is(OBJECTS) && next.is_some_and(|dot| dot.is(&["."]) && token.touches(dot));
        let is_extra = match slot {
            // In `P 4 (1, 2)`, the value comes first.
            Slot::Argument("COLUMN") if token.is(&["("]) => false,
            Slot::Argument("SWIPES") | Slot::Hops if token.is(SQUARE_BRACKETS) => true,
            _ if token.is(SQUARE_BRACKETS) => {
                return Some(start.dropping(token, Habit::Indexing, false));
            }
            _ if token.is(ASSIGNMENTS) => {
                is_inside && !start.has("expect") && slot != Slot::Comparison
            }
            _ if token.is(&["--", ";"]) => is_inside,
            _ if token.is(&["moves"]) && is_inside => false,
            _ if token.is(PUNCTUATION) || is_object => true,
            _ => token.kind != Kind::Quoted && words::is_filler(&token.text, slot),
        };
        is_extra.then(|| start.dropping(token, Habit::Extra, true))
    }

    fn fill(&self, slot: Slot, start: &Match) -> Vec<Match> {
        let one_of = |names: &[&'static str]| {
            names
                .iter()
                .filter_map(|name| self.word(name, start))
                .collect()
        };
        match slot {
            Slot::Keyword(keyword) | Slot::Optional(keyword, _) => one_of(&[keyword]),
            Slot::Argument(name) => (self.arguments)(name, start),
            Slot::Comparison => self.comparison(start).into_iter().collect(),
            Slot::Layout => [one_of(&Layout::NAMES), (self.arguments)("GRID", start)].concat(),
            Slot::Query => {
                let queries = QUERIES
                    .iter()
                    .flat_map(|query| self.form(query.slots, start));
                queries
                    .map(|query| query.merging(start.words.len(), " "))
                    .collect()
            }
            Slot::Hops => {
                let firsts: Vec<Match> = one_of(&Hop::ALL.map(Hop::name));
                let is_full = start.words.len() > 2 * Hop::ALL.len();
                let more = firsts
                    .iter()
                    .filter(|_| !is_full)
                    .flat_map(|it| self.slot(slot, it));
                let all = more.chain(firsts.iter().cloned());
                all.map(|hops| hops.merging(start.words.len(), " "))
                    .collect()
            }
        }
    }

    /// A word of the language as it is, by another name, or misspelt.
    fn word(&self, known: &'static str, start: &Match) -> Option<Match> {
        let token = self.tokens.get(start.next)?;
        let habit = match token.kind {
            Kind::Quoted if token.text.eq_ignore_ascii_case(known) => Habit::Quoted,
            _ if token.is(&[known]) => return Some(start.taking(token, known)),
            _ if words::is_other_name(&token.text, known) => Habit::OtherName,
            _ if keywords::is_operation(&token.text) => return None,
            Kind::Name if words::is_misspelling(&token.text, known) => Habit::Misspelt,
            _ => return None,
        };
        Some(
            start
                .taking(token, known)
                .changing(habit, &token.span, !token.is(UNCERTAIN_NAMES)),
        )
    }

    fn comparison(&self, start: &Match) -> Option<Match> {
        let token = self
            .tokens
            .get(start.next)
            .filter(|token| token.kind != Kind::Quoted)?;
        if let Some(comparison) = Comparison::from_sign(&token.text) {
            return Some(start.taking(token, comparison.sign()));
        }
        let longer = start.taking(token, words::comparison(&token.text)?.sign());
        // `=>` may also be an arrow to the result.
        Some(longer.changing(Habit::Comparison, &token.span, !token.is(&["=>"])))
    }
}
