//! Making a failing input small: the fewest cases, and then the simplest that fail in the same way.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::slice;

use super::runner::{AllowedCases, Budget, Runner, max_operations};
use super::simpler::{Cases, Simplification, parts, without};
use super::trial::FailingInput;
use crate::board::{Cell, Operation, Tile};
use crate::judge::case::{Case, Replay, to_usize};
use crate::judge::diagnosis::{CaseKey, End, Verdict, Weight};
use crate::judge::format::{Format, Puzzle, Style};
use crate::language::diagnostic::Diagnostic;
use crate::random::Rng;

/// Shrinking gets a few starts for each cell and each operation of a case, within these bounds.
const STARTS_PER_PART: usize = 4;
const LEAST_STARTS: usize = 70;
const MOST_STARTS: usize = 1500;
/// Long cases get fewer starts: one with this many operations gets half as many.
const OPERATIONS_PER_START: usize = 200_000;
const MAX_TIMEOUTS: usize = 4;
/// Shrinking in batches leaves so many starts for confirming its result, and for the probes.
const RESERVED_STARTS: usize = 8;
/// To fill a batch, candidates are simplified once more at random, by one of so many of the largest
/// changes of a kind.
const FURTHER_STEP_CHOICES: usize = 12;
/// So many further steps are drawn for each place in a batch, since many lead to known cases.
const DRAWS_PER_PLACE: usize = 8;
/// Simple cases are taken a 16th, an 8th and a quarter of the way up the known ones, since the very
/// simplest do too little to leave anything behind for the next case.
const SIMPLE_CASE_DIVISORS: [usize; 3] = [16, 8, 4];

struct Shrinker<'r, 'a> {
    runner: &'r mut Runner<'a>,
    best: FailingInput,
    /// The hashes of the cases that were tried in the place that is being simplified.
    tried: HashSet<u64>,
    budget: Budget,
}

/// A case to try in place of one that fails.
struct Candidate {
    case: Case,
    padded: Case,
}

/// How often a program may be started to shrink a failure.
pub(super) fn max_starts(format: &Format) -> usize {
    let cells = match &format.puzzle {
        Puzzle::Board(limits) => limits.largest().cell_count(),
        Puzzle::Keypad { .. } => 0,
    };
    let parts = to_usize(*format.length.end()).saturating_add(cells);
    let starts = parts.saturating_mul(STARTS_PER_PART);
    starts.clamp(LEAST_STARTS, MOST_STARTS) / (1 + max_operations(format) / OPERATIONS_PER_START)
}

pub(super) fn shrink(
    runner: &mut Runner,
    failing: FailingInput,
) -> Result<FailingInput, Diagnostic> {
    let budget = Budget {
        starts: max_starts(runner.format),
        timeouts: MAX_TIMEOUTS,
    };
    runner.begin("shrinking", budget);
    let mut shrinker = Shrinker {
        runner,
        best: failing,
        tried: HashSet::new(),
        budget,
    };
    shrinker.drop_cases()?;
    if shrinker.needs_legal_play()? {
        shrinker.runner.allowed = AllowedCases::LegalPlay;
    }
    for index in (0..shrinker.best.cases.len()).rev() {
        shrinker.simplify(index)?;
    }

    let mut best = shrinker.best;
    // If the padding alone fails, it is what there is to show.
    if let [Case::Board(own)] = &mut best.cases[..]
        && let Case::Board(padded) = &best.trial.observation.cases[0]
        && own.operations.is_empty()
    {
        own.operations.extend(padded.operations.first());
    }
    Ok(best)
}

impl Shrinker<'_, '_> {
    /// Padding puts a tile onto another, which is no legal play. So under `--style game`, a program
    /// gets padding only if it handles that.
    fn needs_legal_play(&mut self) -> Result<bool, Diagnostic> {
        let runner = &mut *self.runner;
        let Puzzle::Board(limits) = &runner.format.puzzle else {
            return Ok(false);
        };
        let Case::Board(sent) = &self.best.trial.observation.cases[0] else {
            return Ok(false);
        };
        if limits.style != Style::Game || !runner.plan.could_generate(sent) {
            return Ok(false);
        }
        let small = limits.min_tile();
        let tiles: [Tile; 2] = [small.doubled().min(limits.max_tile), small];
        let onto_a_tile = Replay {
            start: sent.start.clone(),
            operations: tiles
                .map(|tile| Operation::Put(Cell::new(1, 1), tile))
                .into(),
        };
        match runner.padded(&Case::Board(onto_a_tile)) {
            Some(case) if runner.may_start() => Ok(!runner.run_unobserved(vec![case])?.is_right()),
            _ => Ok(true),
        }
    }

