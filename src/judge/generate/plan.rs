//! Which cases to make, and the input that each belongs to.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::design::Schedule;
use super::maker::Maker;
use super::play;
use super::steer::Steered;
use crate::judge::case::{Case, Replay};
use crate::judge::format::{Format, Puzzle, Style};
use crate::judge::template::Field;
use crate::keypad::Keypad;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::syntax::{Count, Keys, argument};
use crate::random::Rng;

#[derive(Clone)]
pub(crate) struct Plan {
    pub format: Format,
    /// The number of inputs.
    pub cases: usize,
    pub seed: u64,
    /// How long a solution may take for one input.
    pub timeout: Duration,
    /// The number of cases in all the inputs.
    total: usize,
    steered: Option<Arc<Steered>>,
    schedule: OnceLock<Schedule>,
}

impl Plan {
    pub fn new(format: Format, cases: usize, seed: u64, timeout: Duration) -> Self {
        let total = cases_before(&format, cases);
        Self {
            format,
            cases,
            seed,
            timeout,
            total,
            steered: None,
            schedule: OnceLock::new(),
        }
    }

    /// The same plan, with cases that all differ and all end with the condition true.
    pub fn until(self, condition: &str) -> Result<Self, Diagnostic> {
        self.format.needs_standard_rule("--until")?;
        let Puzzle::Board(board) = &self.format.puzzle else {
            return Ok(self);
        };
        let steered = Steered::find(condition, &self.format, board, self.seed, self.total)?;
        Ok(Self {
            steered: Some(Arc::new(steered)),
            ..self
        })
    }

    /// The cases of the input with this index, counted from 0. It does not depend on the others.
    pub fn batch(&self, index: usize) -> Result<Vec<Case>, Diagnostic> {
        let numbers = cases_before(&self.format, index)..cases_before(&self.format, index + 1);
        numbers.map(|number| self.case(number)).collect()
    }

    /// The case with this number, counted from 0 through all the inputs.
    pub fn case(&self, number: usize) -> Result<Case, Diagnostic> {
        let (format, rng) = (&self.format, Rng::new(self.seed, number as u64));
        let board = match format.puzzle {
            Puzzle::Board(ref board) => board,
            Puzzle::Keypad {
                ref keypad,
                modulus,
            } => {
                let (level, from) = self.level_and_key(keypad, number, rng);
                return Ok(Case::Keypad(
                    keypad.clone(),
                    Count {
                        level,
                        from,
                        modulus,
                    },
                ));
            }
        };
        let maker = &mut Maker { format, board, rng };
        let replay = if let Some(steered) = &self.steered {
            Some(steered.replays[number % self.total].clone())
        } else if let Style::Random | Style::Game = board.style {
            let (start, length) = maker.start_and_length(number, self.total);
            play::ordinary(maker, board.style, &start, length)
        } else {
            let schedule = self
                .schedule
                .get_or_init(|| Schedule::new(format, board, self.seed));
            schedule.case(maker, number, self.total)
        };
        replay.map(Case::Board).ok_or_else(|| {
            let message = "every swipe of a case would make a tile larger than 2^63";
            Diagnostic::new(Code::TileOverflow, message).with_help("start from smaller tiles")
        })
    }

    /// Whether the replay keeps to the format, to `--until`, and to the rules of `--style game`.
    pub fn could_generate(&self, replay: &Replay) -> bool {
        let Puzzle::Board(board) = &self.format.puzzle else {
            return false;
        };
        self.format.check_replay(board, replay).is_ok()
            && self.meets_until(replay)
            && (board.style != Style::Game || play::is_game(replay, &self.format.swipes))
    }

    /// Whether the replay ends as `--until` asks, if that was given.
    pub fn meets_until(&self, replay: &Replay) -> bool {
        self.steered
            .as_ref()
            .is_none_or(|it| replay.play(None).is_some_and(|end| it.holds(&end)))
    }

    /// The styles that `mixed` leaves out, because they do not reach the condition of `--until`.
    pub fn styles_left_out(&self) -> &[Style] {
        self.steered
            .as_ref()
            .map_or(&[], |steered| &steered.styles_left_out)
    }

    /// With `{from}`, each key in turn gets a level, so that all get the two ends of the range.
    fn level_and_key(&self, keypad: &Keypad, number: usize, mut rng: Rng) -> (u64, Option<Keys>) {
        let has_keys = self.format.input.has(Field::From);
        let (levels, keys) = (
            &self.format.length,
            if has_keys { keypad.keys().count() } else { 1 },
        );
        let rounds = self.total / keys;
        // Base cases go wrong most often, so the three levels above the lowest come next.
        let has_gaps = levels.end() - levels.start() >= rounds as u64;
        let low = number
            .checked_sub(2 * keys)
            .filter(|&next| has_gaps && next < 3);
        let level = low.and_then(|next| levels.clone().nth(1 + next));
        let level = level.unwrap_or_else(|| rng.spread(levels, number / keys, rounds));
        let key = keypad
            .keys()
            .nth(number % keys)
            .filter(|_| has_keys)
            .map(String::from);
        (
            level,
            key.map(|names| Keys {
                span: argument::before("<{from}>", &names),
                names,
            }),
        )
    }
}

/// How many cases the first inputs hold. They take the largest number, then the smallest, and then
/// the others downward.
fn cases_before(format: &Format, inputs: usize) -> usize {
    let (least, most) = format.batch.clone().unwrap_or(1..=1).into_inner();
    let choices = most - least + 1;
    let sizes = [most, least].into_iter().chain((least..most).rev());
    let in_first = |inputs| sizes.clone().take(inputs).sum::<usize>();
    (inputs / choices)
        .saturating_mul(in_first(choices))
        .saturating_add(in_first(inputs % choices))
}
