//! Which cases to make, and the input that each belongs to.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::design::Schedule;
use super::distinct;
use super::maker::Maker;
use super::play;
use super::rng::Rng;
use super::steer::Until;
use crate::board::Board;
use crate::judge::case::{Case, Replay, to_usize};
use crate::judge::format::{Format, Puzzle, Style};
use crate::judge::template::Field;
use crate::keypad::Keypad;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::syntax::{Count, Keys, argument};

/// The cases of `--until` are all kept, to be sure that they differ.
const MAX_STEERED_OPERATIONS: u64 = 250_000_000;

#[derive(Clone)]
pub(crate) struct Plan {
    pub format: Format,
    /// The number of inputs.
    pub cases: usize,
    pub seed: u64,
    /// How long a solution may take for one input.
    pub timeout: Duration,
    /// The condition of `--until`, and all the cases.
    steered: Option<Arc<(Until, Vec<Replay>)>>,
    schedule: OnceLock<Schedule>,
}

impl Plan {
    pub fn new(format: Format, cases: usize, seed: u64, timeout: Duration) -> Self {
        Self { format, cases, seed, timeout, steered: None, schedule: OnceLock::new() }
    }

    /// The cases of the input with this index, counted from 0. It does not depend on the others.
    pub fn batch(&self, index: usize) -> Result<Vec<Case>, Diagnostic> {
        let first = self.cases_before(index);
        (first..first + self.batch_size(index)).map(|number| self.case(number)).collect()
    }

    /// The case with this number, counted from 0 through all the inputs.
    pub fn case(&self, number: usize) -> Result<Case, Diagnostic> {
        let mut rng = Rng::new(self.seed, number as u64);
        let board = match &self.format.puzzle {
            Puzzle::Board(board) => board,
            Puzzle::Keypad { keypad, modulus } => {
                let level = self.spread(&self.format.length, number, &mut rng);
                let from =
                    self.format.input.has(Field::From).then(|| self.start_key(keypad, number));
                return Ok(Case::Keypad(keypad.clone(), Count { level, from, modulus: *modulus }));
            }
        };
        let maker = &mut Maker { format: &self.format, board, rng };
        let replay = if let Some((_, replays)) = self.steered.as_deref() {
            Some(replays[number % replays.len()].clone())
        } else if let Style::Random | Style::Game = board.style {
            let (start, length) = self.start_and_length(maker, number);
            play::ordinary(maker, board.style, &start, length)
        } else {
            let schedule =
                self.schedule.get_or_init(|| Schedule::new(&self.format, board, self.seed));
            schedule.case(maker, number, self.cases_before(self.cases))
        };
        replay.map(Case::Board).ok_or_else(|| {
            let message = "every swipe of a case would make a tile larger than 2^63";
            Diagnostic::new(Code::TileOverflow, message).with_help("start from smaller tiles")
        })
    }

    /// Whether the replay keeps to the format, to `--until`, and to the rules of `--style game`.
    pub fn could_generate(&self, replay: &Replay) -> bool {
        let Puzzle::Board(board) = &self.format.puzzle else { return false };
        self.format.check_replay(board, replay).is_ok()
            && self.meets_until(replay)
            && (board.style != Style::Game || play::is_game(replay, &self.format.swipes))
    }

    /// Whether the replay ends as `--until` asks, if that was given.
    pub fn meets_until(&self, replay: &Replay) -> bool {
        let Some((until, _)) = self.steered.as_deref() else { return true };
        replay.play(None).is_some_and(|game| until.holds(&game))
    }

    /// The styles that `mixed` leaves out, because they do not reach the condition of `--until`.
    pub fn styles_left_out(&self) -> Vec<Style> {
        let is_mixed = matches!(&self.format.puzzle, Puzzle::Board(it) if it.style == Style::Mixed);
        let steered = self.steered.as_deref().filter(|_| is_mixed && self.format.allows_puts());
        let is_left_out = |style: &Style| steered.is_some_and(|(it, _)| !it.styles.contains(style));
        Style::MIXED.into_iter().filter(is_left_out).collect()
    }

    /// The same plan, with cases that all differ and all end with the condition true.
    pub fn until(self, condition: &str) -> Result<Self, Diagnostic> {
        let (format, wanted) = (&self.format, self.cases_before(self.cases));
        format.needs_standard_rule("--until")?;
        let Puzzle::Board(board) = &format.puzzle else { return Ok(self) };
        let most = MAX_STEERED_OPERATIONS / (format.length.end() + 100);
        if wanted as u64 > most {
            let message = format!("`--until` makes at most {most} cases of this length");
            return Err(Diagnostic::new(Code::Limit, message)
                .with_help("lower `--cases`, and run it again with another `--seed`"));
        }
        let until = Until::new(condition, format, board, self.seed)?;
        let replays = distinct::find(wanted, |number| {
            let maker = &mut Maker { format, board, rng: Rng::new(self.seed, number as u64) };
            let (start, length) = self.start_and_length(maker, number);
            until.case(maker, number, &start, length)
        });
        if replays.len() < wanted {
            return Err(until.too_few(replays.len(), wanted));
        }
        Ok(Self { steered: Some(Arc::new((until, replays))), ..self })
    }

    /// The inputs take the largest number of cases, then the smallest, and then the others downward.
    fn batch_size(&self, index: usize) -> usize {
        let (least, most) = self.format.batch.clone().unwrap_or(1..=1).into_inner();
        match index % (most - least + 1) {
            0 => most,
            1 => least,
            turn => most + 1 - turn,
        }
    }

    fn cases_before(&self, index: usize) -> usize {
        let choices = self.format.batch.clone().map_or(1, Iterator::count);
        let in_first = |inputs| (0..inputs).map(|index| self.batch_size(index)).sum::<usize>();
        (index / choices)
            .saturating_mul(in_first(choices))
            .saturating_add(in_first(index % choices))
    }

    fn start_and_length(
        &self,
        Maker { board, rng, .. }: &mut Maker,
        number: usize,
    ) -> (Board, usize) {
        let length = to_usize(self.spread(&self.format.length, number, rng));
        let sizes = board.size.all();
        let size = sizes[to_usize(self.spread(&(0..=sizes.len() as u64 - 1), number, rng))];
        (board.start_of(size), length)
    }

    /// A case's value from a range. With enough cases, the values are taken in order. Otherwise
    /// the first two cases get the two ends, and the others a random value.
    fn spread(&self, range: &RangeInclusive<u64>, number: usize, rng: &mut Rng) -> u64 {
        let (least, most) = (*range.start(), *range.end());
        let choices = most - least + 1;
        match number {
            _ if choices <= self.cases_before(self.cases) as u64 => least + number as u64 % choices,
            0 => most,
            1 => least,
            _ => least + rng.below(choices),
        }
    }

    /// The cases take all keys in turn, each time in another order.
    fn start_key(&self, keypad: &Keypad, number: usize) -> Keys {
        let mut keys: Vec<_> = keypad.keys().collect();
        Rng::new(!self.seed, (number / keys.len()) as u64).shuffle(&mut keys);
        let names = keys[number % keys.len()].to_string();
        Keys { span: argument::before("<{from}>", &names), names }
    }
}
