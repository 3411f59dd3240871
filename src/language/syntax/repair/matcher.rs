//! Fitting the tokens of a broken statement to a pattern, in every way that they allow.

use super::operands;
use super::partial_match::Match;
use super::pattern::{Element, QUERIES};
use super::tokens::{LooseStatement, LooseToken, TokenKind};
use super::vocabulary::{
    self, AFTER_SWIPE_VERB, ASSIGNMENTS, NEGATIONS, OBJECTS, PUNCTUATION, SQUARE_BRACKETS,
    SWIPE_LISTS, SWIPE_VERBS, UNCERTAIN_NAMES,
};
use crate::keypad::{Hop, Layout};
use crate::language::syntax::command::Comparison;
use crate::language::syntax::error::Habit;
use crate::language::syntax::keywords::{self, Form, Operand};

/// The most tokens that are passed over before one element.
const MAX_DROPPED: usize = 6;
/// The most stray words in one statement. With more, it is a sentence.
const MAX_STRAY_WORDS: usize = 2;
/// The most hops in a rule. That is enough to name each of them twice.
const MAX_HOPS: usize = 2 * Hop::ALL.len();

/// How to read a notation that people use in two ways.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Convention {
    /// A `→` among letters means "then", and `[1][2]` is row 1, column 2.
    Usual,
    /// A `→` is a swipe to the right.
    ArrowsAreSwipes,
    /// `[1][2]` is row 2, column 3.
    IndicesFromZero,
    /// A word that fits nowhere says nothing, as `steps` in `keypad 10 steps from A`.
    StrayWordsAreFillers,
}

pub(super) struct Matcher<'a> {
    pub statement: &'a LooseStatement,
    pub convention: Convention,
}

