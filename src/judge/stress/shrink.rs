//! Making a failing input small: the fewest cases, and then the simplest that fail in the same way.

use std::collections::HashSet;
use std::slice;

use super::record::hash;
use super::run::Run;
use super::runner::{Runner, max_operations};
use super::simpler::{Cases, PASSES, parts, simpler, weight, without};
use super::verdict::Verdict;
use crate::board::{Cell, Operation, Tile};
use crate::judge::case::{Case, Replay};
use crate::judge::format::{Puzzle, Style};
use crate::language::diagnostic::Diagnostic;
use crate::random::Rng;

/// The budget counts starts and not seconds, so that the result is the same every time.
const STARTS: usize = 1500;
const TIMEOUTS: usize = 4;
/// A start counts once more for this many operations.
const OPERATIONS_PER_START: usize = 200_000;
/// What batches need to confirm the result, and then to probe.
const RESERVED_STARTS: usize = 8;

pub(super) struct Shrunk {
    /// The cases without their padding.
    pub cases: Vec<Case>,
    /// Their run, with the padding.
    pub run: Run,
}

struct Shrinker<'r, 'a> {
    runner: &'r mut Runner<'a>,
    best: Shrunk,
    /// The hashes of the cases that were tried in the place that is being simplified.
    tried: HashSet<u64>,
    /// The most starts, and the most candidates that a pass may give.
    budget: usize,
}

pub(super) fn shrink(runner: &mut Runner, best: Shrunk) -> Result<Shrunk, Diagnostic> {
    let budget = STARTS / (1 + max_operations(runner.format) / OPERATIONS_PER_START);
    runner.begin("shrinking", budget, TIMEOUTS);
    let mut shrinker = Shrinker {
        runner,
        best,
        tried: HashSet::new(),
        budget,
    };
    shrinker.drop_cases()?;
    shrinker.runner.needs_legal_play = shrinker.needs_legal_play()?;
    for index in (0..shrinker.best.cases.len()).rev() {
        shrinker.simplify(index)?;
    }
    let mut best = shrinker.best;
    // If the padding alone fails, it is what there is to show.
    if let ([Case::Board(own)], [Case::Board(padded)]) = (&mut best.cases[..], &best.run.cases[..])
        && own.operations.is_empty()
    {
        own.operations.extend(padded.operations.first());
    }
    Ok(best)
}

impl Shrinker<'_, '_> {
    /// Padding is not legal play, so `--style game` gets it only if the solution handles it.
    fn needs_legal_play(&mut self) -> Result<bool, Diagnostic> {
        let runner = &mut *self.runner;
        let (Puzzle::Board(board), Case::Board(sent)) =
            (&runner.format.puzzle, &self.best.run.cases[0])
        else {
            return Ok(false);
        };
        if board.style != Style::Game || !runner.plan.could_generate(sent) {
            return Ok(false);
        }
        let put = |bits| Operation::Put(Cell::new(1, 1), Tile::with_bits(bits).min(board.max_tile));
        let twice = Replay {
            start: sent.start.clone(),
            operations: vec![put(3), put(2)],
        };
        let Some(twice) = runner.padded(&Case::Board(twice)) else {
            return Ok(true);
        };
        let kept = runner.record.trials.len();
        let is_handled = runner.may_start() && runner.run(vec![twice])?.is_right();
        runner.record.trials.truncate(kept);
        Ok(!is_handled)
    }

