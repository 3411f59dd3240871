//! What a solution has done so far, for the diagnosis.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};

use super::run::{Run, Trial};
use crate::judge::case::Case;

/// The trials of one stage are kept until they hold this many operations and bytes.
const MAX_KEPT: usize = 8_000_000;
/// A kept trial repeats a `P` at most this often in a row, which drops most of its padding.
pub(super) const KEPT_REPEATS: usize = 4;

#[derive(Default)]
pub(super) struct Record {
    pub trials: Vec<Trial>,
    /// How many of the first trials are of the generated cases.
    pub cases: usize,
    /// The size of what this stage has kept.
    pub kept: usize,
    /// The hashes of the different answers, and of the different outputs.
    answers: HashSet<u64>,
    outputs: HashSet<u64>,
}

impl Record {
    pub fn add(&mut self, run: &Run) {
        self.answers.insert(hash(&run.answer));
        self.outputs.insert(hash(&run.attempt.output));
        for mut trial in run.trials.iter().cloned() {
            let mut size = trial.attempt.output.len() + trial.attempt.errors.len();
            if let Case::Board(replay) = &mut trial.case {
                let repeats = replay
                    .operations
                    .chunk_by(|one, other| one.is_put() && one == other);
                replay.operations = repeats
                    .flat_map(|it| it.iter().take(KEPT_REPEATS))
                    .copied()
                    .collect();
                size += replay.operations.len();
            }
            if self.kept + size <= MAX_KEPT {
                self.kept += size;
                self.trials.push(trial);
            }
        }
    }

    /// Whether inputs with several different answers all got one output.
    pub fn is_output_constant(&self) -> bool {
        self.outputs.len() == 1 && self.answers.len() > 2
    }
}

pub(super) fn hash(value: &impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}
