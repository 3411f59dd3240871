//! Working out what the swipe in one direction does, with further probes where they help.

mod lines;

use std::collections::{BTreeSet, HashSet};

use super::prober::Prober;
use crate::board::{Board, Direction, Tile};
use crate::judge::bugs::{SwipeRule, WrongSlide};
use crate::judge::stress::Verdict;
use crate::judge::stress::finding::{Example, ObservedSwipe, Scope, SwipeFault, SwipeFinding};
use crate::judge::stress::line::{Lines, complexity, is_empty, simpler};
use crate::language::diagnostic::Diagnostic;

/// What a probe that times out takes from the budget.
const TIMEOUT_COST: usize = 16;

pub(super) struct Analysis {
    /// A rule that explains every output.
    pub rule: Option<SwipeRule>,
    pub findings: Vec<SwipeFinding>,
}

pub(super) struct Analyst<'a> {
    pub prober: &'a Prober<'a>,
    pub direction: Direction,
    /// All that was seen in this direction. Further probes are added to it.
    pub seen: &'a mut Vec<ObservedSwipe>,
    /// How many further probes may be made.
    pub budget: usize,
    /// Whether the solution gives the same output every time.
    pub is_repeatable: bool,
}

impl Analyst<'_> {
    pub fn analyse(mut self) -> Result<Analysis, Diagnostic> {
        let mut findings = Vec::new();
        let verdicts: BTreeSet<_> =
            self.seen.iter().filter_map(|seen| seen.outcome.clone().err()).collect();
        let budget = self.budget;
        for verdict in verdicts {
            findings.extend(self.failure(verdict)?);
        }
        self.budget = self.budget.max(budget / 2);

        let has_boards = self.seen.iter().any(|seen| seen.actual(0).is_some());
        let rule = if !self.seen.iter().any(ObservedSwipe::is_wrong) {
            Some(SwipeRule::correct(self.direction)).filter(|_| self.readable().next().is_some())
        } else if !has_boards {
            findings.extend(self.wrong_values()?);
            None
        } else if let Some((rule, finding)) = self.wrong_rule()? {
            findings.push(finding);
            Some(rule)
        } else if let Some(finding) = self.reversed_lines()? {
            findings.push(finding);
            None
        } else {
            findings.extend(self.symptoms()?);
            None
        };
        Ok(Analysis { rule, findings })
    }

    fn readable(&self) -> impl Iterator<Item = &ObservedSwipe> + Clone {
        self.seen.iter().filter(|seen| seen.outcome.is_ok())
    }

    /// The simplest rules that explain every output: a wrong slide, another direction, or both.
    fn fitting_rules(&self) -> Vec<SwipeRule> {
        let others = || Direction::ALL.into_iter().filter(|&other| other != self.direction);
        let sliding = |toward| {
            WrongSlide::all().into_iter().map(move |slide| SwipeRule { toward, slide: Some(slide) })
        };
        let kinds: [Vec<_>; 3] = [
            sliding(self.direction).collect(),
            others().map(SwipeRule::correct).collect(),
            others().flat_map(sliding).collect(),
        ];
        let fitting = kinds.into_iter().map(|mut rules| {
            rules.retain(|&rule| self.readable().all(|seen| seen.follows(rule)));
            rules
        });
        fitting.into_iter().find(|rules| !rules.is_empty()).unwrap_or_default()
    }

    fn wrong_rule(&mut self) -> Result<Option<(SwipeRule, SwipeFinding)>, Diagnostic> {
        let Some(&rule) = self.fitting_rules().first() else { return Ok(None) };
        let example = if rule.toward.is_horizontal() == self.direction.is_horizontal() {
            self.simplest_wrong_line()?
        } else {
            self.simplest_wrong_board()?
        };
        // The search for an example made more outputs to explain.
        let rules = self.fitting_rules();
        let (Some(&rule), Some(example)) = (rules.first(), example) else { return Ok(None) };
        let mut bugs: Vec<_> =
            rules.iter().filter_map(|rule| rule.slide).map(WrongSlide::bug).collect();
        bugs.dedup_by_key(|bug| bug.name);
        let fault = if rule.toward == self.direction {
            SwipeFault::Slide(bugs)
        } else {
            SwipeFault::ActsAs(rule)
        };
        Ok(Some((rule, SwipeFinding::new(fault, example))))
    }

    fn wrong_values(&mut self) -> Result<Option<SwipeFinding>, Diagnostic> {
        Ok(self
            .simplest_wrong_board()?
            .map(|example| SwipeFinding::new(SwipeFault::Values, example)))
    }

    fn simplest_wrong_board(&mut self) -> Result<Option<Example>, Diagnostic> {
        let Some(wrong) = self.simplest(ObservedSwipe::is_wrong) else { return Ok(None) };
        let observation = self.simplify(wrong, None, &ObservedSwipe::is_wrong)?;
        let index =
            (0..observation.lines().count()).find(|&index| observation.is_line_wrong(index));
        Ok(Some(Example { observation, index: index.unwrap_or(0), scope: Scope::Board }))
    }

    /// Finds the line, or else the board, on which the solution gives no answer.
    fn failure(&mut self, verdict: Verdict) -> Result<Option<SwipeFinding>, Diagnostic> {
        /// How many lines are tried by themselves before a whole board is simplified.
        const SUSPECTS: usize = 6;
        let is_direct = self.prober.is_direct();
        let fails = move |seen: &ObservedSwipe| {
            seen.outcome == Err(verdict) && (seen.history.is_empty() || !is_direct)
        };
        let Some(mut failed) = self.simplest(fails) else { return Ok(None) };
        let lines_of = |seen: &ObservedSwipe| seen.lines().split(&seen.before);
        let harmless: HashSet<_> = self.readable().flat_map(lines_of).collect();
        let mut suspects = Vec::new();
        for seen in self.seen.iter().filter(|seen| fails(seen)) {
            suspects.extend(
                lines_of(seen)
                    .into_iter()
                    .enumerate()
                    .map(|(index, line)| (line, index, seen.lines())),
            );
        }
        suspects.retain(|(line, ..)| !harmless.contains(line));
        suspects.sort_by_key(|(line, index, _)| (complexity(line), *index));
        suspects.dedup_by(|one, other| one.0 == other.0);
        for (line, index, lines) in suspects.into_iter().take(SUSPECTS) {
            if let Some(alone) = self.probe(&lines.alone(&line, index))?.filter(fails) {
                failed = alone;
                break;
            }
        }

        let observation = self.simplify(failed, None, &fails)?;
        let (lines, content) = (observation.lines(), lines_of(&observation));
        let used: Vec<_> = (0..content.len()).filter(|&index| !is_empty(&content[index])).collect();
        let index = used.first().copied().unwrap_or(0);
        let elsewhere =
            lines.alone(&content[index], if index == 0 { lines.count() - 1 } else { 0 });
        let scope = if used.len() > 1 {
            Scope::Board
        } else if verdict != Verdict::Timeout
            && self.probe(&elsewhere)?.is_some_and(|seen| !fails(&seen))
        {
            Scope::LineAndPlace
        } else {
            Scope::Line
        };
        Ok(Some(SwipeFinding::new(
            SwipeFault::Fails(verdict),
            Example { observation, index, scope },
        )))
    }

    fn simplest(&self, is_wanted: impl Fn(&ObservedSwipe) -> bool) -> Option<ObservedSwipe> {
        let wanted = self.seen.iter().filter(|seen| is_wanted(seen));
        wanted.min_by_key(|seen| (seen.before.tile_count(), seen.before.sum())).cloned()
    }

    /// Empties and simplifies the lines other than `kept`, for as long as `holds` is true.
    fn simplify(
        &mut self,
        mut best: ObservedSwipe,
        kept: Option<usize>,
        holds: &dyn Fn(&ObservedSwipe) -> bool,
    ) -> Result<ObservedSwipe, Diagnostic> {
        let lines = best.lines();
        let emptied = |line: &[Tile]| if is_empty(line) { Vec::new() } else { vec![Vec::new()] };
        for replacements in [emptied as fn(&[Tile]) -> Vec<Vec<Tile>>, simpler] {
            for index in (0..lines.count()).filter(|&index| Some(index) != kept) {
                let replacements = |seen: &ObservedSwipe| replacements(&seen.line(index));
                while let Some(next) =
                    self.replace_line(&best, index, replacements(&best), holds)?
                {
                    best = next;
                }
            }
        }
        Ok(best)
    }

    /// The first probe with one of these lines at `index` of which `holds` is true.
    fn replace_line(
        &mut self,
        base: &ObservedSwipe,
        index: usize,
        replacements: Vec<Vec<Tile>>,
        holds: &dyn Fn(&ObservedSwipe) -> bool,
    ) -> Result<Option<ObservedSwipe>, Diagnostic> {
        let lines: Lines = base.lines();
        let mut content = lines.split(&base.before);
        for line in replacements {
            content[index] = line;
            if let Some(found) = self.probe(&lines.join(&content))?.filter(holds) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn probe(&mut self, board: &Board) -> Result<Option<ObservedSwipe>, Diagnostic> {
        let is_it = |seen: &&ObservedSwipe| {
            seen.before == *board && (seen.history.is_empty() || !self.prober.is_direct())
        };
        if let Some(known) = self.seen.iter().find(is_it) {
            return Ok(Some(known.clone()));
        }
        if self.budget == 0 {
            return Ok(None);
        }
        let observation = self.prober.probe(board, self.direction)?;
        let timed_out =
            observation.as_ref().is_some_and(|seen| seen.outcome == Err(Verdict::Timeout));
        self.budget = self.budget.saturating_sub(if timed_out { TIMEOUT_COST } else { 1 });
        self.seen.extend(observation.clone());
        Ok(observation)
    }
}
