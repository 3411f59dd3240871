//! The options for generating cases, their defaults, and the checks that they fit together.

use std::fmt;
use std::ops::RangeInclusive;

use super::{BoardPlan, Plan, PlanError, Puzzle, Style, Until};
use crate::board::{Direction, Game, Tile};
use crate::judge::format::{Format, KNOWN_FORMATS, KnownFormat, LETTERS};
use crate::judge::template::{Field, Template};
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::Machine;
use crate::language::run::Run;
use crate::language::source::Source;
use crate::language::syntax::{MAX_EXACT_LEVEL, MAX_WITH_MODULUS, Query, argument};

pub(crate) const MAX_OPERATIONS: u64 = 10_000_000;

/// The options as they were given. Each one that is left out comes from `format`, or has a default.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub puzzle: PuzzleKind,
    pub format: Option<&'static KnownFormat>,
    pub cases: Option<usize>,
    pub seed: Option<u64>,
    pub length: Option<RangeInclusive<u64>>,
    pub style: Option<Style>,
    pub size: Option<Size>,
    pub max_tile: Option<Tile>,
    /// Statements that set the start board, or the keypad.
    pub setup: Option<String>,
    pub modulus: Option<u64>,
    pub input: Option<Template>,
    pub answer: Option<Template>,
    pub spellings: Option<[String; 4]>,
    pub swipes: Option<Vec<Direction>>,
    /// The condition that every case must end with, as it was typed.
    pub until: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PuzzleKind {
    #[default]
    Board,
    Keypad,
}

/// It displays as the value of `--size`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    /// The rows and the columns.
    Fixed(usize, usize),
    /// Square boards with any of these sides.
    Squares(RangeInclusive<usize>),
}

pub(crate) fn max_level(modulus: Option<u64>) -> u64 {
    if modulus.is_some() { MAX_WITH_MODULUS } else { MAX_EXACT_LEVEL }
}

impl Settings {
    pub fn plan(mut self) -> Result<Plan, Diagnostic> {
        self.refuse_other_puzzle()?;
        let (puzzle, lengths) = match self.puzzle {
            PuzzleKind::Board => (Puzzle::Board(self.board_plan()?), 0..=MAX_OPERATIONS),
            PuzzleKind::Keypad => {
                self.input = self.input.or_else(|| "{level}".parse().ok());
                self.answer = self.answer.or_else(|| "{total}".parse().ok());
                let keypad = self.set_up()?.keypad().clone();
                (Puzzle::Keypad { keypad, modulus: self.modulus }, 1..=max_level(self.modulus))
            }
        };
        let length = self.length.unwrap_or(1..=40);
        if !lengths.contains(length.start()) || !lengths.contains(length.end()) {
            return Err(PlanError::LengthOutOfRange(lengths).into());
        }
        let (input, answer) = self.input.zip(self.answer).expect("both have been filled in");
        let format = Format {
            input,
            answer,
            spellings: self.spellings.unwrap_or_else(|| LETTERS.map(String::from)),
            swipes: self.swipes.unwrap_or_default(),
        };
        let (cases, seed) = (self.cases.unwrap_or(100), self.seed.unwrap_or(1));
        let plan = Plan { puzzle, cases, seed, length, format };
        plan.check()?;
        match self.until {
            Some(condition) => plan.until(&condition),
            None => Ok(plan),
        }
    }

    /// Also fills in what the format stands for.
    fn board_plan(&mut self) -> Result<BoardPlan, Diagnostic> {
        let given_size = self.size.clone();
        let lacks_operations =
            self.input.as_ref().is_some_and(|input| !input.has(Field::Operations));
        if lacks_operations && self.swipes.as_ref().is_some_and(|swipes| swipes.len() == 1) {
            self.style.get_or_insert(Style::Swipes);
            self.length.get_or_insert(1..=1);
        }
        let is_search =
            |answer: &Template| answer.fields().any(|field| matches!(field, Field::Best(_)));
        if lacks_operations && self.answer.as_ref().is_some_and(is_search) {
            self.length.get_or_insert(0..=0);
        }
        self.format.unwrap_or(&KNOWN_FORMATS[0]).complete(self);
        let start = self.set_up()?.board().clone();
        let sides = match (&given_size, &self.size) {
            (Some(Size::Fixed(rows, columns)), _)
                if (*rows, *columns) != (start.rows(), start.columns()) =>
            {
                let given = format!("{rows}x{columns}");
                return Err(PlanError::SetupChangesSize { setup: start.size(), given }.into());
            }
            (Some(Size::Squares(_)), _) if self.setup.is_some() => {
                return Err(PlanError::SetupWithSizes.into());
            }
            (_, Some(Size::Squares(sides))) if self.setup.is_none() => Some(sides.clone()),
            _ => None,
        };
        let (style, max_tile) = (self.style.unwrap_or(Style::Mixed), self.max_tile);
        Ok(BoardPlan {
            start,
            sides,
            style,
            until: None,
            max_tile: max_tile.unwrap_or(Tile::with_bits(11)),
        })
    }

