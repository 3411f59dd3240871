//! Probing the swipes of a solution, until what is found accounts for the cases that it failed.

use super::model::Model;
use super::parts::Parts;
use super::patterns::LARGEST_PATTERN_TILE;
use super::prober::{Prober, Stop};
use super::swipes::{Analysis, Analyst};
use super::{Diagnosis, PROBING_TIME, grouped, output};
use crate::board::{Direction, Operation};
use crate::judge::generate::{BoardPlan, Case, Replay};
use crate::judge::stress::evidence::Evidence;
use crate::judge::stress::finding::{Finding, ObservedSwipe, SwipeFault, Untested};
use crate::judge::stress::parsed_output::RunResult;
use crate::judge::stress::runner::{Runner, Trial};
use crate::judge::stress::shrink::{Shrunk, shrink};
use crate::judge::stress::{Event, Stage, Verdict};
use crate::judge::template::Field;
use crate::language::diagnostic::Diagnostic;

/// How many further probes a direction gets for finding examples, and how many if the program is slow.
const FOLLOW_UPS: usize = 40;
const SLOW_FOLLOW_UPS: usize = 6;
/// How many unexplained cases are shrunk after the first.
const FURTHER_CASES: usize = 2;

pub(super) struct Investigation<'a> {
    prober: Prober<'a>,
    parts: Parts,
    /// For each direction of the format.
    seen: Vec<(Direction, Vec<ObservedSwipe>)>,
    analyses: Vec<Analysis>,
    /// The directions in which a failing case could not be tried.
    unsettled: Vec<Direction>,
    follow_ups: usize,
    is_repeatable: bool,
}

impl<'a> Investigation<'a> {
    pub fn run(
        runner: &'a Runner,
        evidence: &mut Evidence,
        board_plan: &'a BoardPlan,
        parts: Parts,
        shrunk: Shrunk,
        diagnosis: &mut Diagnosis,
    ) -> Result<(), Diagnostic> {
        let format = &runner.plan.format;
        let mut this = Self {
            prober: Prober::find(runner, board_plan, &parts)?,
            parts,
            seen: format.swipes.iter().map(|&direction| (direction, Vec::new())).collect(),
            analyses: Vec::new(),
            unsettled: Vec::new(),
            follow_ups: FOLLOW_UPS,
            is_repeatable: !diagnosis
                .findings
                .iter()
                .any(|finding| matches!(finding, Finding::OutputVaries)),
        };
        this.probe(&mut diagnosis.gaps)?;
        this.add_cases(evidence);
        let has_answers = this.observations().any(|seen| seen.outcome.is_ok());
        if !has_answers && evidence.parsed_outputs().next().is_none() {
            diagnosis.gaps.clear();
            return Ok(());
        }
        let unexplained = if has_answers {
            this.account_for_cases(evidence, shrunk)?
        } else {
            diagnosis.gaps = vec![Untested::NoSetup];
            Vec::new()
        };

        let mut swipes: Vec<_> =
            this.analyses.iter().flat_map(|analysis| analysis.findings.clone()).collect();
        let has_board = format.answer.has(Field::Board);
        let is_seen_wrong =
            has_board && swipes.iter().any(|finding| finding.example.observation.outcome.is_ok());
        let inferred = (!is_seen_wrong && this.parts.is_modelled)
            .then(|| this.parts.model.missing_bug(evidence))
            .flatten();
        if inferred.is_some() {
            swipes.retain(|finding| finding.example.observation.outcome.is_err());
        } else {
            // Probes say little about a solution whose swipes depend on more than the board.
            let has_memory =
                swipes.iter().any(|finding| matches!(finding.fault, SwipeFault::History(_)));
            if has_board && this.prober.is_direct() && unexplained.is_empty() && !has_memory {
                let is_right =
                    |analysis: &Analysis| analysis.rule.is_some() && analysis.findings.is_empty();
                let right =
                    this.seen.iter().zip(&this.analyses).filter(|(_, analysis)| is_right(analysis));
                diagnosis.right = right.map(|((direction, _), _)| *direction).collect();
                diagnosis.right.retain(|direction| !this.unsettled.contains(direction));
            }
            diagnosis.findings.extend(unexplained);
        }
        let are_swipes_right =
            swipes.is_empty() && inferred.is_none() && this.parts.findings.is_empty();
        let observations: Vec<_> = this.observations().collect();
        diagnosis.findings.extend(output::wrong_values(
            format,
            evidence,
            &observations,
            are_swipes_right,
        ));
        diagnosis.findings.extend(this.parts.findings.iter().cloned().chain(inferred));
        diagnosis.findings.extend(grouped(swipes).into_iter().map(Finding::from));
        Ok(())
    }

