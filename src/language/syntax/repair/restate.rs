//! Writing the statements of a broken line as the language has them.
//!
//! From left to right, the pattern that takes the most tokens with the fewest changes gives the
//! next statement. Only the last statement of a line may have several readings.

use std::cmp::Reverse;

use super::cause::{Cause, commenting_out};
use super::matcher::{Convention, Matcher};
use super::operands::GRID_STAND_IN;
use super::partial_match::{Correction, Match};
use super::pattern::{Element, FOREIGN_FORMS, ForeignForm, STATEMENTS};
use super::tokens::{LooseStatement, is_capitalised};
use super::trial;
use super::vocabulary::{ARROWS, CONJUNCTIONS, HEADING_SIGNS, LIST_SIGNS, SQUARE_BRACKETS};
use crate::language::diagnostic::{Diagnostic, Fix, Span};
use crate::language::syntax::error::Habit;
use crate::language::syntax::keywords;

/// The cause and the fixes, if all the tokens can be read as statements. The parser stopped at `stop`.
pub(super) fn restate(statement: &LooseStatement, stop: &Span) -> Option<Cause> {
    let readings = all_readings(statement);
    let first = readings.first()?;
    let part = trial::parse(&first.text)?.part;
    let blamed = first.blamed(stop);
    let error = report(statement, &readings, blamed.habit.at(&blamed.span));
    let cause = Cause::from(error).setting(part);
    Some(
        cause
            .covering([statement.span.clone()])
            .covering(first.grid.clone()),
    )
}

/// The same for a line that is one statement but for a word or two, such as `keypad 10 keys`.
pub(super) fn without_stray_words(statement: &LooseStatement) -> Option<Cause> {
    let matcher = Matcher {
        statement,
        convention: Convention::StrayWordsAreFillers,
    };
    let mut candidates = candidates_but_swipes(&matcher, &Match::at(0));
    candidates.retain(|candidate| candidate.is_plain_reading_of(statement));
    let best = candidates
        .into_iter()
        .min_by_key(|candidate| candidate.found.count_changes(Habit::StrayWord))?;
    let stray = best
        .found
        .changes
        .iter()
        .find(|change| change.habit == Habit::StrayWord)?;
    let error = Habit::StrayWord.at(&stray.span);
    let reading = Restatement::default().followed_by(best)?;
    let part = trial::parse(&reading.text)?.part;
    let error = report(statement, std::slice::from_ref(&reading), error);
    Some(
        Cause::from(error)
            .setting(part)
            .covering([statement.span.clone()])
            .covering(reading.grid),
    )
}

/// Adds a fix for each reading. A line that may be a heading is offered as a comment too.
fn report(statement: &LooseStatement, readings: &[Restatement], error: Diagnostic) -> Diagnostic {
    let first = &statement.tokens[0];
    let is_certain = matches!(readings, [only] if only.is_certain());
    let is_one_word = is_one_word_of_heading(statement);
    let has_heading_sign =
        statement.span.as_str().ends_with(':') || (is_one_word && first.is_any(HEADING_SIGNS));
    let looks_like_heading =
        statement.span.starts_line() && (has_heading_sign || is_capitalised(first.span.as_str()));
    // `Left:` and `**Left**` may be headings, however clear a statement they would be.
    let may_be_heading = looks_like_heading && (!is_certain || (is_one_word && has_heading_sign));

    if let [only] = readings
        && !may_be_heading
    {
        return error.with_fix(only.fix(statement).certain_if(is_certain));
    }
    let choices = readings
        .iter()
        .map(|reading| reading.fix(statement).assuming(&reading.assumption()));
    if !may_be_heading {
        error.with_fixes(choices)
    } else if is_one_word {
        Habit::Prose
            .at(&statement.span)
            .with_fix(commenting_out(&statement.span))
            .with_fixes(choices)
    } else {
        error
            .with_fixes(choices)
            .with_fix(commenting_out(&statement.span))
    }
}

