//! Counting key sequences as a solution does: one hop at a time, from a table that may be wrong.

use crate::judge::stress::explanation::Explanation;
use crate::keypad::Keypad;
use crate::language::diagnostic::wording::joined;
use crate::language::syntax::Count;

/// From one key to another, each as its place in reading order.
type Hop = (usize, usize);

pub(super) struct Mistake {
    pub finding: Explanation,
    /// The hop that it is about, as in ``from `A` to `B` ``.
    pub hop: Option<String>,
    pub table: Table,
}

pub(super) struct Table {
    /// For each key in reading order, those that may follow it. One that is there twice counts twice.
    next: Vec<Vec<usize>>,
    update: Update,
}

/// How the counts of a level become those of the next.
#[derive(Clone, Copy, PartialEq)]
enum Update {
    IntoNewTable,
    /// In place: each key's count becomes the sum of those of the next keys.
    Gathering,
    /// In place: each key's count is added to those of the next keys.
    Spreading,
}

/// The mistakes that could be made on a keypad, from the likeliest.
pub(super) fn mistakes(keypad: &Keypad) -> impl Iterator<Item = Mistake> {
    let right = reached(keypad, 0, 0);
    let mistake = |finding: &Explanation, next, update| Mistake {
        finding: finding.clone(),
        hop: None,
        table: Table { next, update },
    };

    let stay_twice = Explanation::new(
        "stay-counted-twice",
        "A key that follows itself is counted twice",
        "Start each level's table from zero, or leave a key out of its own neighbours.",
    );
    let stays = right
        .iter()
        .enumerate()
        .map(|(key, next)| Vec::from_iter(next.contains(&key).then_some(key)));
    let mut all = vec![mistake(
        &stay_twice,
        with_more(right.clone(), stays.collect()),
        Update::IntoNewTable,
    )];

    let in_place = Explanation::new(
        "updated-in-place",
        "The counts of a level are overwritten while the next level still needs them",
        "Compute each level into a new table, from the old one alone.",
    );
    all.extend(
        [Update::Gathering, Update::Spreading].map(|it| mistake(&in_place, right.clone(), it)),
    );

    let wraps = Explanation::new(
        "index-wraps",
        "A row or a column of -1 is taken for the last one, so hops wrap around the keypad",
        "Check that an index is at least 0 before you use it.",
    );
    let height = keypad.layout().rows().count();
    let width = keypad.layout().rows().next().map_or(0, <[_]>::len);
    for shifts in [
        &[(height, 0), (0, width), (height, width)][..],
        &[(height, 0)],
        &[(0, width)],
    ] {
        let wrapped = shifts.iter().map(|&(up, left)| reached(keypad, up, left));
        all.push(mistake(
            &wraps,
            wrapped.fold(right.clone(), with_more),
            Update::IntoNewTable,
        ));
    }

    let keys = right.len();
    let pairs = || (0..keys).flat_map(move |from| (0..keys).map(move |to| (from, to)));
    let present = || pairs().filter(|(from, to)| right[*from].contains(to));
    let mut edits = Vec::new();
    for is_both_ways in [false, true] {
        let is_new = |&(from, to): &Hop| !is_both_ways || from < to;
        edits.extend(
            present()
                .filter(is_new)
                .map(|hop| (Some(hop), None, is_both_ways)),
        );
        edits.extend(
            pairs()
                .filter(is_new)
                .map(|hop| (None, Some(hop), is_both_ways)),
        );
    }
    for old in present() {
        edits.extend((0..keys).map(|to| (Some(old), Some((old.0, to)), false)));
    }
    let edited = move |(old, new, both)| with_hops(keypad, right.clone(), old, new, both);
    all.into_iter().chain(edits.into_iter().map(edited))
}

impl Table {
    pub fn count(&self, keypad: &Keypad, count: &Count, modulus: u64) -> u64 {
        let add = |sum: u64, more: u64| (sum + more) % modulus;
        let is_start = |name: char| {
            let is_it = |start: char| start.eq_ignore_ascii_case(&name);
            count
                .from
                .as_ref()
                .is_none_or(|keys| keys.names.chars().any(is_it))
        };
        // The sequences so far that end on each key.
        let mut ways: Vec<_> = keypad
            .keys()
            .map(|name| u64::from(is_start(name)))
            .collect();
        for _ in 1..count.level {
            let earlier = ways.clone();
            if self.update == Update::IntoNewTable {
                ways.fill(0);
            }
            for (key, next) in self.next.iter().enumerate() {
                let next = next.iter().copied();
                match self.update {
                    Update::IntoNewTable => {
                        next.for_each(|to| ways[to] = add(ways[to], earlier[key]));
                    }
                    Update::Gathering => ways[key] = next.map(|other| ways[other]).fold(0, add),
                    Update::Spreading => next
                        .filter(|&to| to != key)
                        .for_each(|to| ways[to] = add(ways[to], ways[key])),
                }
            }
        }
        ways.into_iter().fold(0, add)
    }
}

/// The right table with one hop taken out, one added, or both.
fn with_hops(
    keypad: &Keypad,
    mut next: Vec<Vec<usize>>,
    old: Option<Hop>,
    new: Option<Hop>,
    is_both_ways: bool,
) -> Mistake {
    let ways = |(from, to)| {
        [(from, to), (to, from)]
            .into_iter()
            .take(1 + usize::from(is_both_ways))
    };
    old.into_iter()
        .flat_map(ways)
        .for_each(|(from, to)| next[from].retain(|&key| key != to));
    new.into_iter()
        .flat_map(ways)
        .for_each(|(from, to)| next[from].push(to));
    let in_words = |hop: Hop| {
        let [from, to] = [hop.0, hop.1].map(|key| keypad.keys().nth(key).unwrap_or_default());
        if is_both_ways {
            format!("between `{from}` and `{to}`")
        } else {
            format!("from `{from}` to `{to}`")
        }
    };
    let (name, what) = match (old, new) {
        (Some(_), Some(_)) => ("hop-replaced", "in place of another"),
        (Some(_), None) => ("hop-missing", "missing"),
        (None, _) => ("hop-added", "too many"),
    };
    let claim = format!("The counts fit the rule with one hop {what}");
    let finding = Explanation::new(name, claim, "Check the list of neighbours of those keys.");
    let hop = joined(
        new.into_iter().chain(old).map(in_words),
        " in place of that ",
    );
    Mistake {
        finding,
        hop: Some(hop),
        table: Table {
            next,
            update: Update::IntoNewTable,
        },
    }
}

fn with_more(mut next: Vec<Vec<usize>>, more: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    next.iter_mut()
        .zip(more)
        .for_each(|(next, more)| next.extend(more));
    next
}

/// For each key, those that it would reach in a copy of the layout that lies so far up and left.
fn reached(keypad: &Keypad, up: usize, left: usize) -> Vec<Vec<usize>> {
    let keys: Vec<_> = keypad.layout().keys().collect();
    let after = |from: usize| {
        let (row, column) = (keys[from].row + up, keys[from].column + left);
        let is_next = |&to: &usize| {
            keypad
                .rule()
                .reaches(row.abs_diff(keys[to].row), column.abs_diff(keys[to].column))
        };
        (0..keys.len()).filter(is_next).collect()
    };
    (0..keys.len()).map(after).collect()
}
