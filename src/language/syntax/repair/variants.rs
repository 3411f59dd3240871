//! Forms that people write and the language lacks, each with the statement that it stands for.

use super::matching::{Match, Word};
use crate::language::syntax::comparison::Comparison;
use crate::language::syntax::error::Habit::{self, LeftOut};
use crate::language::syntax::keywords::Slot::{
    self, Argument, Comparison as Sign, Hops, Keyword, Layout, Query,
};

pub(super) struct Variant {
    pub slots: &'static [Slot],
    /// `$2` is what the slot with that index holds, `$-2` that comparison reversed, and `$+2` that
    /// number plus one.
    meant: &'static str,
    habit: Habit,
    /// The index of the slot that the report points at.
    blamed: usize,
    is_certain: bool,
}

const fn certain(
    slots: &'static [Slot],
    meant: &'static str,
    habit: Habit,
    blamed: usize,
) -> Variant {
    Variant { slots, meant, habit, blamed, is_certain: true }
}

const fn possible(
    slots: &'static [Slot],
    meant: &'static str,
    habit: Habit,
    blamed: usize,
) -> Variant {
    Variant { slots, meant, habit, blamed, is_certain: false }
}

const EXPECT: Slot = Keyword("expect");
const KEYPAD: Slot = Keyword("keypad");
const FROM: Slot = Keyword("from");
const LIST: Slot = Keyword("list");
const BOARD: Slot = Keyword("board");
const ROW: Slot = Argument("ROW");
const COLUMN: Slot = Argument("COLUMN");
const VALUE: Slot = Argument("VALUE");
const N: Slot = Argument("N");
const KEYS: Slot = Argument("KEYS");
const GRID: Slot = Argument("GRID");
const SIZE: Slot = Argument("ROWSxCOLUMNS");
pub(super) const SWIPES: Slot = Argument("SWIPES");
/// A number too large to be a row of the puzzle board.
const LARGE: Slot = Argument("LARGE");

pub(super) const NO_PRINT: Habit = LeftOut("`print`");

