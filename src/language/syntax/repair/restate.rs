//! Writing the statements of a broken line as the language has them.

use std::cmp::Reverse;

use super::arguments::{GRID, argument};
use super::cause::Cause;
use super::confirm::confirm;
use super::matching::{Change, Match, Matcher};
use super::typed::{Token, Typed};
use super::variants::{self, NO_PRINT, SWIPES};
use super::words::{self, ARROWS, CONJUNCTIONS, LIST_SIGNS, PUNCTUATION, SQUARE_BRACKETS};
use crate::language::diagnostic::{Fix, Span};
use crate::language::syntax::error::Habit;
use crate::language::syntax::keywords::{self, STATEMENTS, Slot};

/// The statements so far.
#[derive(Clone, Default)]
struct Restated {
    text: String,
    /// The last of them.
    last: String,
    statements: usize,
    /// The index of the first token that is left.
    next: usize,
    changes: Vec<Change>,
    grid: Option<Span>,
}

/// The cause and the fixes, if all the tokens can be read as statements. The parser stopped at `stop`.
pub(super) fn restate(typed: &Typed, stop: usize) -> Option<Cause> {
    let mut readings = read(typed, false);
    let has_arrow = typed.tokens.iter().any(|token| token.is(&["→"]));
    if has_arrow && !readings.iter().any(Restated::is_certain) {
        readings.extend(read(typed, true));
    }
    readings.retain(|reading| !reading.changes.is_empty());
    readings.dedup_by(|one, other| one.text == other.text);
    let first = readings.first()?;
    let blamed = first.blamed(stop);
    let fixes = readings.iter().map(|it| {
        it.fix(typed)
            .certain_if(readings.len() == 1 && it.is_certain())
    });
    let error = blamed.habit.at(&blamed.span).with_fixes(fixes);
    let cause = Cause::from(error).setting(confirm(&first.text)?.part);
    Some(cause.covering([typed.span.clone()].into_iter().chain(first.grid.clone())))
}

/// One reading, or several if the last statement has them.
fn read(typed: &Typed, are_arrows_swipes: bool) -> Vec<Restated> {
    let mut so_far = Restated::default();
    while let Some(start) = so_far.next_start(typed, are_arrows_swipes) {
        let best = best_matches(typed, &start);
        if best
            .first()
            .is_some_and(|(_, found)| found.next == typed.tokens.len())
        {
            let ends = best
                .into_iter()
                .filter_map(|last| so_far.clone().followed_by(last));
            return ends
                .map(|reading| reading.with_arrows_judged(typed))
                .collect();
        }
        let Ok([only]) = <[_; 1]>::try_from(best) else {
            break;
        };
        let Some(longer) = so_far.followed_by(only) else {
            break;
        };
        so_far = longer;
    }
    Vec::new()
}

/// The valid statements that take the most tokens, with the fewest changes.
fn best_matches(typed: &Typed, start: &Match) -> Vec<(String, Match)> {
    let arguments = |name, start: &Match| argument(typed, name, start);
    let matcher = Matcher {
        tokens: &typed.tokens,
        arguments: &arguments,
    };
    let fitting = |slots: &[Slot]| {
        let ended = |found| with_ending(found, &typed.tokens, slots[slots.len() - 1]);
        matcher
            .form(slots, start)
            .into_iter()
            .map(ended)
            .collect::<Vec<_>>()
    };
    let as_written = |found: Match| {
        let found = with_bare_name_doubted(found).merging(0, " ");
        (found.words[0].text.clone(), found)
    };
    let mut all: Vec<_> = fitting(&[SWIPES]).into_iter().map(as_written).collect();
    if all.is_empty() {
        all.extend(
            STATEMENTS
                .iter()
                .flat_map(|form| fitting(form.slots))
                .map(as_written),
        );
        all.extend(variants::statements(fitting));
        all.retain(|(text, _)| confirm(text).is_some());
    }
    let rank = |found: &Match| {
        (
            found.next,
            found.grid.is_some(),
            Reverse(found.changes.len()),
        )
    };
    let best = all.iter().map(|(_, found)| rank(found)).max();
    all.retain(|(_, found)| Some(rank(found)) == best);
    all.dedup_by(|one, other| one.0 == other.0);
    all
}

/// Drops what closes a statement, as in `print(sum).`
fn with_ending(mut found: Match, tokens: &[Token], last: Slot) -> Match {
    while let Some(token) = tokens.get(found.next) {
        let is_empty_call = token.is(&["("])
            && tokens
                .get(found.next + 1)
                .is_some_and(|next| next.is(&[")"]));
        let is_last = found.next + 1 == tokens.len();
        let closes = token.is(PUNCTUATION) && !token.is(&["(", ","])
            || token.is(&["]"])
            || token.is(&[","]) && is_last;
        if !closes && !is_empty_call && !words::is_noun_after(&token.text, last) {
            break;
        }
        found = found.dropping(token, Habit::Extra, true);
    }
    found
}