impl Matcher<'_> {
    /// Every way in which the tokens after `start` fit a whole pattern.
    pub fn pattern(&self, pattern: &[Element], start: &Match) -> Vec<Match> {
        let mut matches = vec![start.clone()];
        for &element in pattern {
            matches = matches
                .iter()
                .flat_map(|so_far| self.element(element, so_far))
                .collect();
        }
        matches
    }

    /// The same, and each match also takes what closes a statement, as the `).` in `print(sum).`
    pub fn whole_statement(&self, pattern: &[Element], start: &Match) -> Vec<Match> {
        let last = pattern[pattern.len() - 1];
        let mut matches = self.pattern(pattern, start);
        for found in &mut matches {
            while let Some(token) = self.token(found.next) {
                if self.is_closing(token, found, last) {
                    *found = found.dropping_extra(token);
                } else if let Some(shorter) = self.drop_stray_word(token, found) {
                    *found = shorter;
                } else {
                    break;
                }
            }
        }
        matches
    }

    fn token(&self, index: usize) -> Option<&LooseToken> {
        self.statement.tokens.get(index)
    }

    /// Whether a token adds nothing after `last`, the last element of a complete match.
    fn is_closing(&self, token: &LooseToken, found: &Match, last: Element) -> bool {
        let following = self.token(found.next + 1);
        if token.is("(") {
            following.is_some_and(|following| following.is(")"))
        } else if token.is_any(&[",", "!"]) {
            following.is_none()
        } else {
            token.is("]")
                || token.is_any(PUNCTUATION)
                || vocabulary::is_filler_after(&token.text, last)
        }
    }

    /// Every way in which the element comes next, perhaps after some tokens that add nothing.
    fn element(&self, element: Element, start: &Match) -> Vec<Match> {
        let mut matches = self.fit(element, start);
        let mut so_far = start.clone();
        for _ in 0..MAX_DROPPED {
            let Some(shorter) = self.drop_before(element, &so_far) else {
                break;
            };
            matches.extend(self.fit(element, &shorter));
            so_far = shorter;
        }
        matches
    }

    /// Passes over the next token, if it adds nothing before this element.
    fn drop_before(&self, element: Element, start: &Match) -> Option<Match> {
        let token = self.token(start.next)?;
        let is_list = matches!(element, Element::Swipes | Element::Hops);
        if token.is_any(SQUARE_BRACKETS) && !is_list {
            return Some(start.dropping(token, Habit::Indexing).certain_if(false));
        }
        if self.is_extra(token, element, start) {
            Some(start.dropping_extra(token))
        } else if is_awaited_query(token, start) {
            // In `print(max(board))`, the first query is the one that is meant.
            None
        } else {
            self.drop_stray_word(token, start)
        }
    }

    /// Passes over a word that fits nowhere, if the convention allows that.
    ///
    /// Some words always matter: the first one, which says what the statement is; a single letter,
    /// which may be a key or a swipe; a negation; a comparison; and a keyword such as `mod`.
    fn drop_stray_word(&self, token: &LooseToken, start: &Match) -> Option<Match> {
        let may_be_stray = self.convention == Convention::StrayWordsAreFillers
            && start.count_changes(Habit::StrayWord) < MAX_STRAY_WORDS
            && !start.words.is_empty()
            && token.kind == TokenKind::Name
            && token.text.len() > 1
            && !token.is_any(NEGATIONS)
            && vocabulary::comparison(&token.text).is_none()
            && keywords::forms_with(&token.text).all(is_one_word);
        if !may_be_stray {
            return None;
        }
        Some(start.dropping(token, Habit::StrayWord).certain_if(false))
    }

    /// Whether a token adds nothing before this element, so that it is certain to be dropped.
    fn is_extra(&self, token: &LooseToken, element: Element, start: &Match) -> bool {
        let follows_a_word = !start.words.is_empty();
        if token.is("(") && element == Element::Value(Operand::Column) {
            // In `P 4 (1, 2)`, the value comes first.
            return false;
        }
        if token.is_any(ASSIGNMENTS) {
            // The `=` of `P(1,2)=4` and of `moves = [L, U]` is no comparison.
            let names_swipes = element == Element::Swipes
                && start.next > 0
                && self.statement.tokens[start.next - 1].is_any(SWIPE_LISTS);
            let may_compare = start.has_keyword("expect") || element == Element::Comparison;
            return names_swipes || (follows_a_word && !may_compare);
        }
        if token.is_any(&["--", ";"]) {
            // `keypad 10 --mod 97`, or `P;1;2;4` from a spreadsheet.
            return follows_a_word;
        }
        if token.is("moves") && follows_a_word {
            // After `print` or `expect`, it is the query.
            return false;
        }
        if token.is_any(AFTER_SWIPE_VERB) && element == Element::Swipes && start.next > 0 {
            return self.statement.tokens[0].is_any(SWIPE_VERBS);
        }
        if token.is("_") {
            // `swipe_left`.
            let following = self.token(start.next + 1);
            return start.next > 0
                && following
                    .is_some_and(|name| name.kind == TokenKind::Name && token.touches(name));
        }
        let is_object = token.is_any(OBJECTS)
            && self
                .token(start.next + 1)
                .is_some_and(|dot| dot.is(".") && token.touches(dot));
        is_object
            || token.is_any(PUNCTUATION)
            || token.is_any(SQUARE_BRACKETS)
            || (token.kind != TokenKind::Quoted
                && vocabulary::is_filler_before(&token.text, element))
    }

    /// Every way in which the very next tokens are the element.
    pub fn fit(&self, element: Element, start: &Match) -> Vec<Match> {
        match element {
            Element::Keyword(keyword) => Vec::from_iter(self.keyword(keyword, start)),
            Element::Value(operand) => self.value(operand, start),
            Element::LargeTile => Vec::from_iter(operands::large_tile(self.statement, start)),
            Element::Swipes => Vec::from_iter(operands::swipes(self.statement, start)),
            Element::Query => self.queries(start),
            Element::Comparison => Vec::from_iter(self.comparison(start, |same| same)),
            Element::ReversedComparison => {
                Vec::from_iter(self.comparison(start, Comparison::reversed))
            }
            Element::Layout => {
                let mut matches = self.any_keyword(&Layout::NAMES, start);
                matches.extend(self.value(Operand::Grid, start));
                matches
            }
            Element::Hops => self.hops(start),
        }
    }

    fn value(&self, operand: Operand, start: &Match) -> Vec<Match> {
        let mut matches = operands::value(operand, self.statement, start);
        let is_index =
            matches!(operand, Operand::Row | Operand::Column) && start.has_change(Habit::Indexing);
        if is_index && self.convention == Convention::IndicesFromZero {
            for found in &mut matches {
                found.add_one_to_last_word();
            }
        }
        matches
    }

    fn queries(&self, start: &Match) -> Vec<Match> {
        QUERIES
            .iter()
            .flat_map(|query| self.pattern(query, start))
            .map(|found| found.merging(start.words.len()))
            .collect()
    }

    /// One hop, and each longer list of them.
    fn hops(&self, start: &Match) -> Vec<Match> {
        let mut lists = Vec::new();
        for first in self.any_keyword(&Hop::ALL.map(Hop::name), start) {
            if first.words.len() <= MAX_HOPS {
                lists.extend(self.element(Element::Hops, &first));
            }
            lists.push(first);
        }
        lists
            .into_iter()
            .map(|list| list.merging(start.words.len()))
            .collect()
    }

    fn any_keyword(&self, keywords: &[&'static str], start: &Match) -> Vec<Match> {
        keywords
            .iter()
            .filter_map(|keyword| self.keyword(keyword, start))
            .collect()
    }

    /// A word of the language as it is, in quotes, by another name, or misspelt.
    fn keyword(&self, keyword: &'static str, start: &Match) -> Option<Match> {
        let token = self.token(start.next)?;
        if token.is(keyword) {
            return Some(start.taking(token, keyword));
        }
        let is_indexed = self
            .token(start.next + 1)
            .is_some_and(|bracket| bracket.is("["));
        let habit = if token.kind == TokenKind::Quoted && token.text.eq_ignore_ascii_case(keyword) {
            Habit::Quoted
        } else if vocabulary::is_other_name(&token.text, keyword) {
            Habit::OtherName(keyword)
        } else if keyword == "cell" && token.means("board") && is_indexed {
            Habit::Indexing
        } else if token.kind == TokenKind::Name
            && !keywords::is_operation(&token.text)
            && vocabulary::is_misspelling(&token.text, keyword)
        {
            Habit::Misspelt(keyword)
        } else {
            return None;
        };
        let found = start.taking(token, keyword).changing(habit, &token.span);
        Some(found.certain_if(!token.is_any(UNCERTAIN_NAMES)))
    }

    /// A comparison in any notation. `written_as` gives the one that the statement is to have.
    fn comparison(&self, start: &Match, written_as: fn(Comparison) -> Comparison) -> Option<Match> {
        let token = self.token(start.next)?;
        if token.kind == TokenKind::Quoted {
            return None;
        }
        if let Some(comparison) = Comparison::from_sign(token.span.as_str()) {
            return Some(start.taking(token, written_as(comparison).sign()));
        }
        let mut comparison =
            Comparison::from_sign(&token.text).or(vocabulary::comparison(&token.text))?;
        let mut last = start.next;
        if let Some(equal) = self.or_equal_after(start.next) {
            last = equal;
            comparison = match comparison {
                Comparison::Less => Comparison::AtMost,
                Comparison::Greater => Comparison::AtLeast,
                _ => return None,
            };
        }
        let first = self.start_of_word(token, start);
        let span = first.span.through(&self.statement.tokens[last].span);
        let found = start
            .taking_until(last + 1, written_as(comparison).sign(), &span)
            .changing(Habit::Comparison(comparison.sign()), &span);
        // `=>` may also be an arrow to the result.
        Some(found.certain_if(!token.is("=>")))
    }

    /// The token with which the word of the next one starts. `toBe` is two tokens, of which the
    /// first has been passed over, but a report must quote it whole.
    fn start_of_word<'a>(&'a self, next: &'a LooseToken, so_far: &Match) -> &'a LooseToken {
        let [.., previous] = &self.statement.tokens[..so_far.next] else {
            return next;
        };
        let is_one_word = previous.kind == TokenKind::Name
            && next.kind == TokenKind::Name
            && previous.touches(next);
        let was_dropped = so_far
            .words
            .last()
            .is_none_or(|word| word.span.range.end <= previous.span.range.start);
        if is_one_word && was_dropped {
            previous
        } else {
            next
        }
    }

    /// The index of `equal` in `less than or equal`, given that of its first word.
    fn or_equal_after(&self, index: usize) -> Option<usize> {
        let or = if self.token(index + 1)?.is("than") {
            index + 2
        } else {
            index + 1
        };
        if self.token(or)?.is("or") && self.token(or + 1)?.is("equal") {
            Some(or + 1)
        } else {
            None
        }
    }
}

/// Whether a form is a word such as `left` or `moves`, which may be plain English too.
fn is_one_word(form: &Form) -> bool {
    form.slots.len() == 1
}

/// Whether a token is a query, and all that has matched so far is a `print` or an `expect`.
fn is_awaited_query(token: &LooseToken, start: &Match) -> bool {
    let awaits_query =
        start.words.len() == 1 && (start.has_keyword("print") || start.has_keyword("expect"));
    awaits_query && keywords::queries().iter().any(|query| token.means(query))
}
