//! Which cases to make, and the input that each belongs to.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::probes::probes;
use super::random_case::CaseMaker;
use super::real_game::is_legal_game;
use super::schedule::Schedule;
use super::until::UntilCases;
use crate::judge::case::{Case, Replay};
use crate::judge::format::{BoardFormat, Format, Puzzle, Style};
use crate::judge::template::Field;
use crate::keypad::Keypad;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::syntax::{Count, Keys, argument};
use crate::random::Rng;

/// A format, and which of its inputs to make.
#[derive(Clone)]
pub(crate) struct Plan {
    pub format: Format,
    /// The number of inputs, as `--cases` gives it.
    pub cases: usize,
    pub seed: u64,
    /// How long a solution may take for one input.
    pub timeout: Duration,
    /// The number of cases in all the inputs together.
    total_cases: usize,
    until: Option<Arc<UntilCases>>,
    schedule: OnceLock<Schedule>,
}

impl Plan {
    pub fn new(format: Format, cases: usize, seed: u64, timeout: Duration) -> Self {
        let total_cases = cases_before_input(cases, &format);
        Self {
            format,
            cases,
            seed,
            timeout,
            total_cases,
            until: None,
            schedule: OnceLock::new(),
        }
    }

    /// The same plan, with cases that all differ and all end with the condition true.
    pub fn until(mut self, condition: &str) -> Result<Self, Diagnostic> {
        self.format.needs_standard_rule("--until")?;
        if let Puzzle::Board(limits) = &self.format.puzzle {
            let cases =
                UntilCases::find(condition, &self.format, limits, self.seed, self.total_cases)?;
            self.until = Some(Arc::new(cases));
        }
        Ok(self)
    }

    /// The cases of the input with this index, counted from 0. They do not depend on other inputs.
    pub fn batch(&self, index: usize) -> Result<Vec<Case>, Diagnostic> {
        let first = cases_before_input(index, &self.format);
        let end = cases_before_input(index + 1, &self.format);
        (first..end).map(|number| self.case(number)).collect()
    }

    /// The case with this number, counted from 0 through all the inputs.
    pub fn case(&self, number: usize) -> Result<Case, Diagnostic> {
        match &self.format.puzzle {
            Puzzle::Board(limits) => match self.replay(limits, number) {
                Some(replay) => Ok(Case::Board(replay)),
                None => Err(every_swipe_overflows()),
            },
            Puzzle::Keypad { keypad, modulus } => {
                let count = self.keypad_question(keypad, *modulus, number);
                Ok(Case::Keypad(keypad.clone(), count))
            }
        }
    }

    /// Small, plain cases to send after a failure, from the simplest. They do not depend on the seed.
    pub fn probes(&self) -> Vec<Case> {
        let Puzzle::Board(limits) = &self.format.puzzle else {
            return Vec::new();
        };
        let replays = probes(&self.format, limits);
        replays.into_iter().map(Case::Board).collect()
    }

    /// Whether the replay keeps to the format, to `--until`, and to the rules of `--style game`.
    pub fn could_generate(&self, replay: &Replay) -> bool {
        let Puzzle::Board(limits) = &self.format.puzzle else {
            return false;
        };
        self.format.check_replay(limits, replay).is_ok()
            && self.meets_until(replay)
            && (limits.style != Style::Game || is_legal_game(replay, &self.format.swipes))
    }

    /// Whether the replay ends as `--until` asks, if that was given.
    pub fn meets_until(&self, replay: &Replay) -> bool {
        let Some(until) = &self.until else {
            return true;
        };
        replay.play(None).is_some_and(|end| until.is_met(&end))
    }

    /// The styles that `mixed` leaves out, because they do not reach the condition of `--until`.
    pub fn styles_left_out(&self) -> &[Style] {
        match &self.until {
            Some(until) => &until.styles_left_out,
            None => &[],
        }
    }

    fn replay(&self, limits: &BoardFormat, number: usize) -> Option<Replay> {
        if let Some(until) = &self.until {
            return Some(until.replays[number % self.total_cases].clone());
        }
        let mut maker = CaseMaker::new(&self.format, limits, self.seed, number as u64);
        match limits.style {
            Style::Random | Style::Game => {
                let length = maker.length(number, self.total_cases);
                let size = maker.size(number, self.total_cases);
                maker.random_case(limits.style, size, length)
            }
            Style::Mixed | Style::Swipes | Style::Tricky => {
                let schedule = self
                    .schedule
                    .get_or_init(|| Schedule::new(&self.format, limits, self.seed));
                schedule.case(&mut maker, number, self.total_cases)
            }
        }
    }

    /// The count that a keypad case asks for. With `{from}`, a round of cases has one for each start
    /// key, so that every key gets both ends of the levels.
    fn keypad_question(&self, keypad: &Keypad, modulus: Option<u64>, number: usize) -> Count {
        let mut from = None;
        let mut cases_in_round = 1;
        if self.format.input.has(Field::From) {
            let keys: Vec<char> = keypad.keys().collect();
            let names = keys[number % keys.len()].to_string();
            // No script names this key, so an error about it needs a text of its own to point at.
            let span = argument::before("<{from}>", &names);
            from = Some(Keys { names, span });
            cases_in_round = keys.len();
        }
        Count {
            level: self.level(number, cases_in_round),
            from,
            modulus,
        }
    }

    /// The level of a keypad case. The first two rounds get the ends of the range, unless there are
    /// enough rounds for every level.
    fn level(&self, number: usize, cases_in_round: usize) -> u64 {
        const ROUNDS_AT_ENDS: usize = 2;
        /// Base cases go wrong most often, so the next cases get this many levels just above the lowest.
        const LOW_LEVELS: usize = 3;
        let levels = &self.format.length;
        let rounds = self.total_cases / cases_in_round;
        let leaves_levels_out = levels.end() - levels.start() >= rounds as u64;
        let first_low_case = ROUNDS_AT_ENDS * cases_in_round;
        let is_low_case = (first_low_case..first_low_case + LOW_LEVELS).contains(&number);
        if leaves_levels_out && is_low_case {
            let above_lowest = 1 + number - first_low_case;
            if let Some(level) = levels.clone().nth(above_lowest) {
                return level;
            }
        }
        Rng::new(self.seed, number as u64).spread(levels, number / cases_in_round, rounds)
    }
}

/// How many cases come before the input with this index. The inputs hold the most cases, then the
/// fewest, and then the other numbers downward: 5, 2, 4, 3 and 5 again for `--batch 2..5`.
fn cases_before_input(index: usize, format: &Format) -> usize {
    let (least, most) = format.batch.clone().unwrap_or(1..=1).into_inner();
    let inputs_in_round = most - least + 1;
    let sizes = [most, least].into_iter().chain((least..most).rev());
    let in_whole_round: usize = sizes.clone().take(inputs_in_round).sum();
    let in_last_round: usize = sizes.take(index % inputs_in_round).sum();
    (index / inputs_in_round)
        .saturating_mul(in_whole_round)
        .saturating_add(in_last_round)
}

fn every_swipe_overflows() -> Diagnostic {
    let message = "every swipe of a case would make a tile larger than 2^63";
    Diagnostic::new(Code::TileOverflow, message).with_help("start from smaller tiles")
}