/// `Output:` may be a heading, and `reset` may mean an empty board.
fn with_bare_name_doubted(mut found: Match) -> Match {
    if let [only] = &found.words[..] {
        let may_be_heading = only.span.as_str().starts_with(char::is_uppercase)
            || only.span.after().starts_with(':');
        let is_doubtful = only.text == "init" || only.text == "print" && may_be_heading;
        for change in found
            .changes
            .iter_mut()
            .filter(|change| change.habit == Habit::OtherName)
        {
            change.is_certain &= !is_doubtful;
        }
    }
    found
}

fn is_operation(statement: &str) -> bool {
    keywords::is_operation(statement.split(' ').next().unwrap_or_default())
}

impl Restated {
    fn is_certain(&self) -> bool {
        self.changes.iter().all(|change| change.is_certain)
    }

    /// Drops what stands between the last statement and the next.
    fn next_start(&self, typed: &Typed, are_arrows_swipes: bool) -> Option<Match> {
        let mut start = Match {
            next: self.next,
            ..Match::default()
        };
        loop {
            let token = typed.tokens.get(start.next)?;
            let is_arrow = token.is(ARROWS) && !(are_arrows_swipes && token.is(&["→"]));
            let follows_operation = is_operation(&self.last) && (is_arrow || token.is(LIST_SIGNS));
            if self.statements > 0 && (token.is(CONJUNCTIONS) || follows_operation) {
                let habit = if token.is(&["→"]) {
                    Habit::MixedArrows
                } else {
                    Habit::Separator
                };
                start = start.dropping(token, habit, true);
            } else {
                // Brackets after a statement are more likely a remark on it.
                let is_remark =
                    self.statements > 0 && (token.is(&["("]) || token.is(SQUARE_BRACKETS));
                return (!is_remark).then_some(start);
            }
        }
    }

    fn followed_by(mut self, (text, mut found): (String, Match)) -> Option<Self> {
        let is_separated =
            found.has_change(Habit::Separator) || found.has_change(Habit::MixedArrows);
        let are_operations = is_operation(&self.last) && is_operation(&text);
        // In `L - left`, the word explains the letter.
        let explains = |name: &str, letter: &str| {
            keywords::named_direction(name).is_some_and(|named| letter.chars().eq([named.letter()]))
        };
        let has_two_grids = self.grid.is_some() && found.grid.is_some();
        if explains(&text, &self.last) || explains(&self.last, &text) || has_two_grids {
            return None;
        }
        if self.statements > 0 && !are_operations && !is_separated {
            let span = found.words[0].span.clone();
            found = found.changing(Habit::NoSeparator, &span, is_operation(&self.last));
        }
        // `print sum, max` prints both.
        for change in found
            .changes
            .iter_mut()
            .filter(|change| change.habit == NO_PRINT)
        {
            change.is_certain = self.last.starts_with("print ") && is_separated;
        }
        if self.statements > 0 {
            self.text += if are_operations { " " } else { "; " };
        }
        self.text += &text;
        self.changes.extend(found.changes);
        let (statements, grid) = (self.statements + 1, self.grid.or(found.grid));
        Some(Self {
            last: text,
            statements,
            next: found.next,
            grid,
            ..self
        })
    }

    /// An arrow surely means "then" only if one stands between every two swipes.
    fn with_arrows_judged(mut self, typed: &Typed) -> Self {
        let is_arrow = |change: &&mut Change| {
            let is_between = !matches!(change.habit, Habit::Comparison | Habit::Extra);
            is_between && ARROWS.contains(&change.span.as_str())
        };
        let arrows: Vec<_> = self.changes.iter_mut().filter(is_arrow).collect();
        let has_run = typed.tokens.iter().any(|token| {
            token.text.len() > 1 && token.text.bytes().all(|letter| b"lrud".contains(&letter))
        });
        let is_regular = arrows.len() + 1 == self.statements && !has_run;
        for arrow in arrows {
            arrow.is_certain &= is_regular;
        }
        self
    }

    /// The first change of a word or a value. Or else the punctuation at which the parser stopped.
    fn blamed(&self, stop: usize) -> &Change {
        let rank = |change: &&Change| {
            let is_punctuation = matches!(change.habit, Habit::Extra | Habit::Separator);
            let start = change.span.range.start;
            (is_punctuation, is_punctuation && start < stop, start)
        };
        self.changes
            .iter()
            .min_by_key(rank)
            .expect("a reading without changes is dropped")
    }

    fn fix(&self, typed: &Typed) -> Fix {
        let span = &typed.span;
        let Some((grid, (before, after))) = self.grid.as_ref().zip(self.text.split_once(GRID))
        else {
            return Fix::rewrite(span, &self.text);
        };
        let fix = Fix::writing(&self.text.replace(GRID, "…"));
        if grid.range.start > span.range.end {
            return fix.replace(span, before.trim_end());
        }
        let fix = fix.replace(&span.with_range(span.range.start..grid.range.start), before);
        if span.range.end > grid.range.end {
            return fix.replace(&span.with_range(grid.range.end..span.range.end), after);
        }
        fix
    }
}