/// Whether a line has one word beside any signs of a heading. `init:` does not count, as it may
/// stand above its rows.
fn is_one_word_of_heading(statement: &LooseStatement) -> bool {
    let mut words = statement
        .tokens
        .iter()
        .filter(|token| !token.is_any(HEADING_SIGNS));
    words.next().is_some_and(|word| !word.is("init")) && words.next().is_none()
}

/// A notation that has a second reading, by another convention than the usual one.
struct Ambiguity {
    convention: Convention,
    usual_assumption: &'static str,
    other_assumption: &'static str,
}

const INDICES: Ambiguity = Ambiguity {
    convention: Convention::IndicesFromZero,
    usual_assumption: "the indices count from 1",
    other_assumption: "the indices count from 0",
};

const RIGHT_ARROW: Ambiguity = Ambiguity {
    convention: Convention::ArrowsAreSwipes,
    usual_assumption: "`→` means \"then\"",
    other_assumption: "`→` is a swipe to the right",
};

/// The readings by the usual convention, and by another if the line leaves room for it.
fn all_readings(statement: &LooseStatement) -> Vec<Restatement> {
    let mut usual = readings(statement, Convention::Usual);
    let has_index = usual
        .iter()
        .any(|reading| reading.has_change(Habit::Indexing));
    let has_unclear_arrow = statement.has_any(&["→"]) && !usual.iter().any(Restatement::is_certain);
    let ambiguity = if has_index {
        INDICES
    } else if has_unclear_arrow {
        RIGHT_ARROW
    } else {
        return usual;
    };

    let mut others = readings(statement, ambiguity.convention);
    others.retain(|other| usual.iter().all(|reading| reading.text != other.text));
    if others.is_empty() {
        return usual;
    }
    for reading in &mut usual {
        reading.assumptions.push(ambiguity.usual_assumption);
    }
    for reading in &mut others {
        reading.assumptions.push(ambiguity.other_assumption);
    }
    usual.extend(others);
    usual
}

fn readings(statement: &LooseStatement, convention: Convention) -> Vec<Restatement> {
    let matcher = Matcher {
        statement,
        convention,
    };
    let mut so_far = Restatement::default();
    while let Some(start) = so_far.next_start(&matcher) {
        let mut best = best_candidates(&matcher, &start);
        let ends_line = best
            .iter()
            .any(|candidate| candidate.found.next == statement.tokens.len());
        if ends_line {
            return best
                .into_iter()
                .filter_map(|last| so_far.clone().followed_by(last))
                .map(|reading| reading.with_arrows_judged(statement))
                .filter(|reading| !reading.changes.is_empty())
                .collect();
        }
        if best.len() != 1 {
            break;
        }
        match so_far.followed_by(best.remove(0)) {
            Some(longer) => so_far = longer,
            None => break,
        }
    }
    Vec::new()
}

/// A statement that the next tokens may stand for.
struct Candidate {
    text: String,
    found: Match,
    assumption: Option<&'static str>,
}

impl Candidate {
    /// A statement of the language, perhaps in other words.
    fn of_form(mut found: Match) -> Self {
        // `reset` may mean an empty board, and `Output:` may be a heading.
        if let [only] = &found.words[..] {
            let may_be_heading = only.span.as_str().starts_with(char::is_uppercase)
                || only.span.after().starts_with(':');
            for change in &mut found.changes {
                match change.habit {
                    Habit::OtherName("init") => change.is_certain = false,
                    Habit::OtherName("print") if may_be_heading => change.is_certain = false,
                    _ => {}
                }
            }
        }
        Self {
            text: found.text(),
            found,
            assumption: None,
        }
    }

    fn of_foreign_form(foreign: &ForeignForm, mut found: Match) -> Self {
        let change = Correction {
            habit: foreign.habit,
            span: found.words[foreign.blamed].span.clone(),
            is_certain: foreign.assumption.is_none(),
        };
        found.changes.insert(0, change);
        Self {
            text: foreign.statements(|index| &found.words[index].text),
            found,
            assumption: foreign.assumption,
        }
    }

