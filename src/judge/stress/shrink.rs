//! Making a failing input small: the fewest cases, and then the simplest that fail in the same way.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::run::Run;
use super::runner::{Runner, Stage, hash};
use super::simpler::{PASSES, parts, simpler, weight, without};
use super::verdict::Verdict;
use crate::board::{Cell, Operation, Tile};
use crate::judge::case::{Case, Replay};
use crate::judge::format::{Puzzle, Style};
use crate::judge::generate::Rng;
use crate::language::diagnostic::Diagnostic;

/// The budget counts starts and not seconds, so that the result is the same every time.
const STARTS: usize = 1500;
const TIMEOUTS: usize = 4;
/// A start counts once more for this many operations.
const OPERATIONS_PER_START: u64 = 200_000;
/// What is left of the budget of the whole run, to confirm the result and to probe.
const RESERVED_STARTS: usize = 5;

pub(super) struct Shrunk {
    /// The cases without their padding.
    pub cases: Vec<Case>,
    /// Their run, with the padding.
    pub run: Run,
    /// Whether the input is seen to pass without any one of its cases.
    pub needs_every_case: bool,
}

struct Shrinker<'r, 'a> {
    runner: &'r mut Runner<'a>,
    best: Shrunk,
    /// The hashes of the inputs that were tried, and did not fail as the best does.
    rejected: HashSet<u64>,
    /// The most starts, and the most candidates that a pass may look at.
    budget: usize,
}

impl Shrunk {
    pub fn new(cases: Vec<Case>, run: Run) -> Self {
        Self { cases, run, needs_every_case: false }
    }
}