    fn observations(&self) -> impl Iterator<Item = &ObservedSwipe> {
        self.seen.iter().flat_map(|(_, seen)| seen)
    }

    fn add(&mut self, observation: ObservedSwipe) {
        if let Some((_, seen)) = self.seen.iter_mut().find(|(own, _)| *own == observation.direction)
        {
            seen.push(observation);
        }
    }

    fn probe(&mut self, gaps: &mut Vec<Untested>) -> Result<(), Diagnostic> {
        let Prober { runner, board_plan, .. } = self.prober;
        let has_board = runner.plan.format.answer.has(Field::Board);
        gaps.extend((!has_board).then_some(Untested::NoBoardInAnswer));
        gaps.extend((has_board && !self.prober.is_direct()).then_some(Untested::OnlyReachedBoards));
        gaps.extend(
            (board_plan.max_tile.bits() < LARGEST_PATTERN_TILE)
                .then_some(Untested::LargeTiles(board_plan.max_tile)),
        );
        if !self.prober.has_setup() {
            if has_board && self.parts.is_modelled && !runner.plan.varies_start() {
                self.prober
                    .walk(PROBING_TIME)?
                    .into_iter()
                    .for_each(|observation| self.add(observation));
            }
            return Ok(());
        }

        let boards = self.seen.iter().map(|&(direction, _)| self.prober.boards(direction).len());
        (runner.notify)(Event::Started(Stage::Probing, Some(boards.sum())));
        let time = PROBING_TIME / u32::try_from(self.seen.len()).unwrap_or(u32::MAX);
        let (mut tried, mut planned, mut hanging) = (0, 0, Vec::new());
        for (direction, seen) in &mut self.seen {
            let sweep = self.prober.sweep(*direction, time)?;
            (tried, planned) = (tried + sweep.observations.len(), planned + sweep.planned);
            match sweep.stop {
                Some(Stop::Slow) => self.follow_ups = SLOW_FOLLOW_UPS,
                Some(Stop::Hangs) => hanging.push(*direction),
                _ => {}
            }
            *seen = sweep.observations;
        }
        gaps.extend(
            (self.follow_ups == SLOW_FOLLOW_UPS).then_some(Untested::Slow { tried, planned }),
        );
        gaps.extend((!hanging.is_empty()).then_some(Untested::Hangs(hanging)));
        Ok(())
    }

    /// A case that is a board and one swipe is as good as a probe.
    fn add_cases(&mut self, evidence: &Evidence) {
        if !self.prober.runner.plan.varies_start() {
            return;
        }
        let is_short = *self.prober.runner.plan.length.start() <= 1;
        for record in evidence.records.iter().filter(|_| is_short) {
            if let Some(replay) = evidence.replay(record)
                && let [Operation::Swipe(direction)] = replay.operations[..]
            {
                let (before, outcome) = (replay.start.clone(), record.outcome());
                self.add(ObservedSwipe { before, direction, outcome, history: Vec::new() });
            }
        }
    }