    /// Whether it is all of a line, and needs no other guess than that some words are stray.
    fn is_plain_reading_of(&self, statement: &LooseStatement) -> bool {
        let found = &self.found;
        // `print minimum` is not `print`, and `keypad 6 to 7` is not `keypad 6 from 7`.
        let is_keyword_alone = found.words.len() == 1;
        let guesses_a_word = found.changes.iter().any(|change| {
            matches!(
                change.habit,
                Habit::LeftOut(_) | Habit::NoExpect | Habit::OtherName(_)
            ) && !change.is_certain
        });
        found.next == statement.tokens.len()
            && !is_keyword_alone
            && !guesses_a_word
            && !found.has_misspelling()
    }

    /// More tokens are better, then a grid, and then fewer changes.
    fn rank(&self) -> impl Ord + use<> {
        let found = &self.found;
        (
            found.next,
            found.grid.is_some(),
            Reverse(found.changes.len()),
        )
    }
}

/// The valid statements of the highest rank. Swipes are never read as anything else.
fn best_candidates(matcher: &Matcher, start: &Match) -> Vec<Candidate> {
    let swipes = matcher.whole_statement(&[Element::Swipes], start);
    let mut candidates: Vec<_> = swipes.into_iter().map(Candidate::of_form).collect();
    if candidates.is_empty() {
        candidates = candidates_but_swipes(matcher, start);
    }
    let best = candidates.iter().map(Candidate::rank).max();
    candidates.retain(|candidate| Some(candidate.rank()) == best);
    candidates.dedup_by(|one, other| one.text == other.text);
    candidates
}

fn candidates_but_swipes(matcher: &Matcher, start: &Match) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for pattern in STATEMENTS.iter() {
        candidates.extend(
            matcher
                .whole_statement(pattern, start)
                .into_iter()
                .map(Candidate::of_form),
        );
    }
    for foreign in FOREIGN_FORMS {
        for found in matcher.whole_statement(foreign.pattern, start) {
            // A guess is not built on a misspelling.
            if foreign.assumption.is_none() || !found.has_misspelling() {
                candidates.push(Candidate::of_foreign_form(foreign, found));
            }
        }
    }
    candidates.retain(|candidate| trial::parses(&candidate.text));
    candidates
}

/// One reading of a line's first tokens as statements.
#[derive(Clone, Default)]
struct Restatement {
    text: String,
    statement_count: usize,
    last_statement: String,
    /// The index of the first token that is left.
    next: usize,
    changes: Vec<Correction>,
    grid: Option<Span>,
    /// What tells it from other readings of the line.
    assumptions: Vec<&'static str>,
}

impl Restatement {
    fn is_certain(&self) -> bool {
        self.changes.iter().all(|change| change.is_certain)
    }

    fn has_change(&self, habit: Habit) -> bool {
        self.changes.iter().any(|change| change.habit == habit)
    }

    fn assumption(&self) -> String {
        if self.assumptions.is_empty() {
            return "it is a statement".to_owned();
        }
        self.assumptions.join(" and ")
    }

    /// Passes over what stands between the last statement and the next, if one follows.
    fn next_start(&self, matcher: &Matcher) -> Option<Match> {
        let mut start = Match::at(self.next);
        if self.statement_count == 0 {
            return Some(start);
        }
        let follows_operation = is_operation(&self.last_statement);
        loop {
            let token = matcher.statement.tokens.get(start.next)?;
            if token.is("(") || token.is_any(SQUARE_BRACKETS) {
                // Brackets after a statement are more likely a remark on it.
                return None;
            }
            let habit = if token.is("→") {
                if !follows_operation || matcher.convention == Convention::ArrowsAreSwipes {
                    return Some(start);
                }
                Habit::MixedArrows
            } else if token.is_any(CONJUNCTIONS)
                || (follows_operation && (token.is_any(ARROWS) || token.is_any(LIST_SIGNS)))
            {
                Habit::Separator
            } else {
                return Some(start);
            };
            start = start.dropping(token, habit);
        }
    }

