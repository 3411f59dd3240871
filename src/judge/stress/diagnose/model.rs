//! Finding the wrong swipes that explain every output of a solution.

use super::frame::Frame;
use super::patterns;
use super::reader::Sample;
use super::swipes;
use crate::board::{Board, Direction, Game, Tile};
use crate::judge::bugs::{self, Bug, Rules, Subject, SwipeRule, WrongSlide};
use crate::judge::stress::explanation::{Explanation, letters};
use crate::judge::stress::line::Lines;
use crate::judge::stress::observation::Observation;
use crate::judge::stress::swipe_finding::Scope;

/// A description of a solution that predicts all its boards.
pub(super) struct Model {
    pub frame: Frame,
    swipes: Swipes,
}

enum Swipes {
    /// The rule for `L`, `R`, `U` and `D`.
    Rules([SwipeRule; 4]),
    /// Each of these fits.
    Suspects(Vec<Suspect>),
}

/// One catalogued bug, in some directions.
#[derive(Clone, Copy)]
pub(super) struct Suspect {
    pub bug: &'static Bug,
    pub rules: Rules,
    /// Whether it is a form of the catalogue as it stands, and so more likely than the others.
    is_form: bool,
}

impl Model {
    /// The simplest that fits: right swipes, one bug, or a rule of its own for each direction.
    pub fn fitting(frames: &[Frame], samples: &[Sample]) -> Option<Self> {
        // Short wrong samples rule out most guesses at once.
        let mut sorted: Vec<_> = samples.iter().collect();
        sorted.sort_by_key(|it| (std::cmp::Reverse(it.verdict), it.replay.operations.len()));
        let all = Suspect::all();
        frames.iter().find_map(|frame| {
            let fits = |swipes| sorted.iter().all(|sample| frame.explains(swipes, sample));
            let model = |swipes| Some(Self { frame: frame.clone(), swipes });
            let mut rules = Rules::correct().swipes;
            if fits(rules) {
                return model(Swipes::Rules(rules));
            }
            let suspects: Vec<_> = all.iter().copied().filter(|it| fits(it.rules.swipes)).collect();
            if !suspects.is_empty() {
                return model(Swipes::Suspects(suspects));
            }
            let observations = frame.observations(samples);
            for direction in Direction::ALL {
                rules[direction as usize] = swipes::fitting_rule(&observations, direction)?;
            }
            fits(rules).then(|| model(Swipes::Rules(rules)))?
        })
    }

    /// What is wrong with the swipes in these directions.
    pub fn findings(&self, seen: &[Observation], directions: &[Direction]) -> Vec<Explanation> {
        match &self.swipes {
            Swipes::Rules(rules) => rule_findings(*rules, seen, directions),
            Swipes::Suspects(suspects) => Suspect::findings(suspects, seen, directions),
        }
    }
}

impl Suspect {
    /// Every form of a bug in the swipes, and every wrong slide in every set of directions.
    pub fn all() -> Vec<Self> {
        let forms = bugs::forms().filter(|(_, form)| form.subject() == Subject::Swipe);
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
    pub fn findings(
        suspects: &[Self],
        seen: &[Observation],
        directions: &[Direction],
    ) -> Vec<Explanation> {
        let has_form = suspects.iter().any(|suspect| suspect.is_form);
        let likely = suspects.iter().filter(|suspect| suspect.is_form == has_form);
        let mut bugs: Vec<_> = likely.map(|suspect| suspect.bug).collect();
        bugs.dedup_by_key(|bug| bug.name);
        let [bug] = bugs[..] else { return vec![Explanation::of_bugs(&bugs)] };

        let own: Vec<_> = suspects.iter().filter(|suspect| suspect.bug.name == bug.name).collect();
        let is_certain = |&direction: &Direction| own.iter().all(|it| it.is_wrong_in(direction));
        let certain: Vec<_> = directions.iter().copied().filter(is_certain).collect();
        if certain.is_empty() {
            return vec![Explanation::of_bugs(&bugs)];
        }
        // One routine often serves all the directions, so that is the likeliest if it fits.
        let everywhere = own.iter().find(|it| directions.iter().all(|&own| it.is_wrong_in(own)));
        let Some(suspect) = everywhere.filter(|_| certain != directions) else {
            return rule_findings(own[0].rules.swipes, seen, &certain);
        };
        let doubt = format!(" (certain only in {})", letters(&certain));
        let findings = rule_findings(suspect.rules.swipes, seen, directions);
        findings.into_iter().map(|finding| finding.with_remark(&doubt)).collect()
    }

    pub fn is_wrong_in(&self, direction: Direction) -> bool {
        self.rules.swipes[direction as usize] != SwipeRule::correct(direction)
    }
}

/// Where no wrong swipe was seen by itself, the example is what the rule would give.
fn rule_findings(
    rules: [SwipeRule; 4],
    seen: &[Observation],
    directions: &[Direction],
) -> Vec<Explanation> {
    let wrong = directions.iter().map(|&direction| (direction, rules[direction as usize]));
    let wrong: Vec<_> = wrong.filter(|&(own, rule)| rule != SwipeRule::correct(own)).collect();
    let predictions: Vec<_> =
        wrong.iter().filter_map(|&(own, rule)| predicted(own, rule)).collect();
    let findings = wrong.iter().filter_map(|&(direction, rule)| {
        swipes::rule_finding(seen, direction, rule, Scope::Line)
            .or_else(|| swipes::rule_finding(&predictions, direction, rule, Scope::Predicted))
    });
    swipes::grouped(findings.collect())
}

/// A rule's swipe of the simplest line that it gets wrong.
fn predicted(direction: Direction, rule: SwipeRule) -> Option<Observation> {
    let lines = Lines::of(&Board::empty(4, 4), direction);
    patterns::patterns(lines.length(), Tile::MAX).iter().find_map(|line| {
        let before = lines.alone(line, 0);
        let mut game = Game::new(before.clone());
        rule.apply(&mut game).ok()?;
        Some(Observation::new(before, direction, &game.board)).filter(Observation::is_wrong)
    })
}