    /// Looks at the last swipe of the shrunk case, and of further ones while some case is not
    /// explained. Gives a finding for each that remains so.
    fn account_for_cases(
        &mut self,
        evidence: &mut Evidence,
        first: Shrunk,
    ) -> Result<Vec<Finding>, Diagnostic> {
        let runner = self.prober.runner;
        let mut unexplained: Vec<Finding> = Vec::new();
        let mut shrunk = first;
        for round in 0..=FURTHER_CASES {
            if let Case::Board(replay) = &shrunk.case
                && let Some(played) = self.prober.last_swipe(replay)?
            {
                if played.is_wrong() {
                    self.try_other_directions(replay, played.direction)?;
                }
                self.add_with_direct_probe(played)?;
            }
            self.analyse()?;
            if !self.explains_trial(&shrunk.trial) {
                let verdict = shrunk.trial.verdict.max(Verdict::WrongAnswer);
                unexplained.push(Finding::Unexplained(verdict, (round > 0).then_some(shrunk.case)));
            }

            let is_reported = |verdict: Verdict| {
                unexplained
                    .iter()
                    .any(|finding| finding.verdict() == Some(verdict.max(Verdict::WrongAnswer)))
            };
            let open =
                evidence.cases().filter(|record| !is_reported(record.verdict)).find_map(|record| {
                    let replay = evidence.replay(record)?;
                    (!self.explains(&replay, &record.outcome())).then(|| replay.into_owned())
                });
            let Some(replay) = open else { break };
            let trial = runner.run(Case::Board(replay))?;
            if round == FURTHER_CASES {
                unexplained.push(Finding::Unexplained(
                    trial.verdict.max(Verdict::WrongAnswer),
                    Some(trial.case),
                ));
                break;
            }
            (runner.notify)(Event::Started(Stage::Shrinking, None));
            shrunk = shrink(runner, evidence, trial, &|trial| !self.explains_trial(trial))?;
        }
        Ok(unexplained)
    }

    /// A fault that needs large tiles or earlier play shows in no probe, so the case itself is tried
    /// in each direction that looks right so far.
    fn try_other_directions(
        &mut self,
        replay: &Replay,
        wrong: Direction,
    ) -> Result<(), Diagnostic> {
        let looks_right = |seen: &[ObservedSwipe]| seen.iter().all(ObservedSwipe::is_right);
        let is_probed =
            self.seen.iter().any(|(direction, seen)| *direction == wrong && !looks_right(seen));
        let others = self.seen.iter().filter(|(own, seen)| *own != wrong && looks_right(seen));
        let others: Vec<_> = others.map(|&(direction, _)| direction).collect();
        for direction in others {
            match self.prober.mirrored_last_swipe(replay, wrong, direction)? {
                Some(played) => self.add_with_direct_probe(played)?,
                None => self.unsettled.extend((!is_probed).then_some(direction)),
            }
        }
        Ok(())
    }

    fn add_with_direct_probe(&mut self, played: ObservedSwipe) -> Result<(), Diagnostic> {
        let direct = self.prober.probe(&played.before, played.direction)?;
        direct.into_iter().chain([played]).for_each(|observation| self.add(observation));
        Ok(())
    }

    fn analyse(&mut self) -> Result<(), Diagnostic> {
        self.analyses.clear();
        for (direction, seen) in &mut self.seen {
            let (prober, direction) = (&self.prober, *direction);
            let analyst = Analyst {
                prober,
                direction,
                seen,
                budget: self.follow_ups,
                is_repeatable: self.is_repeatable,
            };
            self.analyses.push(analyst.analyse()?);
        }
        Ok(())
    }

    /// The solution as far as rules describe it. There is none if a part of it has only symptoms.
    fn model(&self) -> Option<Model> {
        let mut model = Some(self.parts.model.clone())
            .filter(|_| self.parts.is_modelled && self.is_repeatable)?;
        for ((direction, _), analysis) in self.seen.iter().zip(&self.analyses) {
            model.rules.swipes[*direction as usize] = analysis.rule?;
        }
        Some(model)
    }

    fn explains_trial(&self, trial: &Trial) -> bool {
        trial.replay().is_none_or(|replay| {
            self.explains(replay, &trial.outcome(&self.prober.runner.plan.format))
        })
    }

    /// Whether the findings account for a run. Symptoms may account for any wrong board.
    fn explains(&self, replay: &Replay, outcome: &RunResult) -> bool {
        let swipes = self.analyses.iter().flat_map(|analysis| &analysis.findings);
        match outcome {
            Ok(parsed) => self.model().is_none_or(|model| model.explains(replay, parsed)),
            Err(verdict) => {
                self.parts.findings.iter().any(|finding| finding.verdict() == Some(*verdict))
                    || swipes
                        .into_iter()
                        .any(|finding| finding.example.observation.outcome == *outcome)
            }
        }
    }
}