    /// Adds the next statement, unless its words are more likely a remark on the last one.
    fn followed_by(mut self, next: Candidate) -> Option<Self> {
        let Candidate {
            text,
            mut found,
            assumption,
        } = next;
        let last = &self.last_statement;
        let has_two_grids = self.grid.is_some() && found.grid.is_some();
        if has_two_grids || explains(&text, last) || explains(last, &text) {
            return None;
        }

        let is_separated =
            found.has_change(Habit::Separator) || found.has_change(Habit::MixedArrows);
        // In `expect score = 4 points`, the last word asks for nothing.
        let follows_print = first_word(last) == "print";
        if self.statement_count > 0
            && found.has_change(Habit::NoPrint)
            && !is_separated
            && !follows_print
        {
            return None;
        }
        if is_operation(last) && is_operation(&text) {
            self.text += " ";
        } else if self.statement_count > 0 {
            self.text += "; ";
            if !is_separated {
                let start = found.words[0].span.clone();
                found = found
                    .changing(Habit::NoSeparator, &start)
                    .certain_if(is_operation(last));
            }
        }
        // `print sum, max` prints both.
        if is_separated && follows_print {
            for change in &mut found.changes {
                change.is_certain |= change.habit == Habit::NoPrint;
            }
        }
        // In `expect sum = 4 and max = 4`, the first `expect` is meant for both.
        if first_word(last) == "expect" {
            for change in &mut found.changes {
                if change.habit == Habit::NoExpect {
                    change.habit = Habit::ChainedComparison;
                }
            }
        }

        self.text += &text;
        self.statement_count += 1;
        self.last_statement = text;
        self.next = found.next;
        self.changes.extend(found.changes);
        self.grid = self.grid.or(found.grid);
        self.assumptions = Vec::from_iter(assumption);
        Some(self)
    }

    /// An arrow surely means "then" only if one stands between every two swipes.
    fn with_arrows_judged(mut self, statement: &LooseStatement) -> Self {
        let has_run_of_swipes = statement
            .tokens
            .iter()
            .any(|token| token.text.len() > 1 && keywords::is_swipe_letters(&token.text));
        let arrows: Vec<&mut Correction> = self
            .changes
            .iter_mut()
            .filter(|change| matches!(change.habit, Habit::Separator | Habit::MixedArrows))
            .filter(|change| ARROWS.contains(&change.span.as_str()))
            .collect();
        if has_run_of_swipes || arrows.len() + 1 != self.statement_count {
            for arrow in arrows {
                arrow.is_certain = false;
            }
        }
        self
    }

    /// The change to report: the first one of a word or a value. If there are only things to
    /// remove, it is the one at which the parser stopped.
    fn blamed(&self, stop: &Span) -> &Correction {
        self.changes
            .iter()
            .min_by_key(|change| {
                let start = change.span.range.start;
                // The parser has accepted what is before `stop`, as the `(` in `P(1,2)=4`.
                let was_accepted = change.is_removal() && start < stop.range.start;
                (change.is_removal(), was_accepted, start)
            })
            .expect("a reading without changes is dropped")
    }

    /// The fix that writes it. A grid is left as it is, and the words around it are replaced.
    fn fix(&self, statement: &LooseStatement) -> Fix {
        let span = &statement.span;
        let (Some(grid), Some((before, after))) = (&self.grid, self.text.split_once(GRID_STAND_IN))
        else {
            return Fix::rewrite(span, &self.text);
        };
        let fix = Fix::writing(&format!("{before}…{after}"));
        if grid.range.start > span.range.end {
            return fix.replace(span, before.trim_end());
        }
        let fix = fix.replace(&statement.text_before(grid), before);
        if span.range.end > grid.range.end {
            return fix.replace(&statement.text_from(&grid.end()), after);
        }
        fix
    }
}

fn first_word(statement: &str) -> &str {
    statement.split(' ').next().unwrap_or_default()
}

fn is_operation(statement: &str) -> bool {
    keywords::is_operation(first_word(statement))
}

/// Whether a name only explains a letter, as in `L - left`.
fn explains(name: &str, letter: &str) -> bool {
    keywords::named_direction(name).is_some_and(|direction| letter.chars().eq([direction.letter()]))
}