#[rustfmt::skip]
pub(super) const VARIANTS: &[Variant] = &[
    certain(&[EXPECT, Query, VALUE], "expect $1 = $2", LeftOut("the comparison"), 2),
    certain(&[EXPECT, GRID], "expect board = $1", LeftOut("`board =`"), 1),
    certain(&[EXPECT, Sign, GRID], "expect board $1 $2", LeftOut("`board`"), 1),
    certain(&[EXPECT, N, Sign, Query], "expect $3 $-2 $1", Habit::Order, 1),
    certain(&[EXPECT, N, Sign, Query, Sign, N], "expect $3 $-2 $1; expect $3 $4 $5", Habit::ChainedComparison, 4),
    possible(&[EXPECT, SWIPES, Sign, GRID], "$1; expect board $2 $3", Habit::SwipeAsQuery, 1),
    possible(&[Keyword("print"), SWIPES], "$1; print", Habit::SwipeAsQuery, 1),
    certain(&[Keyword("print"), Keyword("best"), N, Keyword("moves")], "print best $2", Habit::Extra, 3),
    possible(&[Keyword("print"), Query, Keyword("after"), SWIPES], "$3; print $1", Habit::Order, 0),
    possible(&[EXPECT, Query, Sign, VALUE, Keyword("after"), SWIPES], "$5; expect $1 $2 $3", Habit::Order, 0),
    possible(&[Query], "print $0", NO_PRINT, 0),
    possible(&[Query, Sign, VALUE], "expect $0 $1 $2", LeftOut("`expect`"), 0),

    certain(&[KEYPAD, Hops], "keypad rule $1", LeftOut("`rule`"), 1),
    certain(&[KEYPAD, Layout], "keypad layout $1", LeftOut("`layout`"), 1),
    certain(&[Keyword("rule"), Hops], "keypad rule $1", LeftOut("`keypad`"), 0),
    certain(&[Keyword("layout"), Layout], "keypad layout $1", LeftOut("`keypad`"), 0),
    possible(&[LIST, N], "keypad list $1", LeftOut("`keypad`"), 0),
    certain(&[KEYPAD, N, LIST], "keypad list $1", Habit::Order, 1),
    certain(&[KEYPAD, N, LIST, FROM, KEYS], "keypad list $1 from $4", Habit::Order, 1),
    certain(&[KEYPAD, N, FROM, KEYS, LIST], "keypad list $1 from $3", Habit::Order, 1),
    certain(&[KEYPAD, FROM, KEYS, N], "keypad $3 from $2", Habit::Order, 1),
    possible(&[KEYPAD, N, Hops], "keypad rule $2; keypad $1", Habit::SettingInCount, 2),
    possible(&[KEYPAD, Hops, N], "keypad rule $1; keypad $2", Habit::SettingInCount, 1),
    possible(&[KEYPAD, N, Layout], "keypad layout $2; keypad $1", Habit::SettingInCount, 2),
    possible(&[KEYPAD, Layout, N], "keypad layout $1; keypad $2", Habit::SettingInCount, 1),
    possible(&[KEYPAD, N, KEYS], "keypad $1 from $2", LeftOut("`from`"), 2),

    certain(&[Keyword("init"), Keyword("empty"), SIZE], "init $2", Habit::Extra, 1),
    certain(&[Keyword("init"), SIZE, Keyword("empty")], "init $1", Habit::Extra, 2),
    possible(&[SIZE], "init $0", LeftOut("`init`"), 0),
    certain(&[Keyword("P"), VALUE, Keyword("at"), ROW, COLUMN], "P $3 $4 $1", Habit::Order, 1),
    possible(&[Keyword("P"), LARGE, ROW, COLUMN], "P $2 $3 $1", Habit::Order, 1),
    possible(&[Keyword("clear"), ROW, COLUMN], "P $1 $2 0", Habit::OtherName, 0),
    possible(&[Keyword("cell"), ROW, COLUMN, Keyword("="), VALUE], "P $1 $2 $4", LeftOut("`P` or `expect`"), 0),
    possible(&[BOARD, ROW, COLUMN, Keyword("="), VALUE], "P $1 $2 $4", Habit::Indexing, 0),
    possible(&[BOARD, ROW, COLUMN, Keyword("="), VALUE], "P $+1 $+2 $4", Habit::Indexing, 0),
    possible(&[Keyword("print"), BOARD, ROW, COLUMN], "print cell $2 $3", Habit::Indexing, 1),
    possible(&[Keyword("print"), BOARD, ROW, COLUMN], "print cell $+2 $+3", Habit::Indexing, 1),
];

impl Variant {
    /// The statement that a match stands for, and the match with this change too. A guess is not
    /// built on a misspelling.
    pub fn apply(&self, found: Match) -> Option<(String, Match)> {
        if !self.is_certain && found.changes.iter().any(|change| change.habit == Habit::Misspelt) {
            return None;
        }
        let parts = self.meant.split_inclusive([' ', ';']).map(|part| {
            let (word, ending) = part.split_at(part.trim_end_matches([' ', ';']).len());
            Some(
                word.strip_prefix('$')
                    .map_or(Some(word.to_owned()), |slot| filled(slot, &found.words))?
                    + ending,
            )
        });
        let text = parts.collect::<Option<String>>()?;
        let span = found.words[self.blamed].span.clone();
        let mut found = found.changing(self.habit, &span, self.is_certain);
        found.changes.rotate_right(1);
        Some((text, found))
    }
}

fn filled(slot: &str, words: &[Word]) -> Option<String> {
    let text = &words[slot.trim_start_matches(['-', '+']).parse::<usize>().ok()?].text;
    Some(match slot.as_bytes()[0] {
        b'-' => Comparison::from_sign(text)?.reversed().sign().to_owned(),
        b'+' => text.parse::<u64>().ok()?.checked_add(1)?.to_string(),
        _ => text.clone(),
    })
}
