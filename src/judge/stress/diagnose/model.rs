//! A description of a solution that predicts its board, and finding one that fits whole cases.

use super::patterns;
use crate::board::{Board, Direction, Game, Tile};
use crate::judge::bugs::{self, Bug, PutRule, Rules, Subject, SwipeRule, WrongSlide};
use crate::judge::generate::Replay;
use crate::judge::stress::evidence::Evidence;
use crate::judge::stress::finding::{
    Example, Finding, ObservedSwipe, Scope, SwipeFault, SwipeFinding,
};
use crate::judge::stress::line::Lines;
use crate::judge::stress::parsed_output::{ParsedOutput, cells_of};
use crate::language::machine::WrongRule;

#[derive(Clone)]
pub(super) struct Model {
    pub rules: Rules,
    /// The board that the solution starts from, if it is not the case's.
    pub start: Option<Board>,
    /// How many operations it skips at the start, and at the end.
    pub ignores_first: usize,
    pub ignores_last: usize,
    pub repeats_last: bool,
}

/// A catalogued bug, in some directions or in `P`.
#[derive(Clone, Copy)]
pub(super) struct Suspect {
    pub bug: &'static Bug,
    pub rules: Rules,
    /// Whether it is a form of the catalogue as it stands, and so more likely than the others.
    pub is_form: bool,
}

impl Model {
    pub fn correct() -> Self {
        Self {
            rules: Rules::correct(),
            start: None,
            ignores_first: 0,
            ignores_last: 0,
            repeats_last: false,
        }
    }

    pub fn explains(&self, replay: &Replay, parsed: &ParsedOutput) -> bool {
        let mut game = Game::new(self.start.as_ref().unwrap_or(&replay.start).clone());
        let end = replay.operations.len().saturating_sub(self.ignores_last);
        let operations = &replay.operations[self.ignores_first.min(end)..end];
        let is_played = if self.rules == Rules::correct() {
            game.apply_all(operations).is_ok()
        } else {
            operations.iter().all(|&operation| self.rules.apply(&mut game, operation).is_ok())
        };
        let mut repeated = operations.last().filter(|_| self.repeats_last).into_iter();
        is_played
            && repeated.all(|&operation| self.rules.apply(&mut game, operation).is_ok())
            && parsed.shows(&game)
    }

    pub fn explains_all(&self, evidence: &Evidence) -> bool {
        evidence.parsed_outputs().all(|(replay, parsed, _)| self.explains(&replay, parsed))
    }

    /// The findings, if every output is explained only by doing the last operation twice, perhaps
    /// with one more bug. A probe would take that for a second merge.
    pub fn repeated_last(evidence: &Evidence) -> Option<Vec<Finding>> {
        let has_play = evidence.parsed_outputs().any(|(replay, ..)| replay.operations.len() > 2);
        let (plain, repeating) = (Self::correct(), Self { repeats_last: true, ..Self::correct() });
        if !has_play || plain.explains_all(evidence) || plain.missing_bug(evidence).is_some() {
            return None;
        }
        if repeating.explains_all(evidence) {
            return Some(vec![Finding::LastRepeated]);
        }
        Some(vec![Finding::LastRepeated, repeating.missing_bug(evidence)?])
    }

    /// One more bug with which the model explains every output, if it needs one and there is one.
    pub fn missing_bug(&self, evidence: &Evidence) -> Option<Finding> {
        if self.explains_all(evidence) {
            return None;
        }
        let with = |suspect: &Suspect| {
            let put = if suspect.rules.put == PutRule::default() {
                self.rules.put
            } else {
                suspect.rules.put
            };
            Self { rules: Rules { put, ..suspect.rules }, ..self.clone() }
        };
        let mut suspects = Suspect::all();
        // The short cases came last, and rule out most suspects cheaply.
        for (replay, parsed, _) in evidence.parsed_outputs().rev() {
            suspects.retain(|suspect| with(suspect).explains(&replay, parsed));
            if suspects.is_empty() {
                break;
            }
        }
        Suspect::finding(&suspects).or_else(|| {
            let first = (Self { ignores_first: 1, ..self.clone() }, Finding::FirstIgnored);
            let last = (Self { ignores_last: 1, ..self.clone() }, Finding::LastIgnored(1));
            [last, first]
                .into_iter()
                .find(|(model, _)| model.explains_all(evidence))
                .map(|(_, found)| found)
        })
    }
}

impl Suspect {
    /// Every form of a board bug, and every wrong slide in every set of directions.
    pub fn all() -> Vec<Self> {
        let forms = bugs::forms().filter(|(_, form)| form.subject() != Subject::Count);
        let mut all: Vec<_> =
            forms.map(|(bug, form)| Self { bug, rules: form.rules(), is_form: true }).collect();
        for slide in WrongSlide::all() {
            for set in 1..1_u8 << Direction::ALL.len() {
                let directions =
                    Direction::ALL.into_iter().filter(|&own| set >> (own as u8) & 1 == 1);
                let rules = Rules::with_slide(slide, &directions.collect::<Vec<_>>());
                if all.iter().all(|other| other.rules != rules) {
                    all.push(Self { bug: slide.bug(), rules, is_form: false });
                }
            }
        }
        all
    }

    /// What can be said when just these suspects explain every output.
    pub fn finding(suspects: &[Self]) -> Option<Finding> {
        let has_form = suspects.iter().any(|suspect| suspect.is_form);
        let likely = suspects.iter().filter(|suspect| suspect.is_form == has_form);
        let mut bugs: Vec<_> = likely.map(|suspect| suspect.bug).collect();
        bugs.dedup_by_key(|bug| bug.name);
        let [bug] = bugs[..] else { return (!bugs.is_empty()).then_some(Finding::Fits(bugs)) };

        let own: Vec<_> = suspects.iter().filter(|suspect| suspect.bug.name == bug.name).collect();
        let rule = |suspect: &Self, direction: Direction| suspect.rules.swipes[direction as usize];
        let is_surely_wrong = |&direction: &Direction| {
            own.iter().all(|suspect| rule(suspect, direction).slide.is_some())
        };
        let certain: Vec<_> = Direction::ALL.into_iter().filter(is_surely_wrong).collect();
        // One routine often serves all four directions, so that is the likeliest if it fits.
        let is_everywhere =
            |suspect: &&&Self| suspect.rules.swipes.iter().all(|rule| rule.slide.is_some());
        let (suspect, directions) = match own.iter().find(is_everywhere) {
            Some(suspect) if !certain.is_empty() => (suspect, Direction::ALL.to_vec()),
            _ => (&own[0], certain.clone()),
        };
        let example = directions.first().and_then(|&first| predicted_example(rule(suspect, first)));
        let fault =
            SwipeFault::Inferred { bug, certain: (certain != directions).then_some(certain) };
        Some(match example {
            Some(example) => SwipeFinding { directions, fault, example }.into(),
            None => Finding::Fits(bugs),
        })
    }
}

/// The simplest line that a rule gets wrong.
fn predicted_example(rule: SwipeRule) -> Option<Example> {
    let lines = Lines::of(&Board::empty(4, 4), rule.toward);
    patterns::patterns(lines.length(), Tile::MAX).iter().find_map(|line| {
        let mut game = Game::new(lines.alone(line, 0));
        let before = game.board.clone();
        rule.apply(&mut game).ok()?;
        let outcome = Ok(ParsedOutput { cells: Some(cells_of(&game.board)), values: Vec::new() });
        let observation =
            ObservedSwipe { before, direction: rule.toward, outcome, history: Vec::new() };
        observation.is_wrong().then_some(Example { observation, index: 0, scope: Scope::Line })
    })
}
