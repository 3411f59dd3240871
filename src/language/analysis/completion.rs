//! What may come next in a statement, derived from the forms in the keyword table.
//!
//! Each word typed so far is matched against the next slot of every form. The *remainders* are the
//! slots that are then left of the forms which fit: after `P 1`, there is just `COLUMN VALUE`.
//!
//! Both functions take the text before the cursor, and any forms that the caller adds to the
//! language's own, such as the REPL's commands.

use crate::board::Direction;
use crate::keypad::{Hop, Layout};
use crate::language::diagnostic::wording::joined;
use crate::language::syntax::Comparison;
use crate::language::syntax::highlight::{Highlight, highlights};
use crate::language::syntax::keywords::{self, QUERIES, STATEMENTS, Slot, is_among};

/// The slots of a form that are still to be filled.
type Remainder = Vec<Slot>;

/// What the word before the cursor may become.
pub(crate) struct WordCompletions {
    /// The offset at which that word starts.
    pub start: usize,
    /// The words that fit there and begin with what is typed, sorted.
    pub words: Vec<&'static str>,
}

pub(crate) fn completions(before: &str, extra_forms: &[Vec<Slot>]) -> WordCompletions {
    let start = last_word_start(before);
    let mut words = match OpenStatement::at_end_of(&before[..start]) {
        Some(statement) => statement.next_words(extra_forms),
        None => Vec::new(),
    };
    let typed = before[start..].to_ascii_lowercase();
    words.retain(|word| word.starts_with(&typed));
    words.sort_unstable();
    words.dedup();
    WordCompletions { start, words }
}

/// The arguments that the statement still needs, such as `COLUMN VALUE` after `P 1`. If several
/// forms fit, it is the next slot of each.
pub(crate) fn hint(before: &str, extra_forms: &[Vec<Slot>]) -> Option<String> {
    let statement = OpenStatement::at_end_of(before)?;
    if statement.words.is_empty() {
        return None;
    }
    let mut remainders = statement.remainders(extra_forms);
    remainders.retain(|slots| !slots.is_empty());
    // Forms that go on with the same slot are neighbours in the table, and are shown once.
    remainders.dedup_by_key(|slots| slots[0]);
    match &remainders[..] {
        [] => None,
        [slots] => Some(joined(slots, " ")),
        several => Some(joined(several.iter().map(|slots| slots[0]), " | ")),
    }
}

/// Where the word that ends a text starts. After a space or a sign, that word is empty.
fn last_word_start(text: &str) -> usize {
    if let Some(last) = highlights(text).pop()
        && last.range.end == text.len()
        && text[last.range.start..].starts_with(can_start_word)
    {
        return last.range.start;
    }
    text.len()
}

/// A word may also be a string, a command of the REPL, or an option.
fn can_start_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '"' | ':' | '-')
}

/// The statement that a text ends in.
#[derive(Default)]
struct OpenStatement<'a> {
    /// Its words so far. A whole grid counts as one, which is its closing bracket.
    words: Vec<&'a str>,
    is_operation: bool,
}

impl<'a> OpenStatement<'a> {
    /// It is `None` if the text ends inside a comment or a grid.
    fn at_end_of(text: &'a str) -> Option<Self> {
        let mut statement = Self::default();
        let mut is_in_comment_or_grid = false;
        for token in highlights(text) {
            let word = &text[token.range];
            is_in_comment_or_grid = token.is_in_grid || token.kind == Highlight::Comment;
            if token.kind == Highlight::Stop {
                statement = Self::default();
            } else if token.kind == Highlight::Operation {
                // Operations follow one another with no `;` between them.
                statement = Self {
                    words: vec![word],
                    is_operation: true,
                };
            } else if !is_in_comment_or_grid && !matches!(word, "," | "(" | ")") {
                statement.words.push(word);
            }
        }
        if is_in_comment_or_grid {
            return None;
        }
        Some(statement)
    }

    /// Every word that could come next, in no order.
    fn next_words(&self, extra_forms: &[Vec<Slot>]) -> Vec<&'static str> {
        let remainders = self.remainders(extra_forms);
        let mut words = Vec::new();
        for slots in remainders.iter().flat_map(|slots| alternatives(slots)) {
            if let Some(&next) = slots.first() {
                words.extend(self.words_for(next));
            }
        }
        // A complete operation may be followed by a swipe.
        if self.is_operation && remainders.iter().all(Vec::is_empty) {
            words.extend(Direction::ALL.map(Direction::name));
        }
        words
    }

    /// What is left of each form that starts with the words.
    fn remainders(&self, extra_forms: &[Vec<Slot>]) -> Vec<Remainder> {
        let mut remainders: Vec<_> = STATEMENTS.iter().map(|form| form.slots.to_vec()).collect();
        remainders.extend_from_slice(extra_forms);
        for word in &self.words {
            remainders = after_word(&remainders, word);
        }
        remainders
    }

    fn words_for(&self, slot: Slot) -> Vec<&'static str> {
        match slot {
            Slot::Comparison if is_among("board", &self.words) => {
                vec![Comparison::Equal.sign(), Comparison::NotEqual.sign()]
            }
            Slot::Comparison => Comparison::ALL.map(Comparison::sign).to_vec(),
            Slot::Query => keywords::queries(),
            Slot::Layout => Layout::NAMES.to_vec(),
            Slot::Hops => Hop::ALL.map(Hop::name).to_vec(),
            _ => match slot.keyword() {
                // `P` is a letter like `L`, and needs no completing.
                Some(keyword) if keyword.len() > 1 => vec![keyword],
                _ => Vec::new(),
            },
        }
    }
}