pub(super) fn shrink(runner: &mut Runner, start: Shrunk) -> Result<Shrunk, Diagnostic> {
    let format = runner.format();
    let cost = match format.puzzle {
        Puzzle::Board(_) => 1 + format.length.end() / OPERATIONS_PER_START,
        Puzzle::Keypad { .. } => 1,
    };
    let budget = STARTS / usize::try_from(cost).unwrap_or(usize::MAX);
    runner.begin(Stage::Shrinking, budget, TIMEOUTS);
    let mut shrinker = Shrinker { runner, best: start, rejected: HashSet::new(), budget };
    shrinker.drop_cases()?;
    shrinker.runner.needs_legal_play = shrinker.needs_legal_play()?;

    let is_alone = shrinker.best.cases.len() == 1;
    if !(is_alone && shrinker.runner.capacity() > 1 && shrinker.simplify_in_batches()?) {
        for index in (0..shrinker.best.cases.len()).rev() {
            shrinker.simplify(index)?;
        }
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
        let plan = self.runner.plan;
        let (Puzzle::Board(board), Case::Board(sent)) =
            (&plan.format.puzzle, &self.best.run.cases[0])
        else {
            return Ok(false);
        };
        if board.style != Style::Game || !plan.could_generate(sent) {
            return Ok(false);
        }
        let put = |bits| Operation::Put(Cell::new(1, 1), Tile::with_bits(bits).min(board.max_tile));
        let twice = Replay { start: sent.start.clone(), operations: vec![put(3), put(2)] };
        let Some(twice) = self.runner.padded(&Case::Board(twice)) else { return Ok(true) };
        let kept = self.runner.trials.len();
        let is_handled = self.runner.may_start() && self.runner.run(vec![twice])?.is_right();
        self.runner.trials.truncate(kept);
        Ok(!is_handled)
    }

    /// Any failure will do here, since a wrong case can make the rest of its batch crash.
    fn drop_cases(&mut self) -> Result<(), Diagnostic> {
        let mut likely = self.likely_inputs();
        let is_failure =
            |new: Verdict, old| new == old || ![Verdict::Right, Verdict::Timeout].contains(&new);
        'fewer: while self.best.cases.len() > 1 {
            let cases = self.best.cases.clone();
            let fewer = parts(cases.len()).map(|part| without(&cases, part));
            for candidate in std::mem::take(&mut likely).into_iter().chain(fewer) {
                if !self.runner.may_start() {
                    return Ok(());
                }
                if candidate.len() <= cases.len() && self.try_input(candidate, is_failure)? {
                    continue 'fewer;
                }
            }
            break;
        }
        self.best.needs_every_case = true;
        Ok(())
    }

    /// The suspect alone, a simple case twice in case the solution keeps something from the first,
    /// and the first doubtful case with those before it.
    fn likely_inputs(&self) -> Vec<Vec<Case>> {
        let Shrunk { cases, run, .. } = &self.best;
        let mut inputs = vec![vec![cases[run.suspect()].clone()]];
        let mut known: Vec<_> = self.runner.trials.iter().map(|trial| &trial.case).collect();
        if run.verdict == Verdict::WrongAnswer && !known.is_empty() {
            known.sort_by_cached_key(|case| weight(case));
            inputs.extend([16, 8, 4].map(|part| vec![known[known.len() / part].clone(); 2]));
        }
        let first = run.first_doubtful();
        inputs.extend([first.saturating_sub(1), 0].map(|from| cases[from..=first].to_vec()));
        inputs
    }

    /// Repeats each pass while it helps, and all of them until none does.
    fn simplify(&mut self, index: usize) -> Result<(), Diagnostic> {
        let mut idle_passes = 0;
        for pass in (0..PASSES).cycle() {
            if idle_passes == PASSES || !self.runner.may_start() {
                break;
            }
            idle_passes += 1;
            // Where one part could go, the next is likelier to than those that had to stay.
            let mut position = 0;
            loop {
                match self.try_pass(index, pass, position)? {
                    Some(found) => (position, idle_passes) = (found, 1),
                    None if position > 0 => position = 0,
                    None => break,
                }
            }
        }
        Ok(())
    }

    /// Takes the first candidate of a pass that fails, from `position` on, and says where it was.
    fn try_pass(
        &mut self,
        index: usize,
        pass: usize,
        position: usize,
    ) -> Result<Option<usize>, Diagnostic> {
        let cases = self.best.cases.clone();
        let candidates = simpler(&cases[index], pass, self.runner.format()).take(self.budget);
        for (position, candidate) in candidates.enumerate().skip(position) {
            if !self.runner.may_start() {
                break;
            }
            let mut input = cases.clone();
            input[index] = candidate;
            if self.try_input(input, |new, old| new == old)? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    /// Tries many candidates in each start. Says whether the result fails by itself too, which it
    /// may not if the solution carries something over from one case to the next.
    fn simplify_in_batches(&mut self) -> Result<bool, Diagnostic> {
        let (mut best, verdict) = (self.best.cases[0].clone(), self.best.run.verdict);
        let starts = self.runner.starts_left().saturating_sub(RESERVED_STARTS);
        self.runner.begin(Stage::Shrinking, starts.min(self.budget), TIMEOUTS);
        let mut rng = Rng::new(0, 0);
        while self.runner.may_start() {
            let (candidates, is_all) = self.batch_of_candidates(&best, &mut rng);
            let (mut tried, mut found) = (0, None);
            let padded = candidates.iter().map(|(_, padded)| padded.clone());
            self.runner.each(padded, |index, trial| {
                if trial.verdict == verdict {
                    found = Some(index);
                    return ControlFlow::Break(());
                }
                tried += 1;
                ControlFlow::Continue(())
            })?;
            for (candidate, _) in &candidates[..tried] {
                self.rejected.insert(self.key(std::slice::from_ref(candidate)));
            }
            match found {
                Some(index) => best = candidates[index].0.clone(),
                None if is_all => break,
                None => {}
            }
        }
        if weight(&best) == weight(&self.best.cases[0]) {
            return Ok(true);
        }
        self.runner.begin(Stage::Shrinking, self.budget, TIMEOUTS);
        self.try_input(vec![best], |new, old| new == old)
    }

    /// New candidates with and without their padding, from the simplest, and whether they include
    /// all that one step gives. Any room that is left goes to those that take several steps.
    fn batch_of_candidates(&self, case: &Case, rng: &mut Rng) -> (Vec<(Case, Case)>, bool) {
        /// A further step is chosen among so many of the boldest of a pass.
        const CHOICES: usize = 12;
        let (format, room) = (self.runner.format(), self.runner.capacity());
        let mut seen = self.rejected.clone();
        let mut admit = |candidate: Case| {
            let is_new = seen.insert(self.key(std::slice::from_ref(&candidate)));
            let padded = is_new.then(|| self.padded(&candidate))??;
            Some((candidate, padded))
        };
        let mut passes: Vec<_> =
            (0..PASSES).map(|pass| simpler(case, pass, format).take(self.budget)).collect();
        let mut batch = Vec::new();
        while !passes.is_empty() && batch.len() < room.div_ceil(2) {
            passes
                .retain_mut(|pass| pass.find_map(&mut admit).map(|new| batch.push(new)).is_some());
        }
        for _ in 0..if batch.is_empty() { 0 } else { 8 * room } {
            if batch.len() >= room {
                break;
            }
            let (parent, _) = &batch[rng.index(batch.len())];
            let steps = simpler(parent, rng.index(PASSES), format).take(1 + rng.index(CHOICES));
            batch.extend(steps.last().and_then(&mut admit));
        }
        batch.truncate(room);
        batch.sort_by_cached_key(|(candidate, _)| weight(candidate));
        (batch, passes.is_empty())
    }

    /// Runs an input, and keeps it if `is_failure` holds of its verdict and that of the best.
    fn try_input(
        &mut self,
        cases: Vec<Case>,
        is_failure: impl Fn(Verdict, Verdict) -> bool,
    ) -> Result<bool, Diagnostic> {
        let key = self.key(&cases);
        if self.rejected.contains(&key) {
            return Ok(false);
        }
        if let Some(padded) = cases.iter().map(|case| self.padded(case)).collect() {
            let run = self.runner.run(padded)?;
            if is_failure(run.verdict, self.best.run.verdict) {
                (self.best.cases, self.best.run) = (cases, run);
                return Ok(true);
            }
        }
        self.rejected.insert(key);
        Ok(false)
    }

    /// A shrunk case still ends as `--until` asks.
    fn padded(&self, case: &Case) -> Option<Case> {
        self.runner.padded(case).filter(|padded| match padded {
            Case::Board(replay) => self.runner.plan.meets_until(replay),
            Case::Keypad(..) => true,
        })
    }

    fn key(&self, cases: &[Case]) -> u64 {
        hash(&self.runner.format().write_input(cases))
    }
}
