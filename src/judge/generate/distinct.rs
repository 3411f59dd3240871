//! Drawing until there are enough values that differ.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use rayon::prelude::*;

/// The first `wanted` different values of `draw(0)`, `draw(1)` and so on, or fewer if it keeps
/// failing or giving those that it gave before.
pub(super) fn find<T: Hash + Send>(
    wanted: usize,
    draw: impl Fn(usize) -> Option<T> + Sync,
) -> Vec<T> {
    let (mut found, mut hashes) = (Vec::new(), HashSet::new());
    let (mut drawn, mut repeats) = (0, 0);
    // The last of n possible values takes n draws on average.
    let patience = |found: &Vec<T>| 32 + 8 * found.len();
    while found.len() < wanted && repeats < patience(&found) {
        let round = (wanted - found.len()).min(patience(&found) - repeats);
        let values: Vec<_> = (drawn..drawn + round).into_par_iter().map(&draw).collect();
        drawn += round;
        for value in values {
            repeats += 1;
            if let Some(value) = value
                && hashes.insert(FixedState::default().hash_one(&value))
            {
                found.push(value);
                repeats = 0;
            }
        }
    }
    found
}