    fn refuse_other_puzzle(&self) -> Result<(), PlanError> {
        use PuzzleKind::{Board, Keypad};
        let options = [
            ("--mod", self.modulus.is_some(), Keypad),
            ("--format", self.format.is_some(), Board),
            ("--style", self.style.is_some(), Board),
            ("--size", self.size.is_some(), Board),
            ("--max-tile", self.max_tile.is_some(), Board),
            ("--spell", self.spellings.is_some(), Board),
            ("--until", self.until.is_some(), Board),
            ("--swipes", self.swipes.is_some(), Board),
        ];
        let options = options.into_iter().filter(|&(_, is_given, _)| is_given);
        let fields = self.input.iter().chain(&self.answer).flat_map(Template::fields);
        let fields = fields
            .map(|field| (field.to_string(), if field.is_about_keypad() { Keypad } else { Board }));
        let mut used = options.map(|(name, _, puzzle)| (name.to_owned(), puzzle)).chain(fields);
        match used.find(|&(_, puzzle)| puzzle != self.puzzle) {
            Some((name, puzzle)) => Err(PlanError::OtherPuzzle { name, puzzle }),
            None => Ok(()),
        }
    }

    /// The state that `--size` and `--setup` leave.
    fn set_up(&self) -> Result<Machine, Diagnostic> {
        let init = self.size.as_ref().map(|size| match size {
            Size::Fixed(..) => format!("init {size}"),
            Size::Squares(sides) => format!("init {0}x{0}", 4.clamp(*sides.start(), *sides.end())),
        });
        let mut run = Run::default();
        for (name, code) in [("<--size>", init), ("<--setup>", self.setup.clone())] {
            run.source(Source::from_bytes(name, code.unwrap_or_default()), &mut Vec::new())?;
        }
        Ok(run.machine)
    }
}

impl Plan {
    fn until(self, text: &str) -> Result<Self, Diagnostic> {
        let Puzzle::Board(plan) = &self.puzzle else { return Ok(self) };
        let usage = "write a condition, as in `--until 'max >= 2048'`";
        let condition = argument::lone_condition("<--until>", text, usage)?;
        if matches!(condition.query, Query::Count(_)) {
            return Err(PlanError::UntilCount.into());
        }
        if plan.sides.is_none() {
            Machine::with_game(Game::new(plan.start.clone())).question(&condition.query)?;
        }
        let until = Some(Until::new(&self, plan, condition)?);
        Ok(Self { puzzle: Puzzle::Board(BoardPlan { until, ..plan.clone() }), ..self })
    }

    /// Checks that a solution can work out the answer from the input.
    fn check(&self) -> Result<(), PlanError> {
        let Format { input, answer, swipes, .. } = &self.format;
        match &self.puzzle {
            Puzzle::Keypad { .. } if !input.has(Field::Level) => {
                return Err(PlanError::InputLacks(Field::Level));
            }
            Puzzle::Board(plan) if !input.has(Field::Operations) && *self.length.end() > 0 => {
                if swipes.len() > 1 || plan.style != Style::Swipes {
                    return Err(PlanError::InputLacks(Field::Operations));
                }
                if self.length.start() != self.length.end() && !input.has(Field::Count) {
                    return Err(PlanError::InputLacks(Field::Count));
                }
            }
            _ => {}
        }
        if input.has(Field::Total) {
            return Err(PlanError::TotalInInput);
        }
        if !answer.fields().any(|field| field.is_query() || field == Field::Total) {
            return Err(PlanError::AnswerWithoutResult);
        }
        let Puzzle::Board(plan) = &self.puzzle else { return Ok(()) };
        if plan.sides.is_some() && !input.has(Field::Rows) && !input.has(Field::Columns) {
            return Err(PlanError::InputLacks(Field::Rows));
        }
        if plan.style == Style::Swipes && plan.start.max() == 0 && !self.varies_start() {
            return Err(PlanError::SwipesOnEmptyBoard);
        }
        Ok(())
    }
}

impl PuzzleKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Keypad => "keypad",
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(rows, columns) => write!(f, "{rows}x{columns}"),
            Self::Squares(sides) => write!(f, "{}..{}", sides.start(), sides.end()),
        }
    }
}
