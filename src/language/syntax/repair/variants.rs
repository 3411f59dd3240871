//! Forms that people write and the language lacks, each with the statement that it stands for.

use super::matching::{Change, Match, Word};
use crate::language::syntax::command::Comparison;
use crate::language::syntax::error::Habit::{self, LeftOut};
use crate::language::syntax::keywords::Slot::{
    self, Argument, Comparison as Sign, Hops, Keyword, Layout, Query,
};

/// The slots, the statement that is meant, the mistake, and the index of the slot that is blamed. In
/// the statement, `$2` is what the slot with that index holds, `$-2` that comparison reversed, and
/// `$+2` that number plus one.
type Variant = (&'static [Slot], &'static str, Habit, usize);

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
const CERTAIN: &[Variant] = &[
    (&[EXPECT, Query, VALUE], "expect $1 = $2", LeftOut("the comparison"), 2),
    (&[EXPECT, GRID], "expect board = $1", LeftOut("`board =`"), 1),
    (&[EXPECT, Sign, GRID], "expect board $1 $2", LeftOut("`board`"), 1),
    (&[EXPECT, N, Sign, Query], "expect $3 $-2 $1", Habit::Order, 1),
    (&[EXPECT, N, Sign, Query, Sign, N], "expect $3 $-2 $1; expect $3 $4 $5", Habit::ChainedComparison, 4),
    (&[Keyword("print"), Keyword("best"), N, Keyword("moves")], "print best $2", Habit::Extra, 3),
    (&[KEYPAD, Hops], "keypad rule $1", LeftOut("`rule`"), 1),
    (&[KEYPAD, Layout], "keypad layout $1", LeftOut("`layout`"), 1),
    (&[Keyword("rule"), Hops], "keypad rule $1", LeftOut("`keypad`"), 0),
    (&[Keyword("layout"), Layout], "keypad layout $1", LeftOut("`keypad`"), 0),
    (&[KEYPAD, N, LIST], "keypad list $1", Habit::Order, 1),
    (&[KEYPAD, N, LIST, FROM, KEYS], "keypad list $1 from $4", Habit::Order, 1),
    (&[KEYPAD, N, FROM, KEYS, LIST], "keypad list $1 from $3", Habit::Order, 1),
    (&[KEYPAD, FROM, KEYS, N], "keypad $3 from $2", Habit::Order, 1),
    (&[Keyword("init"), Keyword("empty"), SIZE], "init $2", Habit::Extra, 1),
    (&[Keyword("init"), SIZE, Keyword("empty")], "init $1", Habit::Extra, 2),
    (&[Keyword("P"), VALUE, Keyword("at"), ROW, COLUMN], "P $3 $4 $1", Habit::Order, 1),
];

#[rustfmt::skip]
const POSSIBLE: &[Variant] = &[
    (&[EXPECT, SWIPES, Sign, GRID], "$1; expect board $2 $3", Habit::SwipeAsQuery, 1),
    (&[Keyword("print"), SWIPES], "$1; print", Habit::SwipeAsQuery, 1),
    (&[Keyword("print"), Query, Keyword("after"), SWIPES], "$3; print $1", Habit::Order, 0),
    (&[EXPECT, Query, Sign, VALUE, Keyword("after"), SWIPES], "$5; expect $1 $2 $3", Habit::Order, 0),
    (&[Query], "print $0", NO_PRINT, 0),
    (&[Query, Sign, VALUE], "expect $0 $1 $2", LeftOut("`expect`"), 0),
    (&[LIST, N], "keypad list $1", LeftOut("`keypad`"), 0),
    (&[KEYPAD, N, Hops], "keypad rule $2; keypad $1", Habit::SettingInCount, 2),
    (&[KEYPAD, Hops, N], "keypad rule $1; keypad $2", Habit::SettingInCount, 1),
    (&[KEYPAD, N, Layout], "keypad layout $2; keypad $1", Habit::SettingInCount, 2),
    (&[KEYPAD, Layout, N], "keypad layout $1; keypad $2", Habit::SettingInCount, 1),
    (&[KEYPAD, N, KEYS], "keypad $1 from $2", LeftOut("`from`"), 2),
    (&[SIZE], "init $0", LeftOut("`init`"), 0),
    (&[Keyword("P"), LARGE, ROW, COLUMN], "P $2 $3 $1", Habit::Order, 1),
    (&[Keyword("clear"), ROW, COLUMN], "P $1 $2 0", Habit::OtherName, 0),
    (&[Keyword("cell"), ROW, COLUMN, Keyword("="), VALUE], "P $1 $2 $4", LeftOut("`P` or `expect`"), 0),
    (&[BOARD, ROW, COLUMN, Keyword("="), VALUE], "P $1 $2 $4", Habit::Indexing, 0),
    (&[BOARD, ROW, COLUMN, Keyword("="), VALUE], "P $+1 $+2 $4", Habit::Indexing, 0),
    (&[Keyword("print"), BOARD, ROW, COLUMN], "print cell $2 $3", Habit::Indexing, 1),
    (&[Keyword("print"), BOARD, ROW, COLUMN], "print cell $+2 $+3", Habit::Indexing, 1),
];

/// The statements that the variants stand for, given the matches that fit a list of slots.
pub(super) fn statements(fitting: impl Fn(&[Slot]) -> Vec<Match>) -> Vec<(String, Match)> {
    let mut all = Vec::new();
    for (variants, is_certain) in [(CERTAIN, true), (POSSIBLE, false)] {
        for &(slots, meant, habit, blamed) in variants {
            // A guess is not built on a misspelling.
            for mut found in fitting(slots)
                .into_iter()
                .filter(|it| is_certain || !it.has_change(Habit::Misspelt))
            {
                let span = found.words[blamed].span.clone();
                found.changes.insert(
                    0,
                    Change {
                        habit,
                        span,
                        is_certain,
                    },
                );
                all.extend(statement(meant, &found.words).map(|text| (text, found)));
            }
        }
    }
    all
}

fn statement(meant: &str, words: &[Word]) -> Option<String> {
    let parts = meant.split_inclusive([' ', ';']).map(|part| {
        let Some(slot) = part.strip_prefix('$') else {
            return Some(part.to_owned());
        };
        let (slot, ending) = slot.split_at(slot.trim_end_matches([' ', ';']).len());
        Some(filled(slot, words)? + ending)
    });
    parts.collect()
}

fn filled(slot: &str, words: &[Word]) -> Option<String> {
    let text = &words[slot.trim_start_matches(['-', '+']).parse::<usize>().ok()?].text;
    Some(match slot.as_bytes()[0] {
        b'-' => Comparison::from_sign(text)?.reversed().sign().to_owned(),
        b'+' => text.parse::<u64>().ok()?.checked_add(1)?.to_string(),
        _ => text.clone(),
    })
}