    fn drop_cases(&mut self) -> Result<(), Diagnostic> {
        let mut likely_inputs = self.likely_inputs();
        while self.best.cases.len() > 1 {
            let cases = self.best.cases.clone();
            let smaller_inputs = parts(cases.len()).map(|part| without(&cases, part));
            if !self.take_first_failing(likely_inputs.drain(..).chain(smaller_inputs))? {
                break;
            }
        }
        Ok(())
    }

    /// Makes the first of these inputs that fails the best, and says whether there was one. Any
    /// failure will do but a new timeout, since a wrong case can make the rest of its batch crash.
    fn take_first_failing(
        &mut self,
        inputs: impl Iterator<Item = Vec<Case>>,
    ) -> Result<bool, Diagnostic> {
        let old = self.best.trial.verdict;
        let fails = |new| new == old || !matches!(new, Verdict::Right | Verdict::Timeout);
        for input in inputs {
            if !self.runner.may_start() {
                break;
            }
            if input.len() < self.best.cases.len() && self.try_input(input, fails)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The suspect alone; a simple case twice, in case the program keeps something from the first;
    /// and the first doubtful case with those before it.
    fn likely_inputs(&self) -> Vec<Vec<Case>> {
        let FailingInput { cases, trial, .. } = &self.best;
        if cases.len() == 1 {
            return Vec::new();
        }
        let mut inputs = vec![Vec::from_iter(trial.suspect().cloned())];
        if let Some(case) = self.known_hanging_case() {
            inputs.insert(0, vec![case.clone()]);
        }
        if trial.verdict == Verdict::WrongAnswer {
            let observations = self.runner.observations().iter();
            let mut known: Vec<&Case> = observations.flat_map(|one| &one.cases).collect();
            known.sort_by_cached_key(|case| Weight::of(case));
            for divisor in SIMPLE_CASE_DIVISORS {
                let simple = known.get(known.len() / divisor);
                inputs.extend(simple.map(|&case| vec![case.clone(); 2]));
            }
        }
        let first = self.best.first_doubtful();
        inputs.push(cases[first.saturating_sub(1)..=first].to_vec());
        inputs.push(cases[..=first].to_vec());
        inputs
    }

    /// If the input hangs, one of its cases that was already seen to hang by itself.
    fn known_hanging_case(&self) -> Option<&Case> {
        let trial = &self.best.trial;
        if trial.verdict != Verdict::Timeout {
            return None;
        }
        let own_cases: HashSet<CaseKey> = trial.observation.cases.iter().map(CaseKey::of).collect();
        let observations = self.runner.observations().iter();
        observations
            .filter(|one| matches!(one.attempt.end, End::TimedOut { .. }) && one.is_one_case())
            .map(|one| &one.cases[0])
            .find(|case| own_cases.contains(&CaseKey::of(case)))
    }

    /// Makes one case of the input as simple as it can be.
    fn simplify(&mut self, index: usize) -> Result<(), Diagnostic> {
        self.tried.clear();
        if self.best.cases.len() == 1 && self.runner.capacity > 1 && self.simplify_in_batches()? {
            return Ok(());
        }
        self.tried.clear();
        while self.replace_with_simpler(index)? {}
        Ok(())
    }

    /// Tries simpler cases in the place `index`, one start for each, until one of them fails.
    fn replace_with_simpler(&mut self, index: usize) -> Result<bool, Diagnostic> {
        let case = self.best.cases[index].clone();
        let verdict = self.best.trial.verdict;
        let mut sources = simpler_cases(&case, self.runner.format, self.budget.starts);
        while !sources.is_empty() && self.runner.may_start() {
            for candidate in self.next_candidates(&mut sources, 1) {
                self.tried.insert(self.hash(&candidate.case));
                let mut input = self.best.cases.clone();
                input[index] = candidate.case;
                if self.runner.may_start() && self.try_input(input, |new| new == verdict)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Simplifies the only case with many candidates in each start. This does not succeed if the
    /// result fails only among others, as where the cases of a batch affect one another.
    fn simplify_in_batches(&mut self) -> Result<bool, Diagnostic> {
        let unreserved = self.runner.starts_left().saturating_sub(RESERVED_STARTS);
        self.runner.set_budget(Budget {
            starts: unreserved.min(self.budget.starts),
            ..self.budget
        });
        let mut case = self.best.cases[0].clone();
        while let Some(simpler) = self.simpler_failure_in_batches(&case)? {
            case = simpler;
        }

        let verdict = self.best.trial.verdict;
        let is_unchanged = Weight::of(&case) == Weight::of(&self.best.cases[0]);
        if is_unchanged || self.try_input(vec![case], |new| new == verdict)? {
            return Ok(true);
        }
        self.runner.capacity = 1;
        self.runner.set_budget(self.budget);
        Ok(false)
    }

    fn simpler_failure_in_batches(&mut self, case: &Case) -> Result<Option<Case>, Diagnostic> {
        let verdict = self.best.trial.verdict;
        let mut sources = simpler_cases(case, self.runner.format, self.budget.starts);
        while !sources.is_empty() && self.runner.may_start() {
            let candidates = self.next_candidates(&mut sources, self.runner.capacity);
            let mut verdicts = Vec::new();
            let padded = candidates.iter().map(|candidate| candidate.padded.clone());
            self.runner.run_each(padded, |output| {
                verdicts.push(output.verdict);
                output.verdict != verdict
            })?;
            for (candidate, own_verdict) in candidates.into_iter().zip(verdicts) {
                self.tried.insert(self.hash(&candidate.case));
                if own_verdict == verdict {
                    return Ok(Some(candidate.case));
                }
            }
        }
        Ok(None)
    }

    /// The next new candidates of each source, from the simplest. If a start has `room` for many,
    /// half of it goes to candidates that take several steps at once.
    fn next_candidates(&self, sources: &mut Vec<Cases>, room: usize) -> Vec<Candidate> {
        let mut known = self.tried.clone();
        let mut candidates = Vec::new();
        while !sources.is_empty() && candidates.len() < room.div_ceil(2) {
            for mut source in std::mem::take(sources) {
                if let Some(new) = source.find_map(|case| self.candidate(case, &mut known)) {
                    candidates.push(new);
                    sources.push(source);
                }
            }
        }

        let mut rng = Rng::new(0, self.tried.len() as u64);
        for _ in 0..DRAWS_PER_PLACE * room {
            if candidates.is_empty() || candidates.len() >= room {
                break;
            }
            let parent = &candidates[rng.index(candidates.len())].case;
            let simplification = Simplification::ALL[rng.index(Simplification::ALL.len())];
            let steps = simplification.apply(parent, self.runner.format);
            let step = steps.take(1 + rng.index(FURTHER_STEP_CHOICES)).last();
            candidates.extend(step.and_then(|case| self.candidate(case, &mut known)));
        }
        candidates.sort_by_cached_key(|candidate| Weight::of(&candidate.case));
        candidates
    }

    /// The case as a candidate, if it may be sent and is not among the `known`, which it joins.
    fn candidate(&self, case: Case, known: &mut HashSet<u64>) -> Option<Candidate> {
        if !known.insert(self.hash(&case)) {
            return None;
        }
        let padded = self.padded(&case)?;
        Some(Candidate { case, padded })
    }

    /// Runs an input, and makes it the best if its verdict counts as the same failure.
    fn try_input(
        &mut self,
        cases: Vec<Case>,
        is_same_failure: impl Fn(Verdict) -> bool,
    ) -> Result<bool, Diagnostic> {
        let Some(padded) = cases.iter().map(|case| self.padded(case)).collect() else {
            return Ok(false);
        };
        let trial = self.runner.run(padded)?;
        if !is_same_failure(trial.verdict) {
            return Ok(false);
        }
        self.best.cases = cases;
        self.best.trial = trial;
        Ok(true)
    }

    /// A shrunk case still ends as `--until` asks.
    fn padded(&self, case: &Case) -> Option<Case> {
        self.runner.padded(case).filter(|padded| match padded {
            Case::Board(replay) => self.runner.plan.meets_until(replay),
            Case::Keypad(..) => true,
        })
    }

    fn hash(&self, case: &Case) -> u64 {
        let text = self.runner.format.write_input(slice::from_ref(case));
        foldhash::quality::FixedState::default().hash_one(text)
    }
}

/// For each kind of simplification, at most `most` of the cases that it gives.
fn simpler_cases<'a>(case: &'a Case, format: &'a Format, most: usize) -> Vec<Cases<'a>> {
    let mut sources: Vec<Cases> = Vec::new();
    for simplification in Simplification::ALL {
        sources.push(Box::new(simplification.apply(case, format).take(most)));
    }
    sources
}
