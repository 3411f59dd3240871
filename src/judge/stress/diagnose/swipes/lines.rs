//! Describing a swipe that no rule explains, line by line.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::Analyst;
use crate::board::Tile;
use crate::judge::bugs::{SwipeRule, WrongSlide};
use crate::judge::stress::diagnose::patterns::LARGEST_PATTERN_TILE;
use crate::judge::stress::finding::{
    Example, Extent, ObservedSwipe, Reversal, Scope, SwipeFault, SwipeFinding,
};
use crate::judge::stress::line::{Lines, complexity, simpler, swiped};
use crate::judge::stress::parsed_output::{PrintedNumber, cells_of};
use crate::judge::stress::symptom::Symptom;
use crate::language::diagnostic::Diagnostic;

/// How many lines with a symptom are tried by themselves before the other lines get the blame.
const TRIES: usize = 3;

/// One line of an observation.
struct SeenLine {
    /// Its place in [`Analyst::seen`].
    observation: usize,
    lines: Lines,
    index: usize,
    line: Vec<Tile>,
    actual: Vec<PrintedNumber>,
    symptom: Option<Symptom>,
}

impl Example {
    fn symptom(&self) -> Option<Symptom> {
        Symptom::of(&self.line(), &self.actual()?)
    }
}

impl Analyst<'_> {
    pub(super) fn simplest_wrong_line(&mut self) -> Result<Option<Example>, Diagnostic> {
        let Some(wrong) = self.wrong_lines().into_iter().next() else { return Ok(None) };
        let example = self.isolate(&wrong)?;
        if example.symptom().is_none() {
            return Ok(None);
        }
        self.simplify_line(example, &|symptom| symptom.is_some()).map(Some)
    }

    /// A right swipe on a line that is read, or written back, from the wrong end.
    pub(super) fn reversed_lines(&mut self) -> Result<Option<SwipeFinding>, Diagnostic> {
        if self.reversal().is_none() {
            return Ok(None);
        }
        let Some(example) = self.simplest_wrong_line()? else { return Ok(None) };
        // The search for an example made more outputs to explain.
        let found = example.symptom().zip(self.reversal());
        Ok(found.map(|(symptom, reversal)| {
            SwipeFinding::new(SwipeFault::Reversed(symptom, reversal), example)
        }))
    }

    fn reversal(&self) -> Option<Reversal> {
        let lines = self.all_lines();
        let before = |seen: &SeenLine| {
            seen.actual == swiped(&seen.line.iter().rev().copied().collect::<Vec<_>>())
        };
        let after = |seen: &SeenLine| seen.actual.iter().eq(swiped(&seen.line).iter().rev());
        let reversal = lines.iter().all(before).then_some(Reversal::BeforeSwipe);
        reversal.or_else(|| lines.iter().all(after).then_some(Reversal::AfterSwipe))
    }

    pub(super) fn symptoms(&mut self) -> Result<Vec<SwipeFinding>, Diagnostic> {
        let (mut examples, mut tries) = (BTreeMap::new(), BTreeMap::new());
        let wrong_lines = self.wrong_lines();
        for wrong in &wrong_lines {
            let tries = tries.entry(wrong.symptom).or_insert(0);
            if *tries < TRIES
                && wrong.symptom.is_some_and(|symptom| !examples.contains_key(&symptom))
            {
                *tries += 1;
                let example = self.isolate(wrong)?;
                if let Some(symptom) = example.symptom() {
                    examples.entry(symptom).or_insert(example);
                }
            }
        }
        let mut findings = Vec::new();
        for (symptom, example) in examples {
            let mut example = self.simplify_line(example, &|own| own == Some(symptom))?;
            let extent = self.extent(symptom, &mut example)?;
            findings.push(SwipeFinding::new(SwipeFault::Symptom(symptom, extent), example));
        }

        if let Some(dependence) =
            self.history().map_or_else(|| self.interference(), |found| Ok(Some(found)))?
        {
            // Where a line shows a symptom then says little about the line.
            for finding in &mut findings {
                if let SwipeFault::Symptom(_, extent) = &mut finding.fault {
                    *extent = Extent::default();
                }
            }
            findings.push(dependence);
        }
        if findings.is_empty() {
            let example = wrong_lines.first().map(|wrong| self.example(wrong, Scope::Board));
            let finding = |example: Example| {
                Some(SwipeFinding::new(
                    SwipeFault::Symptom(example.symptom()?, Extent::default()),
                    example,
                ))
            };
            findings.extend(example.and_then(finding));
        }
        Ok(findings)
    }

    fn all_lines(&self) -> Vec<SeenLine> {
        let mut all = Vec::new();
        for (observation, seen) in self.seen.iter().enumerate() {
            let lines = seen.lines();
            for (index, line) in lines.split(&seen.before).into_iter().enumerate() {
                let Some(actual) = seen.actual(index) else { break };
                let symptom = Symptom::of(&line, &actual);
                all.push(SeenLine { observation, lines, index, line, actual, symptom });
            }
        }
        all
    }

    /// From the simplest, and without repeats.
    fn wrong_lines(&self) -> Vec<SeenLine> {
        let mut wrong = self.all_lines();
        wrong.retain(|seen| seen.symptom.is_some());
        wrong.sort_by_cached_key(|seen| (complexity(&seen.line), seen.actual.clone(), seen.index));
        wrong.dedup_by(|one, other| (&one.line, &one.actual) == (&other.line, &other.actual));
        wrong
    }

    fn example(&self, seen: &SeenLine, scope: Scope) -> Example {
        Example { observation: self.seen[seen.observation].clone(), index: seen.index, scope }
    }

    /// The line on a board without other lines, if it can be probed so.
    fn isolate(&mut self, seen: &SeenLine) -> Result<Example, Diagnostic> {
        for board in [seen.lines.alone(&seen.line, seen.index), seen.lines.everywhere(&seen.line)] {
            if let Some(observation) = self.probe(&board)?.filter(|probe| probe.outcome.is_ok()) {
                return Ok(Example { observation, index: seen.index, scope: Scope::Line });
            }
        }
        Ok(self.example(seen, Scope::Line))
    }

    /// Tries simpler lines in the example's place, except those that were seen already.
    fn simplify_line(
        &mut self,
        mut example: Example,
        is_wanted: &dyn Fn(Option<Symptom>) -> bool,
    ) -> Result<Example, Diagnostic> {
        let known: HashSet<_> = self.all_lines().into_iter().map(|seen| seen.line).collect();
        let index = example.index;
        let holds = |seen: &ObservedSwipe| {
            seen.actual(index)
                .is_some_and(|actual| is_wanted(Symptom::of(&seen.line(index), &actual)))
        };
        loop {
            let mut replacements = simpler(&example.line());
            replacements.retain(|line| !known.contains(line));
            match self.replace_line(&example.observation, index, replacements, &holds)? {
                Some(observation) => example.observation = observation,
                None => return Ok(example),
            }
        }
    }

    /// Puts the example in every row, to see whether its symptom is in some of them only.
    fn extent(&mut self, symptom: Symptom, example: &mut Example) -> Result<Extent, Diagnostic> {
        let lines = example.observation.lines();
        let everywhere = self.probe(&lines.everywhere(&example.line()))?;
        let everywhere = everywhere.filter(|probe| probe.outcome.is_ok() && self.is_repeatable);
        if everywhere.as_ref().is_some_and(|probe| {
            (0..lines.count()).any(|index| probe.actual(index) != example.actual())
        }) {
            example.scope = Scope::LineAndPlace;
        }
        let mut showing = self.all_lines();
        showing.retain(|seen| seen.symptom == Some(symptom));
        let indices: BTreeSet<_> = showing.iter().map(|seen| seen.index).collect();
        let indices = (everywhere.is_some()
            && (0..lines.count()).any(|index| !indices.contains(&index)))
        .then(|| indices.into_iter().collect::<Vec<_>>());
        let least_tile = showing.iter().filter_map(|seen| seen.line.iter().copied().max()).min();
        Ok(Extent {
            bug_there: indices
                .as_ref()
                .and_then(|indices| self.slide_in(indices))
                .map(WrongSlide::bug),
            lines: indices,
            least_tile: least_tile.filter(|tile| tile.bits() > LARGEST_PATTERN_TILE),
        })
    }

    /// A wrong slide that explains every output in these rows or columns.
    fn slide_in(&self, indices: &[usize]) -> Option<WrongSlide> {
        WrongSlide::all().into_iter().find(|&slide| {
            self.readable().all(|seen| {
                let rule = SwipeRule { toward: self.direction, slide: Some(slide) };
                let cells = seen.after(rule).map(|game| cells_of(&game.board)).unwrap_or_default();
                let mut own = indices.iter().filter(|&&index| index < seen.lines().count());
                own.all(|&index| seen.actual(index) == Some(seen.lines().pick(&cells, index)))
            })
        })
    }

    /// A board that gave one result after some play, and another when it was set up directly.
    fn history(&self) -> Option<SwipeFinding> {
        let played = self.readable().filter(|seen| !seen.history.is_empty() && self.is_repeatable);
        played.into_iter().find_map(|played| {
            let direct = self
                .readable()
                .find(|seen| seen.history.is_empty() && seen.before == played.before)?;
            let differs = |&index: &usize| played.actual(index) != direct.actual(index);
            let index = (0..played.lines().count())
                .filter(differs)
                .find(|&index| played.is_line_wrong(index))?;
            let example =
                Example { observation: played.clone(), index, scope: Scope::LineAndPlace };
            Some(SwipeFinding::new(SwipeFault::History(direct.clone()), example))
        })
    }

    /// A line that gave two different results in the same place.
    fn interference(&mut self) -> Result<Option<SwipeFinding>, Diagnostic> {
        let mut all = self.all_lines();
        all.retain(|seen| self.is_repeatable && self.seen[seen.observation].history.is_empty());
        let tiles = |seen: &SeenLine| self.seen[seen.observation].before.tile_count();
        all.sort_by_cached_key(|seen| (tiles(seen), complexity(&seen.line)));
        let mut emptiest = HashMap::new();
        let conflict = all.iter().find_map(|seen| {
            let first: &SeenLine =
                emptiest.entry((seen.lines.count(), seen.index, &seen.line)).or_insert(seen);
            (first.actual != seen.actual).then_some((first, seen))
        });
        let Some((sparse, crowded)) = conflict else { return Ok(None) };

        let (index, sparse) = (sparse.index, self.example(sparse, Scope::Board));
        let differs =
            |seen: &ObservedSwipe| seen.outcome.is_ok() && seen.actual(index) != sparse.actual();
        let crowded =
            self.simplify(self.seen[crowded.observation].clone(), Some(index), &differs)?;
        let (observation, other) = if crowded.is_line_wrong(index) {
            (crowded, sparse.observation)
        } else {
            (sparse.observation, crowded)
        };
        let example = Example { observation, index, scope: Scope::Board };
        Ok(Some(SwipeFinding::new(SwipeFault::Interference(other), example)))
    }
}