    fn drop_cases(&mut self) -> Result<(), Diagnostic> {
        // Any failure will do here, since a wrong case can make the rest of its batch crash.
        let fails = |new, old| new == old || ![Verdict::Right, Verdict::Timeout].contains(&new);
        let mut likely = self.likely_inputs();
        'fewer: while self.best.cases.len() > 1 {
            let cases = self.best.cases.clone();
            let fewer = parts(cases.len()).map(|part| without(&cases, part));
            for input in std::mem::take(&mut likely).into_iter().chain(fewer) {
                if self.runner.may_start() && self.try_input(input, fails)? {
                    continue 'fewer;
                }
            }
            break;
        }
        Ok(())
    }

    /// The suspect alone, a simple case twice in case the solution keeps something from the first,
    /// and the first doubtful case with those before it.
    fn likely_inputs(&self) -> Vec<Vec<Case>> {
        let Shrunk { cases, run } = &self.best;
        let mut inputs = vec![vec![run.suspect().clone()]];
        let mut known: Vec<_> = self
            .runner
            .record
            .trials
            .iter()
            .map(|trial| &trial.case)
            .collect();
        if run.verdict == Verdict::WrongAnswer && !known.is_empty() {
            known.sort_by_cached_key(|case| weight(case));
            inputs.extend([16, 8, 4].map(|part| vec![known[known.len() / part].clone(); 2]));
        }
        let first = run.first_doubtful();
        inputs.extend([first.saturating_sub(1), 0].map(|from| cases[from..=first].to_vec()));
        inputs
    }

    /// Makes one case of the input as simple as it can be.
    fn simplify(&mut self, index: usize) -> Result<(), Diagnostic> {
        let room = if self.best.cases.len() == 1 {
            self.runner.capacity
        } else {
            1
        };
        if room > 1 {
            let starts = self.runner.starts_left.saturating_sub(RESERVED_STARTS);
            self.runner
                .begin("shrinking", starts.min(self.budget), TIMEOUTS);
        }
        self.tried.clear();
        let mut case = self.best.cases[index].clone();
        while let Some(simpler) = self.simpler_failure(&case, index, room)? {
            case = simpler;
        }
        let is_unconfirmed = weight(&case) < weight(&self.best.cases[index]);
        if is_unconfirmed && !self.try_input(vec![case], |new, old| new == old)? {
            // It failed only among others, so the cases of a batch affect one another.
            self.runner.capacity = 1;
            self.runner.begin("shrinking", self.budget, TIMEOUTS);
            self.simplify(index)?;
        }
        Ok(())
    }

    /// A simpler case that fails in the place `index`. One start has `room` for so many.
    fn simpler_failure(
        &mut self,
        case: &Case,
        index: usize,
        room: usize,
    ) -> Result<Option<Case>, Diagnostic> {
        let (format, verdict) = (self.runner.format, self.best.run.verdict);
        let pass = |pass| -> Cases { Box::new(simpler(case, pass, format).take(self.budget)) };
        let mut passes: Vec<_> = (0..PASSES).map(pass).collect();
        while !passes.is_empty() && self.runner.may_start() {
            let round = self.round(&mut passes, room);
            let mut failures = Vec::new();
            if room > 1 {
                self.runner
                    .each(round.iter().map(|(_, padded)| padded.clone()), |trial| {
                        failures.push(trial.verdict == verdict);
                        trial.verdict != verdict
                    })?;
            }
            for (position, (candidate, _)) in round.into_iter().enumerate() {
                self.tried.insert(self.key(&candidate));
                let mut input = self.best.cases.clone();
                input[index] = candidate.clone();
                let fails = match failures.get(position) {
                    Some(&fails) => fails,
                    None => {
                        self.runner.may_start() && self.try_input(input, |new, old| new == old)?
                    }
                };
                if fails {
                    return Ok(Some(candidate));
                }
            }
        }
        Ok(None)
    }

    /// The next new candidates of each pass, with and without their padding, from the simplest.
    /// Half of the room in a batch goes to those that take several steps at once.
    fn round(&self, passes: &mut Vec<Cases>, room: usize) -> Vec<(Case, Case)> {
        /// A further step is chosen among so many of the boldest of a pass.
        const CHOICES: usize = 12;
        let (mut round, mut seen) = (Vec::new(), self.tried.clone());
        let mut rng = Rng::new(0, seen.len() as u64);
        let mut admit = |candidate: Case| {
            let padded = seen
                .insert(self.key(&candidate))
                .then(|| self.padded(&candidate))??;
            Some((candidate, padded))
        };
        while !passes.is_empty() && round.len() < room.div_ceil(2) {
            passes.retain_mut(|pass| {
                pass.find_map(&mut admit)
                    .map(|new| round.push(new))
                    .is_some()
            });
        }
        for _ in 0..8 * room {
            if (1..room).contains(&round.len()) {
                let (parent, _) = &round[rng.index(round.len())];
                let steps = simpler(parent, rng.index(PASSES), self.runner.format);
                round.extend(
                    steps
                        .take(1 + rng.index(CHOICES))
                        .last()
                        .and_then(&mut admit),
                );
            }
        }
        round.sort_by_cached_key(|(candidate, _)| weight(candidate));
        round
    }

    /// Runs an input, and keeps it if `fails` holds of its verdict and that of the best.
    fn try_input(
        &mut self,
        cases: Vec<Case>,
        fails: impl Fn(Verdict, Verdict) -> bool,
    ) -> Result<bool, Diagnostic> {
        let Some(padded) = cases.iter().map(|case| self.padded(case)).collect() else {
            return Ok(false);
        };
        let run = self.runner.run(padded)?;
        let is_better = fails(run.verdict, self.best.run.verdict);
        if is_better {
            self.best = Shrunk { cases, run };
        }
        Ok(is_better)
    }

    /// A shrunk case still ends as `--until` asks.
    fn padded(&self, case: &Case) -> Option<Case> {
        self.runner.padded(case).filter(|padded| match padded {
            Case::Board(replay) => self.runner.plan.meets_until(replay),
            Case::Keypad(..) => true,
        })
    }

    fn key(&self, case: &Case) -> u64 {
        hash(&self.runner.format.write_input(slice::from_ref(case)))
    }
}