/// What is left of the forms that can take a word next. If any takes it as a keyword, it is no
/// argument of the others: in `keypad list`, the word `list` is not the `N` of a count.
fn after_word(remainders: &[Remainder], word: &str) -> Vec<Remainder> {
    let mut as_keyword = Vec::new();
    let mut as_argument = Vec::new();
    for slots in remainders.iter().flat_map(|slots| alternatives(slots)) {
        let Some(next) = slots.first() else {
            continue;
        };
        match next.keyword() {
            Some(keyword) if keyword.eq_ignore_ascii_case(word) => as_keyword.push(advance(slots)),
            Some(_) => {}
            None => as_argument.push(advance(slots)),
        }
    }
    if as_keyword.is_empty() {
        as_argument
    } else {
        as_keyword
    }
}

/// The ways to go on. `QUERY` becomes each query. Optional parts come in any order, so each is put
/// first in turn, and then all are left out.
fn alternatives(slots: &[Slot]) -> Vec<Remainder> {
    if let [Slot::Query, after @ ..] = slots {
        return QUERIES
            .iter()
            .map(|query| [query.slots, after].concat())
            .collect();
    }
    let optional_count = slots
        .iter()
        .take_while(|slot| slot.optional_value().is_some())
        .count();
    let mut ways = Vec::new();
    for index in 0..optional_count {
        let mut reordered = slots.to_vec();
        let part = reordered.remove(index);
        reordered.insert(0, part);
        ways.push(reordered);
    }
    ways.push(slots[optional_count..].to_vec());
    ways
}

/// What is left once the first slot has taken a word. `HOP...` stays, as it takes any number.
fn advance(mut slots: Remainder) -> Remainder {
    if let Some(value) = slots[0].optional_value() {
        slots[0] = value;
    } else if slots[0] != Slot::Hops {
        slots.remove(0);
    }
    slots
}

#[cfg(test)]
mod tests {
    use super::*;

    fn extra_forms() -> [Vec<Slot>; 2] {
        use Slot::{Argument, Comparison, Keyword, Query};
        [
            vec![
                Keyword(":break"),
                Keyword("when"),
                Query,
                Comparison,
                Argument("VALUE"),
            ],
            vec![Keyword(":load"), Argument("FILE")],
        ]
    }

    #[test]
    fn the_hint_is_what_is_left_to_write() {
        for (line, expected) in [
            ("P", Some("ROW COLUMN VALUE")),
            ("L U p (1, ", Some("COLUMN VALUE")),
            ("P 1 2 4", None),
            ("L; expect cell 1 ", Some("COLUMN OP VALUE")),
            ("keypad ", Some("N | list | layout | rule")),
            ("keypad 3 from ", Some("KEYS [mod M]")),
            ("keypad 3 from D ", Some("[mod M]")),
            ("keypad 3 mod 7 ", Some("[from KEYS]")),
            (":break when max ", Some("OP VALUE")),
            ("init [2 ", None),
            ("init [2 4] ", None),
            ("P # ", None),
            ("pri", None),
            ("", None),
        ] {
            assert_eq!(hint(line, &extra_forms()).as_deref(), expected, "{line}");
        }
    }

    #[test]
    fn completion_offers_only_what_fits_the_place() {
        for (line, expected) in [
            ("PR", "print"),
            (
                "",
                ":break :load down expect init keypad left print right test up",
            ),
            ("L; print s", "score sum"),
            ("LLUR ", "down left right up"),
            ("P 1 1 2 r", "right"),
            ("P 1 ", ""),
            ("keypad rule stay k", "king knight"),
            ("keypad layout ", "phone remote"),
            ("keypad 3", ""),
            ("expect keypad 3 ", "!= < <= = > >= from mod"),
            ("expect board ", "!= ="),
            (":break w", "when"),
            (":break when ti", "tiles"),
            (":load a", ""),
            ("# pr", ""),
            ("L # a comment\npr", "print"),
            ("keypad layout [\n  A B\n  r", ""),
            ("init [\n  2 4\n]\npr", "print"),
            ("test \"pr", ""),
        ] {
            assert_eq!(
                completions(line, &extra_forms()).words.join(" "),
                expected,
                "{line}"
            );
        }
    }
}
